// Package ndarray holds typed, strided N-dimensional arrays and the loops over them, with NumPy 2's
// meaning. It knows nothing of the interpreter.
//
// An array is a window on a buffer of little-endian bytes. Views share the buffer. The loops read the bytes
// in place, which is sound because every supported processor is little-endian.
package ndarray

import (
	"slices"
	"unsafe"
)

// MaxDims is the most axes an array may have, as in NumPy.
const MaxDims = 64

// Array is an N-dimensional view of a buffer. The element at index (i, j, ...) starts at
// Data[Offset + i*Strides[0] + j*Strides[1] + ...]. Shape and Strides are never changed in place.
type Array struct {
	DType    DType
	Data     []byte // the whole buffer, shared by all its views
	Offset   int    // in bytes
	Shape    []int
	Strides  []int // in bytes; may be zero or negative
	ReadOnly bool
}

// New returns a zeroed array in C order. The caller has checked the shape with Bytes.
func New(d DType, shape ...int) *Array {
	return FromBytes(d, make([]byte, Count(shape)*d.Size()), shape...)
}

// FromBytes views data, without copying it, as an array in C order.
func FromBytes(d DType, data []byte, shape ...int) *Array {
	return &Array{DType: d, Data: data, Shape: slices.Clone(shape), Strides: cStrides(d, shape)}
}

// Bytes returns the size of an array's buffer. It reports false for a negative length or a size that
// no machine can address.
func Bytes(d DType, shape []int) (int, bool) {
	const most = 1 << 62
	n := d.Size()
	for _, length := range shape {
		if length < 0 || length > most/n {
			return 0, false
		}
		n *= max(length, 1)
	}
	return Count(shape) * d.Size(), true
}

// Count returns the number of elements in a shape.
func Count(shape []int) int {
	n := 1
	for _, length := range shape {
		n *= length
	}
	return n
}

func cStrides(d DType, shape []int) []int {
	strides := make([]int, len(shape))
	step := d.Size()
	for axis := len(shape) - 1; axis >= 0; axis-- {
		strides[axis] = step
		step *= max(shape[axis], 1)
	}
	return strides
}

// NDim returns the number of axes.
func (a *Array) NDim() int { return len(a.Shape) }

// Size returns the number of elements.
func (a *Array) Size() int { return Count(a.Shape) }

// IsContiguous reports whether the elements lie side by side in C order.
func (a *Array) IsContiguous() bool {
	step := a.DType.Size()
	for axis := a.NDim() - 1; axis >= 0; axis-- {
		if a.Shape[axis] != 1 && a.Strides[axis] != step {
			return a.Size() == 0
		}
		step *= a.Shape[axis]
	}
	return true
}

// IsFortran reports whether the elements lie side by side in Fortran order.
func (a *Array) IsFortran() bool { return a.T().IsContiguous() }

// Span returns the range of Data that holds every element.
func (a *Array) Span() (lo, hi int) {
	if a.Size() == 0 {
		return 0, 0
	}
	lo, hi = a.Offset, a.Offset+a.DType.Size()
	for axis, length := range a.Shape {
		reach := (length - 1) * a.Strides[axis]
		lo, hi = lo+min(reach, 0), hi+max(reach, 0)
	}
	return lo, hi
}

// SameBuffer reports whether a and b are views of one buffer.
func (a *Array) SameBuffer(b *Array) bool {
	return len(a.Data) > 0 && unsafe.SliceData(a.Data) == unsafe.SliceData(b.Data)
}

// Overlaps reports whether the spans of a and b share a byte.
func (a *Array) Overlaps(b *Array) bool {
	if !a.SameBuffer(b) {
		return false
	}
	aLo, aHi := a.Span()
	bLo, bHi := b.Span()
	return aLo < bHi && bLo < aHi
}

// Contiguous returns a itself if it is in C order, or else a copy that is.
func (a *Array) Contiguous() *Array {
	if a.IsContiguous() {
		return a
	}
	return a.Copy()
}

// Raw returns the elements' bytes in C order: the array's own if it is contiguous, or else a copy.
func (a *Array) Raw() []byte {
	a = a.Contiguous()
	lo, hi := a.Span()
	return a.Data[lo:hi:hi]
}

// Copy returns a copy in C order.
func (a *Array) Copy() *Array { return a.Cast(a.DType) }

// Cast returns a copy in C order with the elements converted as C converts them.
func (a *Array) Cast(d DType) *Array {
	out := New(d, a.Shape...)
	transfer(out, a)
	return out
}

// Assign converts the elements of src, broadcast to a's shape, into a. The two may overlap.
func (a *Array) Assign(src *Array) error {
	if a.ReadOnly {
		return ErrReadOnly
	}
	if a.Overlaps(src) {
		src = src.Copy()
	}
	trimmed := src
	for trimmed.NDim() > a.NDim() && trimmed.Shape[0] == 1 {
		trimmed = trimmed.Pick(0, 0)
	}
	wide, ok := trimmed.BroadcastTo(a.Shape)
	if !ok {
		return Errorf(ValueError, "could not broadcast input array from shape %s into shape %s",
			TightShape(trimmed.Shape), TightShape(a.Shape))
	}
	order := MemoryOrder(a)
	transfer(a.Transpose(order), wide.Transpose(order))
	return nil
}

// Elements returns the elements of a in C order as T, which must have their size. The slice is the
// array's own memory if the array is contiguous.
func Elements[T Number](a *Array) []T { return typed[T](a.Raw()) }

// Vector views values, whose Go type must match d, as a one-dimensional array.
func Vector[T Number](d DType, values []T) *Array {
	data := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*d.Size())
	return FromBytes(d, data, len(values))
}

// Integer is the set of Go types behind the integer dtypes; uint8 also holds Bool.
type Integer interface {
	int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64
}

// Float is the set of Go types in which floating-point loops work.
type Float interface{ float32 | float64 }

// Number is the set of Go types in which loops work.
type Number interface{ Integer | Float }

func typed[T any](b []byte) []T {
	var zero T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/int(unsafe.Sizeof(zero)))
}
