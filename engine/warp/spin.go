package warp

import (
	"hash/maphash"
	"sync/atomic"

	"warplab/engine/lanes"
)

// Telling a deadlock from a slow spin. During a probe, every write is compared
// with what it replaces, and each warp looks for a repeat of its own state at
// its back edges. If memory stood still and a warp came back to a state that it
// had been in, it will go round that way for ever, unless another warp changes
// memory. When that holds for every warp that is not stuck at a barrier, none will.

type probe struct {
	running bool
	number  int64
	changed atomic.Bool // global memory
}

// cycleFinder is Brent's algorithm over hashes of a warp's state.
type cycleFinder struct {
	probe       int64
	saved       uint64
	steps, span int
	found       *loop
	watching    int32 // the last instruction seen to decide a loop, plus 1
}

func (f *cycleFinder) visit(probe int64, w *Warp, ops []op) {
	l, nest := ops[w.PC].loop, ops[w.PC].nest
	if f.probe != probe {
		*f = cycleFinder{probe: probe}
	}
	if l.polls || f.watching == 0 {
		f.watching = l.watches + 1
	}
	if f.found != nil {
		return
	}
	state, timed := w.hash(ops)
	if f.span > 0 && state == f.saved && !timed {
		f.found = nest
	} else if f.steps++; f.steps > f.span {
		f.saved, f.steps, f.span = state, 0, 2*f.span+1
	}
}

// stateSeed decides no result: hashes are only ever compared with each other.
var stateSeed = maphash.MakeSeed()

// hash digests what decides a warp's future, and says if the clock does too.
func (w *Warp) hash(ops []op) (h uint64, timed bool) {
	mix := func(v uint64) {
		h = (h ^ v) * 0x9E3779B97F4A7C15
		h ^= h >> 29
	}
	add := func(p path) {
		mix(uint64(p.pc)<<34 | uint64(p.state)<<32 | uint64(p.mask))
		if nest := ops[p.pc].nest; nest != nil {
			timed = timed || nest.timed
			for _, o := range nest.steering {
				var values lanes.Wide
				blend(values.Vec(), w.vec(ref(o.Index)*vecBytes), o.Class, p.mask)
				mix(maphash.Bytes(stateSeed, bytesOf(values.Vec(), 4*o.Class.Slots())))
			}
		}
	}
	mix(uint64(w.polls))
	add(path{pc: w.PC, mask: w.Mask})
	for _, p := range w.stack {
		add(p)
	}
	return h, timed
}

// StartProbe begins to look for a deadlock. It comes just after a commit.
func (m *Machine) StartProbe(cores []*Core) {
	m.probe.running = true
	m.probe.number++
	m.probe.changed.Store(false)
	for _, c := range cores {
		c.changed = false
	}
}

// EndProbe stops looking.
func (m *Machine) EndProbe() { m.probe.running = false }

// Verdict is what a probe has seen so far.
type Verdict uint8

// The verdicts.
const (
	Undecided Verdict = iota
	Alive
	Stuck
)

// Verdict judges the running probe, just after a commit.
func (m *Machine) Verdict(cores []*Core) Verdict {
	if m.probe.changed.Load() {
		return Alive
	}
	for _, c := range cores {
		if c.changed {
			return Alive
		}
	}
	for _, c := range cores {
		for _, b := range c.Blocks {
			for _, w := range b.Warps {
				if w != nil && !w.spins(m.probe.number) && (!w.AtBarrier || b.stirred == m.probe.number) {
					return Undecided
				}
			}
		}
	}
	return Stuck
}

func (w *Warp) spins(probe int64) bool { return w.cycle.probe == probe && w.cycle.found != nil }
