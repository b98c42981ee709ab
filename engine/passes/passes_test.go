package passes

import (
	"regexp"
	"strings"
	"testing"

	"warplab/engine/ir"
	"warplab/engine/isa"
)

func floatOp(s *sketch, op ir.Op, round ir.Round, x, y ir.Operand) ir.Operand {
	return s.Value(ir.F32, ir.Instr{Op: op, Type: ir.F32, Round: round, Src: []ir.Operand{x, y}})
}

// Each case gives patterns that the mnemonics of the result must match, and must not.
var shapes = []struct {
	name, has, lacks string
	write            func(s *sketch)
}{
	{"constants fold and dead code goes", ` st\.global`, ` (add|mul|div)`, func(s *sketch) {
		s.Op(ir.OpDiv, ir.S32, s.thread, s.x)
		s.store(s.thread, s.Op(ir.OpMul, ir.S32, s.plus(int32Of(2), 3), int32Of(7)))
	}},
	{"neighbours share an address", `(ld\.global.*){2}`, `add\.s32.*ld\.global|(mad\.wide.*){2}`, func(s *sketch) {
		s.store(s.thread, s.Op(ir.OpXor, ir.S32, s.load(s.plus(s.thread, 1)), s.load(s.plus(s.thread, -1))))
	}},
	{"64-bit work that fits is narrowed", `shr\.s32`, ` (mul|shr|setp\.lt)\.s64`, func(s *sketch) {
		square := s.Op(ir.OpMul, ir.S64, s.wide(s.thread), s.wide(s.thread))
		s.store(s.thread, s.narrow(s.Op(ir.OpShr, ir.S64, square, int32Of(3))))
	}},
	{"64-bit work that may not fit is not", `mad\.wide.*shr\.s64`, ``, func(s *sketch) {
		square := s.Op(ir.OpMul, ir.S64, s.wide(s.x), s.wide(s.x))
		s.store(s.thread, s.narrow(s.Op(ir.OpShr, ir.S64, square, int32Of(3))))
	}},
	{"a comparison proves a check", ``, `check`, func(s *sketch) {
		s.count(s.n, 1, func(i ir.Operand) {
			s.check(i, s.n)
			s.store(i, i)
		})
	}},
	{"a check that can fail stays ahead of its access", `~check.*ld\.global.*~check.*ld\.global`, ` check`, func(s *sketch) {
		s.check(s.thread, s.n)
		index := s.load(s.thread)
		s.check(index, s.n)
		s.store(s.thread, s.load(index))
	}},
	{"division by a constant multiplies", `mul\.hi`, `div`, func(s *sketch) {
		s.store(s.thread, s.Op(ir.OpDiv, ir.S32, s.x, int32Of(7)))
	}},
	{"a loop prepares its divisor once", `div\.prepare.*\{.* div\.`, ``, func(s *sketch) {
		s.sum(s.n, 1, func(i ir.Operand) ir.Operand { return s.Op(ir.OpDiv, ir.S32, i, s.x) })
	}},
	{"a multiply fuses with an add", `mad\.f32`, `mul\.f32`, func(s *sketch) {
		v := s.load(s.thread)
		s.store(s.thread, floatOp(s, ir.OpAdd, ir.RoundDefault, floatOp(s, ir.OpMul, ir.RoundDefault, v, v), v))
	}},
	{"but not across a rounding mode", `mul\.rn\.f32.*add\.f32`, `mad\.f32`, func(s *sketch) {
		v := s.load(s.thread)
		s.store(s.thread, floatOp(s, ir.OpAdd, ir.RoundDefault, floatOp(s, ir.OpMul, ir.Nearest, v, v), v))
	}},
	{"a rotation and two logic operations take two instructions", `shf\.l.*lop3`, ` (shl|shr|xor|and)`, func(s *sketch) {
		v := s.load(s.thread)
		rotated := s.Op(ir.OpOr, ir.U32, s.Op(ir.OpShl, ir.U32, v, int32Of(5)), s.Op(ir.OpShr, ir.U32, v, int32Of(27)))
		s.store(s.thread, s.Op(ir.OpAnd, ir.U32, s.Op(ir.OpXor, ir.U32, rotated, v), s.thread))
	}},
	{"a generic address finds its space", `st\.shared`, `generic|cvt`, func(s *sketch) {
		offset := s.Value(ir.U64, ir.Instr{Op: ir.OpConvert, Type: ir.U64, From: ir.U32, Src: []ir.Operand{s.array(ir.Shared)(s.thread)}})
		s.storeTo(ir.Generic, s.Op(ir.OpAdd, ir.U64, offset, ir.Imm(ir.U64, ir.Shared.Window())), s.x)
	}},
	{"a local array goes to registers once its loops are unrolled", ``, `local|bra`, func(s *sketch) {
		at := s.array(ir.Local)
		s.count(int32Of(4), 0, func(i ir.Operand) { s.storeTo(ir.Local, at(i), s.load(i)) })
		s.sum(int32Of(4), 0, func(i ir.Operand) ir.Operand { return s.loadFrom(ir.Local, at(i)) })
	}},
	{"but not with an index that varies", `st\.local.*ld\.local`, ``, func(s *sketch) {
		at := s.array(ir.Local)
		s.storeTo(ir.Local, at(int32Of(0)), s.x)
		s.store(s.thread, s.loadFrom(ir.Local, at(s.thread)))
	}},
	{"aligned shared loads merge", `ld\.shared\.v4`, `(ld\.shared.*){2}`, func(s *sketch) {
		at := s.array(ir.Shared)
		s.sum(int32Of(4), 0, func(i ir.Operand) ir.Operand {
			return s.loadFrom(ir.Shared, at(s.Op(ir.OpMad, ir.S32, s.thread, int32Of(4), i)))
		})
	}},
	{"others do not", `(ld\.shared.*){4}`, `\.v[24]`, func(s *sketch) {
		at := s.array(ir.Shared)
		s.sum(int32Of(4), 0, func(i ir.Operand) ir.Operand { return s.loadFrom(ir.Shared, at(s.Op(ir.OpAdd, ir.S32, s.thread, i))) })
	}},
	{"a short branch is predicated", `@st\.global`, `bra`, func(s *sketch) {
		s.when(s.Compare(ir.Lt, ir.S32, s.thread, s.x), func() { s.store(s.thread, s.x) })
		s.barrier()
	}},
	{"a long one diverges and converges", `diverge @bra .* converge bar`, ``, func(s *sketch) {
		s.when(s.Compare(ir.Lt, ir.S32, s.thread, s.x), func() { s.store(s.thread, s.Op(ir.OpDiv, ir.S32, s.x, s.thread)) })
		s.barrier()
	}},
	{"a branch to the end is an exit", `@exit`, `bra`, func(s *sketch) {
		s.when(s.Compare(ir.Lt, ir.S32, s.thread, s.x), func() { s.store(s.thread, s.x) })
	}},
	{"loads go before the arithmetic that waits for them", `(ld\.global\S* ){8}`, ``, func(s *sketch) {
		s.sum(int32Of(8), 0, func(i ir.Operand) ir.Operand { return s.load(s.Op(ir.OpAdd, ir.S32, s.thread, i)) })
	}},
	{"but not across a barrier", `ld\.global.*bar\.sync.*ld\.global`, ``, func(s *sketch) {
		first := s.load(s.thread)
		s.barrier()
		s.store(s.thread, s.Op(ir.OpXor, ir.S32, first, s.load(s.thread)))
	}},
	{"or a store that may be to the same place", `st\.global.*ld\.global`, ``, func(s *sketch) {
		s.store(s.x, s.thread)
		s.store(s.thread, s.load(s.thread))
	}},
	{"a load that cannot change leaves its loop", `ld\.global.*\{`, `\{.*ld\.global`, func(s *sketch) {
		s.sum(s.n, 1, func(ir.Operand) ir.Operand { return s.load(s.thread) })
	}},
	{"a spin loop keeps its load", `\{.* ld\.global.*\}`, ``, func(s *sketch) {
		s.while(0, func() ir.Operand { return s.Compare(ir.Eq, ir.S32, s.load(s.thread), int32Of(0)) }, func() {})
		s.store(s.thread, s.x)
	}},
	{"an unused load can still race", `~ld\.shared`, ``, func(s *sketch) { s.loadFrom(ir.Shared, s.array(ir.Shared)(s.thread)) }},
	{"and so can a repeated one", `~ld\.global`, `( ld\.global.*){2}`, func(s *sketch) {
		s.store(s.thread, s.Op(ir.OpMul, ir.S32, s.load(s.thread), s.load(s.thread)))
	}},
}

func TestWhatEachPassMakes(t *testing.T) {
	for _, c := range shapes {
		t.Run(c.name, func(t *testing.T) {
			got := mnemonics(compiled(t, c.write))
			if !regexp.MustCompile(c.has).MatchString(got) || c.lacks != "" && regexp.MustCompile(c.lacks).MatchString(got) {
				t.Errorf("want /%s/ and no /%s/ in:\n%s", c.has, c.lacks, got)
			}
		})
	}
}

func TestLoopNotes(t *testing.T) {
	loads := func(limit func(*sketch) ir.Operand, unroll int) func(*sketch) {
		return func(s *sketch) { s.sum(limit(s), unroll, s.load) }
	}
	eight, unknown := func(*sketch) ir.Operand { return int32Of(8) }, func(s *sketch) ir.Operand { return s.n }
	for name, c := range map[string]struct {
		write func(*sketch)
		want  ir.LoopNote
	}{
		"constant": {loads(eight, 0), ir.LoopNote{Factor: 8, Removed: true}},
		"counted":  {loads(unknown, 0), ir.LoopNote{Factor: 16}},
		"asked":    {loads(unknown, 3), ir.LoopNote{Factor: 3, Asked: true}},
		"refused":  {loads(eight, 1), ir.LoopNote{Factor: 1, Reason: "asks for no"}},
		"unknown":  {loads(unknown, ir.UnrollFully), ir.LoopNote{Factor: 16, Asked: true, Reason: "not known"}},
		"uneven barriers": {
			func(s *sketch) { s.count(s.thread, 2, func(ir.Operand) { s.barrier() }) },
			ir.LoopNote{Factor: 1, Asked: true, Reason: "synchronises"},
		},
	} {
		got := compiled(t, c.write).LoopNotes[0]
		if c.want.Reason != "" && strings.Contains(got.Reason, c.want.Reason) {
			got.Reason = c.want.Reason
		}
		if got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestChecksCostNothing(t *testing.T) {
	cost := func(checked bool) (isa.Mix, int) {
		p := compiled(t, func(s *sketch) {
			s.sum(s.n, 0, func(i ir.Operand) ir.Operand {
				index := s.Op(ir.OpMad, ir.S64, s.wide(i), s.wide(s.n), s.wide(s.thread))
				if checked {
					s.check(index, s.wide(s.x))
				}
				return s.load(s.narrow(index))
			})
		})
		return isa.MixOf(preset("h100"), p.Code), p.Registers
	}
	mix, registers := cost(false)
	if checkedMix, checkedRegisters := cost(true); mix != checkedMix || registers != checkedRegisters {
		t.Errorf("with checks: %v in %d registers; without: %v in %d", checkedMix, checkedRegisters, mix, registers)
	}
}

func TestInstructionsKeepTheirLines(t *testing.T) {
	p := compiled(t, func(s *sketch) {
		s.sum(s.n, 0, func(i ir.Operand) ir.Operand {
			s.Line = 1
			v := s.load(i)
			s.Line = 2
			defer func() { s.Line = 0 }()
			return s.Op(ir.OpPopc, ir.U32, v)
		})
	})
	for pc, in := range p.Code {
		if want, ok := map[ir.Op]int32{ir.OpLoad: 1, ir.OpPopc: 2, ir.OpStore: 0}[in.Op]; ok && in.Line != want {
			t.Errorf("%s has line %d, want %d", isa.Format(p, pc), in.Line, want)
		}
	}
}

func TestACapSpills(t *testing.T) {
	s := newSketch()
	var held []ir.Operand
	for i := range 40 {
		held = append(held, s.load(s.plus(s.thread, i)))
	}
	s.barrier()
	for i, v := range held {
		s.store(s.plus(s.thread, i), v)
	}
	k, g := s.Finish(), preset("h100")
	if p := verified(t, k, g, Options{}); p.Registers < 40 || p.SpillBytes != 0 {
		t.Errorf("40 live values take %d registers and spill %d bytes", p.Registers, p.SpillBytes)
	}
	if p := verified(t, k, g, Options{MaxRegisters: 24}); p.Registers != 24 || p.SpillBytes < 4*(40-24) || p.LocalBytes < p.SpillBytes {
		t.Errorf("capped at 24, they take %d registers and spill %d of %d local bytes", p.Registers, p.SpillBytes, p.LocalBytes)
	}
}

// The counts are those of cuobjdump -sass for ptxas 13.0 -O3, without the padding after the last exit.
func TestStraightKernelsHaveTheInstructionsOfTheirSASS(t *testing.T) {
	g := preset("h100")
	for name, want := range map[string]int{"saxpy": 19, "histogram_global": 17, "stencil_5pt": 37, "scan_naive": 66, "dot_f64": 43} {
		p := verified(t, measuredKernel(name), g, Options{})
		if got := isa.MixOf(g, p.Code).Total(); got != want {
			t.Errorf("%s has %d instructions, want %d:\n%s", name, got, want, listing(p))
		}
	}
}

func TestOlderGPUsHaveNoUniformDatapath(t *testing.T) {
	for _, name := range []string{"g80", "gtx480", "k40", "gtx1080", "v100"} {
		if got := mnemonics(verified(t, measuredKernel("stencil_5pt"), preset(name), Options{})); strings.Contains(got, "uniform") {
			t.Errorf("%s runs%s", name, got)
		}
	}
}
