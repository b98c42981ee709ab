package lanes

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// These are the portable forms of the helpers that the engine calls around each
// instruction. The exported ones say what they do.

func fill(d *Vec, v uint32) {
	for l := range d {
		d[l] = v
	}
}

func fillWide(d *Wide, v uint64) {
	for l := range d {
		d[l] = v
	}
}

func addScalar(d, a *Vec, v uint32) { map1(d, a, func(x uint32) uint32 { return x + v }) }

func gather(d *Vec, mem []byte, offsets *Vec, mask uint32) {
	for ; mask != 0; mask &= mask - 1 {
		l := bits.TrailingZeros32(mask)
		d[l] = binary.LittleEndian.Uint32(mem[offsets[l]:])
	}
}

func narrow(d *Vec, a *Wide, base uint64, mask uint32) bool {
	var far uint32
	for l, x := range a {
		d[l] = uint32(x - base)
		far |= bit(x-base > math.MaxUint32) << l
	}
	return far&mask == 0
}

func bounds(a *Vec, mask uint32) (lo, hi, or uint32) {
	for lo = math.MaxUint32; mask != 0; mask &= mask - 1 {
		x := a[bits.TrailingZeros32(mask)]
		lo, hi, or = min(lo, x), max(hi, x), or|x
	}
	return lo, hi, or
}

func affine(a *Vec, mask, stride uint32) bool {
	first := bits.TrailingZeros32(mask) & 31
	want := a[first] - uint32(first)*stride
	for l, x := range a {
		if x != want && mask>>l&1 != 0 {
			return false
		}
		want += stride
	}
	return true
}
