// Package ptxtest runs PTX kernels for tests, and compares them with what hardware computed.
package ptxtest

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"os"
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
		Buffer: &engine.Buffer{Layout: ir.Layout{Name: "array", Element: element}, Data: data},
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
		launch.Args = append(launch.Args, engine.Arg{Buffer: buffer, Bits: a.Bits})
	}
	return engine.Run(context.Background(), launch)
}

// ReadRecord reads one of the files that testdata/record.py writes.
func ReadRecord(t *testing.T, path string, into any) {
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
