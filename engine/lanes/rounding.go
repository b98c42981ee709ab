package lanes

import (
	"math"
	"math/big"

	"warplab/engine/ir"
)

// sumError is what s, the rounded a + b, lacks.
func sumError(a, b, s float64) float64 {
	v := s - a
	return (a - (s - v)) + (b - v)
}

// oddSum adds, and rounds an inexact sum to the neighbour whose last bit is set.
// Rounding that again to a narrower format gives what rounding the exact sum
// would; rounding twice to nearest does not.
func oddSum(a, b float64) float64 {
	s := a + b
	bits := math.Float64bits(s)
	if lost := sumError(a, b, s); math.Abs(lost) > 0 {
		bits -= (math.Float64bits(lost) ^ bits) >> 63
		bits |= 1
	}
	return math.Float64frombits(bits)
}

// narrowMad is a*b + c for formats whose products a float64 holds exactly.
func narrowMad(a, b, c float64, round ir.Round) float64 {
	if round == ir.Down { // the one mode in which x - x is -0
		return -oddSum(float64(-a*b), -c)
	}
	return oddSum(float64(a*b), c)
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// directedMad is a*b + c in float64, under any rounding.
func directedMad(a, b, c float64, round ir.Round) float64 {
	r := math.FMA(a, b, c)
	switch {
	case round <= ir.Nearest || !finite(a) || !finite(b) || !finite(c):
		return r
	case round == ir.Down:
		return -directedMad(-a, b, -c, ir.Up)
	case !finite(r):
		return redirect(r, -r, round)
	case math.Abs(b) == 1 && math.Abs(a) < 0x1p1020:
		return redirect(r, sumError(float64(a*b), c, r), round)
	}
	return redirect(r, excess(a, b, c, r), round)
}

func directedDiv(a, b float64, round ir.Round) float64 {
	r := a / b
	switch {
	case round <= ir.Nearest || !finite(a) || !finite(b) || b == 0:
		return r
	case !finite(r):
		return redirect(r, -r, round)
	}
	return redirect(r, excess(-r, b, a, 0)*math.Copysign(1, b), round)
}

func directedSqrt(a float64, round ir.Round) float64 {
	r := math.Sqrt(a)
	if round <= ir.Nearest || !finite(r) {
		return r
	}
	return redirect(r, excess(-r, r, a, 0), round)
}

// excess is the sign of the exact a*b + c - r.
func excess(a, b, c, r float64) float64 {
	const enough = 4400 // bits from the smallest product to the largest
	x := new(big.Float).SetPrec(enough).Mul(big.NewFloat(a), big.NewFloat(b))
	return float64(x.Add(x, big.NewFloat(c)).Cmp(big.NewFloat(r)))
}

// redirect corrects r, which was rounded to nearest, given the sign of the exact value minus r.
func redirect(r, lost float64, round ir.Round) float64 {
	switch {
	case lost > 0 && (round == ir.Up || round == ir.TowardZero && r < 0):
		return math.Nextafter(r, math.Inf(1))
	case lost < 0 && (round == ir.Down || round == ir.TowardZero && r > 0):
		return math.Nextafter(r, math.Inf(-1))
	}
	return r
}

// toWhole is the function that rounds to a whole number.
func toWhole(round ir.Round) func(float64) float64 {
	switch round {
	case ir.TowardZero:
		return math.Trunc
	case ir.Down:
		return math.Floor
	case ir.Up:
		return math.Ceil
	}
	return math.RoundToEven
}
