package check

import (
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/lanes"
	"warplab/engine/warp"
)

// shardFrom is the lowest address bit that picks a shard. No row is longer.
const shardFrom = 11

// log is a core's accesses to global memory since the last commit.
type log struct {
	entries   []entry
	shards    [][]int32 // the entries that each shard has a part in
	addresses arena[lanes.Vec]
	values    []byte
	deferred  arena[deferred]
}

type entry struct {
	access
	region  int32
	values  int32 // of a store: where they start in the log's
	races   bool  // it may race
	written bool  // the region's Written must be read or changed
}

// deferred is an access that takes place at the commit, in an order of its own.
type deferred struct {
	entry
	block *blockState
	out   *released
}

// arena hands out values that stay where they are until it is emptied.
type arena[T any] struct {
	items []T
	taken int
}

func (a *arena[T]) take() *T {
	if a.taken == len(a.items) {
		a.items, a.taken = make([]T, 2*len(a.items)+8), 0
	}
	a.taken++
	return &a.items[a.taken-1]
}

func (c *watcher) accessGlobal(w *warp.Warp, r *warp.Request, s *site) {
	if r.Deferred != nil {
		r.Deferred.Watched = nil
	}
	region, addresses := r.Region, (*lanes.Vec)(&r.Addr)
	use := &c.regions[region.Index]
	e := entry{region: int32(region.Index), races: use.races(s.class) && s.regions&bitOf(region) != 0}
	e.written = region.Written != nil && bitmap(region.Written).missing(addresses, r.Mask, s.bytes, 0) != 0
	signals := s.signals && c.signalling && use.observed && r.Deferred != nil
	if !e.races && !e.written && !signals || region.Data == nil {
		return
	}
	c.describe(w, r, s)
	c.compareLanes(region.Index)
	e.access = c.current
	if r.Deferred != nil {
		b, state := stateOf(w)
		d := c.log.deferred.take()
		*d = deferred{entry: e}
		if signals {
			c.current.addresses = addresses
			d.block, d.out = b, c.release(b, state, &c.current)
		}
		r.Deferred.Watched = d
		return
	}
	if !e.contiguous() {
		e.addresses = c.log.addresses.take()
		*e.addresses = *addresses
	}
	if s.op == ir.OpStore {
		e.values, c.log.values = int32(len(c.log.values)), append(c.log.values, c.values()...)
	}
	c.log.add(&e)
}

func (l *log) add(e *entry) {
	index := int32(len(l.entries))
	l.entries = append(l.entries, *e)
	send := func(address uint32) {
		if to := &l.shards[int(address>>shardFrom)&(len(l.shards)-1)]; len(*to) == 0 || (*to)[len(*to)-1] != index {
			*to = append(*to, index)
		}
	}
	if e.contiguous() || len(l.shards) == 1 {
		send(e.start)
		send(e.start + (arch.WarpSize-1)*uint32(e.site.bytes))
		return
	}
	for lane := range each(e.lanes) {
		send(e.addresses[lane])
	}
}

// Collect begins a commit, and reports whether the shards have anything to check.
func (c *Checker) Collect() bool {
	c.logged = c.logged[:0]
	for _, w := range c.watchers {
		if len(w.log.entries) > 0 {
			c.logged = append(c.logged, w)
		}
	}
	return len(c.logged) > 0
}

// A shard checks its share of global memory.
type shard struct {
	inspector
	addresses lanes.Vec
	// The entry being checked is logged[core]'s at index, among this shard's.
	core, index int
	overlay     overlay
	// changed stands in for the overlay while a deferred store is checked.
	changed *uint32
}

func (s *shard) init(c *Checker, index int) {
	s.inspector = inspector{Checker: c, memory: s, shard: uint32(index), shardMask: uint32(len(c.shards) - 1)}
}

// CheckShard checks one shard's part of the logs, before the commit changes
// memory. All shards may run at once.
//
// No order can pass from one core to another between two commits, so taking the
// cores one after another agrees with happens-before.
func (c *Checker) CheckShard(index int) {
	s := &c.shards[index]
	s.overlay.reset()
	for core, w := range c.logged {
		mine := w.log.shards[index]
		for _, at := range mine {
			s.warm(&w.log.entries[at])
		}
		for i, at := range mine {
			s.core, s.index = core, i
			s.check(&w.log.entries[at])
		}
	}
}

func (s *shard) check(e *entry) {
	if e.races {
		s.inspect(&e.access, &s.global[e.region], int(e.region))
	}
	if !e.written {
		return
	}
	written := bitmap(s.m.Regions[e.region].Written)
	addresses, mine := s.share(e)
	if e.site.reads {
		s.noteUnwritten(s.thread(e.stamp), s.pc(e.stamp), int(e.region), addresses, written.missing(addresses, mine, e.site.bytes, 0))
	}
	if e.site.class&writes != 0 {
		written.mark(addresses, mine, e.site.bytes, 0, e.contiguous() && mine == allLanes)
	}
}

// share gives an entry's addresses, and the lanes that are this shard's.
func (s *shard) share(e *entry) (addresses *lanes.Vec, mine uint32) {
	if addresses = e.addresses; e.contiguous() {
		addresses = &s.addresses
		lanes.AddScalar(addresses, &strides[e.site.log2], e.start)
	}
	if s.shardMask == 0 {
		return addresses, e.lanes
	}
	for lane := range each(e.lanes) {
		if addresses[lane]>>shardFrom&s.shardMask == s.shard {
			mine |= 1 << lane
		}
	}
	return addresses, mine
}

// strides has the offsets of a contiguous access, by the log2 of its size.
var strides = func() (all [5]lanes.Vec) {
	for log2 := range all {
		for lane := range all[log2] {
			all[log2][lane] = uint32(lane << log2)
		}
	}
	return all
}()

// Committed ends a commit, with its deferred accesses in the order they took place.
func (c *Checker) Committed(all []*warp.Deferred) {
	for _, w := range c.logged {
		l := &w.log
		l.entries, l.values, l.addresses.taken = l.entries[:0], l.values[:0], 0
		for i := range l.shards {
			l.shards[i] = l.shards[i][:0]
		}
	}
	c.logged = c.logged[:0]

	s := &c.shards[0]
	mask := s.shardMask
	s.shardMask = 0
	for _, done := range all {
		d, watched := done.Watched.(*deferred)
		if !watched {
			continue
		}
		c.watchers[done.SM].log.deferred.taken = 0
		addresses := (*lanes.Vec)(&done.Addr)
		if s.changed = &done.Changed; !d.contiguous() {
			d.addresses = addresses
		}
		s.check(&d.entry)
		if d.block != nil {
			var state *warpState
			if t := c.thread(d.stamp); d.block.index == t.block() {
				state = &d.block.warps[t.inBlock()>>laneBits]
			}
			d.addresses = addresses
			c.exchange(c.signals, int(d.region), &d.access, d.out, d.block, state)
		}
	}
	s.shardMask, s.changed = mask, nil
}
