package sm

import (
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
)

// From CC 7.0 a scheduler's registers are in two banks, each read once a cycle.
// An instruction with three register operands therefore takes two cycles, unless
// the reuse cache has one of them: that is, unless the instruction just before
// it, from the same warp, read it too. Only FP32 is fast enough to notice.

// readsThreeRegisters reports whether an instruction may need a second cycle.
// uniform holds the slots whose values are in uniform registers, which have a
// port of their own. Parameters are taken to be in ordinary ones, as in loops.
func (m *Model) readsThreeRegisters(in *instr, uniform map[int32]bool) bool {
	if m.gpu.CC < 70 || in.steps != 1 || in.first.gate != gateID(arch.UnitFP32) || len(in.Src) != 3 {
		return false
	}
	for i, o := range in.Src {
		if o.Kind == ir.KindImm || o.Kind == ir.KindReg && uniform[o.Index] || slices.Contains(in.Src[:i], o) {
			return false
		}
	}
	return true
}

// findBankConflicts marks the instructions that read three registers.
func (m *Model) findBankConflicts() {
	before, uniform := &ir.Instr{}, map[int32]bool{}
	for pc := range m.code {
		in := &m.code[pc]
		if in.threeRegisters = m.readsThreeRegisters(in, uniform); in.threeRegisters {
			in.reuses = slices.ContainsFunc(in.Src, func(o ir.Operand) bool { return slices.Contains(before.Src, o) })
		}
		for _, slot := range in.writes {
			uniform[slot] = in.Is(ir.Uniform)
		}
		if in.steps > 0 {
			before = in.Instr
		}
	}
}
