package warp

import (
	"math"
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/ir"
)

// GridBarrier is the barrier at which a block gathers for a grid sync. It comes
// after the 16 that programs can name.
const GridBarrier = 16

const numBarriers = GridBarrier + 1

// barrier counts a block's warps in. As in hardware it is known by its number,
// so warps may reach it from different instructions.
type barrier struct {
	arrived, waiting uint32 // a bit for each warp
	expected         int    // warps, or 0 for all that are alive
	threads, votes   int    // of the reducing forms
	gathered         bool   // the block is counted in Core.AtGridSync
}

// barrier blocks the lanes in mask. From CC 7.0 a warp arrives once all its lanes
// have; before that, the first lanes to come stand for the warp.
func (c *Core) barrier(w *Warp, o *op, mask uint32) Event {
	if o.Op == ir.OpBarrier {
		if number := w.source(o, 0, bits.TrailingZeros32(mask)); number >= GridBarrier {
			return c.fail(w, bits.TrailingZeros32(mask), ir.LaunchError, "there is no barrier %d: a block has barriers 0 to 15", number)
		}
	}
	if c.Watcher != nil {
		c.Watcher.Arrived(w, o.Instr, mask)
	}
	w.block(mask, atBarrier)
	if c.m.GPU.IndependentLanes() && mask != w.Live {
		return c.switchPath(w)
	}
	return c.arrive(w)
}

// arrive counts in a warp whose lanes are blocked at a barrier.
func (c *Core) arrive(w *Warp) Event {
	first := w.stack[w.lowest(atBarrier, len(w.stack))]
	o, lane := &c.ops[first.pc], bits.TrailingZeros32(first.mask)
	w.PC = first.pc
	number, threads := GridBarrier, 0
	if o.Op == ir.OpBarrier {
		number, threads = int(w.source(o, 0, lane)), int(w.source(o, 1, lane))
	}
	bar := &w.Block.barriers[number]
	bar.expected = (threads + arch.WarpSize - 1) / arch.WarpSize
	bar.arrived |= 1 << w.Index
	for _, p := range w.stack {
		if voter := &c.ops[p.pc]; p.state == atBarrier && voter.Mode >= ir.BarrierCount {
			bar.threads += bits.OnesCount32(p.mask)
			bar.votes += bits.OnesCount32(p.mask & w.vec(voter.c)[0])
		}
	}
	if o.Mode == ir.BarrierArrive {
		w.leaveBarrier()
	} else {
		bar.waiting |= 1 << w.Index
		w.AtBarrier = true
	}
	c.openBarrier(w.Block, number)
	return Arrived
}

func (c *Core) openBarriers(b *Block) {
	for number := range b.barriers {
		if b.barriers[number].arrived != 0 {
			c.openBarrier(b, number)
		}
	}
}

// openBarrier lets warps through if enough have arrived.
func (c *Core) openBarrier(b *Block, number int) {
	bar := &b.barriers[number]
	arrived := bits.OnesCount32(bar.arrived)
	switch {
	case bar.expected == 0 && arrived < b.Alive, arrived < bar.expected:
	case number != GridBarrier:
		c.pass(b, number)
	case !bar.gathered:
		bar.gathered = true
		c.AtGridSync++
	}
}

// PassGridSync lets every block through its grid sync.
func (c *Core) PassGridSync() {
	for _, b := range c.Blocks {
		c.pass(b, GridBarrier)
	}
	c.AtGridSync = 0
}

func (c *Core) pass(b *Block, number int) {
	bar := &b.barriers[number]
	if c.Watcher != nil {
		c.Watcher.Passed(b, number, bar.arrived)
	}
	for index := range each(bar.waiting) {
		w := b.Warps[index]
		if bar.threads > 0 {
			c.giveVotes(w, bar)
		}
		w.AtBarrier = false
		w.leaveBarrier()
		c.Released = append(c.Released, w)
	}
	*bar = barrier{}
	b.stirred = c.m.probe.number
}

func (w *Warp) leaveBarrier() {
	if len(w.stack) == 1 { // the whole warp waited in one place
		w.PC, w.Mask, w.rejoin, w.stack = w.stack[0].pc+1, w.stack[0].mask, math.MaxInt32, w.stack[:0]
		return
	}
	w.wake(atBarrier, 1)
	w.pop()
}

func (c *Core) giveVotes(w *Warp, bar *barrier) {
	for _, p := range w.stack {
		o := &c.ops[p.pc]
		if p.state != atBarrier || len(o.dst) == 0 {
			continue
		}
		result := uint64(bar.votes)
		if o.Mode != ir.BarrierCount {
			result = bit(bar.votes == bar.threads || o.Mode == ir.BarrierOr && bar.votes > 0)
		}
		for lane := range each(p.mask) {
			w.setResult(o, 0, lane, result)
		}
	}
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
