package lanes

import (
	"math/bits"

	"warplab/engine/ir"
)

type word interface{ uint32 | uint64 }

// untyped covers the operations that only move bits, and so need only a width.
func untyped(in *ir.Instr) Func {
	switch in.Op {
	case ir.OpPack:
		return func(d, a, b, _ *Vec) {
			map2(d, a, b, func(low, high uint32) uint64 { return uint64(high)<<32 | uint64(low) })
		}
	case ir.OpLow:
		return func(d, a, _, _ *Vec) { map1(d, a, func(x uint64) uint32 { return uint32(x) }) }
	case ir.OpHigh:
		return func(d, a, _, _ *Vec) { map1(d, a, func(x uint64) uint32 { return uint32(x >> 32) }) }
	}
	if in.Type.Class() == ir.Class64 {
		return bitwise[uint64](in)
	}
	switch in.Op {
	case ir.OpFunnelL, ir.OpFunnelR:
		return funnel(in.Op == ir.OpFunnelL, in.Is(ir.Saturate))
	case ir.OpPermute:
		return lift3(permute)
	}
	return bitwise[uint32](in)
}

func bitwise[T word](in *ir.Instr) Func {
	spare := 64 - bits.Len64(uint64(^T(0)))
	switch in.Op {
	case ir.OpMov:
		return func(d, a, _, _ *Vec) { *View[T](d) = *View[T](a) }
	case ir.OpSelect:
		return choose[T]
	case ir.OpAnd:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x, y T) T { return x & y }) }
	case ir.OpOr:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x, y T) T { return x | y }) }
	case ir.OpXor:
		return func(d, a, b, _ *Vec) { map2(d, a, b, func(x, y T) T { return x ^ y }) }
	case ir.OpNot:
		return func(d, a, _, _ *Vec) { map1(d, a, func(x T) T { return ^x }) }
	case ir.OpLop3:
		table := newTruthTable[T](in.Aux)
		return func(d, a, b, c *Vec) { map3(d, a, b, c, func(x, y, z T) T { return table.apply(x, y, z) }) }
	case ir.OpPopc:
		return lift1(func(x T) uint32 { return uint32(bits.OnesCount64(uint64(x))) })
	case ir.OpClz:
		return lift1(func(x T) uint32 { return uint32(bits.LeadingZeros64(uint64(x)) - spare) })
	case ir.OpBrev:
		return lift1(func(x T) T { return T(bits.Reverse64(uint64(x)) >> spare) })
	}
	return nil
}

// choose takes a in the lanes where the predicate c is set, and b elsewhere.
func choose[T word](d, a, b, c *Vec) { merge(View[T](d), View[T](a), View[T](b), c[0]) }

func merge[T word](d, a, b *[32]T, mask uint32) {
	for l, y := range b {
		d[l] = y ^ (a[l]^y)&-T(mask&1)
		mask >>= 1
	}
}

// A truthTable holds a function of three bits as a sum of products modulo 2:
// entry 4a+2b+c is all ones if the product of those inputs is in the sum.
type truthTable[T word] [8]T

func newTruthTable[T word](table int32) *truthTable[T] {
	table ^= table & 0x55 << 1
	table ^= table & 0x33 << 2
	table ^= table & 0x0f << 4
	var t truthTable[T]
	for i := range t {
		t[i] = -T(table >> i & 1)
	}
	return &t
}

func (t *truthTable[T]) apply(a, b, c T) T {
	return t[0] ^ t[1]&c ^ (t[2]^t[3]&c)&b ^ (t[4]^t[5]&c^(t[6]^t[7]&c)&b)&a
}

func funnel(left, clamp bool) Func {
	return func(d, a, b, c *Vec) {
		for l, count := range c {
			if clamp {
				count = min(count, 32)
			} else {
				count &= 31
			}
			if left {
				count = 32 - count
			}
			d[l] = uint32((uint64(b[l])<<32 | uint64(a[l])) >> count)
		}
	}
}

// permute picks four of the eight bytes. A selector's top bit asks for the byte's sign instead.
func permute(a, b, selectors uint32) (result uint32) {
	pool := uint64(b)<<32 | uint64(a)
	for i := range 4 {
		selector := selectors >> (4 * i)
		picked := uint8(pool >> (8 * (selector & 7)))
		if selector&8 != 0 {
			picked = uint8(int8(picked) >> 7)
		}
		result |= uint32(picked) << (8 * i)
	}
	return result
}

// predicate covers logic on predicates, where one word holds all the lanes.
func predicate(in *ir.Instr) Func {
	switch in.Op {
	case ir.OpMov:
		return func(d, a, _, _ *Vec) { d[0] = a[0] }
	case ir.OpAnd:
		return func(d, a, b, _ *Vec) { d[0] = a[0] & b[0] }
	case ir.OpOr:
		return func(d, a, b, _ *Vec) { d[0] = a[0] | b[0] }
	case ir.OpXor:
		return func(d, a, b, _ *Vec) { d[0] = a[0] ^ b[0] }
	case ir.OpNot:
		return func(d, a, _, _ *Vec) { d[0] = ^a[0] }
	case ir.OpSelect:
		return func(d, a, b, c *Vec) { d[0] = a[0]&c[0] | b[0]&^c[0] }
	case ir.OpLop3:
		table := newTruthTable[uint32](in.Aux)
		return func(d, a, b, c *Vec) { d[0] = table.apply(a[0], b[0], c[0]) }
	}
	return nil
}
