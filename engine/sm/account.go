package sm

import (
	"warplab/engine/arch"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// Every cycle of a warp's life goes to one state. A slot's clock marks how far
// the account has got.

// Tally is one goroutine's share of the counters.
type Tally struct {
	*warp.Tally
	model *Model
	turns []turns // by op
}

// turns counts an op's issues, and the cycles for which warps were ready for it.
// The board offers a warp in each of those unless its gate is shut, and an offer
// either ends in an issue or is a cycle of not being selected.
type turns struct{ issues, waited, offers int64 }

func (t *turns) add(issues, waited int64, offers *uint8) {
	t.issues, t.waited, t.offers, *offers = t.issues+issues, t.waited+waited, t.offers+int64(*offers), 0
}

// NewTally extends a tally to timing.
func (m *Model) NewTally(t *warp.Tally) *Tally {
	// The padding keeps two goroutines' counts out of one cache line.
	return &Tally{t, m, make([]turns, len(m.ops), len(m.ops)+4)}
}

var throttles = [maxGates]profile.State{
	arch.UnitFP32: profile.MathPipeThrottle, arch.UnitInt: profile.MathPipeThrottle, arch.UnitIntMul: profile.MathPipeThrottle,
	arch.UnitFP64: profile.MathPipeThrottle, arch.UnitHalf: profile.MathPipeThrottle, arch.UnitSpecial: profile.MathPipeThrottle,
	arch.UnitUniform: profile.MathPipeThrottle, arch.UnitControl: profile.MathPipeThrottle,
	arch.UnitRead: profile.MIOThrottle, gateShared: profile.MIOThrottle, gateGlobal: profile.LGThrottle,
}

// Close turns the counts of turns into states.
func (t *Tally) Close() {
	for i, n := range t.turns {
		o := &t.model.ops[i]
		states, passed := &t.Counters[o.pc].States, n.offers-n.issues
		states[profile.Issued] += n.issues * t.model.issueCycles
		states[profile.NotSelected] += passed
		states[throttles[o.gate]] += n.waited - passed
		t.Counters[o.waiter].States[profile.Wait] += n.issues * (int64(o.pause) - t.model.issueCycles)
	}
}

// stall accounts for a warp's cycles up to until, if its clock is not past that.
func (s *SM) stall(sl *slot, until int64, state profile.State, pc, cause int32) {
	if until <= sl.clock {
		return
	}
	s.counters[pc].States[state] += until - sl.clock
	from := sl.clock
	if sl.clock = until; s.history != nil {
		s.record(sl.home, sl, profile.Span{Start: from, PC: pc, Cause: cause, State: state}, until)
	}
}
