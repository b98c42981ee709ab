package check

import (
	"warplab/engine/arch"
	"warplab/engine/ir"
)

// Order through memory takes four steps. A fence publishes a thread's past; an
// atomic or volatile write leaves what was published at its address; a read of
// that address sees it; and the reader's own fence makes it the reader's past.
// A release is the first two steps in one, and an acquire the last two.

// reach is how far a step goes. Whatever is far is near as well.
type reach uint8

const (
	near reach = iota // the block
	far               // the grid
)

func reachOf(scope ir.Scope) reach {
	if scope == ir.ScopeBlock {
		return near
	}
	return far
}

// mail is the order that a thread carries and cannot use itself, by reach.
// Barriers pass it on, so one thread may fence and another signal.
type mail struct{ published, seen [2]*clock }

func (m *mail) add(other *mail) {
	for r := range m.seen {
		m.published[r], m.seen[r] = join(m.published[r], other.published[r]), join(m.seen[r], other.seen[r])
	}
}

// knowledge is all that synchronising threads tell each other.
type knowledge struct {
	learnt *clock
	mail
}

// mailbox has the mail of a warp's lanes.
type mailbox struct {
	// lanes is nil while all have the same, which is common.
	lanes  *[arch.WarpSize]mail
	common mail
	// fence is the last one, not yet added to lanes. Most are followed by a barrier,
	// which then needs one clock for the warp rather than one for each lane.
	fence fence
}

func (b *mailbox) of(lane int) *mail {
	if b.lanes == nil {
		return &b.common
	}
	return &b.lanes[lane]
}

type fence struct {
	lanes uint32
	reach reach
	at    tick
	view  view
}

func (w *warpState) box() *mailbox {
	if w.mailbox == nil {
		w.mailbox = &mailbox{}
	}
	return w.mailbox
}

// publish gives some of the last fence's lanes their joint past.
func (c *Checker) publish(w *warpState, lanes uint32) {
	f := &w.fence
	if lanes &= f.lanes; lanes == 0 {
		return
	}
	var m mail
	m.published[near] = c.past(w.first, lanes, f.at, &f.view)
	m.published[f.reach] = m.published[near]
	w.hold(m, lanes)
	f.lanes &^= lanes
}

// collect adds what some lanes know and carry, as they synchronise.
func (c *Checker) collect(all *knowledge, w *warpState, lanes uint32) {
	all.learnt = join(all.learnt, w.learnt.of(lanes))
	if w.mailbox == nil {
		return
	}
	c.publish(w, lanes)
	if w.lanes == nil {
		all.add(&w.common)
		return
	}
	var last mail
	for lane := range each(lanes) {
		if w.lanes[lane] != last {
			last = w.lanes[lane]
			all.add(&last)
		}
	}
}

func (w *warpState) receive(all *knowledge, lanes uint32) {
	w.learnt = w.learnt.with(lanes, all.learnt)
	w.hold(all.mail, lanes)
}

// hold adds to the mail of some lanes.
func (w *warpState) hold(m mail, lanes uint32) {
	if m == (mail{}) {
		return
	}
	box, before, after := w.box(), mail{}, m
	if box.lanes == nil && lanes == arch.AllLanes {
		box.common.add(&m)
		return
	}
	if box.lanes == nil {
		box.lanes = new([arch.WarpSize]mail)
		for lane := range box.lanes {
			box.lanes[lane] = box.common
		}
	}
	for lane := range each(lanes) {
		if box.lanes[lane] != before {
			before, after = box.lanes[lane], box.lanes[lane]
			after.add(&m)
		}
		box.lanes[lane] = after
	}
}

// fenced acquires what the lanes have seen, and publishes their past.
func (c *Checker) fenced(b *blockState, w *warpState, lanes uint32, r reach) {
	box, lanes := w.box(), c.together(lanes)
	for rest := lanes; rest != 0; {
		seen, alike := box.of(lowest(rest)).seen, uint32(0)
		for lane := range each(rest) {
			if box.of(lane).seen == seen {
				alike |= 1 << lane
			}
		}
		w.learnt, rest = w.learnt.with(alike, join(seen[near], seen[r])), rest&^alike
	}
	if r >= box.fence.reach {
		box.fence.lanes &^= lanes // the new fence covers the old
	}
	for lane := range each(box.fence.lanes) {
		c.publish(w, c.together(1<<lane))
	}
	box.fence, b.uneven = fence{lanes, r, c.advance(b), w.view}, true
}
