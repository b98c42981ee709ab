package warp

import (
	"math/bits"
	"slices"

	"warplab/engine/ir"
	"warplab/engine/lanes"
)

// Core runs the warps of one SM.
type Core struct {
	m     *Machine
	ops   []op
	SM    int
	Tally *Tally // of the goroutine that is running the core
	Now   int64  // the cycle, for clocks and for the order of atomics
	Work  int64

	Watcher Watcher
	Blocks  []*Block // resident
	// Requests are the accesses that the last memory instruction made: one,
	// unless its lanes pointed into different buffers or spaces.
	Requests []Request
	// Released are the warps that barriers have let go. The caller empties it.
	Released []*Warp
	// Sleep is how many cycles the last OpSleep asked for.
	Sleep int64
	// AtGridSync counts the blocks that wait for the whole grid.
	AtGridSync int
	// Err is set when an instruction fails.
	Err *ir.Error
	// Printed is what threads have printed. The caller empties it.
	Printed []byte

	port        port
	sharedUses  int  // since the last Warm
	changed     bool // a block or warp started or ended, or a probe saw memory change
	scratch     [2]lanes.Wide
	warps       []Warp // the latest batch
	batch       int
	spareWarps  []*Warp
	spareBlocks []*Block
}

// NewCore makes the core of one SM.
func (m *Machine) NewCore(sm int) *Core {
	return &Core{m: m, ops: m.ops, SM: sm, port: port{heads: new([draftBuckets]int32), shards: make([][]int32, m.Shards)}}
}

// Event is what an instruction did, as far as its timing depends on it.
type Event uint8

// The events.
const (
	Computed Event = iota
	Accessed       // memory: see Core.Requests
	Shuffled
	FellThrough // a branch or exit that no lane took
	Jumped
	Diverged // some lanes jumped, left or blocked, and others run next
	Arrived  // at a barrier; Warp.AtBarrier says if it still waits
	Fenced
	Slept  // see Core.Sleep
	Exited // the warp's last lanes
	Failed // see Core.Err
)

// Steps runs the next n instructions of a warp's row, and returns what the last one did.
func (c *Core) Steps(w *Warp, n int32) Event {
	row, tally := c.ops[w.PC:][:n], &c.Tally.rows[w.PC]
	tally.length, tally.warps = n, tally.warps+1
	c.Work += row[n-1].workAfter - row[0].workBefore
	tally.lanes += int64(bits.OnesCount32(w.Mask))
	for i := range row {
		if o := &row[i]; o.plain && w.Mask == w.Live { // exited lanes may take any value
			o.fn(w.vec(o.d), w.vec(o.a), w.vec(o.b), w.vec(o.c))
			w.PC++
		} else if event := c.step(w, o); event != Computed {
			return event
		}
	}
	if w.PC >= w.rejoin {
		w.reconverge()
	}
	return Computed
}

// step runs any instruction, in the lanes that its guard leaves.
func (c *Core) step(w *Warp, o *op) Event {
	mask := w.Mask
	if o.guarded {
		tally := &c.Tally.rows[w.PC]
		mask &= w.vec(o.guard)[0] ^ o.flip
		tally.guardedOff += int64(bits.OnesCount32(w.Mask ^ mask))
		if mask == 0 {
			tally.idle++
			if w.next(); o.Op == ir.OpBranch || o.Op == ir.OpExit {
				return FellThrough
			}
			return Computed
		}
	}
	switch {
	case o.fn == nil:
		return c.other(w, o, mask)
	case mask == w.Live:
		o.fn(w.vec(o.d), w.vec(o.a), w.vec(o.b), w.vec(o.c))
	default:
		result := c.scratch[0].Vec()
		o.fn(result, w.vec(o.a), w.vec(o.b), w.vec(o.c))
		blend(w.vec(o.d), result, o.class, mask)
	}
	w.next()
	return Computed
}

// other runs what is not arithmetic.
func (c *Core) other(w *Warp, o *op, mask uint32) Event {
	switch {
	case o.Op == ir.OpBranch:
		return c.branch(w, o, mask)
	case o.Op == ir.OpExit:
		return c.exit(w, mask)
	case o.Op == ir.OpBarrier || o.Op == ir.OpGridSync:
		return c.barrier(w, o, mask)
	case o.Op.Collective():
		return c.collective(w, o, mask)
	}
	event := Computed
	switch o.Op {
	case ir.OpLoad, ir.OpStore, ir.OpAtomic:
		event = c.access(w, o, mask)
	case ir.OpTexture:
		event = c.texture(w, o, mask)
	case ir.OpRead:
		c.read(w, o, mask)
	case ir.OpCheck:
		event = c.check(w, o, mask)
	case ir.OpFence:
		if event = Fenced; c.Watcher != nil {
			c.Watcher.Fenced(w, o.Instr, mask)
		}
	case ir.OpSleep:
		event = c.sleep(w, o, mask)
	case ir.OpPrint:
		c.print(w, o, mask)
	case ir.OpTrap:
		event = c.fail(w, bits.TrailingZeros32(mask), ir.LaunchError, "%s", c.m.Program.Texts[o.Aux])
	}
	if event != Failed {
		w.next()
	}
	return event
}

func (c *Core) exit(w *Warp, mask uint32) Event {
	if c.Watcher != nil {
		c.Watcher.Exited(w, mask)
	}
	c.changed = true
	w.Live &^= mask
	if w.Live != 0 {
		w.push(path{pc: w.PC + 1, mask: w.Mask &^ mask})
		return c.switchPath(w)
	}
	b := w.Block
	b.Warps[w.Index] = nil
	if b.Alive--; b.Alive > 0 {
		c.openBarriers(b) // an exited warp counts as having arrived
		return Exited
	}
	if c.Watcher != nil {
		c.Watcher.BlockEnded(b)
	}
	at := slices.Index(c.Blocks, b)
	c.Blocks = slices.Delete(c.Blocks, at, at+1)
	c.spareBlocks = append(c.spareBlocks, b)
	return Exited
}

// Active is the lanes for which a warp's instruction at pc will take effect.
func (c *Core) Active(w *Warp, pc int32) uint32 {
	o := &c.ops[pc]
	return w.Mask & (w.vec(o.guard)[0] ^ o.flip)
}
