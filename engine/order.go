package engine

import (
	"math/bits"

	"warplab/engine/arch"
)

// blockOrder gives the index of the i-th block to start, out of n.
func blockOrder(g *arch.GPU, n int64) func(i int64) int64 {
	switch g.BlockOrder {
	case "descending":
		return func(i int64) int64 { return n - 1 - i }
	case "random":
		return shuffled(uint64(n), uint64(g.Seed))
	}
	return func(i int64) int64 { return i }
}

// shuffled is a seeded permutation that needs no table: a Feistel network over
// the next power of four, applied until the result is below n.
func shuffled(n, seed uint64) func(i int64) int64 {
	half := (bits.Len64(n) + 1) / 2
	mask := uint64(1)<<half - 1
	return func(i int64) int64 {
		for x := uint64(i); ; {
			left, right := x>>half, x&mask
			for round := range uint64(6) {
				h := (right + 1 + seed<<32 + round<<24) * 0x9E3779B97F4A7C15
				h = (h ^ h>>32) * 0xD6E8FEB86659FD93
				left, right = right, left^h>>32&mask
			}
			if x = left<<half | right; x < n {
				return int64(x)
			}
		}
	}
}
