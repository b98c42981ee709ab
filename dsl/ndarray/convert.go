package ndarray

import (
	"math"

	"github.com/x448/float16"
)

// convert casts contiguous elements from one type to another.
func convert(dst []byte, to DType, src []byte, from DType) {
	if to == from {
		copy(dst, src)
		return
	}
	switch from {
	case Bool, Uint8:
		convertFrom(dst, to, src)
	case Int8:
		convertFrom(dst, to, typed[int8](src))
	case Int16:
		convertFrom(dst, to, typed[int16](src))
	case Uint16:
		convertFrom(dst, to, typed[uint16](src))
	case Int32:
		convertFrom(dst, to, typed[int32](src))
	case Uint32:
		convertFrom(dst, to, typed[uint32](src))
	case Int64:
		convertFrom(dst, to, typed[int64](src))
	case Uint64:
		convertFrom(dst, to, typed[uint64](src))
	case Float16:
		convertHalves(dst, to, typed[uint16](src))
	case Float32:
		convertFloats(dst, to, typed[float32](src))
	case Float64:
		convertFloats(dst, to, typed[float64](src))
	}
}

func convertFrom[S Number](dst []byte, to DType, src []S) {
	switch to {
	case Bool:
		for i, v := range src {
			dst[i] = flag(v != 0)
		}
	case Int8, Uint8:
		castAll(dst, src)
	case Int16, Uint16:
		castAll(typed[uint16](dst), src)
	case Int32, Uint32:
		castAll(typed[uint32](dst), src)
	case Int64, Uint64:
		castAll(typed[uint64](dst), src)
	case Float16:
		out := typed[uint16](dst)
		for i, v := range src {
			out[i] = toHalf(float64(v))
		}
	case Float32:
		castAll(typed[float32](dst), src)
	case Float64:
		castAll(typed[float64](dst), src)
	}
}

func castAll[D, S Number](dst []D, src []S) {
	dst = dst[:len(src)]
	for i, v := range src {
		dst[i] = D(v)
	}
}

func convertHalves(dst []byte, to DType, src []uint16) {
	wide := make([]float32, min(len(src), chunk))
	for start := 0; start < len(src); start += chunk {
		part := src[start:min(start+chunk, len(src))]
		for i, bits := range part {
			wide[i] = float16.Frombits(bits).Float32()
		}
		convertFloats(dst[start*to.Size():], to, wide[:len(part)])
	}
}

func convertFloats[S Float](dst []byte, to DType, src []S) {
	switch {
	case !to.IsInteger():
		convertFrom(dst, to, src)
	case to.Size() == 1:
		truncateAll(dst, to, src)
	case to.Size() == 2:
		truncateAll(typed[uint16](dst), to, src)
	case to.Size() == 4:
		truncateAll(typed[uint32](dst), to, src)
	default:
		truncateAll(typed[uint64](dst), to, src)
	}
}

func truncateAll[D Integer, S Float](dst []D, to DType, src []S) {
	for i, v := range src {
		dst[i] = D(truncate(float64(v), to))
	}
}

// truncate converts a float to an integer type. Go and C leave a value out of range to the processor; this
// gives x86's answer everywhere.
func truncate(x float64, to DType) int64 {
	switch {
	case x > -1<<31 && x < 1<<31:
		return int64(x)
	case to <= Int32:
		return math.MinInt32
	case x >= -1<<63 && x < 1<<63:
		return int64(x)
	case to == Uint64 && x >= 1<<64:
		return 0
	case to == Uint64 && x > 0:
		return int64(uint64(x))
	}
	return math.MinInt64
}

// toHalf rounds once. The step through float32 rounds to odd, which keeps a tie from being invented.
func toHalf(x float64) uint16 {
	near := float32(x)
	if bits := math.Float32bits(near); float64(near) != x && bits&1 == 0 && !math.IsNaN(x) {
		if math.Abs(float64(near)) > math.Abs(x) {
			bits -= 2
		}
		near = math.Float32frombits(bits + 1)
	}
	return float16.Fromfloat32(near).Bits()
}

func flag(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
