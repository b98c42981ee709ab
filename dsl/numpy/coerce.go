package numpy

import (
	"math"
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

// HasHostArray is a value, such as a device array, that np.asarray can convert.
type HasHostArray interface{ HostArray() *nd.Array }

// AsArray is np.asarray(v): it copies only what is not an array already.
func AsArray(t *object.Thread, v object.Value) *nd.Array {
	if x := existingArray(v); x != nil {
		return x
	}
	n := readNested(t, v)
	return n.fill(n.dtype())
}

// AsArrayOf is np.asarray(v, d).
func AsArrayOf(t *object.Thread, v object.Value, d nd.DType) *nd.Array {
	if x := existingArray(v); x != nil {
		return cast(t, x, d)
	}
	return readNested(t, v).fill(d)
}

func existingArray(v value) *nd.Array {
	switch v := v.(type) {
	case *Array:
		return v.Array
	case Scalar:
		return v.Array()
	case HasHostArray:
		return v.HostArray()
	}
	return nil
}

// weakType returns the default type of a Python number.
func weakType(v value) (nd.DType, bool) {
	switch v.(type) {
	case object.Int, *object.BigInt:
		return nd.Int64, true
	case object.Float:
		return nd.Float64, true
	case object.Bool:
		return nd.Bool, true
	}
	return 0, false
}

// ScalarOf converts one number to type d as storing it in an array does: an integer that does not fit
// raises OverflowError.
func ScalarOf(t *object.Thread, v object.Value, d nd.DType) nd.Scalar {
	switch n := v.(type) {
	case Scalar:
		if !d.IsSigned() || nd.CanCast(n.DType, d) {
			return n.Cast(d)
		}
		v = Item(n.Scalar)
	case object.Int:
		if !d.IsInteger() {
			return nd.FloatScalar(d, float64(n))
		}
	case object.Float:
		if !d.IsInteger() {
			return nd.FloatScalar(d, float64(n))
		}
	}
	switch {
	case d.IsInteger():
		return integerOf(t, v, d)
	case d == nd.Bool:
		return nd.BoolScalar(t.Truth(v))
	case v == object.None:
		return nd.FloatScalar(d, math.NaN())
	}
	return nd.FloatScalar(d, t.Float(t.Call(object.FloatType, v)))
}

func integerOf(t *thread, v value, d nd.DType) nd.Scalar {
	if _, ok := v.(object.Int); !ok {
		v = t.Call(object.IntType, v)
	}
	s, ok := fitInteger(v, d)
	switch {
	case ok:
		return s
	case object.BigOf(v).BitLen() > 63 && (d.IsSigned() || !object.BigOf(v).IsUint64()):
		panic(object.OverflowError.Errorf("Python int too large to convert to C long"))
	}
	panic(object.OverflowError.Errorf("Python integer %s out of bounds for %s", t.Repr(v), d))
}

// fitInteger converts a Python int to an integer type, if it fits.
func fitInteger(v value, d nd.DType) (nd.Scalar, bool) {
	switch n := v.(type) {
	case object.Int:
		lo, hi := d.Range()
		return nd.IntScalar(d, int64(n)), int64(n) >= lo && (n < 0 || uint64(n) <= hi)
	case *object.BigInt:
		return nd.Scalar{DType: d, Bits: n.Uint64()}, d == nd.Uint64 && n.IsUint64()
	}
	return nd.Scalar{}, false
}

// sequenceOf returns the items of a value that NumPy reads as a sequence, or nil for any other.
func sequenceOf(t *thread, v value) []value {
	var items []value
	switch s := object.Unwrap(v).(type) {
	case object.Int, object.Float, object.Bool, Scalar, *Array, object.Str, object.Bytes, *object.Dict:
		return nil
	case *object.List:
		items = s.Items
	case object.Tuple:
		items = s
	default:
		_, indexed := s.(object.ItemGetter)
		_, sized := s.(object.Sized)
		if class := v.Type(); class.Dynamic {
			indexed, sized = class.Lookup("__getitem__") != nil, class.Lookup("__len__") != nil
		}
		if v.Type() != object.RangeType && (!indexed || !sized) {
			return nil
		}
		items = t.Collect(v)
	}
	if items == nil {
		return []value{}
	}
	return items
}

// nested is a value read as nested sequences.
type nested struct {
	t      *thread
	shape  []int
	leaves []value // numbers and *Array, in C order
	closed bool    // the first leaf has been seen, so the shape is known
}

func readNested(t *thread, v value) *nested {
	n := &nested{t: t}
	n.read(v, 0)
	return n
}

func (n *nested) read(v value, depth int) {
	switch v.(type) {
	case object.Int, object.Float, object.Bool, Scalar:
		n.leaf(v, nil, depth)
		return
	}
	n.t.Poll()
	if v.Type().Lookup("__array__") != nil {
		v = n.t.CallMethod(v, "__array__")
	}
	if x := existingArray(v); x != nil {
		n.leaf(Wrap(x), x.Shape, depth)
		return
	}
	items := sequenceOf(n.t, v)
	switch {
	case items == nil:
		n.leaf(v, nil, depth)
		return
	case len(items) == 0:
		n.leaf(Wrap(nd.New(nd.Bool, 0)), []int{0}, depth)
		return
	case !n.closed:
		require(depth < nd.MaxDims, "setting an array element with a sequence. "+
			"The requested array would exceed the maximum number of dimension of %d.", nd.MaxDims)
		n.shape = append(n.shape, len(items))
	case depth >= len(n.shape) || n.shape[depth] != len(items):
		panic(n.ragged(depth))
	}
	for _, item := range items {
		n.read(item, depth+1)
	}
}

func (n *nested) leaf(v value, shape []int, depth int) {
	if !n.closed {
		count := int(checkShape(n.t, nd.Bool, n.shape))
		reserveScratch(n.t, count, 16)
		n.shape, n.closed, n.leaves = append(n.shape, shape...), true, make([]value, 0, count)
	}
	if !slices.Equal(n.shape[depth:], shape) {
		for i := 0; depth < len(n.shape) && i < len(shape) && n.shape[depth] == shape[i]; i++ {
			depth++
		}
		panic(n.ragged(depth))
	}
	n.leaves = append(n.leaves, v)
}

func (n *nested) ragged(depth int) *object.Exception {
	return object.ValueError.Errorf("setting an array element with a sequence. The requested array has an inhomogeneous shape "+
		"after %d dimensions. The detected shape was %s + inhomogeneous part.", depth, nd.FormatShape(n.shape[:depth]))
}

// dtype returns the type that holds every leaf.
func (n *nested) dtype() nd.DType {
	d := nd.Bool
	for _, leaf := range n.leaves {
		if next := leafType(leaf); next != d {
			d = nd.Promote(d, next)
		}
	}
	if d == nd.Bool && nd.Count(n.shape) == 0 {
		return nd.Float64
	}
	return d
}

func leafType(v value) nd.DType {
	switch v := v.(type) {
	case Scalar:
		return v.DType
	case *Array:
		return v.DType
	case *object.BigInt:
		if !v.IsUint64() {
			panic(object.OverflowError.Errorf("an integer in an array may have at most 64 bits: NumPy's arrays of objects are not supported"))
		}
		return nd.Uint64
	}
	if d, ok := weakType(object.Unwrap(v)); ok {
		return d
	}
	e := object.TypeError.Errorf("an array cannot hold a value of type '%s'", object.TypeName(v))
	e.Hint = "Arrays here hold booleans, integers and real floats, given as numbers or nested lists."
	panic(e)
}

func (n *nested) fill(d nd.DType) *nd.Array {
	out := Zeros(n.t, d, n.shape...)
	at := 0
	for _, leaf := range n.leaves {
		n.t.Poll()
		if x, ok := leaf.(*Array); ok {
			size := x.Size() * d.Size()
			check(nd.FromBytes(d, out.Data[at:at+size], x.Shape...).Assign(x.Array))
			at += size
		} else {
			out.Store(at, ScalarOf(n.t, leaf, d))
			at += d.Size()
		}
	}
	return out
}

// toList returns nested lists of Python numbers.
func toList(t *thread, x *nd.Array) value {
	if x.NDim() == 0 {
		return Item(x.At(0))
	}
	t.Poll()
	t.ReserveItems(x.Shape[0])
	items := make([]value, x.Shape[0])
	for i := range items {
		if x.NDim() == 1 {
			items[i] = Item(x.At(i))
		} else {
			items[i] = toList(t, x.Pick(0, i))
		}
	}
	return object.NewList(items...)
}
