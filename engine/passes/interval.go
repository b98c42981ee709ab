package passes

import (
	"math"
	"math/bits"

	"warplab/engine/ir"
)

// interval bounds a register's value, read as a signed number. It is empty in
// code that cannot run.
type interval struct{ lo, hi int64 }

var (
	nothing  = interval{math.MaxInt64, math.MinInt64}
	anything = interval{math.MinInt64, math.MaxInt64}
)

func exactly(n int64) interval { return interval{n, n} }

// limitsOf gives the numbers of an integer type, as far as an int64 reaches.
func limitsOf(t ir.Type) interval {
	n := 8 * t.Size()
	switch {
	case t == ir.Pred:
		return interval{0, 1}
	case n == 64:
		return anything
	case t.Signed():
		return interval{-1 << (n - 1), 1<<(n-1) - 1}
	}
	return interval{0, 1<<n - 1}
}

func whole(c ir.Class) interval { return limitsOf(typeOf(c)) }

func (a interval) empty() bool                  { return a.lo > a.hi }
func (a interval) within(b interval) bool       { return b.lo <= a.lo && a.hi <= b.hi }
func (a interval) fits(t ir.Type) bool          { return a.within(limitsOf(t)) }
func (a interval) meet(b interval) interval     { return interval{max(a.lo, b.lo), min(a.hi, b.hi)} }
func (a interval) subtract(b interval) interval { return a.add(b.negate()) }

func (a interval) union(b interval) interval {
	switch {
	case a.empty():
		return b
	case b.empty():
		return a
	}
	return interval{min(a.lo, b.lo), max(a.hi, b.hi)}
}

func (a interval) negate() interval {
	if a.lo == math.MinInt64 {
		return anything
	}
	return interval{-a.hi, -a.lo}
}

func (a interval) add(b interval) interval {
	lo, hi := a.lo+b.lo, a.hi+b.hi
	if (lo < a.lo) != (b.lo < 0) || (hi < a.hi) != (b.hi < 0) {
		return anything
	}
	return interval{lo, hi}
}

func (a interval) multiply(b interval) interval {
	if a.digits()+b.digits() > 62 {
		return anything
	}
	p, q, r, s := a.lo*b.lo, a.lo*b.hi, a.hi*b.lo, a.hi*b.hi
	return interval{min(p, q, r, s), max(p, q, r, s)}
}

// digits is the least n for which a lies from -2**n to 2**n - 1.
func (a interval) digits() int { return bits.Len64(uint64(max(a.hi, ^a.lo, 0))) }

// bitwise bounds and, or and xor.
func (a interval) bitwise(op ir.Op, b interval) interval {
	ones := int64(1)<<max(a.digits(), b.digits()) - 1
	switch {
	case op == ir.OpAnd && a.lo >= 0 && b.lo >= 0:
		return interval{0, min(a.hi, b.hi)}
	case op == ir.OpAnd && a.lo >= 0:
		return interval{0, a.hi}
	case op == ir.OpAnd && b.lo >= 0:
		return interval{0, b.hi}
	case op == ir.OpOr && a.lo >= 0 && b.lo >= 0:
		return interval{max(a.lo, b.lo), ones}
	case a.lo >= 0 && b.lo >= 0:
		return interval{0, ones}
	}
	return interval{^ones, ones}
}

// shift bounds a shift of a register of the type t by n.
func (a interval) shift(op ir.Op, t ir.Type, n interval) interval {
	w := width(t.Class())
	switch {
	case op == ir.OpShl && n.within(interval{0, w - 2}):
		return a.multiply(interval{1 << n.lo, 1 << n.hi})
	case op == ir.OpShl:
		return anything
	case n.lo < 0:
		n = interval{0, w}
	}
	switch {
	case t.Signed() || a.lo >= 0:
		return interval{min(a.lo>>n.lo, a.lo>>n.hi), max(a.hi>>n.lo, a.hi>>n.hi)}
	case n.lo > 0:
		return interval{0, int64(uint64(math.MaxUint64) >> (64 - w) >> n.lo)}
	}
	return anything
}

// divide bounds a signed quotient or remainder. Dividing by zero may give -1 or a.
func (a interval) divide(op ir.Op, b interval) interval {
	switch {
	case b.lo <= 0:
		return a.union(a.negate()).union(interval{-1, 0})
	case op == ir.OpRem:
		return a.union(exactly(0)).meet(interval{1 - b.hi, b.hi - 1})
	}
	return interval{min(a.lo/b.lo, a.lo/b.hi), max(a.hi/b.lo, a.hi/b.hi)}
}

// as reads a register as the integer type t, which has at most 32 bits.
func (a interval) as(t ir.Type) interval {
	if a.fits(t) {
		return a
	}
	return limitsOf(t)
}

// widen moves the bounds that have grown since old out to the next of a few
// landmarks, so that a loop's analysis ends.
func (a interval) widen(old interval) interval {
	if old.empty() {
		return a
	}
	for _, mark := range [...]int64{-1, 1<<30 - 1, math.MaxInt32, math.MaxUint32, math.MaxInt64} {
		if a.hi > old.hi && a.hi <= mark {
			a.hi, old.hi = mark, mark
		}
	}
	for _, mark := range [...]int64{1, 0, -1, -1 << 30, math.MinInt32, math.MinInt64} {
		if a.lo < old.lo && a.lo >= mark {
			a.lo, old.lo = mark, mark
		}
	}
	return a
}
