package sm

import "warplab/engine/warm"

// warmUp readies the host's cache for the warps that will run in this stretch.
// What the SM did in its last stretch is the guess at what else it will use.
func (s *SM) warmUp(due warpSet) {
	for rest := due; rest != 0; rest &= rest - 1 {
		sl := &s.slots[rest.first()]
		warm.Slice(sl.scoreboard)
		warm.Value(sl.warp)
	}
	for rest := due; rest != 0; rest &= rest - 1 {
		s.slots[rest.first()].warp.Warm()
	}
	s.Core.Warm()
	if s.l1 != nil {
		s.l1.Warm()
	}
}
