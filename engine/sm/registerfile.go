package sm

import (
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
)

// From CC 7.0 a scheduler's registers are in two banks, each read once a cycle.
// A multiply-add of three registers therefore takes two cycles, or three if they
// are doubles, unless the reuse cache has one of them: that is, unless the warp's
// last arithmetic read it too, and no other warp has issued since.
// Only the floating-point units are fast enough to notice.

// lengthenWideOps slows the ops that read three registers, and the multiplies
// that work out 64 bits, which pass through their unit twice.
func (m *Model) lengthenWideOps() {
	before, uniform := &ir.Instr{}, map[int32]bool{}
	for i := range m.ops {
		switch o := &m.ops[i]; {
		case o.free:
		case o.gate == gate(arch.UnitIntMul) && (o.Op == ir.OpMadWide || o.Op == ir.OpMulHi):
			o.ticks[0], o.ticks[1] = 2*o.ticks[0], 2*o.ticks[1]
		case o.gate == gate(arch.UnitFP32) || o.gate == gate(arch.UnitFP64):
			if o.Op == ir.OpMad && readsThreeRegisters(o.Instr, uniform) {
				o.ticks[0] = max(o.ticks[0], int32(3*o.Type.Class().Slots()+1)/2*memory.TicksPerCycle)
				if !slices.ContainsFunc(o.Src, func(operand ir.Operand) bool { return slices.Contains(before.Src, operand) }) {
					o.ticks[1] = o.ticks[0]
				}
			}
			before = o.Instr
		}
		for _, slot := range m.ops[i].writes {
			uniform[slot] = m.ops[i].Is(ir.Uniform)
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

// delayForwarding adds a cycle to the arithmetic whose result is first read in
// another unit. Floats and integers are multiplied in one.
func (m *Model) delayForwarding() {
	side := func(g gate) gate {
		if g == gate(arch.UnitIntMul) {
			return gate(arch.UnitFP32)
		}
		return g
	}
	for i := range m.ops {
		o := &m.ops[i]
		if o.free || o.gate > gate(arch.UnitIntMul) || len(o.writes) == 0 || o.Dst[0].Class == ir.ClassPred {
			continue
		}
		if use := m.firstUse(i); use < len(m.ops) && m.ops[use].Op != ir.OpBranch && side(m.ops[use].gate) != side(o.gate) {
			o.result += stampOf(int64(m.gpu.ForwardLatency), 0)
		}
	}
}
