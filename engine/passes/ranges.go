package passes

import (
	"math"

	"warplab/engine/ir"
)

// mostOnAxis bounds a launch's threads along one axis. The engine refuses more.
const mostOnAxis = 1 << 30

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
	r := ranger{facts: facts{function: f, now: make([]interval, f.count)}}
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

func (r *facts) ofOperand(v *value) interval {
	switch o := v.operand; o.Kind {
	case ir.KindParam:
		if p := r.kernel.Params[o.Index]; p.Bounded && (interval{p.Min, p.Max}).within(whole(v.class)) {
			return interval{p.Min, p.Max}
		}
	case ir.KindLaunch:
		return r.ofSpecial(ir.Mode(o.Index))
	}
	return whole(v.class)
}

func (r *facts) ofSpecial(m ir.Mode) interval {
	const mostThreads, mostBlocksYZ = 1024, 65535
	switch m {
	case ir.BlockDimX, ir.BlockDimY, ir.BlockDimZ, ir.SMCount:
		return interval{1, mostThreads}
	case ir.ThreadX, ir.ThreadY, ir.ThreadZ, ir.WarpID, ir.SMID:
		return interval{0, mostThreads - 1}
	case ir.GridDimX:
		return interval{1, mostOnAxis}
	case ir.GridDimY, ir.GridDimZ:
		return interval{1, mostBlocksYZ}
	case ir.BlockX, ir.DynamicShared:
		return interval{0, mostOnAxis - 1}
	case ir.BlockY, ir.BlockZ:
		return interval{0, mostBlocksYZ - 1}
	case ir.LaneID:
		return interval{0, 31}
	}
	return anything
}

// transfer bounds v from its arguments, which it looks into depth levels deep.
func (r *facts) transfer(v *value, depth int) interval {
	result := anything
	switch m := v.maker(); {
	case v.op == ir.OpRead:
		result = r.ofSpecial(v.mode)
	case m.op == ir.OpLoad && !m.typ.Float():
		result = limitsOf(m.typ)
	case v.op == ir.OpSelect:
		result = r.ofSelect(v, depth)
	case !v.op.Arithmetic() || v.typ.Float() || v.from.Float() || v.is(ir.Saturate) || v.guarded:
	case v.comparesIntegers():
		result = r.ofCompare(v, depth)
	default:
		var a [3]interval
		for i, arg := range v.args {
			if a[i] = r.at(arg, depth); a[i].empty() {
				return nothing
			}
		}
		result = r.ofInteger(v, a[0], a[1], a[2])
	}
	if !result.within(whole(v.class)) {
		return whole(v.class)
	}
	return result
}

func (r *facts) ofSelect(v *value, depth int) interval {
	result := nothing
	for i, arm := range v.args[:2] {
		mark := r.mark()
		if depth > 0 {
			r.assume(v.args[2], i == 0, 2)
		}
		result = result.union(r.at(arm, min(depth, 1)))
		r.forget(mark)
	}
	return result
}

func (r *facts) ofCompare(v *value, depth int) interval {
	x, y := r.at(v.args[0], depth), r.at(v.args[1], depth)
	if x.empty() || y.empty() || !v.typ.Signed() && (x.lo < 0 || y.lo < 0) {
		return anything
	}
	d := r.difference(v.args[0], v.args[1], depth)
	switch {
	case d.empty():
	case implies(d, v.mode):
		return exactly(1)
	case implies(d, negated[v.mode]):
		return exactly(0)
	}
	return anything
}

// implies reports whether every x - y in d makes "x mode y" true.
func implies(d interval, mode ir.Mode) bool {
	if mode == ir.Ne {
		return d.lo > 0 || d.hi < 0
	}
	return d.within(differences[mode])
}

var differences = [...]interval{
	ir.Eq: {0, 0}, ir.Ne: anything, ir.Lt: {math.MinInt64, -1}, ir.Le: {math.MinInt64, 0}, ir.Gt: {1, math.MaxInt64}, ir.Ge: {0, math.MaxInt64},
}

func (r *facts) ofInteger(v *value, a, b, c interval) interval {
	ordered := v.typ.Signed() || a.lo >= 0 && b.lo >= 0
	switch {
	case v.op == ir.OpAdd:
		return a.add(b)
	case v.op == ir.OpSub:
		if d := a.subtract(b); d != anything {
			return d.meet(r.difference(v.args[0], v.args[1], 0))
		}
	case v.op == ir.OpNeg:
		return a.negate()
	case v.op == ir.OpMul:
		return a.multiply(b).meet(ofAxis(v))
	case v.op == ir.OpMadWide:
		return a.as(v.typ).multiply(b.as(v.typ)).meet(ofAxis(v)).add(c)
	case v.op == ir.OpAnd || v.op == ir.OpOr || v.op == ir.OpXor:
		return a.bitwise(v.op, b)
	case v.op == ir.OpShl || v.op == ir.OpShr:
		return a.shift(v.op, v.typ, b)
	case v.op == ir.OpPopc || v.op == ir.OpClz:
		return interval{0, 64}
	case v.op == ir.OpLow:
		return a
	case v.op == ir.OpHigh:
		return interval{a.lo >> 32, a.hi >> 32}
	case v.op == ir.OpConvert && v.from.Size() < 8:
		if a = a.as(v.from); v.typ.Size() < 4 {
			return a.as(v.typ)
		}
		return a
	case v.op == ir.OpRem && !ordered && b.lo > 0:
		return interval{0, b.hi - 1}
	case !ordered:
	case v.op == ir.OpDiv || v.op == ir.OpRem:
		return a.divide(v.op, b)
	case v.op == ir.OpMin:
		return interval{min(a.lo, b.lo), min(a.hi, b.hi)}
	case v.op == ir.OpMax:
		return interval{max(a.lo, b.lo), max(a.hi, b.hi)}
	case v.op == ir.OpAbs && a.lo > math.MinInt64:
		return interval{0, max(a.hi, -a.lo)}
	}
	return anything
}

// ofAxis bounds the products that count a launch's threads along x.
func ofAxis(product *value) interval {
	x, y := product.args[0].core().launchNumber(), product.args[1].core().launchNumber()
	if x != ir.BlockDimX {
		x, y = y, x
	}
	switch {
	case x == ir.BlockDimX && y == ir.BlockX:
		return interval{0, mostOnAxis - 1}
	case x == ir.BlockDimX && y == ir.GridDimX:
		return interval{1, mostOnAxis}
	}
	return anything
}
