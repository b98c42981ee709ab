package sm

import (
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/profile"
)

// Every cycle of a warp's life goes to one state. A slot's clock marks how far
// the account has got, and only the functions here move it.

// stall accounts for a warp's cycles up to until, if its clock is not past that.
func (s *SM) stall(sl *slot, until int64, state profile.State, pc, cause int32) {
	until = max(until, sl.clock)
	if s.Recorder != nil {
		s.record(sl.home, sl, until, state, pc, cause)
	}
	s.counters[pc].States[state] += until - sl.clock
	sl.clock = until
}

func (s *SM) record(sch *scheduler, sl *slot, until int64, state profile.State, pc, cause int32) {
	if until > sl.clock {
		span := profile.Span{Start: sl.clock, PC: pc, Cause: cause, Slot: uint8(sl.index), Scheduler: uint8(sch.index), State: state}
		s.Recorder.Span(span, until, s.Core.Now)
	}
}

// accountIssue accounts for a warp's wait, and for the turn in which it issues.
func (s *SM) accountIssue(sch *scheduler, sl *slot, now int64) {
	s.accountWaiting(sl, now)
	pc := sl.op.pc
	if s.Recorder != nil {
		s.record(sch, sl, sch.nextIssue, profile.Issued, pc, int32(s.Core.Active(sl.warp, pc)))
		for at := now - s.frame; at < min(sch.nextIssue-s.frame, frameCycles); at++ {
			sch.winners[at] = int8(sl.index)
		}
	}
	s.counters[pc].States[profile.Issued] += s.issueCycles
	sl.clock = sch.nextIssue
}

var throttles = [maxGates]profile.State{
	arch.UnitFP32: profile.MathPipeThrottle, arch.UnitInt: profile.MathPipeThrottle, arch.UnitIntMul: profile.MathPipeThrottle,
	arch.UnitFP64: profile.MathPipeThrottle, arch.UnitHalf: profile.MathPipeThrottle, arch.UnitSpecial: profile.MathPipeThrottle,
	arch.UnitUniform: profile.MathPipeThrottle, arch.UnitControl: profile.MathPipeThrottle,
	arch.UnitRead: profile.MIOThrottle, gateShared: profile.MIOThrottle, gateGlobal: profile.LGThrottle,
}

// accountWaiting accounts for a ready warp's cycles in this frame, up to until.
// It was throttled whenever its gate was shut, and otherwise not selected.
func (s *SM) accountWaiting(sl *slot, until int64) {
	o, waited := sl.op, until-sl.clock
	shut := sl.home.closed[o.gate%maxGates] >> ((sl.clock - s.frame) & 63) & cyclesBelow(waited)
	if s.Recorder == nil {
		throttled, states := int64(bits.OnesCount64(shut)), &s.counters[o.pc].States
		states[throttles[o.gate%maxGates]] += throttled
		states[profile.NotSelected] += waited - throttled
		sl.clock = until
		return
	}
	for sl.clock < until { // the same, span by span
		end := min(sl.clock+int64(bits.TrailingZeros64(shut^-(shut&1))), until)
		throttled := shut&1 != 0
		if shut >>= end - sl.clock; throttled {
			s.stall(sl, end, throttles[o.gate], o.pc, -1)
		} else {
			s.stall(sl, end, profile.NotSelected, o.pc, int32(sl.home.winners[end-1-s.frame]))
		}
	}
}
