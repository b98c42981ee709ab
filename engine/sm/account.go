package sm

import (
	"warplab/engine/arch"
	"warplab/engine/profile"
)

// Every cycle of a warp's life goes to one state. A slot's clock marks how far
// the account has got, and only the functions here move it.

// stall accounts for a warp's cycles up to until.
func (s *SM) stall(sl *slot, until int64, state profile.State, pc, cause int32) {
	if until <= sl.clock {
		return
	}
	s.counters[pc].States[state] += until - sl.clock
	if s.Recorder != nil {
		s.record(sl.home, sl, until, state, pc, cause)
	}
	sl.clock = until
}

func (s *SM) record(sch *scheduler, sl *slot, until int64, state profile.State, pc, cause int32) {
	span := profile.Span{Start: sl.clock, PC: pc, Cause: cause, Slot: uint8(sl.index), Scheduler: uint8(sch.index), State: state}
	s.Recorder.Span(span, until, s.Core.Now)
}

// accountIssue accounts for the scheduler's turn in which a warp issues.
func (s *SM) accountIssue(sch *scheduler, sl *slot, now int64) {
	s.counters[sl.pc].States[profile.Issued] += sch.nextIssue - now
	if s.Recorder != nil {
		s.record(sch, sl, sch.nextIssue, profile.Issued, sl.pc, int32(s.Core.Active(sl.warp)))
		sch.history.noteIssue(s, sl, now)
	}
	sl.clock, sl.lastIssue = sch.nextIssue, now
}

// accountWaiting accounts for the time from when a warp was ready to now. It
// was throttled whenever its gate was closed, and otherwise not selected.
func (s *SM) accountWaiting(sch *scheduler, sl *slot, now int64) {
	id, throttle := sl.step.gate, profile.MathPipeThrottle
	switch id {
	case gateShared, gateID(arch.UnitRead):
		throttle = profile.MIOThrottle
	case gateGlobal:
		throttle = profile.LGThrottle
	}
	if s.Recorder != nil && s.Recorder.Detailed(sl.clock, now) {
		sl.home.history.replay(s, sl, throttle, now)
		return
	}
	closed := sl.home.gates[id].closedBefore(now) - sl.closedSoFar
	s.stall(sl, min(sl.clock+closed, now), throttle, sl.pc, -1)
	s.stall(sl, now, profile.NotSelected, sl.pc, int32(sch.last))
}
