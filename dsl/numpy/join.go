package numpy

import (
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func joinFunctions() members {
	return members{
		object.Func("concatenate(arrays, /, axis=0, out=None, *, dtype=None)", "Joins arrays along an axis that they have.", func(t *thread, a args) value {
			x := concatenateAlong(t, arraysOf(t, a[0]), a[1])
			d := dtypeOr(t, a[3], x.DType)
			requireCast(t, x.DType, d, object.Str("same_kind"))
			return deliver(cast(t, x, d), a[2])
		}),
		object.Func("append(arr, values, axis=None)", "Returns a copy with values added at the end.", func(t *thread, a args) value {
			return Wrap(concatenateAlong(t, arraysOf(t, object.Tuple(a[:2])), a[2]))
		}),
		object.Func("stack(arrays, axis=0)", "Joins arrays of one shape along a new axis.", func(t *thread, a args) value {
			return Wrap(stack(t, arraysOf(t, a[0]), t.Int(a[1])))
		}),
		stacker("vstack", "Joins arrays as rows.", 0, func(x *nd.Array) *nd.Array { return atLeast(x, 2) }),
		stacker("hstack", "Joins arrays side by side.", 1, func(x *nd.Array) *nd.Array { return atLeast(x, 1) }),
		stacker("column_stack", "Joins vectors as columns.", 1, func(x *nd.Array) *nd.Array { return atLeast(x.T(), 2).T() }),
		stacker("dstack", "Joins arrays along a third axis.", 2, func(x *nd.Array) *nd.Array { return atLeast(atLeast(x, 2).T(), 3).T() }),
		object.Func("split(ary, indices_or_sections, axis=0)", "Returns equal views, or those between the given indices.", func(t *thread, a args) value {
			return split(t, AsArray(t, a[0]), a[1], t.Int(a[2]), true)
		}),
		object.Func("array_split(ary, indices_or_sections, axis=0)", "Is split that allows unequal parts.", func(t *thread, a args) value {
			return split(t, AsArray(t, a[0]), a[1], t.Int(a[2]), false)
		}),
		object.Func("vsplit(ary, indices_or_sections)", "Splits an array by rows.", func(t *thread, a args) value {
			return split(t, AsArray(t, a[0]), a[1], 0, true)
		}),
		object.Func("hsplit(ary, indices_or_sections)", "Splits an array by columns.", func(t *thread, a args) value {
			x := AsArray(t, a[0])
			return split(t, x, a[1], min(x.NDim()-1, 1), true)
		}),
		object.Func("tile(A, reps)", "Repeats a whole array along each axis.", tile),
	}
}

func stacker(name, doc string, axis int, raise func(*nd.Array) *nd.Array) object.Member {
	return object.Func(name+"(tup)", doc, func(t *thread, a args) value {
		arrays, along := arraysOf(t, a[0]), axis
		for i, x := range arrays {
			arrays[i] = raise(x)
			along = min(axis, arrays[0].NDim()-1)
		}
		return Wrap(concatenate(t, along, arrays...))
	})
}

func concatenateAlong(t *thread, arrays []*nd.Array, axis value) *nd.Array {
	if object.Given(axis) {
		return concatenate(t, t.Int(axis), arrays...)
	}
	for i, x := range arrays {
		arrays[i] = flat(t, x)
	}
	return concatenate(t, 0, arrays...)
}

func concatenate(t *thread, axis int, arrays ...*nd.Array) *nd.Array {
	require(len(arrays) > 0, "need at least one array to concatenate")
	first := arrays[0]
	require(first.NDim() > 0, "zero-dimensional arrays cannot be concatenated")
	axis = checkAxis(axis, first.NDim())
	d, total := first.DType, 0
	for i, x := range arrays {
		require(x.NDim() == first.NDim(), "all the input arrays must have same number of dimensions, but the array at index 0 has "+
			"%d dimension(s) and the array at index %d has %d dimension(s)", first.NDim(), i, x.NDim())
		for other, length := range x.Shape {
			require(other == axis || length == first.Shape[other], "all the input array dimensions except for the concatenation axis must match exactly, "+
				"but along dimension %d, the array at index 0 has size %d and the array at index %d has size %d", other, first.Shape[other], i, length)
		}
		d, total = nd.Promote(d, x.DType), total+x.Shape[axis]
	}
	out, at := zerosInOrder(t, d, nd.With(first.Shape, axis, total), nd.MemoryOrder(arrays...)), 0
	for _, x := range arrays {
		check(out.Slice(axis, at, x.Shape[axis], 1).Assign(x))
		at += x.Shape[axis]
	}
	return out
}

func stack(t *thread, arrays []*nd.Array, axis int) *nd.Array {
	require(len(arrays) > 0, "need at least one array to stack")
	raised := make([]*nd.Array, len(arrays))
	for i, x := range arrays {
		require(slices.Equal(x.Shape, arrays[0].Shape), "all input arrays must have the same shape")
		raised[i] = x.Expand(checkAxis(axis, x.NDim()+1))
	}
	return concatenate(t, axis, raised...)
}

func split(t *thread, x *nd.Array, at value, axis int, equal bool) value {
	axis = checkAxis(axis, x.NDim())
	length, cuts := x.Shape[axis], intsOf(t, at)
	if t.TryIndex(at) != nil {
		parts := cuts[0]
		require(parts > 0, "number sections must be larger than 0.")
		require(!equal || length%parts == 0, "array split does not result in an equal division")
		t.ReserveItems(parts)
		cuts = cuts[:0]
		for i := 1; i < parts; i++ {
			cuts = append(cuts, i*(length/parts)+min(i, length%parts))
		}
	}
	var views []value
	from := 0
	for _, to := range append(cuts, length) {
		t.Poll()
		start, _, count := t.SliceIndices(object.Slice{Start: object.Int(from), Stop: object.Int(to), Step: object.None}, length)
		views, from = append(views, Wrap(x.Slice(axis, start, count, 1))), to
	}
	return object.NewList(views...)
}

// tile puts an axis with stride 0 before each of the array's, copies, and merges each pair.
func tile(t *thread, a args) value {
	counts := intsOf(t, a[1])
	require(len(counts) <= nd.MaxDims/2, "tile takes at most %d counts", nd.MaxDims/2)
	x := atLeast(AsArray(t, a[0]), len(counts))
	counts = append(slices.Repeat([]int{1}, x.NDim()-len(counts)), counts...)
	wide, shape := x.View(x.Offset, nil, nil), make([]int, x.NDim())
	for axis, count := range counts {
		wide.Shape, wide.Strides = append(wide.Shape, count, x.Shape[axis]), append(wide.Strides, 0, x.Strides[axis])
		shape[axis] = count * x.Shape[axis]
	}
	return Wrap(reshaped(t, clone(t, wide), shape...))
}

func repeat(t *thread, x *nd.Array, a args) value {
	x, axis := alongAxis(t, x, a[1])
	counts := integersOf(t, a[0])
	if counts.Size() == 1 {
		n := int(counts.At(0).Int())
		wide := x.Expand(axis + 1)
		wide.Shape[axis+1] = n
		return Wrap(reshaped(t, clone(t, wide), nd.With(x.Shape, axis, n*x.Shape[axis])...))
	}
	times, total := ints(t, broadcastTo(t, counts, x.Shape[axis:axis+1])), 0
	for _, n := range times {
		require(n >= 0, "repeats may not contain negative values.")
		total += int(checkShape(t, nd.Bool, []int{int(n)}))
	}
	source, left := -1, int64(0)
	return Wrap(take(t, x, axis, intVector(t, total, func(int) int64 {
		for ; left == 0; left = times[source] {
			source++
		}
		left--
		return int64(source)
	})))
}

// integersOf reads an array of indices or counts.
func integersOf(t *thread, v value) *nd.Array {
	x := AsArray(t, v)
	if x.Size() > 0 && x.DType != nd.Uint64 {
		requireCast(t, x.DType, nd.Int64, object.Str("safe"))
	}
	return cast(t, x, nd.Int64)
}
