package libm

import "math"

var (
	pi            = pair{math.Pi, 0x1.1a62633145c07p-53}
	inverseRootPi = pair{0x1.20dd750429b6dp-1, 0x1.1ae3a914fed8p-57}
	logRootTwoPi  = pair{0x1.d67f1c864beb5p-1, -0x1.65b5a1b7ff5dfp-55}
)

// erfSeries is erf(x) for |x| < 2, from a series whose terms all have one sign.
func erfSeries(x float64) pair {
	square := product(x, x)
	term := pair{2 * x, 0}
	total := term
	for n := 1.5; math.Abs(term.hi) > math.Abs(total.hi)*0x1p-72; n++ {
		term = term.mul(square.div(pair{n, 0}))
		total = total.add(term)
	}
	m, k := expParts(square.neg())
	return total.mul(m).mul(inverseRootPi).ldexp(k)
}

// erfcFraction is erfc(x) for x >= 2, from Laplace's continued fraction.
func erfcFraction(x float64) pair {
	if x > 28 {
		return pair{}
	}
	tail := pair{x, 0}
	for n := 12 + math.Floor(300/(x*x)); n > 0; n-- {
		tail = pair{x, 0}.add(pair{n / 2, 0}.div(tail))
	}
	m, k := expParts(product(x, -x))
	return m.mul(inverseRootPi).div(tail).ldexp(k)
}

// Erf returns the error function of x.
func Erf(x float64) float64 {
	switch a := math.Abs(x); {
	case !ordinary(x):
		return math.Erf(x)
	case a < 0x1p-900:
		return x * (2 * inverseRootPi.hi)
	case a < 2:
		return erfSeries(x).hi
	default:
		return math.Copysign(one.sub(erfcFraction(a)).hi, x)
	}
}

// Erfc returns 1 - Erf(x).
func Erfc(x float64) float64 {
	switch {
	case !ordinary(x):
		return math.Erfc(x)
	case x >= 2:
		return erfcFraction(x).hi
	case x <= -2:
		return number(2).sub(erfcFraction(-x)).hi
	}
	return one.sub(erfSeries(x)).hi
}

func logOf(x pair) pair { return logPair(x.hi).add(pair{x.lo / x.hi, 0}) }

// logGamma is log|gamma(x)| away from the poles: Stirling's series, after
// moving x up to where that converges fast.
func logGamma(x float64) pair {
	if x < 0 {
		if x > -0x1p-70 {
			return logGamma(-x)
		}
		turn, quadrant := math.Abs(x-math.Round(x)), 0
		if turn > 0.25 {
			turn, quadrant = turn-0.5, 1
		}
		sin := sine(pi.mul(pair{turn, 0}), quadrant)
		return logOf(pi.div(sin.mul(pair{-x, 0}))).sub(logGamma(-x))
	}
	if x < 0x1p-70 {
		return logPair(x).neg()
	}
	z, skipped := pair{x, 0}, one
	for ; z.hi < 16; z = z.add(one) {
		skipped = skipped.mul(z)
	}
	w := 1 / z.hi / z.hi
	tail := w * horner(w, -3617./122400, 1./156, -691./360360, 1./1188, -1./1680, 1./1260, -1./360) / z.hi
	series := one.div(z).div(number(12)).add(pair{tail, 0})
	return z.sub(pair{0.5, 0}).mul(logOf(z)).sub(z).add(logRootTwoPi).add(series).sub(logOf(skipped))
}

func pole(x float64) bool { return x <= 0 && x == math.Floor(x) }

// Gamma returns the gamma function of x.
func Gamma(x float64) float64 {
	if !ordinary(x) || pole(x) || x > 172 {
		return math.Gamma(x)
	}
	y := exp(logGamma(x))
	if x < 0 && math.Mod(math.Floor(x), 2) != 0 {
		return -y
	}
	return y
}

// Lgamma returns the logarithm of the absolute value of Gamma(x).
func Lgamma(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case math.IsInf(x, 0) || pole(x):
		return math.Inf(1)
	case x == 1 || x == 2:
		return 0
	case x > 0x1p70:
		return x * logPair(x).sub(one).hi
	case math.Abs(x-1) < 0x1p-8:
		return logGammaNearOne(x - 1).hi
	case math.Abs(x-2) < 0x1p-8:
		return logGammaNearOne(x - 2).add(logPair(x - 1)).hi
	}
	return logGamma(x).hi
}

// logGammaNearOne is log(gamma(1 + d)). Its Taylor coefficients are Euler's
// constant, and then zeta(n)/n.
func logGammaNearOne(d float64) pair {
	euler := pair{0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58}
	tail := horner(-d, 1.0040773561979444/8, 1.008349277381923/7, 1.0173430619844492/6,
		1.03692775514337/5, 1.0823232337111381/4, 1.2020569031595942/3, 1.6449340668482264/2)
	return product(d, tail).sub(euler).mul(pair{d, 0})
}
