package passes

import (
	"cmp"
	"slices"

	"warplab/engine/ir"
)

// assignSlots gives registers their slots in the engine, reusing those of dead ones.
// Classes never share a slot, because they spread their lanes over it differently
// and divergent lanes hold different registers at the same time.
func (f *function) assignSlots() {
	lives := f.findLives(0)
	hulls := make([]span, len(f.classes))
	var starting []int32
	for r, l := range lives.of {
		if len(l) > 0 {
			hulls[r], starting = span{l[0].from, l[len(l)-1].to}, append(starting, int32(r))
		}
	}
	f.holdLateResults(lives, hulls)
	ending := slices.Clone(starting)
	slices.SortStableFunc(starting, func(a, b int32) int { return cmp.Compare(hulls[a].from, hulls[b].from) })
	slices.SortStableFunc(ending, func(a, b int32) int { return cmp.Compare(hulls[a].to, hulls[b].to) })
	slots := make([]int32, len(f.classes))
	var idle [ir.ClassPred + 1][]int32
	for _, r := range starting {
		for ; hulls[ending[0]].to <= hulls[r].from; ending = ending[1:] {
			class := f.classes[ending[0]]
			idle[class] = append(idle[class], slots[ending[0]])
		}
		if class := f.classes[r]; len(idle[class]) > 0 {
			last := len(idle[class]) - 1
			slots[r], idle[class] = idle[class][last], idle[class][:last]
		} else {
			slots[r] = addSlot(f.program, class)
		}
	}
	f.eachOperand(func(o *ir.Operand) { o.Index = slots[o.Index] })
}

// holdLateResults keeps a slot out of use while a result that nothing reads may still
// be on its way to it, and keeps sources apart from the results of warp-wide work.
func (f *function) holdLateResults(lives lives, hulls []span) {
	const flight = 128 // places
	for _, b := range f.blocks {
		for i := range b.code {
			in, place := &b.code[i], lives.placeOf(b, i)
			if in.Op.Arithmetic() || in.Is(ir.Free) {
				continue
			}
			for _, d := range in.Dst {
				if in.Op.Memory() && hulls[d.Index].to == place+2 {
					hulls[d.Index].to += flight
				}
			}
			for _, s := range in.Src {
				if s.Kind == ir.KindReg && (in.Op.Collective() || len(in.Dst) > 1) {
					hulls[s.Index].to = max(hulls[s.Index].to, place+2)
				}
			}
		}
	}
}

func addSlot(p *ir.Program, class ir.Class) int32 {
	slot := int32(p.Slots)
	for range class.Slots() {
		p.Regs, p.Slots = append(p.Regs, class), p.Slots+1
	}
	return slot
}
