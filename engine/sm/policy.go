package sm

import "math/bits"

// A policy picks the warp that issues, by rank, from those that are ready and
// whose unit is free. There is always at least one.
type policy func(s *SM, sch *scheduler, ready warpSet) int

var policies = map[string]policy{
	"lrr":             looseRoundRobin,
	"oldest":          oldest,
	"gto":             greedyThenOldest,
	"greedy_youngest": greedyThenYoungest,
	"greedy_rounds":   greedyThenRounds,
	"two_level":       twoLevel,
}

// preferring narrows a choice to the favoured warps, if any of them is in it.
func (s warpSet) preferring(favoured warpSet) warpSet {
	if both := s & favoured; both != 0 {
		s = both
	}
	return s
}

// looseRoundRobin takes the next ready warp after the last one, in a circle.
func looseRoundRobin(_ *SM, sch *scheduler, ready warpSet) int {
	rank := ready.preferring(^sch.passed).oldest()
	sch.passed = 2<<rank - 1
	return rank
}

// oldest takes the ready warp that came to the SM first.
func oldest(_ *SM, _ *scheduler, ready warpSet) int { return ready.oldest() }

// greedyThenOldest stays with one warp until it stalls, and then takes the oldest.
func greedyThenOldest(_ *SM, sch *scheduler, ready warpSet) int {
	return ready.preferring(sch.last).oldest()
}

// greedyThenYoungest stays with one warp until it stalls, and then takes the youngest.
func greedyThenYoungest(_ *SM, sch *scheduler, ready warpSet) int {
	return ready.preferring(sch.last).youngest()
}

// greedyThenRounds fits the H100 best. When its warp stalls it turns to the oldest
// block, and there takes the youngest warp that has not had a turn in this round.
// So a block's warps keep pace with each other.
func greedyThenRounds(s *SM, sch *scheduler, ready warpSet) int {
	ready = ready.preferring(sch.last)
	block := s.upToBlockOf(ready & -ready)
	ready &= block
	passed := sch.passed
	if fresh := passed &^ block; ready&(sch.last|^passed) == 0 {
		passed = fresh
	}
	rank := ready.preferring(^passed).youngest()
	sch.passed = passed | 1<<(rank&63)
	return rank
}

// twoLevel goes round a small inner set of warps. A warp leaves the set when it
// waits for global memory or at a barrier, and the oldest ready one takes its
// place. So groups of warps reach their loads at different times.
func twoLevel(s *SM, sch *scheduler, ready warpSet) int {
	sch.inner &= s.present
	for rest := sch.inner &^ ready; rest != 0; rest &= rest - 1 {
		if sl := s.byRank[rest.oldest()]; s.waitsLong(sl) {
			sch.inner &^= sl.bit
		}
	}
	for ready&^sch.inner != 0 && bits.OnesCount64(uint64(sch.inner)) < s.gpu.ActiveWarps {
		sch.inner |= 1 << (ready &^ sch.inner).oldest()
	}
	if ready&sch.inner == 0 {
		return ready.oldest() // rather than idle
	}
	return looseRoundRobin(s, sch, ready&sch.inner)
}

func (s *SM) waitsLong(sl *slot) bool {
	return sl.warp.AtBarrier || (s.parked|s.draining)&sl.bit != 0 || sl.clock > s.Core.Now+int64(s.gpu.L2Latency/2)
}
