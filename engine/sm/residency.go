package sm

import (
	"math/bits"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// residency is the SM's table of what is taken.
//
// A block needs a block slot and its shared memory, and each of its warps needs
// a warp slot and a range of registers. The block slot and the shared memory
// come back when the block's last warp has gone. A warp's slot and range come
// back then too or, with release="warp", as soon as that warp has gone.
type residency struct {
	blockSlots []*resident
	blocks     int
	freeSlots  uint64
	// freeRanges counts the free ranges in each part of the register file. A
	// launch's warps all need the same size, and a block's are dealt round the parts.
	freeRanges []int
	// entering is a block whose warps are not all in yet, with admit="warp".
	entering *resident
	rotation int // the scheduler that is offered the next warp first

	starting  []start
	startFree int64 // when the SM can start another warp
	nextBlock int64 // and another block
	// departures are the exits whose resources are still to be taken back, by time.
	departures []departure
	// Looks are cycles at which the dispatcher looks for room again. It empties the list.
	Looks []int64

	keptOut   profile.KeptOut
	isKeptOut bool
	busySince int64
}

// resident is a block on the SM.
type resident struct {
	profile.Block
	parts        []uint8 // of the register file, by warp
	exited, gone int     // warps that have exited, and of those, been taken back
	running      *warp.Block
}

func newResidency(m *Model) residency {
	g, need := m.gpu, m.occupancy
	perPart := g.MaxWarps
	if need.WarpRegisters > 0 {
		perPart = max(g.Registers/g.RegisterParts/need.WarpRegisters, (need.Warps+g.RegisterParts-1)/g.RegisterParts)
	}
	return residency{blockSlots: make([]*resident, g.MaxBlocks), freeSlots: 1<<g.MaxWarps - 1, freeRanges: slices.Repeat([]int{perPart}, g.RegisterParts)}
}

// Lacks names a resource that keeps the next block out, if one does.
func (s *SM) Lacks() (lacking arch.Resource, lacks bool) {
	need, warps := &s.occupancy, s.occupancy.WarpsPerBlock
	if s.gpu.Admit == "warp" {
		warps = 1
	}
	short := [arch.NumResources]bool{
		arch.ResourceWarps:     bits.OnesCount64(s.freeSlots) < warps,
		arch.ResourceBlocks:    s.blocks == len(s.blockSlots),
		arch.ResourceRegisters: !s.hasRanges(warps),
		arch.ResourceShared:    (s.blocks+1)*need.SharedBytes > s.gpu.CarveOut(*need),
	}
	if short[need.Limiter] || s.gpu.Release == "block" && s.gpu.Admit == "block" && s.blocks == need.Blocks {
		return need.Limiter, true
	}
	for resource, isShort := range short {
		if isShort {
			return arch.Resource(resource), true
		}
	}
	return 0, false
}

// hasRanges reports whether every part of the register file has room for its share of some warps.
func (s *SM) hasRanges(warps int) bool {
	free := 0
	for _, n := range s.freeRanges {
		free += n
	}
	return free >= warps && slices.Min(s.freeRanges) >= warps/len(s.freeRanges)
}

// partFor deals a block's warps round the parts, starting one further on for
// each block. Those left over after the last whole round go where there is most room.
func (s *SM) partFor(warp int) int {
	parts := len(s.freeRanges)
	part := (int(s.Summary.Blocks) + warp) % parts
	if warp >= s.occupancy.WarpsPerBlock/parts*parts || s.freeRanges[part] == 0 {
		return slices.Index(s.freeRanges, slices.Max(s.freeRanges))
	}
	return part
}

// Admit gives a block its place at a cycle. The SM must lack nothing.
func (s *SM) Admit(index, at int64) {
	s.LetIn(at)
	b := &resident{
		Index: index, Start: at, WarpRegisters: s.occupancy.WarpRegisters, SharedBytes: s.occupancy.SharedBytes,
		Warps: make([]profile.Warp, 0, s.occupancy.WarpsPerBlock), parts: make([]uint8, 0, s.occupancy.WarpsPerBlock),
	}
	for s.blockSlots[b.Slot] != nil {
		b.Slot++
	}
	if s.blocks == 0 {
		s.busySince = at
	}
	if s.Summary.Blocks == 0 {
		s.Summary.Start = at
	}
	s.blockSlots[b.Slot], s.entering = b, b
	s.blocks++
	s.Summary.Blocks++
	s.Summary.PeakBlocks = max(s.Summary.PeakBlocks, s.blocks)
	s.startFree = max(s.startFree, s.nextBlock, at+int64(s.gpu.LaunchLatency))
	s.nextBlock = s.startFree + int64(s.gpu.BlockCycles)
	s.admitWarps(at)
}

// admitWarps gives the entering block's warps their slots and ranges, as far as those go.
func (s *SM) admitWarps(at int64) {
	for b := s.entering; b != nil && s.freeSlots != 0 && s.hasRanges(1); b = s.entering {
		slot, part := s.emptiestSlot(), s.partFor(len(b.Warps))
		s.freeSlots &^= 1 << slot
		s.freeRanges[part]--
		begins := max(s.startFree, at+int64(s.gpu.LaunchLatency))
		s.startFree = begins + int64(s.gpu.WarpCycles)
		s.starting = append(s.starting, start{b, len(b.Warps)})
		b.Warps, b.parts = append(b.Warps, profile.Warp{Slot: slot, Start: begins}), append(b.parts, uint8(part))
		s.Next = min(s.Next, begins)
		if len(b.Warps) == s.occupancy.WarpsPerBlock {
			s.entering = nil
		}
	}
}

// emptiestSlot gives a free slot of the scheduler that has the most.
func (s *SM) emptiestSlot() int {
	var best uint64
	for i := range s.gpu.Schedulers {
		at := s.rotation + i
		if at >= s.gpu.Schedulers {
			at -= s.gpu.Schedulers
		}
		if free := s.freeSlots & s.schedulers[at].slots; bits.OnesCount64(free) > bits.OnesCount64(best) {
			best = free
		}
	}
	slot := bits.TrailingZeros64(best)
	s.rotation = s.slots[slot].home.index + 1
	return slot
}

// departure is a warp that is gone from a cycle on.
type departure struct {
	at    int64
	block *resident
	warp  int
}

func (s *SM) releasesByWarp() bool { return s.gpu.Release == "warp" || s.gpu.Admit == "warp" }

// depart notes a warp's exit. The H100's dispatcher looks for room only when a
// block ends; others may look at every exit.
func (s *SM) depart(d departure) {
	at := len(s.departures)
	for at > 0 && s.departures[at-1].at > d.at {
		at--
	}
	s.departures = slices.Insert(s.departures, at, d)
	b := d.block
	b.End = max(b.End, d.at)
	if b.exited++; s.gpu.Admit == "warp" || s.releasesByWarp() && s.gpu.Refill == "warp" {
		s.Looks = append(s.Looks, d.at)
	} else if b.exited == s.occupancy.WarpsPerBlock {
		s.Looks = append(s.Looks, b.End)
	}
}

// TakeBack frees what has been left up to a cycle, and counts the blocks that ended.
func (s *SM) TakeBack(now int64) (ended int64) {
	free := func(b *resident, warp int, at int64) {
		b.Warps[warp].Released = at
		s.freeSlots |= 1 << b.Warps[warp].Slot
		s.freeRanges[b.parts[warp]]++
	}
	n, byWarp := 0, s.releasesByWarp()
	for ; n < len(s.departures) && s.departures[n].at <= now; n++ {
		d := s.departures[n]
		if byWarp {
			free(d.block, d.warp, d.at)
		}
		if d.block.gone++; d.block.gone == s.occupancy.WarpsPerBlock {
			for warp := 0; warp < len(d.block.Warps) && !byWarp; warp++ {
				free(d.block, warp, d.at)
			}
			s.endBlock(d.block, d.at)
			ended++
		}
		s.admitWarps(d.at)
	}
	s.departures = slices.Delete(s.departures, 0, n)
	return ended
}

func (s *SM) endBlock(b *resident, at int64) {
	b.End, s.Summary.End = at, at
	for _, w := range b.Warps {
		s.Summary.TailCycles += at - w.End
	}
	s.blockSlots[b.Slot] = nil
	if s.blocks--; s.blocks == 0 {
		s.Summary.ActiveCycles += at - s.busySince
	}
	if s.Recorder != nil {
		s.Recorder.Block(&b.Block)
	}
}

// KeepOut notes that from a cycle on, a resource keeps the next block out.
func (s *SM) KeepOut(resource arch.Resource, at int64) {
	if !s.isKeptOut || s.keptOut.Resource != resource {
		s.LetIn(at)
		s.keptOut, s.isKeptOut = profile.KeptOut{Start: at, Resource: resource}, true
	}
}

// LetIn notes that from a cycle on, no block is kept out.
func (s *SM) LetIn(at int64) {
	if s.isKeptOut && at > s.keptOut.Start {
		s.keptOut.End = at
		s.Summary.KeptOut[s.keptOut.Resource] += at - s.keptOut.Start
		if s.Recorder != nil {
			s.Recorder.KeptOut(s.keptOut)
		}
	}
	s.isKeptOut = false
}
