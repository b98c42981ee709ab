package warp

import (
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/isa"
	"warplab/engine/memory"
	"warplab/engine/profile"
)

// count adds a measured request to its instruction's counters.
func (c *Core) count(r *Request, pc int32) {
	count, active := &c.Tally.Counters[pc].Count, int64(bits.OnesCount32(r.Mask))
	if r.Kind == arch.Atomic {
		count[profile.AtomicLanes] += active
		count[profile.AtomicConflicts] += int64(r.conflicts)
	}
	switch r.Space {
	case ir.Shared:
		c.sharedUses++
		count[profile.SharedRequests]++
		count[profile.SharedLoadWavefronts+profile.Counter(r.Kind)] += int64(r.Banks.Wavefronts)
		count[profile.SharedReplays] += int64(r.Banks.Replays)
	case ir.Constant:
		count[profile.ConstantRequests]++
		count[profile.ConstantPasses] += int64(r.Turns)
	case ir.Local:
		count[profile.LocalRequests]++
		count[profile.LocalSectors] += r.Sectors
	default:
		requests := profile.GlobalLoadRequests + 2*profile.Counter(r.Kind) // its sectors come next
		count[requests]++
		count[requests+1] += r.Sectors
		count[profile.GlobalBytesUsed] += active * int64(r.Bytes)
	}
	c.Work += int64(len(r.Lines) * lineWork)
}

// aggregated reports whether the warp combines an atomic's lanes before it goes to memory.
func aggregated(in *ir.Instr) bool { return in.Op == ir.OpAtomic && in.Aux == isa.Aggregated }

// combinesLanes reports whether a shared atomic takes one pass for all its lanes
// on one word. From CC 8.0 the banks do that for adding a constant 1, if the
// result is not used.
func combinesLanes(g *arch.GPU, in *ir.Instr) bool {
	return aggregated(in) || g.CC >= 80 && in.Op == ir.OpAtomic && in.Mode == ir.AtomAdd && len(in.Dst) == 0 &&
		in.Type.Size() == 4 && in.Src[1].Kind == ir.KindImm && in.Src[1].Bits == 1
}

// localLines coalesces a local access. Local memory interleaves the lanes word by
// word, so a word of the frame is one line, and lanes that use the same offset coalesce.
func localLines(r *Request, lines []memory.Transaction) []memory.Transaction {
	interleaved := arch.Access{Mask: r.Mask, Bytes: 4}
	for lane, addr := range r.Addr {
		interleaved.Addr[lane] = addr/4*memory.LineBytes + uint32(4*lane)
	}
	lines = memory.Sectors(&interleaved, r.Mask, lines)
	for _, first := range lines {
		for more := 1; more < r.Bytes/4; more++ {
			lines = append(lines, memory.Transaction{Line: first.Line + uint32(more), Sectors: first.Sectors})
		}
	}
	return lines
}
