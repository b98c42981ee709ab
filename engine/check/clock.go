package check

import (
	"math/bits"
	"slices"

	"warplab/engine/arch"
)

// A clock is a vector clock: for each thread, the tick before which its accesses
// are known. A grid has too many threads for a flat one, so it is a tree over the
// digits of a thread, in base 32. Clocks never change, and share their subtrees.
// The nil clock knows nothing.
type clock struct {
	floor    tick   // holds for every thread below
	present  uint32 // which digits have a child
	children []*clock
}

// branch makes a node that has the same child under several digits.
func branch(floor tick, digits uint32, child *clock) *clock {
	return &clock{floor, digits, slices.Repeat([]*clock{child}, bits.OnesCount32(digits))}
}

func (c *clock) child(digit int) *clock {
	if c.present>>digit&1 == 0 {
		return nil
	}
	return c.children[bits.OnesCount32(c.present&(1<<digit-1))]
}

// topDigit is the position of a thread's highest digit.
func (f *stamps) topDigit() int { return (int(f.pcFrom) - 1) / laneBits * laneBits }

// knows reports whether a clock covers what a thread did at a tick.
func (f *stamps) knows(c *clock, t thread, at tick) bool {
	for shift := f.topDigit(); c != nil; shift -= laneBits {
		if at < c.floor {
			return true
		}
		if shift < 0 {
			break
		}
		c = c.child((t >> shift).lane())
	}
	return false
}

// clockOf knows what some lanes did before a tick, and all that a view's two numbers cover.
func (f *stamps) clockOf(warp thread, lanes uint32, at tick, v *view) *clock {
	c := &clock{floor: at}
	if lanes != arch.AllLanes {
		c = branch(v.warp, lanes, c)
	}
	c = branch(v.block, 1<<(warp>>laneBits).lane(), c)
	for shift := blockFrom; shift <= f.topDigit(); shift += laneBits {
		c = branch(0, 1<<(warp>>shift).lane(), c)
	}
	return c
}

// past is the clock of some lanes of one warp at a tick: all that they have done,
// and all that their view holds.
func (f *stamps) past(warp thread, lanes uint32, now tick, v *view) *clock {
	c := f.clockOf(warp, lanes, now, v)
	for t := v.tiles; t != nil; t = t.next {
		if t.tells(lanes) {
			c = join(c, f.clockOf(warp, t.lanes, t.at, v))
		}
	}
	return join(c, v.learnt.of(lanes))
}

// join knows what either clock knows. It reuses one of them if that will do, so
// clocks with a common history are compared only where they differ.
func join(a, b *clock) *clock {
	switch {
	case a == nil || a == b:
		return b
	case b == nil:
		return a
	}
	floor, present := max(a.floor, b.floor), a.present|b.present
	var room [1 << laneBits]*clock
	children := room[:0]
	for digit := range each(present) {
		children = append(children, join(a.child(digit), b.child(digit)))
	}
	for _, c := range [2]*clock{b, a} {
		if c.floor == floor && c.present == present && slices.Equal(c.children, children) {
			return c
		}
	}
	return &clock{floor, present, slices.Clone(children)}
}

// laneClocks has a clock for each lane. Like a clock it never changes, and may be nil.
type laneClocks [1 << laneBits]*clock

// of joins the clocks of some lanes.
func (l *laneClocks) of(lanes uint32) (all *clock) {
	if l == nil {
		return nil
	}
	var last *clock
	for lane := range each(lanes) {
		if l[lane] != last {
			all, last = join(all, l[lane]), l[lane]
		}
	}
	return all
}

// with joins c into the clocks of some lanes.
func (l *laneClocks) with(lanes uint32, c *clock) *laneClocks {
	if c == nil {
		return l
	}
	var next laneClocks
	if l != nil {
		next = *l
	}
	before, after := (*clock)(nil), c
	for lane := range each(lanes) {
		if next[lane] != before {
			before, after = next[lane], join(next[lane], c)
		}
		next[lane] = after
	}
	if l != nil && next == *l {
		return l
	}
	changed := next // only this copy goes on the heap
	return &changed
}
