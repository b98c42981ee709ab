package check_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/passes"
	"warplab/engine/profile"
	"warplab/engine/ptx"
)

// prologue points %a and %b at two arrays and %s at shared memory, and sets %t to
// the thread, %k to the block and %i to the thread's place in the grid.
const prologue = `.version 7.0
.target sm_70
.address_size 64
.visible .entry k(.param .u64 pa, .param .u64 pb) {
.reg .pred %p, %q; .reg .b32 %t, %k, %n, %x, %y, %i; .reg .b64 %a, %b, %s, %at, %w, %sum; .shared .align 16 .u32 s[2048];
ld.param.u64 %a, [pa]; ld.param.u64 %b, [pb]; cvta.to.global.u64 %a, %a; cvta.to.global.u64 %b, %b; mov.u64 %s, s;
mov.u32 %t, %tid.x; mov.u32 %k, %ctaid.x; mov.u32 %n, %ntid.x; mad.lo.u32 %i, %k, %n, %t; mov.u64 %sum, 0;
`

var firstLine = strings.Count(prologue, "\n") + 1

// kernel is some PTX to run after the prologue.
type kernel struct {
	gpu             string
	blocks, threads int
	body            string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func words(name string, n int) *engine.Buffer {
	return &engine.Buffer{Name: name, Element: ir.U32, Data: make([]byte, 4*n)}
}

func (k kernel) launch() engine.Launch {
	gpu := must(arch.Preset(cmp.Or(k.gpu, "h100")))
	parsed := must(must(ptx.Parse("k.ptx", prologue+k.body+"\nret;\n}")).Find("k"))
	return engine.Launch{
		GPU: gpu, Program: must(passes.Compile(parsed.Kernel, gpu, passes.Options{})), Check: true,
		Grid: ir.Dim{k.blocks, 1, 1}, Block: ir.Dim{k.threads, 1, 1},
		Args: []engine.Arg{{Buffer: words("a", 2048)}, {Buffer: words("b", 2048)}},
	}
}

func (k kernel) run(t *testing.T, timing bool, workers int) *profile.Run {
	t.Helper()
	l := k.launch()
	l.Timing, l.Workers = timing, workers
	run, err := engine.Run(t.Context(), l)
	if err != nil {
		t.Fatalf("%v in\n%s", err, k.body)
	}
	return run
}

// expect checks the kinds of a kernel's findings, with timing and without.
func (k kernel) expect(t *testing.T, want string) {
	t.Helper()
	for _, timing := range []bool{true, false} {
		var kinds []string
		findings := k.run(t, timing, 0).Findings
		for _, f := range findings {
			kinds = append(kinds, f.Kind)
		}
		slices.Sort(kinds)
		if got := strings.Join(slices.Compact(kinds), " "); got != want {
			t.Errorf("timing %v: found %q, want %q: %v", timing, got, want, findings)
		}
	}
}
