package numpy

import (
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func creationFunctions() members {
	return slices.Concat(
		constantArrays("zeros", "of zeros", nil), constantArrays("ones", "of ones", object.Int(1)),
		constantArrays("empty", "whose elements are yet to be set", nil),
		members{
			object.Func("array(object, dtype=None, *, copy=True, order='K', ndmin=0)", "Returns a new array with the given elements.",
				func(t *thread, a args) value { return convert(t, a[0], a[1], a[3], a[2], t.Int(a[4])) }),
			object.Func("asarray(a, dtype=None, order=None, *, copy=None)", "Returns a as an array, copying only if it must.",
				func(t *thread, a args) value { return convert(t, a[0], a[1], a[2], a[3], 0) }),
			object.Func("ascontiguousarray(a, dtype=None)", "Returns a in C order: rows lie side by side.",
				func(t *thread, a args) value { return convert(t, a[0], a[1], object.Str("C"), object.None, 1) }),
			object.Func("asfortranarray(a, dtype=None)", "Returns a in Fortran order: columns lie side by side.",
				func(t *thread, a args) value { return convert(t, a[0], a[1], object.Str("F"), object.None, 1) }),
			object.Func("copy(a, order='K')", "Returns a copy.",
				func(t *thread, a args) value { return convert(t, a[0], nil, a[1], object.True, 0) }),
			object.Func("full(shape, fill_value, dtype=None, order='C')", "Returns a new array filled with one value.", func(t *thread, a args) value {
				if object.Given(a[2]) {
					return Wrap(filled(t, fresh(t, a[0], DTypeOf(t, a[2]), a[3]), a[1]))
				}
				return Wrap(filled(t, fresh(t, a[0], AsArray(t, a[1]).DType, a[3]), a[1]))
			}),
			object.Func("full_like(a, fill_value, dtype=None, order='K', *, shape=None)", "Returns an array like a, filled with one value.",
				func(t *thread, a args) value { return Wrap(filled(t, freshLike(t, a[0], a[2:]), a[1])) }),
			object.Func("fromiter(iter, dtype, count=-1)", "Returns a vector of an iterable's items.", fromIter),
			object.Func("frombuffer(buffer, dtype=float64, count=-1, offset=0)", "Returns a read-only vector with the given bytes.", func(t *thread, a args) value {
				data, ok := a[0].(object.Bytes)
				if !ok {
					panic(object.TypeError.Errorf("a bytes object is required, not '%s'", object.TypeName(a[0])))
				}
				reserve(t, nd.Uint8, len(data))
				x := fromBytes(t, []byte(data), a[1:])
				x.ReadOnly = true
				return Wrap(x)
			}),
		})
}

func constantArrays(name, what string, fill value) members {
	return members{
		object.Func(name+"(shape, dtype=float64, order='C')", "Returns a new array "+what+".", func(t *thread, a args) value {
			return Wrap(filled(t, fresh(t, a[0], dtypeOr(t, a[1], nd.Float64), a[2]), fill))
		}),
		object.Func(name+"_like(a, dtype=None, order='K', *, shape=None)", "Returns an array "+what+", with the shape and type of a.",
			func(t *thread, a args) value { return Wrap(filled(t, freshLike(t, a[0], a[1:]), fill)) }),
	}
}

func fresh(t *thread, shape value, d nd.DType, order value) *nd.Array {
	if _, ok := object.Unwrap(shape).(object.Float); ok {
		panic(object.TypeError.Errorf("expected a sequence of integers or a single integer, got '%s'", t.Repr(shape)))
	}
	lengths := intsOf(t, shape)
	axes := nd.Axes(len(lengths))
	if isFortran(t, order) {
		slices.Reverse(axes)
	}
	return zerosInOrder(t, d, lengths, axes)
}

// freshLike takes the arguments dtype, order and shape.
func freshLike(t *thread, model value, a args) *nd.Array {
	x := AsArray(t, model)
	d, shape := dtypeOr(t, a[0], x.DType), x.Shape
	if object.Given(a[2]) {
		if shape = intsOf(t, a[2]); len(shape) != x.NDim() {
			x = Zeros(t, nd.Bool, shape...)
		}
	}
	return zerosInOrder(t, d, shape, orderOf(t, a[1], x))
}

func filled(t *thread, x *nd.Array, fill value) *nd.Array {
	switch fill.(type) {
	case nil:
	case object.Int, *object.BigInt:
		check(x.Assign(ScalarOf(t, fill, x.DType).Array()))
	default:
		check(x.Assign(AsArray(t, fill)))
	}
	return x
}

// convert is np.array and its variants. copying is True, False or None for "if needed".
func convert(t *thread, v, dtype, order, copying value, ndim int) value {
	require(ndim <= nd.MaxDims, "ndmin must be <= ndmax (%d)", nd.MaxDims)
	x := existingArray(v)
	shared := x != nil
	switch {
	case shared:
	case object.Given(dtype):
		x = AsArrayOf(t, v, DTypeOf(t, dtype))
	default:
		x = AsArray(t, v)
	}
	d, axes := dtypeOr(t, dtype, x.DType), orderOf(t, order, x)
	anyOrder := !object.Given(order) || order == object.Str("K") || order == object.Str("A")
	needed := d != x.DType || !anyOrder && !x.Transpose(axes).IsContiguous()
	require(copying != object.False || shared && !needed, "Unable to avoid copy while creating an array as requested.")
	if needed || shared && t.Truth(copying) {
		x = copyInOrder(t, x, d, axes)
	} else if v.Type() == ArrayType && x.NDim() >= ndim {
		return v
	}
	return derived(v, Wrap(atLeast(x, ndim)))
}

func fromIter(t *thread, a args) value {
	d, count := DTypeOf(t, a[1]), t.Int(a[2])
	var items []value
	for next := t.Iterate(a[0]); len(items) != count; {
		t.Poll()
		item := next(t)
		if item == nil {
			require(count < 0, "iterator too short: Expected %d but iterator had only %d items.", count, len(items))
			break
		}
		t.CheckItems(len(items) + 1)
		items = append(items, item)
	}
	x := AsArrayOf(t, object.Tuple(items), d)
	require(x.NDim() == 1, "setting an array element with a sequence.")
	return Wrap(x)
}

// fromBytes takes the arguments dtype, count and offset.
func fromBytes(t *thread, data []byte, a args) *nd.Array {
	d, count, offset := dtypeOr(t, a[0], nd.Float64), t.Int(a[1]), t.Int(a[2])
	require(offset >= 0 && offset <= len(data), "offset must be non-negative and no greater than buffer length (%d)", len(data))
	data = data[offset:]
	if count < 0 {
		require(len(data)%d.Size() == 0, "buffer size must be a multiple of element size")
		count = len(data) / d.Size()
	}
	require(count <= len(data)/d.Size(), "buffer is smaller than requested size")
	checkShape(t, d, []int{count})
	return nd.FromBytes(d, data[:count*d.Size()], count)
}
