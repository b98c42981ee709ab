package lanes

import (
	"math"

	"warplab/engine/ir"
)

// An Update gives the value that an atomic operation leaves in memory. Values
// are zero-extended. Only compare-and-swap reads swap.
type Update = func(old, operand, swap uint64) uint64

// Atomic returns the update that mode makes to a value of type t, or nil if there is none.
func Atomic(mode ir.Mode, t ir.Type) Update {
	all := ^uint64(0) >> (64 - 8*t.Size())
	switch mode {
	case ir.AtomAnd:
		return func(old, x, _ uint64) uint64 { return old & x }
	case ir.AtomOr:
		return func(old, x, _ uint64) uint64 { return (old | x) & all }
	case ir.AtomXor:
		return func(old, x, _ uint64) uint64 { return (old ^ x) & all }
	case ir.AtomExch:
		return func(_, x, _ uint64) uint64 { return x & all }
	case ir.AtomCAS:
		return func(old, expected, swap uint64) uint64 {
			if old == expected&all {
				return swap & all
			}
			return old
		}
	}
	if t.Float() {
		return floatAtomic(mode, t)
	}
	// Flipping the sign bit orders signed values as unsigned ones.
	var flip uint64
	if t.Signed() {
		flip = all ^ all>>1
	}
	switch mode {
	case ir.AtomAdd:
		return func(old, x, _ uint64) uint64 { return (old + x) & all }
	case ir.AtomMin:
		return func(old, x, _ uint64) uint64 { return min(old^flip, x&all^flip) ^ flip }
	case ir.AtomMax:
		return func(old, x, _ uint64) uint64 { return max(old^flip, x&all^flip) ^ flip }
	case ir.AtomInc:
		return increment
	case ir.AtomDec:
		return decrement
	}
	return nil
}

func increment(old, limit, _ uint64) uint64 {
	if old >= limit {
		return 0
	}
	return old + 1
}

func decrement(old, limit, _ uint64) uint64 {
	if old == 0 || old > limit {
		return limit
	}
	return old - 1
}

func floatAtomic(mode ir.Mode, t ir.Type) Update {
	in := ir.Instr{Type: t}
	switch mode {
	case ir.AtomAdd:
		if t == ir.F32 {
			return add32
		}
		in.Op = ir.OpAdd
	case ir.AtomMin:
		in.Op = ir.OpMin
	case ir.AtomMax:
		in.Op = ir.OpMax
	default:
		return nil
	}
	f, _ := floatScalar(&in)
	return perValue(f, t)
}

// add32 flushes subnormals, as the adders in L2 do.
func add32(old, x, _ uint64) uint64 {
	sum := math.Float32frombits(uint32(single.flush(old))) + math.Float32frombits(uint32(single.flush(x)))
	return single.flush(uint64(math.Float32bits(canonical(sum, math.Float32frombits(nan32)))))
}
