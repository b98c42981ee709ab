package passes

import (
	"math"
	"slices"

	"warplab/engine/ir"
)

// applyRanges decides comparisons and checks by their ranges, and does in 32 bits
// the 64-bit work that fits. A compiler has done as much for PTX already.
func (f *function) applyRanges() {
	if f.kernel.Optimised {
		f.narrow(nil)
		return
	}
	findings := f.findRanges()
	f.rewrite(func(c *cursor, v *value) *value {
		if int(v.id) >= len(findings) {
			return simplify(c, v)
		}
		return useFinding(c, v, &findings[v.id])
	})
	f.deadCode()
	f.narrow(findings)
}

func useFinding(c *cursor, v *value, found *finding) *value {
	if v.op == ir.OpCheck {
		return useCheckFinding(c, v, found)
	}
	a, b := found.args[0], found.args[1]
	switch {
	case !v.op.Arithmetic() || v.guarded || v.is(ir.Saturate) || found.result.empty() || a.empty() || b.empty():
		return nil
	case found.result.lo == found.result.hi:
		return c.number(v.class, found.result.lo)
	case v.op == ir.OpConvert:
		return narrowConvert(c, v, a)
	case v.typ.Float() || v.typ == ir.Pred:
		return nil
	}
	if w := needless(v, a, b); w != nil {
		return w
	}
	if (v.op == ir.OpDiv || v.op == ir.OpRem) && a.lo >= 0 && b.lo >= 0 {
		v.typ = unsignedType(v.class)
	}
	if v.typ.Class() == ir.Class64 {
		return narrowOperands(c, v, a, b)
	}
	return nil
}

func useCheckFinding(c *cursor, v *value, found *finding) *value {
	if found.passes {
		return c.truth(true)
	}
	if found.small && v.typ.Class() == ir.Class64 {
		v.typ = ir.S32
		for i, a := range v.sources() {
			v.args[i] = c.low(a)
		}
	}
	return nil
}

// needless gives the argument that v leaves as it is, if there is one.
func needless(v *value, a, b interval) *value {
	ordered := v.typ.Signed() || a.lo >= 0 && b.lo >= 0
	switch {
	case v.op == ir.OpAnd && b.lo == b.hi && b.lo&(b.lo+1) == 0 && a.within(interval{0, b.lo}),
		v.op == ir.OpAbs && a.lo >= 0,
		v.op == ir.OpRem && a.lo >= 0 && a.hi < b.lo,
		v.op == ir.OpMin && ordered && a.hi <= b.lo,
		v.op == ir.OpMax && ordered && a.lo >= b.hi:
		return v.args[0]
	case v.op == ir.OpMin && ordered && b.hi <= a.lo, v.op == ir.OpMax && ordered && b.lo >= a.hi:
		return v.args[1]
	}
	return nil
}

// narrowType is the 32-bit type that holds both operands of an operation of type t.
func narrowType(t ir.Type, a, b interval) ir.Type {
	switch both := a.union(b); {
	case t.Signed() && both.fits(ir.S32):
		return ir.S32
	case both.fits(ir.U32):
		return ir.U32
	}
	return ir.NoType
}

func narrowConvert(c *cursor, v *value, a interval) *value {
	switch {
	case v.from.Float():
	case v.extends(ir.U32) && a.lo >= 0:
		return c.extend(ir.S32, v.args[0])
	case v.typ.Float() && v.from.Size() == 8:
		if what := v.form; narrowType(v.from, a, a) != ir.NoType {
			what.from = narrowType(v.from, a, a)
			return c.make(what, v.class, c.low(v.args[0]))
		}
	case !v.typ.Float() && v.typ.Size() <= 4 && v.from.Size() <= 4 && a.fits(v.typ) && a.fits(v.from):
		return v.args[0]
	}
	return nil
}

// narrowOperands handles the operations whose low half depends on the operands' high halves.
func narrowOperands(c *cursor, v *value, a, b interval) *value {
	if v.op == ir.OpShr || v.op == ir.OpAbs {
		b = a
	}
	t := narrowType(v.typ, a, b)
	negates := v.op == ir.OpAbs || v.op == ir.OpDiv && b.lo < 0
	if t == ir.NoType || negates && a.lo == math.MinInt32 {
		return nil
	}
	x := v.args[0]
	switch v.op {
	case ir.OpCompare:
		if len(v.args) == 2 {
			return c.compare(v.mode, t, c.low(x), c.low(v.args[1]))
		}
	case ir.OpShr:
		return c.extend(t, c.op(v.op, t, c.low(x), v.args[1]))
	case ir.OpAbs:
		if t == ir.S32 {
			return c.extend(t, c.op(v.op, t, c.low(x)))
		}
	case ir.OpMin, ir.OpMax:
		return c.extend(t, c.op(v.op, t, c.low(x), c.low(v.args[1])))
	case ir.OpDiv, ir.OpRem:
		result := t
		if a.fits(ir.S32) { // which also keeps the all ones of a division by zero
			result = ir.S32
		} else if b.lo <= 0 {
			return nil
		}
		return c.extend(result, c.op(v.op, t, c.low(x), c.low(v.args[1])))
	}
	return nil
}

// truncates reports whether the low half of the 64-bit v follows from the low halves of its arguments.
func (v *value) truncates() bool {
	if v.class != ir.Class64 || v.guarded || v.typ.Float() || v.is(ir.Saturate) {
		return false
	}
	switch v.op {
	case opPhi, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpNeg, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpNot, ir.OpShl, ir.OpSelect, ir.OpMadWide:
		return true
	}
	return false
}

// narrower gives 64-bit values a 32-bit twin, where no user needs the high half
// or the range says what that is.
type narrower struct {
	*function
	findings []finding
	wide     []bool // its high half must be computed
	twins    []*value
}

// fitting gives the 32-bit type that v extends, if its range says so.
func (n *narrower) fitting(v *value) ir.Type {
	if int(v.id) >= len(n.findings) || !v.truncates() || n.findings[v.id].result.empty() {
		return ir.NoType
	}
	return narrowType(ir.S64, n.findings[v.id].result, nothing)
}

func (f *function) narrow(findings []finding) {
	n := narrower{function: f, findings: findings, wide: make([]bool, f.count), twins: make([]*value, f.count)}
	f.each(func(v *value) {
		if !v.ghost && v.op != ir.OpLow && !v.truncates() {
			n.needWhole(v)
		}
	})
	for _, b := range f.blocks {
		for _, phi := range b.phis {
			if n.hasTwin(phi) {
				n.twins[phi.id] = f.newValue(phi.form, ir.Class32, phi.line)
				n.twins[phi.id].block = b
			}
		}
	}
	for _, b := range f.dominance {
		n.addTwins(b)
	}
	for _, b := range f.blocks {
		for _, phi := range b.phis {
			if twin := n.twins[phi.id]; twin != nil {
				for i, a := range phi.args {
					twin.args = append(twin.args, n.lowOf(f.at(b.preds[i], phi.line), a))
				}
				b.phis = append(b.phis, twin)
			}
		}
	}
	f.resolve()
	f.deadCode()
	f.tidy()
}

func (n *narrower) needWhole(user *value) {
	for _, a := range user.args {
		if a.truncates() && !n.wide[a.id] && n.fitting(a) == ir.NoType {
			n.wide[a.id] = true
			n.needWhole(a)
		}
	}
}

func (n *narrower) hasTwin(v *value) bool { return v.truncates() && !n.wide[v.id] }

func (n *narrower) lowOf(c *cursor, v *value) *value {
	switch {
	case v.undefined:
		return n.undefined(ir.Class32)
	case v.class != ir.Class64:
		return v
	case n.twins[v.id] != nil:
		return n.twins[v.id]
	}
	return c.low(v)
}

// addTwins makes every possible twin. Those that nothing uses die soon after.
func (n *narrower) addTwins(b *block) {
	c, old := n.at(b, b.line), b.values
	b.values = make([]*value, 0, len(old))
	for _, v := range slices.Concat(b.phis, old) {
		if c.follow(v); v.op != opPhi {
			b.add(v)
		}
		switch {
		case v.op == ir.OpLow && n.twins[v.args[0].id] != nil:
			v.forward = n.twins[v.args[0].id]
		case v.op == ir.OpMul && n.wide[v.id]:
			n.multiplyHalves(c, v)
		case n.hasTwin(v):
			if v.op != opPhi {
				n.twins[v.id] = n.twin(c, v)
			}
			if t := n.fitting(v); t != ir.NoType {
				v.forward = c.extend(t, n.twins[v.id])
			}
		}
	}
}

func (n *narrower) twin(c *cursor, v *value) *value {
	args := make([]*value, len(v.args))
	for i, a := range v.args {
		args[i] = n.lowOf(c, a)
	}
	if v.op == ir.OpMadWide {
		return c.apply(ir.OpAdd, c.apply(ir.OpMul, args[0], args[1]), args[2])
	}
	return c.apply(v.op, args...)
}

// multiplyHalves makes a 64-bit product of small numbers with one instruction.
func (n *narrower) multiplyHalves(c *cursor, v *value) {
	if int(v.id) >= len(n.findings) {
		return
	}
	a, b := n.findings[v.id].args[0], n.findings[v.id].args[1]
	if t := narrowType(ir.S64, a, b); t != ir.NoType && !a.empty() && !b.empty() {
		v.forward = c.make(form{op: ir.OpMadWide, typ: t}, ir.Class64, n.lowOf(c, v.args[0]), n.lowOf(c, v.args[1]), c.number(ir.Class64, 0))
	}
}
