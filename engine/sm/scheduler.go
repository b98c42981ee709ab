package sm

import (
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/memory"
)

// gateID names what an instruction must get past to issue: one of the units or,
// beside the queue to shared memory, the queue to global memory.
type gateID uint8

const (
	gateShared = gateID(arch.UnitMemory)
	gateGlobal = gateID(arch.NumUnits)
	numGates   = gateGlobal + 1
)

// gate is a scheduler's way into one unit.
type gate struct {
	free   int64 // in ticks
	closed int64 // cycles so far, up to free, in which nothing could pass
	busy   int64 // ticks so far
}

func (g *gate) opensAt() int64 { return g.free >> memory.TickBits }

func (g *gate) closedBefore(cycle int64) int64 { return g.closed - max(0, g.opensAt()-cycle) }

// scheduler issues for one quarter, half or the whole of an SM.
type scheduler struct {
	owns, takes warpSet // they differ if the warp pool is shared
	nextIssue   int64
	idleUntil   int64 // none of the warps that were ready can issue sooner
	last        int   // the slot that issued last, or -1
	lastAge     int64
	index       int
	shut        uint16  // a bit for each gate that may be closed
	served      warpSet // in this round, for the greedy_rounds policy
	gates       [numGates]gate
	queue       queue
	inner       warpSet // of the two-level policy
	history     *history
}

// schedule issues from one ready warp, if any can pass its gate.
func (s *SM) schedule(sch *scheduler, now int64) {
	candidates := s.ready & sch.takes
	opens := int64(Never)
	for shut := sch.shut; shut != 0; shut &= shut - 1 {
		id := bits.TrailingZeros16(shut)
		if at := sch.gates[id].opensAt(); at > now {
			candidates &^= s.wanting[id]
			opens = min(opens, at)
		} else {
			sch.shut &^= 1 << id
		}
	}
	if candidates == 0 {
		sch.idleUntil = opens
		return
	}
	var chosen int
	if s.Pick == nil {
		chosen = s.policy(s, sch, candidates)
	} else if chosen = s.ask(sch, candidates); s.Failure != nil {
		return
	}
	sl := &s.slots[chosen]
	s.ready &^= sl.bit
	s.wanting[sl.step.gate] &^= sl.bit
	if sl.clock < now {
		s.accountWaiting(sch, sl, now)
	}
	sch.nextIssue = now + int64(s.gpu.IssueCycles)
	sl.unbroken = sch.last == chosen && sl.lastIssue == now-1
	sch.last, sch.lastAge, sch.idleUntil = chosen, sl.age, sch.nextIssue
	s.accountIssue(sch, sl, now)

	// Dual issue takes the same warp's next instruction, if nothing holds it up.
	readyAt := s.issue(sch, sl, now)
	if s.gpu.Dispatch > 1 && readyAt <= now && sch.gates[sl.step.gate].opensAt() <= now {
		readyAt = s.issue(sch, sl, now)
	}
	switch {
	case readyAt == Never:
	case sl.clock == now+1 && !s.sharedPool:
		s.wake(sl, now+1) // it may as well wait among the ready
	default:
		s.sleep(sl)
	}
}

// close holds a gate shut up to a tick.
func (s *SM) close(sch *scheduler, id gateID, now, until int64) {
	g := &sch.gates[id]
	from, to := max(g.opensAt(), now+1), until>>memory.TickBits
	if to > from {
		g.closed += to - from
		sch.shut |= 1 << id
		if sch.history != nil {
			sch.history.noteClosed(s, id, from, to)
		}
	}
	g.free = max(g.free, until)
}
