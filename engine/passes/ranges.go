package passes

import "warplab/engine/ir"

// finding is what the range analysis knows where a value is computed.
type finding struct {
	result interval
	args   [2]interval
	passes bool // a check that cannot fail
	small  bool // a check whose operands fit 32 bits
}

// ranger bounds every integer. It walks the dominator tree with the facts that
// the branches on the way have established, until the loops' bounds hold.
type ranger struct {
	facts
	forward, backward, assumed []interval // what reaches a phi, and what its back edge was taken to bring
	findings                   []finding  // filled by the last walk
}

func (f *function) findRanges() []finding {
	r := ranger{function: f, now: make([]interval, f.count)}
	for _, v := range f.constants {
		r.now[v.id] = r.ofOperand(v)
	}
	var phis []*value
	for _, b := range f.blocks {
		phis = append(phis, b.phis...)
	}
	r.forward, r.backward, r.assumed = make([]interval, f.count), make([]interval, f.count), make([]interval, f.count)
	for _, phi := range phis {
		r.assumed[phi.id] = nothing
	}
	const patience = 16
	for round, stable := 0, len(f.loops) == 0 && !f.irreducible; !stable; round++ {
		r.walk(phis)
		stable = true
		for _, phi := range phis {
			old := r.assumed[phi.id]
			if grown := old.union(r.backward[phi.id]); round == patience {
				r.assumed[phi.id], stable = anything, false
			} else if !grown.empty() && grown != old {
				r.assumed[phi.id], stable = grown.widen(old), false
			}
		}
		if stable { // take back what widening gave away
			r.assumed, r.backward = r.backward, r.assumed
		}
	}
	r.findings = make([]finding, f.count)
	r.walk(phis)
	return r.findings
}

func (r *ranger) walk(phis []*value) {
	for _, phi := range phis {
		r.forward[phi.id], r.backward[phi.id] = nothing, nothing
	}
	r.walkDominance(func(b *block) func() {
		mark := r.mark()
		if len(b.preds) == 1 {
			r.cross(b.preds[0], b)
		}
		b.each(r.define)
		for _, s := range b.succs {
			r.feedPhis(b, s)
		}
		return func() { r.forget(mark) }
	})
}

func (r *ranger) feedPhis(b, s *block) {
	if len(s.phis) == 0 {
		return
	}
	defer r.forget(r.mark())
	r.cross(b, s)
	reaching := r.forward
	if s.index <= b.index {
		reaching = r.backward
	}
	for _, phi := range s.phis {
		if a := phi.along(b); !a.undefined {
			reaching[phi.id] = reaching[phi.id].union(r.at(a, 1))
		}
	}
}

func (r *ranger) define(v *value) {
	depth := 1
	if r.findings != nil {
		depth = 3
	}
	switch v.op {
	case opPhi:
		r.now[v.id] = r.forward[v.id].union(r.assumed[v.id]).meet(whole(v.class))
		r.relateCounter(v)
	case ir.OpCheck:
		r.check(v)
		return
	default:
		r.now[v.id] = r.transfer(v, depth)
	}
	for _, part := range v.parts {
		r.now[part.id] = r.transfer(part, 0)
	}
	if r.findings == nil {
		return
	}
	found := &r.findings[v.id]
	found.result = r.now[v.id]
	if v.op.Arithmetic() {
		for i, a := range v.args[:min(len(v.args), 2)] {
			found.args[i] = r.at(a, depth)
		}
	}
}

// check tries to prove a bounds check. After it, the indices are known to fit 32
// bits. No more is concluded, so that no check comes to rely on another's place.
func (r *ranger) check(v *value) {
	passes, small := true, true
	for i := 0; i+1 < len(v.args); i += 2 {
		index, extent := r.at(v.args[i], 3), r.at(v.args[i+1], 1)
		passes = passes && !index.empty() && !extent.empty() && index.lo >= -max(extent.lo, 0) && r.difference(v.args[i], v.args[i+1], 3).hi < 0
		small = small && !index.empty() && index.fits(ir.S32) && extent.fits(ir.S32)
	}
	if r.findings != nil {
		r.findings[v.id] = finding{passes: passes, small: small}
	}
	for i := 0; i+1 < len(v.args) && !v.guarded; i += 2 {
		if r.at(v.args[i+1], 1).fits(ir.S32) {
			r.tighten(v.args[i], limitsOf(ir.S32))
		}
	}
}
