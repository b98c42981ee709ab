package sm

import (
	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// A stamp says when a register's value is ready, and which op makes it. The
// cycle is in the high bits, so the latest of several is their maximum.
type stamp uint64

const opBits = 22

// The limits that a stamp sets.
const (
	MaxCycles       = 1 << 40
	MaxInstructions = 1 << opBits
)

// TooLong is the error for a launch that passes MaxCycles.
func TooLong(line ir.Line) error {
	return ir.Errorf(ir.LimitExceeded, line, "the launch passed the limit of %d cycles", int64(MaxCycles))
}

// unanswered is set in the stamp of a result that L2 has yet to answer.
const unanswered stamp = 1 << 63

func stampOf(cycle int64, op int32) stamp { return stamp(cycle)<<opBits | stamp(op) }

func (t stamp) cycle() int64 { return int64(t >> opBits) }

func (t stamp) op() int32 { return int32(t & (MaxInstructions - 1)) }

// produce notes when an op's results are ready. An earlier write that is still
// on its way, for other lanes, counts too.
func (sl *slot) produce(o *op, t stamp) {
	entry := &sl.scoreboard[o.write]
	if *entry = max(*entry, t|*entry&unanswered); o.wide {
		for _, other := range o.writes {
			sl.scoreboard[other] = max(sl.scoreboard[other], t|sl.scoreboard[other]&unanswered)
		}
	}
}

// produceAt is produce for a result that memory gives at a cycle.
func (sl *slot) produceAt(o *op, cycle int64) { sl.produce(o, stampOf(cycle, o.result.op())) }

// advance takes a warp to its next op that needs an issue slot, running the free
// ones on the way, and moves its clock to when that one's operands are ready. It
// returns that cycle, which may be past; or Never if the warp must wait for
// something whose time is not known.
func (s *SM) advance(sl *slot, o *op) int64 {
	for board := sl.scoreboard; ; {
		if sl.op, sl.awaits = o, sl.warp.Awaits > 0; o.unhindered && !sl.awaits && o.chunk == sl.chunk {
			return sl.clock
		}
		latest := max(board[o.reads[0]], board[o.reads[1]], board[o.reads[2]], board[o.guard]+o.guardDelay)
		if o.wide || sl.awaits {
			latest = max(latest, sl.otherHazards(o))
		}
		if latest >= unanswered {
			s.parked |= sl.bit
			return Never
		}
		if !o.free {
			readyAt := latest.cycle()
			if o.chunk != sl.chunk {
				readyAt = max(readyAt, s.fetch(sl))
			}
			s.stallFor(sl, latest)
			return readyAt
		}
		if o.Op == ir.OpSleep { // a sleep begins once its length is known
			s.stallFor(sl, latest)
		}
		if sl.produce(o, latest); o.runs == 0 {
			o = o.next
		} else if event := s.Core.Steps(sl.warp, o.runs); s.afterFree(sl, event) {
			o = s.opAt(sl.warp)
		} else {
			return Never
		}
	}
}

// stallFor holds a warp's op until a result is there.
func (s *SM) stallFor(sl *slot, result stamp) {
	if result.cycle() > sl.clock {
		maker := &s.ops[result.op()]
		s.stall(sl, result.cycle(), maker.stall, sl.op.pc, maker.pc)
	}
}

// holdRegisters notes a store that leaves the queue at a cycle. From CC 7.0 it reads its registers only then.
func (s *SM) holdRegisters(sl *slot, leaves int64) {
	if wait := int64(s.gpu.StoreReadLatency); wait > 0 && !s.machine.Program.Declared {
		sl.storeRead = stampOf(leaves+wait, sl.op.index)
	}
}

// awaitStores holds a warp that has branched back over a store, since the next turn writes that store's
// registers. Within a turn the compiler finds others.
func (s *SM) awaitStores(sl *slot) {
	if sl.storeRead.cycle() > sl.clock && sl.warp.PC <= s.ops[sl.storeRead.op()].pc {
		s.stallFor(sl, sl.storeRead)
	}
}

func (s *SM) opAt(w *warp.Warp) *op { return s.entries[w.PC] }

func (sl *slot) otherHazards(o *op) (latest stamp) {
	for _, entry := range o.moreReads {
		latest = max(latest, sl.scoreboard[entry])
	}
	if sl.warp.Awaits > 0 { // a value that comes at the commit must not land on a newer one
		for _, entry := range o.writes {
			latest = max(latest, sl.scoreboard[entry]&unanswered)
		}
	}
	return latest
}

// afterFree handles what a free instruction did, and reports whether the warp goes on.
func (s *SM) afterFree(sl *slot, event warp.Event) bool {
	switch event {
	case warp.Slept:
		s.stall(sl, sl.clock+s.Core.Sleep, profile.Sleeping, sl.op.pc, -1)
	case warp.Arrived, warp.Exited, warp.Failed:
		return s.control(sl, event, sl.clock)
	}
	if sl.clock > MaxCycles {
		s.Failure = TooLong(s.machine.LineOf(sl.op.pc))
	}
	if s.Core.Work > s.MaxWork {
		s.Failure = ir.Errorf(ir.LimitExceeded, s.machine.LineOf(sl.op.pc), "the launch passed the limit of %d units of simulated work", s.MaxWork)
	}
	return s.Failure == nil
}
