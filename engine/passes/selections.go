package passes

import (
	"slices"

	"warplab/engine/ir"
)

// guardSelections saves a selection by guarding the instruction that gives one of its values.
// That then writes over the other value, so nothing later may need it.
func (f *function) guardSelections() {
	watched := make([]bool, f.count) // a check needs it in every lane
	f.each(func(v *value) {
		for _, a := range v.args {
			watched[a.id] = watched[a.id] || v.ghost
		}
	})
	reads := make([]int32, f.count) // so far
	for _, b := range f.blocks {
		moved := map[*value]*value{}
		for _, v := range b.values {
			if v.ghost {
				continue
			}
			for _, a := range v.args {
				reads[a.id]++
			}
			if v.op != ir.OpSelect || v.free() || v.guarded || v.class == ir.ClassPred {
				continue
			}
			for i, arm := range v.args[:2] {
				other := v.args[1-i]
				dies := other.block != nil && other.block.loop == b.loop && reads[other.id] == other.uses
				if dies && arm.block == b && !watched[arm.id] && f.servesAsArm(arm) {
					arm.guardBy(v.args[2], i == 1)
					moved[v], arm.block = arm, nil
					v.flags |= ir.Free
					break
				}
			}
		}
		if len(moved) > 0 {
			b.moveBefore(moved)
		}
	}
}

// servesAsArm reports whether v is one machine instruction that only its selection reads.
func (f *function) servesAsArm(v *value) bool {
	if !v.pure() || v.uses != 1 || v.op == ir.OpRead || v.op == ir.OpSelect {
		return false
	}
	steps, _ := f.cost(v)
	return steps == 1
}

// moveBefore puts each of the map's values, which have no block, just before its key.
func (b *block) moveBefore(moved map[*value]*value) {
	old := slices.DeleteFunc(b.values, func(v *value) bool { return v.block == nil })
	b.values = make([]*value, 0, len(old)+len(moved))
	for _, v := range old {
		if arm := moved[v]; arm != nil {
			b.add(arm)
		}
		b.add(v)
	}
}
