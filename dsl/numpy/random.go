package numpy

import (
	"math"
	"math/big"
	"math/rand/v2"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/ndarray/random"
	"warplab/dsl/object"
	"warplab/engine/libm"
)

// A generator is an instance of np.random.RandomState or np.random.Generator.
type generator struct{ *random.Stream }

var (
	randomStateType = object.NewType("numpy.random.RandomState", "NumPy's older stream of random numbers, MT19937.")
	generatorType   = object.NewType("numpy.random.Generator", "A stream of random numbers, PCG64. Make one with default_rng.")
)

func (g *generator) Type() *object.Type {
	if g.Legacy {
		return randomStateType
	}
	return generatorType
}

// A draw is a method of generators. Those of RandomState are also functions of np.random.
type draw struct {
	signature, doc string
	run            func(t *thread, g *generator, a args) value
}

func init() {
	randomStateType.Constructor("RandomState(seed=None)", func(t *thread, a args) value { return &generator{legacyStream(t, a[0])} })
	for _, d := range legacyDraws() {
		randomStateType.Define(object.Method(d.signature, d.doc, d.run))
	}
	for _, d := range generatorDraws() {
		generatorType.Define(object.Method(d.signature, d.doc, d.run))
	}
}

func randomModule() *object.Module {
	m := newModule("numpy.random", "Random numbers: the same as NumPy's from the same seed.", randomStateType, generatorType,
		object.Func("default_rng(seed=None)", "Returns a new Generator.", func(t *thread, a args) value {
			if a[0].Type() == generatorType {
				return a[0]
			}
			return &generator{random.New(seedWords(t, a[0]))}
		}))
	shared := &generator{legacyStream(nil, object.None)}
	for _, d := range legacyDraws() {
		m.Define(object.Func(d.signature, d.doc, func(t *thread, a args) value { return d.run(t, shared, a) }))
	}
	return m
}

// seedWords splits the integers of a seed into 32-bit words, lowest first. None gives a new seed each time.
func seedWords(t *thread, seed value) (words []uint32) {
	if seed == object.None {
		return []uint32{rand.Uint32(), rand.Uint32(), rand.Uint32(), rand.Uint32()}
	}
	parts := []value{seed}
	if t.TryIndex(seed) == nil && t.TryIterate(seed) != nil {
		parts = t.Collect(seed)
	}
	for _, part := range parts {
		n := new(big.Int).Set(object.BigOf(t.Index(part)))
		require(n.Sign() >= 0, "expected non-negative integer")
		for more := true; more; more = n.Rsh(n, 32).Sign() != 0 {
			words = append(words, uint32(n.Uint64()))
		}
	}
	return words
}

func legacyStream(t *thread, seed value) *random.Stream {
	if seed == object.None {
		return random.NewLegacyFromKey(seedWords(t, seed))
	}
	parts := intsOf(t, seed)
	require(len(parts) > 0, "Seed must be non-empty")
	for _, part := range parts {
		require(part >= 0 && part < 1<<32, "Seed must be between 0 and 2**32 - 1")
	}
	if t.TryIndex(seed) != nil {
		return random.NewLegacy(uint32(parts[0]))
	}
	return random.NewLegacyFromKey(seedWords(t, seed))
}

func legacyDraws() []draw {
	uniform := func(t *thread, g *generator, a args) value { return sample(t, a[0], g.Float64) }
	dimensions := func(v value) value {
		if len(v.(object.Tuple)) == 0 {
			return object.None
		}
		return v
	}
	return append(commonDraws(),
		draw{"seed(seed=None)", "Restarts the stream.", func(t *thread, g *generator, a args) value {
			g.Stream = legacyStream(t, a[0])
			return nil
		}},
		draw{"random(size=None)", "Draws floats from [0, 1).", uniform},
		draw{"random_sample(size=None)", "Draws floats from [0, 1).", uniform},
		draw{"rand(*shape)", "Draws floats from [0, 1).", func(t *thread, g *generator, a args) value {
			return sample(t, dimensions(a[0]), g.Float64)
		}},
		draw{"randn(*shape)", "Draws from the standard normal distribution.", func(t *thread, g *generator, a args) value {
			return sample(t, dimensions(a[0]), g.Normal)
		}},
		draw{"standard_normal(size=None)", "Draws from the standard normal distribution.", func(t *thread, g *generator, a args) value {
			return sample(t, a[0], g.Normal)
		}},
		draw{"randint(low, high=None, size=None, dtype=int)", "Draws integers from [low, high), or from [0, low).", func(t *thread, g *generator, a args) value {
			result := g.integers(t, a, false)
			if s, ok := result.(Scalar); ok && a[3] == nil {
				return Item(s.Scalar)
			}
			return result
		}},
		draw{"choice(a, size=None, replace=True, p=None)", "Draws from a vector, or from range(a).", func(t *thread, g *generator, a args) value {
			return g.choose(t, a, true)
		}},
	)
}

func generatorDraws() []draw {
	typed := func(t *thread, a args, double, single func() float64) value {
		d := dtypeOr(t, a[1], nd.Float64)
		if d < nd.Float32 {
			panic(object.TypeError.Errorf("Unsupported dtype dtype('%s'): use float32 or float64", d))
		}
		if d == nd.Float64 {
			return sample(t, a[0], double)
		}
		return asDrawn(Convert(t, sample(t, a[0], single), d), a[0])
	}
	return append(commonDraws(),
		draw{"random(size=None, dtype=float64)", "Draws floats from [0, 1).", func(t *thread, g *generator, a args) value {
			return typed(t, a, g.Float64, g.Float32)
		}},
		draw{"standard_normal(size=None, dtype=float64)", "Draws from the standard normal distribution.", func(t *thread, g *generator, a args) value {
			return typed(t, a, g.Normal, g.Normal32)
		}},
		draw{"integers(low, high=None, size=None, dtype=int64, endpoint=False)", "Draws integers from [low, high), or from [0, low).",
			func(t *thread, g *generator, a args) value { return g.integers(t, a, t.Truth(a[4])) }},
		draw{"choice(a, size=None, replace=True, p=None, *, shuffle=True)", "Draws from an array's rows, or from range(a).",
			func(t *thread, g *generator, a args) value { return g.choose(t, a, t.Truth(a[4])) }},
	)
}

// A distribution has one or two parameters, which may be arrays.
type distribution struct {
	signature, doc string
	result         nd.DType
	valid          func(p, q float64) bool
	complaint      string
	draw           func(s *random.Stream, p, q float64) float64
}

func commonDraws() []draw {
	spread := func(_, scale float64) bool { return !(scale < 0) }
	normal := func(s *random.Stream, mean, scale float64) float64 { return mean + float64(scale*s.Normal()) }
	draws := []draw{
		{"shuffle(x)", "Reorders a list, or an array's rows, in place.", shuffle},
		{"permutation(x)", "Returns an array's rows, or range(x), in a random order.", func(t *thread, g *generator, a args) value {
			if t.TryIndex(a[0]) != nil {
				return Wrap(g.permutation(t, max(t.Int(a[0]), 0)))
			}
			x := AsArray(t, a[0])
			return Wrap(take(t, x, 0, g.permutation(t, Wrap(x).Len(t))))
		}},
	}
	for _, d := range []distribution{
		{"uniform(low=0.0, high=1.0, size=None)", "Draws floats from [low, high).", nd.Float64,
			func(low, high float64) bool { return math.Abs(high-low) <= math.MaxFloat64 }, "high - low range exceeds valid bounds",
			func(s *random.Stream, low, high float64) float64 { return low + float64((high-low)*s.Float64()) }},
		{"normal(loc=0.0, scale=1.0, size=None)", "Draws from a normal distribution.", nd.Float64, spread, "scale < 0", normal},
		{"lognormal(mean=0.0, sigma=1.0, size=None)", "Draws values whose logarithm is normal.", nd.Float64, spread, "sigma < 0",
			func(s *random.Stream, mean, sigma float64) float64 { return libm.Exp(normal(s, mean, sigma)) }},
		{"exponential(scale=1.0, size=None)", "Draws from an exponential distribution.", nd.Float64, spread, "scale < 0",
			func(s *random.Stream, scale, _ float64) float64 { return scale * s.Exponential() }},
		{"poisson(lam=1.0, size=None)", "Draws counts with mean lam.", nd.Int64,
			func(mean, _ float64) bool { return mean >= 0 && mean < 1<<52 }, "lam must be between 0 and 2**52",
			func(s *random.Stream, mean, _ float64) float64 { return s.Poisson(mean) }},
		{"binomial(n, p, size=None)", "Draws the number of successes in n trials.", nd.Int64,
			func(n, p float64) bool {
				return n >= 0 && p >= 0 && p <= 1 && n*min(p, 1-p) <= random.MaxBinomialMean
			}, "binomial needs n >= 0 and 0 <= p <= 1, and warplab's needs n * min(p, 1 - p) <= 30",
			func(s *random.Stream, n, p float64) float64 { return s.Binomial(math.Trunc(n), p) }},
	} {
		draws = append(draws, draw{d.signature, d.doc, d.run})
	}
	return draws
}

func (d distribution) run(t *thread, g *generator, a args) value {
	size := a[len(a)-1]
	parameters := broadcast(t, AsArray(t, a[0]), AsArray(t, a[len(a)-2]))
	shape := parameters[0].Shape
	if !object.Given(size) && len(shape) > 0 {
		size = intTuple(shape)
	} else if len(shape) > 0 {
		shape = intsOf(t, size)
	}
	p, q := floats(t, broadcastTo(t, parameters[0], shape)), floats(t, broadcastTo(t, parameters[1], shape))
	for i := range p {
		require(d.valid(p[i], q[i]), "%s", d.complaint)
	}
	next := -1
	return asDrawn(Convert(t, sample(t, size, func() float64 {
		if next++; next == len(p) {
			next = 0
		}
		return d.draw(g.Stream, p[next], q[next])
	}), d.result), size)
}

// sample returns an array of draws, or one Python float if no size is given.
func sample(t *thread, size value, draw func() float64) value {
	if !object.Given(size) {
		return object.Float(draw())
	}
	out := Zeros(t, nd.Float64, intsOf(t, size)...)
	values := nd.Elements[float64](out)
	for i := range values {
		t.Poll()
		values[i] = draw()
	}
	return Wrap(out)
}

// asDrawn turns a lone draw back into a Python number.
func asDrawn(result, size value) value {
	if s, ok := result.(Scalar); ok && !object.Given(size) {
		return Item(s.Scalar)
	}
	return result
}
