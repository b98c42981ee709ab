package sm

import "warplab/engine/profile"

// history is what a trace needs to know of the stretch.
type history struct {
	cycles  [MaxStretch]moment
	winners [maxSchedulers]int8 // so far
}

// moment is the warps that could issue in a cycle, and the slot that each scheduler had taken last.
type moment struct {
	offered warpSet
	winners [maxSchedulers]int8
}

// Trace makes the SM record a window.
func (s *SM) Trace(window profile.Window) {
	s.Recorder, s.history = profile.NewRecorder(window, len(s.slots)), &history{}
}

func (s *SM) record(sch *scheduler, sl *slot, span profile.Span, until int64) {
	span.Slot, span.Scheduler = uint8(sl.index), uint8(sch.index)
	s.Recorder.Span(span, until, s.Core.Now)
}

// recordTurn traces a warp's wait for its turn, its issue and the pause after that.
func (s *SM) recordTurn(sch *scheduler, sl *slot, now int64) {
	o, end := sl.op, now+s.issueCycles
	s.recordWaiting(sl, now)
	s.record(sch, sl, profile.Span{Start: now, PC: o.pc, Cause: int32(s.Core.Active(sl.warp, o.pc)), State: profile.Issued}, end)
	s.record(sl.home, sl, profile.Span{Start: end, PC: o.waiter, Cause: o.awaited, State: profile.Wait}, now+int64(o.pause))
	s.history.winners[sch.index] = int8(sl.index)
}

// recordWaiting traces a ready warp's cycles up to until.
func (s *SM) recordWaiting(sl *slot, until int64) {
	offered := func(cycle int64) bool { return s.history.cycles[cycle-s.from].offered&sl.bit != 0 }
	for start, end := sl.clock, sl.clock+1; end <= until; end++ {
		if end < until && offered(end) == offered(start) {
			continue
		}
		span := profile.Span{Start: start, PC: sl.op.pc, Cause: -1, State: throttles[sl.op.gate]}
		if offered(start) {
			span.State, span.Cause = profile.NotSelected, int32(s.history.cycles[end-1-s.from].winners[sl.home.index])
		}
		s.record(sl.home, sl, span, end)
		start = end
	}
}
