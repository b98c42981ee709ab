package passes

import (
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/isa"
)

func (f *function) overhead(what isa.Overhead, line int32) *value {
	v := f.newValue(form{op: ir.OpNop, aux: int32(what)}, 0, line)
	v.void = true
	return v
}

func (b *block) prepend(v *value) {
	v.block, b.values = b, slices.Insert(b.values, 0, v)
}

// addPrologue adds what every kernel starts with.
func (f *function) addPrologue() {
	entry, global := f.blocks[0], false
	line := entry.line
	if len(entry.values) > 0 {
		line = entry.values[0].line
	}
	f.each(func(v *value) {
		global = global || v.op.Memory() && !v.ghost && (v.space == ir.Global || v.space == ir.Generic)
	})
	if global && f.gpu.CC >= 80 {
		entry.prepend(f.overhead(isa.UniformConstant, line)) // the descriptor of global memory
	}
	switch {
	case f.gpu.CC >= 90:
		entry.prepend(f.overhead(isa.StackPointer, line))
	case f.gpu.CC >= 20:
		entry.prepend(f.overhead(isa.Move, line))
	}
}

// copyPointers charges a move for each pointer that an inner loop steps. ptxas splits it into
// halves, and on average fails to give one of them the register of the pair that a load needs.
func (f *function) copyPointers() {
	if f.gpu.CC < 70 {
		return
	}
	for _, l := range f.loops {
		for _, phi := range l.header.phis {
			next := phi.along(l.latch)
			steps := l.innermost && phi.class == ir.Class64 && next.integer(ir.OpAdd) && next.args[0] == phi
			if steps && f.loopHas(l, func(v *value) bool { return v.op.Memory() && !v.ghost && v.args[0] == phi }) {
				l.latch.add(f.overhead(isa.Move, next.line))
			}
		}
	}
}

// balanceUnits moves adds and shifts to the multiplier while that has less to do than the integer unit.
func (f *function) balanceUnits() {
	if f.gpu.CC < 70 {
		return
	}
	for _, b := range f.blocks {
		lead, movable := 0, 0
		for _, v := range b.values {
			if v.free() || !v.op.Arithmetic() {
				continue
			}
			switch unit := f.unit(v); {
			case unit == arch.UnitInt:
				lead += 2
			case unit == arch.UnitIntMul:
				lead -= 2
			case unit == arch.UnitFP32: // half of whose lanes are the multiplier's
				lead--
			}
			if v.multiplierCanDo() {
				movable++
			}
		}
		moves, seen := min(lead/4, movable), 0
		for _, v := range b.values {
			if v.multiplierCanDo() && moves > 0 {
				if seen++; seen*moves/movable > (seen-1)*moves/movable {
					v.flags |= ir.OnMultiplier
				}
			}
		}
	}
}

func (v *value) multiplierCanDo() bool {
	if v.free() || v.typ != ir.S32 || v.flags != 0 {
		return false
	}
	counts := v.op == ir.OpSelect && v.args[0].equals(1) && v.args[1].equals(0) // a guarded move can add a truth value
	return counts || v.op == ir.OpAdd || v.op == ir.OpSub || v.op == ir.OpNeg || (v.op == ir.OpShl || v.op == ir.OpShlAdd) && v.args[1].operand.Kind == ir.KindImm
}
