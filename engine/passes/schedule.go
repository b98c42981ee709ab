package passes

import (
	"cmp"
	"slices"

	"warplab/engine/ir"
)

// scheduler orders each block as ptxas does: loads as early as the registers allow,
// then whatever is ready and has the longest way to go.
type scheduler struct {
	*function
	nodes                 []*node // by value
	place                 []int   // by value: its index in its block
	lastUse               []int   // by value: the last block in which it is alive
	readers               []int32 // by value: its uses in this block that are still to come
	budget, loadingBudget int     // registers
	block                 *block
	pressure              int
	clock                 int
	ready                 []*node
	loads                 loadQueue
	guards                map[*value]int // the predicates that are in use, with the instructions that they have guarded so far
	mostGuards            int
	guarding              map[*value]int // how many each guards in all
}

// How far past the oldest unplaced instruction the scheduler looks: for loads, for moves of numbers, and for the rest.
const (
	loadLookahead   = 256
	numberLookahead = 16
	lookahead       = 64
)

// roomForLoads is how many registers of the budget are kept for the loads that are needed next.
const roomForLoads = 4

// gaps is how many registers of the target go to waste. Where a block has more than fewLoads, ptxas
// aims at the next target unless there is room for one more than the source's order has in flight.
const (
	gaps     = 3
	fewLoads = 4
)

// A thread has predicateRegisters. The scheduler gives guards those that other conditions leave, and at least fewestGuards.
const (
	predicateRegisters = 7
	fewestGuards       = 3
	makingOneGuard     = 3 // of the live predicates: a guard and its two comparisons, which share one register
)

func (f *function) schedule() {
	s := scheduler{function: f, nodes: make([]*node, f.count), place: make([]int, f.count), readers: make([]int32, f.count)}
	f.markUniformCounters()
	entering := s.findLifetimes()
	need := 0
	for _, b := range f.blocks {
		s.delayCounters(b)
		s.start(b, entering[b.index])
		loads := 0
		for i, v := range b.values {
			if s.place[v.id] = i; v.free() {
				continue
			}
			s.account(v)
			if need = max(need, s.pressure); v.slow() {
				if loads++; loads > fewLoads {
					need = max(need, s.pressure+gaps+min(v.width(), 2))
				}
			}
		}
	}
	f.target = f.registerTarget(need + reservedRegisters)
	for _, b := range f.blocks {
		if len(b.values) > 1 {
			s.start(b, entering[b.index])
			s.loadingBudget, s.budget = f.budget(s.pressure)
			s.scheduleBlock()
		}
	}
}

// budget is how many registers a block may fill, if some are alive on entering it. Where little is left
// for the block's own work, ptxas squeezes more in for arithmetic, but hardly any for loads in flight.
func (f *function) budget(entering int) (whileLoading, otherwise int) {
	const fewestGaps, loadingRoom, workingRoom = 2, 11, 18
	room := f.target - reservedRegisters
	within := func(wanted, most int) int { return min(max(room-gaps, entering+wanted), most, f.cap-reservedRegisters) }
	return within(loadingRoom, room-fewestGaps), within(workingRoom, room+squeeze)
}

// registerTarget is the most registers that allow as many warps as need does.
func (f *function) registerTarget(need int) int {
	const granule = 8
	g := f.gpu
	for warps := g.MaxWarps; warps > 0; warps -= g.RegisterParts {
		most := g.Registers / (warps * 32)
		if g.CC >= 30 {
			most -= most % granule
		}
		if most >= need {
			return min(most, f.cap)
		}
	}
	return f.cap
}

// registers is how many a value takes on the GPU.
func (v *value) registers() int {
	if v.op == opConst || v.void || v.ghost || v.uniformCounter || v.class == ir.ClassPred || v.maker().is(ir.Uniform) {
		return 0
	}
	return v.class.Slots()
}

// width is how many registers all of an instruction's results take.
func (v *value) width() int {
	width := v.registers()
	for _, part := range v.parts {
		width += part.registers()
	}
	return width
}

// findLifetimes takes each value to live from its block to that of its last use, and
// through any loop that it enters. It returns the registers alive on entering each block.
func (s *scheduler) findLifetimes() []int {
	s.lastUse = make([]int, s.count)
	use := func(v *value, b *block, end int) {
		for l := b.loop; l != nil && !l.contains(v.block); l = l.parent {
			end = 2*l.latch.index + 1
		}
		s.lastUse[v.id] = max(s.lastUse[v.id], end)
	}
	// A block's inside is 2*index, and its end 2*index + 1.
	s.each(func(v *value) {
		for i, a := range v.args {
			switch {
			case v.ghost || a.block == nil:
			case v.op == opPhi:
				use(a, v.block.preds[i], 2*v.block.preds[i].index+1)
			default:
				use(a, v.block, 2*v.block.index)
			}
		}
	})
	entering := make([]int, len(s.blocks)+1)
	count := func(v *value, from int) {
		if to := s.lastUse[v.id] / 2; to >= from {
			entering[from] += v.registers()
			entering[to+1] -= v.registers()
		}
	}
	s.each(func(v *value) {
		if v.op == opPhi {
			count(v, v.block.index)
			return
		}
		count(v, v.block.index+1)
		for _, part := range v.parts {
			count(part, v.block.index+1)
		}
	})
	for i := range s.blocks {
		entering[i+1] += entering[i]
	}
	return entering
}

func (s *scheduler) start(b *block, pressure int) {
	s.block, s.pressure, s.clock = b, pressure, 0
	for _, v := range b.values {
		if !v.free() {
			s.operands(v, 3, func(a *value) { s.readers[a.id] = 0 })
		}
	}
	for _, v := range b.values {
		if !v.free() {
			s.operands(v, 3, func(a *value) { s.readers[a.id]++ })
		}
	}
}

// operands visits what v reads from registers, looking through Free values.
func (s *scheduler) operands(v *value, depth int, visit func(*value)) {
	for _, a := range v.args {
		switch {
		case a.op == opConst:
		case a.block != s.block || !a.is(ir.Free):
			visit(a)
		case depth > 0:
			s.operands(a, depth-1, visit)
		}
	}
}

func (s *scheduler) diesHere(v *value) bool { return s.lastUse[v.id] <= 2*s.block.index }

// growth is how many more registers are alive after v than before.
func (s *scheduler) growth(v *value) int {
	growth := s.release(v) + v.width()
	s.operands(v, 3, func(a *value) { s.readers[a.id]++ })
	return growth
}

func (s *scheduler) release(v *value) (change int) {
	s.operands(v, 3, func(a *value) {
		if s.readers[a.id]--; s.readers[a.id] == 0 && s.diesHere(a) {
			change -= a.registers()
		}
	})
	return change
}

func (s *scheduler) account(v *value) {
	s.pressure += s.release(v)
	if v.uses > 0 {
		s.pressure += v.registers()
	}
	for _, part := range v.parts {
		if part.uses > 0 {
			s.pressure += part.registers()
		}
	}
}

func (s *scheduler) scheduleBlock() {
	b := s.block
	nodes := s.graph(b)
	if slices.ContainsFunc(b.values, func(v *value) bool { return v.guarded }) {
		s.mostGuards = max(min(predicateRegisters+makingOneGuard-s.livePredicates(), predicateRegisters), fewestGuards)
	}
	b.values, s.ready = make([]*value, 0, len(nodes)), s.ready[:0]
	s.guards, s.guarding = map[*value]int{}, map[*value]int{}
	var costed []*node
	for i := range nodes {
		n := &nodes[i]
		if n.waiting++; !n.lazy { // each also waits to be admitted
			n.rank, costed = len(costed), append(costed, n)
			if n.guarded {
				s.guarding[n.guard()]++
			}
		}
	}
	for i := range nodes {
		if nodes[i].lazy {
			s.satisfy(&nodes[i])
		}
	}
	s.loads.fill(nodes)
	for oldest, admitted := 0, 0; oldest < len(costed); {
		for ; admitted < min(oldest+loadLookahead, len(costed)); admitted++ {
			s.satisfy(costed[admitted])
		}
		s.issue(s.pick(oldest))
		for oldest < len(costed) && costed[oldest].placed {
			oldest++
		}
	}
	for i := range nodes {
		s.emit(&nodes[i])
	}
}

// livePredicates is the most predicates that the block needs at once, in the order of the source.
func (s *scheduler) livePredicates() (most int) {
	live := map[*value]bool{}
	for _, v := range slices.Backward(s.block.values) {
		delete(live, v)
		for _, a := range v.args {
			if a.class == ir.ClassPred && a.op != opConst && !v.ghost {
				live[a] = true
			}
		}
		most = max(most, len(live))
	}
	return most
}

// satisfy notes that one thing less holds n back.
func (s *scheduler) satisfy(n *node) {
	switch n.waiting--; {
	case n.waiting > 0:
	case n.lazy:
		s.finish(n, n.ready)
	default:
		s.ready = append(s.ready, n)
	}
}

func (s *scheduler) finish(n *node, at int) {
	for _, e := range n.after {
		if e.data {
			e.node.ready = max(e.node.ready, at)
		}
		s.satisfy(e.node)
	}
}

func (s *scheduler) pick(oldest int) *node {
	var best *node
	s.loads.reserve(s.loadingBudget)
	for _, n := range s.ready {
		if (best == nil || s.prefers(n, best)) && s.affordable(n, oldest) {
			best = n
		}
	}
	return best
}

// limit is the budget that holds now.
func (s *scheduler) limit() int {
	if len(s.loads) > 0 {
		return s.loadingBudget
	}
	return s.budget
}

// affordable reports whether n may go before the oldest instruction.
func (s *scheduler) affordable(n *node, oldest int) bool {
	const widestResult = 8
	budget := s.limit()
	switch {
	case n.rank == oldest:
		return true
	case n.guarded && len(s.guards) >= s.mostGuards && s.guards[n.guard()] == 0:
		return false
	case !n.feeds && n.rank > oldest+lookahead, n.op == ir.OpMov && !n.args[0].inBank() && n.rank > oldest+numberLookahead:
		budget = 0
	case !n.feeds:
		budget -= roomForLoads
	}
	if n.serves != nil {
		budget -= n.heldBack()
	}
	if s.pressure+widestResult <= budget {
		return true
	}
	growth := s.growth(n.value)
	return growth <= 0 && n.op != ir.OpNop || s.pressure+growth <= budget
}

func (s *scheduler) prefers(a, b *node) bool {
	startA, startB := max(a.ready, s.clock), max(b.ready, s.clock)
	switch {
	case a.feeds && b.feeds && a.feedsSlow != b.feedsSlow && max(startA, startB) <= s.clock+1:
		return a.feedsSlow
	case a.feeds && b.feeds && (startA == startB || s.pressure+roomForLoads > s.limit()):
		// A short wait is no reason to fill the last registers with loads that are needed much later.
		const cyclesPerRank = 4
		return cmp.Or(startA-startB+cyclesPerRank*(a.rank-a.lead()-b.rank+b.lead()), a.rank-b.rank) < 0
	case startA != startB:
		return startA < startB
	case a.feeds != b.feeds:
		return a.feeds
	case a.height != b.height:
		return a.height > b.height
	}
	return a.rank < b.rank
}

func (s *scheduler) issue(n *node) {
	i := slices.Index(s.ready, n)
	s.ready = slices.Delete(s.ready, i, i+1)
	start := max(s.clock, n.ready)
	s.clock = start + n.steps
	s.account(n.value)
	if n.guarded {
		if s.guards[n.guard()]++; s.guards[n.guard()] == s.guarding[n.guard()] {
			delete(s.guards, n.guard())
		}
	}
	s.emit(n)
	s.finish(n, start+n.latency)
}

// emit appends n, after the lazy nodes that it needs.
func (s *scheduler) emit(n *node) {
	if n.placed {
		return
	}
	n.placed = true
	for _, e := range n.before {
		s.emit(e.node)
	}
	s.block.values = append(s.block.values, n.value)
}
