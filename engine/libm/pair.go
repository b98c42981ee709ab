// Package libm computes elementary functions to the nearest float64, all but about once in ten thousand.
//
// CPython and NumPy print what the C library computes, which is nearly always the correctly rounded value.
// Go's math package is often a digit away (it has sin(pi) wrong in the 15th place), and differs between
// processors. These functions carry about 68 bits in pairs of float64 and round once, so they print as
// Python does, on every machine. Special cases are those of package math.
package libm

import "math"

// A pair is the unevaluated sum hi + lo, where lo is less than hi's last place.
type pair struct{ hi, lo float64 }

var (
	one = pair{1, 0}
	ln2 = pair{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56}
)

// sum adds exactly.
func sum(a, b float64) pair {
	s := a + b
	v := s - a
	return pair{s, (a - (s - v)) + (b - v)}
}

// orderedSum adds exactly, given |a| >= |b|.
func orderedSum(a, b float64) pair {
	s := a + b
	return pair{s, b - (s - a)}
}

// product multiplies exactly.
func product(a, b float64) pair {
	p := float64(a * b)
	return pair{p, math.FMA(a, b, -p)}
}

func (a pair) neg() pair { return pair{-a.hi, -a.lo} }

func (a pair) add(b pair) pair {
	s := sum(a.hi, b.hi)
	return sum(s.hi, s.lo+(a.lo+b.lo))
}

func (a pair) sub(b pair) pair { return a.add(b.neg()) }

func (a pair) mul(b pair) pair {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, math.FMA(a.hi, b.lo, math.FMA(a.lo, b.hi, p.lo)))
}

func (a pair) div(b pair) pair {
	q := a.hi / b.hi
	rest := math.FMA(-q, b.lo, math.FMA(-q, b.hi, a.hi)+a.lo)
	return orderedSum(q, rest/b.hi)
}

func (a pair) sqrt() pair {
	if a.hi == 0 {
		return a
	}
	root := math.Sqrt(a.hi)
	return orderedSum(root, (math.FMA(-root, root, a.hi)+a.lo)/(root+root))
}

// ldexp multiplies by 2**k.
func (a pair) ldexp(k int) pair { return pair{math.Ldexp(a.hi, k), math.Ldexp(a.lo, k)} }

func number(n int) pair { return pair{float64(n), 0} }

// horner evaluates a polynomial whose coefficients come highest power first.
func horner(x float64, coefficients ...float64) float64 {
	y := coefficients[0]
	for _, c := range coefficients[1:] {
		y = math.FMA(y, x, c)
	}
	return y
}

// ordinary reports whether x is finite and not zero.
func ordinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }
