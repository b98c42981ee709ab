package lanes

import (
	"math"
	"math/bits"

	"warplab/engine/ir"
)

func convert(in *ir.Instr) Func {
	to, from := in.Type, in.From
	for _, t := range [...]ir.Type{to, from} {
		if t == ir.NoType || t == ir.Pred || t == ir.F16x2 || t == ir.BF16x2 {
			return nil
		}
	}
	if f := commonConversion(in); f != nil {
		return f
	}
	var f func(uint64) uint64
	switch {
	case from.Float() && to.Float():
		f = floatToFloat(in)
	case from.Float():
		f = floatToInteger(in)
	case to.Float():
		f = integerToFloat(in)
	default:
		f = integerToInteger(in)
	}
	switch {
	case to.Size() == 8 && from.Size() == 8:
		return lift1(f)
	case to.Size() == 8:
		return resize[uint64, uint32](f)
	case from.Size() == 8:
		return resize[uint32, uint64](f)
	}
	return resize[uint32, uint32](f)
}

func resize[D, A word](f func(uint64) uint64) Func {
	return func(d, a, _, _ *Vec) { map1(d, a, func(x A) D { return D(f(uint64(x))) }) }
}

// commonConversion covers those that Go's own conversions do alike on every machine.
func commonConversion(in *ir.Instr) Func {
	if in.Type == ir.S32 && in.From == ir.F32 && (in.Round == ir.RoundDefault || in.Round == ir.TowardZero) {
		return truncate
	}
	if !ordinary(in) {
		return nil
	}
	switch [2]ir.Type{in.Type, in.From} {
	case [2]ir.Type{ir.S64, ir.S32}, [2]ir.Type{ir.U64, ir.S32}:
		return cast[int64, int32]
	case [2]ir.Type{ir.S64, ir.U32}, [2]ir.Type{ir.U64, ir.U32}:
		return cast[uint64, uint32]
	case [2]ir.Type{ir.F32, ir.S32}:
		return cast[float32, int32]
	case [2]ir.Type{ir.F64, ir.S32}:
		return cast[float64, int32]
	case [2]ir.Type{ir.F64, ir.S64}:
		return cast[float64, int64]
	case [2]ir.Type{ir.F64, ir.F32}:
		return recast[float64, float32](math.Float64frombits(nan64))
	case [2]ir.Type{ir.F32, ir.F64}:
		return recast[float32, float64](math.Float32frombits(nan32))
	}
	return nil
}

func recast[D, A float32 | float64](nan D) Func {
	return func(d, a, _, _ *Vec) { map1(d, a, func(x A) D { return canonical(D(x), nan) }) }
}

func truncate(d, a, _, _ *Vec) {
	map1(d, a, func(x float32) int32 {
		switch {
		case x >= 1<<31:
			return math.MaxInt32
		case x <= -1<<31:
			return math.MinInt32
		}
		return int32(canonical(x, 0))
	})
}

func cast[D, A number](d, a, _, _ *Vec) { map1(d, a, func(x A) D { return D(x) }) }

// extend cuts x to an integer type, and widens it again by that type's sign.
func extend(x uint64, t ir.Type) uint64 {
	spare := 64 - 8*t.Size()
	if t.Signed() {
		return uint64(int64(x<<spare) >> spare)
	}
	return x << spare >> spare
}

// limits gives an integer type's range.
func limits(t ir.Type) (lowest int64, highest uint64) {
	width := 8 * t.Size()
	if t.Signed() {
		return -1 << (width - 1), 1<<(width-1) - 1
	}
	return 0, 1<<width - 1
}

func integerToInteger(in *ir.Instr) func(uint64) uint64 {
	to, from := in.Type, in.From
	if !in.Is(ir.Saturate) {
		return func(x uint64) uint64 { return extend(extend(x, from), to) }
	}
	lowest, highest := limits(to)
	return func(x uint64) uint64 {
		if x = extend(x, from); from.Signed() && int64(x) < 0 {
			return uint64(max(int64(x), lowest))
		}
		return min(x, highest)
	}
}

func integerToFloat(in *ir.Instr) func(uint64) uint64 {
	to, from := newCodec(in.Type, in), in.From
	return func(x uint64) uint64 {
		sign := 1.0
		if x = extend(x, from); from.Signed() && int64(x) < 0 {
			sign, x = -1, -x
		}
		// Each part is exact as a float64, so their sum rounds once.
		low := x & (1<<max(bits.Len64(x)-53, 0) - 1)
		high := math.Copysign(float64(x-low), sign)
		switch {
		case low == 0:
			return to.write(high)
		case to.format == double:
			return to.write(directedMad(float64(low), sign, high, to.round))
		}
		return to.write(narrowMad(float64(low), sign, high, to.round))
	}
}

func floatToInteger(in *ir.Instr) func(uint64) uint64 {
	from, round := newCodec(in.From, in), toWhole(in.Round)
	if in.Round == ir.RoundDefault {
		round = math.Trunc
	}
	lowest, highest := limits(in.Type)
	// PTX turns a NaN into 0, or into the top bit alone if either type has 64 bits.
	var nan uint64
	if in.From == ir.F64 || in.Type.Size() == 8 {
		nan = extend(1<<(8*in.Type.Size()-1), in.Type)
	}
	return func(bits uint64) uint64 {
		switch x := round(from.read(bits)); {
		case math.IsNaN(x):
			return nan
		case x >= float64(highest):
			return highest
		case x <= float64(lowest):
			return uint64(lowest)
		case x < 0:
			return uint64(int64(x))
		default:
			return uint64(x)
		}
	}
}

func floatToFloat(in *ir.Instr) func(uint64) uint64 {
	to, from := newCodec(in.Type, in), newCodec(in.From, in)
	// A conversion flushes only its float32 side.
	to.ftz = to.ftz && in.Type == ir.F32
	from.ftz = from.ftz && in.From == ir.F32
	return func(bits uint64) uint64 { return to.write(from.read(bits)) }
}
