package cuda

import (
	"fmt"
	"math/bits"
	"sync"

	"warplab/dsl/jit"
	"warplab/dsl/ndarray"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
)

// randomStates is a device array of xoroshiro128+ generators, as rows of two words.
type randomStates struct{ *deviceArray }

var randomStatesType = object.NewType("numba.cuda.RandomStates", "Random number generators on the GPU, one for each thread.")

func (*randomStates) Type() *object.Type { return randomStatesType }

func (s *randomStates) Repr(t *object.Thread) string {
	return fmt.Sprintf("<%d xoroshiro128+ generators>", s.Len(t))
}

// ArgumentType implements jit.DeviceMemory.
func (s *randomStates) ArgumentType(name string) jit.Type {
	t := arrayTypeOf(name, s.view)
	t.Element, t.NDim = jit.RandomState, 1
	return t
}

func init() {
	randomStatesType.Define(
		object.Getter("size", "The number of generators.", func(t *object.Thread, s *randomStates) object.Value { return object.Int(s.Len(t)) }),
		object.Getter("shape", "The same, in a tuple.", func(t *object.Thread, s *randomStates) object.Value { return object.Tuple{object.Int(s.Len(t))} }))
}

// xoroshiro is the state of Blackman and Vigna's xoroshiro128+, with the
// constants of 2016 that Numba uses.
type xoroshiro [2]uint64

// seeded spreads a seed over the state with SplitMix64.
func seeded(seed uint64) xoroshiro {
	z := seed + 0x9E3779B97F4A7C15
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	z ^= z >> 31
	return xoroshiro{z, z}
}

func (x xoroshiro) next() xoroshiro {
	mixed := x[0] ^ x[1]
	return xoroshiro{bits.RotateLeft64(x[0], 55) ^ mixed ^ mixed<<14, bits.RotateLeft64(mixed, 36)}
}

// jump returns the state 2**64 steps on, so that no two threads' sequences meet.
func (x xoroshiro) jump() (sum xoroshiro) {
	for _, polynomial := range [2]uint64{0xBEAC0467EBA5FACB, 0xD86B048B86AA9922} {
		for bit := range 64 {
			if polynomial>>bit&1 != 0 {
				sum = sum.xor(x)
			}
			x = x.next()
		}
	}
	return sum
}

// jumps tabulates jump for each byte of the state. It is linear over bits, so
// the results for a state's bytes combine by exclusive or.
var jumps = sync.OnceValue(func() *[16][256]xoroshiro {
	table := new([16][256]xoroshiro)
	for place := range table {
		for b := 1; b < 256; b++ {
			if lowest := b & -b; lowest != b {
				table[place][b] = table[place][lowest].xor(table[place][b-lowest])
				continue
			}
			var x xoroshiro
			x[place/8] = uint64(b) << (place % 8 * 8)
			table[place][b] = x.jump()
		}
	}
	return table
})

func (x xoroshiro) xor(y xoroshiro) xoroshiro { return xoroshiro{x[0] ^ y[0], x[1] ^ y[1]} }

func (x xoroshiro) quickJump() xoroshiro {
	var low, high uint64
	table := jumps()
	for place := range table {
		part := &table[place][uint8(x[place/8]>>(place%8*8))]
		low, high = low^part[0], high^part[1]
	}
	return xoroshiro{low, high}
}

func (s *randomStates) seed(t *object.Thread, seed, skip object.Value) {
	_, parts := jit.Components(t.Index(seed))
	if parts == nil {
		panic(object.OverflowError.Errorf("the seed does not fit in 64 bits"))
	}
	x := seeded(parts[0].Bits)
	for range t.Int(skip) {
		t.Poll()
		x = x.quickJump()
	}
	words := ndarray.Elements[uint64](s.view)
	for i := 0; i < len(words); i += 2 {
		t.Poll()
		words[i], words[i+1] = x[0], x[1]
		x = x.quickJump()
	}
}

var createStatesFunc = object.Func("create_xoroshiro128p_states(n, seed, subsequence_start=0, stream=0)",
	"Returns n generators whose sequences do not overlap. They give the same numbers as on a real GPU.",
	func(t *object.Thread, a object.Args) object.Value {
		states := &randomStates{onDevice(numpy.Zeros(t, ndarray.Uint64, t.Int(a[0]), 2), true)}
		states.seed(t, a[1], a[2])
		return states
	})

var initStatesFunc = object.Func("init_xoroshiro128p_states(states, seed, subsequence_start=0, stream=0)", "Seeds generators anew.",
	func(t *object.Thread, a object.Args) object.Value {
		states, ok := a[0].(*randomStates)
		if !ok {
			panic(object.TypeError.Errorf("states must come from create_xoroshiro128p_states()"))
		}
		states.seed(t, a[1], a[2])
		return nil
	})
