package numpy

import (
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func shapeFunctions() []arrayFunction {
	return []arrayFunction{
		{"shape", "", "Returns the length of each axis.", false, func(_ *thread, x *nd.Array, _ args) value { return intTuple(x.Shape) }},
		{"ndim", "", "Returns the number of axes.", false, func(_ *thread, x *nd.Array, _ args) value { return object.Int(x.NDim()) }},
		{"size", "axis=None", "Returns the number of elements, in all or along an axis.", false, func(t *thread, x *nd.Array, a args) value {
			return object.Int(nd.Count(nd.Permute(x.Shape, axesOf(t, a[0], x.NDim()))))
		}},
		{"reshape", "shape, order='C'", "Returns the elements in a new shape; one length may be -1.", false, func(t *thread, x *nd.Array, a args) value {
			return Wrap(reshape(t, x, a[0], a[1]))
		}},
		{"ravel", "order='C'", "Returns the elements along one axis: a view if they are contiguous.", true, func(t *thread, x *nd.Array, a args) value {
			if x = x.Transpose(orderOf(t, a[0], x)); !x.IsContiguous() {
				x = clone(t, x)
			}
			return Wrap(flat(t, x))
		}},
		{"transpose", "axes=None", "Returns the view with the axes reversed, or in the order given.", false, func(t *thread, x *nd.Array, a args) value {
			return Wrap(transpose(t, x, a[0]))
		}},
		{"swapaxes", "axis1, axis2", "Returns the view with two axes exchanged.", true, func(t *thread, x *nd.Array, a args) value {
			return Wrap(swapAxes(x, axisOf(t, a[0], x.NDim()), axisOf(t, a[1], x.NDim())))
		}},
		{"moveaxis", "source, destination", "Returns the view with axes in new places.", false, moveAxes},
		{"squeeze", "axis=None", "Returns the view without axes of length 1.", true, func(t *thread, x *nd.Array, a args) value {
			axes := slices.DeleteFunc(axesOf(t, a[0], x.NDim()), func(axis int) bool {
				require(x.Shape[axis] == 1 || !object.Given(a[0]), "cannot select an axis to squeeze out which has size not equal to one")
				return x.Shape[axis] != 1
			})
			return Wrap(dropAxes(x, axes))
		}},
		{"expand_dims", "axis", "Returns the view with new axes of length 1.", false, func(t *thread, x *nd.Array, a args) value {
			ndim := x.NDim() + len(intsOf(t, a[0]))
			require(ndim <= nd.MaxDims, "an array may have at most %d axes", nd.MaxDims)
			for _, axis := range slices.Sorted(slices.Values(axesOf(t, a[0], ndim))) {
				x = x.Expand(axis)
			}
			return Wrap(x)
		}},
		{"atleast_1d", "", "Returns a with one axis at least.", false, func(_ *thread, x *nd.Array, _ args) value { return Wrap(atLeast(x, 1)) }},
		{"atleast_2d", "", "Returns a with two axes at least.", false, func(_ *thread, x *nd.Array, _ args) value { return Wrap(atLeast(x, 2)) }},
		{"broadcast_to", "shape", "Returns a read-only view that repeats a to fill a shape.", false, func(t *thread, x *nd.Array, a args) value {
			return readOnly(broadcastTo(t, x, intsOf(t, a[0])))
		}},
		{"flip", "axis=None", "Returns the view that runs backwards along axes.", false, func(t *thread, x *nd.Array, a args) value {
			return unbox(flip(x, axesOf(t, a[0], x.NDim())...))
		}},
		{"flipud", "", "Returns the view with the rows reversed.", false, func(_ *thread, x *nd.Array, _ args) value {
			return Wrap(flip(x, checkAxis(0, x.NDim())))
		}},
		{"fliplr", "", "Returns the view with the columns reversed.", false, func(_ *thread, x *nd.Array, _ args) value {
			return Wrap(flip(x, checkAxis(1, x.NDim())))
		}},
		{"rot90", "k=1", "Returns the view turned anticlockwise k times.", false, func(t *thread, x *nd.Array, a args) value {
			checkAxis(1, x.NDim())
			for range t.Int(a[0]) & 3 {
				x = swapAxes(flip(x, 1), 0, 1)
			}
			return Wrap(x)
		}},
		{"diagonal", "offset=0, axis1=0, axis2=1", "Returns a read-only view of a diagonal.", true, func(t *thread, x *nd.Array, a args) value {
			return readOnly(diagonalOf(t, x, a))
		}},
	}
}

func layoutFunctions() members {
	return members{
		object.Func("broadcast_arrays(*args)", "Returns views of the arrays in one shape.", func(t *thread, a args) value {
			return object.Tuple(wrapAll(broadcast(t, arraysOf(t, a[0])...)))
		}),
		object.Func("broadcast_shapes(*args)", "Returns the shape to which the shapes broadcast.", func(t *thread, a args) value {
			var shapes [][]int
			for _, shape := range a[0].(object.Tuple) {
				shapes = append(shapes, intsOf(t, shape))
			}
			return intTuple(must(nd.BroadcastShape(shapes...)))
		}),
		object.Func("may_share_memory(a, b)", "Tells whether two arrays' ranges of memory overlap.", func(t *thread, a args) value {
			return object.Bool(AsArray(t, a[0]).Overlaps(AsArray(t, a[1])))
		}),
		object.Func("shares_memory(a, b)", "Tells whether two arrays have a byte in common.", func(t *thread, a args) value {
			return object.Bool(sharesMemory(t, AsArray(t, a[0]), AsArray(t, a[1])))
		}),
	}
}

// sharesMemory marks x's bytes in a shadow of the buffer, and looks for a mark under y.
func sharesMemory(t *thread, x, y *nd.Array) bool {
	if !x.Overlaps(y) {
		return false
	}
	marks := Zeros(t, nd.Bool, len(x.Data))
	shadow := func(z *nd.Array) *nd.Array {
		return marks.View(z.Offset, append(slices.Clone(z.Shape), z.DType.Size()), append(slices.Clone(z.Strides), 1))
	}
	filled(t, shadow(x), object.True)
	return anyTrue(t, Wrap(shadow(y)))
}

func diagonalOf(t *thread, x *nd.Array, a args) *nd.Array {
	require(x.NDim() >= 2, "diag requires an array of at least two dimensions")
	return diagonal(x, t.Int(a[0]), axisOf(t, a[1], x.NDim()), axisOf(t, a[2], x.NDim()))
}

// completeShape reads a shape for x's elements, working out a length given as -1.
func completeShape(t *thread, x *nd.Array, v value) []int {
	shape, unknown := intsOf(t, v), -1
	for axis, length := range shape {
		if length < 0 {
			require(unknown < 0, "can only specify one unknown dimension")
			unknown, shape[axis] = axis, 1
		}
	}
	known, ok := nd.Bytes(nd.Bool, shape)
	if ok && unknown >= 0 && known > 0 && x.Size()%known == 0 {
		shape[unknown] = x.Size() / known
	} else if !ok || unknown >= 0 || known != x.Size() {
		if unknown >= 0 {
			shape = nd.Without(shape, unknown)
		}
		panic(object.ValueError.Errorf("cannot reshape array of size %d into shape %s", x.Size(), nd.TightShape(shape)))
	}
	checkShape(t, x.DType, shape)
	return shape
}

func reshape(t *thread, x *nd.Array, v, order value) *nd.Array {
	shape := completeShape(t, x, v)
	if isFortran(t, order) {
		slices.Reverse(shape)
		return reshaped(t, x.T(), shape...).T()
	}
	return reshaped(t, x, shape...)
}

func transpose(t *thread, x *nd.Array, axes value) *nd.Array {
	if !object.Given(axes) {
		return x.T()
	}
	require(len(intsOf(t, axes)) == x.NDim(), "axes don't match array")
	return x.Transpose(axesOf(t, axes, x.NDim()))
}

func swapAxes(x *nd.Array, i, j int) *nd.Array {
	order := nd.Axes(x.NDim())
	order[i], order[j] = j, i
	return x.Transpose(order)
}

func moveAxes(t *thread, x *nd.Array, a args) value {
	from, to := axesOf(t, a[0], x.NDim()), axesOf(t, a[1], x.NDim())
	require(len(from) == len(to), "`source` and `destination` arguments must have the same number of elements")
	order := otherAxes(x, from)
	for _, place := range slices.Sorted(slices.Values(to)) {
		order = slices.Insert(order, place, from[slices.Index(to, place)])
	}
	return Wrap(x.Transpose(order))
}

func otherAxes(x *nd.Array, axes []int) []int {
	return slices.DeleteFunc(nd.Axes(x.NDim()), func(axis int) bool { return slices.Contains(axes, axis) })
}

// dropAxes removes axes of length 1.
func dropAxes(x *nd.Array, axes []int) *nd.Array { return x.Transpose(otherAxes(x, axes)) }

func flip(x *nd.Array, axes ...int) *nd.Array {
	for _, axis := range axes {
		x = x.Slice(axis, x.Shape[axis]-1, x.Shape[axis], -1)
	}
	return x
}

func broadcastTo(t *thread, x *nd.Array, shape []int) *nd.Array {
	checkShape(t, x.DType, shape)
	view, ok := x.BroadcastTo(shape)
	if !ok {
		panic(object.ValueError.Errorf("could not broadcast an array of shape %s to shape %s", nd.TightShape(x.Shape), nd.TightShape(shape)))
	}
	return view
}
