package passes

import (
	"slices"

	"warplab/engine/ir"
	"warplab/engine/isa"
)

// findVarying finds the values that may differ between the lanes of a warp.
func (f *function) findVarying() []bool {
	varying := make([]bool, f.count)
	splitsBefore := make([]int, len(f.blocks)+1) // divergent branches earlier in the code
	uneven := map[*loop]bool{}                   // lanes may leave it in different turns
	varies := func(v *value) bool { return varying[v.maker().id] }
	const patience = 8
	for round, changed := 0, true; changed; round++ {
		changed = false
		for i, b := range f.blocks {
			mixed := f.irreducible || round >= patience || b.isHeader() && uneven[b.loop] ||
				!b.isHeader() && b.idom != nil && splitsBefore[i] > splitsBefore[b.idom.index]
			b.each(func(v *value) {
				if !varying[v.id] && (v.op == opPhi && mixed || v.variesItself() || slices.ContainsFunc(v.args, varies)) {
					varying[v.id], changed = true, true
				}
			})
			if splitsBefore[i+1] = splitsBefore[i]; b.splits(varying) {
				splitsBefore[i+1]++
				for l := b.loop; l != nil && !(l.contains(b.succs[0]) && l.contains(b.succs[1])) && !uneven[l]; l = l.parent {
					uneven[l], changed = true, true
				}
			}
		}
	}
	return varying
}

func (v *value) variesItself() bool {
	switch {
	case v.op == ir.OpRead:
		return v.mode < ir.BlockX || v.mode > ir.BlockZ
	case v.op == ir.OpLoad:
		return v.space != ir.Constant
	}
	return v.op != opPhi && !v.op.Arithmetic()
}

// splits reports whether b's branch may send live lanes both ways.
func (b *block) splits(varying []bool) bool {
	return b.cond != nil && varying[b.cond.maker().id] && !b.succs[0].onlyExits() && !b.succs[1].onlyExits()
}

// aggregateAtomics marks the integer atomics that a whole warp does on one address.
func (f *function) aggregateAtomics() {
	var varying []bool
	var elected *block // where a lane was last chosen
	f.each(func(v *value) {
		if v.op == ir.OpAtomic && v.uses == 0 && v.mode != ir.AtomCAS && v.mode != ir.AtomExch {
			v.void = true // a reduction, which nothing waits for
		}
		if v.op != ir.OpAtomic || v.typ.Float() || v.class != ir.Class32 || v.guarded || f.gpu.CC < 30 {
			return
		}
		if varying == nil {
			varying = f.findVarying()
		}
		counts := v.mode == ir.AtomAdd && !varying[v.args[1].maker().id]
		reduces := v.void && f.gpu.CC >= 80 && v.typ.Size() == 4 && v.mode != ir.AtomInc && v.mode != ir.AtomDec
		if !varying[v.args[0].maker().id] && (counts || reduces) && !v.block.hasOneThread() {
			if v.aux = isa.Aggregated; elected == v.block {
				v.flags |= ir.Elected
			}
			elected = v.block
		}
	})
}

// hasOneThread reports whether b lies just inside a test such as threadIdx.x == 0.
func (b *block) hasOneThread() bool {
	for depth := 0; b.idom != nil && depth < 8; b, depth = b.idom, depth+1 {
		cond := b.idom.cond
		if len(b.preds) == 1 && cond != nil && cond.comparesIntegers() && cond.args[0].launchNumber() == ir.ThreadX && cond.args[1].op == opConst &&
			(cond.mode == ir.Eq && b == b.idom.succs[0] || cond.mode == ir.Ne && b == b.idom.succs[1]) {
			return true
		}
	}
	return false
}

// markReconvergence adds the instructions by which the hardware brings divergent lanes together again.
func (f *function) markReconvergence() {
	varying, joins := f.findVarying(), f.findJoins()
	marked := map[*block]bool{}
	for _, b := range f.blocks {
		join := joins[b.index]
		if !b.splits(varying) {
			continue
		}
		at := b
		if l := b.loop; l != nil && !(l.contains(b.succs[0]) && l.contains(b.succs[1])) {
			at, join = l.preheader, joins[l.latch.index]
		}
		if join == nil || marked[join] || join.onlyExits() {
			continue
		}
		marked[join] = true
		at.add(f.overhead(isa.Diverge, b.line))
		if f.gpu.IndependentLanes() { // earlier GPUs rejoin by a flag on another instruction
			join.prepend(f.overhead(isa.Converge, b.line))
		}
	}
	if f.gpu.IndependentLanes() {
		f.markPartialJoins(varying, joins, marked)
	}
	for _, l := range f.loops {
		waits := func(v *value) bool { return !v.void && v.op.Memory() && (v.is(ir.Volatile) || v.mode == ir.AtomCAS) }
		if _, counted := l.counter(); f.gpu.IndependentLanes() && l.innermost && !counted && f.loopHas(l, waits) {
			l.header.prepend(f.overhead(isa.Yield, l.latch.line))
		}
	}
}

// markPartialJoins brings lanes together at a block that only some of a branch's ways reach, as
// the body of "if a or b" is. Lanes that jump past it must first say that they will not come.
func (f *function) markPartialJoins(varying []bool, joins []*block, marked map[*block]bool) {
	for _, meeting := range f.blocks {
		from := meeting.idom
		if len(meeting.preds) < 2 || marked[meeting] || meeting.isHeader() || meeting.onlyExits() || !from.splits(varying) {
			continue
		}
		between := f.blocks[from.index+1 : max(meeting.index, from.index+1)]
		apart := func(b *block) bool { return b.loop != meeting.loop || marked[b] }
		if join := joins[from.index]; join == nil || join.index <= meeting.index || from.loop != meeting.loop || slices.ContainsFunc(between, apart) {
			continue
		}
		marked[meeting] = true
		from.add(f.overhead(isa.Diverge, from.line))
		meeting.prepend(f.overhead(isa.Converge, from.line))
		for _, b := range between {
			if slices.ContainsFunc(b.succs, func(s *block) bool { return s.index > meeting.index }) {
				b.add(f.overhead(isa.Break, b.line))
			}
		}
	}
}

// findJoins gives the first block that all lanes leaving each block reach, leaving
// aside those that exit or break out of a loop. A latch's is the loop's own.
func (f *function) findJoins() []*block {
	joins := make([]*block, len(f.blocks))
	meet := func(a, b *block) *block {
		if a == nil {
			return b
		}
		later := a
		if b.index > a.index {
			later = b
		}
		for a != b {
			if a.index > b.index {
				a, b = b, a
			}
			if a = joins[a.index]; a == nil {
				return later // one way ends in an exit
			}
		}
		return a
	}
	for _, b := range slices.Backward(f.blocks) {
		sources, within := []*block{b}, b.loop
		if b.loop != nil && b.loop.latch == b {
			sources, within = f.blocksOf(b.loop), b.loop.parent
		}
		for _, source := range sources {
			for _, s := range source.succs {
				if s.index > b.index && !s.onlyExits() && (within == nil || within.contains(s)) {
					joins[b.index] = meet(joins[b.index], s)
				}
			}
		}
	}
	return joins
}
