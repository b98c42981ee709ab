package numpy

import (
	"fmt"
	"slices"
	"strings"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func init() {
	for _, class := range []*object.Type{ArrayType, genericType} {
		class.Define(sharedAttributes()...).Define(sharedMethods()...)
		for _, f := range arrayFunctions() {
			if f.isMethod {
				class.Define(f.asMethod())
			}
		}
	}
	ArrayType.Define(arrayMembers()...)
	ArrayType.Constructor("ndarray(shape, dtype=float64)", func(t *thread, a args) value {
		return Wrap(Zeros(t, dtypeOr(t, a[1], nd.Float64), intsOf(t, a[0])...))
	})
}

func sharedAttributes() members {
	attribute := func(name, doc string, get func(x *nd.Array) value) object.Member {
		return object.Getter(name, doc, func(t *thread, self value) value { return derived(self, get(AsArray(t, self))) })
	}
	return members{
		attribute("dtype", "The type of the elements.", func(x *nd.Array) value { return DType(x.DType) }),
		attribute("shape", "The length of each axis.", func(x *nd.Array) value { return intTuple(x.Shape) }),
		attribute("ndim", "The number of axes.", func(x *nd.Array) value { return object.Int(x.NDim()) }),
		attribute("size", "The number of elements.", func(x *nd.Array) value { return object.Int(x.Size()) }),
		attribute("itemsize", "The bytes in one element.", func(x *nd.Array) value { return object.Int(x.DType.Size()) }),
		attribute("nbytes", "The bytes in all elements.", func(x *nd.Array) value { return object.Int(x.Size() * x.DType.Size()) }),
		attribute("strides", "The bytes from one index to the next, on each axis.", func(x *nd.Array) value { return intTuple(x.Strides) }),
		attribute("T", "The view with the axes reversed.", func(x *nd.Array) value { return unbox(x.T()) }),
		object.Getter("real", "The value itself: there are no complex types.", func(_ *thread, self value) value { return self }),
	}
}

func sharedMethods() members {
	return members{
		method("copy(order='C')", "Returns a copy.", func(t *thread, x *nd.Array, a args) value {
			return Wrap(copyInOrder(t, x, x.DType, orderOf(t, a[0], x)))
		}),
		method("astype(dtype, order='K', casting='unsafe', copy=True)", "Returns a copy converted to another type.", astype),
		method("view(dtype=None)", "Returns a view that reads the same bytes as another type.", func(t *thread, x *nd.Array, a args) value {
			return Wrap(reinterpret(x, dtypeOr(t, a[0], x.DType)))
		}),
		method("reshape(*shape, order='C')", "Returns the elements in a new shape; one length may be -1.", func(t *thread, x *nd.Array, a args) value {
			return Wrap(reshape(t, x, spread(a[0]), a[1]))
		}),
		method("transpose(*axes)", "Returns the view with the axes reversed, or in the order given.", func(t *thread, x *nd.Array, a args) value {
			if len(a[0].(object.Tuple)) == 0 {
				return Wrap(x.T())
			}
			return Wrap(transpose(t, x, spread(a[0])))
		}),
		method("flatten(order='C')", "Returns a copy with one axis.", func(t *thread, x *nd.Array, a args) value {
			return Wrap(flat(t, clone(t, x.Transpose(orderOf(t, a[0], x)))))
		}),
		method("tolist()", "Returns nested lists of Python numbers.", func(t *thread, x *nd.Array, _ args) value { return toList(t, x) }),
		method("item(*index)", "Returns one element as a Python number.", item),
		method("tobytes(order='C')", "Returns the elements' bytes.", func(t *thread, x *nd.Array, a args) value {
			t.ReserveString(x.Size() * x.DType.Size())
			return object.Bytes(x.Transpose(orderOf(t, a[0], x)).Raw())
		}),
	}
}

func arrayMembers() members {
	return members{
		object.Accessor("shape", "The length of each axis.", func(_ *thread, x *Array) value { return intTuple(x.Shape) },
			func(t *thread, x *Array, shape value) {
				view, ok := x.Reshape(completeShape(t, x.Array, shape)...)
				if !ok {
					panic(object.AttributeError.Errorf("Incompatible shape for in-place modification. Use `.reshape()` to make a copy with the desired shape."))
				}
				x.Array = view
			}),
		object.Getter("base", "The array that owns this view's memory, or None.", func(_ *thread, x *Array) value {
			if x.base == nil {
				return object.None
			}
			return x.base
		}),
		object.Getter("flags", "How the array lies in memory.", func(_ *thread, x *Array) value { return flags{x} }),
		object.Accessor("flat", "The elements in C order, to iterate over or index.", func(_ *thread, x *Array) value { return &flatView{x: x.Array} },
			func(t *thread, x *Array, v value) { put(t, x.Array, counting(t, x.Size()), v) }),
		object.Method("fill(value)", "Sets every element.", func(t *thread, x *Array, a args) value {
			check(x.Assign(ScalarOf(t, a[0], x.DType).Array()))
			return nil
		}),
		object.Method("sort(axis=-1, kind=None, *, stable=None)", "Sorts in place along an axis.", func(t *thread, x *Array, a args) value {
			check(x.Assign(sortAlong(t, nd.Sort, x.Array, axisOf(t, a[0], x.NDim()))))
			return nil
		}),
		object.Method("tofile(file)", "Writes the elements' bytes to a file, with no header.", func(t *thread, x *Array, a args) value {
			t.WriteFile(t.Text(a[0]), x.Raw())
			return nil
		}),
	}
}

func astype(t *thread, x *nd.Array, a args) value {
	d, order := DTypeOf(t, a[0]), orderOf(t, a[1], x)
	requireCast(t, x.DType, d, a[2])
	if !t.Truth(a[3]) && d == x.DType && (a[1] == object.Str("K") || x.Transpose(order).IsContiguous()) {
		return Wrap(x)
	}
	return Wrap(copyInOrder(t, x, d, order))
}

func item(t *thread, x *nd.Array, a args) value {
	index := intsOf(t, spread(a[0]))
	switch len(index) {
	case 0:
		require(x.Size() == 1, "can only convert an array of size 1 to a Python scalar")
		return Item(x.At(0))
	case 1:
		return Item(x.At(must(nd.CheckIndex(index[0], 0, x.Size()))))
	}
	require(len(index) == x.NDim(), "incorrect number of indices for array")
	at, _ := locate(x, intTuple(index))
	return Item(x.Load(at))
}

// reinterpret views the same bytes as another type, which rescales the last axis if its size differs.
func reinterpret(x *nd.Array, d nd.DType) *nd.Array {
	view := x.View(x.Offset, x.Shape, x.Strides)
	view.DType = d
	if d.Size() == x.DType.Size() {
		return view
	}
	last := x.NDim() - 1
	require(last >= 0, "Changing the dtype of a 0d array is only supported if the itemsize is unchanged")
	require(x.Shape[last] <= 1 || x.Strides[last] == x.DType.Size(), "To change to a dtype of a different size, the last axis must be contiguous")
	bytes := x.Shape[last] * x.DType.Size()
	require(bytes%d.Size() == 0, "When changing to a larger dtype, its size must be a divisor of the total size in bytes of the last axis of the array.")
	view.Shape, view.Strides = nd.With(x.Shape, last, bytes/d.Size()), nd.With(x.Strides, last, d.Size())
	return view
}

// flags is the value of x.flags.
type flags struct{ x *Array }

var (
	flagsType = object.NewType("numpy.flagsobj", "How an array lies in memory.")
	flagNames = []string{"c_contiguous", "f_contiguous", "owndata", "writeable", "aligned", "writebackifcopy", "contiguous"}
)

func (flags) Type() *object.Type  { return flagsType }
func (flags) AttrNames() []string { return flagNames }

func (f flags) Attr(_ *thread, name string) value {
	i := slices.Index(flagNames, name)
	if i < 0 {
		return nil
	}
	x := f.x
	return object.Bool([]bool{x.IsContiguous(), x.IsFortran(), x.base == nil, !x.ReadOnly, x.Offset%x.DType.Size() == 0, false, x.IsContiguous()}[i])
}

func (f flags) SetAttr(t *thread, name string, v value) bool {
	if name != "writeable" {
		return false
	}
	f.x.Array = f.x.View(f.x.Offset, f.x.Shape, f.x.Strides)
	f.x.ReadOnly = !t.Truth(v)
	return true
}

func (f flags) GetItem(t *thread, key value) value {
	name := strings.ToLower(t.Text(key))
	if name == "c" || name == "f" {
		name += "_contiguous"
	}
	if v := f.Attr(t, name); v != nil {
		return v
	}
	panic(object.KeyError.Errorf("Unknown flag"))
}

func (f flags) Repr(t *thread) string {
	var text strings.Builder
	for _, name := range flagNames[:len(flagNames)-1] {
		fmt.Fprintf(&text, "  %s : %s\n", strings.ToUpper(name), t.Repr(f.Attr(t, name)))
	}
	return text.String()
}
