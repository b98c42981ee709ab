package memory

import (
	"iter"
	"math/bits"

	"warplab/engine/arch"
)

// DistinctAddresses counts the different addresses of the active lanes.
func DistinctAddresses(a *arch.Access) int {
	distinct, _ := Census(a)
	return distinct
}

// Census counts the different addresses of the active lanes, and the lanes on the
// most wanted one. Constant memory serves one address in a pass, and atomics on
// one address take turns.
func Census(a *arch.Access) (distinct, most int) {
	if a.Mask == 0 {
		return 0, 0
	}
	previous := a.Addr[bits.TrailingZeros32(a.Mask)%arch.WarpSize]
	same, rising := true, true
	for rest := a.Mask & (a.Mask - 1); rest != 0 && (same || rising); rest &= rest - 1 {
		addr := a.Addr[bits.TrailingZeros32(rest)%arch.WarpSize]
		same, rising, previous = same && addr == previous, rising && addr > previous, addr
	}
	switch lanes := bits.OnesCount32(a.Mask); {
	case same:
		return 1, lanes
	case rising:
		return lanes, 1
	}
	distinct, most = bits.OnesCount32(a.Mask), 1
	for _, lanes := range Contended(a) {
		distinct, most = distinct-(lanes-1), max(most, lanes)
	}
	return distinct, most
}

// Contended yields each address that several active lanes have, with their number.
func Contended(a *arch.Access) iter.Seq2[uint32, int] {
	return func(yield func(uint32, int) bool) {
		var (
			seen  laneSet
			lanes [arch.WarpSize]uint8
		)
		for rest := a.Mask; rest != 0; rest &= rest - 1 {
			at, _ := seen.add(a.Addr[bits.TrailingZeros32(rest)%arch.WarpSize])
			lanes[at]++
		}
		for at, n := range lanes[:seen.size] {
			if n > 1 && !yield(seen.values[at], int(n)) {
				return
			}
		}
	}
}

// laneSet is a hash set for up to one value per lane. It lives on the stack,
// where a Go map would cost fifty times as much.
type laneSet struct {
	slots  [1 << laneSetBits]uint8 // one more than a place in values, or 0
	values [arch.WarpSize]uint32
	size   int
}

const laneSetBits = 8

// add gives the value's place in the order of arrival.
func (s *laneSet) add(value uint32) (at int, isNew bool) {
	const goldenRatio = 0x9E3779B1
	slot := uint8(value * goldenRatio >> (32 - laneSetBits))
	for ; s.slots[slot] != 0; slot++ {
		if at := (s.slots[slot] - 1) % arch.WarpSize; s.values[at] == value {
			return int(at), false
		}
	}
	s.values[s.size] = value
	s.size++
	s.slots[slot] = uint8(s.size)
	return s.size - 1, true
}
