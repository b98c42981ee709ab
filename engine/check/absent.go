package check

import (
	"math/bits"

	"warplab/engine/ir"
	"warplab/engine/warp"
)

// Threads that do not come to a barrier or a collective.
//
// Hardware does not wait for a thread that has exited, and kernels rely on it:
// they return early where there is no data. That is no finding. It is one if a
// thread went round the instruction instead, which shows in one of three ways: it
// comes to another barrier, it writes memory in the code that follows, or it
// exits although the kernel has no return statement.

// lastWrite is a warp's latest instruction that wrote memory.
type lastWrite struct {
	pc    int32
	lanes uint32
}

func (l *lastWrite) note(pc int32, lanes uint32) {
	if l.pc != pc {
		*l = lastWrite{pc: pc}
	}
	l.lanes |= lanes
}

// departure stands for the threads of a group that have exited.
type departure struct {
	any    bool
	thread thread
	wrote  int32 // the furthest instruction at which one of them wrote memory, or -1
}

func (d *departure) add(other departure) {
	if !d.any || other.wrote > d.wrote {
		*d = other
	}
}

// attendance is who has come to a block's next barrier.
type attendance struct {
	arrived bool
	pc      int32
	first   thread
	gone    departure
}

// strays is the lanes of a warp that are not with the others.
type strays struct {
	gone departure
	// Before CC 7.0 nothing waits for lanes on another path. Whether those lanes
	// were on their way to return shows only later.
	skipping  uint32
	skipped   int32
	skippedBy thread
}

// wentRound reports whether threads exited after going round an instruction.
func (c *Checker) wentRound(d departure, pc int32) bool {
	return d.any && (c.m.Program.NeverReturns || d.wrote > pc && c.flow.follows(d.wrote, pc))
}

func (c *watcher) noteSkipped(pc int32, present, absent thread) {
	c.notes.add(topic{skipped, pc, pc, 0}, example{0, present, absent}, 1)
}

func (c *watcher) checkExit(w *warp.Warp, mask uint32) {
	b, state := stateOf(w)
	departing := func(mask uint32) departure {
		if wrote := state.wrote.lanes & mask; wrote != 0 {
			return departure{true, state.first + thread(lowest(wrote)), state.wrote.pc}
		}
		return departure{true, state.first + thread(lowest(mask)), -1}
	}
	if late := mask & state.skipping; late != 0 && c.wentRound(departing(late), state.skipped) {
		c.noteSkipped(state.skipped, state.skippedBy, departing(late).thread)
	}
	state.skipping &^= mask
	state.gone.add(departing(mask))
	b.gone.add(departing(mask))
}

// checkArrival sees lanes come to a barrier that is for the whole block.
func (c *watcher) checkArrival(w *warp.Warp, number int, mask uint32) {
	b, state := stateOf(w)
	me := state.first + thread(lowest(mask))
	if late := mask & state.skipping; late != 0 {
		c.noteApart(state.skipped, w.PC, state.skippedBy, state.first+thread(lowest(late)))
		state.skipping &^= late
	}
	if c.lockstep && mask != w.Live {
		state.skipping, state.skipped, state.skippedBy = w.Live&^mask, w.PC, me
	}
	// Code that names its barriers may mean to reach one from several places.
	if number != 0 && number != warp.GridBarrier {
		return
	}
	if !b.arrived {
		b.arrived, b.pc, b.first = true, w.PC, me
	} else if code := c.m.Program.Code; b.pc != w.PC && code[b.pc].Line != code[w.PC].Line {
		c.noteApart(b.pc, w.PC, b.first, me)
	}
}

func (c *watcher) noteApart(pc, otherPC int32, t, other thread) {
	if code := c.m.Program.Code; code[pc].Op.Collective() || code[pc].Line == code[otherPC].Line {
		c.noteSkipped(pc, t, other)
		return
	}
	c.notes.add(topic{apart, pc, otherPC, 0}, example{0, t, other}, 1)
}

func (c *watcher) checkPassage(b *blockState) {
	if b.arrived && c.wentRound(b.gone, b.pc) {
		c.noteSkipped(b.pc, b.first, b.gone.thread)
	}
	b.arrived = false
}

// checkCollective sees a collective that only part of a warp takes part in.
func (c *watcher) checkCollective(w *warp.Warp, in *ir.Instr, present, missing, absent uint32) {
	_, state := stateOf(w)
	me := state.first + thread(lowest(present))
	var named uint32
	for lane := range each(present & w.Mask) {
		named |= uint32(c.m.Operand(w, len(in.Src)-1, lane))
	}
	if present&w.Mask == 0 { // they were waiting, and others ran
		named = uint32(c.m.Operand(w, len(in.Src)-1, lowest(present)))
	}
	switch away := named &^ present; {
	case missing != 0:
		c.noteSkipped(w.PC, me, state.first+thread(lowest(missing)))
	case away>>state.gone.thread.lane()&1 != 0 && c.wentRound(state.gone, w.PC):
		c.noteSkipped(w.PC, me, state.gone.thread)
	case absent != 0 && (away != 0 || usesAbsent(in.Mode, present, absent)):
		reader := state.first + thread(lowest(absent))
		c.notes.add(topic{noSource, w.PC, w.PC, 0}, example{0, reader, reader}, int64(bits.OnesCount32(absent)))
	case c.lockstep && away&w.Live != 0:
		state.skipping, state.skipped, state.skippedBy = away&w.Live, w.PC, me
	}
}

// usesAbsent guesses whether values from outside a shuffle's mask will be used.
// In a sum by shifts, the lanes at the far end always get one and drop it.
func usesAbsent(mode ir.Mode, present, absent uint32) bool {
	switch mode {
	case ir.ShuffleDown:
		return absent>>lowest(present)&1 != 0
	case ir.ShuffleUp:
		return absent>>highest(present)&1 != 0
	}
	return true
}
