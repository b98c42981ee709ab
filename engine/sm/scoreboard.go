package sm

import (
	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// A stamp says when a register's value is ready, and which instruction makes
// it. The cycle is in the high bits, so the latest of several is their maximum.
type stamp uint64

const pcBits = 22

// The limits that a stamp sets.
const (
	MaxCycles       = 1 << 40
	MaxInstructions = 1 << pcBits
)

// unanswered is set in the stamp of a result that L2 has yet to answer.
const unanswered stamp = 1 << 63

func stampOf(cycle int64, pc int32) stamp { return stamp(cycle)<<pcBits | stamp(pc) }

func (t stamp) cycle() int64 { return int64(t >> pcBits) }

func (t stamp) pc() int32 { return int32(t & (MaxInstructions - 1)) }

// produce notes when an instruction's results are ready. An earlier write that
// is still on its way, for other lanes, counts too.
func (sl *slot) produce(in *instr, t stamp) {
	for _, entry := range in.writes {
		old := sl.scoreboard[entry]
		sl.scoreboard[entry] = max(old&^unanswered, t) | old&unanswered
	}
}

// advance finds a warp's next instruction that takes an issue slot, running the
// free ones on the way, and moves its clock to when that one's operands are
// ready. It returns that cycle, which may be past; or Never if the warp must
// wait for something whose time is not known.
func (s *SM) advance(sl *slot) int64 {
	w, board := sl.warp, sl.scoreboard
	for {
		pc := w.PC
		in := &s.code[pc]
		latest := max(board[in.reads[0]], board[in.reads[1]], board[in.reads[2]])
		for _, entry := range in.moreReads {
			latest = max(latest, board[entry])
		}
		if w.Awaits > 0 { // a value that comes at the commit must not land on a newer one
			for _, entry := range in.writes {
				latest = max(latest, board[entry]&unanswered)
			}
		}
		if guard := board[in.guard]; in.first != nil && guard != 0 {
			latest = max(latest, guard+stampOf(int64(s.gpu.GuardLatency), 0))
		} else {
			latest = max(latest, guard)
		}
		if latest >= unanswered {
			s.parked |= sl.bit
			return Never
		}
		if in.first != nil {
			sl.in, sl.step, sl.pc = in, in.first, pc
			readyAt := latest.cycle()
			if in.chunk != sl.chunk {
				readyAt = max(readyAt, s.fetch(sl))
			}
			if cause := latest.pc(); latest.cycle() > sl.clock {
				s.stall(sl, latest.cycle(), s.code[cause].stall, pc, cause)
			}
			return readyAt
		}
		if event := s.Core.Step(w); event == warp.Computed {
			sl.produce(in, latest)
		} else if !s.afterFree(sl, pc, event) {
			return Never
		}
	}
}

// afterFree handles a free instruction that is more than arithmetic, and reports
// whether the warp goes on.
func (s *SM) afterFree(sl *slot, pc int32, event warp.Event) bool {
	switch event {
	case warp.Slept:
		s.stall(sl, sl.clock+s.Core.Sleep, profile.Sleeping, pc, -1)
	case warp.Arrived, warp.Exited, warp.Failed:
		sl.pc = pc
		return s.control(sl, event, sl.clock)
	}
	if s.Core.Work > s.MaxWork {
		s.Failure = ir.Errorf(ir.LimitExceeded, s.machine.LineOf(pc), "the launch passed the limit of %d units of simulated work", s.MaxWork)
	}
	return s.Failure == nil
}
