package lanes

import "warplab/engine/ir"

// A relation gives a bit for each lane in which it holds.
type relation func(a, b *Vec) uint32

type number interface{ whole | float32 | float64 }

// compare builds every comparison from three relations. lessEqual is nil for
// integers, which have no NaN to set it apart from "not greater".
func compare(in *ir.Instr, less, equal, lessEqual relation) Func {
	differ, ordered := relation(nil), relation(nil)
	if lessEqual != nil {
		differ = func(a, b *Vec) uint32 { return less(a, b) | less(b, a) }
		ordered = func(a, b *Vec) uint32 { return equal(a, a) & equal(b, b) }
	}
	mode := in.Mode
	if lessEqual == nil && (mode == ir.Ne || mode == ir.Le || mode == ir.Ge) {
		mode += ir.EqU - ir.Eq
	}
	var holds relation
	switch mode {
	case ir.Eq, ir.NeU:
		holds = equal
	case ir.Ne, ir.EqU:
		holds = differ
	case ir.Lt, ir.Gt, ir.LeU, ir.GeU:
		holds = less
	case ir.Le, ir.Ge, ir.LtU, ir.GtU:
		holds = lessEqual
	case ir.Ordered, ir.Unordered:
		holds = ordered
	}
	if holds == nil {
		return nil
	}
	var invert uint32
	if mode >= ir.EqU && mode != ir.Ordered {
		invert = ^invert
	}
	swap := mode == ir.Gt || mode == ir.Ge || mode == ir.LtU || mode == ir.LeU
	guarded := len(in.Src) == 3
	return func(d, a, b, c *Vec) {
		if swap {
			a, b = b, a
		}
		mask := holds(a, b) ^ invert
		if guarded {
			mask &= c[0]
		}
		d[0] = mask
	}
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

func less[T number](a, b *Vec) (mask uint32) {
	y := View[T](b)
	for l, x := range View[T](a) {
		mask |= bit(x < y[l]) << l
	}
	return mask
}

func lessEqual[T number](a, b *Vec) (mask uint32) {
	y := View[T](b)
	for l, x := range View[T](a) {
		mask |= bit(x <= y[l]) << l
	}
	return mask
}

func equal[T number](a, b *Vec) (mask uint32) {
	y := View[T](b)
	for l, x := range View[T](a) {
		mask |= bit(x == y[l]) << l
	}
	return mask
}
