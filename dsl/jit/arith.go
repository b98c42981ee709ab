package jit

import (
	"math/bits"
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/ndarray"
	"warplab/dsl/object"
	"warplab/engine/ir"
)

var operators = map[ast.OperatorNumber]object.Op{
	ast.Add: object.Add, ast.Sub: object.Sub, ast.Mult: object.Mul, ast.Div: object.TrueDiv,
	ast.FloorDiv: object.FloorDiv, ast.Modulo: object.Mod, ast.Pow: object.Pow,
	ast.LShift: object.LShift, ast.RShift: object.RShift, ast.BitAnd: object.And, ast.BitOr: object.Or, ast.BitXor: object.Xor,
}

func (c *compiler) operator(op ast.OperatorNumber) object.Op {
	if known, ok := operators[op]; ok {
		return known
	}
	panic(c.refuse("'@' is not available in a kernel: write the loop over the shared axis"))
}

func (c *compiler) refuseOperands(op object.Op, a, b value) refusal {
	if _, text := textOf(a); text {
		return c.refuse(noText)
	}
	advice := ""
	if typeOf(a).Kind == Array || typeOf(b).Kind == Array {
		advice = ": a kernel works on one element at a time, so index the array, as in a[i]"
	} else if isGroup(a, vectorKind) || isGroup(b, vectorKind) {
		advice = ": work on the components .x, .y, .z and .w"
	}
	return c.refuse("'%s' is not defined for %s and %s%s", op, describe(a), describe(b), advice)
}

func (c *compiler) binary(op object.Op, a, b value) value {
	a, b = c.present(a), c.present(b)
	x, xOK := a.(scalar)
	y, yOK := b.(scalar)
	switch {
	case xOK && yOK:
		return c.arithmetic(op, x, y)
	case isGroup(a, tupleKind) && isGroup(b, tupleKind) && op == object.Add:
		return newGroup(tupleKind, slices.Concat(a.(*group).items, b.(*group).items)...)
	case (xOK || isGroup(a, complexKind)) && (yOK || isGroup(b, complexKind)):
		if name := "complex_" + op.Name(); libraryRoutine(name) != nil {
			common := Element{DType: ndarray.Promote(typeOf(a).DType, typeOf(b).DType), Lanes: 2, Complex: true}
			return c.library(name, c.toElement(a, common), c.toElement(b, common))
		}
	}
	panic(c.refuseOperands(op, a, b))
}

var bitwiseOps = map[object.Op]ir.Op{object.And: ir.OpAnd, object.Or: ir.OpOr, object.Xor: ir.OpXor}

func (c *compiler) arithmetic(op object.Op, x, y scalar) scalar {
	switch op {
	case object.Add:
		return c.add(c.balance(sumCases, x, y))
	case object.Sub:
		return c.sub(c.balance(sumCases, x, y))
	case object.Mul:
		x, y = c.balance(sumCases, x, y)
		return c.op(ir.OpMul, x, y)
	case object.TrueDiv:
		return c.divide(c.balance(quotientCases, x, y))
	case object.FloorDiv, object.Mod:
		x, y = c.balance(floorCases, x, y)
		return c.floorDivide(op, x, y)
	case object.Pow:
		return c.power(x, y)
	}
	if x.dtype.IsFloat() || y.dtype.IsFloat() {
		panic(c.refuse("'%s' needs integers, not %s and %s: convert with int(x)%s", op, x.dtype, y.dtype, floatCauses))
	}
	if op == object.LShift || op == object.RShift {
		return c.shift(op, x, y)
	}
	x, y = c.balance(bitwiseCases, x, y)
	return c.op(bitwiseOps[op], x, y)
}

// floatCauses explains the floats that turn up where an integer was meant.
const floatCauses = " ('/' and math.floor give floats, as does a variable that is uint64 on one path and signed on another)"

// balance converts two operands to the type of their result.
func (c *compiler) balance(cases []overload, x, y scalar) (scalar, scalar) {
	d, args := c.resolve(cases, x, y)
	if d.IsFloat() {
		return c.cast(x, d), c.cast(y, d)
	}
	return c.cast(args[0], d), c.cast(args[1], d)
}

// widest is the 64-bit integer type with the sign of d.
func widest(d dtype) dtype {
	if d.Kind() == 'u' {
		return u64
	}
	return i64
}

func (c *compiler) shift(op object.Op, x, count scalar) scalar {
	x, count = c.cast(x, widest(x.dtype)), c.cast(count, u32)
	if op == object.LShift {
		return c.op(ir.OpShl, x, count)
	}
	return c.op(ir.OpShr, x, count)
}

// approx is the flag that fastmath puts on the slow float32 operations.
func (c *compiler) approx(x scalar) ir.Flags {
	if c.options.FastMath && x.dtype == f32 {
		return ir.Approx
	}
	return 0
}

func (c *compiler) checkDivisor(y scalar) {
	if c.options.Debug {
		c.raiseIf(c.not(c.cast(y, boolean)), "ZeroDivisionError", "division by zero")
	}
}

func (c *compiler) divide(x, y scalar) scalar {
	if x.dtype == f16 {
		return c.cast(c.divide(c.cast(x, f32), c.cast(y, f32)), f16)
	}
	c.checkDivisor(y)
	return c.opWith(ir.OpDiv, c.approx(x), x, y)
}

// floorDivide computes Python's // or %, which round down where the hardware truncates.
func (c *compiler) floorDivide(op object.Op, x, y scalar) scalar {
	c.checkDivisor(y)
	if x.dtype.IsFloat() {
		return c.library("float_"+op.Name(), x, y).(scalar)
	}
	if n := y.host().Int(); y.known() && n > 0 && n&(n-1) == 0 {
		if op == object.Mod {
			return c.op(ir.OpAnd, x, typed(x.dtype, n-1))
		}
		return c.op(ir.OpShr, x, typed(u32, int64(bits.TrailingZeros64(uint64(n)))))
	}
	zero := typed(x.dtype, 0)
	remainder := c.op(ir.OpRem, x, y)
	result, correction := remainder, y
	if op == object.FloorDiv {
		result, correction = c.op(ir.OpDiv, x, y), typed(x.dtype, -1)
	}
	if x.dtype.IsSigned() {
		negative := c.compare(object.Lt, y, zero)
		opposed := c.choice(negative, c.compare(object.Gt, remainder, zero), c.compare(object.Lt, remainder, zero))
		result = c.choice(opposed, c.add(result, correction), result)
	}
	// Numba defines both to be 0 for a divisor of 0. The same kernel in C would have no such test.
	c.free(func() { result = c.choice(c.compare(object.Eq, y, zero), zero, result) })
	return result
}

// largestUnrolledPower is the exponent above which Numba calls pow.
const largestUnrolledPower = 1 << 16

func (c *compiler) power(x, y scalar) scalar {
	d, args := c.resolve(powerCases, x, y)
	base, exponent := c.cast(args[0], d), args[1]
	if exponent.dtype.IsFloat() {
		return c.math(ir.Pow, base, exponent)
	}
	n := exponent.host().Int()
	if !exponent.known() || n > largestUnrolledPower || n < 0 {
		name := "integer_power"
		if d.IsFloat() {
			name = "float_power"
		}
		return c.cast(c.library(name, base, exponent, typed(d, 1)).(scalar), d)
	}
	var result *scalar
	for ; n > 0; n, base = n>>1, c.op(ir.OpMul, base, base) {
		if factor := base; n&1 == 1 {
			if result != nil {
				factor = c.op(ir.OpMul, *result, base)
			}
			result = &factor
		}
	}
	if result == nil {
		return typed(d, 1)
	}
	return scalar{dtype: d, op: result.op}
}

func (c *compiler) unary(op ast.UnaryOpNumber, v value) value {
	if op == ast.Not {
		return c.not(c.truth(v))
	}
	v = c.present(v)
	if isGroup(v, complexKind) && op != ast.Invert {
		return mapScalars(v, func(part scalar) scalar { return c.unary(op, part).(scalar) })
	}
	x := c.number(v, "the operand")
	switch {
	case x.dtype.IsFloat() && op == ast.Invert:
		panic(c.refuse("'~' needs an integer, not %s", x.dtype))
	case x.dtype.IsFloat() && op == ast.USub:
		return c.op(ir.OpNeg, x)
	case x.dtype.IsFloat():
		return x
	case x.dtype == boolean && op == ast.Invert:
		return c.not(x)
	case x.dtype == boolean:
		x = c.cast(x, i64)
	}
	// The result is widened only afterwards, so ~uint8(0) is 255.
	switch op {
	case ast.USub:
		x = c.narrowOp(ir.OpNeg, x)
	case ast.Invert:
		x = c.narrowOp(ir.OpNot, x)
	}
	return c.cast(x, widest(x.dtype))
}

// narrowOp applies a signed operation to an integer of any type, wrapping to that type.
func (c *compiler) narrowOp(op ir.Op, x scalar) scalar {
	wide := i32
	if x.dtype.Size() == 8 {
		wide = i64
	}
	return c.cast(c.op(op, c.cast(x, wide)), x.dtype)
}

// number requires a plain number.
func (c *compiler) number(v value, role string) scalar {
	switch v := c.present(v).(type) {
	case scalar:
		return v
	case *array:
		panic(c.refuse("%s must be one number, not a %s: index it, as in a[i]", role, describe(v)))
	}
	panic(c.refuse("%s must be a real number, not %s", role, describe(v)))
}

// whole requires an integer.
func (c *compiler) whole(v value, role string) scalar {
	s := c.number(v, role)
	if s.dtype.IsFloat() {
		panic(c.refuse("%s must be an integer, not %s: use '//' or int(x)%s", role, s.dtype, floatCauses))
	}
	return s
}

// constantInt requires an integer that is known now.
func (c *compiler) constantInt(v value, role string) int {
	s := c.whole(v, role)
	if !s.known() {
		panic(c.refuse("%s must be a constant: write a number, or use a global or a variable of an enclosing function", role))
	}
	return int(s.host().Int())
}

// toElement converts a number, vector or complex number for storing.
func (c *compiler) toElement(v value, e Element) value {
	v = c.present(v)
	if e.Lanes == 0 {
		return c.cast(c.number(v, "the value"), e.DType)
	}
	if s, ok := v.(scalar); ok && e.Complex {
		v = newGroup(complexKind, s, typed(s.dtype, 0))
	}
	if t := typeOf(v); t.Kind != Number || t.Element != e && !(t.Complex && e.Complex) {
		panic(c.refuse("the value must be %s, not %s", e, describe(v)))
	}
	return mapScalars(v, func(part scalar) scalar { return c.cast(part, e.DType) })
}

// construct implements a call of a type, such as float32(x) or cuda.int32x2(a, b).
func (c *compiler) construct(e Element, args []value) value {
	var parts []scalar
	for _, arg := range args {
		if isGroup(arg, vectorKind) && e.Lanes > 0 || isGroup(arg, complexKind) && e.Complex {
			parts = append(parts, scalarsOf(arg)...)
		} else {
			parts = append(parts, c.number(arg, "the argument of "+e.String()+"()"))
		}
	}
	if e.Complex && len(parts) == 1 {
		parts = append(parts, integer(0))
	}
	if len(parts) != max(e.Lanes, 1) {
		panic(c.refuse("%s() takes %s, but is given %d", e, object.Count(max(e.Lanes, 1), "number"), len(parts)))
	}
	for i, part := range parts {
		parts[i] = scalar{dtype: e.DType, op: c.cast(part, e.DType).op}
	}
	return e.assemble(parts)
}
