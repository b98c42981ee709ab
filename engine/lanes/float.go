package lanes

import (
	"math"
	"sync"

	"warplab/engine/ir"
)

// ordinary reports whether a float instruction rounds to nearest and keeps its result as it is.
func ordinary(in *ir.Instr) bool {
	return in.Round <= ir.Nearest && !in.Is(ir.FlushToZero|ir.Saturate)
}

// ordinaryFloat covers what most kernels spend their time on, with the processor's own arithmetic.
func ordinaryFloat(in *ir.Instr) Func {
	switch {
	case !ordinary(in):
		return nil
	case in.Type == ir.F32 && in.Op == ir.OpMad:
		if compilerFuses() {
			return fusedMad32
		}
		return mad32
	case in.Type == ir.F64 && in.Op == ir.OpMad:
		return mad64
	case in.Type == ir.F32:
		return native(in, math.Float32frombits(nan32))
	case in.Type == ir.F64:
		return native(in, math.Float64frombits(nan64))
	}
	return nil
}

func canonical[T float32 | float64](x, nan T) T {
	if x != x {
		return nan
	}
	return x
}

func native[T float32 | float64](in *ir.Instr, nan T) Func {
	switch in.Op {
	case ir.OpAdd:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x, y T) T { return canonical(x+y, nan) }) }
	case ir.OpSub:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x, y T) T { return canonical(x-y, nan) }) }
	case ir.OpMul:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x, y T) T { return canonical(x*y, nan) }) }
	case ir.OpDiv:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x, y T) T { return canonical(x/y, nan) }) }
	case ir.OpRcp:
		return func(d, a, _, _ *Vec) { map1(d, a, func(x T) T { return canonical(1/x, nan) }) }
	case ir.OpSqrt:
		return func(d, a, _, _ *Vec) { map1(d, a, func(x T) T { return canonical(T(math.Sqrt(float64(x))), nan) }) }
	case ir.OpNeg:
		return func(d, a, _, _ *Vec) { map1(d, a, func(x T) T { return -x }) }
	case ir.OpMin, ir.OpMax:
		return nativeExtreme(in, nan)
	case ir.OpCompare:
		return compare(in, less[T], equal[T], lessEqual[T])
	}
	return nil
}

func nativeExtreme[T float32 | float64](in *ir.Instr, nan T) Func {
	sign, propagate := T(1), in.Is(ir.PropagateNaN)
	if in.Op == ir.OpMax {
		sign = -1
	}
	return func(d, a, b, _ *Vec) {
		out, ys := View[T](d), View[T](b)
		for l, x := range View[T](a) {
			y := ys[l]
			if x != x && !propagate {
				x = y
			} else if y != y && !propagate {
				y = x
			}
			out[l] = canonical(sign*min(sign*x, sign*y), nan)
		}
	}
}

// fusedMad32 is right only where the compiler makes one instruction of it, as on arm64.
func fusedMad32(d, a, b, c *Vec) {
	nan := math.Float32frombits(nan32)
	map3(d, a, b, c, func(x, y, z float32) float32 { return canonical(x*y+z, nan) })
}

var compilerFuses = sync.OnceValue(func() bool {
	x := &Vec{math.Float32bits(1 + 0x1p-12)}
	fusedMad32(x, x, x, &Vec{math.Float32bits(-1)})
	return x[0] == math.Float32bits(0x1p-11+0x1p-24)
})

func mad32(d, a, b, c *Vec) {
	y, z := View[float32](b), View[float32](c)
	for l, x := range View[float32](a) {
		product := float64(float64(x) * float64(y[l]))
		sum := product + float64(z[l])
		// Rounding twice can only go wrong on a sum that looks like a tie between two float32, or is subnormal.
		if bits := math.Float64bits(sum); bits<<35 == 1<<63 || bits<<1-1 < (1023-126)<<53 {
			sum = oddSum(product, float64(z[l]))
		}
		d[l] = math.Float32bits(float32(sum))
		if math.IsNaN(sum) {
			d[l] = nan32
		}
	}
}

func mad64(d, a, b, c *Vec) {
	nan := math.Float64frombits(nan64)
	map3(d, a, b, c, func(x, y, z float64) float64 { return canonical(math.FMA(x, y, z), nan) })
}
