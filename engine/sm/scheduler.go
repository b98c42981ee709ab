package sm

import (
	"warplab/engine/arch"
	"warplab/engine/memory"
)

// A gate is what an instruction must get past to issue: the way into one of the
// units or, for memory, into the queue to shared or to global memory.
type gate uint8

const (
	gateShared = gate(arch.UnitMemory)
	gateGlobal = gate(arch.NumUnits)
	numGates   = gateGlobal + 1
	maxGates   = 16 // a power of two, so that masking can stand in for a bounds check
)

// scheduler issues for one quarter, half or the whole of an SM.
type scheduler struct {
	takes     warpSet
	last      warpSet // the warp that issued last, if it is still there
	nextIssue int64
	// closed has a bit for each cycle of the frame in which a gate is shut, and
	// free is the tick at which it opens.
	anyClosed uint64
	closed    [maxGates]uint64
	free      [maxGates]int64
	busy      [maxGates]int64 // ticks so far

	passed, inner warpSet // the policies' own
	index         int
	slots         uint64 // the warp slots that it owns
	queue         queue
	winners       [frameCycles]int8 // the slot that had issued last, by cycle; kept only for a trace
}

// cycle lets each scheduler issue in a cycle of the frame, and reports whether any did.
func (s *SM) cycle(at uint) (issued bool) {
	now, bit := s.frame+int64(at), uint64(1)<<(at%frameCycles)
	for i := range s.schedulers {
		sch := &s.schedulers[i]
		candidates := s.ready & sch.takes
		if candidates == 0 || sch.nextIssue > now {
			continue
		}
		if sch.anyClosed&bit != 0 {
			candidates &^= s.throttled(sch, bit)
		}
		if candidates == 0 {
			continue
		}
		chosen := s.policy(s, sch, candidates)
		if s.Failure != nil {
			break
		}
		sl := s.byRank[chosen%len(s.byRank)]
		sch.nextIssue, issued = now+s.issueCycles, true
		s.ready &^= sl.bit
		s.accountIssue(sch, sl, now)

		// Dual issue takes the same warp's next instruction, if nothing holds it up.
		readyAt := s.issue(sch, sl, now)
		if s.dualIssue && readyAt <= now && sch.closedUntil(sl.op.gate) < sch.nextIssue {
			readyAt = s.issue(sch, sl, now)
		}
		if readyAt != Never {
			s.sleep(sl)
		}
	}
	return issued
}

// throttled is the warps whose gate is shut in one cycle of the frame. It is
// spelled out, and free of branches, because it runs for most issues.
func (s *SM) throttled(sch *scheduler, cycle uint64) warpSet {
	at := func(g gate) (warps warpSet) {
		if wanting := s.wanting[g]; sch.closed[g]&cycle != 0 {
			warps = wanting
		}
		return warps
	}
	return at(0) | at(1) | at(2) | at(3) | at(4) | at(5) | at(6) | at(7) | at(8) | at(9) | at(numGates-1)
}

// The list above covers every gate.
var _ = [1]struct{}{}[numGates-11]

// chances has a bit for each cycle of the frame in which a ready warp might issue.
func (s *SM) chances() (open uint64) {
	for i := range s.schedulers {
		sch := &s.schedulers[i]
		for ready := s.ready & sch.takes; ready != 0; {
			g := s.byRank[ready.oldest()].op.gate % maxGates
			open, ready = open|^sch.closed[g], ready&^s.wanting[g]
		}
	}
	return open
}

func (sch *scheduler) closedUntil(g gate) int64 { return sch.free[g%maxGates] >> memory.TickBits }

// cyclesBelow has a bit for each of a frame's first n cycles.
func cyclesBelow(n int64) uint64 { return 1<<uint64(max(n, 0)) - 1 }

func (sch *scheduler) startFrame(frame int64, gates []gate) {
	sch.anyClosed = 0
	for _, g := range gates {
		closed := cyclesBelow(sch.closedUntil(g) - frame)
		sch.closed[g%maxGates], sch.anyClosed = closed, sch.anyClosed|closed
	}
}

// close holds a gate shut from the next cycle up to a tick.
func (s *SM) close(sch *scheduler, g gate, now, until int64) {
	sch.free[g%maxGates] = max(sch.free[g%maxGates], until)
	sch.closed[g%maxGates] |= cyclesBelow(until>>memory.TickBits-s.frame) & (^uint64(1) << ((now - s.frame) & 63))
	sch.anyClosed |= sch.closed[g%maxGates]
}
