package sm

import "math/bits"

// A policy picks the slot that issues, from those that are ready and whose unit
// is free. There is always at least one.
type policy func(s *SM, sch *scheduler, ready warpSet) int

var policies = map[string]policy{
	"lrr":             looseRoundRobin,
	"oldest":          oldest,
	"gto":             greedyThenOldest,
	"greedy_youngest": greedyThenYoungest,
	"greedy_rounds":   greedyThenRounds,
	"two_level":       twoLevel,
}

// looseRoundRobin takes the next ready slot after the last one, in a circle.
func looseRoundRobin(_ *SM, sch *scheduler, ready warpSet) int {
	if after := ready >> (sch.last + 1) << (sch.last + 1); after != 0 {
		return after.first()
	}
	return ready.first()
}

// oldest takes the ready warp that came to the SM first.
func oldest(s *SM, _ *scheduler, ready warpSet) int { return s.byAge(ready, +1) }

// greedyThenOldest stays with one warp until it stalls, and then takes the oldest.
func greedyThenOldest(s *SM, sch *scheduler, ready warpSet) int {
	if s.canRepeat(sch, ready) {
		return sch.last
	}
	return s.byAge(ready, +1)
}

// greedyThenYoungest stays with one warp until it stalls, and then takes the youngest.
func greedyThenYoungest(s *SM, sch *scheduler, ready warpSet) int {
	if s.canRepeat(sch, ready) {
		return sch.last
	}
	return s.byAge(ready, -1)
}

// greedyThenRounds also takes the youngest, but among the warps that have not had
// a turn in this round, so that none starves. It fits the H100 best.
func greedyThenRounds(s *SM, sch *scheduler, ready warpSet) int {
	if s.canRepeat(sch, ready) {
		return sch.last
	}
	if ready&^sch.served == 0 {
		sch.served = 0
	}
	slot := s.byAge(ready&^sch.served, -1)
	sch.served |= 1 << slot
	return slot
}

// twoLevel goes round a small inner set of warps. A warp leaves the set when it
// waits for global memory or at a barrier, and the oldest ready one takes its
// place. So groups of warps reach their loads at different times.
func twoLevel(s *SM, sch *scheduler, ready warpSet) int {
	for rest := sch.inner &^ s.ready; rest != 0; rest &= rest - 1 {
		if sl := &s.slots[rest.first()]; s.waitsLong(sl) {
			sch.inner &^= sl.bit
		}
	}
	for ready&^sch.inner != 0 && bits.OnesCount64(uint64(sch.inner)) < s.gpu.ActiveWarps {
		sch.inner |= 1 << s.byAge(ready&^sch.inner, +1)
	}
	if ready&sch.inner == 0 {
		return s.byAge(ready, +1) // rather than idle
	}
	return looseRoundRobin(s, sch, ready&sch.inner)
}

func (s *SM) waitsLong(sl *slot) bool {
	return sl.warp == nil || sl.warp.AtBarrier || (s.parked|s.draining)&sl.bit != 0 || sl.clock > s.Core.Now+int64(s.gpu.L2Latency/2)
}

// canRepeat reports whether the warp that issued last is still there, and ready.
func (s *SM) canRepeat(sch *scheduler, ready warpSet) bool {
	return sch.last >= 0 && ready>>(sch.last&63)&1 != 0 && s.slots[sch.last].age == sch.lastAge
}

// byAge gives the oldest of some warps for a sign of +1, and the youngest for -1.
func (s *SM) byAge(warps warpSet, sign int64) int {
	best := warps.first()
	for warps &= warps - 1; warps != 0; warps &= warps - 1 {
		if slot := warps.first(); sign*s.slots[slot].age < sign*s.slots[best].age {
			best = slot
		}
	}
	return best
}
