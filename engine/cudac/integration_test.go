//go:build integration

package cudac_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"warplab/engine/cudac"
	"warplab/engine/ir"
	"warplab/engine/ptx"
	"warplab/engine/ptxtest"
)

// eachCompiler runs a test with nvcc and with clang.
func eachCompiler(t *testing.T, test func(t *testing.T, compiler string)) {
	for _, name := range []string{"nvcc", "clang++"} {
		t.Run(name, func(t *testing.T) {
			for _, suffix := range []string{"", "-20", "-19", "-18", "-17", "-16"} {
				if path, err := exec.LookPath(name + suffix); err == nil {
					test(t, path)
					return
				}
			}
			t.Fatalf("%s is not on PATH", name)
		})
	}
}

func TestProgramsComputeWhatAnH100Does(t *testing.T) {
	const folder = "../ptx/testdata/programs"
	var recorded map[string]ptxtest.Program
	ptxtest.ReadRecord(t, folder+".json.gz", &recorded)
	eachCompiler(t, func(t *testing.T, compiler string) {
		for _, file := range []string{"language.cu", "indirection.cu", "math.cu", "toolkit.cu"} {
			if file == "toolkit.cu" && strings.Contains(filepath.Base(compiler), "clang") {
				continue
			}
			source, err := os.ReadFile(filepath.Join(folder, file))
			if err != nil {
				t.Fatal(err)
			}
			for _, flags := range []string{"", "-G"} {
				if file == "math.cu" { // the hardware's arguments came from fused multiplies
					flags = strings.ReplaceAll(flags, "-G", "-arch=sm_75")
				}
				t.Run(file+flags, func(t *testing.T) {
					m, err := cudac.Compile(t.Context(), file, string(source), cudac.Options{Compiler: compiler, Dir: folder, Flags: strings.Fields(flags)})
					if err != nil {
						t.Fatal(err)
					}
					ptxtest.CheckPrograms(t, m, recorded)
				})
			}
		}
	})
}

const wholeProgram = `#include <cuda_runtime.h>
#include <algorithm>
#include <iostream>
#include <stdio.h>
#include <math.h>
#include <vector>
using namespace std;
__constant__ float offset[2];
namespace lab { template <class T> __global__ void scale(T *x, T by, int n) {
	int i = blockIdx.x * blockDim.x + threadIdx.x; // 线程
	if (i < n)
		x[i] = max(sqrt(x[i]), T(1)) * by * FACTOR + offset[1];
} }
int main() {
	vector<float> host(64, sqrt(2.0f));
	float *x;
	if (cudaMalloc((void **)&x, 256) != cudaSuccess) return 1;
	cudaMemcpy(x, host.data(), 256, cudaMemcpyHostToDevice);
	lab::scale<<<dim3(2), 32>>>(x, 2.0f, 64);
	cout << cudaGetErrorString(cudaDeviceSynchronize()) << endl;
	printf("%f\n", max(host[0], fabs(host[1])));
}
`

func TestAPastedProgramDefinesItsKernels(t *testing.T) {
	eachCompiler(t, func(t *testing.T, compiler string) {
		source := "\ufeff" + strings.ReplaceAll(wholeProgram, "\n", "\r\n")
		m, err := cudac.Compile(t.Context(), "cell", source, cudac.Options{Compiler: compiler, FirstLine: 2, Flags: []string{"-DFACTOR=10"}})
		if err != nil {
			t.Fatal(err)
		}
		k, err := m.Find("scale")
		if err != nil {
			t.Fatal(err)
		}
		if len(m.Variables) != 1 || m.Variables[0].Name != "offset" || m.Variables[0].Element != ir.F32 {
			t.Fatalf("variables are %+v", m.Variables)
		}
		copy(m.Variables[0].Data[4:], []byte{0, 0, 0, 0x3f})
		x := []float32{0, 9, 16}
		loose := ptx.Arg{Type: ir.S64, Bits: 2, Loose: true}
		if _, err := ptxtest.Run(k, 1, 32, ptxtest.Array(x, ir.F32), loose, loose); err != nil || !slices.Equal(x, []float32{20.5, 60.5, 16}) {
			t.Errorf("got %v, %v", x, err)
		}
		for _, in := range k.Code {
			if line := k.Lines[in.Line]; (in.Op == ir.OpStore || in.Op == ir.OpSqrt) && (line.Number != 13 || !strings.Contains(line.Text, "x[i] =")) {
				t.Errorf("%s is on %+v", in.Op, line)
			}
		}
	})
}

func TestErrorsPointIntoTheCell(t *testing.T) {
	eachCompiler(t, func(t *testing.T, compiler string) {
		for _, c := range []struct {
			source, mention string
			line            int
		}{
			{"__global__ void k(int *x) {\n  x[0] = 1;\n  x[1] = missing;\n}", "missing", 4},
			{"\n#include \"absent.h\"", "absent.h", 3},
			{"__global__ void k(int *x) {\n  asm(\"movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;\" : \"+r\"(*x));\n}", "tensor cores", 3},
			{"template <class T> __global__ void k(T *x) {}", "needs an instance", 0},
		} {
			_, err := cudac.Compile(t.Context(), "cell", c.source, cudac.Options{Compiler: compiler, FirstLine: 2})
			failure, ok := errors.AsType[*ir.Error](err)
			if !ok || failure.Line.Number != c.line || !strings.Contains(failure.Message, c.mention) || strings.Contains(failure.Message, "warplab") {
				t.Errorf("%q gave %v", c.source, err)
			}
		}
	})
}

func TestCancellingStopsTheCompilerAndLeavesNoFiles(t *testing.T) {
	eachCompiler(t, func(t *testing.T, compiler string) {
		scratch := t.TempDir()
		t.Setenv("TMPDIR", scratch)
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		if _, err := cudac.Compile(ctx, "cell", wholeProgram, cudac.Options{Compiler: compiler}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		if left, _ := os.ReadDir(scratch); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
	})
}
