package cudac

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"warplab/engine/ir"
	"warplab/engine/ptx"
)

func TestWithNoCompilerTheMessageSaysHowToGetOne(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for setting, want := range map[string]string{"": "conda install -c conda-forge cuda-nvcc", "absent-nvcc": `"absent-nvcc" cannot be run`} {
		t.Setenv(Setting, setting)
		if _, err := Compile(t.Context(), "cell", "", Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFlags(t *testing.T) {
	f, err := parseFlags(strings.Fields("-arch sm_75 -D TILE=16 --use_fast_math --maxrregcount=40 --fmad=false -O3"))
	if err != nil || f.maxRegisters != 40 {
		t.Fatal(f, err)
	}
	for _, want := range []string{"-arch=sm_75", "-DTILE=16", "-use_fast_math", "-fmad=false"} {
		if !slices.Contains(f.forNVCC(), want) {
			t.Errorf("%v lacks %s", f.forNVCC(), want)
		}
	}
	for _, line := range []string{"-o other.ptx", "-ccbin gcc", "-DN=$SIZE", "-DN=(1+2)", "other.cu", "-arch=native", "-D"} {
		if _, err := parseFlags(strings.Fields(line)); err == nil || !strings.Contains(err.Error(), "-DNAME=value") {
			t.Errorf("%s gave %v", line, err)
		}
	}
}

func TestDiagnosticsPointIntoTheCell(t *testing.T) {
	j := job{program: "nvcc", folder: "scratch", source: ptx.Source{Name: "cell", Text: "first\nsecond\n", First: 2}}
	for log, want := range map[string]string{
		"scratch/warplab_cell.cu(2): warning #177-D: unused\n\nscratch/warplab_cell.cu(3): error: expected a \";\"\n\n" +
			"1 error detected in the compilation of \"scratch/warplab_cell.cu\".\n": `line 3: expected a ";"`,
		"scratch/warplab_cell.cu:9:1: error: expected '}'\nscratch/warplab_cell.cu:2:7: note: to match this\n": "line 3: expected '}'\nline 2: note: to match this",
		"In file included from scratch/warplab_cell.cu:2:\n./mine.h:4:1: error: oops\n":                        "line 2: ./mine.h:4:1: error: oops",
		"nvcc fatal   : no host compiler\n": "nvcc failed: nvcc fatal   : no host compiler",
	} {
		if failure, ok := errors.AsType[*ir.Error](j.explain(log)); !ok || failure.Error() != want {
			t.Errorf("got %q, want %q", failure, want)
		}
	}
}

func TestVariablesTakeTheirDeclaredTypes(t *testing.T) {
	m, err := ptx.Parse("test", ".const .b8 taps[8]; .global .u32 count; .global .b8 things[8]; .entry k() { ret; }")
	if err != nil {
		t.Fatal(err)
	}
	typeVariables(m, "__device__ __constant__ const float taps[2];\n__device__ int count = 0;\n__device__ Thing things[1];")
	for i, want := range []ir.Type{ir.F32, ir.S32, ir.U8} {
		if v := m.Variables[i]; v.Element != want {
			t.Errorf("%s is %s, want %s", v.Name, v.Element, want)
		}
	}
}

func TestParametersTakeTheirNamesFromTheSource(t *testing.T) {
	for source, want := range map[string]string{
		"__global__ void k(const float *__restrict__ in, float* out) {}":                                         "in out",
		"extern \"C\" __global__ void __launch_bounds__(64, (2)) k(\nint a[4], // one, two\nint n = f(1, 2)) {}": "a n",
		"__global__ void k(int *x, int y);\ntemplate <class T> __global__ void k(Pair<T, int> *p, T) {}":         "p arg2",
		"__global__ void k(int *a) {}\n__global__ void k(int *b, int /* unused */ c) {}":                         "b c",
		"__global__ void k(int *a, int n) {}\n__global__ void k(float *b, int n) {}":                             "arg1 arg2",
	} {
		k := &ptx.Kernel{Kernel: &ir.Kernel{Name: "k"}, Names: make([]string, 2)}
		nameParameters(&ptx.Module{Kernels: []*ptx.Kernel{k}}, source)
		if got := k.ArgumentName(0, 2) + " " + k.ArgumentName(1, 2); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
