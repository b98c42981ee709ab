package isa

import (
	"math"
	"testing"

	"warplab/engine/arch"
	"warplab/engine/ir"
)

func h100(t *testing.T) *arch.GPU {
	t.Helper()
	g, err := arch.Preset("h100")
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// The latencies are those of testdata/h100/latency.csv.
func TestLatenciesAreNearTheHardwares(t *testing.T) {
	g := h100(t)
	for _, c := range []struct {
		in   ir.Instr
		want float64
	}{
		{ir.Instr{Op: ir.OpAdd, Type: ir.F32}, 4.14},
		{ir.Instr{Op: ir.OpMad, Type: ir.F64}, 8.17},
		{ir.Instr{Op: ir.OpMad, Type: ir.S32}, 4.15},
		{ir.Instr{Op: ir.OpPopc, Type: ir.U32}, 17.02},
		{ir.Instr{Op: ir.OpMath, Mode: ir.Exp2, Type: ir.F32, Flags: ir.Approx | ir.FlushToZero}, 17.02},
		{ir.Instr{Op: ir.OpConvert, Type: ir.F32, From: ir.S32}, 4.14},
		{ir.Instr{Op: ir.OpDiv, Type: ir.F32}, 57.46},
		{ir.Instr{Op: ir.OpSqrt, Type: ir.F32}, 55.57},
		{ir.Instr{Op: ir.OpDiv, Type: ir.U32}, 129.83},
	} {
		if _, got := Cost(g, &c.in); math.Abs(float64(got)/c.want-1) > 0.15 {
			t.Errorf("%s takes %d cycles, want %v", Mnemonic(&c.in), got, c.want)
		}
	}
}

func TestOnlyFreeInstructionsHaveNoSteps(t *testing.T) {
	g := h100(t)
	for op := range ir.NumOps {
		for typ := ir.Pred; typ <= ir.F64; typ++ {
			for mode := ir.Sin; mode < ir.NumModes; mode++ {
				in := ir.Instr{Op: op, Type: typ, Mode: mode, Src: make([]ir.Operand, 2)}
				if len(Steps(g, &in)) == 0 {
					t.Fatalf("%s has no steps", Mnemonic(&in))
				}
				if in.Flags = ir.Free; Steps(g, &in) != nil {
					t.Fatalf("a free %s has steps", Mnemonic(&in))
				}
			}
		}
	}
}

func TestFormatAndMix(t *testing.T) {
	r := func(c ir.Class, slot int32) ir.Operand { return ir.Operand{Kind: ir.KindReg, Class: c, Index: slot} }
	p := &ir.Program{}
	p.Params = []ir.Param{{Name: "out"}}
	want := []string{"@!p3 ld.shared.v2.f32 r4, r5, [r2+64]", "mul.rz.f32 r4, r4, 0.5", "add.s64 d6, out, -8", "converge", "bra 1"}
	p.Code = []ir.Instr{
		{Op: ir.OpLoad, Type: ir.F32, Space: ir.Shared, Guard: r(ir.ClassPred, 3), GuardNot: true, Dst: []ir.Operand{r(0, 4), r(0, 5)}, Src: []ir.Operand{r(0, 2)}, Offset: 64},
		{Op: ir.OpMul, Type: ir.F32, Round: ir.TowardZero, Dst: []ir.Operand{r(0, 4)}, Src: []ir.Operand{r(0, 4), ir.Float(ir.F32, 0.5)}},
		{Op: ir.OpAdd, Type: ir.S64, Dst: []ir.Operand{r(ir.Class64, 6)}, Src: []ir.Operand{{Kind: ir.KindParam, Class: ir.Class64}, ir.Int(ir.S64, -8)}},
		{Op: ir.OpNop, Aux: int32(Converge)},
		{Op: ir.OpBranch, Target: 1},
	}
	for pc := range p.Code {
		if got := Format(p, pc); got != want[pc] {
			t.Errorf("got %q, want %q", got, want[pc])
		}
	}
	mix := MixOf(h100(t), p.Code)
	if mix != (Mix{SharedMemory: 1, Float32: 1, Integer: 2, Control: 2}) || mix.Total() != 6 || mix.Arithmetic() != 3 || mix.Memory() != 1 {
		t.Errorf("the mix is %v", mix)
	}
}
