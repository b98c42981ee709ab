package check

import "warplab/engine/arch"

// A view says which accesses of other threads happen before a warp's next one.
// Whole-block and whole-warp synchronisation is by far the commonest, and each
// takes one number. Parts of a warp take one each. All other order is in the clocks.
type view struct {
	block  tick // the block's accesses before this tick are past
	warp   tick // and the warp's own before this one
	tiles  *tile
	learnt *laneClocks
}

// A tile is some lanes of a warp that synchronised at a tick. Tiles form a list,
// which never changes.
type tile struct {
	lanes   uint32
	at      tick
	holders uint32 // the lanes that have been in no tile since
	next    *tile
}

// holds reports whether one lane's last tile puts another's access in its past.
func (t *tile) holds(lane, other int, at tick) bool {
	for ; t != nil; t = t.next {
		if t.holders>>lane&1 != 0 {
			return t.lanes>>other&1 != 0 && at < t.at
		}
	}
	return false
}

// tells reports whether a tile gives some lanes order with others.
func (t *tile) tells(lanes uint32) bool { return t.holders&lanes != 0 && t.lanes&^lanes != 0 }

// without is the list as it is for all but some lanes.
func (t *tile) without(lanes uint32) *tile {
	if t == nil {
		return nil
	}
	switch rest := t.next.without(lanes); {
	case t.holders&^lanes == 0:
		return rest
	case t.holders&lanes != 0 || rest != t.next:
		return &tile{t.lanes, t.at, t.holders &^ lanes, rest}
	}
	return t
}

// before is the happens-before relation: whether an earlier access is ordered
// before the one that thread t makes with view v.
func (c *Checker) before(earlier stamp, t thread, v *view) bool {
	other, at := c.thread(earlier), c.tick(earlier)
	switch d := t.to(other); {
	case d <= sameBlock && at < v.block:
	case d == sameThread:
	case d == sameWarp && (at < v.warp || c.lockstep):
	case d == sameWarp && v.tiles.holds(t.lane(), other.lane(), at):
	case at < c.grid.floor || at == c.lastTick:
	default:
		return v.learnt != nil && c.knows(v.learnt[t.lane()], other, at)
	}
	return true
}

// blockState is what the checker keeps for a resident block.
type blockState struct {
	index int64
	now   tick
	warps []warpState
	// uneven is set if some lanes may know or hold what others do not.
	uneven    bool
	gridSyncs int
	meetings  map[int]*meeting // at the barriers that only part of the block uses

	phase
	written bitmap // a bit for each granule of shared memory
	signals map[place]*signal
	attendance
}

type warpState struct {
	view
	first thread // its lane 0
	wrote lastWrite
	*mailbox
	local []uint32 // for each granule of the frame, the lanes that have written it
	strays
}

// advance starts a new tick, so that all accesses so far are before it.
func (c *Checker) advance(b *blockState) tick {
	if b.now < c.lastTick {
		b.now++
	}
	return b.now
}

// syncWarp orders the accesses of some lanes of a warp. Lanes that have exited
// count as taking part.
func (c *Checker) syncWarp(b *blockState, w *warpState, lanes, live uint32) {
	now := c.advance(b)
	if lanes == live || c.lockstep {
		lanes, w.warp, w.tiles = arch.AllLanes, now, nil
	} else {
		c.retile(b, w, lanes, now)
	}
	if b.uneven {
		var all knowledge
		c.collect(&all, w, lanes)
		w.receive(&all, lanes)
	}
}

// retile gives lanes a new tile. What their old ones knew of other lanes moves
// to their clocks.
func (c *Checker) retile(b *blockState, w *warpState, lanes uint32, now tick) {
	for old := w.tiles; old != nil; old = old.next {
		if old.tells(lanes) {
			w.learnt, b.uneven = w.learnt.with(lanes, c.clockOf(w.first, old.lanes, old.at, &w.view)), true
		}
	}
	w.tiles = &tile{lanes, now, lanes, w.tiles.without(lanes)}
}

// syncBlock orders the accesses of a whole block. Threads that have exited count
// as taking part.
func (c *Checker) syncBlock(b *blockState) {
	now := c.advance(b)
	for i := range b.warps {
		b.warps[i].block, b.warps[i].tiles = now, nil
	}
	if b.uneven {
		var all knowledge
		for i := range b.warps {
			c.collect(&all, &b.warps[i], arch.AllLanes)
		}
		learnt := (*laneClocks)(nil).with(arch.AllLanes, all.learnt)
		for i := range b.warps {
			b.warps[i].learnt = learnt
			b.warps[i].hold(all.mail, arch.AllLanes)
		}
	}
	b.uneven = false
}

// A meeting gathers what warps bring to a barrier that is not for the whole block.
type meeting struct {
	knowledge
	waiting uint32 // the warps that will hear of it; the others only arrive
}

func (c *Checker) arrive(b *blockState, index, barrier int, waits bool) {
	m := b.meetings[barrier]
	if m == nil {
		m = &meeting{}
		b.meetings[barrier] = m
	}
	w := &b.warps[index]
	c.collect(&m.knowledge, w, arch.AllLanes)
	m.learnt = join(m.learnt, c.past(w.first, arch.AllLanes, c.advance(b), &w.view))
	if waits {
		m.waiting |= 1 << index
	}
}

func (b *blockState) leave(m *meeting) {
	for index := range each(m.waiting) {
		b.warps[index].receive(&m.knowledge, arch.AllLanes)
	}
	b.uneven = true
}

// gridSync is the last barrier of the whole grid.
type gridSync struct {
	count int
	floor tick // every block's accesses before this tick are past
}

// syncGrid takes one block through a grid sync. The first block to pass picks a
// tick that no block has reached, and all go on from there.
func (c *Checker) syncGrid(b *blockState) {
	if b.gridSyncs++; b.gridSyncs > c.grid.count {
		c.grid.count = b.gridSyncs
		for _, w := range c.watchers {
			for _, other := range w.blocks {
				c.grid.floor = max(c.grid.floor, c.advance(other))
			}
		}
	}
	b.now = c.grid.floor
}

// reset readies the state for a new block. Its time goes on from the last one's.
func (b *blockState) reset(index int64) {
	b.index, b.uneven, b.gridSyncs, b.attendance = index, false, 0, attendance{}
	for i := range b.warps {
		w := &b.warps[i]
		clear(w.local)
		*w = warpState{first: threadOf(index, i, 0), local: w.local}
	}
	clear(b.written)
	clear(b.signals)
	clear(b.meetings)
}

// together is the lanes that act with the given ones.
func (c *Checker) together(lanes uint32) uint32 {
	if c.lockstep {
		return arch.AllLanes
	}
	return lanes
}
