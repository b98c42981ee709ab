package ndarray

import "slices"

// IndexKind tells the forms of Index apart.
type IndexKind uint8

// The kinds of Index.
const (
	ByInteger IndexKind = iota
	BySlice
	ByArray // of integers or booleans
	NewAxis
	Ellipsis
)

// Index is one of the comma-separated parts of a subscript.
type Index struct {
	Kind    IndexKind
	Integer int
	Slice   func(length int) (start, count, step int)
	Array   *Array
}

// axes returns how many of the array's axes the index consumes.
func (x Index) axes() int {
	switch {
	case x.Kind == NewAxis || x.Kind == Ellipsis:
		return 0
	case x.Kind == ByArray && x.Array.DType == Bool:
		return x.Array.NDim()
	}
	return 1
}

// Selection is the part of an array that a subscript names. Integers and slices make a view. Index arrays
// and masks then pick copies of that view, each shifted in the buffer by some number of bytes.
type Selection struct {
	View   *Array
	shifts []*Array // int64 byte offsets, one array per index array; their sum is the shift
	picked []int    // the shape to which they broadcast
	place  int      // where those axes go among the view's
}

// CheckIndex turns an index that may count from the end into one from the start.
func CheckIndex(i, axis, length int) (int, error) {
	if i < -length || i >= length {
		return 0, Errorf(IndexError, "index %d is out of bounds for axis %d with size %d", i, axis, length)
	}
	if i < 0 {
		i += length
	}
	return i, nil
}

// Subscript applies NumPy's basic and advanced indexing.
func (a *Array) Subscript(indices []Index) (*Selection, error) {
	spare, err := a.spareAxes(indices)
	if err != nil {
		return nil, err
	}
	view := a.View(a.Offset, nil, nil)
	s := &Selection{View: view}
	keep := func(length, stride int) {
		view.Shape, view.Strides = append(view.Shape, length), append(view.Strides, stride)
	}
	axis, lastPick := 0, -1
	for position, x := range indices {
		switch x.Kind {
		case NewAxis:
			keep(1, 0)
		case Ellipsis:
			for range spare {
				keep(a.Shape[axis], a.Strides[axis])
				axis++
			}
		case BySlice:
			start, count, step := x.Slice(a.Shape[axis])
			if count == 0 {
				start, step = 0, 1
			}
			view.Offset += start * a.Strides[axis]
			keep(count, step*a.Strides[axis])
		default:
			// The picked axes stay in place if the indices that pick are neighbours, and go first if not.
			if lastPick < 0 {
				s.place = view.NDim()
			} else if lastPick != position-1 {
				s.place = 0
			}
			lastPick = position
			if err := s.pick(a, axis, x); err != nil {
				return nil, err
			}
		}
		axis += x.axes()
	}
	for ; axis < a.NDim(); axis++ {
		keep(a.Shape[axis], a.Strides[axis])
	}
	return s, s.broadcast()
}

// spareAxes returns the number of axes that the indices leave for an ellipsis.
func (a *Array) spareAxes(indices []Index) (int, error) {
	used, ellipses := 0, 0
	for _, x := range indices {
		used += x.axes()
		ellipses += int(flag(x.Kind == Ellipsis))
	}
	if ellipses > 1 {
		return 0, Errorf(IndexError, "an index can only have a single ellipsis ('...')")
	}
	if used > a.NDim() {
		return 0, Errorf(IndexError, "too many indices for array: array is %d-dimensional, but %d were indexed", a.NDim(), used)
	}
	return a.NDim() - used, nil
}

func (s *Selection) pick(a *Array, axis int, x Index) error {
	if x.Kind == ByInteger {
		i, err := CheckIndex(x.Integer, axis, a.Shape[axis])
		s.View.Offset += i * a.Strides[axis]
		return err
	}
	if x.Array.DType == Bool {
		return s.pickByMask(a, axis, x.Array)
	}
	shifts := x.Array.Cast(Int64)
	values, length, stride := typed[int](shifts.Data), a.Shape[axis], a.Strides[axis]
	for k, i := range values {
		if uint(i) >= uint(length) {
			var err error
			if i, err = CheckIndex(i, axis, length); err != nil {
				return err
			}
		}
		values[k] = i * stride
	}
	s.shifts = append(s.shifts, shifts)
	return nil
}

func (s *Selection) pickByMask(a *Array, axis int, mask *Array) error {
	for i, length := range mask.Shape {
		if length != a.Shape[axis+i] {
			return Errorf(IndexError, "boolean index did not match indexed array along axis %d; "+
				"size of axis is %d but size of corresponding boolean axis is %d", axis+i, a.Shape[axis+i], length)
		}
	}
	shifts := FlatNonzero(mask)
	runs, steps := coalesce(mask.Shape, a.Strides[axis:])
	masked, values := a.View(0, runs, steps), typed[int](shifts.Data)
	for k, i := range values {
		values[k] = masked.Locate(i)
	}
	s.shifts = append(s.shifts, shifts)
	return nil
}

func (s *Selection) broadcast() error {
	shapes := make([][]int, len(s.shifts))
	for i, shift := range s.shifts {
		shapes[i] = shift.Shape
	}
	var err error
	if s.picked, err = BroadcastShape(shapes...); err != nil {
		return Errorf(IndexError, "shape mismatch: indexing arrays could not be broadcast together with shapes %s", ListShapes(shapes))
	}
	if n := s.View.NDim() + len(s.picked); n > MaxDims {
		return Errorf(IndexError, "number of dimensions must be within [0, %d], indexing result would have %d", MaxDims, n)
	}
	return nil
}

// IsView reports whether View is the whole selection.
func (s *Selection) IsView() bool { return s.shifts == nil }

// Shape returns the shape of the selected elements.
func (s *Selection) Shape() []int {
	return slices.Concat(s.View.Shape[:s.place], s.picked, s.View.Shape[s.place:])
}

// pickedFirst returns the order of Shape's axes that puts the picked ones first.
func (s *Selection) pickedFirst() []int {
	axes, end := Axes(s.View.NDim()+len(s.picked)), s.place+len(s.picked)
	return slices.Concat(axes[s.place:end], axes[:s.place], axes[end:])
}

// offsets returns the shifts, and where each element of the view lies before it is shifted.
func (s *Selection) offsets() (shifts, within []int) {
	total := s.shifts[0]
	if len(s.shifts) > 1 {
		total = New(Int64, s.picked...)
		for _, shift := range s.shifts {
			wide, _ := shift.BroadcastTo(s.picked)
			Apply(func() {}, Add, Int64, total, total, wide)
		}
	}
	within = make([]int, s.View.Size())
	for i := range within {
		within[i] = s.View.Locate(i)
	}
	return typed[int](total.Data), within
}

// Gather copies the selected elements into a new array. As in NumPy, the picked axes are its slowest.
func (s *Selection) Gather() *Array {
	out := New(s.View.DType, slices.Concat(s.picked, s.View.Shape)...)
	s.move(out, false)
	return out.Transpose(Inverse(s.pickedFirst()))
}

// Scatter stores values, broadcast to Shape, in the selected elements. Where an index repeats, the last wins.
func (s *Selection) Scatter(values *Array) error {
	if s.View.ReadOnly {
		return ErrReadOnly
	}
	staged := New(s.View.DType, slices.Concat(s.picked, s.View.Shape)...)
	if staged.Transpose(Inverse(s.pickedFirst())).Assign(values) != nil {
		return Errorf(ValueError, "shape mismatch: value array of shape %s could not be broadcast to indexing result of shape %s",
			TightShape(values.Shape), TightShape(s.Shape()))
	}
	s.move(staged, true)
	return nil
}

// Combine replaces each selected element, in turn, by op of it and its value, which has the selection's
// shape. It works in type d. An index that repeats takes effect each time.
func (s *Selection) Combine(op Op, d DType, values *Array) {
	if values.Size() == 0 {
		return
	}
	values = values.Transpose(s.pickedFirst()).Cast(d)
	shifts, within := s.offsets()
	next := 0
	for _, shift := range shifts {
		for _, at := range within {
			result, _ := ApplyScalar(op, s.View.Load(at+shift).Cast(d), values.Load(next))
			s.View.Store(at+shift, result)
			next += d.Size()
		}
	}
}

func (s *Selection) move(packed *Array, store bool) {
	if packed.Size() > 0 {
		shifts, within := s.offsets()
		move := bySize(packed.DType, movePicked[uint8], movePicked[uint16], movePicked[uint32], movePicked[uint64])
		move(packed.Data, s.View.Data, shifts, within, store)
	}
}

func movePicked[T Integer](packed, data []byte, shifts, within []int, store bool) {
	values, next := typed[T](packed), 0
	for _, shift := range shifts {
		for _, at := range within {
			if store {
				*element[T](data, at+shift) = values[next]
			} else {
				values[next] = *element[T](data, at+shift)
			}
			next++
		}
	}
}

// FlatNonzero returns the positions in C order of the elements that are not zero.
func FlatNonzero(a *Array) *Array {
	if a.DType != Bool {
		a = a.Cast(Bool)
	}
	mask, count := a.Raw(), 0
	for _, v := range mask {
		count += int(flag(v != 0))
	}
	// Storing every position and advancing only past true ones avoids a branch that cannot be predicted.
	positions, next := make([]int64, count+1), 0
	for i, v := range mask {
		positions[next] = int64(i)
		next += int(flag(v != 0))
	}
	return Vector(Int64, positions[:count])
}
