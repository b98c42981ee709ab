package passes

import (
	"cmp"
	"math"
	"slices"
)

// loadQueue holds a block's unplaced loads from beyond the SM, in the order in which their results are needed.
// ptxas gives them registers in that order, and to all the loads of one instruction or to none. How many
// then fit decides how many trips to memory the block makes.
type loadQueue []*pendingLoad

type pendingLoad struct {
	*node
	due      int
	reserved int // registers for the other loads that are due no later
}

// noRoom is more registers than any budget has.
const noRoom = math.MaxInt16

// By how many instructions a load goes ahead of its turn: if another needs its result for an
// address, and if it only adds an offset to an address, which then costs it no arithmetic.
const (
	chaseLead  = 18
	offsetLead = 8
)

func (n *node) lead() int {
	if n.chases {
		return chaseLead
	}
	return 0
}

// fill queues the slow loads among nodes, and tells the nodes that work out addresses which one they serve.
func (q *loadQueue) fill(nodes []node) {
	*q = (*q)[:0]
	for i := range slices.Backward(nodes) {
		n := &nodes[i]
		n.readAt = n.firstReader()
		if !n.lazy && n.slow() {
			n.serves = &pendingLoad{node: n, due: n.due(), reserved: noRoom}
			*q = append(*q, n.serves)
			continue
		}
		for _, e := range n.after {
			if load := e.node.serves; e.data && load != nil && (n.serves == nil || load.due < n.serves.due) {
				n.serves = load
			}
		}
	}
	slices.SortFunc(*q, func(a, b *pendingLoad) int { return cmp.Compare(a.due, b.due) })
}

// due is a load's place in the queue. One that is read only in later blocks goes by its own rank.
func (n *node) due() int {
	first := n.readAt
	if first == math.MaxInt {
		return n.rank
	}
	if n.offset != 0 {
		first -= offsetLead
	}
	return first - n.lead()
}

// firstReader is the rank of the first instruction of the block that reads n, or else math.MaxInt. The later nodes must have their readAt.
func (n *node) firstReader() int {
	first := math.MaxInt
	for _, e := range n.after {
		switch {
		case !e.data || e.node.ghost:
		case e.node.lazy:
			first = min(first, e.node.readAt)
		default:
			first = min(first, e.node.rank)
		}
	}
	return first
}

// heldBack is how much of the budget a node that serves a load may not use. A load by a loaded index
// takes over the index's register, so it does not queue, and borrows one more for its wide address.
func (n *node) heldBack() int {
	if n.follows {
		return -1
	}
	return n.serves.reserved
}

// reserve works out what each load at the head of the queue must leave free, and drops those that have been
// placed. It stops where the budget is spent, so the rest still have to leave noRoom.
func (q *loadQueue) reserve(budget int) {
	registers, end := 0, 0
	for all := *q; end < len(all) && registers <= budget; {
		start := end
		for ; end < len(all) && all[end].due == all[start].due; end++ {
			if !all[end].placed {
				registers += all[end].width()
			}
		}
		for _, load := range all[start:end] {
			load.reserved = registers - load.width()
		}
	}
	kept := slices.DeleteFunc((*q)[:end], func(load *pendingLoad) bool { return load.placed })
	*q = (*q)[end-len(kept):]
	copy(*q, kept)
}
