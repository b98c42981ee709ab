package sm

import (
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
)

// From CC 7.0 a scheduler's registers are in two banks, each read once a cycle.
// Arithmetic that needs more words than that holds up the next issue, whatever
// its unit. A word is spared if the reuse cache has it: that is, if the warp's
// last arithmetic read it too, and no other warp has issued since.

// chargeRegisterReads works out how long each op holds the banks.
func (m *Model) chargeRegisterReads() {
	wordTicks := int32(memory.TicksPerCycle / m.gpu.RegisterBanks)
	before, uniform := &ir.Instr{}, map[int32]bool{} // uniform registers have a port of their own
	for i := range m.ops {
		o := &m.ops[i]
		if !o.free && o.gate <= gate(arch.UnitFP64) {
			ticks, operands, reused := wordTicks, 0, false
			if o.gate == gate(arch.UnitFP64) {
				ticks *= 2
			}
			for at, operand := range o.Src {
				if operand.Kind == ir.KindImm || operand.Class == ir.ClassPred || slices.Contains(o.Src[:at], operand) ||
					operand.Kind == ir.KindReg && uniform[operand.Index] {
					continue
				}
				cached := slices.Contains(before.Src, operand)
				if operands, reused = operands+1, reused || cached; operand.Kind == ir.KindReg {
					o.holds[switched].banks += ticks
					if !cached {
						o.holds[again].banks += ticks
					}
				}
			}
			if o.Op == ir.OpMad && o.Type.Float() && operands == 3 {
				o.holdUnit((3*ticks+memory.TicksPerCycle-1)&-memory.TicksPerCycle, reused)
			}
			before = o.Instr
		}
		for _, slot := range o.writes {
			uniform[slot] = o.Is(ir.Uniform)
		}
	}
}

// holdUnit slows a multiply-add of three registers, whose unit waits whole cycles
// for them. Parameters count, since loops keep them in registers.
func (o *op) holdUnit(ticks int32, reused bool) {
	if o.holds[switched].unit = max(o.holds[switched].unit, ticks); !reused {
		o.holds[again].unit = o.holds[switched].unit
	}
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
