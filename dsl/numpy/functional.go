package numpy

import (
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

// callbackFunctions call Python code for each element or row.
func callbackFunctions() members {
	return members{
		object.Func("vectorize(pyfunc, otypes=None)", "Returns a function that calls pyfunc on each element, with broadcasting.", func(_ *thread, a args) value {
			function, types := a[0], a[1]
			return object.Func("vectorized(*args)", "Calls a Python function on each element.", func(t *thread, a args) value {
				return vectorized(t, function, types, broadcast(t, arraysOf(t, a[0])...))
			})
		}),
		object.Func("apply_along_axis(func1d, axis, arr)", "Calls func1d on each vector along an axis.", func(t *thread, a args) value {
			x := AsArray(t, a[2])
			axis := axisOf(t, a[1], x.NDim())
			others := nd.Without(x.Shape, axis)
			require(nd.Count(others) > 0, "Cannot apply_along_axis when any iteration dimensions are 0")
			var results object.Tuple
			for row := range t.Each(Wrap(reshaped(t, x.MoveAxis(axis, x.NDim()-1), nd.Count(others), x.Shape[axis]))) {
				results = append(results, t.Call(a[0], row))
			}
			out := AsArrayOf(t, results, AsArray(t, results[0]).DType)
			out = reshaped(t, out, slices.Concat(others, out.Shape[1:])...)
			axes := nd.Axes(out.NDim())
			return Wrap(out.Transpose(slices.Concat(axes[:axis], axes[len(others):], axes[axis:len(others)])))
		}),
	}
}

// vectorized takes the result's type from a first, extra call unless it is given, as NumPy does.
func vectorized(t *thread, function, types value, inputs []*nd.Array) value {
	require(len(inputs) > 0, "a vectorized function needs an argument")
	call := func(i int, convert func(nd.Scalar) value) value {
		result := t.Call(function, object.Values(inputs, func(x *nd.Array) value { return convert(x.At(i)) })...)
		if _, ok := result.(object.Tuple); ok {
			panic(unsupported("vectorize with several results"))
		}
		return result
	}
	var d nd.DType
	if object.Given(types) {
		d = DTypeOf(t, t.GetItem(types, object.Int(0)))
	} else {
		require(inputs[0].Size() > 0, "cannot call `vectorize` on size 0 inputs unless `otypes` is set")
		d = AsArray(t, call(0, func(s nd.Scalar) value { return Scalar{s} })).DType
	}
	out := Zeros(t, d, inputs[0].Shape...)
	for i := range out.Size() {
		t.Poll()
		out.Store(i*d.Size(), ScalarOf(t, call(i, Item), d))
	}
	return Wrap(out)
}
