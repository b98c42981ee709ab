package lanes

import (
	"math"

	"warplab/engine/ir"
)

// A scalar computes one value from the bits of up to three.
type scalar func(a, b, c uint64) uint64

// anyFloat covers every format, rounding and flag, by way of float64.
func anyFloat(in *ir.Instr) Func {
	switch {
	case in.Op == ir.OpCompare:
		return compareWidened(in)
	case in.Op == ir.OpMath && in.Mode == ir.Ldexp:
		return ldexp(in)
	}
	f, sources := floatScalar(in)
	if f == nil {
		return nil
	}
	if in.Type == ir.F64 {
		return spread[uint64](f, sources)
	}
	return spread[uint32](perValue(f, in.Type), sources)
}

// perValue applies f to both halves of a packed type.
func perValue(f scalar, t ir.Type) scalar {
	if t != ir.F16x2 && t != ir.BF16x2 {
		return f
	}
	return func(a, b, c uint64) uint64 { return f(a>>16, b>>16, c>>16)<<16 | f(a, b, c) }
}

func spread[T word](f scalar, sources int) Func {
	return func(d, a, b, c *Vec) {
		if sources < 3 {
			c = a
		}
		if sources < 2 {
			b = a
		}
		map3(d, a, b, c, func(x, y, z T) T { return T(f(uint64(x), uint64(y), uint64(z))) })
	}
}

// floatScalar gives the operation on one value, and how many sources it reads.
func floatScalar(in *ir.Instr) (scalar, int) {
	c := newCodec(in.Type, in)
	sign := c.sign()
	operand := func(a uint64) uint64 {
		if c.ftz {
			a = c.flush(a)
		}
		return a & (sign | (sign - 1))
	}
	switch {
	case in.Op == ir.OpNeg:
		return func(a, _, _ uint64) uint64 { return operand(a) ^ sign }, 1
	case in.Op == ir.OpAbs:
		return func(a, _, _ uint64) uint64 { return operand(a) &^ sign }, 1
	case in.Op == ir.OpCopySign:
		return func(a, b, _ uint64) uint64 { return a&(sign-1) | b&sign }, 2
	case in.Op == ir.OpMath && in.Mode == ir.NextAfter:
		return c.nextAfter, 2
	case in.Op == ir.OpMad:
		mad := madOf(in)
		return func(x, y, z uint64) uint64 { return c.write(mad(c.read(x), c.read(y), c.read(z), c.round)) }, 3
	}
	if f := unaryFloat(in); f != nil {
		return func(x, _, _ uint64) uint64 { return c.write(f(c.read(x))) }, 1
	}
	if f := binaryFloat(in); f != nil {
		return func(x, y, _ uint64) uint64 { return c.write(f(c.read(x), c.read(y))) }, 2
	}
	return nil, 0
}

func madOf(in *ir.Instr) func(a, b, c float64, round ir.Round) float64 {
	if in.Type == ir.F64 {
		return directedMad
	}
	return narrowMad
}

// wideRounding is how to round a float64 quotient or root. One of narrower
// values is never close enough to a boundary for a second rounding to matter.
func wideRounding(in *ir.Instr) ir.Round {
	if in.Type == ir.F64 {
		return in.Round
	}
	return ir.Nearest
}

func unaryFloat(in *ir.Instr) func(float64) float64 {
	round := wideRounding(in)
	switch in.Op {
	case ir.OpSqrt:
		return func(x float64) float64 { return directedSqrt(x, round) }
	case ir.OpRcp:
		return func(x float64) float64 { return directedDiv(1, x, round) }
	case ir.OpRound:
		return toWhole(in.Round)
	case ir.OpMath:
		return unaryMath(in.Mode, in.Type)
	}
	return nil
}

func binaryFloat(in *ir.Instr) func(x, y float64) float64 {
	mad, round, wide := madOf(in), in.Round, wideRounding(in)
	switch in.Op {
	case ir.OpAdd:
		return func(x, y float64) float64 { return mad(x, 1, y, round) }
	case ir.OpSub:
		return func(x, y float64) float64 { return mad(x, 1, -y, round) }
	case ir.OpMul: // adding a zero of the product's sign changes nothing
		return func(x, y float64) float64 { return mad(x, y, math.Copysign(0, x*y), round) }
	case ir.OpDiv:
		return func(x, y float64) float64 { return directedDiv(x, y, wide) }
	case ir.OpRem:
		return math.Mod
	case ir.OpMin:
		return extreme(math.Min, in.Is(ir.PropagateNaN))
	case ir.OpMax:
		return extreme(math.Max, in.Is(ir.PropagateNaN))
	case ir.OpMath:
		return binaryMath(in.Mode)
	}
	return nil
}

func extreme(pick func(x, y float64) float64, propagate bool) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		switch {
		case !math.IsNaN(x) && !math.IsNaN(y):
			return pick(x, y)
		case propagate:
			return math.NaN()
		case math.IsNaN(x):
			return y
		}
		return x
	}
}

// compareWidened compares in float64.
func compareWidened(in *ir.Instr) Func {
	if in.Type == ir.F16x2 || in.Type == ir.BF16x2 {
		return nil
	}
	inner := compare(in, less[float64], equal[float64], lessEqual[float64])
	if inner == nil || in.Type == ir.F64 {
		return inner
	}
	from := newCodec(in.Type, in)
	return func(d, a, b, c *Vec) {
		var x, y Wide
		for l := range x {
			x[l] = math.Float64bits(from.read(uint64(a[l])))
			y[l] = math.Float64bits(from.read(uint64(b[l])))
		}
		inner(d, x.Vec(), y.Vec(), c)
	}
}
