package sm

import "math/bits"

// warpSet has a bit for each warp on the SM, by its rank in order of age.
type warpSet uint64

func (s warpSet) oldest() int { return bits.TrailingZeros64(uint64(s)) & 63 }

func (s warpSet) youngest() int { return (bits.Len64(uint64(s)) - 1) & 63 }

// ranking is the SM's warps in order of age, and what each is doing.
type ranking struct {
	// A live warp is in one of these, or at a barrier.
	waiting  warpSet // for their turn, on the board
	parked   warpSet // until L2 answers
	draining warpSet // exited, likewise

	present warpSet
	leaders warpSet // each block's oldest warp, as of the last arrival
	ranks   int     // given out
	arrived int64
	byRank  [64]*slot
}

// rank makes a slot's warp the youngest.
func (s *SM) rank(sl *slot) {
	sl.rank, sl.bit, sl.age, s.byRank[s.ranks] = uint8(s.ranks), 1<<s.ranks, s.arrived, sl
	s.ranks++
	s.arrived++
	s.present |= sl.bit
	sl.home.takes |= sl.bit
}

// makeRoom closes the gaps that exits have left, if n more warps need the ranks.
// It comes between stretches.
func (s *SM) makeRoom(n int) {
	if s.ranks+n <= len(s.byRank) {
		return
	}
	sets := append(make([]*warpSet, 0, 24), &s.waiting, &s.parked, &s.draining, &s.present)
	for i := range s.schedulers {
		sch := &s.schedulers[i]
		sets = append(sets, &sch.takes, &sch.last, &sch.passed, &sch.inner)
	}
	for gaps := ^s.present & (1<<s.ranks - 1); gaps != 0; {
		// Take out the highest run of gaps.
		top := gaps.youngest() + 1
		bottom := bits.Len64(uint64(^gaps & (1<<top - 1)))
		below := warpSet(1)<<bottom - 1
		for _, set := range sets {
			*set = *set&below | *set>>top<<bottom
		}
		copy(s.byRank[bottom:], s.byRank[top:])
		s.ranks -= top - bottom
		gaps &= below
	}
	for rank, sl := range s.byRank[:s.ranks] {
		sl.rank, sl.bit = uint8(rank), 1<<rank
	}
}

// findLeaders follows any change of ranks.
func (s *SM) findLeaders() {
	var block *resident
	s.leaders = 0
	for rest := s.present; rest != 0; rest &= rest - 1 {
		if sl := s.byRank[rest.oldest()]; sl.resident != block {
			s.leaders, block = s.leaders|sl.bit, sl.resident
		}
	}
}

// upToBlockOf is the warps of one warp's block, and of all older blocks.
func (s *SM) upToBlockOf(warp warpSet) warpSet {
	younger := s.leaders & -(warp << 1)
	return younger&-younger - 1
}
