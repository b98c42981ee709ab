package warp

import (
	"cmp"
	"slices"

	"warplab/engine/ir"
)

// loop is what a back edge knows of the code around it.
type loop struct {
	first, last int32
	// polls is set if the way through the loop depends on memory that other
	// threads are expected to change.
	polls bool
	// steering is the registers on which an outermost loop's branches, addresses
	// and writes depend. A counter that is only reported afterwards is not among
	// them. timed says that they also depend on the clock.
	steering []ir.Operand
	timed    bool
	// watches is a load or atomic that decides a branch, or -1.
	watches int32
}

func (m *Machine) findLoops() {
	var nest *loop
	for pc := int32(len(m.ops)) - 1; pc >= 0; pc-- {
		o := &m.ops[pc]
		if nest != nil && pc < nest.first {
			nest = nil
		}
		if o.Op == ir.OpBranch && o.Target <= pc {
			o.loop = &loop{first: o.Target, last: pc, watches: -1}
			nest = cmp.Or(nest, o.loop)
			nest.first = min(nest.first, o.Target) // loops overlap only in irreducible code
		}
		o.nest = nest
	}
	for pc := range m.ops {
		if o := &m.ops[pc]; o.loop != nil {
			if m.findPoll(o.loop); o.loop == o.nest {
				m.findSteering(o.loop)
			}
		}
	}
}

func (m *Machine) findSteering(l *loop) {
	var needed []bool
	l.steering, needed = m.slice(l, hasEffect)
	for i, in := range m.Program.Code[l.first : l.last+1] {
		l.timed = l.timed || needed[i] && in.Op == ir.OpRead && in.Mode >= ir.Clock
	}
}

func (m *Machine) findPoll(l *loop) {
	body := m.Program.Code[l.first : l.last+1]
	fenced := slices.ContainsFunc(body, func(in ir.Instr) bool { return in.Op == ir.OpFence || in.Op == ir.OpSleep && in.Is(ir.Approx) })
	_, deciding := m.slice(l, func(in *ir.Instr) bool { return in.Op == ir.OpBranch || in.Op == ir.OpExit })
	for i := range body {
		if in := &body[i]; deciding[i] && in.Op.Memory() && !in.Is(ir.Free) && !l.polls {
			l.watches = l.first + int32(i)
			l.polls = fenced || in.Op == ir.OpAtomic || in.Is(ir.Volatile)
		}
	}
}

func hasEffect(in *ir.Instr) bool {
	return !in.Op.Arithmetic() && in.Op != ir.OpRead && in.Op != ir.OpSleep && in.Op != ir.OpPrint
}

// slice works back from a loop's root instructions. It gives the registers that
// they depend on at the loop's head, and marks the instructions in between.
func (m *Machine) slice(l *loop, root func(*ir.Instr) bool) (registers []ir.Operand, needed []bool) {
	body := m.Program.Code[l.first : l.last+1]
	needed = make([]bool, len(body))
	// live[pc] is kept only where a branch lands.
	live := map[int32]slotSet{}
	for _, in := range body {
		if in.Op == ir.OpBranch {
			live[in.Target] = newSlotSet(m.Program.Slots)
		}
	}
	all := newSlotSet(m.Program.Slots)
	for grew := true; grew; {
		grew = false
		now := newSlotSet(m.Program.Slots)
		for i := len(body) - 1; i >= 0; i-- {
			in := &body[i]
			if in.Op == ir.OpBranch {
				now.add(live[in.Target])
			}
			if root(in) || slices.ContainsFunc(in.Dst, now.has) {
				needed[i] = true
				now.passThrough(in)
			}
			if landing, ok := live[l.first+int32(i)]; ok {
				grew = landing.add(now) || grew
				all.add(now)
			}
		}
	}
	return all.operands(), needed
}

// slotSet holds, for each slot, a bit for each class that is read from it.
type slotSet []uint8

func newSlotSet(slots int) slotSet { return make(slotSet, slots) }

func (s slotSet) has(o ir.Operand) bool { return s[o.Index] != 0 }

func (s slotSet) add(other slotSet) (grew bool) {
	for i, classes := range other {
		grew = grew || classes&^s[i] != 0
		s[i] |= classes
	}
	return grew
}

// passThrough turns what is needed after an instruction into what is needed before it.
func (s slotSet) passThrough(in *ir.Instr) {
	if in.Guard.Kind != ir.KindReg {
		for _, o := range in.Dst {
			s[o.Index] = 0
		}
	}
	for _, o := range append(slices.Clip(in.Src), in.Guard) {
		if o.Kind == ir.KindReg {
			s[o.Index] |= 1 << o.Class
		}
	}
}

func (s slotSet) operands() (all []ir.Operand) {
	for slot, classes := range s {
		for class := ir.Class32; class <= ir.ClassPred; class++ {
			if classes>>class&1 != 0 {
				all = append(all, ir.Operand{Kind: ir.KindReg, Class: class, Index: int32(slot)})
			}
		}
	}
	return all
}
