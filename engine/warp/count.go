package warp

import (
	"math/bits"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/isa"
	"warplab/engine/memory"
	"warplab/engine/profile"
)

type counts = [profile.NumCounters]int64

func (c *Core) countShared(o *op, r *Request, count *counts) {
	c.sharedUses++
	kind := r.Kind
	if aggregated(o.Instr) || c.m.GPU.CC >= 80 && countsLanes(o.Instr) {
		r.Kind = arch.Store
	}
	r.Banks = memory.Banks(c.m.GPU, &r.Access)
	r.Kind = kind
	count[profile.SharedRequests]++
	count[profile.SharedLoadWavefronts+profile.Counter(kind)] += int64(r.Banks.Wavefronts)
	count[profile.SharedReplays] += int64(r.Banks.Replays)
}

// aggregated reports whether the warp combines an atomic's lanes before it goes to memory.
func aggregated(in *ir.Instr) bool { return in.Op == ir.OpAtomic && in.Aux == isa.Aggregated }

// countsLanes reports whether a shared atomic adds a constant 1 and returns
// nothing. From CC 8.0 the hardware then counts the lanes on each word, and
// adds the count in one pass.
func countsLanes(in *ir.Instr) bool {
	return in.Op == ir.OpAtomic && in.Mode == ir.AtomAdd && len(in.Dst) == 0 && in.Type.Size() == 4 &&
		in.Src[1].Kind == ir.KindImm && in.Src[1].Bits == 1
}

func countAtomic(r *Request, count *counts) {
	active := bits.OnesCount32(r.Mask)
	count[profile.AtomicLanes] += int64(active)
	if r.Turns = 1; active > 1 && !r.Contiguous && !aggregated(r.Instr) {
		if distinct := memory.DistinctAddresses(&r.Access); distinct < active {
			count[profile.AtomicConflicts] += int64(active - distinct)
			r.Turns = memory.MostOnOneAddress(&r.Access)
		}
	}
}

func (c *Core) countGlobal(r *Request, count *counts) {
	r.Lines = memory.Coalesce(c.m.GPU, &r.Access, r.Lines)
	requests := profile.GlobalLoadRequests + 2*profile.Counter(r.Kind) // its sectors come next
	count[requests]++
	count[requests+1] += sectorsOf(r.Lines)
	count[profile.GlobalBytesUsed] += int64(bits.OnesCount32(r.Mask) * r.Bytes)
	c.Work += int64(len(r.Lines) * lineWork)
}

// countLocal coalesces a local access. Local memory interleaves the lanes word
// by word, so a word of the frame is one line, and lanes that use the same
// offset coalesce.
func (c *Core) countLocal(r *Request, count *counts) {
	const lanesPerSector = memory.SectorBytes / 4
	r.Lines = r.Lines[:0]
	for lane := range each(r.Mask) {
		word, sector := r.Addr[lane]/4, uint8(1)<<(lane/lanesPerSector)
		if at := slices.IndexFunc(r.Lines, func(t memory.Transaction) bool { return t.Line == word }); at >= 0 {
			r.Lines[at].Sectors |= sector
		} else {
			r.Lines = append(r.Lines, memory.Transaction{Line: word, Sectors: sector})
		}
	}
	for _, first := range r.Lines {
		for more := 1; more < r.Bytes/4; more++ {
			r.Lines = append(r.Lines, memory.Transaction{Line: first.Line + uint32(more), Sectors: first.Sectors})
		}
	}
	count[profile.LocalRequests]++
	count[profile.LocalSectors] += sectorsOf(r.Lines)
	c.Work += int64(len(r.Lines) * lineWork)
}

func sectorsOf(lines []memory.Transaction) (sectors int64) {
	for _, t := range lines {
		sectors += int64(bits.OnesCount8(t.Sectors))
	}
	return sectors
}
