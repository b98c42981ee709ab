package numpy

import (
	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func orderFunctions() []arrayFunction {
	sorting := func(name, doc string, isMethod bool, sort func(nd.Poll, *nd.Array) *nd.Array) arrayFunction {
		return arrayFunction{name, "axis=-1, kind=None, *, stable=None", doc, isMethod, func(t *thread, x *nd.Array, a args) value {
			x, axis := alongAxis(t, x, a[0])
			return Wrap(sortAlong(t, sort, x, axis))
		}}
	}
	return []arrayFunction{
		sorting("sort", "Returns a copy sorted along an axis, with NaN last.", false, nd.Sort),
		sorting("argsort", "Returns the indices that sort along an axis. Equal elements keep their order.", true, nd.ArgSort),
		argExtreme("argmax", "Returns the index of the first greatest element.", true),
		argExtreme("argmin", "Returns the index of the first least element.", false),
		{"searchsorted", "v, side='left'", "Returns where each of v would go in the ascending vector.", true, func(t *thread, x *nd.Array, a args) value {
			return unbox(searchSorted(t, x, AsArray(t, a[0]), choice(t, "side", a[1], "left", "right") == "right"))
		}},
	}
}

func sortAlong(t *thread, sort func(nd.Poll, *nd.Array) *nd.Array, x *nd.Array, axis int) *nd.Array {
	reserveScratch(t, x.Size(), 32)
	last := x.NDim() - 1
	return sort(t.Poll, x.MoveAxis(axis, last)).MoveAxis(last, axis).Contiguous()
}

func argExtreme(name, doc string, greatest bool) arrayFunction {
	return arrayFunction{name, "axis=None, out=None, *, keepdims=False", doc, true, func(t *thread, x *nd.Array, a args) value {
		rows, axis := alongAxis(t, x, a[0])
		require(rows.Shape[axis] > 0, "attempt to get %s of an empty sequence", name)
		reserve(t, nd.Int64, nd.Without(rows.Shape, axis)...)
		found := nd.ArgExtreme(rows.MoveAxis(axis, rows.NDim()-1), greatest)
		if t.Truth(a[2]) && x.NDim() > 0 {
			found = atLeast(found.Expand(axis), x.NDim())
		}
		return deliver(found, a[1])
	}}
}

func searchSorted(t *thread, sorted, values *nd.Array, right bool) *nd.Array {
	require(sorted.NDim() == 1, "the sorted array must have one axis, not %d", sorted.NDim())
	d := nd.Promote(sorted.DType, values.DType)
	reserveScratch(t, values.Size(), 16)
	return nd.SearchSorted(t.Poll, cast(t, sorted, d), cast(t, values, d), right)
}

func setFunctions() members {
	distinct := func(t *thread, v value) *nd.Array { return uniqueValues(t, AsArray(t, v)) }
	filter := func(name, doc string, wanted bool) object.Member {
		return object.Func(name+"(ar1, ar2)", doc, func(t *thread, a args) value {
			x, y := distinct(t, a[0]), AsArray(t, a[1])
			kept := take(t, x, 0, AsArray(t, calc(t, nd.Equal, isIn(t, x, y), object.Bool(wanted))))
			if wanted {
				kept = cast(t, kept, nd.Promote(x.DType, y.DType))
			}
			return Wrap(kept)
		})
	}
	return members{
		object.Func("unique(ar, return_index=False, return_inverse=False, return_counts=False)", "Returns the distinct elements in order.", unique),
		object.Func("isin(element, test_elements, *, invert=False)", "Tells for each element whether it is among the others.", func(t *thread, a args) value {
			found := isIn(t, AsArray(t, a[0]), AsArray(t, a[1]))
			return Wrap(AsArray(t, calc(t, nd.NotEqual, found, object.Bool(t.Truth(a[2])))))
		}),
		filter("intersect1d", "Returns the distinct elements that are in both arrays.", true),
		filter("setdiff1d", "Returns the distinct elements of ar1 that are not in ar2.", false),
		object.Func("lexsort(keys)", "Returns the indices that sort by several vectors, of which the last counts most.", lexSort),
		object.Func("union1d(ar1, ar2)", "Returns the distinct elements that are in either array.", func(t *thread, a args) value {
			return Wrap(uniqueValues(t, concatenateAlong(t, arraysOf(t, object.Tuple(a)), nil)))
		}),
	}
}

func lexSort(t *thread, a args) value {
	keys := arraysOf(t, a[0])
	if len(keys) == 0 {
		panic(object.TypeError.Errorf("need sequence of keys with len > 0 in lexsort"))
	}
	order := counting(t, keys[0].Size())
	for _, key := range keys {
		require(key.NDim() == 1, "lexsort takes only vectors as keys here")
		require(key.Size() == order.Size(), "all keys need to be the same shape")
		order = take(t, order, 0, sortAlong(t, nd.ArgSort, take(t, key, 0, order), 0))
	}
	return Wrap(order)
}

// runStarts returns the positions in a sorted vector at which a new value begins.
func runStarts(t *thread, sorted *nd.Array) *nd.Array {
	keys, isStart := nd.Keys(sorted), Zeros(t, nd.Bool, sorted.Size())
	for i, key := range keys {
		if i == 0 || key != keys[i-1] {
			isStart.Data[i] = 1
		}
	}
	return nd.FlatNonzero(isStart)
}

func uniqueValues(t *thread, x *nd.Array) *nd.Array {
	sorted := sortAlong(t, nd.Sort, flat(t, x), 0)
	return take(t, sorted, 0, runStarts(t, sorted))
}

func unique(t *thread, a args) value {
	x := AsArray(t, a[0])
	sorted := sortAlong(t, nd.Sort, flat(t, x), 0)
	starts := runStarts(t, sorted)
	values := take(t, sorted, 0, starts)
	results := []value{Wrap(values)}
	if t.Truth(a[1]) {
		results = append(results, Wrap(take(t, sortAlong(t, nd.ArgSort, flat(t, x), 0), 0, starts)))
	}
	if t.Truth(a[2]) {
		results = append(results, Wrap(searchSorted(t, values, x, false)))
	}
	if t.Truth(a[3]) {
		results = append(results, diff(t, args{Wrap(starts), object.Int(1), object.Int(0), nil, object.Int(x.Size())}))
	}
	return oneOrTuple(results)
}

func isIn(t *thread, x, others *nd.Array) value {
	if others = uniqueValues(t, others); others.Size() == 0 {
		return Wrap(Zeros(t, nd.Bool, x.Shape...))
	}
	places := calc(t, nd.Minimum, Wrap(searchSorted(t, others, x, false)), object.Int(others.Size()-1))
	return calc(t, nd.Equal, Wrap(take(t, others, 0, AsArray(t, places))), Wrap(x))
}
