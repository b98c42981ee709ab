package check

import (
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/lanes"
	"warplab/engine/warp"
)

// watcher follows one core.
type watcher struct {
	inspector
	blocks []*blockState // resident or spare
	log    log

	current access
	warp    *warp.Warp // that makes the current access
	stored  []byte     // its values, if it is a store
}

func newWatcher(c *Checker) *watcher {
	w := &watcher{Checker: c, log: log{shards: make([][]*entry, len(c.shards))}}
	w.memory = w
	return w
}

func stateOf(w *warp.Warp) (*blockState, *warpState) {
	b := w.Block.Watched.(*blockState)
	return b, &b.warps[w.Index]
}

// BlockStarted implements [warp.Watcher].
func (c *watcher) BlockStarted(block *warp.Block) {
	b, reused := block.Watched.(*blockState)
	if !reused {
		b = &blockState{warps: make([]warpState, len(block.Warps))}
		b.written = newBitmap(len(block.Shared) >> c.shared.granule)
		if c.signalling {
			b.signals = map[place]*signal{}
		}
		if c.partialBarriers {
			b.meetings = map[int]*meeting{}
		}
		block.Watched, c.blocks = b, append(c.blocks, b)
	}
	b.reset(block.Index)
}

// BlockEnded implements [warp.Watcher].
func (c *watcher) BlockEnded(block *warp.Block) { c.endPhase(block.Watched.(*blockState)) }

// Accessing implements [warp.Watcher].
func (c *watcher) Accessing(w *warp.Warp, r *warp.Request) {
	s := &c.sites[w.PC]
	if s.class&writes != 0 && c.meets && r.Space != ir.Local {
		_, state := stateOf(w)
		state.wrote.note(w.PC, r.Mask)
	}
	switch r.Space {
	case ir.Global:
		c.accessGlobal(w, r, s)
	case ir.Shared:
		c.accessShared(w, r, s)
	case ir.Local:
		c.accessLocal(w, r, s)
	}
}

// describe makes a request the current access.
func (c *watcher) describe(w *warp.Warp, r *warp.Request, s *site) *access {
	b, state := stateOf(w)
	a := &c.current
	*a = access{site: s, stamp: c.Checker.stamp(state.first, w.PC, b.now), view: state.view, lanes: r.Mask, start: r.Addr[0]}
	c.warp, c.stored = w, r.Stored
	if !r.Contiguous {
		a.addresses = (*lanes.Vec)(&r.Addr)
	}
	return a
}

// compareLanes checks the lanes of the current access against each other.
func (c *watcher) compareLanes(region int) {
	if a := &c.current; a.site.op == ir.OpStore && !a.contiguous() && !ascending(a.addresses, a.lanes) {
		a.repeats = c.collisions(a, region, c.stored)
	}
}

func ascending(addresses *lanes.Vec, mask uint32) bool {
	last := int64(-1)
	for lane := range each(mask) {
		if int64(addresses[lane]) <= last {
			return false
		}
		last = int64(addresses[lane])
	}
	return true
}

// differs compares the bytes at an address with what a lane stores there.
func differs(values []byte, s *site, lane int, address uint32, old []byte) bool {
	size := int(s.bytes)
	return string(values[lane*size+int(address)%size:][:len(old)]) != string(old)
}

// Fenced implements [warp.Watcher].
func (c *watcher) Fenced(w *warp.Warp, in *ir.Instr, mask uint32) {
	if c.signalling {
		b, state := stateOf(w)
		c.fenced(b, state, mask, reachOf(in.Scope))
	}
}

// Joined implements [warp.Watcher].
func (c *watcher) Joined(w *warp.Warp, in *ir.Instr, present, missing, absent uint32) {
	if present != arch.AllLanes {
		c.checkCollective(w, in, present, missing, absent)
	}
	if in.Op != ir.OpSyncWarp {
		return // a shuffle or a vote orders no memory
	}
	b, state := stateOf(w)
	// Groups with different masks can share an instruction, and do not meet.
	for rest := present; rest != 0; {
		lane := lowest(rest)
		group := rest & (uint32(c.m.Operand(w, 0, lane)) | 1<<lane)
		c.syncWarp(b, state, group, w.Live)
		rest &^= group
	}
}

// Arrived implements [warp.Watcher].
func (c *watcher) Arrived(w *warp.Warp, in *ir.Instr, mask uint32) {
	b, _ := stateOf(w)
	number, threads := warp.GridBarrier, 0
	if in.Op == ir.OpBarrier {
		number, threads = int(c.m.Operand(w, 0, lowest(mask))), int(c.m.Operand(w, 1, lowest(mask)))
	}
	if waits := in.Mode != ir.BarrierArrive; threads != 0 || !waits {
		c.arrive(b, w.Index, number, waits)
		return
	}
	if m := b.meetings[number]; m != nil {
		c.arrive(b, w.Index, number, true)
	}
	c.checkArrival(w, number, mask)
}

// Passed implements [warp.Watcher].
func (c *watcher) Passed(block *warp.Block, barrier int, _ uint32) {
	b := block.Watched.(*blockState)
	c.checkPassage(b)
	if m := b.meetings[barrier]; m != nil {
		delete(b.meetings, barrier)
		if m.waiting != arch.AllLanes>>(arch.WarpSize-len(b.warps)) {
			b.leave(m)
			return
		}
	}
	if barrier == warp.GridBarrier {
		c.syncGrid(b)
	}
	c.endPhase(b)
	c.syncBlock(b)
}

// Exited implements [warp.Watcher].
func (c *watcher) Exited(w *warp.Warp, mask uint32) {
	if c.meets {
		c.checkExit(w, mask)
	}
}
