package check

import (
	"cmp"

	"warplab/engine/arch"
	"warplab/engine/lanes"
)

// A shard checks its share of global memory.
type shard struct {
	inspector
	current   access
	currentAt lanes.Vec // its addresses
	scratch   lanes.Vec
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
		for _, e := range mine {
			s.warm(e)
		}
		for i, e := range mine {
			s.core, s.index = core, i
			s.check(e)
		}
	}
}

func (s *shard) check(e *entry) {
	if e.races {
		a := &s.current
		if *a = e.access; !a.contiguous() {
			a.addresses = e.absolute(&s.currentAt)
		}
		s.inspect(a, &s.global[e.region], int(e.region))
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
		written.mark(addresses, mine, e.site.bytes, 0, e.contiguous() && mine == arch.AllLanes)
	}
}

// absolute writes out an entry's addresses.
func (e *entry) absolute(into *lanes.Vec) *lanes.Vec {
	lanes.AddScalar(into, cmp.Or(e.addresses, &strides[e.site.log2]), e.start)
	return into
}

// share gives an entry's addresses, and the lanes that are this shard's.
func (s *shard) share(e *entry) (addresses *lanes.Vec, mine uint32) {
	if addresses = e.absolute(&s.scratch); s.shardMask == 0 {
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
