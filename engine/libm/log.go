package libm

import (
	"math"
	"sync"
)

// logTable has, for c = (96+j)/128 from 0.75 to 1.5, a float64 near 1/c and minus its logarithm.
var logTable = sync.OnceValue(func() *[97]logEntry {
	var table [97]logEntry
	for j := range table {
		inverse := 128 / float64(96+j)
		s := sum(1, -inverse).div(sum(1, inverse)) // log(1/inverse) = 2 atanh(s)
		var series pair
		for n := 49; n > 0; n -= 2 {
			series = number(2).div(number(n)).add(series.mul(s).mul(s))
		}
		table[j] = logEntry{inverse, series.mul(s)}
	}
	return &table
})

type logEntry struct {
	inverse float64
	log     pair
}

// logPair returns the logarithm of a positive, finite x.
func logPair(x float64) pair {
	m, k := math.Frexp(x)
	if m < 0.75 {
		m, k = m+m, k-1
	}
	entry := &logTable()[int(math.FMA(m, 128, 0.5))-96]
	scaled := product(m, entry.inverse)
	r := orderedSum(scaled.hi-1, scaled.lo)
	square := product(r.hi, -r.hi/2)
	tail := float64(r.hi * square.hi * -2 * horner(r.hi, -1./10, 1./9, -1./8, 1./7, -1./6, 1./5, -1./4, 1./3))
	near := orderedSum(r.hi, square.hi)
	whole := product(float64(k), ln2.hi)
	far := sum(whole.hi, entry.log.hi)
	total := sum(far.hi, near.hi)
	small := math.FMA(float64(k), ln2.lo, whole.lo) + entry.log.lo + far.lo + near.lo + square.lo + math.FMA(-r.hi, r.lo, r.lo)
	return orderedSum(total.hi, total.lo+small+tail)
}

// log1p returns log(1 + x) for x > -1.
func log1p(x pair) float64 {
	if math.Abs(x.hi) < 0x1p-20 {
		return x.hi + math.FMA(x.hi*x.hi, horner(x.hi, -1./4, 1./3, -1./2), x.lo)
	}
	u := one.add(x)
	return logPair(u.hi).add(pair{u.lo / u.hi, 0}).hi
}

func scaledLog(x float64, scale pair) float64 {
	if x < 0 || !ordinary(x) {
		return math.Log(x)
	}
	return logPair(x).mul(scale).hi
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if x < 0 || !ordinary(x) {
		return math.Log(x)
	}
	return logPair(x).hi
}

// Log2 returns the binary logarithm of x.
func Log2(x float64) float64 { return scaledLog(x, pair{0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56}) }

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 { return scaledLog(x, pair{0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57}) }

// Log1p returns log(1 + x).
func Log1p(x float64) float64 {
	if x <= -1 || !ordinary(x) {
		return math.Log1p(x)
	}
	return log1p(pair{x, 0})
}

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 {
	a := math.Abs(x)
	switch {
	case !ordinary(x) || a < 0x1p-28:
		return x
	case a > 0x1p40:
		return math.Copysign(logPair(a).add(ln2).hi, x)
	}
	return math.Copysign(log1p(product(a, a).add(one).sqrt().sub(one).add(pair{a, 0})), x)
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 {
	switch {
	case x <= 1 || !ordinary(x):
		return math.Acosh(x)
	case x > 0x1p40:
		return logPair(x).add(ln2).hi
	}
	return log1p(product(x, x).sub(one).sqrt().add(sum(x, -1)))
}

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x float64) float64 {
	if a := math.Abs(x); a < 1 && a > 0x1p-28 {
		return math.Copysign(log1p(pair{a + a, 0}.div(sum(1, -a)))/2, x)
	}
	return math.Atanh(x)
}

// Hypot returns sqrt(x*x + y*y) without needless overflow.
func Hypot(x, y float64) float64 {
	if !ordinary(x) || !ordinary(y) {
		return math.Hypot(x, y)
	}
	_, k := math.Frexp(max(math.Abs(x), math.Abs(y)))
	x, y = math.Ldexp(x, -k), math.Ldexp(y, -k)
	return math.Ldexp(product(x, x).add(product(y, y)).sqrt().hi, k)
}

// Cbrt returns the cube root of x.
func Cbrt(x float64) float64 {
	if !ordinary(x) {
		return x
	}
	return math.Copysign(exp(logPair(math.Abs(x)).div(number(3))), x)
}
