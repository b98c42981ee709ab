package libm

import (
	"math"
	"sync"
)

const expSteps = 128

// powersOfTwo holds 2**(j/expSteps).
var powersOfTwo = sync.OnceValue(func() *[expSteps]pair {
	var table [expSteps]pair
	for j := range table {
		x, y := ln2.mul(number(j)).div(number(expSteps)), one
		for n := 27; n > 0; n-- {
			y = one.add(y.mul(x).div(number(n)))
		}
		table[j] = y
	}
	return &table
})

// expParts returns m and k such that e**x = m * 2**k, for |x| < 1000.
func expParts(x pair) (m pair, k int) {
	n := math.RoundToEven(x.hi * (expSteps / math.Ln2))
	r := sum(math.FMA(-n, ln2.hi/expSteps, x.hi), math.FMA(-n, ln2.lo/expSteps, x.lo))
	tail := math.FMA(r.hi*r.hi, horner(r.hi, 1./5040, 1./720, 1./120, 1./24, 1./6, 1./2), math.FMA(r.hi, r.lo, r.lo))
	t := powersOfTwo()[int(n)&(expSteps-1)]
	linear := product(t.hi, r.hi)
	head := orderedSum(t.hi, linear.hi)
	return orderedSum(head.hi, head.lo+linear.lo+math.FMA(t.hi, tail, math.FMA(t.lo, r.hi, t.lo))), int(n) >> 7
}

func exp(x pair) float64 {
	switch {
	case x.hi > 710:
		return math.Inf(1)
	case x.hi < -746:
		return 0
	case math.IsNaN(x.hi):
		return x.hi
	}
	m, k := expParts(x)
	if k > -1022 && k < 1023 {
		return m.hi * math.Float64frombits(uint64(k+1023)<<52)
	}
	// A subnormal result has fewer bits than m.hi, so the low part must take part in its rounding.
	y := math.Ldexp(m.hi, k)
	if k > 0 {
		return y
	}
	return y + math.Ldexp(m.hi-math.Ldexp(y, -k)+m.lo, k)
}

func expPair(x float64) pair {
	m, k := expParts(pair{x, 0})
	return m.ldexp(k)
}

// Exp returns e**x.
func Exp(x float64) float64 { return exp(pair{x, 0}) }

// Exp2 returns 2**x.
func Exp2(x float64) float64 { return Pow(2, x) }

// Expm1 returns e**x - 1.
func Expm1(x float64) float64 {
	switch {
	case x == 0:
		return x
	case math.Abs(x) < 0x1p-16:
		return math.FMA(x*x, horner(x, 1./24, 1./6, 1./2), x)
	case math.Abs(x) < 700:
		return expPair(x).sub(one).hi
	}
	return Exp(x) - 1
}

// Pow returns x**y.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case !ordinary(x) || !ordinary(y) || x == 1 || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && math.Mod(y, 2) != 0:
		return -Pow(-x, y)
	}
	l := logPair(math.Abs(x))
	if rough := l.hi * y; math.Abs(rough) > 1000 {
		return exp(pair{rough, 0})
	}
	if y > 2 && y < 64 && y == math.Trunc(y) && math.Abs(l.hi) < 10 {
		return integerPower(math.Abs(x), int(y))
	}
	return exp(l.mul(pair{y, 0}))
}

// integerPower is exact when the result has at most 106 bits, so that ties such as 10.0**23 round to even.
func integerPower(x float64, n int) float64 {
	y := one
	for square := (pair{x, 0}); ; square = square.mul(square) {
		if n&1 == 1 {
			y = y.mul(square)
		}
		if n >>= 1; n == 0 {
			return y.hi
		}
	}
}

// hyperbolic returns e**x + sign * e**-x, halved, for x >= 0.
func hyperbolic(x, sign float64) float64 {
	if x > 40 {
		return exp(pair{min(x, 800), 0}.sub(ln2))
	}
	e := expPair(x)
	return e.add(pair{sign, 0}.div(e)).hi / 2
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	if !ordinary(x) {
		return x
	}
	if math.Abs(x) < 0x1p-16 {
		return math.FMA(x*x, x/6, x)
	}
	return math.Copysign(hyperbolic(math.Abs(x), -1), x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	if !ordinary(x) {
		return math.Cosh(x)
	}
	return hyperbolic(math.Abs(x), 1)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	if !ordinary(x) || math.Abs(x) > 45 {
		return math.Tanh(x)
	}
	if math.Abs(x) < 0x1p-16 {
		return math.FMA(x*x, -x/3, x)
	}
	e := expPair(2 * x)
	return e.sub(one).div(e.add(one)).hi
}
