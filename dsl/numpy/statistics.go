package numpy

import (
	"math"
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func statisticsFunctions() members {
	quantiles := func(name, doc, bounds string, whole float64) object.Member {
		return object.Func(name+"(a, q, axis=None, *, keepdims=False)", doc, func(t *thread, a args) value {
			q := operandOf(t, a[1])
			fractions := AsArrayOf(t, calc(t, nd.Divide, q.v, object.Float(whole)), nd.Float64)
			require(!slices.ContainsFunc(floats(t, fractions), func(f float64) bool { return !(f >= 0 && f <= 1) }), "%s", bounds)
			rows := sortedRows(t, AsArray(t, a[0]), a[2], t.Truth(a[3]))
			var results []*nd.Array
			for _, f := range floats(t, fractions) {
				results = append(results, quantile(t, rows, f, q.weak))
			}
			return unbox(reshaped(t, stack(t, results, 0), slices.Concat(fractions.Shape, rows.Shape[1:])...))
		})
	}
	return members{
		quantiles("percentile", "Returns the value below which q percent of the elements lie.", "Percentiles must be in the range [0, 100]", 100),
		quantiles("quantile", "Returns the value below which the fraction q of the elements lie.", "Quantiles must be in the range [0, 1]", 1),
		object.Func("median(a, axis=None, *, keepdims=False)", "Returns the middle value.", func(t *thread, a args) value {
			rows := sortedRows(t, AsArray(t, a[0]), a[1], t.Truth(a[2]))
			n := rows.Shape[0]
			middle := reduction{axis: object.Int(0)}.mean(t, rows.Slice(0, (n-1)/2, min(2-n%2, n), 1))
			return unbox(spreadNaN(t, rows, Wrap(middle)))
		}),
		object.Func("average(a, axis=None, weights=None)", "Returns the mean, weighted if weights are given.", average),
	}
}

// sortedRows merges the given axes into the first, and sorts along it.
func sortedRows(t *thread, x *nd.Array, axis value, keep bool) *nd.Array {
	axes := axesOf(t, axis, x.NDim())
	others := otherAxes(x, axes)
	shape := nd.Permute(x.Shape, others)
	if keep {
		shape = x.Shape
		for _, axis := range axes {
			shape = nd.With(shape, axis, 1)
		}
	}
	rows := reshaped(t, x.Transpose(slices.Concat(axes, others)), append([]int{nd.Count(nd.Permute(x.Shape, axes))}, shape...)...)
	return sortAlong(t, nd.Sort, rows, 0)
}

// spreadNaN makes the result NaN wherever a sorted row ends in one.
func spreadNaN(t *thread, rows *nd.Array, result value) *nd.Array {
	if n := rows.Shape[0]; n > 0 {
		result = where(t, calc1(t, nd.IsNaN, Wrap(rows.Pick(0, n-1))), object.Float(math.NaN()), result)
	}
	return AsArray(t, result)
}

// quantile interpolates from the nearer neighbour, as NumPy does.
func quantile(t *thread, rows *nd.Array, fraction float64, weak bool) *nd.Array {
	n := rows.Shape[0]
	require(n > 0, "an empty array has no quantiles")
	whole, part := math.Modf(float64(float64(n-1) * fraction))
	below, above := Wrap(rows.Pick(0, int(whole))), Wrap(rows.Pick(0, min(int(whole)+1, n-1)))
	gap, from := calc(t, nd.Subtract, above, below), below
	if part >= 0.5 {
		from, part = above, part-1
	}
	weight := value(object.Float(part))
	if !weak {
		weight = Convert(t, weight, nd.Float64)
	}
	return spreadNaN(t, rows, calc(t, nd.Add, from, calc(t, nd.Multiply, gap, weight)))
}

func average(t *thread, a args) value {
	x, r := AsArray(t, a[0]), reduction{axis: a[1]}
	if !object.Given(a[2]) {
		return unbox(r.mean(t, x))
	}
	weights := AsArray(t, a[2])
	if !slices.Equal(weights.Shape, x.Shape) {
		if !object.Given(a[1]) {
			panic(object.TypeError.Errorf("Axis must be specified when shapes of a and weights differ."))
		}
		axis := axisOf(t, a[1], x.NDim())
		require(slices.Equal(weights.Shape, x.Shape[axis:axis+1]), "Shape of weights must be consistent with shape of a along specified axis.")
		weights = standOn(weights, axis, x.NDim())
	}
	r.dtype = DType(nd.Promote(nd.PromoteWeak(x.DType, nd.Float64), weights.DType))
	total := r.run(t, nd.Add, weights)
	if !allTrue(t, total) {
		panic(object.ZeroDivisionError.Errorf("Weights sum to zero, can't be normalized"))
	}
	products := ufuncCall{op: nd.Multiply, dtype: r.dtype}.run(t, Wrap(x), Wrap(weights))
	return calc(t, nd.Divide, r.run(t, nd.Add, AsArray(t, products)), total)
}
