package sm

import "slices"

// Candidate is what a user's scheduling policy sees of a warp.
type Candidate struct {
	SM, Scheduler int
	Slot          int
	Block         int64 // its block's index in the grid
	Warp          int   // its index in the block
	Age           int64 // its place in the order of arrival on this SM: lower is older
	LastIssue     int64 // the cycle of its last issue, or -1
	Issued        int64 // instructions so far
	Line          int   // the source line of its next instruction
	Cycle         int64 // now
}

// Picker is a user's scheduling policy. It returns an index into ready; last is
// the warp that this scheduler issued last, if that is still alive.
type Picker func(ready []Candidate, last *Candidate) (int, error)

// ask makes a user's function a policy.
func (pick Picker) ask(s *SM, sch *scheduler, ready warpSet) int {
	if s.Failure != nil {
		return ready.oldest()
	}
	var candidates []Candidate
	for rest := ready; rest != 0; rest &= rest - 1 {
		candidates = append(candidates, s.candidate(sch, s.byRank[rest.oldest()]))
	}
	slices.SortFunc(candidates, func(a, b Candidate) int { return a.Slot - b.Slot })
	var last *Candidate
	if alive := sch.last & s.present &^ s.draining; alive != 0 {
		last = new(s.candidate(sch, s.byRank[alive.oldest()]))
	}
	const workPerCandidate = 4
	s.Core.Work += int64(workPerCandidate * (len(candidates) + 2))
	chosen, err := pick(candidates, last)
	if s.Failure = err; err != nil {
		return ready.oldest()
	}
	sl := &s.slots[candidates[chosen].Slot]
	sl.lastIssue = s.Core.Now
	return int(sl.rank)
}

func (s *SM) candidate(sch *scheduler, sl *slot) Candidate {
	return Candidate{
		SM: s.Core.SM, Scheduler: sch.index, Slot: int(sl.index), Block: sl.warp.Block.Index, Warp: sl.warp.Index,
		Age: sl.age, LastIssue: sl.lastIssue, Issued: sl.issued, Line: s.machine.LineOf(sl.op.pc).Number, Cycle: s.Core.Now,
	}
}
