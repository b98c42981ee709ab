package passes

import (
	"math"

	"warplab/engine/ir"
)

// mostOnAxis bounds a launch's threads along one axis. The engine refuses more.
const mostOnAxis = 1 << 30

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
		return a.add(b).meet(ofThreadOnAxis(v.args[0], v.args[1])).meet(ofThreadOnAxis(v.args[1], v.args[0]))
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

// ofThreadOnAxis bounds the sum that is a thread's index in the grid, along x.
func ofThreadOnAxis(product, thread *value) interval {
	product = product.core()
	plain := product.integer(ir.OpMul) || product.integer(ir.OpMadWide) && product.args[2].equals(0)
	if plain && thread.core().launchNumber() == ir.ThreadX && ofAxis(product).lo == 0 {
		return ofAxis(product)
	}
	return anything
}
