package sm

import (
	"slices"

	"warplab/engine/profile"
)

// arrive times a warp's arrival at a barrier, and reports whether it goes on
// without waiting. One unit counts the SM's warps in, one at a time.
func (s *SM) arrive(sl *slot, now int64) (goesOn bool) {
	s.pipe.take(now, s.slotTicks)
	s.barrierFree = max(s.barrierFree, now) + int64(s.gpu.BarrierCycles)
	waits := sl.warp.AtBarrier || slices.Contains(s.Core.Released, sl.warp)
	s.release(s.barrierFree+int64(s.gpu.BarrierLatency), sl)
	return !waits
}

// release restarts the warps that the barrier has let go, thanks to last.
func (s *SM) release(at int64, last *slot) {
	// A restarted warp may run free instructions that release more.
	released := s.Core.Released
	if len(released) == 0 {
		return
	}
	s.Core.Released = nil
	cause := int32(-1)
	if last != nil {
		cause = last.index
	}
	for _, w := range released {
		sl := &s.slots[w.Slot]
		s.stall(sl, max(at, s.from), profile.Barrier, sl.op.pc, cause)
		s.resume(sl)
	}
	s.Core.Released = released[:0]
}

func (s *SM) resume(sl *slot) {
	if s.advance(sl, s.opAt(sl.warp)) != Never {
		s.await(sl)
	}
}

// GridArrival is when the SM's last warp reached a barrier.
func (s *SM) GridArrival() int64 { return s.barrierFree }

// PassGridSync restarts every warp after a grid sync. It comes between stretches.
func (s *SM) PassGridSync(at int64, tally *Tally) {
	s.use(tally)
	s.Core.PassGridSync()
	s.release(at, nil)
}
