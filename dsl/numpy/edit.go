package numpy

import (
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func editFunctions() members {
	return members{
		object.Func("roll(a, shift, axis=None)", "Returns a copy shifted along axes, with the end wrapped round to the start.", roll),
		object.Func("pad(array, pad_width, mode='constant', *, constant_values=0)",
			"Returns a copy with a border. The modes are 'constant', 'edge', 'wrap', 'reflect' and 'symmetric'.", pad),
		object.Func("delete(arr, obj, axis=None)", "Returns a copy without the given indices.", func(t *thread, a args) value {
			x, axis := alongAxis(t, AsArray(t, a[0]), a[2])
			keep := filled(t, Zeros(t, nd.Bool, x.Shape[axis]), object.True)
			store(subscript(t, keep, indexOf(t, asList(a[1]))), nd.BoolScalar(false).Array())
			return Wrap(take(t, x, axis, keep))
		}),
		object.Func("insert(arr, obj, values, axis=None)", "Returns a copy with values before the index obj.", insert),
		object.Func("diff(a, n=1, axis=-1, prepend=None, append=None)", "Returns the differences of neighbours along an axis.", diff),
		object.Func("copyto(dst, src, casting='same_kind')", "Copies src, broadcast, into dst.", func(t *thread, a args) value {
			to, from := target(a[0], "assignment destination"), operandOf(t, a[1])
			if from.weak {
				from.d = nd.PromoteWeak(to.DType, from.d)
			}
			requireCast(t, from.d, to.DType, a[2])
			check(to.Assign(from.array(t, to.DType)))
			return nil
		}),
		object.Func("fill_diagonal(a, val)", "Sets the main diagonal of a matrix.", func(t *thread, a args) value {
			x := target(a[0], "assignment destination")
			require(x.NDim() == 2, "fill_diagonal takes an array with two axes here")
			line := diagonal(x, 0, 0, 1)
			put(t, line, counting(t, line.Size()), a[1])
			return nil
		}),
	}
}

// asList keeps a tuple of indices from being read as one index for each axis.
func asList(v value) value {
	if items, ok := v.(object.Tuple); ok {
		return object.NewList(items...)
	}
	return v
}

func modulo(i, n int) int { return (i%n + n) % n }

func roll(t *thread, a args) value {
	original := AsArray(t, a[0])
	x, axes := original, a[2]
	if !object.Given(axes) {
		x, axes = flat(t, x), object.Int(0)
	}
	pairs := broadcast(t, integersOf(t, a[1]), integersOf(t, axes))
	for i := range pairs[0].Size() {
		axis := checkAxis(int(pairs[1].At(i).Int()), x.NDim())
		n := x.Shape[axis]
		shift := modulo(int(pairs[0].At(i).Int()), max(n, 1))
		x = concatenate(t, axis, x.Slice(axis, n-shift, shift, 1), x.Slice(axis, 0, n-shift, 1))
	}
	return Wrap(reshaped(t, x, original.Shape...))
}

// borders map an index that may lie outside 0..n-1 to the element that pads it.
var borders = map[string]func(i, n int) int{
	"edge": func(i, n int) int { return min(max(i, 0), n-1) },
	"wrap": modulo,
	"reflect": func(i, n int) int {
		i = modulo(i, max(2*n-2, 1))
		return min(i, 2*n-2-i)
	},
	"symmetric": func(i, n int) int {
		i = modulo(i, 2*n)
		return min(i, 2*n-1-i)
	},
}

func pad(t *thread, a args) value {
	x := AsArray(t, a[0])
	border := borders[choice(t, "mode", a[2], "constant", "edge", "wrap", "reflect", "symmetric")]
	sides := []int{x.NDim(), 2}
	widths, fills := ints(t, broadcastTo(t, integersOf(t, a[1]), sides)), broadcastTo(t, AsArray(t, a[3]), sides)
	shape := slices.Clone(x.Shape)
	for i, width := range widths {
		require(width >= 0, "index can't contain negative values")
		shape[i/2] += int(checkShape(t, nd.Bool, []int{int(width)}))
	}
	out := Zeros(t, x.DType, shape...)
	inner := out
	for axis, n := range x.Shape {
		inner = inner.Slice(axis, int(widths[2*axis]), n, 1)
	}
	check(inner.Assign(x))
	// A later axis overwrites the corners, from borders that the earlier axes have completed.
	for axis, n := range x.Shape {
		before := int(widths[2*axis])
		for side, start := range []int{0, before + n} {
			width, from := int(widths[2*axis+side]), fills.At(2*axis+side).Array()
			if border != nil && width > 0 {
				require(n > 0, "can't extend empty axis %d using modes other than 'constant' or 'empty'", axis)
				from = take(t, out, axis, intVector(t, width, func(i int) int64 { return int64(before + border(start+i-before, n)) }))
			} else if border != nil {
				continue
			}
			check(out.Slice(axis, start, width, 1).Assign(from))
		}
	}
	return Wrap(out)
}

func insert(t *thread, a args) value {
	x, axis := alongAxis(t, AsArray(t, a[0]), a[3])
	if t.TryIndex(a[1]) == nil {
		panic(unsupported("insert at several indices"))
	}
	n, at := x.Shape[axis], t.Int(a[1])
	if at != n {
		at = must(nd.CheckIndex(at, axis, n))
	}
	values := atLeast(AsArrayOf(t, a[2], x.DType), x.NDim()).MoveAxis(0, axis)
	values = broadcastTo(t, values, nd.With(x.Shape, axis, values.Shape[axis]))
	return Wrap(concatenate(t, axis, x.Slice(axis, 0, at, 1), values, x.Slice(axis, at, n-at, 1)))
}

func diff(t *thread, a args) value {
	x, order := AsArray(t, a[0]), t.Int(a[1])
	require(order >= 0, "order must be non-negative but got %d", order)
	require(x.NDim() > 0, "diff requires input that is at least one dimensional")
	axis, parts := axisOf(t, a[2], x.NDim()), []*nd.Array{x}
	for side, v := range a[3:] {
		if object.Given(v) && order > 0 {
			end := AsArray(t, v)
			if end.NDim() == 0 {
				end = broadcastTo(t, end, nd.With(x.Shape, axis, 1))
			}
			parts = slices.Insert(parts, side*len(parts), end)
		}
	}
	if len(parts) > 1 {
		x = concatenate(t, axis, parts...)
	}
	op := nd.Subtract
	if x.DType == nd.Bool {
		op = nd.NotEqual
	}
	for range min(order, x.Shape[axis]) {
		n := x.Shape[axis] - 1
		x = AsArray(t, calc(t, op, Wrap(x.Slice(axis, 1, n, 1)), Wrap(x.Slice(axis, 0, n, 1))))
	}
	return Wrap(x)
}
