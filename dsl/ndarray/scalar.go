package ndarray

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"
)

// Scalar is one typed element.
type Scalar struct {
	DType DType
	Bits  uint64 // the element's bytes as a little-endian number, with zeros above them
}

// BoolScalar returns b as a Bool.
func BoolScalar(b bool) Scalar { return Scalar{Bool, uint64(flag(b))} }

// IntScalar converts v to type d, wrapping if it does not fit.
func IntScalar(d DType, v int64) Scalar {
	switch {
	case d.IsInteger():
		return Scalar{d, uint64(v) & (math.MaxUint64 >> (64 - 8*d.Size()))}
	case d == Float32:
		return Scalar{d, uint64(math.Float32bits(float32(v)))}
	}
	return FloatScalar(d, float64(v))
}

// FloatScalar converts v to type d.
func FloatScalar(d DType, v float64) Scalar {
	switch d {
	case Float64:
		return Scalar{d, math.Float64bits(v)}
	case Float32:
		return Scalar{d, uint64(math.Float32bits(float32(v)))}
	case Float16:
		return Scalar{d, uint64(toHalf(v))}
	case Bool:
		return BoolScalar(v != 0)
	}
	return IntScalar(d, truncate(v, d))
}

// Float returns the value as a float64.
func (s Scalar) Float() float64 {
	switch s.DType {
	case Float64:
		return math.Float64frombits(s.Bits)
	case Float32:
		return float64(math.Float32frombits(uint32(s.Bits)))
	case Float16:
		return float64(float16.Frombits(uint16(s.Bits)).Float32())
	case Uint64:
		return float64(s.Bits)
	}
	return float64(s.Int())
}

// Int returns the value as an int64: a float is truncated and a large uint64 wraps.
func (s Scalar) Int() int64 {
	switch {
	case s.DType.IsFloat():
		return truncate(s.Float(), Int64)
	case s.DType.IsSigned():
		unused := 64 - 8*s.DType.Size()
		return int64(s.Bits<<unused) >> unused
	}
	return int64(s.Bits)
}

// Cast converts the value as Array.Cast does.
func (s Scalar) Cast(d DType) Scalar {
	switch {
	case d == s.DType:
		return s
	case s.DType == Uint64 && d == Float32:
		return FloatScalar(d, float64(float32(s.Bits)))
	case s.DType.IsFloat() || s.DType == Uint64 && d.IsFloat():
		return FloatScalar(d, s.Float())
	}
	return IntScalar(d, s.Int())
}

// Array returns the value as a new array of no dimensions.
func (s Scalar) Array() *Array {
	return &Array{DType: s.DType, Data: binary.LittleEndian.AppendUint64(nil, s.Bits)[:s.DType.Size()]}
}

// Load returns the element that starts at a byte offset in Data.
func (a *Array) Load(at int) Scalar {
	switch a.DType.Size() {
	case 1:
		return Scalar{a.DType, uint64(a.Data[at])}
	case 2:
		return Scalar{a.DType, uint64(*element[uint16](a.Data, at))}
	case 4:
		return Scalar{a.DType, uint64(*element[uint32](a.Data, at))}
	}
	return Scalar{a.DType, *element[uint64](a.Data, at)}
}

// Store converts s into the element that starts at a byte offset in Data.
func (a *Array) Store(at int, s Scalar) {
	bits := s.Cast(a.DType).Bits
	switch a.DType.Size() {
	case 1:
		a.Data[at] = uint8(bits)
	case 2:
		*element[uint16](a.Data, at) = uint16(bits)
	case 4:
		*element[uint32](a.Data, at) = uint32(bits)
	default:
		*element[uint64](a.Data, at) = bits
	}
}

// Locate returns the byte offset in Data of the i-th element in C order.
func (a *Array) Locate(i int) int {
	at := a.Offset
	for axis := a.NDim() - 1; axis > 0; axis-- {
		at += i % a.Shape[axis] * a.Strides[axis]
		i /= a.Shape[axis]
	}
	if a.NDim() > 0 {
		at += i * a.Strides[0]
	}
	return at
}

// At returns the i-th element in C order.
func (a *Array) At(i int) Scalar { return a.Load(a.Locate(i)) }
