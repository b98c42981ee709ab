package cudac

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"warplab/engine/ir"
)

// flags are the options that a cell may set. None can name a file or a program,
// or hold a character that means something to the shell through which nvcc works.
type flags struct {
	arch, standard  string
	macros          []string
	debug, fastMath bool
	switches        []string // such as fmad=false
	maxRegisters    int
}

const allowedFlags = "-DNAME=value, -UNAME, -arch=sm_NN, -std=c++NN, -maxrregcount=N, -use_fast_math, " +
	"-fmad=, -ftz=, -prec-div= or -prec-sqrt= with true or false, -G, -lineinfo and -O0 to -O3"

func parseFlags(words []string) (f flags, err error) {
	for i := 0; i < len(words); i++ {
		word := words[i]
		if strings.HasPrefix(word, "--") {
			word = word[1:]
		}
		if i+1 < len(words) && slices.Contains([]string{"-arch", "-std", "-maxrregcount", "-D", "-U"}, word) {
			if i++; len(word) > 2 {
				word += "="
			}
			word += words[i]
		}
		is := func(pattern string) bool { return regexp.MustCompile("^-(" + pattern + ")$").MatchString(word) }
		_, value, _ := strings.Cut(word, "=")
		switch {
		case is(`D[A-Za-z_]\w*(=[\w.+-]*)?|U[A-Za-z_]\w*`):
			f.macros = append(f.macros, word)
		case is(`arch=sm_\d{2,3}[af]?`):
			f.arch = value
		case is(`std=c\+\+\d\d`):
			f.standard = value
		case is(`maxrregcount=\d{1,3}`):
			f.maxRegisters, _ = strconv.Atoi(value) // the pattern has checked it
		case is(`(fmad|ftz|prec-div|prec-sqrt)=(true|false)`):
			f.switches = append(f.switches, word)
		case is(`use_fast_math`):
			f.fastMath = true
		case is(`G`):
			f.debug = true
		case is(`lineinfo|O[0-3]`): // the first is always on, and the rest are for host code
		default:
			return f, ir.Errorf(ir.CompileError, ir.Line{}, "%q is not a flag that a cell can set; those are %s", words[i], allowedFlags)
		}
	}
	return f, nil
}

// forNVCC gives the arguments for nvcc, the architecture first.
func (f flags) forNVCC() []string {
	args := []string{"-arch=" + cmp.Or(f.arch, "sm_90"), "-ptx", "-std=" + cmp.Or(f.standard, "c++17"), "--expt-relaxed-constexpr", "-lineinfo"}
	if f.debug {
		args[len(args)-1] = "-G"
	}
	if f.fastMath {
		args = append(args, "-use_fast_math")
	}
	return slices.Concat(args, f.switches, f.macros)
}

// forClang gives the arguments for clang, which gets its CUDA headers from the include folder.
func (f flags) forClang(include string) []string {
	args := []string{
		"--cuda-gpu-arch=" + cmp.Or(f.arch, "sm_80"), "-x", "cuda", "--cuda-device-only", "-S", "-nocudainc", "-nocudalib",
		"--cuda-path=" + include, // so that an installed toolkit changes nothing
		"-Xclang", "-target-feature", "-Xclang", "+ptx75", "-std=" + cmp.Or(f.standard, "c++17"),
		"-gline-tables-only", "-fno-color-diagnostics", "-isystem", include, "-include", filepath.Join(include, "cuda_runtime.h"), "-O3",
	}
	if f.debug {
		args[len(args)-1] = "-O0"
	}
	if f.fastMath {
		args = append(args, "-ffast-math", "-fgpu-flush-denormals-to-zero")
	}
	for _, s := range f.switches {
		args = append(args, map[string][]string{
			"-fmad=false":      {"-ffp-contract=off"},
			"-ftz=true":        {"-fgpu-flush-denormals-to-zero"},
			"-prec-div=false":  {"-mllvm", "-nvptx-prec-divf32=1"},
			"-prec-sqrt=false": {"-mllvm", "-nvptx-prec-sqrtf32=0"},
		}[s]...)
	}
	return append(args, f.macros...)
}
