package numpy

import (
	"math"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

// A reduction holds the arguments that reductions share. Those left out are nil.
type reduction struct {
	axis, dtype, out, initial value
	keep                      bool
}

const (
	typedReduction  = "axis=None, dtype=None, out=None, keepdims=False"
	plainReduction  = "axis=None, out=None, keepdims=False"
	spreadArguments = "axis=None, dtype=None, out=None, ddof=0, keepdims=False"
)

func typedArguments(t *thread, a args) reduction {
	return reduction{axis: a[0], dtype: a[1], out: a[2], keep: t.Truth(a[3])}
}

func plainArguments(t *thread, a args) reduction {
	return reduction{axis: a[0], out: a[1], keep: t.Truth(a[2])}
}

func reductions() []arrayFunction {
	folding := func(name, doc string, op nd.Op, parameters string, read func(*thread, args) reduction) arrayFunction {
		return arrayFunction{name, parameters + ", initial=None", doc, true, func(t *thread, x *nd.Array, a args) value {
			r := read(t, a)
			r.initial = a[len(a)-1]
			return r.run(t, op, x)
		}}
	}
	running := func(name, doc string, op nd.Op) arrayFunction {
		return arrayFunction{name, "axis=None, dtype=None, out=None", doc, true, func(t *thread, x *nd.Array, a args) value {
			return accumulate(t, op, x, a)
		}}
	}
	return append(nanReductions(),
		folding("sum", "Adds the elements, in all or along axes.", nd.Add, typedReduction, typedArguments),
		folding("prod", "Multiplies the elements, in all or along axes.", nd.Multiply, typedReduction, typedArguments),
		folding("max", "Returns the greatest element, in all or along axes.", nd.Maximum, plainReduction, plainArguments),
		folding("min", "Returns the least element, in all or along axes.", nd.Minimum, plainReduction, plainArguments),
		folding("any", "Tells whether any element is true.", nd.LogicalOr, plainReduction, plainArguments),
		folding("all", "Tells whether every element is true.", nd.LogicalAnd, plainReduction, plainArguments),
		running("cumsum", "Returns the running sums: an inclusive scan.", nd.Add),
		running("cumprod", "Returns the running products.", nd.Multiply),
		arrayFunction{"mean", typedReduction, "Returns the average.", true, func(t *thread, x *nd.Array, a args) value {
			return deliver(typedArguments(t, a).mean(t, x), a[2])
		}},
		arrayFunction{"var", spreadArguments, "Returns the variance.", true, func(t *thread, x *nd.Array, a args) value {
			return deliver(variance(t, x, a), a[2])
		}},
		arrayFunction{"std", spreadArguments, "Returns the standard deviation.", true, func(t *thread, x *nd.Array, a args) value {
			return deliver(AsArray(t, calc1(t, nd.Sqrt, Wrap(variance(t, x, a)))), a[2])
		}},
		arrayFunction{"ptp", plainReduction, "Returns max minus min.", false, func(t *thread, x *nd.Array, a args) value {
			r := plainArguments(t, a)
			return ufuncCall{op: nd.Subtract, out: r.out}.run(t, Wrap(r.fold(t, nd.Maximum, x)), Wrap(r.fold(t, nd.Minimum, x)))
		}},
		arrayFunction{"count_nonzero", "axis=None, *, keepdims=False", "Counts the elements that are not zero.", false, func(t *thread, x *nd.Array, a args) value {
			return reduction{axis: a[0], keep: t.Truth(a[1])}.run(t, nd.Add, cast(t, x, nd.Bool))
		}},
		arrayFunction{"trace", "offset=0, axis1=0, axis2=1", "Adds the elements of a diagonal.", true, func(t *thread, x *nd.Array, a args) value {
			return reduction{axis: object.Int(-1)}.run(t, nd.Add, diagonalOf(t, x, a))
		}},
	)
}

func nanReductions() []arrayFunction {
	zeroed := func(t *thread, x *nd.Array) *nd.Array {
		return AsArray(t, where(t, calc1(t, nd.IsNaN, Wrap(x)), object.False, Wrap(x)))
	}
	return []arrayFunction{
		{"nansum", typedReduction, "Is sum that skips NaN.", false, func(t *thread, x *nd.Array, a args) value {
			return typedArguments(t, a).run(t, nd.Add, zeroed(t, x))
		}},
		{"nanmean", typedReduction, "Is mean that skips NaN.", false, func(t *thread, x *nd.Array, a args) value {
			r := typedArguments(t, a)
			if !x.DType.IsFloat() {
				return deliver(r.mean(t, x), r.out)
			}
			count := reduction{axis: r.axis, keep: r.keep}.run(t, nd.Add, AsArray(t, calc(t, nd.Equal, Wrap(x), Wrap(x))))
			return deliver(divideInType(t, r.fold(t, nd.Add, zeroed(t, x)), count), r.out)
		}},
		{"nanmax", plainReduction, "Is max that skips NaN.", false, func(t *thread, x *nd.Array, a args) value {
			return plainArguments(t, a).run(t, nd.Fmax, x)
		}},
		{"nanmin", plainReduction, "Is min that skips NaN.", false, func(t *thread, x *nd.Array, a args) value {
			return plainArguments(t, a).run(t, nd.Fmin, x)
		}},
	}
}

// accumulator returns the type in which op combines elements of type d: small integers add up in 64 bits.
func accumulator(t *thread, op nd.Op, d nd.DType, dtype, out value) nd.DType {
	switch {
	case object.Given(dtype):
		d = DTypeOf(t, dtype)
	case object.Given(out):
		d = nd.Promote(d, target(out, "output array").DType)
	case op != nd.Add && op != nd.Multiply || d.IsFloat():
	case d.Kind() == 'u':
		d = nd.Uint64
	default:
		d = nd.Int64
	}
	return must(op.Resolve(d, d))
}

func (r reduction) axes(t *thread, x *nd.Array) []int {
	if x.NDim() == 0 && (r.axis == object.Int(0) || r.axis == object.Int(-1)) {
		return nil
	}
	return axesOf(t, r.axis, x.NDim())
}

func (r reduction) run(t *thread, op nd.Op, x *nd.Array) value {
	return deliver(r.fold(t, op, x), r.out)
}

func (r reduction) fold(t *thread, op nd.Op, x *nd.Array) *nd.Array {
	d, axes := accumulator(t, op, x.DType, r.dtype, r.out), r.axes(t, x)
	reduced, shape := make([]bool, x.NDim()), x.Shape
	for _, axis := range axes {
		reduced[axis], shape = true, nd.With(shape, axis, 1)
	}
	reserve(t, d, shape...)
	var result *nd.Array
	switch {
	case !object.Given(r.initial):
		result = must(nd.Reduce(op, d, x, reduced))
	case x.Size() == 0:
		result = filled(t, nd.New(d, shape...), Scalar{ScalarOf(t, r.initial, d)})
	case op == nd.Add || op == nd.Multiply || op == nd.Maximum || op == nd.Minimum || d == nd.Bool:
		result = AsArray(t, calc(t, op, Scalar{ScalarOf(t, r.initial, d)}, Wrap(must(nd.Reduce(op, d, x, reduced)))))
	default:
		panic(unsupported("initial= with " + op.String()))
	}
	if r.keep {
		return result
	}
	return dropAxes(result, axes)
}

func (r reduction) count(t *thread, x *nd.Array) int {
	return nd.Count(nd.Permute(x.Shape, axesOf(t, r.axis, x.NDim())))
}

func (r reduction) mean(t *thread, x *nd.Array) *nd.Array {
	d := dtypeOr(t, r.dtype, nd.PromoteWeak(x.DType, nd.Float64))
	if !object.Given(r.dtype) {
		r.dtype = DType(max(d, nd.Float32))
	}
	count := r.count(t, x)
	if count == 0 {
		t.Warn(object.RuntimeWarning, "Mean of empty slice")
	}
	return cast(t, divideInType(t, r.fold(t, nd.Add, x), Scalar{nd.IntScalar(nd.Int64, int64(count))}), d)
}

func divideInType(t *thread, total *nd.Array, count value) *nd.Array {
	ufuncCall{op: nd.Divide, out: Wrap(total), casting: object.Str("unsafe")}.run(t, Wrap(total), count)
	return total
}

func variance(t *thread, x *nd.Array, a args) *nd.Array {
	r := reduction{axis: a[0], dtype: DType(dtypeOr(t, a[1], nd.PromoteWeak(x.DType, nd.Float64))), keep: true}
	deviations := calc(t, nd.Subtract, Wrap(x), Wrap(r.mean(t, x)))
	r.keep = t.Truth(a[4])
	total := r.fold(t, nd.Add, AsArray(t, calc1(t, nd.Square, deviations)))
	return divideInType(t, total, Scalar{nd.FloatScalar(nd.Float64, math.Max(float64(r.count(t, x))-t.Float(a[3]), 0))})
}

// accumulate takes the arguments axis, dtype and out.
func accumulate(t *thread, op nd.Op, x *nd.Array, a args) value {
	x, axis := alongAxis(t, x, a[0])
	d := accumulator(t, op, x.DType, a[1], a[2])
	reserve(t, d, x.Shape...)
	return deliver(nd.Accumulate(op, d, x, axis), a[2])
}

func anyTrue(t *thread, v value) bool {
	return t.Truth(reduction{}.run(t, nd.LogicalOr, AsArray(t, v)))
}
func allTrue(t *thread, v value) bool {
	return t.Truth(reduction{}.run(t, nd.LogicalAnd, AsArray(t, v)))
}
