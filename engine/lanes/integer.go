package lanes

import (
	"math"
	"math/bits"
	"unsafe"

	"warplab/engine/ir"
)

type whole interface {
	uint32 | int32 | uint64 | int64
}

func integer[T whole](in *ir.Instr) Func {
	if in.Type == ir.S32 && in.Is(ir.Saturate) && (in.Op == ir.OpAdd || in.Op == ir.OpSub) {
		return saturating(in.Op)
	}
	switch in.Op {
	case ir.OpAdd:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x, y T) T { return x + y }) }
	case ir.OpSub:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x, y T) T { return x - y }) }
	case ir.OpMul:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x, y T) T { return x * y }) }
	case ir.OpMad:
		return func(d, a, b, c *Vec) { map3(d, a, b, c, func(x, y, z T) T { return x*y + z }) }
	case ir.OpMulHi:
		return lift2(mulHigh[T])
	case ir.OpMadWide:
		return func(d, a, b, c *Vec) {
			map3(d, a, b, c, func(x, y T, z uint64) uint64 { return uint64(x)*uint64(y) + z })
		}
	case ir.OpAdd3:
		return func(d, a, b, c *Vec) { map3(d, a, b, c, func(x, y, z T) T { return x + y + z }) }
	case ir.OpShlAdd:
		return func(d, a, b, c *Vec) { map3(d, a, b, c, func(x T, n uint32, z T) T { return x<<n + z }) }
	case ir.OpDiv:
		return lift2(quotient[T])
	case ir.OpRem:
		return lift2(remainder[T])
	case ir.OpNeg:
		return func(d, a, _, _ *Vec) { map1(d, a, func(x T) T { return -x }) }
	case ir.OpAbs:
		return lift1(abs[T])
	case ir.OpMin:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x, y T) T { return min(x, y) }) }
	case ir.OpMax:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x, y T) T { return max(x, y) }) }
	case ir.OpShl:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x T, n uint32) T { return x << n }) }
	case ir.OpShr:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x T, n uint32) T { return x >> n }) }
	case ir.OpDot4:
		return dot4(in.Type.Signed(), in.From.Signed())
	case ir.OpCompare:
		return compare(in, less[T], equal[T], nil)
	}
	return nil
}

func saturating(op ir.Op) Func {
	sign := int64(1)
	if op == ir.OpSub {
		sign = -1
	}
	return lift2(func(x, y int32) int32 {
		return int32(min(max(int64(x)+sign*int64(y), math.MinInt32), math.MaxInt32))
	})
}

func abs[T whole](x T) T {
	if x < 0 {
		return -x
	}
	return x
}

func mulHigh[T whole](x, y T) T {
	if unsafe.Sizeof(x) == 4 {
		return T(uint64(x) * uint64(y) >> 32)
	}
	high, _ := bits.Mul64(uint64(x), uint64(y))
	if x < 0 {
		high -= uint64(y)
	}
	if y < 0 {
		high -= uint64(x)
	}
	return T(high)
}

func quotient[T whole](x, y T) T {
	if y == 0 {
		return ^y
	}
	return x / y
}

func remainder[T whole](x, y T) T {
	if y == 0 {
		return ^y
	}
	return x % y
}

func dot4(aSigned, bSigned bool) Func {
	lowByte := func(x uint32, signed bool) uint32 {
		if signed {
			return uint32(int8(x))
		}
		return x & 0xff
	}
	return lift3(func(a, b, sum uint32) uint32 {
		for shift := 0; shift < 32; shift += 8 {
			sum += lowByte(a>>shift, aSigned) * lowByte(b>>shift, bSigned)
		}
		return sum
	})
}
