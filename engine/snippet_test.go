package engine_test

import (
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/profile"
)

// prologue declares registers, and sets %a and %b to the two arrays, %t to the
// thread, %k to the block and %mine to the address of a[global thread].
const prologue = `.version 7.0
.target sm_70
.address_size 64
.visible .entry k(.param .u64 pa, .param .u64 pb) {
.reg .pred %p, %q; .reg .b32 %t, %k, %n, %x, %y, %i; .reg .b64 %a, %b, %mine, %at;
ld.param.u64 %a, [pa]; ld.param.u64 %b, [pb]; cvta.to.global.u64 %a, %a; cvta.to.global.u64 %b, %b;
mov.u32 %t, %tid.x; mov.u32 %k, %ctaid.x; mov.u32 %n, %ntid.x;
mad.lo.u32 %i, %k, %n, %t; mad.wide.u32 %mine, %i, 4, %a;
`

func gpuOf(preset string, overrides ...arch.Override) *arch.GPU {
	return must(must(arch.Preset(preset)).With(overrides...))
}

func words(name string, n int) *engine.Buffer {
	return &engine.Buffer{Name: name, Element: ir.U32, Data: make([]byte, 4*n)}
}

// snippet launches some PTX on a, with a word for each thread, and b, with 64.
func snippet(gpu *arch.GPU, blocks, threads int, body string) engine.Launch {
	return engine.Launch{
		GPU: gpu, Program: compilePTX(gpu, "k", prologue+body+"\nret;\n}"), Grid: ir.Dim{blocks, 1, 1}, Block: ir.Dim{threads, 1, 1},
		Args: []engine.Arg{{Buffer: words("a", blocks*threads)}, {Buffer: words("b", 64)}}, Timing: true,
	}
}

func word(l engine.Launch, arg, i int) uint32 {
	return binary.LittleEndian.Uint32(l.Args[arg].Buffer.Data[4*i:])
}

// inBothModes runs a test with timing and without.
func inBothModes(t *testing.T, launch func() engine.Launch, check func(t *testing.T, l engine.Launch, run *profile.Run, err error)) {
	t.Helper()
	for name, timing := range map[string]bool{"timed": true, "untimed": false} {
		t.Run(name, func(t *testing.T) {
			l := launch()
			l.Timing = timing
			run, err := engine.Run(t.Context(), l)
			check(t, l, run, err)
		})
	}
}

func wantFailure(t *testing.T, err error, kind ir.ErrorKind, mentions ...string) {
	t.Helper()
	failure, ok := errors.AsType[*ir.Error](err)
	if !ok || failure.Kind != kind {
		t.Fatalf("got %v, want %s", err, kind)
	}
	for _, text := range mentions {
		if !strings.Contains(failure.Message, text) {
			t.Errorf("%q lacks %q", failure.Message, text)
		}
	}
}

// wantEach checks every thread's word of a.
func wantEach(t *testing.T, l engine.Launch, err error, want func(i int) uint32) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for i := range len(l.Args[0].Buffer.Data) / 4 {
		if got := word(l, 0, i); got != want(i) {
			t.Fatalf("a[%d] is %d, want %d", i, got, want(i))
		}
	}
}
