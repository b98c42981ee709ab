package main

import (
	"math"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

const (
	any32 = "U32 S32"
	any64 = "U64 S64"
)

func define(op, types, widths string, body func(x []vector) vector) {
	kernel{op: op, types: types, widths: widths, body: body}.emit()
}

func both(f op2) func([]vector) vector { return func(x []vector) vector { return f(x[0], x[1]) } }

func integers() {
	for _, w := range []struct {
		types, float, bytes string
		add, sub, mul       op2
		shl                 func(x, n vector) vector
	}{
		{any32, " F32", "4", add32, sub32, mul32, func(x, n vector) vector { return binary(b.VPSLLVD)(x, n) }},
		{any64, " F64", "8", add64, sub64, mul64, func(x, n vector) vector { return binary(b.VPSLLVQ)(x, widening(b.VPMOVZXDQ, n)) }},
	} {
		one, two, three := w.bytes+w.bytes, w.bytes+w.bytes+w.bytes, w.bytes+w.bytes+w.bytes+w.bytes
		define("Mov", w.types+w.float, one, func(x []vector) vector { return x[0] })
		define("Select", w.types+w.float, two, func(x []vector) vector { return choose(int(w.bytes[0]-'0'), x[0], x[1]) })
		define("Add", w.types, two, both(w.add))
		define("Sub", w.types, two, both(w.sub))
		define("Mul", w.types, two, both(w.mul))
		define("Mad", w.types, three, func(x []vector) vector { return w.add(w.mul(x[0], x[1]), x[2]) })
		define("Add3", w.types, three, func(x []vector) vector { return w.add(w.add(x[0], x[1]), x[2]) })
		define("Neg", w.types, one, func(x []vector) vector { return w.sub(zero(), x[0]) })
		define("And", w.types, two, both(and))
		define("Or", w.types, two, both(or))
		define("Xor", w.types, two, both(xor))
		define("Not", w.types, one, func(x []vector) vector { return xor(x[0], hold(words(math.MaxUint32))) })
		define("Shl", w.types, one+"4", func(x []vector) vector { return w.shl(x[0], x[1]) })
		define("ShlAdd", w.types, one+"4"+w.bytes, func(x []vector) vector { return w.add(w.shl(x[0], x[1]), x[2]) })
	}
	words32()
	words64()
	division()
}

// choose selects by the predicate c.
func choose(bytes int, yes, no vector) vector {
	if held["c"] == nil {
		held["c"] = call(b.VPBROADCASTD, operand.Mem{Base: pointer("c")})
	}
	return pick(bytes, laneMask(held["c"], bytes), yes, no)
}

func mul64(x, y operand.Op) vector {
	low := binary(b.VPMULUDQ)
	crossed := add64(low(shift(b.VPSRLQ, x.(vector), 32), y), low(x, shift(b.VPSRLQ, y.(vector), 32)))
	return add64(low(x, y), shift(b.VPSLLQ, crossed, 32))
}

func words32() {
	left, right := binary(b.VPSLLVD), binary(b.VPSRLVD)
	for _, s := range []struct {
		t                         string
		min, max, shr, mul, widen any
	}{
		{"U32", b.VPMINUD, b.VPMAXUD, b.VPSRLVD, b.VPMULUDQ, b.VPMOVZXDQ},
		{"S32", b.VPMINSD, b.VPMAXSD, b.VPSRAVD, b.VPMULDQ, b.VPMOVSXDQ},
	} {
		mul := binary(s.mul)
		define("Min", s.t, "444", both(binary(s.min)))
		define("Max", s.t, "444", both(binary(s.max)))
		define("Shr", s.t, "444", both(binary(s.shr)))
		define("MulHi", s.t, "444", func(x []vector) vector {
			even, odd := mul(x[0], x[1]), mul(shift(b.VPSRLQ, x[0], 32), shift(b.VPSRLQ, x[1], 32))
			return call(b.VPBLENDD, operand.U8(0xaa), odd, shift(b.VPSRLQ, even, 32))
		})
		define("MadWide", s.t, "8448", func(x []vector) vector {
			return add64(mul(widening(s.widen, x[0]), widening(s.widen, x[1])), x[2])
		})
	}
	define("Abs", "S32", "44", func(x []vector) vector { return call(b.VPABSD, x[0]) })
	define("FunnelL", any32, "4444", func(x []vector) vector {
		n := and(x[2], hold(words(31)))
		return or(left(x[1], n), right(x[0], sub32(hold(words(32)), n)))
	})
	define("FunnelR", any32, "4444", func(x []vector) vector {
		n := and(x[2], hold(words(31)))
		return or(right(x[0], n), left(x[1], sub32(hold(words(32)), n)))
	})
	define("Popc", any32, "44", func(x []vector) vector {
		count := func(nibbles vector) vector {
			return binary(b.VPSHUFB)(hold(quadwords(0x0302020102010100, 0x0403030203020201)), and(nibbles, hold(words(0x0f0f0f0f))))
		}
		perByte := add32(count(x[0]), count(shift(b.VPSRLD, x[0], 4)))
		return shift(b.VPSRLD, mul32(perByte, hold(words(0x01010101))), 24)
	})

	function("lop3", "(d, a, b, c *Vec, table *[8]uint32)")
	var t [8]vector
	for i := range t {
		t[i] = call(b.VPBROADCASTD, operand.Mem{Base: pointer("table"), Disp: 4 * i})
	}
	eachChunk("4", func(c chunk) {
		x, y, z := c.load("a", 4), c.load("b", 4), c.load("c", 4)
		inner := func(t []vector) vector { return xor(xor(t[0], and(t[1], z)), and(xor(t[2], and(t[3], z)), y)) }
		c.store("d", 4, xor(inner(t[:4]), and(inner(t[4:]), x)))
	})
	finish()
}

func words64() {
	right := func(x, n vector) vector { return binary(b.VPSRLVQ)(x, widening(b.VPMOVZXDQ, n)) }
	define("Shr", "U64", "884", func(x []vector) vector { return right(x[0], x[1]) })
	define("Shr", "S64", "884", func(x []vector) vector {
		sign := greater64(zero(), x[0])
		return xor(right(xor(x[0], sign), x[1]), sign)
	})
	define("Min", "S64", "888", func(x []vector) vector { return pick(8, greater64(x[0], x[1]), x[1], x[0]) })
	define("Max", "S64", "888", func(x []vector) vector { return pick(8, greater64(x[0], x[1]), x[0], x[1]) })
	define("Pack", any64+" F64", "844", func(x []vector) vector {
		return or(widening(b.VPMOVZXDQ, x[0]), shift(b.VPSLLQ, widening(b.VPMOVZXDQ, x[1]), 32))
	})
	define("Low", any32+" "+any64, "48", func(x []vector) vector { return lowWords(x[0]) })
	define("High", any32+" "+any64, "48", func(x []vector) vector { return lowWords(shift(b.VPSRLQ, x[0], 32)) })
}

// unsignedToDouble converts exactly: a word put under the exponent of 2**52 adds to that number.
func unsignedToDouble(x vector) vector {
	big := hold(quadwords(math.Float64bits(1 << 52)))
	return binary(b.VSUBPD)(or(widening(b.VPMOVZXDQ, x), big), big)
}

// division works in float64, where a quotient of words is never close enough to a whole number to round up to it.
func division() {
	for _, s := range []struct {
		t        string
		quotient func(x, y vector) vector
	}{{"U32", unsignedQuotient}, {"S32", signedQuotient}} {
		quotient := func(x, y vector) vector {
			high := s.quotient(narrowing(b.VEXTRACTI128, operand.U8(1), x), narrowing(b.VEXTRACTI128, operand.U8(1), y))
			return call(b.VINSERTI128, operand.U8(1), high.AsX(), s.quotient(x, y))
		}
		define("Div", s.t, "444", func(x []vector) vector { return or(quotient(x[0], x[1]), equal32(x[1], zero())) })
		define("Rem", s.t, "444", func(x []vector) vector {
			return or(sub32(x[0], mul32(quotient(x[0], x[1]), x[1])), equal32(x[1], zero()))
		})
	}
}

func unsignedQuotient(x, y vector) vector {
	whole := shift(b.VROUNDPD, binary(b.VDIVPD)(unsignedToDouble(x), unsignedToDouble(y)), towardZero)
	return lowWords(binary(b.VADDPD)(whole, hold(quadwords(math.Float64bits(1<<52)))))
}

func signedQuotient(x, y vector) vector {
	return narrowing(b.VCVTTPD2DQY, binary(b.VDIVPD)(widening(b.VCVTDQ2PD, x), widening(b.VCVTDQ2PD, y)))
}
