package libm

import (
	"math"
	"math/big"
	"sync"
)

// circle holds the sine and cosine of j/64, up to just past pi/4.
var circle = sync.OnceValue(func() *[52][2]pair {
	var table [52][2]pair
	for j := range table {
		x := pair{float64(j) / 64, 0}
		square, sin, cos := x.mul(x), one, one
		for n := 28; n > 0; n -= 2 {
			sin = one.sub(sin.mul(square).div(number(n * (n + 1))))
			cos = one.sub(cos.mul(square).div(number(n * (n - 1))))
		}
		table[j] = [2]pair{sin.mul(x), cos}
	}
	return &table
})

// reduce returns r and q such that x = r + q*pi/2 modulo a full turn, with |r| <= pi/4.
func reduce(x float64) (r pair, quadrant int) {
	if math.Abs(x) > 0x1p30 {
		return reduceHuge(x)
	}
	const first, second, third = 0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110
	n := math.RoundToEven(x * (2 / math.Pi))
	middle := product(-n, second)
	r = sum(math.FMA(-n, first, x), middle.hi)
	return orderedSum(r.hi, r.lo+math.FMA(-n, third, middle.lo)), int(n)
}

// fixedBits is the binary point for reducing the largest float64 and still having a pair's worth of bits.
const fixedBits = 1280

// halfPi is pi/2 in fixed point, by Machin's formula.
var halfPi = sync.OnceValue(func() *big.Int {
	arccot := func(scale, x int64) *big.Int {
		total, term := new(big.Int), new(big.Int).Lsh(big.NewInt(scale), fixedBits)
		term.Quo(term, big.NewInt(x))
		for n := int64(1); term.Sign() != 0; n += 2 {
			total.Add(total, new(big.Int).Quo(term, big.NewInt(n)))
			term.Quo(term, big.NewInt(-x*x))
		}
		return total
	}
	return new(big.Int).Sub(arccot(8, 5), arccot(2, 239))
})

func reduceHuge(x float64) (r pair, quadrant int) {
	fixed, _ := new(big.Float).SetMantExp(big.NewFloat(x), fixedBits).Int(nil)
	half := new(big.Int).Rsh(halfPi(), 1)
	n, rest := new(big.Int).DivMod(fixed.Add(fixed, half), halfPi(), new(big.Int))
	exact := new(big.Float).SetInt(rest.Sub(rest, half))
	r.hi, _ = exact.SetMantExp(exact, -fixedBits).Float64()
	r.lo, _ = exact.Sub(exact, big.NewFloat(r.hi)).Float64()
	return r, int(n.Bit(1)<<1 | n.Bit(0))
}

// sine returns sin(r + quadrant*pi/2) for |r| <= pi/4.
func sine(r pair, quadrant int) pair {
	j := math.RoundToEven(r.hi * 64)
	entry := &circle()[int(math.Abs(j))]
	value, slope := entry[0], entry[1]
	if j < 0 {
		value = value.neg()
	}
	if quadrant&1 != 0 {
		value, slope = slope, value.neg()
	}
	d := math.FMA(j, -1./64, r.hi)
	square := float64(d * d)
	sinTail := math.FMA(d*square, horner(square, 1./362880, -1./5040, 1./120, -1./6), r.lo)
	cosTail := math.FMA(square, horner(square, 1./40320, -1./720, 1./24, -1./2), -d*r.lo)
	linear := product(slope.hi, d)
	head := sum(value.hi, linear.hi)
	tail := math.FMA(value.hi, cosTail, math.FMA(slope.hi, sinTail, math.FMA(slope.lo, d, value.lo)))
	y := orderedSum(head.hi, head.lo+linear.lo+tail)
	if quadrant&2 != 0 {
		return y.neg()
	}
	return y
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if !ordinary(x) {
		return math.Sin(x)
	}
	return sine(reduce(x)).hi
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if !ordinary(x) {
		return math.Cos(x)
	}
	r, quadrant := reduce(x)
	return sine(r, quadrant+1).hi
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if !ordinary(x) {
		return math.Tan(x)
	}
	r, quadrant := reduce(x)
	return sine(r, quadrant).div(sine(r, quadrant+1)).hi
}

// angle improves package math's angle of the point (x, y) by one step of Newton's method.
func angle(y, x pair) float64 {
	guess := math.Atan2(y.hi, x.hi)
	if !ordinary(x.hi) || !ordinary(y.hi) || math.Abs(guess) < 0x1p-40 {
		return guess
	}
	_, k := math.Frexp(max(math.Abs(x.hi), math.Abs(y.hi)))
	x, y = x.ldexp(-k), y.ldexp(-k)
	r, quadrant := reduce(guess)
	sin, cos := sine(r, quadrant), sine(r, quadrant+1)
	return guess + y.mul(cos).sub(x.mul(sin)).hi/math.FMA(x.hi, cos.hi, y.hi*sin.hi)
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 { return angle(pair{y, 0}, pair{x, 0}) }

// Atan returns the arctangent of x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Asin returns the arcsine of x.
func Asin(x float64) float64 { return angle(pair{x, 0}, one.sub(product(x, x)).sqrt()) }

// Acos returns the arccosine of x.
func Acos(x float64) float64 { return angle(one.sub(product(x, x)).sqrt(), pair{x, 0}) }
