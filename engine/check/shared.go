package check

import (
	"warplab/engine/lanes"
	"warplab/engine/warp"
)

func (c *watcher) accessShared(w *warp.Warp, r *warp.Request, s *site) {
	b := w.Block.Watched.(*blockState)
	addresses := (*lanes.Vec)(&r.Addr)
	if s.reads {
		unwritten := b.written.missing(addresses, r.Mask, s.bytes, c.shared.granule)
		c.noteUnwritten(threadOf(b.index, w.Index, 0), w.PC, inShared, addresses, unwritten)
	}
	if s.class&writes != 0 {
		b.written.mark(addresses, r.Mask, s.bytes, c.shared.granule, r.Contiguous)
	}
	signals := s.signals && c.signalling
	if !s.racesInShared && !signals {
		return
	}
	a := c.describe(w, r, s)
	if s.racesInShared {
		c.screen(b, a, addresses, len(w.Block.Shared))
	}
	if signals {
		state := &b.warps[w.Index]
		a.addresses = addresses
		c.exchange(b.signals, inShared, a, c.release(b, state, a), b, state)
	}
}

// changes implements [memory] for shared memory.
func (c *watcher) changes(lane int, address, bytes uint32) bool {
	return differs(c.stored, c.site, lane, address, c.warp.Block.Shared[address:][:bytes])
}
