package passes

import (
	"math"

	"warplab/engine/ir"
)

// What a comparison of integers becomes with its operands swapped, and negated.
var (
	swapped = [...]ir.Mode{ir.Eq: ir.Eq, ir.Ne: ir.Ne, ir.Lt: ir.Gt, ir.Le: ir.Ge, ir.Gt: ir.Lt, ir.Ge: ir.Le}
	negated = [...]ir.Mode{ir.Eq: ir.Ne, ir.Ne: ir.Eq, ir.Lt: ir.Ge, ir.Le: ir.Gt, ir.Gt: ir.Le, ir.Ge: ir.Lt}
)

// comparesIntegers reports whether v is a plain comparison of two integers.
func (v *value) comparesIntegers() bool {
	return v.integer(ir.OpCompare) && len(v.args) == 2 && v.mode >= ir.Eq && v.mode <= ir.Ge
}

func unsignedType(c ir.Class) ir.Type {
	if c == ir.Class64 {
		return ir.U64
	}
	return ir.U32
}

func simplifyCompare(c *cursor, v *value) *value {
	if len(v.args) == 3 {
		return c.apply(ir.OpAnd, c.like(v, v.args[0], v.args[1]), v.args[2])
	}
	if !v.comparesIntegers() {
		return narrowFloatCompare(c, v)
	}
	if rank(v.args[0]) > rank(v.args[1]) {
		v.args[0], v.args[1], v.mode = v.args[1], v.args[0], swapped[v.mode]
	}
	x, y := v.args[0], v.args[1]
	if v.mode == ir.Eq || v.mode == ir.Ne {
		v.typ = typeOf(x.class)
	}
	if x == y {
		return c.truth(v.mode == ir.Eq || v.mode == ir.Le || v.mode == ir.Ge)
	}
	if a, b, t := c.halves(x, y); a != nil {
		if !v.typ.Signed() {
			t = ir.U32
		}
		return c.compare(v.mode, t, a, b)
	}
	if x.op == ir.OpSelect && y.operand.Kind == ir.KindImm && x.args[0].operand.Kind == ir.KindImm && x.args[1].operand.Kind == ir.KindImm {
		return c.choose(x.args[2], c.like(v, x.args[0], y), c.like(v, x.args[1], y))
	}
	return nil
}

// narrowFloatCompare compares float32 numbers as they are, if widening them changes nothing.
func narrowFloatCompare(c *cursor, v *value) *value {
	if v.typ != ir.F64 || v.flags != 0 {
		return nil
	}
	if x, y := c.single(v.args[0]), c.single(v.args[1]); x != nil && y != nil {
		return c.compare(v.mode, ir.F32, x, y)
	}
	return nil
}

// single gives the float32 that equals the float64 v, or nil.
func (f *function) single(v *value) *value {
	if v.op == ir.OpConvert && v.typ == ir.F64 && v.from == ir.F32 && v.flags == 0 {
		return v.args[0]
	}
	if x := math.Float64frombits(v.operand.Bits); v.operand.Kind == ir.KindImm && float64(float32(x)) == x {
		return f.constant(ir.Float(ir.F32, x))
	}
	return nil
}

func simplifyFloat(c *cursor, v *value) *value {
	if v.op != ir.OpDiv || v.typ != ir.F32 && v.typ != ir.F64 || v.flags != 0 || v.args[1].operand.Kind != ir.KindImm {
		return nil
	}
	divisor := math.Float64frombits(v.args[1].operand.Bits)
	if v.typ == ir.F32 {
		divisor = float64(math.Float32frombits(uint32(v.args[1].operand.Bits)))
	}
	// Dividing by a power of two is multiplying by its reciprocal, to the last bit.
	if fraction, exponent := math.Frexp(divisor); math.Abs(fraction) == 0.5 && exponent > -100 && exponent < 100 {
		return c.make(form{op: ir.OpMul, typ: v.typ, round: v.round}, v.class, v.args[0], c.constant(ir.Float(v.typ, 1/divisor)))
	}
	return nil
}
