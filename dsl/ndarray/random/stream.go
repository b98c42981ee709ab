package random

import "math/bits"

// Stream is a RandomState or a Generator. The two use different algorithms for most distributions.
type Stream struct {
	source    source
	Legacy    bool // a RandomState
	normal    float64
	hasNormal bool // the polar method makes two at a time
}

// NewLegacy returns RandomState(seed).
func NewLegacy(seed uint32) *Stream { return &Stream{source: newTwister(seed), Legacy: true} }

// NewLegacyFromKey returns RandomState(key) for a key that is not empty.
func NewLegacyFromKey(key []uint32) *Stream {
	return &Stream{source: newTwisterFromKey(key), Legacy: true}
}

// New returns default_rng(seed), given the seed's 32-bit words from the lowest.
func New(entropy []uint32) *Stream { return &Stream{source: newPCG(entropy)} }

// Float64 is uniform in [0, 1).
func (s *Stream) Float64() float64 { return s.source.float64() }

// Float32 is uniform in [0, 1), and has only the 24 bits that a float32 holds.
func (s *Stream) Float32() float64 { return float64(s.source.uint32()>>8) / (1 << 24) }

// Integers returns a function that draws from 0 to most inclusive, for an array whose elements have so
// many bits (1 for bool). Narrow elements share a 32-bit draw.
func (s *Stream) Integers(most uint64, width int) func() uint64 {
	if width == 64 && most < 1<<32 {
		width = 32
	}
	draw, all := s.drawer(width), uint64(1)<<width-1
	switch {
	case most == 0:
		return func() uint64 { return 0 }
	case most == all:
		return draw
	case s.Legacy:
		return func() uint64 { return masked(draw, most) }
	}
	// Lemire's method: scale by multiplying, and reject the few draws that would bias the result.
	unfair := (all - most) % (most + 1)
	return func() uint64 {
		for {
			if scaled, rest := bits.Mul64(draw()<<(64-width), most+1); rest>>(64-width) >= unfair {
				return scaled
			}
		}
	}
}

func (s *Stream) drawer(width int) func() uint64 {
	switch width {
	case 64:
		return s.source.uint64
	case 32:
		return func() uint64 { return uint64(s.source.uint32()) }
	}
	var buffer uint32
	left := 0
	return func() uint64 {
		if buffer >>= width; left == 0 {
			buffer, left = s.source.uint32(), 32
		}
		left -= width
		return uint64(buffer & (1<<width - 1))
	}
}

func masked(draw func() uint64, most uint64) uint64 {
	for mask := uint64(1)<<bits.Len64(most) - 1; ; {
		if n := draw() & mask; n <= most {
			return n
		}
	}
}

// Shuffle permutes fewer than 2**32 values.
func (s *Stream) Shuffle(values []int64) {
	draw := s.drawer(32)
	for i := len(values) - 1; i > 0; i-- {
		j := masked(draw, uint64(i))
		values[i], values[j] = values[j], values[i]
	}
}

// Sample fills picks with distinct values below n, as Generator.choice does without replacement.
func (s *Stream) Sample(picks []int64, n int, shuffle bool) {
	cutoff := 20
	if shuffle {
		cutoff = 50
	}
	if n > 10000 && len(picks) > n/cutoff {
		all := make([]int64, n)
		for i := range all {
			all[i] = int64(i)
		}
		s.shuffleTail(all, n-len(picks))
		copy(picks, all[n-len(picks):])
		return
	}
	// Floyd's algorithm.
	taken := make(map[int64]bool, len(picks))
	for i := range picks {
		most := n - len(picks) + i
		pick := int64(s.Integers(uint64(most), 64)())
		if taken[pick] {
			pick = int64(most)
		}
		picks[i], taken[pick] = pick, true
	}
	if shuffle {
		s.shuffleTail(picks, 0)
	}
}

func (s *Stream) shuffleTail(values []int64, first int) {
	for i := len(values) - 1; i >= first; i-- {
		j := s.Integers(uint64(i), 64)()
		values[i], values[j] = values[j], values[i]
	}
}
