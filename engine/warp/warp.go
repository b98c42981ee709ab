package warp

import (
	"iter"
	"math"
	"math/bits"
	"unsafe"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/lanes"
	"warplab/engine/warm"
)

// Warp is 32 threads' registers and their places in the program.
type Warp struct {
	PC   int32  // of the lanes that run next
	Mask uint32 // those lanes
	Live uint32 // the lanes that have not exited
	// rejoin is the PC from which other lanes may be due to run.
	rejoin int32
	bases  [2]unsafe.Pointer // of registers and constants, for a ref

	// AtBarrier is set while the warp waits for other warps.
	AtBarrier bool
	// Awaits counts its accesses that the next commit will answer.
	Awaits int32

	Block *Block
	Index int // in the block
	Slot  int // on the SM

	stack []path // the other live lanes
	polls uint8  // turns of a polling loop since another path last ran
	local []byte // a frame for each lane
	cycle cycleFinder
	// fencedAt is the untimed round whose commit the warp waits for.
	fencedAt int64
}

// Block is a resident block.
type Block struct {
	Index  int64
	At     ir.Dim
	Shared []byte
	Warps  []*Warp // nil where a warp has exited or is yet to start
	Alive  int     // warps that have not exited, started or not
	// Watched is the Watcher's own.
	Watched any

	barriers [numBarriers]barrier
	stirred  int64 // the last probe in which a barrier let warps through
}

func (w *Warp) vec(r ref) *lanes.Vec {
	return (*lanes.Vec)(unsafe.Add(w.bases[r&1], r&^1))
}

// lane reads one lane of an operand.
func (w *Warp) lane(r ref, class ir.Class, lane int) uint64 {
	switch v := w.vec(r); class {
	case ir.Class64:
		return v.Wide()[lane]
	case ir.ClassPred:
		return uint64(v[0] >> lane & 1)
	default:
		return uint64(v[lane])
	}
}

// source reads one lane of an instruction's i-th source.
func (w *Warp) source(o *op, i, lane int) uint64 { return w.lane(o.src[i], o.Src[i].Class, lane) }

// setResult writes one lane of an instruction's i-th result.
func (w *Warp) setResult(o *op, i, lane int, value uint64) {
	switch v := w.vec(o.dst[i]); o.Dst[i].Class {
	case ir.Class64:
		v.Wide()[lane] = value
	case ir.ClassPred:
		v[0] = v[0]&^(1<<lane) | uint32(value&1)<<lane
	default:
		v[lane] = uint32(value)
	}
}

// blend copies the lanes in mask from a register of the given class.
func blend(d, s *lanes.Vec, class ir.Class, mask uint32) {
	switch class {
	case ir.Class64:
		lanes.BlendWide(d.Wide(), s.Wide(), mask)
	case ir.ClassPred:
		d[0] = d[0]&^mask | s[0]&mask
	default:
		lanes.Blend(d, s, mask)
	}
}

// each yields the lanes in a mask, lowest first.
func each(mask uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; mask != 0 && yield(bits.TrailingZeros32(mask)&31); mask &= mask - 1 {
		}
	}
}

// StartBlock makes a block resident, with zeroed shared memory and no warps yet.
func (c *Core) StartBlock(index int64) *Block {
	b := take(&c.spareBlocks)
	if b == nil {
		b = &Block{Shared: warm.Make[byte](c.m.Program.SharedBytes + c.m.Dynamic), Warps: make([]*Warp, c.m.WarpsPerBlock())}
	} else {
		clear(b.Shared)
	}
	b.Index, b.At, b.Alive = index, c.m.Grid.At(index), len(b.Warps)
	b.barriers = [numBarriers]barrier{}
	c.Blocks = append(c.Blocks, b)
	c.changed = true
	if c.Watcher != nil {
		c.Watcher.BlockStarted(b)
	}
	return b
}

// StartWarp starts one of a block's warps.
func (c *Core) StartWarp(b *Block, index, slot int) *Warp {
	if len(c.spareWarps) == 0 {
		c.makeWarps()
	}
	w := take(&c.spareWarps)
	clear(w.local)
	threads := min(int(c.m.Block.Count())-index*arch.WarpSize, arch.WarpSize)
	w.Live = math.MaxUint32 >> (arch.WarpSize - threads)
	w.PC, w.Mask, w.rejoin, w.stack = 0, w.Live, math.MaxInt32, w.stack[:0]
	w.Block, w.Index, w.Slot, w.AtBarrier, w.polls, w.cycle = b, index, slot, false, 0, cycleFinder{}
	b.Warps[index], w.fencedAt = w, -1
	c.Work += WarpWork
	c.changed = true
	return w
}

// Expect says how many warps the core is likely to hold at once, so that their
// registers can lie together.
func (c *Core) Expect(warps int) { c.batch = warps }

func (c *Core) makeWarps() {
	n, slots, frames := max(c.batch, len(c.Blocks[0].Warps)), c.m.Program.Slots, c.m.frame*arch.WarpSize
	// A slot to spare keeps a 64-bit view of the last register in bounds.
	regs, local := warm.Make[lanes.Vec](n*slots+2), warm.Make[byte](n*frames)
	c.warps, c.batch = make([]Warp, n), 0
	for i := n - 1; i >= 0; i-- {
		w := &c.warps[i]
		w.local = local[i*frames:][:frames]
		w.bases = [2]unsafe.Pointer{unsafe.Pointer(&regs[i*slots]), unsafe.Pointer(&c.m.consts[0])}
		c.spareWarps = append(c.spareWarps, w)
	}
}

// Recycle takes back a warp that has exited and awaits nothing.
func (c *Core) Recycle(w *Warp) { c.spareWarps = append(c.spareWarps, w) }

func take[T any](spare *[]*T) *T {
	if len(*spare) == 0 {
		return nil
	}
	last := (*spare)[len(*spare)-1]
	*spare = (*spare)[:len(*spare)-1]
	return last
}

// WarmWarp readies the host's cache for running a warp.
func (c *Core) WarmWarp(w *Warp) { warm.Slice(unsafe.Slice(w.vec(0), c.m.Program.Slots)) }

// Warm readies the host's cache for the core's next stretch.
func (c *Core) Warm() {
	warm.Value(c)
	warm.Slice(c.warps)
	// A miss costs about as much as reading 4 KiB in order.
	if len(c.Blocks) > 0 && c.sharedUses*4096 > len(c.Blocks)*len(c.Blocks[0].Shared) {
		for _, b := range c.Blocks {
			warm.Slice(b.Shared)
		}
	}
	c.sharedUses = 0
	if p := &c.port; p.lastDrafts > 0 {
		warm.Value(p.heads)
		warm.Slice(p.drafts[:p.lastDrafts])
	}
}
