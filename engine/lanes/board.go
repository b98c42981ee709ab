package lanes

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// Board holds the times of an SM's 64 warps, a byte each, so that the next cycle
// in which any can issue is found for all of them at once.
type Board struct {
	Ready  [64]uint8 // the cycle from which a warp's operands are there, or Late
	Gate   [64]uint8 // the entry of Open that it must pass
	Open   [64]uint8 // the cycle from which a gate is open, or Late
	Offers [64]uint8 // how often Next has returned a warp
	Last   uint8     // the last cycle that Next looks at, below Late
}

// Late stands for any cycle from 255 on.
const Late = 255

var allLate = [64]uint8(bytes.Repeat([]byte{Late}, 64))

// Clear takes every warp off the board.
func (b *Board) Clear() { b.Ready = allLate }

// Next gives the first cycle, from one on, at which some warps are ready and
// their gates open, with a bit for each of those. If there is none up to Last, it gives no warp.
func (b *Board) Next(from uint8) (at uint8, warps uint64) {
	if hasAVX2 {
		return nextAVX2(b, from)
	}
	return b.next(from)
}

func (b *Board) next(from uint8) (at uint8, warps uint64) {
	at = b.Last
	for first := 0; first < len(b.Ready); first += 8 {
		if binary.LittleEndian.Uint64(b.Ready[first:]) == 1<<64-1 {
			continue // eight that are late
		}
		for w := first; w < first+8; w++ {
			can := max(b.Ready[w], b.Open[b.Gate[w]%64], from)
			if can < at {
				at, warps = can, 0
			}
			if can == at {
				warps |= 1 << w
			}
		}
	}
	for rest := warps; rest != 0; rest &= rest - 1 {
		b.Offers[bits.TrailingZeros64(rest)%64]++
	}
	return at, warps
}
