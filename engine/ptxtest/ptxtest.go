// Package ptxtest runs PTX kernels for tests, and compares them with what hardware computed.
package ptxtest

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"unsafe"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/passes"
	"warplab/engine/profile"
	"warplab/engine/ptx"
)

// Array passes a slice's own memory as a flat array of the given type.
func Array[T any](values []T, element ir.Type) ptx.Arg {
	data := unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
	return ptx.Arg{
		Type: element, Shape: []int{len(data) / element.Size()}, Strides: []int{element.Size()},
		Buffer: &engine.Buffer{Name: "array", Element: element, Data: data},
	}
}

// Run compiles a kernel and runs it on an H100.
func Run(k *ptx.Kernel, blocks, threads int, args ...ptx.Arg) (*profile.Run, error) {
	gpu, err := arch.Preset("h100")
	if err != nil {
		return nil, err
	}
	program, err := passes.Compile(k.Kernel, gpu, passes.Options{})
	if err != nil {
		return nil, err
	}
	bound, err := k.Bind(args)
	if err != nil {
		return nil, err
	}
	launch := engine.Launch{GPU: gpu, Program: program, Grid: ir.Dim{blocks, 1, 1}, Block: ir.Dim{threads, 1, 1}, Check: true}
	for _, a := range bound {
		buffer, _ := a.Buffer.(*engine.Buffer)
		if a.Channels > 0 {
			buffer.Channels = a.Channels
		}
		launch.Args = append(launch.Args, engine.Arg{Buffer: buffer, Bits: a.Bits})
	}
	return engine.Run(context.Background(), launch)
}

// A Program is what one kernel of testdata/programs wrote and printed on an H100.
type Program struct {
	Out     []uint32
	Printed string
}

// CheckPrograms runs every kernel of a module that was compiled from testdata/programs.
func CheckPrograms(t *testing.T, m *ptx.Module, recorded map[string]Program) {
	const blocks, threads, words = 2, 64, 4096
	in := make([]uint32, words)
	for i := range in {
		in[i] = uint32((i+1)*(i+1)) * 2654435761
	}
	for _, k := range m.Kernels {
		t.Run(k.Name, func(t *testing.T) {
			got, want := make([]uint32, words), make([]uint32, words)
			if copy(want, recorded[k.Name].Out) == 0 && recorded[k.Name].Printed == "" {
				t.Fatal("nothing is recorded for this kernel")
			}
			run, err := Run(k, blocks, threads, Array(got, ir.U32), Array(in, ir.U32))
			if err != nil {
				t.Fatal(err)
			}
			if run.Printed != recorded[k.Name].Printed {
				t.Errorf("printed\n%s\nwant\n%s", run.Printed, recorded[k.Name].Printed)
			}
			for i := range got {
				if got[i] != want[i] && !closeEnough(k.Name, got, want, i) {
					t.Fatalf("word %d is %#x, want %#x", i, got[i], want[i])
				}
			}
		})
	}
}

// closeEnough allows the errors that CUDA states for its math library.
func closeEnough(kernel string, got, want []uint32, i int) bool {
	distance := func(a, b uint64) uint64 { return max(a, b) - min(a, b) }
	switch {
	case strings.HasSuffix(kernel, "_f32"):
		return distance(uint64(got[i]), uint64(want[i])) <= 10
	case strings.HasSuffix(kernel, "_f64"):
		return distance(uint64(got[i|1])<<32|uint64(got[i&^1]), uint64(want[i|1])<<32|uint64(want[i&^1])) <= 10
	}
	return false
}

// ReadRecord reads one of the files that testdata/record.py writes.
func ReadRecord(t testing.TB, path string, into any) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err == nil {
		err = json.NewDecoder(text).Decode(into)
	}
	if err != nil {
		t.Fatal(err)
	}
}
