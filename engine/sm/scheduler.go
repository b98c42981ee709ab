package sm

import (
	"warplab/engine/arch"
	"warplab/engine/lanes"
	"warplab/engine/memory"
)

// A gate is what an instruction must get past to issue: the way into one of the
// units or, for memory, into the queue to shared or to global memory.
type gate uint8

const (
	gateShared = gate(arch.UnitMemory)
	gateGlobal = gate(arch.NumUnits)
	maxGates   = 16 // of one scheduler, on the board
)

// scheduler issues for one quarter, half or the whole of an SM.
type scheduler struct {
	takes         warpSet
	last          warpSet // the warp that issued last, if it is still there
	passed, inner warpSet // the policies' own
	nextIssue     int64
	banksFree     int64 // the tick from which its registers can be read
	gates         uint8 // where its gates start on the board
	index         int
	slots         uint64 // the warp slots that it owns

	units [maxGates]pipe
	queue queue
}

// schedule simulates the stretch: it goes to each cycle in which a warp could
// issue, and there lets each scheduler pick one of its own.
func (s *SM) schedule() {
	for at, able := s.board.Next(0); able != 0 && s.Failure == nil; at, able = s.board.Next(at + 1) {
		now, offered := s.from+int64(at), warpSet(able)
		s.Core.Now = now
		if s.sharedPool {
			s.shareOut(offered, now)
		}
		for !s.sharedPool && offered != 0 {
			sch := &s.schedulers[s.board.Gate[offered.oldest()]/maxGates%maxSchedulers]
			candidates := offered & sch.takes
			if offered &^= candidates; sch.nextIssue <= now {
				s.issue(sch, uint8(s.policy(s, sch, candidates)), now)
			}
		}
		if s.history != nil {
			s.history.cycles[at] = moment{warpSet(able), s.history.winners}
		}
	}
}

// shareOut lets each scheduler pick from one pool of warps.
func (s *SM) shareOut(offered warpSet, now int64) {
	for i := range s.gpu.Schedulers {
		sch, candidates := &s.schedulers[i], warpSet(0)
		for rest := offered; rest != 0; rest &= rest - 1 {
			if sl := s.byRank[rest.oldest()]; sch.closedUntil(sl.op.gate) <= now {
				candidates |= sl.bit
			}
		}
		if candidates != 0 && sch.nextIssue <= now {
			s.issue(sch, uint8(s.policy(s, sch, candidates)), now)
			offered &^= sch.last
		}
	}
	s.postGates()
}

func (sch *scheduler) closedUntil(g gate) int64 { return sch.units[g%maxGates].free >> memory.TickBits }

// close holds a gate shut up to a tick.
func (s *SM) close(sch *scheduler, g gate, until int64) {
	unit := &sch.units[g%maxGates]
	unit.free = max(unit.free, until)
	s.board.Open[(sch.gates|uint8(g))%64] = s.onBoard(unit.free >> memory.TickBits)
}

// postGates shows on the board when each gate opens. A shared pool's is open if any scheduler's is.
func (s *SM) postGates() {
	for _, g := range s.usedGates {
		opens := int64(Never)
		for i := range s.schedulers[:s.gpu.Schedulers] {
			sch := &s.schedulers[i]
			if opens = min(opens, sch.closedUntil(g)); !s.sharedPool {
				opens = sch.closedUntil(g)
			}
			s.board.Open[(sch.gates|uint8(g))%64] = s.onBoard(max(opens, s.from))
		}
	}
}

// onBoard is how the board shows a cycle that is not before the stretch.
func (s *SM) onBoard(cycle int64) uint8 { return uint8(min(cycle-s.from, lanes.Late)) }
