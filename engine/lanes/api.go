package lanes

import "warplab/engine/ir"

func accelerated(*ir.Instr) Func { return nil }

// Fill sets every lane to v.
func Fill(d *Vec, v uint32) { fill(d, v) }

// FillWide sets every lane to v.
func FillWide(d *Wide, v uint64) { fillWide(d, v) }

// Blend copies the lanes of s that are in mask to d.
func Blend(d, s *Vec, mask uint32) { merge((*[32]uint32)(d), (*[32]uint32)(s), (*[32]uint32)(d), mask) }

// BlendWide copies the lanes of s that are in mask to d.
func BlendWide(d, s *Wide, mask uint32) {
	merge((*[32]uint64)(d), (*[32]uint64)(s), (*[32]uint64)(d), mask)
}

// AddScalar sets d to a + v in every lane.
func AddScalar(d, a *Vec, v uint32) { addScalar(d, a, v) }

// Gather loads the word at each active lane's byte offset; idle lanes keep their
// values. The caller has checked that those words lie inside mem.
func Gather(d *Vec, mem []byte, offsets *Vec, mask uint32) { gather(d, mem, offsets, mask) }

// Narrow sets d to a - base in every lane, and reports whether that fits 32 bits in the active ones.
func Narrow(d *Vec, a *Wide, base uint64, mask uint32) bool { return narrow(d, a, base, mask) }

// Bounds gives the least and the greatest of the active lanes, and the OR of them.
func Bounds(a *Vec, mask uint32) (lo, hi, or uint32) { return bounds(a, mask) }

// Affine reports whether every active lane l holds base + l*stride, modulo 2**32, for one base.
func Affine(a *Vec, mask, stride uint32) bool { return affine(a, mask, stride) }
