package passes

import (
	"slices"

	"warplab/engine/ir"
	"warplab/engine/isa"
)

// node is an instruction in the graph of what must come before what.
type node struct {
	*value
	before, after []edge
	// A lazy node costs nothing, and is put just before the first node that needs it.
	lazy bool
	// feeds says that it is a load, or works out the address of one, and feedsSlow
	// that this load is from beyond the SM.
	feeds, feedsSlow bool
	// chases says that it is, or feeds, a slow load that gives the address of another.
	// follows says that it needs, however indirectly, the result of a slow load of its block.
	chases, follows bool
	// serves is the most pressing slow load that it is or feeds.
	serves *pendingLoad

	steps, latency int
	height         int // cycles from its issue to the end of the block
	rank           int // among the nodes that are not lazy, in the source's order
	readAt         int // the rank of its first reader

	waiting int // predecessors that are still to come
	ready   int // the cycle at which its operands are
	placed  bool
}

type edge struct {
	node *node
	data bool
}

func order(first, then *node, data bool) {
	if first != nil && first != then {
		first.after, then.before = append(first.after, edge{then, data}), append(then.before, edge{first, data})
		then.waiting++
	}
}

// The latencies that the scheduler plans for.
const (
	plannedGlobalLatency = 300
	plannedBranchLatency = 13 // from a comparison to the branch that reads it
)

// graph builds the dependences of a block.
func (s *scheduler) graph(b *block) []node {
	nodes := make([]node, len(b.values))
	memory := memoryOrder{function: s.function}
	for i, v := range b.values {
		n := &nodes[i]
		*n = node{value: v, lazy: v.free()}
		s.nodes[v.id] = n
		if n.steps, n.latency = s.cost(v); v.slow() && !n.lazy {
			n.latency += plannedGlobalLatency
		}
		for _, a := range v.args {
			maker := s.nodeOf(a, b)
			order(maker, n, true)
			n.follows = n.follows || maker != nil && (maker.follows || maker.slow() && !maker.lazy)
		}
		memory.add(n, nodes[:i])
	}
	s.keepCountersLast(b, nodes)
	for i := range slices.Backward(nodes) {
		n := &nodes[i]
		n.feeds, n.height = !n.lazy && !n.void && n.op.Memory(), n.latency
		n.feedsSlow = n.feeds && n.slow()
		if n.value == b.cond {
			n.height += plannedBranchLatency
		}
		for _, e := range n.after {
			if e.data {
				n.height, n.feeds = max(n.height, n.latency+e.node.height), n.feeds || e.node.feeds
				n.chases = n.chases || e.node.chases || !n.lazy && n.slow() && e.node.feedsSlow
				n.feedsSlow = n.feedsSlow || e.node.feedsSlow
			} else {
				n.height = max(n.height, n.steps+e.node.height)
			}
		}
	}
	return nodes
}

func (s *scheduler) nodeOf(v *value, b *block) *node {
	if v = v.maker(); v.block == b && v.op != opPhi {
		return s.nodes[v.id]
	}
	return nil
}

// keepCountersLast updates a loop's variables only after their old values' last
// uses, so that old and new can share a register.
func (s *scheduler) keepCountersLast(b *block, nodes []node) {
	if b.loop == nil || b.loop.latch != b {
		return
	}
	next := map[*value]*node{}
	for _, phi := range b.loop.header.phis {
		next[phi] = s.nodeOf(phi.along(b), b)
	}
	checked := map[*node]bool{}
	var reads func(n *node, v *value, depth int)
	reads = func(n *node, v *value, depth int) {
		for _, a := range v.args {
			if update := next[a]; update != nil && s.place[update.id] > s.place[n.id] {
				order(n, update, false)
				checked[update] = checked[update] || n.ghost
			} else if a.block == b && a.op != opPhi && a.free() && depth > 0 {
				reads(n, a, depth-1)
			}
		}
	}
	for i := range nodes {
		reads(&nodes[i], nodes[i].value, 2)
	}
	// An early update would pull forward the indices of all the checks, and each needs a slot.
	for i := range nodes {
		for j := 0; j < i && checked[&nodes[i]]; j++ {
			if nodes[j].plainLoad() && nodes[j].slow() {
				order(&nodes[j], &nodes[i], false)
			}
		}
	}
}

// delayCounters moves the steps of a loop's counters down to their first use.
func (s *scheduler) delayCounters(b *block) {
	if b.loop == nil || b.loop.latch != b {
		return
	}
	held := map[*value]bool{}
	for _, phi := range b.loop.header.phis {
		next := phi.along(b)
		varies := func(a *value) bool { return a != phi && b.loop.contains(a.block) }
		if next.block == b && next.pure() && slices.Contains(next.args, phi) && !slices.ContainsFunc(next.args, varies) {
			held[next] = true
		}
	}
	var moved, late []*value
	for _, v := range b.values {
		if held[v] {
			late = append(late, v)
			continue
		}
		for _, a := range v.args {
			if held[a] {
				moved, held[a] = append(moved, a), false
			}
		}
		moved = append(moved, v)
	}
	b.values = append(moved, slices.DeleteFunc(late, func(v *value) bool { return !held[v] })...)
}

// memoryOrder keeps accesses that may touch the same bytes in order, and all of
// them on their side of barriers, fences and volatile accesses.
type memoryOrder struct {
	*function
	fence    *node   // the last instruction that nothing crosses
	recent   []*node // the accesses and checks since then
	checks   []*node // those since the last access
	chained  *node   // the last local load that had to wait for a store
	lastWarp *node
	wall     *node // the last instruction that not even arithmetic crosses
	walled   int   // how many nodes precede it
}

// mostUnordered is how many accesses are compared with each other. The next is taken as a fence.
const mostUnordered = 256

func (m *memoryOrder) add(n *node, earlier []node) {
	order(m.wall, n, false)
	if n.readsClock() || m.branchesInside(n.value) {
		for i := range earlier[m.walled:] {
			order(&earlier[m.walled+i], n, false)
		}
		m.wall, m.walled = n, len(earlier)
	}
	if n.convergent() {
		order(m.lastWarp, n, false)
		m.lastWarp = n
	}
	if !n.op.Memory() && !n.op.Collective() && n.op != ir.OpCheck && !n.orders() {
		return
	}
	order(m.fence, n, false)
	if n.orders() || len(m.recent) >= mostUnordered {
		for _, r := range m.recent {
			order(r, n, false)
		}
		m.fence, m.recent, m.checks = n, m.recent[:0], m.checks[:0]
		return
	}
	if n.op == ir.OpCheck {
		m.checks = append(m.checks, n)
	} else {
		m.orderAccess(n)
	}
	if n.op.Memory() {
		for _, check := range m.checks {
			order(check, n, false)
		}
		m.checks = m.checks[:0]
	}
	m.recent = append(m.recent, n)
}

// branchesInside reports whether v has a slow path, as a float division does. To
// ptxas that ends a block, so a load that follows a division is not issued before it.
func (f *function) branchesInside(v *value) bool {
	if v.free() || !v.op.Arithmetic() {
		return false
	}
	var operand [1]ir.Operand
	in := v.outline(&operand)
	return isa.Branches(f.gpu, &in)
}

// orderAccess puts n after the recent accesses that it must follow.
//
// ptxas takes a local load to be as slow as a global one. So where each local load
// must wait for the store before it, it sees no gain in issuing global loads any earlier.
func (m *memoryOrder) orderAccess(n *node) {
	if n.op == ir.OpLoad && n.space == ir.Global {
		order(m.chained, n, false)
	}
	for _, r := range m.recent {
		if m.conflict(r.value, n.value) {
			order(r, n, false)
			if n.op == ir.OpLoad && n.space == ir.Local && !n.lazy {
				m.chained = n
			}
		}
	}
}

func (m *memoryOrder) conflict(a, b *value) bool {
	switch {
	case a.op == ir.OpCheck || a.plainLoad() && b.plainLoad():
		return false
	case a.op.Collective() || b.op.Collective():
		// Lanes meet there, and programs count on that to pass data through memory.
		return a.op.Memory() && (a.space == ir.Shared || !a.plainLoad()) || b.op.Memory() && (b.space == ir.Shared || !b.plainLoad())
	case a.op == ir.OpAtomic && a.uses > 0, b.op == ir.OpAtomic && (b.uses > 0 || a.op != ir.OpLoad):
		return true // locks and flags are often written with no fence
	case a.readOnly() || b.readOnly():
		return false
	case a.space != b.space:
		return a.space == ir.Generic || b.space == ir.Generic
	case a.space != ir.Local && !m.gpu.IndependentLanes():
		return true // in lockstep, what one lane stores is there for another's next load
	case a.space == ir.Shared && !m.kernel.Optimised && (a.plainLoad() || b.plainLoad()):
		return true // so that a race is the only finding, and its lines explain the result
	}
	return m.mayOverlap(a, b)
}

func (v *value) readOnly() bool {
	return v.op == ir.OpTexture || v.op == ir.OpLoad && (v.path == ir.PathReadOnly || v.path == ir.PathTexture)
}
