package lanes

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// These are the steps that the engine takes around an instruction's arithmetic.

// Fill sets every lane to v.
func Fill(d *Vec, v uint32) {
	if hasAVX2 {
		fillAVX2(d, v)
		return
	}
	for l := range d {
		d[l] = v
	}
}

// FillWide sets every lane to v.
func FillWide(d *Wide, v uint64) {
	if hasAVX2 {
		fillWideAVX2(d, v)
		return
	}
	for l := range d {
		d[l] = v
	}
}

// Blend copies the lanes of s that are in mask to d.
func Blend(d, s *Vec, mask uint32) {
	if hasAVX2 {
		blendAVX2(d, s, mask)
		return
	}
	merge((*[32]uint32)(d), (*[32]uint32)(s), (*[32]uint32)(d), mask)
}

// BlendWide copies the lanes of s that are in mask to d.
func BlendWide(d, s *Wide, mask uint32) {
	if hasAVX2 {
		blendWideAVX2(d, s, mask)
		return
	}
	merge((*[32]uint64)(d), (*[32]uint64)(s), (*[32]uint64)(d), mask)
}

// AddScalar sets d to a + v in every lane.
func AddScalar(d, a *Vec, v uint32) {
	if hasAVX2 {
		addScalarAVX2(d, a, v)
		return
	}
	map1(d, a, func(x uint32) uint32 { return x + v })
}

// Gather loads the word at each active lane's byte offset; idle lanes keep their
// values. The caller has checked that those words lie inside mem.
func Gather(d *Vec, mem []byte, offsets *Vec, mask uint32) {
	if gatherable(mem) {
		gatherAVX2(d, &mem[0], offsets, mask, uint32(len(mem)-4))
		return
	}
	for ; mask != 0; mask &= mask - 1 {
		l := bits.TrailingZeros32(mask)
		d[l] = binary.LittleEndian.Uint32(mem[offsets[l]:])
	}
}

// Narrow sets d to a - base in every lane, and reports whether that fits 32 bits in the active ones.
func Narrow(d *Vec, a *Wide, base uint64, mask uint32) bool {
	if hasAVX2 {
		return mask&^narrowAVX2(d, a, base) == 0
	}
	var far uint32
	for l, x := range a {
		d[l] = uint32(x - base)
		far |= bit(x-base > math.MaxUint32) << l
	}
	return far&mask == 0
}

// Bounds gives the least and the greatest of the active lanes, and the OR of them.
func Bounds(a *Vec, mask uint32) (lo, hi, or uint32) {
	if hasAVX2 {
		return boundsAVX2(a, mask)
	}
	for lo = math.MaxUint32; mask != 0; mask &= mask - 1 {
		x := a[bits.TrailingZeros32(mask)]
		lo, hi, or = min(lo, x), max(hi, x), or|x
	}
	return lo, hi, or
}

// Affine reports whether every active lane l holds base + l*stride, modulo 2**32, for one base.
func Affine(a *Vec, mask, stride uint32) bool {
	first := bits.TrailingZeros32(mask) & 31
	want := a[first] - uint32(first)*stride
	if hasAVX2 {
		return mask&^onLineAVX2(a, want, stride) == 0
	}
	for l, x := range a {
		if x != want && mask>>l&1 != 0 {
			return false
		}
		want += stride
	}
	return true
}

// Shifted reports whether a is b plus by, in the lanes of mask.
func Shifted(a, b *Vec, by, mask uint32) bool {
	if hasAVX2 {
		return shiftedAVX2(a, b, by)&mask == mask
	}
	for l := range a {
		if mask>>l&1 != 0 && a[l] != b[l]+by {
			return false
		}
	}
	return true
}

// Prefetch asks the host for b's cache lines without waiting for them, and
// reports whether it has a way to.
func Prefetch(b []byte) bool {
	if hasAVX2 && len(b) > 0 {
		prefetchAVX2(&b[0], len(b))
	}
	return hasAVX2
}
