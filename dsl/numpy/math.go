package numpy

import (
	"math"
	"math/bits"
	"slices"
	"sort"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func mathFunctions() members {
	const tolerances = "(a, b, rtol=1e-05, atol=1e-08, equal_nan=False)"
	return members{
		object.Func("isclose"+tolerances, "Tells for each element whether abs(a - b) <= atol + rtol * abs(b).", func(t *thread, a args) value {
			return isClose(t, a[0], a[1], a[2], a[3], t.Truth(a[4]))
		}),
		object.Func("allclose"+tolerances, "Tells whether isclose holds everywhere.", func(t *thread, a args) value {
			return object.Bool(allTrue(t, isClose(t, a[0], a[1], a[2], a[3], t.Truth(a[4]))))
		}),
		object.Func("array_equal(a1, a2, equal_nan=False)", "Tells whether two arrays have the same shape and elements.", func(t *thread, a args) value {
			x, y := Wrap(AsArray(t, a[0])), Wrap(AsArray(t, a[1]))
			return object.Bool(slices.Equal(x.Shape, y.Shape) && allTrue(t, orBothNaN(t, calc(t, nd.Equal, x, y), x, y, t.Truth(a[2]))))
		}),
		object.Func("divmod(x1, x2, /)", "Returns x1 // x2 and x1 % x2.", func(t *thread, a args) value {
			return object.Tuple{calc(t, nd.FloorDivide, a[0], a[1]), calc(t, nd.Remainder, a[0], a[1])}
		}),
		object.Func("nan_to_num(x, *, nan=0.0, posinf=None, neginf=None)", "Returns a copy with numbers in place of NaN and infinities.", nanToNum),
		object.Func("spacing(x, /)", "Returns the distance from x to the next float away from zero.", func(t *thread, a args) value {
			x := calc1(t, nd.Fabs, a[0])
			gap := calc(t, nd.Subtract, calc(t, nd.Nextafter, x, object.Float(math.Inf(1))), x)
			return calc(t, nd.Copysign, gap, calc(t, nd.Add, calc(t, nd.Copysign, x, a[0]), object.Int(0)))
		}),
		object.Func("bitwise_count(x, /)", "Returns the number of ones in each absolute value.", func(t *thread, a args) value {
			x := AsArray(t, a[0])
			must(nd.Invert.Resolve(x.DType, x.DType))
			values := ints(t, x)
			counts := intVector(t, len(values), func(i int) int64 {
				if x.DType.IsSigned() && values[i] < 0 {
					return int64(bits.OnesCount64(uint64(-values[i])))
				}
				return int64(bits.OnesCount64(uint64(values[i])))
			})
			return unbox(reshaped(t, counts.Cast(nd.Uint8), x.Shape...))
		}),
		object.Func("interp(x, xp, fp)", "Interpolates linearly between the points (xp, fp), whose xp ascend.", interpolate),
		object.Func("convolve(a, v, mode='full')", "Returns the convolution of two vectors.", func(t *thread, a args) value {
			x, y := vectorOf(t, a[0]), vectorOf(t, a[1])
			if y.Size() > x.Size() {
				x, y = y, x
			}
			return Wrap(correlate(t, x, flip(y, 0), a[2]))
		}),
		object.Func("correlate(a, v, mode='valid')", "Returns the dot products of v with each window of a.", func(t *thread, a args) value {
			x, y := vectorOf(t, a[0]), vectorOf(t, a[1])
			if y.Size() > x.Size() {
				return Wrap(flip(correlate(t, y, x, a[2]), 0).Copy())
			}
			return Wrap(correlate(t, x, y, a[2]))
		}),
	}
}

func isClose(t *thread, x, y, relative, absolute value, equalNaN bool) value {
	quiet := func(op nd.Op, a, b value) value { return ufuncCall{op: op, quiet: true}.run(t, a, b) }
	x = operandOf(t, x).v
	// Python's arithmetic keeps a Python number weak.
	var magnitude value
	if o := operandOf(t, y); o.weak {
		y = object.Float(t.Float(y))
		magnitude = t.Unary(object.Abs, y)
	} else {
		y = Convert(t, o.v, nd.PromoteWeak(o.d, nd.Float64))
		magnitude = calc1(t, nd.Absolute, y)
	}
	var bound value
	if operandOf(t, y).weak {
		bound = t.Binary(object.Add, absolute, t.Binary(object.Mul, relative, magnitude))
	} else {
		bound = quiet(nd.Add, absolute, quiet(nd.Multiply, relative, magnitude))
	}
	near := calc(t, nd.LessEqual, calc1(t, nd.Absolute, quiet(nd.Subtract, x, y)), bound)
	near = calc(t, nd.LogicalOr, calc(t, nd.LogicalAnd, near, calc1(t, nd.IsFinite, y)), calc(t, nd.Equal, x, y))
	return orBothNaN(t, near, x, y, equalNaN)
}

func orBothNaN(t *thread, same, x, y value, wanted bool) value {
	if !wanted {
		return same
	}
	return calc(t, nd.LogicalOr, same, calc(t, nd.LogicalAnd, calc1(t, nd.IsNaN, x), calc1(t, nd.IsNaN, y)))
}

func clip(t *thread, x *nd.Array, a args) value {
	result := wrap(x)
	for i, op := range []nd.Op{nd.Maximum, nd.Minimum} {
		bound := a[i]
		if !object.Given(bound) {
			bound = a[i+3]
		}
		// A Python int beyond the type's range on its own side clips nothing.
		if n, ok := bound.(object.Int); ok && x.DType.IsInteger() && operandOf(t, n).exceeds(x.DType) && (n < 0) == (i == 0) {
			continue
		}
		if object.Given(bound) {
			result = calc(t, op, result, bound)
		}
	}
	// An element that equals its bound stays as it is, which keeps the sign of a zero.
	return deliverCast(t, AsArray(t, where(t, calc(t, nd.Equal, Wrap(x), result), Wrap(x), result)), a[2])
}

func round(t *thread, x *nd.Array, decimals int) *nd.Array {
	if x.DType.IsInteger() && decimals >= 0 {
		return copyInOrder(t, x, x.DType, nd.MemoryOrder(x))
	}
	if decimals == 0 {
		return AsArray(t, calc1(t, nd.Rint, Wrap(x)))
	}
	there, back := nd.Multiply, nd.Divide
	if decimals < 0 {
		there, back, decimals = back, there, -decimals
	}
	scale := object.Float(math.Pow10(decimals))
	return AsArrayOf(t, calc(t, back, calc1(t, nd.Rint, calc(t, there, Wrap(x), scale)), scale), x.DType)
}

func nanToNum(t *thread, a args) value {
	x := clone(t, AsArray(t, a[0]))
	if !x.DType.IsFloat() {
		return unbox(x)
	}
	limits := floatLimits(x.DType)
	masks := []value{calc1(t, nd.IsNaN, Wrap(x)), calc(t, nd.Equal, Wrap(x), object.Float(math.Inf(1))), calc(t, nd.Equal, Wrap(x), object.Float(math.Inf(-1)))}
	for i, standard := range []value{object.Int(0), t.GetAttr(limits, "max"), t.GetAttr(limits, "min")} {
		if object.Given(a[i+1]) {
			standard = a[i+1]
		}
		Wrap(x).SetItem(t, masks[i], standard)
	}
	return unbox(x)
}

func vectorOf(t *thread, v value) *nd.Array {
	x := atLeast(AsArray(t, v), 1)
	require(x.NDim() == 1, "object too deep for desired array")
	return x
}

func interpolate(t *thread, a args) value {
	at := AsArray(t, a[0])
	x, xs, ys := floats(t, at), floats(t, vectorOf(t, a[1])), floats(t, vectorOf(t, a[2]))
	require(len(xs) > 0, "array of sample points is empty")
	require(len(xs) == len(ys), "fp and xp are not of the same length.")
	return unbox(reshaped(t, floatVector(t, len(x), func(i int) float64 {
		j := sort.Search(len(xs), func(j int) bool { return xs[j] > x[i] }) - 1
		switch {
		case math.IsNaN(x[i]):
			return x[i]
		case j < 0 || j == len(xs)-1 || xs[j] == x[i]:
			return ys[max(j, 0)]
		}
		return float64((ys[j+1]-ys[j])/(xs[j+1]-xs[j])*(x[i]-xs[j])) + ys[j]
	}), at.Shape...))
}

// correlate slides the shorter y along x. It adds one product at a time over whole vectors.
func correlate(t *thread, x, y *nd.Array, mode value) *nd.Array {
	n, m := x.Size(), y.Size()
	require(m > 0, "an array to convolve or correlate cannot be empty")
	lead, length := 0, n-m+1
	switch choice(t, "mode", mode, "full", "same", "valid") {
	case "full":
		lead, length = m-1, n+m-1
	case "same":
		lead, length = m/2, n
	}
	out := Zeros(t, nd.Promote(x.DType, y.DType), length)
	products := Zeros(t, out.DType, length)
	for k := range m {
		from, to := max(lead-k, 0), min(n+lead-k, length)
		part, terms := Wrap(out.Slice(0, from, to-from, 1)), Wrap(products.Slice(0, from, to-from, 1))
		ufuncCall{op: nd.Multiply, out: terms, quiet: true}.run(t, Wrap(x.Slice(0, from+k-lead, to-from, 1)), Scalar{y.At(k)})
		ufuncCall{op: nd.Add, out: part, quiet: true}.run(t, part, terms)
	}
	return out
}
