package sm

import (
	"sort"

	"warplab/engine/profile"
)

// history lets a trace show, cycle by cycle, why a ready warp did not issue.
// Counters need only the totals, which a gate keeps.
type history struct {
	closed [numGates][]stretch
	issues []stretch // from is the cycle, and to the slot
}

type stretch struct{ from, to int64 }

// Trace makes the SM record a window.
func (s *SM) Trace(window profile.Window) {
	s.Recorder = profile.NewRecorder(window, len(s.slots))
	for i := range s.schedulers {
		s.schedulers[i].history = &history{}
	}
}

// earliestReady is the first cycle that a warp may still ask about.
func (s *SM) earliestReady() int64 {
	earliest := s.Core.Now
	for rest := s.ready; rest != 0; rest &= rest - 1 {
		earliest = min(earliest, s.slots[rest.first()].clock)
	}
	return earliest
}

// appendRecent appends to a list, first dropping what is too old if it is full.
func appendRecent(s *SM, list []stretch, entry stretch) []stretch {
	if len(list) == cap(list) {
		earliest := s.earliestReady()
		stale := max(sort.Search(len(list), func(i int) bool { return list[i].from >= earliest })-1, 0)
		if stale > len(list)/2 {
			list = append(list[:0], list[stale:]...)
		}
	}
	return append(list, entry)
}

func (h *history) noteClosed(s *SM, id gateID, from, to int64) {
	h.closed[id] = appendRecent(s, h.closed[id], stretch{from, to})
}

func (h *history) noteIssue(s *SM, sl *slot, now int64) {
	h.issues = appendRecent(s, h.issues, stretch{now, int64(sl.index)})
}

// winnerBefore is the slot that issued last before a cycle, or -1.
func (h *history) winnerBefore(cycle int64) int32 {
	if n := sort.Search(len(h.issues), func(i int) bool { return h.issues[i].from >= cycle }); n > 0 {
		return int32(h.issues[n-1].to)
	}
	return -1
}

// replay accounts for a ready warp's wait up to now, stretch by stretch.
func (h *history) replay(s *SM, sl *slot, throttle profile.State, now int64) {
	closed := h.closed[sl.step.gate]
	for _, c := range closed[sort.Search(len(closed), func(i int) bool { return closed[i].to > sl.clock }):] {
		if from := min(c.from, now); from > sl.clock {
			s.stall(sl, from, profile.NotSelected, sl.pc, h.winnerBefore(from))
		}
		s.stall(sl, min(c.to, now), throttle, sl.pc, -1)
	}
	s.stall(sl, now, profile.NotSelected, sl.pc, h.winnerBefore(now))
}
