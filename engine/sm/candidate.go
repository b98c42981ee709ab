package sm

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

// ask lets the user's policy pick a slot.
func (s *SM) ask(sch *scheduler, ready warpSet) int {
	var candidates []Candidate
	for ; ready != 0; ready &= ready - 1 {
		candidates = append(candidates, s.candidate(sch, ready.first()))
	}
	var last *Candidate
	if sch.last >= 0 && s.slots[sch.last].age == sch.lastAge && s.slots[sch.last].warp != nil && s.slots[sch.last].warp.Live != 0 {
		last = new(s.candidate(sch, sch.last))
	}
	const workPerCandidate = 4
	s.Core.Work += int64(workPerCandidate * (len(candidates) + 2))
	chosen, err := s.Pick(candidates, last)
	if s.Failure = err; err != nil {
		return 0
	}
	return candidates[chosen].Slot
}

func (s *SM) candidate(sch *scheduler, slot int) Candidate {
	sl := &s.slots[slot]
	return Candidate{
		SM: s.Core.SM, Scheduler: sch.index, Slot: slot, Block: sl.warp.Block.Index, Warp: sl.warp.Index,
		Age: sl.age, LastIssue: sl.lastIssue, Issued: sl.issued, Line: s.machine.LineOf(sl.warp.PC).Number, Cycle: s.Core.Now,
	}
}
