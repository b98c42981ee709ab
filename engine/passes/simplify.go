package passes

import (
	"math/bits"
	"slices"

	"warplab/engine/ir"
	"warplab/engine/lanes"
)

// simplify is the rule that folds constants and applies the identities of
// algebra. It takes fused integer operations apart; fuse puts them together again.
func simplify(c *cursor, v *value) *value {
	if v.guarded {
		return simplifyGuard(c, v)
	}
	if v.op == ir.OpCheck {
		narrowCheck(c, v)
	}
	if !v.op.Arithmetic() {
		return nil
	}
	if w := c.fold(v); w != nil {
		return w
	}
	normalise(v)
	switch {
	case v.op == ir.OpSelect:
		return simplifySelect(c, v)
	case v.op == ir.OpCompare:
		return simplifyCompare(c, v)
	case v.op == ir.OpConvert || v.op == ir.OpLow || v.op == ir.OpHigh || v.op == ir.OpPack:
		return simplifyWidth(c, v)
	case v.typ.Float():
		return simplifyFloat(c, v)
	case v.is(ir.Saturate):
		return nil
	case v.op == ir.OpAnd || v.op == ir.OpOr || v.op == ir.OpXor || v.op == ir.OpNot:
		return simplifyLogic(c, v)
	case v.op == ir.OpShl || v.op == ir.OpShr:
		return simplifyShift(c, v)
	}
	return simplifyInteger(c, v)
}

func simplifyGuard(c *cursor, v *value) *value {
	last := len(v.args) - 1
	guard := v.args[last]
	if guard.op == ir.OpNot {
		v.args[last], v.skipWhen = guard.args[0], !v.skipWhen
	}
	switch n, ok := guard.immediate(); {
	case !ok:
	case (n != 0) != v.skipWhen:
		v.args, v.guarded = v.args[:last], false
	case len(v.parts) == 0:
		return c.undefined(v.class)
	}
	return nil
}

// fold computes v now, if its arguments are numbers.
func (f *function) fold(v *value) *value {
	var args [3]uint64
	for i, a := range v.args {
		if a.operand.Kind != ir.KindImm {
			return nil
		}
		args[i] = a.operand.Bits
	}
	if result, ok := evaluate(v, args); ok {
		return f.number(v.class, int64(result))
	}
	return nil
}

func evaluate(v *value, args [3]uint64) (uint64, bool) {
	if !v.typ.Float() && !v.is(ir.Saturate) && v.class != ir.ClassPred {
		switch v.op { // the commonest, without the cost of 32 lanes
		case ir.OpAdd:
			return ir.Imm(v.typ, args[0]+args[1]).Bits, true
		case ir.OpMul:
			return ir.Imm(v.typ, args[0]*args[1]).Bits, true
		case ir.OpShl:
			return ir.Imm(v.typ, args[0]<<args[1]).Bits, true
		}
	}
	in := v.instr()
	in.Src = make([]ir.Operand, len(v.args))
	result, err := lanes.Eval(&in, args[0], args[1], args[2])
	return result, err == nil
}

// normalise gives equal integer operations one spelling.
func normalise(v *value) {
	if v.typ.Float() || v.is(ir.Saturate) {
		return
	}
	switch v.op {
	case ir.OpAdd, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor:
		v.typ = typeOf(v.class)
		fallthrough
	case ir.OpMin, ir.OpMax, ir.OpMulHi, ir.OpMadWide:
		if rank(v.args[0]) > rank(v.args[1]) {
			v.args[0], v.args[1] = v.args[1], v.args[0]
		}
	case ir.OpSub, ir.OpNeg, ir.OpNot, ir.OpShl, ir.OpSelect:
		v.typ = typeOf(v.class)
	}
}

// rank orders the operands of a commutative operation, with numbers last.
func rank(v *value) int64 {
	switch v.operand.Kind {
	case ir.KindImm:
		return 3 << 32
	case ir.KindAddress:
		return 2 << 32
	}
	return int64(v.id)
}

func simplifyInteger(c *cursor, v *value) *value {
	a := v.args
	switch v.op {
	case ir.OpAdd:
		return simplifyAdd(c, a[0], a[1])
	case ir.OpSub:
		return simplifySub(c, a[0], a[1])
	case ir.OpMul:
		return simplifyMul(c, a[0], a[1])
	case ir.OpMad:
		return c.apply(ir.OpAdd, c.apply(ir.OpMul, a[0], a[1]), a[2])
	case ir.OpAdd3:
		return c.apply(ir.OpAdd, c.apply(ir.OpAdd, a[0], a[1]), a[2])
	case ir.OpShlAdd:
		return c.apply(ir.OpAdd, c.apply(ir.OpShl, a[0], a[1]), a[2])
	case ir.OpMadWide:
		return simplifyMadWide(c, v)
	case ir.OpNeg:
		if a[0].integer(ir.OpNeg) {
			return a[0].args[0]
		}
	case ir.OpMin, ir.OpMax:
		if a[0] == a[1] {
			return a[0]
		}
	}
	return nil
}

func simplifyAdd(c *cursor, x, y *value) *value {
	n, isNumber := y.immediate()
	switch {
	case isNumber && n == 0:
		return x
	case isNumber && x.operand.Kind == ir.KindAddress:
		o := x.operand
		o.Bits = ir.Int(typeOf(x.class), int64(o.Bits)+n).Bits
		return c.constant(o)
	case isNumber && x.integer(ir.OpAdd) && rank(x.args[1]) >= 2<<32 && c.sees(x):
		return c.apply(ir.OpAdd, x.args[0], c.apply(ir.OpAdd, x.args[1], y))
	case y.integer(ir.OpNeg):
		return c.apply(ir.OpSub, x, y.args[0])
	case x.integer(ir.OpNeg):
		return c.apply(ir.OpSub, y, x.args[0])
	}
	return nil
}

func simplifySub(c *cursor, x, y *value) *value {
	n, isNumber := y.immediate()
	switch {
	case isNumber:
		return c.by(ir.OpAdd, x, -n)
	case x == y:
		return c.number(x.class, 0)
	case x.equals(0):
		return c.apply(ir.OpNeg, y)
	case x.integer(ir.OpAdd) && slices.Contains(x.args, y) && c.sees(x):
		return x.args[1-slices.Index(x.args, y)]
	}
	return nil
}

func simplifyMul(c *cursor, x, y *value) *value {
	if a, b, t := c.halves(x, y); a != nil {
		return c.make(form{op: ir.OpMadWide, typ: t}, ir.Class64, a, b, c.number(ir.Class64, 0))
	}
	n, ok := y.immediate()
	if !ok {
		return nil
	}
	if inner, m, ok := x.scaled(); ok && c.sees(x) {
		return c.by(ir.OpMul, inner, m*n)
	}
	switch {
	case n == 0:
		return y
	case n == -1:
		return c.apply(ir.OpNeg, x)
	case n > 0 && n&(n-1) == 0:
		return c.shift(ir.OpShl, typeOf(x.class), x, int64(bits.TrailingZeros64(uint64(n))))
	}
	return nil
}

func simplifyMadWide(c *cursor, v *value) *value {
	x, y, sum := v.args[0], v.args[1], v.args[2]
	m, known := x.immediate()
	n, ok := y.immediate()
	switch {
	case ok && n == 0:
		return sum
	case ok && known && v.typ.Signed():
		return c.by(ir.OpAdd, sum, m*n)
	case ok && known:
		return c.by(ir.OpAdd, sum, int64(uint64(uint32(m))*uint64(uint32(n))))
	}
	return nil
}

func simplifyShift(c *cursor, v *value) *value {
	x := v.args[0]
	n, ok := v.args[1].immediate()
	switch {
	case x.equals(0), ok && n == 0:
		return x
	case !ok || n < 0 || n >= width(v.class):
		return nil
	case v.op == ir.OpShr && n >= 32:
		return c.extend(from32(v.typ), c.shift(v.op, from32(v.typ), c.high(x), n-32))
	case v.op == ir.OpShl && n >= 32:
		return c.op(ir.OpPack, ir.U64, c.number(ir.Class32, 0), c.shift(v.op, ir.S32, c.low(x), n-32))
	case v.op == ir.OpShl && x.extension() && n < 31 && !c.kernel.Optimised: // the assembler leaves that to the middle end
		return c.by(ir.OpMul, x, 1<<n)
	}
	if inner, m, ok := x.withImmediate(v.op); ok && x.typ == v.typ && m > 0 && m+n < width(v.class) && c.sees(x) {
		return c.shift(v.op, v.typ, inner, m+n)
	}
	return nil
}

func simplifyLogic(c *cursor, v *value) *value {
	x := v.args[0]
	if v.op == ir.OpNot {
		if x.op == ir.OpNot {
			return x.args[0]
		}
		return nil
	}
	y, ones := v.args[1], int64(-1)
	if v.class == ir.ClassPred {
		ones = 1
	}
	switch {
	case x == y && v.op == ir.OpXor:
		return c.number(v.class, 0)
	case x == y, y.equals(0) && v.op != ir.OpAnd, y.equals(ones) && v.op == ir.OpAnd:
		return x
	case y.equals(ones) && v.op == ir.OpXor:
		return c.apply(ir.OpNot, x)
	case y.equals(0), y.equals(ones):
		return y
	}
	if mask := c.half(y, ir.U32); v.op == ir.OpAnd && mask != nil {
		return c.extend(ir.U32, c.apply(ir.OpAnd, c.low(x), mask))
	}
	if inner, _, ok := x.withImmediate(v.op); ok && y.operand.Kind == ir.KindImm && c.sees(x) {
		return c.apply(v.op, inner, c.apply(v.op, x.args[1], y))
	}
	return nil
}

func simplifySelect(c *cursor, v *value) *value {
	yes, no, cond := v.args[0], v.args[1], v.args[2]
	switch {
	case cond.equals(1), yes == no, no.undefined:
		return yes
	case cond.equals(0), yes.undefined:
		return no
	case cond.op == ir.OpNot:
		return c.like(v, no, yes, cond.args[0])
	case v.class != ir.ClassPred:
		return nil
	case no.equals(0):
		return c.apply(ir.OpAnd, cond, yes)
	case yes.equals(1):
		return c.apply(ir.OpOr, cond, no)
	case yes.equals(0):
		return c.apply(ir.OpAnd, c.holds(cond, false), no)
	case no.equals(1):
		return c.apply(ir.OpOr, c.holds(cond, false), yes)
	}
	return nil
}
