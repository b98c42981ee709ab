package passes

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"warplab/engine"
	"warplab/engine/ir"
	"warplab/engine/isa"
	"warplab/engine/ptx"
)

// Unless a test says otherwise, what it expects is read from cuobjdump -sass for ptxas 13.0 -arch=sm_90 -O3.

// compileAround compiles PTX that loads f, g and x, runs a body, and stores them.
func compileAround(t *testing.T, body string) *ir.Program {
	t.Helper()
	source := `.version 9.0
		.target sm_90
		.address_size 64
		.visible .entry k(.param .u64 data, .param .u32 count) {
			.local .align 16 .b8 frame[32];
			.reg .pred p, q; .reg .b32 i, n, t, x; .reg .f32 f, g, h; .reg .b64 a, b, w;
			ld.param.u64 b, [data]; ld.param.u32 n, [count]; cvta.to.global.u64 b, b;
			mov.u32 t, %tid.x; mul.wide.u32 w, t, 64; add.s64 a, b, w;
			ld.global.f32 f, [a]; ld.global.f32 g, [a+4]; ld.global.u32 x, [a+8];
			` + body + `
			st.global.f32 [b], f; st.global.f32 [b+4], g; st.global.u32 [b+8], x; ret;
		}`
	return verified(t, must(must(ptx.Parse("k.ptx", source)).Find("k")).Kernel, preset("h100"), Options{})
}

func chain(length int) string { return strings.Repeat("fma.rn.f32 f, f, f, g;", length) }

func instructions(p *ir.Program) int { return isa.MixOf(preset("h100"), p.Code).Total() }

func TestPTXLoopsUnrollAsInSASS(t *testing.T) {
	const (
		load   = "ld.global.f32 h, [a+64]; add.f32 f, f, h; add.s64 a, a, 4096;"
		nested = "setp.lt.f32 q, f, g; @q bra OUT; ld.global.f32 h, [a+32]; setp.lt.f32 q, h, f; @q bra OUT; st.global.f32 [a], f; OUT:"
	)
	for _, c := range []struct {
		body, count string
		copies      int // 7 are loops of 4, 2 and 1 turns
	}{
		{chain(17), "n", 7}, {chain(18), "n", 1},
		{load + chain(41), "n", 7}, {load + chain(42), "n", 1},
		{load + nested, "n", 1}, {load + nested, "1000", 1}, {load + "div.rn.f32 f, f, g;", "n", 1},
		{chain(48), "8", 8}, {chain(64), "8", 4}, {chain(80), "8", 1},
		{chain(12), "64", 64}, {chain(20), "64", 16}, {chain(24), "1000", 10},
	} {
		p := compileAround(t, fmt.Sprintf(`mov.u32 i, 0; setp.lt.s32 p, %[2]s, 1; @p bra END;
			TOP: %[1]s ex2.approx.ftz.f32 g, g; add.s32 i, i, 1; setp.lt.s32 p, i, %[2]s; @p bra TOP; END:`, c.body, c.count))
		if got := strings.Count(mnemonics(p), "exp2"); got != c.copies {
			t.Errorf("%s turns of %s\nhave %d copies, want %d", c.count, c.body, got, c.copies)
		}
	}
}

func TestPTXBranchesArePredicatedAsInSASS(t *testing.T) {
	const load = "ld.global.f32 h, [a+64]; add.f32 f, f, h;"
	for _, c := range []struct {
		tested, arm string
		stays       bool
	}{
		{"t", chain(8), false}, {"t", chain(9), true},
		{"n", chain(6), false}, {"n", chain(7), true},
		{"t", load + chain(17), false}, {"t", load + chain(19), true},
	} {
		got := mnemonics(compileAround(t, "setp.lt.u32 q, "+c.tested+", 77; @q bra OUT;"+c.arm+"OUT:"))
		if strings.Contains(got, "bra") != c.stays {
			t.Errorf("the branch on %s should stay: %v, in%s", c.tested, c.stays, got)
		}
	}
}

func TestPTXIdiomsCostWhatTheirSASSDoes(t *testing.T) {
	const sum = "red.global.add.u32 [b+16], x;"
	for _, c := range []struct {
		before, added string
		want          int
	}{
		{"", "setp.lt.f32 q, f, g; add.f32 h, f, g; selp.f32 f, h, f, q;", 2},
		{"", "fma.rn.f32 f, f, g, g; cvt.sat.f32.f32 f, f;", 1},
		{sum, "red.global.add.u32 [b+20], t;", 3},
	} {
		p := compileAround(t, c.before+c.added)
		if got := instructions(p) - instructions(compileAround(t, c.before)); got != c.want {
			t.Errorf("%s adds %d instructions, want %d:\n%s", c.added, got, c.want, listing(p))
		}
	}
}

// loopsOf counts the machine instructions of each loop.
func loopsOf(p *ir.Program) (sizes []int) {
	for pc, in := range p.Code {
		if in.Op == ir.OpBranch && int(in.Target) <= pc {
			sizes = append(sizes, isa.MixOf(preset("h100"), p.Code[in.Target:pc+1]).Total())
		}
	}
	return sizes
}

func TestLoopsHaveTheInstructionsOfTheirSASS(t *testing.T) {
	for _, c := range []struct {
		kernel, shows string
		loop, want    int
	}{
		{"bfs_step", "constants under guards, and a shifted 64-bit index", 0, 166},
		{"merge_runs", "partial joins", 1, 97},
		{"julia_f64", "a variable that is read after the loop", 0, 16},
		{"insertion_local", "a copy that both ways need", 0, 8},
		{"split_sort", "comparisons that stay in the loop", 0, 87},
	} {
		got := loopsOf(verified(t, kernelIn("tuning/h100", c.kernel), preset("h100"), Options{}))[c.loop]
		if math.Abs(float64(got-c.want)) > max(1, 0.06*float64(c.want)) {
			t.Errorf("%s, with %s, has a loop of %d instructions, want about %d", c.kernel, c.shows, got, c.want)
		}
	}
}

func TestGuardedLoadsOverlapAsInSASS(t *testing.T) {
	got := mnemonics(verified(t, kernelIn("tuning/h100", "conv1d_guarded"), preset("h100"), Options{}))
	if early, _, _ := strings.Cut(got, "@mad.rn.f32"); strings.Count(early, "@ld.global") != 8 {
		t.Errorf("want 8 loads before the first use of one:%s", got)
	}
}

// In each of these loops the loads of a turn do not all fit in 32 registers.
func TestLoopsHaveTheLoadsInFlightOfTheirSASS(t *testing.T) {
	for _, c := range []struct {
		folder, kernel, shows string
		want                  int
	}{
		{"h100", "matmul_naive", "counters in uniform registers", 17},
		{"tuning/h100", "spmv_ell", "room kept for loads that wait for an index", 10},
	} {
		if got := firstTrip(verified(t, kernelIn(c.folder, c.kernel), preset("h100"), Options{})); math.Abs(float64(got-c.want)) > 1 {
			t.Errorf("%s, with %s, issues %d loads before it waits, want about %d", c.kernel, c.shows, got, c.want)
		}
	}
}

func TestLoadsAtOffsetsRunAheadAsInSASS(t *testing.T) {
	early, _, _ := strings.Cut(listing(verified(t, kernelIn("h100", "matmul_naive"), preset("h100"), Options{})), "mad.rn.f32")
	if !strings.Contains(early, "+32]") {
		t.Errorf("want the row's ninth element loaded before the first product:\n%s", early)
	}
}

// firstTrip is the most global loads that any stretch between branches issues before it reads the result of one.
func firstTrip(p *ir.Program) (most int) {
	var loaded []ir.Operand
	waited := false
	for _, in := range p.Code {
		switch {
		case in.Op == ir.OpBranch || in.Op == ir.OpNop && in.Aux == int32(isa.Diverge):
			loaded, waited = nil, false
		case waited || slices.ContainsFunc(in.Src, func(o ir.Operand) bool { return slices.Contains(loaded, o) }):
			waited = true
		case in.Op == ir.OpLoad && in.Space == ir.Global:
			loaded = append(loaded, in.Dst[0])
			most = max(most, len(loaded))
		}
	}
	return most
}

func TestTheLoadsOfOneInstructionGoTogetherAsInSASS(t *testing.T) {
	const product = `ld.global.f64 u, [a]; ld.global.f64 v, [w]; fma.rn.f64 s, u, v, s;
		mad.wide.s32 a, n, 8, a; mad.wide.s32 w, n, 8, w;`
	p := compileAround(t, `.reg .f64 s, u, v; mov.f64 s, 0d0000000000000000; add.s64 w, a, w; mov.u32 i, x;
		TOP: .pragma "nounroll";`+strings.Repeat(product, 16)+"add.s32 i, i, 1; setp.lt.s32 p, i, n; @p bra TOP; st.global.f64 [b+16], s;")
	if got := firstTrip(p); got%2 != 0 || got < 6 || got > 10 {
		t.Errorf("%d loads are in flight, want whole pairs, and about 8:\n%s", got, listing(p))
	}
}

// each repeats a format, whose arguments are a count and 128 times that.
func each(n int, format string) (text string) {
	for i := range n {
		text += fmt.Sprintf(format, i, 128*i)
	}
	return text
}

// crowdedLoop compiles a loop that has 16 copies of some loads, and holds other values meanwhile.
func crowdedLoop(t *testing.T, held int, loads string) *ir.Program {
	t.Helper()
	return compileAround(t, ".reg .f32 v<40>; .reg .f32 u; .reg .b64 d; add.s64 w, a, w;"+each(held, "add.f32 v%[1]d, g, %[2]d.5;")+
		`TOP: .pragma "nounroll";`+each(16, loads)+each(held, "fma.rn.f32 v%[1]d, v%[1]d, f, f;")+
		"add.s64 a, a, 8192; add.s64 w, w, 8192; add.s32 x, x, 1; setp.lt.s32 p, x, n; @p bra TOP;"+
		each(held, "st.global.f32 [a+%[2]d], v%[1]d;"))
}

func TestIndexedLoadsOverlapInACrowdedLoopAsInSASS(t *testing.T) {
	p := crowdedLoop(t, 15, "ld.global.u32 i, [a+%[2]d]; mad.wide.s32 d, i, 4, b; ld.global.f32 u, [d]; add.f32 f, f, u;")
	_, loop, _ := strings.Cut(mnemonics(p), "diverge")
	if early, _, _ := strings.Cut(loop, "add.f32"); strings.Count(early, "ld.global.f32") < 3 {
		t.Errorf("want several indexed loads before the first use of one:%s", loop)
	}
}

func TestALoopWithNoRoomForItsLoadsGetsMoreRegistersAsInSASS(t *testing.T) {
	for _, c := range []struct{ held, registers, inFlight int }{{8, 32, 11}, {14, 32, 4}, {18, 40, 8}, {22, 40, 4}, {26, 48, 8}} {
		p := crowdedLoop(t, c.held, "ld.global.f32 u, [a+%[2]d]; ld.global.f32 h, [w+%[2]d]; fma.rn.f32 f, u, h, f;")
		if got := firstTrip(p); p.Registers != c.registers || math.Abs(float64(got-c.inFlight)) > 2 {
			t.Errorf("with %d values held, %d registers and %d loads in flight, want %d and about %d", c.held, p.Registers, got, c.registers, c.inFlight)
		}
	}
}

func TestSevenGuardsWithTwoComparisonsEachOverlapAsInSASS(t *testing.T) {
	var body string
	for k := range 7 {
		body += fmt.Sprintf(`add.s32 i, t, %[1]d; setp.lt.s32 p, t, %[1]d; setp.ge.s32 q, i, n; or.pred q, p, q; @q bra OUT%[1]d;
			ld.global.f32 h, [a+%[2]d]; fma.rn.f32 f, h, g, f; OUT%[1]d:`, k+1, 16+4*k)
	}
	if early, _, _ := strings.Cut(mnemonics(compileAround(t, body)), "@mad.rn.f32"); strings.Count(early, "@ld.global") != 7 {
		t.Errorf("want 7 loads before the first use of one:%s", early)
	}
}

const (
	fillFrame = "st.local.v4.f32 [frame], {f, g, f, g}; st.local.v4.f32 [frame+16], {g, g, f, f};"
	indexByX  = "mul.wide.u32 w, x, 4; mov.u64 a, frame; add.s64 a, a, w;"
	readFrame = indexByX + "ld.local.u32 x, [a];"
)

func TestASmallIndexedArrayStaysInRegistersAsInSASS(t *testing.T) {
	for reads, want := range map[int]int{1: 0, 12: 12} {
		if got := strings.Count(mnemonics(compileAround(t, fillFrame+strings.Repeat(readFrame, reads))), "ld.local"); got != want {
			t.Errorf("%d reads take %d local loads, want %d", reads, got, want)
		}
	}
}

// The expected values follow from the PTX.
func TestAnIndexedArrayInRegistersBehavesAsInMemory(t *testing.T) {
	const f, g, count = 11, 22, 33
	run := func(body string, index uint32) (x uint32, findings int, err error) {
		p := compileAround(t, body)
		if p.LocalBytes != 0 {
			t.Fatalf("the array is in memory:\n%s", listing(p))
		}
		data := &engine.Buffer{Name: "data", Element: ir.U32}
		for _, word := range [...]uint32{f, g, index} {
			data.Data = binary.LittleEndian.AppendUint32(data.Data, word)
		}
		one := ir.Dim{1, 1, 1}
		result, err := engine.Run(t.Context(), engine.Launch{
			GPU: preset("h100"), Program: p, Grid: one, Block: one, Check: true, Args: []engine.Arg{{Buffer: data}, {Bits: count}},
		})
		if err != nil {
			return 0, 0, err
		}
		return binary.LittleEndian.Uint32(data.Data[8:]), len(result.Findings), nil
	}
	const writeThenRead = fillFrame + indexByX + "st.local.u32 [a], n; ld.local.u32 x, [frame+20];"
	const halfFilled = "st.local.v4.f32 [frame], {f, g, f, g};" + readFrame
	for index, want := range [...]uint32{f, g, f, g, g, g, f, f} {
		if got, findings, err := run(fillFrame+readFrame, uint32(index)); got != want || findings != 0 || err != nil {
			t.Errorf("word %d is %d, want %d (%d findings, error %v)", index, got, want, findings, err)
		}
		if got, _, _ := run(writeThenRead, uint32(index)); (got == count) != (index == 5) {
			t.Errorf("after a write to word %d, word 5 is %d", index, got)
		}
		if _, findings, _ := run(halfFilled, uint32(index)); (findings > 0) != (index >= 4) {
			t.Errorf("with 4 words written, a read of word %d has %d findings", index, findings)
		}
	}
	for _, index := range [...]uint32{8, math.MaxUint32} {
		var fault *ir.Error
		if _, _, err := run(fillFrame+readFrame, index); !errors.As(err, &fault) || fault.Kind != ir.OutOfBounds {
			t.Errorf("a read of word %d gives the error %v", index, err)
		}
	}
}

func TestALongDivisionCostsItsRoutine(t *testing.T) {
	for typ, want := range map[ir.Type]float64{ir.U64: 72, ir.S64: 82} { // for div.u64 and rem.s64, with the call
		in := ir.Instr{Op: ir.OpDiv, Type: typ, Aux: isa.Long}
		if got, _ := isa.Cost(preset("h100"), &in); math.Abs(float64(got)/want-1) > 0.06 {
			t.Errorf("%s takes %d instructions, want about %v", isa.Mnemonic(&in), got, want)
		}
	}
	if got := instructions(compileAround(t, "div.u64 b, b, a;")) - instructions(compileAround(t, "")); got < 68 {
		t.Errorf("div.u64 adds %d instructions, and its routine alone has 68", got)
	}
}

// NVVM leaves these 62 addresses ahead of a branch, and ptxas makes each just before its load.
func TestACrowdOfAddressesSinksToItsLoads(t *testing.T) {
	source := must(os.ReadFile("../testdata/tuning/h100/kernels/nearest_in_registers.ptx"))
	kernel := must(must(ptx.Parse("k.ptx", string(source))).Find("nearest_in_registers")).Kernel
	if got := verified(t, kernel, preset("h100"), Options{}).Registers; got < 72 || got > 88 {
		t.Errorf("%d registers, and ptxas has 80", got)
	}
}
