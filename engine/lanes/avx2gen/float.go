package main

import (
	"math"
	"strconv"
	"strings"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// The immediates of VROUNDPS and VCMPPS.
const (
	nearest, down, up, towardZero = 8, 9, 10, 11

	isEqual, isLess, isLessEqual, isUnordered, isOrdered = 0x00, 0x11, 0x12, 0x03, 0x07
)

// A precision has the instructions and constants of float32 or float64.
type precision struct {
	name                                           string
	bytes                                          int
	nan, sign, one                                 uint64
	add, sub, mul, div, min, max, fma, sqrt, round any
	compare                                        any
}

var (
	single = precision{
		"F32", 4, 0x7fffffff_7fffffff, 0x80000000_80000000, 0x3f800000_3f800000,
		b.VADDPS, b.VSUBPS, b.VMULPS, b.VDIVPS, b.VMINPS, b.VMAXPS, b.VFMADD213PS, b.VSQRTPS, b.VROUNDPS, b.VCMPPS,
	}
	double = precision{
		"F64", 8, 0xfff8 << 48, 1 << 63, math.Float64bits(1),
		b.VADDPD, b.VSUBPD, b.VMULPD, b.VDIVPD, b.VMINPD, b.VMAXPD, b.VFMADD213PD, b.VSQRTPD, b.VROUNDPD, b.VCMPPD,
	}
)

func (p precision) test(how int, x vector, y operand.Op) vector {
	return call(p.compare, operand.U8(how), y, x)
}

func (p precision) canonical(x vector) vector {
	return pick(p.bytes, p.test(isUnordered, x, x), hold(quadwords(p.nan)), x)
}

// mad overwrites x.
func (p precision) mad(x, y vector, z operand.Op) vector {
	into(p.fma, z, y, x)
	return x
}

// extreme works round the processor's min and max, which return their second operand for a NaN or two zeros.
func (p precision) extreme(instruction any, zeros op2) func([]vector) vector {
	return func(x []vector) vector {
		either := zeros(binary(instruction)(x[0], x[1]), binary(instruction)(x[1], x[0]))
		return pick(p.bytes, p.test(isUnordered, x[0], x[0]), x[1], pick(p.bytes, p.test(isUnordered, x[1], x[1]), x[0], either))
	}
}

func flush(x vector) vector {
	subnormal := equal32(and(x, hold(words(0x7f800000))), zero())
	return without(x, shift(b.VPSRLD, subnormal, 1))
}

// arithmetic defines an operation that makes canonical NaNs, and for float32 its flushing form too.
func (p precision) arithmetic(op, round string, sources int, body func([]vector) vector) {
	k := kernel{op: op, types: p.name, round: round, widths: strings.Repeat(strconv.Itoa(p.bytes), sources+1)}
	k.body = func(x []vector) vector { return p.canonical(body(x)) }
	k.emit()
	if p.bytes == 8 || round != "" {
		return
	}
	k.flags, k.body = "FlushToZero", func(x []vector) vector {
		for i := range x {
			x[i] = flush(x[i])
		}
		return flush(p.canonical(body(x)))
	}
	k.emit()
}

func floats() {
	for _, p := range []precision{single, double} {
		p.arithmetic("Add", "", 2, both(binary(p.add)))
		p.arithmetic("Sub", "", 2, both(binary(p.sub)))
		p.arithmetic("Mul", "", 2, both(binary(p.mul)))
		p.arithmetic("Div", "", 2, both(binary(p.div)))
		p.arithmetic("Mad", "", 3, func(x []vector) vector { return p.mad(x[0], x[1], x[2]) })
		p.arithmetic("Min", "", 2, p.extreme(p.min, or))
		p.arithmetic("Max", "", 2, p.extreme(p.max, and))
		p.arithmetic("Sqrt", "", 1, func(x []vector) vector { return call(p.sqrt, x[0]) })
		p.arithmetic("Rcp", "", 1, func(x []vector) vector { return binary(p.div)(hold(quadwords(p.one)), x[0]) })
		for i, round := range []string{"", "Down", "Up", "TowardZero"} {
			p.arithmetic("Round", round, 1, func(x []vector) vector { return shift(p.round, x[0], nearest+i) })
		}
		widths := strings.Repeat(strconv.Itoa(p.bytes), 2)
		define("Neg", p.name, widths, func(x []vector) vector { return xor(x[0], hold(quadwords(p.sign))) })
		define("Abs", p.name, widths, func(x []vector) vector { return without(x[0], hold(quadwords(p.sign))) })
	}
	// CUDA's expf is built on this and on the saturating conversion.
	single.arithmetic("Mad", "Down", 3, func(x []vector) vector { return single.mad(x[0], x[1], x[2]) })
	single.arithmetic("Math_Rsqrt", "", 1, inDouble(func(x vector) vector {
		return binary(b.VDIVPD)(hold(quadwords(double.one)), call(b.VSQRTPD, x))
	}))
	single.arithmetic("Math_Exp2", "", 1, inDouble(exp2))
}

// inDouble applies a float64 function to float32 values.
func inDouble(f func(vector) vector) func([]vector) vector {
	return func(x []vector) vector {
		half := func(v vector) vector { return narrowing(b.VCVTPD2PSY, f(widening(b.VCVTPS2PD, v))) }
		high := half(narrowing(b.VEXTRACTF128, operand.U8(1), x[0]))
		return call(b.VINSERTF128, operand.U8(1), high.AsX(), half(x[0]))
	}
}

func number(x float64) operand.Mem { return quadwords(math.Float64bits(x)) }

// exp2 follows lanes.exp2Single step by step.
func exp2(x vector) vector {
	x = binary(b.VMAXPD)(hold(number(-160)), binary(b.VMINPD)(hold(number(160)), x))
	shifted := binary(b.VADDPD)(x, hold(number(3<<51+1023)))
	r := binary(b.VMULPD)(binary(b.VSUBPD)(x, binary(b.VSUBPD)(shifted, hold(number(3<<51+1023)))), hold(number(math.Ln2)))
	y := fresh(number(1. / 3628800))
	for _, c := range []float64{1. / 362880, 1. / 40320, 1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1} {
		double.mad(y, r, number(c))
	}
	return binary(b.VMULPD)(y, shift(b.VPSLLQ, shifted, 52))
}

func conversions() {
	convert := func(types, widths string, body func(x vector) vector) {
		define("Convert", types, widths, func(x []vector) vector { return body(x[0]) })
	}
	convert("S64<S32 U64<S32", "84", func(x vector) vector { return widening(b.VPMOVSXDQ, x) })
	convert("U64<U32 S64<U32", "84", func(x vector) vector { return widening(b.VPMOVZXDQ, x) })
	convert("U32<U64 U32<S64 S32<U64 S32<S64", "48", lowWords)
	for _, bits := range []int{8, 16} {
		forms := strings.NewReplacer("#", strconv.Itoa(bits)).Replace
		convert(forms("U32<U# S32<U# U#<U32 U#<S32"), "44", func(x vector) vector { return and(x, hold(words(1<<bits-1))) })
		convert(forms("S32<S# U32<S# S#<U32 S#<S32"), "44", func(x vector) vector { return shift(b.VPSRAD, shift(b.VPSLLD, x, 32-bits), 32-bits) })
	}

	toSingle := unary(b.VCVTDQ2PS)
	convert("F32<S32", "44", func(x vector) vector { return toSingle(x) })
	convert("F32<U16", "44", func(x vector) vector { return toSingle(and(x, hold(words(0xffff)))) })
	convert("F32<U8", "44", func(x vector) vector { return toSingle(and(x, hold(words(0xff)))) })
	convert("F32<U32", "44", func(x vector) vector {
		return single.mad(toSingle(shift(b.VPSRLD, x, 16)), hold(words(math.Float32bits(1<<16))), toSingle(and(x, hold(words(0xffff)))))
	})
	convert("F64<S32", "84", func(x vector) vector { return widening(b.VCVTDQ2PD, x) })
	convert("F64<U32", "84", unsignedToDouble)
	convert("F64<S64", "88", func(x vector) vector {
		return double.mad(widening(b.VCVTDQ2PD, lowWords(shift(b.VPSRLQ, x, 32))), hold(number(1<<32)), unsignedToDouble(lowWords(x)))
	})
	convert("F64<F32", "84", func(x vector) vector { return double.canonical(widening(b.VCVTPS2PD, x)) })
	convert("F32<F64", "48", func(x vector) vector { return single.canonical(narrowing(b.VCVTPD2PSY, x)) })

	// The processor gives the lowest integer for anything out of range.
	toWord := func(x vector) vector {
		above := single.test(isLessEqual, hold(words(math.Float32bits(1<<31))), x)
		return and(xor(call(b.VCVTTPS2DQ, x), above), single.test(isOrdered, x, x))
	}
	convert("S32<F32", "44", toWord)
	kernel{op: "Convert", types: "S32<F32", round: "Nearest", widths: "44", body: func(x []vector) vector {
		return toWord(shift(b.VROUNDPS, x[0], nearest))
	}}.emit()
	convert("S32<F64", "48", func(x vector) vector {
		return narrowing(b.VCVTTPD2DQY, binary(b.VMINPD)(hold(number(math.MaxInt32)), x))
	})
	convert("U32<F32", "44", func(x vector) vector {
		top := hold(words(math.Float32bits(1 << 31)))
		x = binary(b.VMAXPS)(x, zero())
		return pick(4, single.test(isLess, x, top), call(b.VCVTTPS2DQ, x), xor(toWord(binary(b.VSUBPS)(x, top)), words(1<<31)))
	})
	kernel{op: "Convert", types: "F32<F32", flags: "Saturate", widths: "44", body: func(x []vector) vector {
		return binary(b.VMINPS)(binary(b.VMAXPS)(x[0], zero()), hold(quadwords(single.one)))
	}}.emit()
}
