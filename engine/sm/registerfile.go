package sm

import (
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
)

// From CC 7.0 a scheduler's registers are in two banks, each read once a cycle.
// An instruction with three register operands therefore takes two cycles, unless
// the reuse cache has one of them: that is, unless the warp's last arithmetic
// read it too, and no other warp has issued since.
// Only FP32 is fast enough to notice.

// findBankConflicts lengthens the ops that read three registers.
func (m *Model) findBankConflicts() {
	before, uniform := &ir.Instr{}, map[int32]bool{}
	for i := range m.ops {
		o := &m.ops[i]
		if m.gpu.CC >= 70 && !o.free && o.gate == gate(arch.UnitFP32) && o.Op == ir.OpMad && readsThreeRegisters(o.Instr, uniform) {
			o.ticks[0] = max(o.ticks[0], 2*memory.TicksPerCycle)
			if !slices.ContainsFunc(o.Src, func(operand ir.Operand) bool { return slices.Contains(before.Src, operand) }) {
				o.ticks[1] = o.ticks[0]
			}
		}
		if m.gpu.CC >= 70 && !o.free && o.gate == gate(arch.UnitFP64) && o.Op == ir.OpMad && readsThreeRegisters(o.Instr, uniform) {
			o.ticks[0] = max(o.ticks[0], 3*memory.TicksPerCycle)
			if !slices.ContainsFunc(o.Src, func(operand ir.Operand) bool { return slices.Contains(before.Src, operand) }) {
				o.ticks[1] = o.ticks[0]
			}
		}
		if m.gpu.CC >= 70 && !o.free && o.gate == gate(arch.UnitIntMul) && (o.Op == ir.OpMadWide || o.Op == ir.OpMulHi) {
			o.ticks[0], o.ticks[1] = 2*o.ticks[0], 2*o.ticks[1]
		}
		for _, slot := range o.writes {
			uniform[slot] = o.Is(ir.Uniform)
		}
		if !o.free && (o.gate == gate(arch.UnitFP32) || o.gate == gate(arch.UnitFP64)) {
			before = o.Instr
		}
	}
}

// readsThreeRegisters leaves out uniform registers, which have a port of their
// own. Parameters are taken to be in ordinary ones, as they are in loops.
func readsThreeRegisters(in *ir.Instr, uniform map[int32]bool) bool {
	for i, o := range in.Src {
		if o.Kind == ir.KindImm || o.Kind == ir.KindReg && uniform[o.Index] || slices.Contains(in.Src[:i], o) {
			return false
		}
	}
	return true
}
