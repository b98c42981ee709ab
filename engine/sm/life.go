package sm

import (
	"slices"

	"warplab/engine/profile"
)

// start is a warp that has been admitted and is yet to run.
type start struct {
	block *resident
	warp  int
}

// startWarps sets up the warps that were admitted since the last stretch.
func (s *SM) startWarps() {
	for _, next := range s.starting {
		b, life := next.block, next.block.Warps[next.warp]
		if b.running == nil {
			b.running = s.Core.StartBlock(b.Index)
		}
		sl := &s.slots[life.Slot]
		if s.scoreboards == nil {
			s.scoreboards = make([]stamp, len(s.slots)*s.scoreboardSize())
		}
		*sl = slot{
			warp: s.Core.StartWarp(b.running, next.warp, life.Slot), resident: b, clock: life.Start, lastIssue: -1, chunk: -1,
			index: sl.index, home: sl.home, gates: sl.home.gates, scoreboard: s.scoreboards[life.Slot*s.scoreboardSize():][:s.scoreboardSize()],
		}
		clear(sl.scoreboard)
		s.slotsUsed = max(s.slotsUsed, life.Slot+1)
		s.Core.WarmWarp(sl.warp)
		s.rank(sl)
		s.resume(sl)
	}
	if len(s.starting) > 0 {
		s.findLeaders()
	}
	s.starting = s.starting[:0]
}

// exit ends a warp whose lanes have all exited, once its stores have left the SM.
func (s *SM) exit(sl *slot) {
	if sl.inFlight > 0 {
		s.draining |= sl.bit
		return
	}
	s.stall(sl, max(sl.clock, sl.storesSent, sl.memoryDone)+int64(s.gpu.ExitLatency), profile.Drain, sl.op.pc, -1)
	s.Core.Recycle(sl.warp)
	s.depart(departure{at: sl.clock, block: sl.resident, warp: sl.warp.Index})
	s.endWarp(sl)
}

func (s *SM) endWarp(sl *slot) {
	life := &sl.resident.Warps[sl.warp.Index]
	life.End = sl.clock
	s.Summary.WarpCycles += life.End - life.Start
	s.Summary.Instructions += sl.issued
	sl.warp = nil
	s.present &^= sl.bit
}

// abandon ends the accounts of whatever a deadlock has left on the SM.
func (s *SM) abandon(end int64) {
	if s.blocks == 0 {
		return
	}
	s.Core.Now = end
	for i := range s.slots {
		sl := &s.slots[i]
		if sl.warp == nil {
			continue
		}
		s.stall(sl, end, profile.Barrier, sl.op.pc, -1)
		s.endWarp(sl)
	}
	s.LetIn(end)
	for _, b := range s.blockSlots {
		if b == nil {
			continue
		}
		for i := range b.Warps {
			if w := &b.Warps[i]; w.Released == 0 {
				w.Start, w.End, w.Released = min(w.Start, end), min(max(w.End, w.Start), end), end
			}
		}
		s.endBlock(b, end)
	}
}

// Starting reports whether warps have been admitted that are yet to run.
func (s *SM) Starting() bool { return len(s.starting) > 0 }

// Holds reports whether a block that started before a cycle is still resident.
func (s *SM) Holds(before int64) bool {
	return slices.ContainsFunc(s.blockSlots, func(b *resident) bool { return b != nil && b.Start < before })
}
