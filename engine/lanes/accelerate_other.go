//go:build !amd64 || purego

package lanes

import "warplab/engine/ir"

const hasAVX2 = false

func accelerated(*ir.Instr) Func { return nil }

func gatherable([]byte) bool { return false }

// Nothing reaches these. They let the helpers be written once for all processors.
var (
	fillAVX2      func(d *Vec, v uint32)
	fillWideAVX2  func(d *Wide, v uint64)
	blendAVX2     func(d, s *Vec, mask uint32)
	blendWideAVX2 func(d, s *Wide, mask uint32)
	addScalarAVX2 func(d, a *Vec, v uint32)
	gatherAVX2    func(d *Vec, mem *byte, offsets *Vec, mask, last uint32)
	narrowAVX2    func(d *Vec, a *Wide, base uint64) uint32
	boundsAVX2    func(a *Vec, mask uint32) (lo, hi, or uint32)
	prefetchAVX2  func(from *byte, n int)
	nextAVX2      func(board *Board, from uint8) (at uint8, warps uint64)
	shiftedAVX2   func(a, b *Vec, by uint32) uint32
	onLineAVX2    func(a *Vec, base, stride uint32) uint32
)
