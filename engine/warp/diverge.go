package warp

import (
	"math"
	"slices"

	"warplab/engine/profile"
)

// Divergence. When a warp's lanes disagree at a branch, one group runs while the
// others wait on the reconvergence stack. The stack is ordered by PC and the
// lowest runs first, so the group that is behind catches up, and groups merge
// where they meet.
//
// Before CC 7.0 that is the whole rule, and a lane that spins on a lock starves
// the lane that holds it. From 7.0 a group that keeps polling memory gives way
// to the others, and groups wait for each other at barriers and collectives.

// path is a group of lanes at one PC.
type path struct {
	pc    int32
	mask  uint32
	state pathState
}

type pathState uint8

const (
	runnable pathState = iota
	gaveWay
	atBarrier
	atCollective
)

// pollsBeforeGivingWay is how many turns of a polling loop a group takes in a row.
const pollsBeforeGivingWay = 2

// next moves the running lanes to the following instruction.
func (w *Warp) next() {
	if w.PC++; w.PC >= w.rejoin {
		w.reconverge()
	}
}

func (w *Warp) reconverge() {
	w.push(path{pc: w.PC, mask: w.Mask})
	w.pop()
}

// push puts lanes on the stack, whose top is its end.
func (w *Warp) push(p path) {
	if p.mask == 0 {
		return
	}
	at := len(w.stack)
	for ; at > 0 && w.stack[at-1].pc <= p.pc; at-- {
		if other := &w.stack[at-1]; other.pc == p.pc && (other.state == p.state || max(other.state, p.state) == gaveWay) {
			other.mask |= p.mask
			other.state = p.state
			return
		}
	}
	if at == len(w.stack) {
		w.stack = append(w.stack, p)
		return
	}
	w.stack = slices.Insert(w.stack, at, p)
}

// pop runs the lowest group that can run, and reports whether there is one.
func (w *Warp) pop() bool {
	at := w.lowest(runnable, len(w.stack))
	if at < 0 {
		if w.lowest(gaveWay, len(w.stack)) < 0 {
			return false
		}
		w.wake(gaveWay, 0)
		at = w.lowest(runnable, len(w.stack))
	}
	w.PC, w.Mask, w.rejoin = w.stack[at].pc, w.stack[at].mask, math.MaxInt32
	w.stack = append(w.stack[:at], w.stack[at+1:]...)
	if below := w.lowest(runnable, at); below >= 0 {
		w.rejoin = w.stack[below].pc
	}
	return true
}

// lowest finds the group in a state that is nearest the top of stack[:top], or -1.
func (w *Warp) lowest(state pathState, top int) int {
	for top--; top >= 0 && w.stack[top].state != state; top-- {
	}
	return top
}

// wake makes the groups in a state runnable, skip instructions further on.
func (w *Warp) wake(state pathState, skip int32) {
	for {
		at := w.lowest(state, len(w.stack))
		if at < 0 {
			return
		}
		p := w.stack[at]
		w.stack = append(w.stack[:at], w.stack[at+1:]...)
		w.push(path{pc: p.pc + skip, mask: p.mask})
	}
}

// block parks the lanes in mask at the current instruction; the others go on.
func (w *Warp) block(mask uint32, state pathState) {
	w.push(path{pc: w.PC + 1, mask: w.Mask &^ mask})
	w.push(path{pc: w.PC, mask: mask, state: state})
}

func (c *Core) branch(w *Warp, o *op, taken uint32) Event {
	event, state := Jumped, runnable
	if taken != w.Mask {
		event = Diverged
		c.Tally.Counters[w.PC].Count[profile.DivergentBranches]++
		w.push(path{pc: w.PC + 1, mask: w.Mask &^ taken})
	}
	if o.loop != nil {
		if c.m.probe.running && !c.changed {
			w.cycle.visit(c.m.probe.number, w, c.ops)
		}
		if o.loop.polls && len(w.stack) > 0 && c.m.GPU.IndependentLanes() {
			if w.polls++; w.polls >= pollsBeforeGivingWay && event == Jumped {
				w.polls, state = 0, gaveWay
			} else if event == Diverged {
				w.polls = 0 // lanes are getting through
			}
		}
	}
	if event == Jumped && state == runnable && o.Target < w.rejoin {
		w.PC = o.Target
		return Jumped
	}
	w.push(path{pc: o.Target, mask: taken, state: state})
	w.pop()
	return event
}

// switchPath finds lanes to run after the running ones have exited or blocked.
func (c *Core) switchPath(w *Warp) Event {
	if w.lowest(atCollective, len(w.stack)) >= 0 {
		c.retryCollectives(w)
	}
	if w.pop() {
		return Diverged
	}
	return c.arrive(w)
}
