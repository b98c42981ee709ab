package passes

import (
	"math"
	"slices"

	"warplab/engine/ir"
)

// facts is what is known about integers at one place in the code.
type facts struct {
	*function
	now       []interval // by value
	undo      []bound
	relations []relation
}

type bound struct {
	id  int32
	was interval
}

// relation bounds x - y.
type relation struct {
	x, y       *value
	difference interval
}

// recentRelations is how many relations a question looks through.
const recentRelations = 16

type factMark struct{ undo, relations int }

func (r *facts) mark() factMark { return factMark{len(r.undo), len(r.relations)} }

func (r *facts) forget(m factMark) {
	for _, b := range slices.Backward(r.undo[m.undo:]) {
		r.now[b.id] = b.was
	}
	r.undo, r.relations = r.undo[:m.undo], r.relations[:m.relations]
}

// at bounds v here. Facts learnt since v was computed may say more about its
// arguments, so it looks depth levels into them.
func (r *facts) at(v *value, depth int) interval {
	if n, ok := v.immediate(); ok {
		return exactly(n)
	}
	known := r.now[v.id]
	switch {
	case v.extends(ir.S32):
		return known.meet(r.at(v.args[0], depth))
	case depth > 0 && v.op.Arithmetic() && v.class != ir.ClassPred:
		return known.meet(r.transfer(v, depth-1))
	}
	return known
}

func (r *facts) tighten(v *value, to interval) {
	v = v.core()
	r.undo = append(r.undo, bound{v.id, r.now[v.id]})
	r.now[v.id] = r.now[v.id].meet(to)
}

// core is v before it was extended by its sign.
func (v *value) core() *value {
	if v.extends(ir.S32) {
		return v.args[0]
	}
	return v
}

// cross learns from taking the edge from b to s.
func (r *facts) cross(b, s *block) {
	if b.cond != nil {
		r.assume(b.cond, s == b.succs[0], 6)
	}
}

func (r *facts) assume(cond *value, holds bool, depth int) {
	switch {
	case depth == 0:
	case cond.op == ir.OpNot:
		r.assume(cond.args[0], !holds, depth)
	case cond.op == ir.OpAnd && holds, cond.op == ir.OpOr && !holds:
		r.assume(cond.args[0], holds, depth-1)
		r.assume(cond.args[1], holds, depth-1)
	case cond.comparesIntegers():
		mode := cond.mode
		if !holds {
			mode = negated[mode]
		}
		r.assumeOrder(cond.args[0], mode, cond.args[1], cond.typ.Signed())
	}
}

func (r *facts) assumeOrder(x *value, mode ir.Mode, y *value, signed bool) {
	if mode == ir.Gt || mode == ir.Ge {
		x, y, mode = y, x, swapped[mode]
	}
	a, b := r.at(x, 0), r.at(y, 0)
	if a.empty() || b.empty() || !signed && mode >= ir.Lt && b.lo < 0 {
		return
	}
	switch mode {
	case ir.Ne:
		if b.lo == b.hi && a.lo == b.lo && a.lo < math.MaxInt64 {
			r.tighten(x, interval{a.lo + 1, math.MaxInt64})
		}
		return
	case ir.Eq:
		r.tighten(x, b)
		r.tighten(y, a)
	default:
		if !signed {
			a.lo = max(a.lo, 0)
		}
		if mode == ir.Lt && b.hi > math.MinInt64 && a.lo < math.MaxInt64 {
			r.tighten(x, interval{a.lo, b.hi - 1})
			r.tighten(y, interval{a.lo + 1, b.hi})
		} else {
			r.tighten(x, interval{a.lo, b.hi})
			r.tighten(y, interval{a.lo, b.hi})
		}
	}
	r.relate(x, y, differences[mode])
}

// far stands in for infinity in a relation, leaving room for offsets.
const far = 1 << 62

func (r *facts) relate(x, y *value, d interval) {
	x, m := r.offsetFrom(x)
	y, n := r.offsetFrom(y)
	if y.operand.Kind != ir.KindImm && x.operand.Kind != ir.KindImm {
		r.relations = append(r.relations, relation{x, y, d.shifted(n - m)})
	}
}

// shifted moves the finite bounds of a relation.
func (a interval) shifted(by int64) interval {
	if a.lo > -far {
		a.lo += by
	}
	if a.hi < far {
		a.hi += by
	}
	return a
}

// offsetFrom writes v as base + offset, with no overflow.
func (r *facts) offsetFrom(v *value) (base *value, offset int64) {
	v = v.core()
	if x, n, ok := v.withImmediate(ir.OpAdd); ok && exactly(n).fits(ir.S32) {
		if sum := r.at(x, 0).add(exactly(n)); sum != anything && sum.within(whole(v.class)) {
			return x.core(), n
		}
	}
	return v, 0
}

// difference bounds x - y as a true difference, however large. A bound that is
// the end of int64's range stands for none.
func (r *facts) difference(x, y *value, depth int) interval {
	a, b := r.at(x, depth), r.at(y, depth)
	d := a.subtract(b)
	if d == anything && b == exactly(0) {
		d = a
	}
	x, m := r.offsetFrom(x)
	y, n := r.offsetFrom(y)
	if x == y {
		return exactly(m - n)
	}
	for _, known := range r.relations[max(len(r.relations)-recentRelations, 0):] {
		switch k := known.difference; {
		case known.x == x && known.y == y:
			d = d.meet(k.shifted(m - n))
		case known.x == y && known.y == x:
			d = d.meet(interval{^k.hi, ^k.lo}.shifted(1 + m - n))
		}
	}
	return d
}

// relateCounter learns that a loop's counter is below its limit, if it starts so
// and the loop goes round only while it stays so.
func (r *facts) relateCounter(phi *value) {
	l := phi.block.loop
	if !phi.block.isHeader() || l.latch.cond == nil || !l.latch.cond.comparesIntegers() || !l.latch.cond.typ.Signed() {
		return
	}
	mode, x, limit := l.test()
	if next := phi.along(l.latch); x.core() != next.core() || mode == ir.Ne || l.contains(limit.block) {
		return
	}
	if first := phi.along(l.preheader); !first.undefined && implies(r.difference(first, limit, 1), mode) {
		r.relate(phi, limit, differences[mode])
	}
}

// test reads a latch's comparison of integers as "go round while x mode limit".
func (l *loop) test() (mode ir.Mode, x, limit *value) {
	cond := l.latch.cond
	mode, x, limit = cond.mode, cond.args[0], cond.args[1]
	if l.latch.succs[0] != l.header {
		mode = negated[mode]
	}
	if l.contains(limit.block) {
		return swapped[mode], limit, x
	}
	return mode, x, limit
}
