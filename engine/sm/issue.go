package sm

import (
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// issue sends a warp's next machine instruction into its unit. It returns the
// cycle from which the one after could issue, or Never if that is not known.
func (s *SM) issue(sch *scheduler, sl *slot, now int64) int64 {
	o := sl.op
	g, ticks := o.gate%maxGates, int64(o.ticks[0])
	if sch.last == sl.bit {
		ticks = int64(o.ticks[1])
	}
	sch.busy[g] += ticks
	s.close(sch, g, now, max(sch.free[g], now<<memory.TickBits)+ticks)
	s.wanting[g] &^= sl.bit
	sch.last, sl.lastIssue = sl.bit, now
	sl.issued++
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
		if sl.produce(o, o.result+stampOf(now, 0)); g >= gateShared {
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
	readyAt := s.advance(sl, s.opAt(sl.warp))
	if event > warp.Shuffled || sl.clock > sch.nextIssue {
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
	case warp.Jumped:
		s.stall(sl, now+int64(s.gpu.BranchLatency), profile.BranchResolving, sl.op.pc, -1)
	case warp.Diverged:
		s.stall(sl, now+int64(s.gpu.DivergeLatency), profile.BranchResolving, sl.op.pc, -1)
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
		s.Failure = s.Core.Err
		return false
	}
	return true
}
