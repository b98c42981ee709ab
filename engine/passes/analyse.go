package passes

import "slices"

// loop is a natural loop. Its blocks are function.blocks[header.index : latch.index+1].
type loop struct {
	preheader *block // the one way in, which leads nowhere else
	header    *block
	latch     *block // the source of the one back edge
	parent    *loop
	depth     int
	innermost bool
}

func (l *loop) contains(b *block) bool {
	return b != nil && l.header.index <= b.index && b.index <= l.latch.index
}

func (f *function) blocksOf(l *loop) []*block { return f.blocks[l.header.index : l.latch.index+1] }

func (b *block) depth() int {
	if b.loop == nil {
		return 0
	}
	return b.loop.depth
}

// frequency guesses how often b runs, taking each loop to go round 8 times.
func (b *block) frequency() int { return 1 << (3 * min(b.depth(), 6)) }

func (b *block) isHeader() bool { return b.loop != nil && b.loop.header == b }

func (b *block) dominates(c *block) bool { return b.enter <= c.enter && c.exit <= b.exit }

// analyse follows any change to the edges. It drops unreachable blocks, finds
// dominators and loops, gives each loop a preheader and one latch, and puts the
// blocks in the order that ir.Program asks for.
func (f *function) analyse() {
	for {
		f.sortBlocks()
		f.findDominators()
		f.findLoops()
		if !f.shapeLoops() {
			break
		}
	}
	f.gatherLoops()
}

// sortBlocks orders the reachable blocks so that only loops branch backwards.
func (f *function) sortBlocks() {
	const unseen, seen = -1, 0
	for _, b := range f.blocks {
		b.index = unseen
	}
	order := make([]*block, 0, len(f.blocks))
	var visit func(*block)
	visit = func(b *block) {
		if b.index == seen {
			return
		}
		b.index = seen
		if len(b.succs) == 2 && b.succs[0].position < b.succs[1].position {
			visit(b.succs[1])
		}
		for _, s := range b.succs {
			visit(s)
		}
		order = append(order, b)
	}
	visit(f.blocks[0])
	for _, b := range f.blocks {
		for _, s := range b.succs {
			if b.index == unseen && s.index == seen {
				s.dropPred(b)
			}
		}
	}
	slices.Reverse(order)
	f.setOrder(order)
}

func (f *function) setOrder(order []*block) {
	f.blocks = order
	for i, b := range order {
		b.index = i
	}
}

// findDominators is the iteration of Cooper, Harvey and Kennedy.
func (f *function) findDominators() {
	entry := f.blocks[0]
	for _, b := range f.blocks {
		b.idom, b.children = nil, b.children[:0]
	}
	for changed := true; changed; {
		changed = false
		for _, b := range f.blocks[1:] {
			var idom *block
			for _, p := range slices.Backward(b.preds) {
				if p.idom != nil || p == entry {
					idom = commonDominator(idom, p)
				}
			}
			changed = changed || idom != b.idom
			b.idom = idom
		}
	}
	for _, b := range f.blocks[1:] {
		b.idom.children = append(b.idom.children, b)
	}
	f.dominance = f.dominance[:0]
	var number func(*block)
	number = func(b *block) {
		b.enter = len(f.dominance)
		f.dominance = append(f.dominance, b)
		for _, c := range b.children {
			number(c)
		}
		b.exit = len(f.dominance)
	}
	number(entry)
}

// commonDominator is the last block that dominates both b and, unless it is nil, a.
func commonDominator(a, b *block) *block {
	for a != nil && a != b {
		if a.index > b.index {
			a = a.idom
		} else {
			b = b.idom
		}
	}
	return b
}

func (f *function) findLoops() {
	f.loops, f.irreducible = nil, false
	for _, b := range f.blocks {
		b.loop = nil
	}
	for _, header := range slices.Backward(f.blocks) {
		var latches []*block
		for _, p := range header.preds {
			if header.dominates(p) {
				latches = append(latches, p)
			} else if p.index > header.index {
				f.irreducible = true
			}
		}
		if latches != nil {
			f.loops = append(f.loops, claimLoop(header, latches))
		}
	}
	for _, l := range slices.Backward(f.loops) {
		if l.depth = 1; l.parent != nil {
			l.depth += l.parent.depth
		}
	}
}

// claimLoop walks back from the latches to the header. Inner loops are known already.
func claimLoop(header *block, work []*block) *loop {
	l := &loop{header: header, innermost: true}
	header.loop = l
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b.loop == nil {
			b.loop = l
			work = append(work, b.preds...)
			continue
		}
		inner := b.loop
		for inner.parent != nil {
			inner = inner.parent
		}
		if inner != l {
			inner.parent, l.innermost = l, false
			work = append(work, inner.header.preds...)
		}
	}
	return l
}

// shapeLoops adds the preheaders and latches that are missing, and reports whether there were any.
func (f *function) shapeLoops() bool {
	type edges struct{ entries, latches []*block }
	found := make([]edges, len(f.loops))
	for i, l := range f.loops {
		for _, p := range l.header.preds {
			if l.header.dominates(p) {
				found[i].latches = append(found[i].latches, p)
			} else {
				found[i].entries = append(found[i].entries, p)
			}
		}
	}
	before := len(f.blocks)
	for i, l := range f.loops {
		entries, latches := found[i].entries, found[i].latches
		l.preheader, l.latch = entries[0], latches[0]
		if len(entries) > 1 || len(l.preheader.succs) > 1 {
			f.interpose(l.header, entries...).position = l.header.position
		}
		if len(latches) > 1 || l.latch.loop != l {
			f.interpose(l.header, latches...)
		}
	}
	return len(f.blocks) > before
}

// gatherLoops makes each loop's blocks consecutive, with its latch last.
func (f *function) gatherLoops() {
	if len(f.loops) == 0 {
		return
	}
	members := map[*loop][]*block{} // its own blocks, and the headers of the loops just inside it
	for _, b := range f.blocks {
		switch {
		case b.isHeader():
			members[b.loop.parent] = append(members[b.loop.parent], b)
		case b.loop == nil || b != b.loop.latch:
			members[b.loop] = append(members[b.loop], b)
		}
	}
	order := make([]*block, 0, len(f.blocks))
	var place func(*loop)
	place = func(l *loop) {
		for _, b := range members[l] {
			if order = append(order, b); b.isHeader() {
				place(b.loop)
			}
		}
		if l != nil && l.latch != l.header {
			order = append(order, l.latch)
		}
	}
	place(nil)
	f.setOrder(order)
}

// walkDominance visits the dominator tree. What enter returns is called once the
// block's subtree is done.
func (f *function) walkDominance(enter func(*block) (leave func())) {
	var walk func(*block)
	walk = func(b *block) {
		leave := enter(b)
		for _, c := range b.children {
			walk(c)
		}
		leave()
	}
	walk(f.blocks[0])
}
