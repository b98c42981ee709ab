package passes

import (
	"math/big"
	"math/bits"

	"warplab/engine/ir"
	"warplab/engine/isa"
)

// expandDivisions replaces divisions by constants with multiplications, and takes
// a remainder from its quotient where both are wanted.
func (f *function) expandDivisions() {
	type division struct {
		typ  ir.Type
		x, y *value
	}
	quotients, found := map[division]*value{}, false
	f.each(func(v *value) {
		if v.integer(ir.OpDiv) {
			quotients[division{v.typ, v.args[0], v.args[1]}] = v
		}
		found = found || v.integer(ir.OpDiv) || v.integer(ir.OpRem)
	})
	if !found {
		return
	}
	f.rewrite(simplify, func(c *cursor, v *value) *value {
		if !v.integer(ir.OpDiv) && !v.integer(ir.OpRem) {
			return nil
		}
		x, y := v.args[0], v.args[1]
		var quotient *value
		switch d, constant := y.immediate(); {
		case constant && d > 0 && d&(d-1) == 0 && v.op == ir.OpRem && !v.typ.Signed():
			return c.by(ir.OpAnd, x, d-1)
		case constant && d > 0:
			quotient = c.divideBy(v.typ, x, d)
		case v.op == ir.OpRem:
			q := quotients[division{v.typ, x, y}]
			if q == nil || constant || !q.block.dominates(c.block) && !c.block.dominates(q.block) {
				return nil
			}
			// A zero divisor gives all ones either way, at no cost beyond the division's own.
			rest := c.apply(ir.OpSub, x, c.apply(ir.OpMul, c.op(ir.OpDiv, v.typ, x, y), y))
			zero := c.make(form{op: ir.OpCompare, typ: v.typ, mode: ir.Eq, flags: ir.Free}, ir.ClassPred, y, c.number(y.class, 0))
			return c.make(form{op: ir.OpSelect, typ: v.typ, flags: ir.Free}, v.class, c.number(y.class, -1), rest, zero)
		default:
			return nil
		}
		if v.op == ir.OpDiv {
			return quotient
		}
		return c.apply(ir.OpSub, x, c.apply(ir.OpMul, quotient, y))
	})
	f.deadCode()
}

// divideBy divides by a positive constant, as Granlund and Montgomery describe.
func (c *cursor) divideBy(t ir.Type, x *value, d int64) *value {
	w, unsigned := width(x.class), unsignedType(x.class)
	log := int64(bits.Len64(uint64(d - 1))) // rounded up
	switch {
	case d == 1:
		return x
	case d&(d-1) == 0 && t.Signed():
		bias := c.shift(ir.OpShr, unsigned, c.shift(ir.OpShr, t, x, w-1), w-log)
		return c.shift(ir.OpShr, t, c.apply(ir.OpAdd, x, bias), log)
	case d&(d-1) == 0:
		return c.shift(ir.OpShr, t, x, log)
	case t.Signed():
		m, shift := magic(d, w, w-1)
		high := c.op(ir.OpMulHi, t, x, c.number(x.class, int64(m.Uint64())))
		if int64(m.BitLen()) == w {
			high = c.apply(ir.OpAdd, high, x)
		}
		return c.apply(ir.OpAdd, c.shift(ir.OpShr, t, high, shift), c.shift(ir.OpShr, unsigned, x, w-1))
	}
	m, shift := magic(d, w, w)
	if int64(m.BitLen()) <= w {
		return c.shift(ir.OpShr, t, c.op(ir.OpMulHi, t, x, c.number(x.class, int64(m.Uint64()))), shift)
	}
	// The multiplier has one bit too many, which is added in without overflow.
	high := c.op(ir.OpMulHi, t, x, c.number(x.class, int64(m.SetBit(m, int(w), 0).Uint64())))
	half := c.shift(ir.OpShr, t, c.apply(ir.OpSub, x, high), 1)
	return c.shift(ir.OpShr, t, c.apply(ir.OpAdd, half, high), shift-1)
}

// magic finds the least shift for which x*m >> (width+shift) is x/d, for every x of that many digits.
func magic(d, width, digits int64) (m *big.Int, shift int64) {
	one, divisor := big.NewInt(1), big.NewInt(d)
	for ; ; shift++ {
		power := new(big.Int).Lsh(one, uint(width+shift))
		m = new(big.Int).Div(power, divisor)
		m.Add(m, one)
		excess := new(big.Int).Mul(m, divisor)
		if excess.Sub(excess, power).Cmp(new(big.Int).Lsh(one, uint(width+shift-digits))) <= 0 {
			return m, shift
		}
	}
}

// markLongDivisions finds the 64-bit divisions that take the long way. The middle end
// branches round one if its operands are short, so those that PTX still has are long.
func (f *function) markLongDivisions() {
	if !f.kernel.Optimised {
		return
	}
	f.each(func(v *value) {
		if v.class == ir.Class64 && (v.integer(ir.OpDiv) || v.integer(ir.OpRem)) {
			v.aux = isa.Long
		}
	})
}

// shareReciprocals charges once for the part of a division that depends only on the
// divisor, where a loop or an earlier division has the same one.
func (f *function) shareReciprocals() {
	prepared := map[*value]*block{}
	for _, b := range f.dominance {
		for _, v := range b.values {
			if !v.integer(ir.OpDiv) && !v.integer(ir.OpRem) || v.class != ir.Class32 || v.free() {
				continue
			}
			divisor, at := v.args[1], b
			if known := prepared[divisor]; known != nil && known.dominates(b) {
				v.aux = isa.Prepared
				continue
			}
			for at.loop != nil && !at.loop.contains(divisor.block) {
				at = at.loop.preheader
			}
			if prepared[divisor] = at; at != b {
				v.aux = isa.Prepared
				at.add(f.overhead(isa.Reciprocal, v.line))
			}
		}
	}
}
