// Package check finds races, reads of memory that nothing wrote, and barriers
// that only some threads reach. It watches a launch and changes nothing in it.
//
// Two accesses race if they touch the same byte, one of them writes, and neither
// happens before the other. So each access gets a [stamp] that says who made it
// and when, memory has a [shadow] that keeps the stamps which can still matter,
// and each warp has a [view] that says which stamps are in its past.
//
// Shared and local memory belong to one core, which checks them as it goes.
// Accesses to global memory are logged, and checked shard by shard at the next
// commit. No finding depends on the number of shards or goroutines.
package check

import (
	"iter"
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// Checker checks one launch.
type Checker struct {
	m *warp.Machine
	plan
	stamps
	// lockstep is set before CC 7.0, where a warp's instructions are in one order.
	lockstep bool

	watchers []*watcher
	logged   []*watcher // those with accesses for this commit
	shards   []shard
	global   []shadow // by region
	signals  map[place]*signal
	grid     gridSync
}

// New sets the Watcher of each core.
func New(m *warp.Machine, cores []*warp.Core) *Checker {
	c := &Checker{
		m: m, plan: newPlan(m), stamps: newStamps(m), lockstep: !m.GPU.IndependentLanes(),
		shards: make([]shard, m.Shards), global: make([]shadow, len(m.Regions)), signals: map[place]*signal{},
	}
	for i, r := range m.Regions {
		if use := c.regions[i]; use.mayRace() {
			c.global[i] = newShadow(r.Size(), use.granule)
		}
	}
	for i := range c.shards {
		c.shards[i].init(c, i)
	}
	for _, core := range cores {
		w := newWatcher(c)
		core.Watcher, c.watchers = w, append(c.watchers, w)
	}
	return c
}

// Finish returns the findings in source order, and forgets the map of written
// bytes of each buffer that is now written throughout.
func (c *Checker) Finish() []profile.Finding {
	var all notes
	for _, w := range c.watchers {
		for _, b := range w.blocks { // after a deadlock some have not ended
			w.endPhase(b)
		}
		all.merge(w.notes)
	}
	for i := range c.shards {
		all.merge(c.shards[i].notes)
	}
	for _, r := range c.m.Regions {
		if r.Written != nil && bitmap(r.Written).all(0, uint32(r.Size())) {
			r.Written = nil
		}
	}
	return c.explain(all)
}

// each yields the set bits of a mask, lowest first.
func each(mask uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; mask != 0 && yield(lowest(mask)); mask &= mask - 1 {
		}
	}
}

func lowest(mask uint32) int  { return bits.TrailingZeros32(mask) & (arch.WarpSize - 1) }
func highest(mask uint32) int { return (bits.Len32(mask) - 1) & (arch.WarpSize - 1) }
