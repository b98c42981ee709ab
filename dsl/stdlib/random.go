package stdlib

import (
	"crypto/sha512"
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sort"

	"warplab/dsl/ndarray/random"
	"warplab/dsl/object"
	"warplab/engine/libm"
)

// generator is random.Random. It uses its Mersenne Twister as CPython does, draw for draw.
type generator struct {
	class  *class
	stream *random.Stream
	word   func() uint64
	spare  *float64 // gauss makes two values at a time
}

func (g *generator) Type() *class { return g.class }

func randomModule(t *thread) *module {
	c := object.NewType("random.Random", "A generator of random numbers with its own seed.")
	c.Constructor("Random(x=None)", func(t *thread, a args) value { return (&generator{class: c}).seed(t, a[0]) })
	c.Define(slices.Concat(discreteDraws(), continuousDraws())...)
	m, shared := object.NewModule("random", "Random numbers. A seed gives the same ones as in CPython.", c), t.Call(c)
	for _, name := range c.OwnNames() {
		m.Set(name, t.GetAttr(shared, name))
	}
	return m
}

func (g *generator) seed(t *thread, seed value) *generator {
	n := new(big.Int)
	switch x := object.Unwrap(seed).(type) {
	case str:
		digest := sha512.Sum512([]byte(x))
		n.SetBytes(append([]byte(x), digest[:]...))
	case object.Float:
		n.SetUint64(uint64(t.Hash(x)))
	case object.Bool, object.Int, *object.BigInt:
		n.Abs(object.BigOf(x))
	default:
		if seed != object.None {
			panic(object.TypeError.Errorf("The only supported seed types are: None, int, float and str."))
		}
		n.SetUint64(rand.Uint64())
	}
	key := make([]uint32, max((n.BitLen()+31)/32, 1))
	for i := range n.BitLen() {
		key[i/32] |= uint32(n.Bit(i)) << (i % 32)
	}
	g.stream, g.spare = random.NewLegacyFromKey(key), nil
	g.word = g.stream.Integers(math.MaxUint32, 32)
	return g
}

// bits draws up to 64 bits, the low word first.
func (g *generator) bits(k int) uint64 {
	if k > 32 {
		return g.word() | g.word()>>(64-k)<<32
	}
	return g.word() >> (32 - k)
}

func (g *generator) bigBits(k int) *big.Int {
	n := new(big.Int)
	for low := 0; low < k; low += 32 {
		word := g.bits(min(k-low, 32))
		for ; word != 0; word &= word - 1 {
			n.SetBit(n, low+bits.TrailingZeros64(word), 1)
		}
	}
	return n
}

// below draws from 0 to n-1 by rejection.
func (g *generator) below(n int) int {
	for {
		if r := g.bits(bits.Len(uint(n))); r < uint64(n) {
			return int(r)
		}
	}
}

func (g *generator) inRange(t *thread, start, stop, step value) value {
	start, stop, step = t.Index(start), t.Index(stop), t.Index(step)
	low, small := start.(object.Int)
	if high, both := stop.(object.Int); small && both && step == object.Int(1) && low < high && high-low > 0 {
		return t.BoxInt(int64(low) + int64(g.below(int(high-low))))
	}
	if step == object.Int(0) {
		panic(object.ValueError.Errorf("zero step for randrange()"))
	}
	count := t.Unary(object.Neg, t.Binary(object.FloorDiv, t.Binary(object.Sub, start, stop), step))
	if !t.Less(object.Int(0), count) {
		panic(object.ValueError.Errorf("empty range in randrange(%s, %s)", t.Repr(start), t.Repr(stop)))
	}
	pick := count
	if n, ok := count.(object.Int); ok {
		pick = object.Int(g.below(int(n)))
	}
	for !t.Less(pick, count) {
		pick = object.NewBig(g.bigBits(object.BigOf(count).BitLen()))
	}
	return t.Binary(object.Add, start, t.Binary(object.Mul, step, pick))
}

func discreteDraws() []member {
	return []member{
		object.Method("seed(a=None)", "Starts the sequence that belongs to an int, float or str.", func(t *thread, g *generator, a args) value {
			g.seed(t, a[0])
			return nil
		}),
		object.Method("getrandbits(k, /)", "Returns an int of k random bits.", func(t *thread, g *generator, a args) value {
			if t.CheckBits(float64(t.Int(a[0]))); t.Int(a[0]) < 0 {
				panic(object.ValueError.Errorf("number of bits must be non-negative"))
			}
			return object.NewBig(g.bigBits(t.Int(a[0])))
		}),
		object.Method("randint(a, b)", "Returns an int from a to b, both included.", func(t *thread, g *generator, a args) value {
			return g.inRange(t, a[0], t.Binary(object.Add, t.Index(a[1]), object.Int(1)), object.Int(1))
		}),
		object.Method("randrange(start, stop=None, step=1)", "Returns an item of range(start, stop, step).", func(t *thread, g *generator, a args) value {
			if a[1] == object.None {
				return g.inRange(t, object.Int(0), a[0], a[2])
			}
			return g.inRange(t, a[0], a[1], a[2])
		}),
		object.Method("choice(seq)", "Returns an item of a sequence.", func(t *thread, g *generator, a args) value {
			if t.Len(a[0]) == 0 {
				panic(object.IndexError.Errorf("Cannot choose from an empty sequence"))
			}
			return t.GetItem(a[0], object.Int(g.below(t.Len(a[0]))))
		}),
		object.Method("shuffle(x)", "Puts a list in a random order.", func(t *thread, g *generator, a args) value {
			for i := t.Len(a[0]) - 1; i > 0; i-- {
				t.Poll()
				here, there := value(object.Int(i)), value(object.Int(g.below(i+1)))
				other, item := t.GetItem(a[0], there), t.GetItem(a[0], here)
				t.SetItem(a[0], here, other)
				t.SetItem(a[0], there, item)
			}
			return nil
		}),
		object.Method("sample(population, k)", "Returns k items of a sequence, none twice.", sample),
		object.Method("choices(population, weights=None, *, cum_weights=None, k=1)", "Returns k items of a sequence, each drawn afresh.", choices),
	}
}

func sample(t *thread, g *generator, a args) value {
	if t.IsInstance(a[0], tuple{object.SetType, object.DictType}) {
		panic(object.TypeError.Errorf("Population must be a sequence.  For dicts or sets, use sorted(d)."))
	}
	n, k, picks := t.Len(a[0]), t.Int(a[1]), &list{}
	if k < 0 || k > n {
		panic(object.ValueError.Errorf("Sample larger than population or is negative"))
	}
	// CPython draws from a shrinking pool when that is smaller than a set of k
	// picks would be, and otherwise draws again after a repeat.
	setSize := 21
	if picks.Grow(t, k); k > 5 {
		setSize += 1 << (2 * ((bits.Len(uint(3*k-1)) + 1) / 2))
	}
	moved := map[int]int{}
	at := func(i int) int { return i + moved[i] }
	for i := range k {
		t.Poll()
		var pick int
		if n <= setSize {
			j := g.below(n - i)
			pick, moved[j] = at(j), at(n-i-1)-j
		} else {
			for pick = g.below(n); moved[pick] != 0; {
				pick = g.below(n)
			}
			moved[pick] = 1
		}
		picks.Append(t, t.GetItem(a[0], object.Int(pick)))
	}
	return picks
}

func choices(t *thread, g *generator, a args) value {
	n, picks := t.Len(a[0]), &list{}
	draw := func() int { return int(g.stream.Float64() * float64(n)) }
	if bounds := cumulativeWeights(t, a[1], a[2], n); bounds != nil {
		draw = func() int {
			x := g.stream.Float64() * bounds[n-1]
			return sort.Search(n-1, func(i int) bool { return x < bounds[i] })
		}
	}
	picks.Grow(t, max(t.Int(a[3]), 0))
	for range t.Int(a[3]) {
		t.Poll()
		picks.Append(t, t.GetItem(a[0], object.Int(draw())))
	}
	return picks
}

func cumulativeWeights(t *thread, weights, cumulative value, n int) (bounds []float64) {
	switch {
	case weights != object.None && cumulative != object.None:
		panic(object.TypeError.Errorf("Cannot specify both weights and cumulative weights"))
	case cumulative != object.None:
		bounds = floats(t, cumulative)
	case weights != object.None:
		bounds = floats(t, weights)
		for i := 1; i < len(bounds); i++ {
			bounds[i] += bounds[i-1]
		}
	default:
		return nil
	}
	if len(bounds) != n {
		panic(object.ValueError.Errorf("The number of weights does not match the population"))
	} else if n == 0 || bounds[n-1] <= 0 || !isFinite(bounds[n-1]) {
		panic(object.ValueError.Errorf("Total of weights must be greater than zero"))
	}
	return bounds
}

func continuousDraws() []member {
	draw := func(signature, doc string, f func(g *generator, p, q float64) float64) member {
		return object.Method(signature, doc, func(t *thread, g *generator, a args) value {
			var parameters [2]float64
			for i, v := range a {
				parameters[i] = t.Float(v)
			}
			return t.BoxFloat(f(g, parameters[0], parameters[1]))
		})
	}
	return []member{
		draw("random()", "Returns a float from 0 up to 1.", func(g *generator, _, _ float64) float64 { return g.stream.Float64() }),
		draw("uniform(a, b)", "Returns a float from a to b.", func(g *generator, a, b float64) float64 { return a + float64((b-a)*g.stream.Float64()) }),
		object.Method("triangular(low=0.0, high=1.0, mode=None)", "Draws from a triangular distribution.", triangular),
		draw("gauss(mu=0.0, sigma=1.0)", "Draws from a normal distribution.", (*generator).gauss),
		draw("normalvariate(mu=0.0, sigma=1.0)", "Draws from a normal distribution, by another method than gauss.", (*generator).normal),
		draw("lognormvariate(mu, sigma)", "Draws a value whose logarithm is normal.",
			func(g *generator, mu, sigma float64) float64 { return libm.Exp(g.normal(mu, sigma)) }),
		draw("expovariate(lambd=1.0)", "Draws from an exponential distribution with mean 1 / lambd.",
			func(g *generator, rate, _ float64) float64 { return -libm.Log(1-g.stream.Float64()) / rate }),
	}
}

func triangular(t *thread, g *generator, a args) value {
	low, high, u, peak := t.Float(a[0]), t.Float(a[1]), g.stream.Float64(), 0.5
	if a[2] != object.None && high == low {
		return a[0]
	} else if a[2] != object.None {
		peak = (t.Float(a[2]) - low) / (high - low)
	}
	if u > peak {
		low, high, u, peak = high, low, 1-u, 1-peak
	}
	return object.Float(low + float64((high-low)*math.Sqrt(u*peak)))
}

// gauss is the Box-Muller transform.
func (g *generator) gauss(mu, sigma float64) float64 {
	z := g.spare
	if g.spare = nil; z == nil {
		angle := g.stream.Float64() * (2 * math.Pi)
		radius := math.Sqrt(-2 * libm.Log(1-g.stream.Float64()))
		z, g.spare = new(libm.Cos(angle)*radius), new(libm.Sin(angle)*radius)
	}
	return mu + float64(*z*sigma)
}

// normal is Kinderman and Monahan's ratio of uniforms.
func (g *generator) normal(mu, sigma float64) float64 {
	const bound = 1.7155277699214135 // 4 * exp(-0.5) / sqrt(2)
	for {
		u, v := g.stream.Float64(), 1-g.stream.Float64()
		if z := bound * (u - 0.5) / v; z*z/4 <= -libm.Log(v) {
			return mu + float64(z*sigma)
		}
	}
}
