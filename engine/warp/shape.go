package warp

import (
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/lanes"
	"warplab/engine/memory"
)

// Most accesses are an earlier one moved along by whole lines or rows of banks,
// and cost the same. So each goroutine remembers the shapes that it has costed.

// shape is an access relative to a base address, with all that follows from it.
type shape struct {
	offsets lanes.Vec
	kind    uint64 // the mask, and what else the cost depends on

	low, high  int32 // the least and the greatest offset
	contiguous bool
	turns      int
	conflicts  int
	sectors    int64
	banks      memory.BankCost
	lines      []memory.Transaction // counted from the base's
}

const shapeBits = 8

// alignmentOf gives the moves that change no cost in a space, as a mask of the
// address bits that do matter.
func alignmentOf(g *arch.GPU, space ir.Space) uint32 {
	switch row := uint32(g.Banks * g.BankBytes); {
	case space == ir.Local || row&(row-1) != 0:
		return ^uint32(0)
	case space != ir.Global && g.BankRule != arch.BanksKepler:
		return 16 - 1
	case g.Coalescing == arch.CoalesceSectors && g.BankRule != arch.BanksKepler:
		return memory.LineBytes - 1
	}
	return 4*memory.LineBytes - 1
}

// measure fills in what a request costs, and reports whether it is aligned and
// within size bytes.
func (c *Core) measure(o *op, pc int32, r *Request, size int) bool {
	base := r.Addr[bits.TrailingZeros32(r.Mask)&31] &^ c.m.alignments[r.Space]
	kind := uint64(r.Mask) | uint64(o.shapeKind)<<32 | uint64(r.Space)<<48
	last := &c.Tally.lastShapes[pc]
	s := *last // an instruction mostly keeps its shape
	if s.kind != kind || !lanes.Shifted(r.addresses(), &s.offsets, base, r.Mask) {
		s = c.Tally.shapeFor(r, base, kind)
		*last = s
	}
	if s.kind == 0 {
		lowest, highest, anyBits := lanes.Bounds(r.addresses(), r.Mask)
		if int64(highest)+int64(r.Bytes) > int64(size) || anyBits&uint32(r.Bytes-1) != 0 {
			return false
		}
		if lanes.AddScalar(&s.offsets, r.addresses(), -base); highest-lowest < 1<<30 { // a wider one could wrap when moved
			s.kind = kind
		}
		s.low, s.high = int32(lowest-base), int32(highest-base)
		s.contiguous = r.Mask == arch.AllLanes && highest-lowest == uint32(r.Bytes*(arch.WarpSize-1)) &&
			lanes.Affine(r.addresses(), r.Mask, uint32(r.Bytes))
		c.cost(s, r, base)
		s.sectors = memory.TotalSectors(s.lines)
	} else if int64(base)+int64(s.low) < 0 || int64(base)+int64(s.high)+int64(r.Bytes) > int64(size) {
		return false
	}
	r.same = s.low == s.high && r.Mask == arch.AllLanes
	r.Contiguous, r.Turns, r.conflicts, r.Sectors, r.Banks = s.contiguous, s.turns, s.conflicts, s.sectors, s.banks
	lines := r.Lines[:0]
	for _, t := range s.lines {
		lines = append(lines, memory.Transaction{Line: t.Line + base/memory.LineBytes, Sectors: t.Sectors})
	}
	r.Lines = lines
	return true
}

// shapeFor finds a request's place among the shapes. Its kind is 0 if another shape was there.
func (t *Tally) shapeFor(r *Request, base uint32, kind uint64) *shape {
	hash := kind
	for lane := 0; lane < arch.WarpSize; lane += 5 {
		hash = hash*31 + uint64((r.Addr[lane]-base)&-(r.Mask>>lane&1))
	}
	s := &t.shapes[hash*0x9E3779B97F4A7C15>>(64-shapeBits)]
	if s.kind != kind || !lanes.Shifted(r.addresses(), &s.offsets, base, r.Mask) {
		s.kind = 0
	}
	return s
}

// shapeKindOf is what an instruction adds to the shape of its addresses.
func shapeKindOf(g *arch.GPU, in *ir.Instr) uint16 {
	return uint16(in.Bytes()) | uint16(bit(combinesLanes(g, in)))<<6 | uint16(bit(aggregated(in)))<<7 | uint16(in.Op)<<8
}

func (c *Core) cost(s *shape, r *Request, base uint32) {
	g := c.m.GPU
	s.turns, s.conflicts, s.banks, s.lines = 1, 0, memory.BankCost{}, s.lines[:0]
	if active := bits.OnesCount32(r.Mask); r.Kind == arch.Atomic && active > 1 && !s.contiguous && !aggregated(r.Instr) {
		var distinct int
		distinct, s.turns = memory.Census(&r.Access)
		s.conflicts = active - distinct
	}
	switch r.Space {
	case ir.Shared:
		kind := r.Kind
		if combinesLanes(g, r.Instr) {
			r.Kind = arch.Store
		}
		s.banks, r.Kind = memory.Banks(g, &r.Access), kind
	case ir.Constant:
		s.turns, _ = memory.Census(&r.Access)
	case ir.Local:
		s.lines = localLines(r, s.lines)
	default:
		s.lines = memory.Coalesce(g, &r.Access, s.lines)
		for i := range s.lines {
			s.lines[i].Line -= base / memory.LineBytes
		}
		// From CC 7.0 L1's data is in the same banks as shared memory.
		if c.m.Timed && g.CC >= 70 && len(s.lines) > 1 && r.Kind != arch.Atomic {
			s.banks = memory.Banks(g, &r.Access)
		}
	}
}
