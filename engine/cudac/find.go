package cudac

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"warplab/engine/ir"
)

// Setting is the environment variable that names the compiler.
const Setting = "WARPLAB_CUDA_COMPILER"

const howToInstall = `CUDA C needs a compiler, and neither nvcc nor clang is on PATH. Neither needs a GPU. Install one:
    conda install -c conda-forge cuda-nvcc    (Linux, Windows)
    apt install clang                         (Debian, Ubuntu)
    brew install llvm                         (macOS; Apple's own clang cannot make PTX)
Then restart the kernel with it on PATH, or with ` + Setting + ` set to its path.
Python kernels and %%ptx cells need no compiler.`

// Find gives the path of the compiler: the one named, or else that in [Setting], or else nvcc or clang on PATH.
func Find(name string) (string, error) {
	if name = cmp.Or(name, os.Getenv(Setting)); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", ir.Errorf(ir.CompileError, ir.Line{}, "the CUDA compiler %q cannot be run; set %s to the path of nvcc or clang", name, Setting)
		}
		return filepath.Abs(path)
	}
	names := []string{"nvcc", "clang++", "clang"}
	for version := 30; version >= 14; version-- { // as Debian names them
		names = append(names, "clang++-"+strconv.Itoa(version))
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ir.Errorf(ir.CompileError, ir.Line{}, "%s", howToInstall)
}
