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
	entries   arena[entry]
	shards    [][]*entry // those that each shard has a part in
	addresses arena[lanes.Vec]
	recent    [8]pattern // by a hash
	values    []byte
	deferred  arena[deferred]
}

// An entry's addresses count from its start.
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
	chunks []*[arenaChunk]T
	taken  int
}

const arenaChunk = 32

func (a *arena[T]) take() *T {
	at := a.taken
	if a.taken++; at == len(a.chunks)*arenaChunk {
		a.chunks = append(a.chunks, new([arenaChunk]T))
	}
	return &a.chunks[at/arenaChunk][at%arenaChunk]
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
		e.start = addresses[lowest(r.Mask)]
		p := c.log.pattern(addresses, e.start, r.Mask)
		if e.addresses = p.offsets; c.nested && !e.written && s.op != ir.OpStore {
			e.lanes = p.ends
		}
	}
	if s.op == ir.OpStore {
		e.values, c.log.values = int32(len(c.log.values)), append(c.log.values, c.stored...)
	}
	c.log.add(&e, addresses)
}

// A pattern is addresses as offsets from the first lane's. Accesses mostly repeat
// a recent one, and then share it.
type pattern struct {
	offsets     *lanes.Vec
	lanes, ends uint32
}

func (l *log) pattern(addresses *lanes.Vec, start, mask uint32) *pattern {
	offsets := l.addresses.take()
	lanes.AddScalar(offsets, addresses, -start)
	p := &l.recent[(offsets[1]+offsets[arch.WarpSize-1])*0x9E3779B1>>29]
	if p.lanes == mask && *p.offsets == *offsets {
		l.addresses.taken--
	} else {
		*p = pattern{offsets, mask, ends(offsets, mask)}
	}
	return p
}

func (l *log) add(e *entry, addresses *lanes.Vec) {
	kept := l.entries.take()
	*kept = *e
	send := func(address uint32) {
		if to := &l.shards[int(address>>shardFrom)&(len(l.shards)-1)]; len(*to) == 0 || (*to)[len(*to)-1] != kept {
			*to = append(*to, kept)
		}
	}
	if e.contiguous() || len(l.shards) == 1 {
		send(e.start)
		send(e.start + (arch.WarpSize-1)*uint32(e.site.bytes))
		return
	}
	for lane := range each(e.lanes) {
		send(addresses[lane])
	}
}

// Collect begins a commit, and reports whether the shards have anything to check.
func (c *Checker) Collect() bool {
	c.logged = c.logged[:0]
	for _, w := range c.watchers {
		if w.log.entries.taken > 0 {
			c.logged = append(c.logged, w)
		}
	}
	return len(c.logged) > 0
}

// Committed ends a commit, with its deferred accesses in the order they took place.
func (c *Checker) Committed(all []*warp.Deferred) {
	for _, w := range c.logged {
		l := &w.log
		l.values, l.entries.taken, l.addresses.taken = l.values[:0], 0, 0
		clear(l.recent[:])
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
			d.addresses, d.start = addresses, 0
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
