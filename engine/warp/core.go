package warp

import (
	"math/bits"
	"slices"

	"warplab/engine/ir"
	"warplab/engine/lanes"
	"warplab/engine/profile"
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
	return &Core{m: m, ops: m.ops, SM: sm, port: port{shards: make([][]int32, m.Shards)}}
}

// Tally is one goroutine's share of the counters, by PC.
type Tally struct {
	runs     []Runs // Warps and Lanes are differences from the PC before
	Counters []profile.Counters
	shapes   [1 << shapeBits]shape
}

// Runs counts how often an instruction ran, in how many lanes, and how often in none.
type Runs struct{ Warps, Lanes, Idle int64 }

// Runs gives the counts by PC.
func (t *Tally) Runs() []Runs {
	all := slices.Clone(t.runs[:len(t.Counters)])
	for pc := 1; pc < len(all); pc++ {
		all[pc].Warps += all[pc-1].Warps
		all[pc].Lanes += all[pc-1].Lanes
	}
	return all
}

// ran counts a run of the instructions from one PC up to another.
func (t *Tally) ran(from, to int32, mask uint32) {
	first, after, lanes := &t.runs[from], &t.runs[to], int64(bits.OnesCount32(mask))
	first.Warps, first.Lanes, after.Warps, after.Lanes = first.Warps+1, first.Lanes+lanes, after.Warps-1, after.Lanes-lanes
}

// NewTally makes an empty tally.
func (m *Machine) NewTally() *Tally {
	// The padding keeps two goroutines' counts out of one cache line.
	return &Tally{runs: make([]Runs, len(m.ops)+1, len(m.ops)+8), Counters: make([]profile.Counters, len(m.ops))}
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

// Steps runs a warp's next n instructions, or fewer if one of them does more
// than compute. It returns what the last one did.
func (c *Core) Steps(w *Warp, n int32) Event {
	for n > 0 {
		o, mask, count := &c.ops[w.PC], w.Mask, int32(1)
		if o.guarded {
			mask &= w.vec(o.guard)[0] ^ o.flip
		} else if o.fn != nil {
			count = max(min(o.row, n, w.rejoin-w.PC), 1)
		}
		n -= count
		row := c.ops[w.PC : w.PC+count]
		c.Tally.ran(w.PC, w.PC+count, mask)
		c.Work += row[count-1].workSoFar - o.workSoFar + int64(o.work)
		switch {
		case mask == 0:
			if c.Tally.runs[w.PC].Idle++; o.Op == ir.OpBranch || o.Op == ir.OpExit {
				w.next()
				return FellThrough
			}
		case o.fn == nil:
			if event := c.other(w, o, mask); event != Computed {
				return event
			}
			continue
		case mask == w.Live: // exited lanes may take any value
			w.compute(row)
		default:
			c.computeSome(w, row, mask)
		}
		w.PC += count - 1
		w.next()
	}
	return Computed
}

func (w *Warp) compute(row []op) {
	for i := range row {
		o := &row[i]
		o.fn(w.vec(o.d), w.vec(o.a), w.vec(o.b), w.vec(o.c))
	}
}

func (c *Core) computeSome(w *Warp, row []op, mask uint32) {
	for i := range row {
		o, result := &row[i], c.scratch[0].Vec()
		o.fn(result, w.vec(o.a), w.vec(o.b), w.vec(o.c))
		blend(w.vec(o.d), result, o.class, mask)
	}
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
