package sm

import (
	"cmp"
	"math/big"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/isa"
	"warplab/engine/memory"
	"warplab/engine/profile"
)

// From CC 7.0 no hardware watches for arithmetic's results. The compiler knows
// the latencies, and writes into each instruction how long the warp must pause
// after it. The pause is the same when the warp has been held up before, so a
// busy scheduler waits more than it needs to. Only results whose time varies, such
// as loads, go through the scoreboard.

// longestPause is the most cycles that an instruction can hold.
const longestPause = 15

// planPauses follows one warp through the code, as if it never waited for
// anything else, and gives each op its pause.
func (m *Model) planPauses() {
	var (
		now   int64 // when last issued
		last  *op
		ready = make([]stamp, m.scoreboardSize())
		gates [maxGates]stamp
	)
	for i := range m.ops {
		o := &m.ops[i]
		until := ready[o.guard] + o.guardDelay
		for _, entry := range o.operands() {
			until = max(until, ready[entry])
		}
		if !o.free {
			if until = max(until, gates[o.gate]); last != nil {
				pause := max(until.cycle()-now, m.leastPause(last))
				if last.waiter, last.awaited = o.pc, m.ops[until.op()].pc; last.Op == ir.OpBranch || last.Op == ir.OpExit {
					last.fallPause = int32(pause)
				} else {
					last.pause = int32(pause)
				}
				now += pause
			}
			last, until, gates[o.gate] = o, o.result+stampOf(now, 0), stampOf(now+int64(o.holds[again].unit)>>memory.TickBits, o.index)
		}
		if o.gate >= gateShared { // only its own pause spaces a warp's accesses; the queue takes one a cycle
			o.holds = [2]hold{}
		}
		for _, entry := range o.results() {
			if ready[entry] = until; o.varies() {
				ready[entry] = 0
			}
		}
	}
}

// leastPause is longer for what might change the warp's course.
func (m *Model) leastPause(o *op) int64 {
	if o.gate == gate(arch.UnitControl) && (o.Op != ir.OpNop || isa.Overhead(o.Aux) == isa.Converge || isa.Overhead(o.Aux) == isa.Break) {
		return max(int64(m.gpu.FallLatency), m.issueCycles)
	}
	return m.issueCycles
}

// varies reports whether an op's result goes through the scoreboard.
func (o *op) varies() bool { return o.stall != profile.Wait || o.result.cycle() > longestPause }

func (o *op) operands() []int32 { return slices.Concat(o.reads[:], o.moreReads, []int32{o.guard}) }

func (o *op) results() []int32 { return append(slices.Clip(o.writes), o.write) }

// findUnhindered marks the ops that need no look at the scoreboard, and links
// those that need nothing but their pause.
func (m *Model) findUnhindered() {
	waits := m.findWaits()
	var last *op
	for i := range m.ops {
		o := &m.ops[i]
		o.unhindered = !o.free && !waits[i]
		if last != nil && o.unhindered && last.chunk == o.chunk {
			last.then = o
		}
		if o.runs > 0 || o.varies() || o.free && waits[i] {
			last = nil
		} else if !o.free {
			last = o
		}
	}
}

// findWaits tells of each op whether, on some way through the code, it is the
// first to read a result that varies.
func (m *Model) findWaits() []bool {
	waits, arriving := make([]bool, len(m.ops)), map[int32]*big.Int{} // the entries still pending, by a branch's target op
	for changed := true; changed; {
		changed = false
		pending := new(big.Int)
		for i := range m.ops {
			o := &m.ops[i]
			if from := arriving[o.index]; from != nil {
				pending.Or(pending, from)
			}
			for _, entry := range o.operands() {
				if pending.Bit(int(entry)) == 1 {
					if waits[i] = true; !o.free {
						pending.SetBit(pending, int(entry), 0)
					}
				}
			}
			for _, entry := range o.results() {
				if o.varies() || o.free && waits[i] {
					pending.SetBit(pending, int(entry), 1)
				}
			}
			if o.Op == ir.OpBranch {
				target := m.entries[o.Target].index
				before := cmp.Or(arriving[target], new(big.Int))
				after := new(big.Int).Or(before, pending)
				arriving[target], changed = after, changed || o.Target <= o.pc && after.Cmp(before) != 0
			}
		}
	}
	return waits
}
