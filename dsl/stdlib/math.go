package stdlib

import (
	"math"
	"math/big"
	"slices"

	"warplab/dsl/object"
	"warplab/engine/libm"
)

func mathModule(*thread) *module {
	return object.NewModule("math", "Mathematical functions of real numbers.", slices.Concat(realFunctions(), floatFunctions(), integerFunctions())...).
		Set("pi", object.Float(math.Pi)).Set("e", object.Float(math.E)).Set("tau", object.Float(2*math.Pi)).
		Set("inf", object.Float(math.Inf(1))).Set("nan", object.Float(math.NaN()))
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func domainError() *object.Exception { return object.ValueError.Errorf("math domain error") }

// checked turns a NaN or infinity that the arguments did not bring into an
// error. An infinity is an overflow, unless the function has a pole there.
func checked(result float64, pole bool, x, y float64) value {
	switch {
	case math.IsNaN(result) && !math.IsNaN(x) && !math.IsNaN(y):
		panic(domainError())
	case math.IsInf(result, 0) && isFinite(x) && isFinite(y) && pole:
		panic(domainError())
	case math.IsInf(result, 0) && isFinite(x) && isFinite(y):
		panic(object.OverflowError.Errorf("math range error"))
	}
	return object.Float(result)
}

func realFunctions() []member {
	never, always := func(float64) bool { return false }, func(float64) bool { return true }
	notPositive := func(x float64) bool { return x <= 0 }
	unary := func(name, what string, f func(float64) float64, isPole func(float64) bool) member {
		return object.Func(name+"(x, /)", "Returns "+what+".", func(t *thread, a args) value {
			x := t.Float(a[0])
			result := f(x)
			if isFinite(result) {
				return t.BoxFloat(result)
			}
			return checked(result, isPole(x), x, 0)
		})
	}
	binary := func(name, what string, f func(x, y float64) float64) member {
		return object.Func(name+"(x, y, /)", "Returns "+what+".", func(t *thread, a args) value {
			x, y := t.Float(a[0]), t.Float(a[1])
			return checked(f(x, y), x == 0, x, y)
		})
	}
	logarithm := func(name, what string, f func(float64) float64) member {
		return object.Func(name+"(x, /)", "Returns "+what+".", func(t *thread, a args) value { return object.Float(logOf(t, a[0], f)) })
	}
	return []member{
		unary("sqrt", "the square root", math.Sqrt, never), unary("cbrt", "the cube root", libm.Cbrt, never),
		unary("exp", "e**x", libm.Exp, never), unary("exp2", "2**x", libm.Exp2, never), unary("expm1", "e**x - 1", libm.Expm1, never),
		unary("log1p", "log(1 + x)", libm.Log1p, always), unary("fabs", "the absolute value as a float", math.Abs, never),
		unary("sin", "the sine", libm.Sin, never), unary("cos", "the cosine", libm.Cos, never), unary("tan", "the tangent", libm.Tan, never),
		unary("asin", "the arc sine", libm.Asin, never), unary("acos", "the arc cosine", libm.Acos, never), unary("atan", "the arc tangent", libm.Atan, never),
		unary("sinh", "the hyperbolic sine", libm.Sinh, never), unary("asinh", "the inverse of sinh", libm.Asinh, never),
		unary("cosh", "the hyperbolic cosine", libm.Cosh, never), unary("acosh", "the inverse of cosh", libm.Acosh, never),
		unary("tanh", "the hyperbolic tangent", libm.Tanh, never), unary("atanh", "the inverse of tanh", libm.Atanh, always),
		unary("erf", "the error function", libm.Erf, never), unary("erfc", "1 - erf(x)", libm.Erfc, never),
		unary("gamma", "the gamma function", libm.Gamma, notPositive), unary("lgamma", "log(abs(gamma(x)))", libm.Lgamma, notPositive),
		unary("degrees", "an angle in degrees", func(x float64) float64 { return x * (180 / float64(math.Pi)) }, never),
		unary("radians", "an angle in radians", func(x float64) float64 { return x * (float64(math.Pi) / 180) }, never),
		unary("ulp", "the value of x's last bit", func(x float64) float64 { return math.Nextafter(math.Abs(x), math.Inf(1)) - math.Abs(x) }, never),
		binary("pow", "x**y as a float", libm.Pow), binary("atan2", "the angle of the point whose height is x and width y", libm.Atan2),
		binary("fmod", "the remainder with the sign of x", math.Mod), binary("remainder", "the remainder nearest zero", math.Remainder),
		binary("copysign", "x with the sign of y", math.Copysign), binary("nextafter", "the next float from x towards y", math.Nextafter),
		logarithm("log2", "the binary logarithm", libm.Log2), logarithm("log10", "the decimal logarithm", libm.Log10),
		object.Func("log(x, base=e, /)", "Returns the logarithm, natural unless a base is given.", func(t *thread, a args) value {
			if a[1] == nil {
				return object.Float(logOf(t, a[0], libm.Log))
			}
			return t.Binary(object.TrueDiv, object.Float(logOf(t, a[0], libm.Log)), object.Float(logOf(t, a[1], libm.Log)))
		}),
	}
}

// logOf also takes ints that are too large for a float.
func logOf(t *thread, v value, log func(float64) float64) float64 {
	if n, ok := v.(*object.BigInt); ok && n.Sign() > 0 && n.BitLen() > 1023 {
		var mantissa big.Float
		exponent := new(big.Float).SetInt(&n.Int).MantExp(&mantissa)
		m, _ := mantissa.Float64()
		return log(m) + float64(log(2)*float64(exponent))
	}
	x := t.Float(v)
	if x <= 0 {
		panic(domainError())
	}
	return log(x)
}

func floats(t *thread, iterable value) (all []float64) {
	for _, item := range t.Items(iterable) {
		all = append(all, t.Float(item))
	}
	return all
}

func floatFunctions() []member {
	test := func(name, what string, holds func(float64) bool) member {
		return object.Func(name+"(x, /)", "Says whether x is "+what+".", func(t *thread, a args) value { return object.Bool(holds(t.Float(a[0]))) })
	}
	whole := func(name, direction string, round func(float64) float64) member {
		return object.Func(name+"(x, /)", "Rounds "+direction+" to an int.", func(t *thread, a args) value {
			if x, ok := a[0].(object.Float); ok {
				return object.Truncate(round(float64(x)))
			} else if n := orElse(t.CallSpecial(a[0], "__"+name+"__"), t.TryIndex(a[0])); n != nil {
				return n
			}
			return object.Truncate(round(t.Float(a[0])))
		})
	}
	return []member{
		test("isnan", "not a number", math.IsNaN), test("isfinite", "neither infinite nor NaN", isFinite),
		test("isinf", "infinite", func(x float64) bool { return math.IsInf(x, 0) }),
		whole("floor", "down", math.Floor), whole("ceil", "up", math.Ceil), whole("trunc", "towards zero", math.Trunc),
		object.Func("isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)", "Says whether two numbers differ by no more than a tolerance.", isClose),
		object.Func("frexp(x, /)", "Returns (m, e) such that x is m * 2**e.", func(t *thread, a args) value {
			m, e := math.Frexp(t.Float(a[0]))
			return tuple{object.Float(m), object.Int(e)}
		}),
		object.Func("ldexp(x, e, /)", "Returns x * 2**e.", func(t *thread, a args) value {
			x := t.Float(a[0])
			return checked(math.Ldexp(x, min(max(t.Int(a[1]), -1<<20), 1<<20)), false, x, 0)
		}),
		object.Func("modf(x, /)", "Returns the fractional and the whole part.", func(t *thread, a args) value {
			whole, fraction := math.Modf(t.Float(a[0]))
			if math.IsInf(whole, 0) {
				fraction = math.Copysign(0, whole)
			}
			return tuple{object.Float(fraction), object.Float(whole)}
		}),
		object.Func("fsum(iterable, /)", "Adds floats with only one rounding.", func(t *thread, a args) value { return object.Float(exactSum(t, floats(t, a[0]))) }),
		object.Func("hypot(*coordinates)", "Returns the length of a vector.", func(t *thread, a args) value { return length(t, floats(t, a[0])) }),
		object.Func("dist(p, q, /)", "Returns the distance between two points.", func(t *thread, a args) value {
			p, q := floats(t, a[0]), floats(t, a[1])
			if len(p) != len(q) {
				panic(object.ValueError.Errorf("both points must have the same number of dimensions"))
			}
			for i := range p {
				p[i] -= q[i]
			}
			return length(t, p)
		}),
	}
}

func isClose(t *thread, a args) value {
	x, y, relative, absolute := t.Float(a[0]), t.Float(a[1]), t.Float(a[2]), t.Float(a[3])
	if relative < 0 || absolute < 0 {
		panic(object.ValueError.Errorf("tolerances must be non-negative"))
	}
	return object.Bool(x == y || isFinite(x) && isFinite(y) && math.Abs(x-y) <= max(relative*max(math.Abs(x), math.Abs(y)), absolute))
}

// exactSum is Shewchuk's: it keeps the sum as floats whose bits do not overlap.
func exactSum(t *thread, terms []float64) float64 {
	var parts []float64
	special := 0.0
	for _, x := range terms {
		if t.Poll(); !isFinite(x) {
			special += x
			continue
		}
		kept := parts[:0]
		for _, y := range parts {
			if math.Abs(x) < math.Abs(y) {
				x, y = y, x
			}
			high := x + y
			if low := y - (high - x); low != 0 {
				kept = append(kept, low)
			}
			x = high
		}
		if parts = append(kept, x); !isFinite(x) {
			panic(object.OverflowError.Errorf("intermediate overflow in fsum"))
		}
	}
	if special != 0 {
		return special
	}
	total := new(big.Float).SetPrec(exactBits)
	for _, x := range parts {
		total.Add(total, big.NewFloat(x))
	}
	sum, _ := total.Float64()
	return sum
}

// exactBits holds any sum of floats without rounding.
const exactBits = 2200

func length(t *thread, coordinates []float64) value {
	if len(coordinates) <= 2 || slices.ContainsFunc(coordinates, func(x float64) bool { return !isFinite(x) }) {
		result := 0.0
		for _, x := range coordinates {
			result = libm.Hypot(result, x)
		}
		return object.Float(result)
	}
	total := new(big.Float).SetPrec(rootBits)
	for _, x := range coordinates {
		t.Poll()
		total.Add(total, new(big.Float).SetPrec(rootBits).Mul(big.NewFloat(x), big.NewFloat(x)))
	}
	return squareRoot(total)
}

// rootBits is ample for a square root that is then rounded to a float.
const rootBits = 128

func squareRoot(x *big.Float) value {
	root, _ := x.Sqrt(x).Float64()
	return object.Float(root)
}
