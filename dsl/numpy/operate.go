package numpy

import (
	"math"
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

var operators = [...]nd.Op{
	object.Add: nd.Add, object.Sub: nd.Subtract, object.Mul: nd.Multiply, object.TrueDiv: nd.Divide,
	object.FloorDiv: nd.FloorDivide, object.Mod: nd.Remainder, object.Pow: nd.Power,
	object.LShift: nd.LeftShift, object.RShift: nd.RightShift,
	object.And: nd.BitwiseAnd, object.Or: nd.BitwiseOr, object.Xor: nd.BitwiseXor,
	object.Lt: nd.Less, object.Le: nd.LessEqual, object.Eq: nd.Equal, object.Ne: nd.NotEqual,
	object.Gt: nd.Greater, object.Ge: nd.GreaterEqual,
	object.Neg: nd.Negative, object.Pos: nd.Positive, object.Invert: nd.Invert, object.Abs: nd.Absolute,
}

// isOperand reports whether an operator should take v rather than leave the operation to it.
func isOperand(v value) bool {
	switch v.(type) {
	case Scalar, object.Int, object.Float, object.Bool, *Array, *object.BigInt, *object.List, object.Tuple, object.Range, HasHostArray:
		return true
	}
	inner := object.Unwrap(v)
	return inner.Type() != v.Type() && isOperand(inner)
}

func binary(t *thread, op object.Op, x, y value, reflected bool) value {
	if !isOperand(y) {
		return nil
	}
	if reflected {
		x, y = y, x
	}
	switch op {
	case object.Pow:
		if y == object.Int(2) && x.Type() == ArrayType {
			return calc1(t, nd.Square, x)
		}
	case object.MatMul:
		return unbox(matmul(t, AsArray(t, x), AsArray(t, y)))
	case object.DivMod:
		return object.Tuple{calc(t, nd.FloorDivide, x, y), calc(t, nd.Remainder, x, y)}
	}
	return operate(t, operators[op], x, y)
}

// operate computes an operator. Between scalars it takes a short way, which warns of integer overflow.
func operate(t *thread, op nd.Op, x, y value) value {
	a, aOK := scalarOperand(x)
	b, bOK := scalarOperand(y)
	if !aOK || !bOK {
		return calc(t, op, x, y)
	}
	d := a.d
	if a.d != b.d || d != nd.Float64 || op > nd.Power {
		if d = loopType(op, a, b); op.IsComparison() && !comparesExactly(d, a, b) {
			return calc(t, op, x, y)
		}
	}
	result, faults := nd.ApplyScalar(op, a.scalar(t, d), b.scalar(t, d))
	if faults != 0 {
		report(t, faults, "scalar "+op.String())
	}
	return boxed(t, result)
}

// An operand is an array, a scalar, or a Python number, whose type is weak: it gives way to the other's.
type operand struct {
	v    value
	d    nd.DType
	weak bool
}

func scalarOperand(v value) (operand, bool) {
	if s, ok := v.(Scalar); ok {
		return operand{v, s.DType, false}, true
	}
	d, ok := weakType(v)
	return operand{v, d, true}, ok
}

func operandOf(t *thread, v value) operand {
	if o, ok := scalarOperand(v); ok {
		return o
	}
	x, ok := v.(*Array)
	if !ok {
		x = Wrap(AsArray(t, v))
	}
	return operand{x, x.DType, false}
}

func (o operand) scalar(t *thread, d nd.DType) nd.Scalar {
	if s, ok := o.v.(Scalar); ok {
		return s.Cast(d)
	}
	return ScalarOf(t, o.v, d)
}

// array returns the operand for use in type d. An array is converted later, a chunk at a time.
func (o operand) array(t *thread, d nd.DType) *nd.Array {
	if x, ok := o.v.(*Array); ok {
		return x.Array
	}
	return o.scalar(t, d).Array()
}

func commonType(operands ...operand) nd.DType {
	typed, weak := nd.Bool, nd.Bool
	for _, o := range operands {
		if o.weak {
			weak = max(weak, o.d)
		} else {
			typed = nd.Promote(typed, o.d)
		}
	}
	return nd.PromoteWeak(typed, weak)
}

func loopType(op nd.Op, a, b operand) nd.DType {
	if a.weak || b.weak {
		a.d = commonType(a, b)
		b.d = a.d
	}
	return must(op.Resolve(a.d, b.d))
}

// comparesExactly reports whether type d holds both operands. Integers compare by value even if none does.
func comparesExactly(d nd.DType, a, b operand) bool {
	if !a.d.IsInteger() || !b.d.IsInteger() {
		return true
	}
	return !d.IsFloat() && !a.exceeds(d) && !b.exceeds(d)
}

func (o operand) exceeds(d nd.DType) bool {
	if !o.weak {
		return false
	}
	_, fits := fitInteger(o.v, d)
	return !fits
}

// compareWide compares integers that share no type.
func (c ufuncCall) compareWide(t *thread, d nd.DType, a, b operand) value {
	if a.weak && b.weak {
		return c.run(t, object.Int(object.BigOf(a.v).Cmp(object.BigOf(b.v))), object.Int(0))
	}
	// Each side is replaced by a float that lies on the same side of the other.
	standIn := func(o operand) value {
		if !o.exceeds(d) {
			return o.v
		}
		return Scalar{nd.FloatScalar(nd.Float64, math.Inf(object.BigOf(o.v).Sign()))}
	}
	if a.weak || b.weak {
		return c.run(t, standIn(a), standIn(b))
	}
	x, y := Convert(t, a.v, nd.Uint64), Convert(t, b.v, nd.Uint64)
	order := calc(t, nd.Subtract, Convert(t, calc(t, nd.Greater, x, y), nd.Int8), calc(t, nd.Less, x, y))
	order = where(t, calc(t, nd.Less, a.v, object.Int(0)), object.Int(-1), order)
	order = where(t, calc(t, nd.Less, b.v, object.Int(0)), object.Int(1), order)
	return c.run(t, order, object.Int(0))
}

// A ufuncCall is an elementwise operation with its keyword arguments, which are nil if left out.
type ufuncCall struct {
	op                         nd.Op
	out, where, dtype, casting value
	quiet                      bool // warn of nothing
}

func calc(t *thread, op nd.Op, x, y value) value { return ufuncCall{op: op}.run(t, x, y) }
func calc1(t *thread, op nd.Op, x value) value   { return calc(t, op, x, x) }

func (c ufuncCall) run(t *thread, x, y value) value {
	a := operandOf(t, x)
	b := a
	if c.op.Arity() == 2 {
		b = operandOf(t, y)
	}
	d := c.workingType(t, a, b)
	if c.op.IsComparison() && !comparesExactly(d, a, b) {
		return c.compareWide(t, d, a, b)
	}
	if faster, ok := powerShortcut(c.op, d, b); ok {
		c.op, b = faster, a
	}
	left := a.array(t, d)
	right := left
	if c.op.Arity() == 2 {
		right = b.array(t, d)
	}
	views := broadcast(t, left, right)
	out := c.output(t, c.op.Result(d), views)
	left, _ = left.BroadcastTo(out.Shape)
	if right, _ = right.BroadcastTo(out.Shape); c.op.Arity() == 1 {
		right = left
	}
	faults := c.apply(t, d, out, left, right)
	if !c.quiet {
		report(t, faults, c.op.String())
	}
	if object.Given(c.out) {
		return c.out
	}
	return unbox(out)
}

func powerShortcut(op nd.Op, d nd.DType, exponent operand) (nd.Op, bool) {
	switch {
	case op != nd.Power || !exponent.weak:
	case exponent.v == object.Int(2) || exponent.v == object.Float(2):
		return nd.Square, true
	case exponent.v == object.Float(0.5) && d.IsFloat():
		return nd.Sqrt, true
	}
	return op, false
}

func (c ufuncCall) workingType(t *thread, a, b operand) nd.DType {
	if !object.Given(c.dtype) || c.op.Result(nd.Float64) == nd.Bool {
		return loopType(c.op, a, b)
	}
	d := DTypeOf(t, c.dtype)
	if must(c.op.Resolve(d, d)) != d {
		panic(object.TypeError.Errorf("No loop matching the specified signature and casting was found for ufunc %s", c.op))
	}
	for i, o := range []operand{a, b} {
		if o.weak {
			o.d = nd.PromoteWeak(d, o.d)
		}
		c.requireCast(t, o.d, d, "input "+string(rune('0'+i)))
	}
	return d
}

func (c ufuncCall) requireCast(t *thread, from, to nd.DType, role string) {
	if c.casting == nil {
		c.casting = object.Str("same_kind")
	}
	if from != to && !canCast(t, from, to, c.casting) {
		panic(castingError.Errorf("Cannot cast ufunc '%s' %s from dtype('%s') to dtype('%s') with casting rule '%s'", c.op, role, from, to, c.casting))
	}
}

// output returns the out= array, or a new one laid out like the operands.
func (c ufuncCall) output(t *thread, d nd.DType, operands []*nd.Array) *nd.Array {
	shape := operands[0].Shape
	if !object.Given(c.out) {
		if len(shape) < 2 {
			return Zeros(t, d, shape...)
		}
		return zerosInOrder(t, d, shape, nd.MemoryOrder(operands...))
	}
	out := target(c.out, "output array")
	c.requireCast(t, d, out.DType, "output")
	if whole := must(nd.BroadcastShape(out.Shape, shape)); !slices.Equal(whole, out.Shape) {
		panic(object.ValueError.Errorf("non-broadcastable output operand with shape %s doesn't match the broadcast shape %s",
			nd.TightShape(out.Shape), nd.TightShape(whole)))
	}
	return out
}

func (c ufuncCall) apply(t *thread, d nd.DType, out, x, y *nd.Array) nd.Faults {
	if c.where == nil || c.where == object.True {
		return nd.Apply(t.Poll, c.op, d, out, x, y)
	}
	// Only the chosen elements are computed, so the others raise no warning.
	mask := byArray(broadcastTo(t, AsArrayOf(t, c.where, nd.Bool), out.Shape))
	x, y = subscript(t, x, mask).Gather(), subscript(t, y, mask).Gather()
	results := Zeros(t, c.op.Result(d), x.Shape...)
	faults := nd.Apply(t.Poll, c.op, d, results, x, y)
	store(subscript(t, out, mask), results)
	return faults
}

func where(t *thread, condition, x, y value) value {
	a, b := operandOf(t, x), operandOf(t, y)
	d := commonType(a, b)
	views := broadcast(t, AsArray(t, condition), a.array(t, d), b.array(t, d))
	order := nd.MemoryOrder(views...)
	out := zerosInOrder(t, d, views[0].Shape, order)
	nd.Select(out.Transpose(order), views[0].Transpose(order), views[1].Transpose(order), views[2].Transpose(order))
	return Wrap(out)
}
