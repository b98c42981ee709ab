package passes

import (
	"slices"

	"warplab/engine/ir"
)

// fuseField scales a bit field, as in a table look-up, by shifting it less in the first place.
func fuseField(c *cursor, v *value) *value {
	field, up, constant := v.withImmediate(ir.OpShl)
	if !constant || field.uses != 1 || up < 0 || up > 31 {
		return nil
	}
	shifted, mask, masked := field.withImmediate(ir.OpAnd)
	if !masked || shifted.uses != 1 || !c.near(shifted) {
		return nil
	}
	if x, down, ok := shifted.withImmediate(ir.OpShr); ok && down > up && down < 32 {
		return c.by(ir.OpAnd, c.shift(ir.OpShr, shifted.typ, x, down-up), mask<<up)
	}
	return nil
}

// fuseFunnel matches two shifts whose bits just fill a word, as in a rotation.
func fuseFunnel(c *cursor, v *value) *value {
	for i, left := range v.args {
		right := v.args[1-i]
		high, n, isLeft := left.withImmediate(ir.OpShl)
		low, m, isRight := right.withImmediate(ir.OpShr)
		isRight = isRight && right.typ == ir.U32 && m > 0 && m < 32
		if isLeft && isRight && n+m == 32 && c.gpu.CC >= 35 {
			return c.op(ir.OpFunnelL, ir.U32, low, high, left.args[1])
		}
		// The left shift may have merged into a multiplication. Its bits still miss the others.
		if _, factor, ok := left.withImmediate(ir.OpMul); ok && isRight && v.op != ir.OpAdd && uint32(factor)<<m == 0 {
			return c.apply(ir.OpAdd, left, right)
		}
	}
	return nil
}

func (v *value) logical() bool {
	return !v.guarded && v.op >= ir.OpAnd && v.op <= ir.OpLop3
}

// fuseLogic joins bitwise operations on at most three values into one truth table.
func fuseLogic(c *cursor, v *value) *value {
	if v.op == ir.OpOr || v.op == ir.OpXor {
		if w := fuseFunnel(c, v); w != nil {
			return w
		}
	}
	absorbable := func(a *value) bool { return a.logical() && c.near(a) && (a.uses == 1 || a.op == ir.OpNot) }
	if c.gpu.CC < 50 || !slices.ContainsFunc(v.args, absorbable) {
		return nil
	}
	for _, inside := range [][]*value{v.args, v.args[:1], v.args[1:]} {
		var leaves []*value
		var table func(x *value, open bool) uint8
		table = func(x *value, open bool) uint8 {
			if !open {
				if !slices.Contains(leaves, x) {
					leaves = append(leaves, x)
				}
				return [...]uint8{0xf0, 0xcc, 0xaa, 0}[min(slices.Index(leaves, x), 3)]
			}
			var t [3]uint8
			for i, a := range x.args {
				t[i] = table(a, x == v && slices.Contains(inside, a) && absorbable(a))
			}
			return truthTable(x, t)
		}
		if t := table(v, true); len(leaves) <= 3 && slices.ContainsFunc(inside, absorbable) {
			for len(leaves) < 3 {
				leaves = append(leaves, c.number(ir.Class32, 0))
			}
			return c.make(form{op: ir.OpLop3, typ: ir.U32, aux: int32(t)}, ir.Class32, leaves...)
		}
	}
	return nil
}

func truthTable(v *value, t [3]uint8) uint8 {
	switch v.op {
	case ir.OpAnd:
		return t[0] & t[1]
	case ir.OpOr:
		return t[0] | t[1]
	case ir.OpXor:
		return t[0] ^ t[1]
	case ir.OpNot:
		return ^t[0]
	}
	var result uint8
	for bit := range 8 {
		row := t[0]>>bit&1<<2 | t[1]>>bit&1<<1 | t[2]>>bit&1
		result |= uint8(v.aux) >> row & 1 << bit
	}
	return result
}
