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
func (m *Model) readsThreeRegisters(in *instr) bool {
	if m.gpu.CC < 70 || in.steps != 1 || in.first.gate != gateID(arch.UnitFP32) || len(in.Src) != 3 {
		return false
	}
	for i, o := range in.Src {
		if o.Kind != ir.KindReg || slices.Contains(in.Src[:i], o) {
			return false
		}
	}
	return true
}

// reusesOperand reports whether two instructions read a register in common.
func reusesOperand(before, in *instr) bool {
	return slices.ContainsFunc(in.Src, func(o ir.Operand) bool { return slices.Contains(before.Src, o) })
}
