package sm

import (
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// issue sends a warp's next machine instruction into its unit. It returns the
// cycle from which the one after could issue, or Never if that is not known.
func (s *SM) issue(sch *scheduler, sl *slot, now int64) int64 {
	in, pc, st := sl.in, sl.pc, sl.step
	g := &sch.gates[st.gate]
	ticks := st.ticks
	if in.threeRegisters && !(in.reuses && sl.unbroken) {
		ticks = max(ticks, 2*memory.TicksPerCycle)
	}
	g.busy += ticks
	s.close(sch, st.gate, now, max(g.free, now<<memory.TickBits)+ticks)
	sl.issued++
	if st.next != nil {
		sl.step = st.next
		s.stall(sl, now+st.next.wait, profile.Wait, pc, pc)
		return now + st.next.wait
	}

	event := s.Core.Step(sl.warp)
	switch event {
	case warp.Computed:
		sl.produce(in, stampOf(now+in.latency, pc))
	case warp.Accessed:
		s.access(sch, sl, now)
	case warp.Shuffled:
		s.shuffle(sch, sl, now)
	default:
		sl.produce(in, stampOf(now+in.latency, pc))
		if !s.control(sl, event, now) {
			return Never
		}
	}
	readyAt := s.advance(sl)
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
		s.stall(sl, now+int64(s.gpu.FallLatency), profile.BranchResolving, sl.pc, -1)
	case warp.Jumped:
		s.stall(sl, now+int64(s.gpu.BranchLatency), profile.BranchResolving, sl.pc, -1)
	case warp.Diverged:
		s.stall(sl, now+int64(s.gpu.DivergeLatency), profile.BranchResolving, sl.pc, -1)
	case warp.Slept:
		s.stall(sl, now+s.Core.Sleep, profile.Sleeping, sl.pc, -1)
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
