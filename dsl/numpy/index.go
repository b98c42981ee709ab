package numpy

import (
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

// GetItem implements object.ItemGetter.
func (x *Array) GetItem(t *object.Thread, key object.Value) object.Value {
	if at, ok := locate(x.Array, key); ok {
		return boxed(t, x.Load(at))
	}
	indices := indicesOf(t, key)
	s := subscript(t, x.Array, indices...)
	if !s.IsView() {
		return unbox(s.Gather())
	}
	if namesElement(x.Array, indices) {
		return unbox(s.View)
	}
	return derived(x, Wrap(s.View))
}

// SetItem implements object.ItemSetter.
func (x *Array) SetItem(t *object.Thread, key, v object.Value) {
	if x.ReadOnly {
		check(nd.ErrReadOnly)
	}
	_, isNumber := scalarOperand(v)
	if at, ok := locate(x.Array, key); ok && (isNumber || x.DType.IsInteger() && existingArray(v) == nil) {
		x.Store(at, ScalarOf(t, v, x.DType))
		return
	}
	indices, values := indicesOf(t, key), storable(t, v, x.DType)
	require(values.NDim() == 0 || !namesElement(x.Array, indices), "setting an array element with a sequence.")
	if mask := indices; len(mask) == 1 && mask[0].Kind == nd.ByArray && mask[0].Array.DType == nd.Bool && assignMasked(x.Array, mask[0].Array, values) {
		return
	}
	store(subscript(t, x.Array, indices...), values)
}

// DelItem implements object.ItemDeleter.
func (*Array) DelItem(*object.Thread, object.Value) {
	panic(object.ValueError.Errorf("cannot delete array elements"))
}

// storable returns what is to be stored in an array of type d.
func storable(t *thread, v value, d nd.DType) *nd.Array {
	if x, ok := v.(*Array); ok {
		return x.Array
	}
	return readNested(t, v).fill(d)
}

// locate is the short way to an element that plain integers name. Host loops spend their time here.
func locate(x *nd.Array, key value) (at int, ok bool) {
	keys, ok := key.(object.Tuple)
	if !ok {
		keys = object.Tuple{key}
	}
	if len(keys) != x.NDim() {
		return 0, false
	}
	at = x.Offset
	for axis, key := range keys {
		var i int
		switch n := key.(type) {
		case object.Int:
			i = int(n)
		case Scalar:
			if !n.DType.IsInteger() {
				return 0, false
			}
			i = int(n.Int())
		default:
			return 0, false
		}
		if uint(i) >= uint(x.Shape[axis]) {
			i = must(nd.CheckIndex(i, axis, x.Shape[axis]))
		}
		at += i * x.Strides[axis]
	}
	return at, true
}

func namesElement(x *nd.Array, indices []nd.Index) bool {
	for _, index := range indices {
		if index.Kind != nd.ByInteger {
			return false
		}
	}
	return len(indices) == x.NDim()
}

// assignMasked does x[mask] = number without listing the places, and checks the count of several values.
func assignMasked(x, mask, values *nd.Array) (done bool) {
	if !slices.Equal(x.Shape, mask.Shape) {
		return false
	}
	if values.NDim() == 0 && !x.Overlaps(mask) {
		wide, _ := values.Copy().BroadcastTo(x.Shape)
		nd.Select(x, mask, wide, x)
		return true
	}
	if values.NDim() == 1 && values.Size() != 1 {
		count := nd.FlatNonzero(mask).Size()
		require(count == values.Size(), "NumPy boolean array indexing assignment cannot assign %d input values "+
			"to the %d output values where the mask is true", values.Size(), count)
	}
	return false
}

func indicesOf(t *thread, key value) []nd.Index {
	keys, ok := object.Unwrap(key).(object.Tuple)
	if !ok {
		keys = object.Tuple{key}
	}
	indices := make([]nd.Index, len(keys))
	for i, key := range keys {
		indices[i] = indexOf(t, key)
	}
	return indices
}

func indexOf(t *thread, key value) nd.Index {
	if slice, ok := key.(object.Slice); ok {
		return nd.Index{Kind: nd.BySlice, Slice: func(length int) (start, count, step int) {
			start, step, count = t.SliceIndices(slice, length)
			return start, count, step
		}}
	}
	switch {
	case key == object.None:
		return nd.Index{Kind: nd.NewAxis}
	case key.Type() == object.Ellipsis.Type():
		return nd.Index{Kind: nd.Ellipsis}
	case key.Type() != object.BoolType:
		if i, ok := t.TryIndex(key).(object.Int); ok {
			return nd.Index{Kind: nd.ByInteger, Integer: int(i)}
		}
	}
	if _, ok := key.(*object.BigInt); !ok && isOperand(key) {
		x := AsArray(t, key)
		if key.Type() != ArrayType && x.Size() == 0 {
			x = x.Cast(nd.Int64)
		}
		if !x.DType.IsFloat() {
			return byArray(x)
		}
	}
	if key.Type() == ArrayType {
		panic(object.IndexError.Errorf("arrays used as indices must be of integer (or boolean) type"))
	}
	panic(object.IndexError.Errorf("only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or boolean arrays are valid indices"))
}

func byArray(x *nd.Array) nd.Index { return nd.Index{Kind: nd.ByArray, Array: x} }

// onAxis returns the subscript that applies an index array to one axis and keeps the others.
func onAxis(axis int, x *nd.Array) []nd.Index {
	whole := nd.Index{Kind: nd.BySlice, Slice: func(length int) (start, count, step int) { return 0, length, 1 }}
	indices := make([]nd.Index, axis, axis+1)
	for i := range indices {
		indices[i] = whole
	}
	return append(indices, byArray(x))
}

func subscript(t *thread, x *nd.Array, indices ...nd.Index) *nd.Selection {
	for _, index := range indices {
		if index.Kind == nd.ByArray {
			reserveScratch(t, index.Array.Size(), 8)
		}
	}
	s := must(x.Subscript(indices))
	if !s.IsView() {
		reserve(t, x.DType, s.Shape()...)
		reserveScratch(t, nd.Count(s.Shape())/max(s.View.Size(), 1)+s.View.Size(), 8)
	}
	return s
}

func store(s *nd.Selection, values *nd.Array) {
	if s.IsView() {
		check(s.View.Assign(values))
	} else {
		check(s.Scatter(values))
	}
}

// take returns, in C order, the elements at the given indices along an axis.
func take(t *thread, x *nd.Array, axis int, indices *nd.Array) *nd.Array {
	return subscript(t, x, onAxis(axis, indices)...).Gather().Contiguous()
}

// put stores values, repeated as often as needed, at positions in C order.
func put(t *thread, x, positions *nd.Array, v value) {
	if x.ReadOnly {
		check(nd.ErrReadOnly)
	}
	values, places := clone(t, storable(t, v, x.DType)), ints(t, clone(t, positions))
	for i, place := range places {
		places[i] = int64(must(nd.CheckIndex(int(place), 0, x.Size())))
	}
	for i := 0; i < len(places) && values.Size() > 0; i++ {
		x.Store(x.Locate(int(places[i])), values.At(i%values.Size()))
	}
}

// flatView is the value of x.flat.
type flatView struct {
	x    *nd.Array
	next object.Next
}

var flatType = object.NewType("numpy.flatiter", "An array's elements in C order.")

func (*flatView) Type() *object.Type     { return flatType }
func (f *flatView) Len(*thread) int      { return f.x.Size() }
func (f *flatView) HostArray() *nd.Array { return nd.FromBytes(f.x.DType, f.x.Copy().Data, f.x.Size()) }

func (f *flatView) Iterate(*thread) object.Next {
	if f.next == nil {
		f.next = countTo(f.x.Size(), func(i int) value { return Scalar{f.x.At(i)} })
	}
	return f.next
}

func (f *flatView) positions(t *thread, key value) *nd.Array {
	if i, ok := t.TryIndex(key).(object.Int); ok {
		return nd.IntScalar(nd.Int64, int64(must(nd.CheckIndex(int(i), 0, f.x.Size())))).Array()
	}
	return AsArray(t, Wrap(counting(t, f.x.Size())).GetItem(t, key))
}

func (f *flatView) GetItem(t *thread, key value) value {
	positions := f.positions(t, key)
	if positions.NDim() == 0 {
		return Scalar{f.x.At(int(positions.At(0).Int()))}
	}
	return Wrap(take(t, flat(t, f.x), 0, positions))
}

func (f *flatView) SetItem(t *thread, key, v value) { put(t, f.x, f.positions(t, key), v) }
