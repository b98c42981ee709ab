package numpy

import (
	"math"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func rangeFunctions() members {
	return members{
		object.Func("arange(start=0, stop=None, step=1, dtype=None)", "Returns values from start up to, but not including, stop.", func(t *thread, a args) value {
			start, stop, step := a[0], a[1], a[2]
			if !object.Given(stop) {
				start, stop = object.Int(0), start
			}
			if !object.Given(step) {
				step = object.Int(1)
			}
			return Wrap(arange(t, start, stop, step, a[3]))
		}),
		object.Func("linspace(start, stop, num=50, endpoint=True, retstep=False, dtype=None)", "Returns num evenly spaced values from start to stop.",
			func(t *thread, a args) value {
				x, step := linspace(t, a[0], a[1], t.Int(a[2]), t.Truth(a[3]))
				d := dtypeOr(t, a[5], x.DType)
				if d.IsInteger() {
					x = AsArray(t, calc1(t, nd.Floor, Wrap(x)))
				}
				if t.Truth(a[4]) {
					return object.Tuple{Wrap(cast(t, x, d)), step}
				}
				return Wrap(cast(t, x, d))
			}),
		object.Func("logspace(start, stop, num=50, endpoint=True, base=10.0, dtype=None)", "Returns base to the power of evenly spaced values.",
			func(t *thread, a args) value {
				x, _ := linspace(t, a[0], a[1], t.Int(a[2]), t.Truth(a[3]))
				return Convert(t, calc(t, nd.Power, a[4], Wrap(x)), dtypeOr(t, a[5], x.DType))
			}),
		object.Func("eye(N, M=None, k=0, dtype=float64)", "Returns a matrix with ones on a diagonal.", func(t *thread, a args) value {
			x := matrixOf(t, a[0], a[1], dtypeOr(t, a[3], nd.Float64))
			filled(t, diagonal(x, t.Int(a[2]), 0, 1), object.Int(1))
			return Wrap(x)
		}),
		object.Func("identity(n, dtype=float64)", "Returns the identity matrix.", func(t *thread, a args) value {
			return Wrap(identity(t, t.Int(a[0]), dtypeOr(t, a[1], nd.Float64)))
		}),
		object.Func("diag(v, k=0)", "Returns a matrix's diagonal, or a matrix with the given diagonal.", func(t *thread, a args) value {
			x, k := AsArray(t, a[0]), t.Int(a[1])
			if x.NDim() == 2 {
				return readOnly(diagonal(x, k, 0, 1))
			}
			require(x.NDim() == 1, "Input must be 1- or 2-d.")
			n := x.Size() + max(k, -k)
			out := Zeros(t, x.DType, n, n)
			check(diagonal(out, k, 0, 1).Assign(x))
			return Wrap(out)
		}),
		triangle("tril", "Returns a copy with zeros above a diagonal.", nd.GreaterEqual),
		triangle("triu", "Returns a copy with zeros below a diagonal.", nd.LessEqual),
	}
}

func arange(t *thread, start, stop, step, dtype value) *nd.Array {
	d := nd.Int64
	bounds := []value{start, stop, step}
	for i, v := range bounds {
		x := AsArray(t, v)
		require(x.Size() == 1, "arange takes single numbers, not an array of shape %s", nd.FormatShape(x.Shape))
		if d = nd.Promote(d, x.DType); !x.DType.IsFloat() {
			bounds[i] = Item(x.At(0))
		}
	}
	start, stop, step, d = bounds[0], bounds[1], bounds[2], dtypeOr(t, dtype, d)
	length := math.Ceil(t.Float(t.Binary(object.TrueDiv, t.Binary(object.Sub, stop, start), step)))
	require(!math.IsNaN(length), "arange: cannot compute length")
	require(length < 1<<62, "Maximum allowed size exceeded")
	out := Zeros(t, d, int(max(length, 0)))
	if d == nd.Bool && out.Size() > 2 {
		panic(object.TypeError.Errorf("arange() is only supported for booleans when the result has at most length 2."))
	}
	if out.Size() > 0 {
		out.Store(0, ScalarOf(t, start, d))
	}
	if out.Size() > 1 {
		out.Store(d.Size(), ScalarOf(t, t.Binary(object.Add, start, step), d))
		nd.Extrapolate(out)
	}
	return out
}

func linspace(t *thread, start, stop value, n int, endpoint bool) (x *nd.Array, step value) {
	require(n >= 0, "Number of samples, %d, must be non-negative.", n)
	a, b := operandOf(t, start), operandOf(t, stop)
	d := nd.PromoteWeak(commonType(a, b), nd.Float64)
	start, stop = Convert(t, a.v, d), Convert(t, b.v, d)
	intervals := n
	if endpoint {
		intervals--
	}
	delta := calc(t, nd.Subtract, stop, start)
	step = object.Float(math.NaN())
	if intervals > 0 {
		step = calc(t, nd.Divide, delta, object.Int(intervals))
		delta = step
	}
	steps := standOn(cast(t, counting(t, n), d), 0, AsArray(t, delta).NDim()+1)
	x = AsArray(t, calc(t, nd.Add, calc(t, nd.Multiply, Wrap(steps), delta), start))
	if endpoint && n > 1 {
		filled(t, x.Pick(0, n-1), stop)
	}
	return x, step
}

func matrixOf(t *thread, rows, columns value, d nd.DType) *nd.Array {
	if !object.Given(columns) {
		columns = rows
	}
	return Zeros(t, d, t.Int(rows), t.Int(columns))
}

func identity(t *thread, n int, d nd.DType) *nd.Array {
	x := Zeros(t, d, n, n)
	filled(t, diagonal(x, 0, 0, 1), object.Int(1))
	return x
}

// diagonal returns the view of the k-th diagonal of two axes, as the last axis.
func diagonal(x *nd.Array, k, rows, columns int) *nd.Array {
	require(rows != columns, "axis1 and axis2 cannot be the same")
	k = min(max(k, -x.Shape[rows]), x.Shape[columns])
	down, right := max(-k, 0), max(k, 0)
	first, second := min(rows, columns), max(rows, columns)
	return x.View(x.Offset+down*x.Strides[rows]+right*x.Strides[columns],
		append(nd.Without(nd.Without(x.Shape, second), first), min(x.Shape[rows]-down, x.Shape[columns]-right)),
		append(nd.Without(nd.Without(x.Strides, second), first), x.Strides[rows]+x.Strides[columns]))
}

func readOnly(x *nd.Array) value {
	view := x.View(x.Offset, x.Shape, x.Strides)
	view.ReadOnly = true
	return Wrap(view)
}

func triangle(name, doc string, keep nd.Op) object.Member {
	return object.Func(name+"(m, k=0)", doc, func(t *thread, a args) value {
		x := AsArray(t, a[0])
		require(x.NDim() > 0, "%s needs an array with an axis at least", name)
		rows, columns := counting(t, x.Shape[max(x.NDim()-2, 0)]), counting(t, x.Shape[x.NDim()-1])
		mask := calc(t, keep, calc(t, nd.Add, Wrap(rows.Expand(1)), a[1]), Wrap(columns))
		return where(t, mask, Wrap(x), object.False)
	})
}
