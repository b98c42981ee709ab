package sm

import (
	"cmp"

	"warplab/engine/lanes"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// issue gives a scheduler's turn to the warp of a rank.
func (s *SM) issue(sch *scheduler, rank uint8, now int64) {
	sl := s.byRank[rank%64]
	o := sl.op
	if s.history != nil {
		s.recordTurn(sch, sl, now)
	}
	s.turns[o.index].add(1, now-sl.clock, &s.board.Offers[rank%64])
	sl.clock = now + int64(o.pause)
	s.occupy(sch, sl, o, now)

	next := o.then
	if next != nil && !sl.awaits { // most arithmetic needs no more than this
		sl.op = next
		s.post(sl)
		return
	}
	s.board.Ready[rank%64] = lanes.Late
	s.waiting &^= sl.bit
	readyAt := s.execute(sch, sl, now)

	// Dual issue takes the same warp's next instruction, if nothing holds it up.
	if s.dualIssue && readyAt <= now && sch.closedUntil(sl.op.gate) < sch.nextIssue {
		s.occupy(sch, sl, sl.op, now)
		readyAt = s.execute(sch, sl, now)
	}
	if readyAt != Never {
		s.await(sl)
	}
}

// occupy sends an op into its unit.
func (s *SM) occupy(sch *scheduler, sl *slot, o *op, now int64) {
	held, unit, tick := o.holds[switched], &sch.units[o.gate%maxGates], now<<memory.TickBits
	if same := o.holds[again]; sch.last == sl.bit {
		held = same
	}
	unit.free, unit.busy = max(unit.free, tick)+int64(held.unit), unit.busy+int64(held.unit)
	sch.banksFree = max(sch.banksFree, tick) + int64(held.banks)
	sch.nextIssue = max(now+s.issueCycles, sch.banksFree>>memory.TickBits)
	s.board.Open[(sch.gates|uint8(o.gate))%64] = s.onBoard(unit.free >> memory.TickBits)
	sch.last = sl.bit
	sl.issued++
}

// execute lets an op that has issued take effect. It returns the cycle from
// which the warp's next one could issue, or Never if that is not known.
func (s *SM) execute(sch *scheduler, sl *slot, now int64) int64 {
	o := sl.op
	if o.runs == 0 {
		sl.produce(o, o.result+stampOf(now, 0))
		return s.advance(sl, o.next)
	}

	event := s.Core.Steps(sl.warp, o.runs)
	switch event {
	case warp.Accessed:
		s.access(sch, sl, now)
	case warp.Shuffled:
		s.shuffle(sch, sl, now)
	case warp.Computed:
		if sl.produce(o, o.result+stampOf(now, 0)); o.gate >= gateShared {
			s.passThrough(sch, now) // its guard left no lane
		} else if o.slow {
			s.slowPath(sch, sl, now)
		}
	default:
		sl.produce(o, o.result+stampOf(now, 0))
		if !s.control(sl, event, now) {
			return Never
		}
	}
	held := event > warp.Shuffled || sl.clock > sch.nextIssue
	readyAt := s.advance(sl, s.opAt(sl.warp))
	if held {
		return max(readyAt, sl.clock)
	}
	return readyAt
}

// control times an instruction that changes a warp's course, and reports
// whether the warp goes on.
func (s *SM) control(sl *slot, event warp.Event, now int64) (goesOn bool) {
	switch event {
	case warp.FellThrough:
		s.stall(sl, now+int64(s.gpu.FallLatency), profile.BranchResolving, sl.op.pc, -1)
		s.stall(sl, now+int64(sl.op.fallPause), profile.Wait, sl.op.waiter, sl.op.awaited)
	case warp.Jumped:
		s.stall(sl, now+int64(s.gpu.BranchLatency), profile.BranchResolving, sl.op.pc, -1)
		s.awaitStores(sl)
	case warp.Diverged:
		s.stall(sl, now+int64(s.gpu.DivergeLatency), profile.BranchResolving, sl.op.pc, -1)
		s.awaitStores(sl)
	case warp.Slept:
		s.stall(sl, now+s.Core.Sleep, profile.Sleeping, sl.op.pc, -1)
	case warp.Fenced:
		return s.fence(sl, now)
	case warp.Arrived:
		return s.arrive(sl, now)
	case warp.Exited:
		s.release(now+int64(s.gpu.BarrierLatency), sl)
		s.exit(sl)
		return false
	case warp.Failed:
		s.Failure = cmp.Or(s.Failure, error(s.Core.Err))
		return false
	}
	return true
}
