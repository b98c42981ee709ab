package check

import (
	"iter"

	"warplab/engine/arch"
	"warplab/engine/ir"
)

// A place is an address in a region, or in a block's shared memory.
type place struct {
	region  int32
	address uint32
}

// A signal is what writes have left at a place.
type signal struct {
	far  *clock
	near map[int64]*clock // by block, where that is more than far
}

// released is what each party of a strong write leaves at its address, by its
// lowest lane and by reach.
type released [arch.WarpSize][2]*clock

// parties yields the lanes of a strong access that act as one. Those are single
// lanes, unless all use one address: memory then gets one request for the warp.
func (a *access) parties() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		if a.uniform() {
			yield(a.lanes)
			return
		}
		for rest := a.lanes; rest != 0 && yield(rest&-rest); rest &= rest - 1 {
		}
	}
}

// manySignals is how many places may have a signal before the lanes of a write
// share one clock. With a lock for each of a million elements, a clock for each
// would take far more memory than the arrays.
const manySignals = 1 << 16

// release returns nil if the access leaves nothing.
func (c *Checker) release(b *blockState, w *warpState, a *access) *released {
	if a.site.class&writes == 0 || w.mailbox == nil && !a.site.releases {
		return nil
	}
	var out released
	if len(c.signals) > manySignals {
		joint := c.leaves(b, w, a.site, a.lanes)
		for lane := range out {
			out[lane] = joint
		}
		return &out
	}
	for party := range a.parties() {
		out[lowest(party)] = c.leaves(b, w, a.site, party)
	}
	return &out
}

func (c *Checker) leaves(b *blockState, w *warpState, s *site, party uint32) [2]*clock {
	var all knowledge
	c.collect(&all, w, c.together(party))
	left := all.published
	if s.releases {
		own := c.past(w.first, c.together(party), c.advance(b), &w.view)
		left = [2]*clock{join(left[near], own), join(left[far], own)}
	}
	if s.reach == near {
		left[far] = nil
	}
	return left
}

// exchange takes a strong access's parties in the order in which memory does. Each
// sees the signal at its address if it reads, and changes it if it writes. w is
// nil if the warp's block has ended.
func (c *Checker) exchange(signals map[place]*signal, region int, a *access, out *released, b *blockState, w *warpState) {
	if len(signals) == 0 && out == nil {
		return
	}
	s, block := a.site, c.thread(a.stamp).block()
	for party := range a.parties() {
		lane := lowest(party)
		at := place{int32(region), a.addresses[lane]}
		if s.op == ir.OpStore { // only atomics keep a signal going
			delete(signals, at)
		}
		here := signals[at]
		if out != nil && out[lane][near] != nil {
			if here == nil {
				here = &signal{}
				signals[at] = here
			}
			here.leave(out[lane], block, c.narrow)
		}
		if here != nil && s.returns && w != nil {
			seen := [2]*clock{near: here.near[block]}
			if s.reach == far {
				seen[far] = here.far
			}
			c.see(b, w, c.together(party), s, seen)
		}
	}
}

// leave adds a write's clocks. Unless the program has a step of near reach, the
// far clock says it all.
func (s *signal) leave(out [2]*clock, block int64, narrow bool) {
	s.far = join(s.far, out[far])
	if narrow {
		if s.near == nil {
			s.near = map[int64]*clock{}
		}
		s.near[block] = join(s.near[block], out[near])
	}
}

func (c *Checker) see(b *blockState, w *warpState, party uint32, s *site, seen [2]*clock) {
	b.uneven = true
	if s.acquires {
		w.learnt = w.learnt.with(party, join(seen[near], seen[far]))
	} else {
		w.hold(mail{seen: seen}, party)
	}
}
