// Package random draws the same numbers as np.random does from the same seed.
package random

import "math/bits"

// A source is one of NumPy's bit generators.
type source interface {
	uint32() uint32
	uint64() uint64
	float64() float64
}

// twister is Matsumoto and Nishimura's MT19937, behind np.random.seed and RandomState.
type twister struct {
	state [624]uint32
	next  int
}

func newTwister(seed uint32) *twister {
	m := &twister{}
	for ; m.next < len(m.state); m.next++ {
		m.state[m.next] = seed
		seed = 1812433253*(seed^seed>>30) + uint32(m.next) + 1
	}
	return m
}

func newTwisterFromKey(key []uint32) *twister {
	m, i := newTwister(19650218), 1
	stir := func(multiplier, add uint32) {
		m.state[i] = (m.state[i] ^ (m.state[i-1]^m.state[i-1]>>30)*multiplier) + add
		if i++; i == len(m.state) {
			m.state[0], i = m.state[i-1], 1
		}
	}
	for k := range max(len(m.state), len(key)) {
		stir(1664525, key[k%len(key)]+uint32(k%len(key)))
	}
	for range len(m.state) - 1 {
		stir(1566083941, -uint32(i))
	}
	m.state[0] = 1 << 31
	return m
}

func (m *twister) refill() {
	const n, lag = len(m.state), 397
	for i, after, far := 0, 1, lag; i < n; i, after, far = i+1, after+1, far+1 {
		if after == n {
			after = 0
		}
		if far == n {
			far = 0
		}
		y := m.state[i]&(1<<31) | m.state[after]&(1<<31-1)
		m.state[i] = m.state[far] ^ y>>1 ^ -(y&1)&0x9908b0df
	}
	m.next = 0
}

func (m *twister) uint32() uint32 {
	if m.next == len(m.state) {
		m.refill()
	}
	y := m.state[m.next]
	m.next++
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

func (m *twister) uint64() uint64 { return uint64(m.uint32())<<32 | uint64(m.uint32()) }

func (m *twister) float64() float64 {
	return float64(int64(m.uint32()>>5)<<26|int64(m.uint32()>>6)) / (1 << 53)
}

// pcg is O'Neill's PCG64 (XSL RR), behind default_rng.
type pcg struct {
	hi, lo         uint64
	stepHi, stepLo uint64
	spare          uint32 // the upper half of a draw whose lower half was used
	hasSpare       bool
}

func newPCG(entropy []uint32) *pcg {
	words := spreadSeed(entropy)
	p := &pcg{stepHi: words[2]<<1 | words[3]>>63, stepLo: words[3]<<1 | 1}
	p.uint64()
	p.add(words[0], words[1])
	p.uint64()
	return p
}

func (p *pcg) add(hi, lo uint64) {
	var carry uint64
	p.lo, carry = bits.Add64(p.lo, lo, 0)
	p.hi += hi + carry
}

func (p *pcg) uint64() uint64 {
	const multiplierHi, multiplierLo = 2549297995355413924, 4865540595714422341
	hi, lo := bits.Mul64(p.lo, multiplierLo)
	p.hi, p.lo = hi+p.hi*multiplierLo+p.lo*multiplierHi, lo
	p.add(p.stepHi, p.stepLo)
	return bits.RotateLeft64(p.hi^p.lo, -int(p.hi>>58))
}

func (p *pcg) uint32() uint32 {
	if p.hasSpare = !p.hasSpare; !p.hasSpare {
		return p.spare
	}
	both := p.uint64()
	p.spare = uint32(both >> 32)
	return uint32(both)
}

func (p *pcg) float64() float64 { return float64(int64(p.uint64()>>11)) / (1 << 53) }

// spreadSeed is SeedSequence: it hashes any amount of entropy into a pool of four words, and the pool into a state.
func spreadSeed(entropy []uint32) (state [4]uint64) {
	hasher := func(key, multiplier uint32) func(uint32) uint32 {
		return func(word uint32) uint32 {
			word ^= key
			key *= multiplier
			word *= key
			return word ^ word>>16
		}
	}
	var pool [4]uint32
	hash := hasher(0x43b0d7e5, 0x931e8875)
	mixInto := func(i int, word uint32) {
		mixed := 0xca01f9dd*pool[i] - 0x4973f715*hash(word)
		pool[i] = mixed ^ mixed>>16
	}
	rest := entropy[copy(pool[:], entropy):]
	for i := range pool {
		pool[i] = hash(pool[i])
	}
	for from := range pool {
		for to := range pool {
			if from != to {
				mixInto(to, pool[from])
			}
		}
	}
	for _, word := range rest {
		for to := range pool {
			mixInto(to, word)
		}
	}
	hash = hasher(0x8b51f9dd, 0x58f38ded)
	for i := range 2 * len(state) {
		state[i/2] |= uint64(hash(pool[i%len(pool)])) << (i % 2 * 32)
	}
	return state
}
