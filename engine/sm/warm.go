package sm

import "warplab/engine/warm"

// warmUp readies the host's cache for the warps that will run before a cycle.
// What the SM did in its last stretch is the guess at what else it will use.
func (s *SM) warmUp(to int64) {
	warm.Value(s)
	warm.Slice(s.slots[:s.slotsUsed])
	s.Core.Warm()
	for _, box := range s.outbox {
		warm.Slice(box[:min(cap(box), s.lastSent/len(s.outbox))])
	}
	if s.l1 != nil {
		s.l1.Cool()
	}
	for rest := s.present &^ (s.parked | s.draining); rest != 0; rest &= rest - 1 {
		if sl := s.byRank[rest.oldest()]; sl.clock < to {
			warm.Slice(sl.scoreboard)
			s.Core.WarmWarp(sl.warp)
		}
	}
}

// warmAnswers does the same for taking in L2's answers.
func (s *SM) warmAnswers() {
	for _, box := range s.outbox {
		warm.Slice(box)
	}
	warm.Slice(s.sent)
	warm.Slice(s.flights)
	warm.Slice(s.waits)
	warm.Slice(s.credits[s.repaid:])
	if len(s.flights) > 2 {
		warm.Slice(s.slots[:s.slotsUsed])
	}
	for i := range s.sent {
		if arrives := s.sent[i].fills; arrives != nil {
			warm.Value(arrives)
		}
	}
	for i := range s.flights {
		warm.Slice(s.flights[i].slot.scoreboard)
	}
}
