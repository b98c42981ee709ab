package engine_test

import (
	"path/filepath"
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/measuredtest"
	"warplab/engine/passes"
	"warplab/engine/ptx"
)

// measured is a launch that was profiled on a real H100.
type measured struct {
	measuredtest.Record
	tb testing.TB
}

func (m *measured) launch(gpu *arch.GPU) engine.Launch { return m.Launch(m.tb, gpu) }

func (m *measured) rightOutput(out *engine.Buffer) bool { return m.RightOutput(out) }

func loadMeasured(tb testing.TB, folder string) (launches []measured) {
	for _, record := range measuredtest.Load(tb, filepath.Join("testdata", folder)) {
		launches = append(launches, measured{record, tb})
	}
	return launches
}

func findMeasured(tb testing.TB, name string) measured {
	return measured{*measuredtest.Find(tb, "testdata/h100", name), tb}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func compile(gpu *arch.GPU, kernel *ir.Kernel) *ir.Program {
	return must(passes.Compile(kernel, gpu, passes.Options{}))
}

func compilePTX(gpu *arch.GPU, name, source string) *ir.Program {
	return compile(gpu, must(must(ptx.Parse(name+".ptx", source)).Find(name)).Kernel)
}
