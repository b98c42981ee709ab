package numpy

import (
	"math"
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

// integers takes the arguments low, high, size and dtype.
func (g *generator) integers(t *thread, a args, endpoint bool) value {
	low, high, d := a[0], a[1], dtypeOr(t, a[3], nd.Int64)
	if !object.Given(high) {
		low, high = object.Int(0), low
	}
	if d.IsFloat() {
		panic(object.TypeError.Errorf("Unsupported dtype dtype('%s') for random integers", d))
	}
	if sequenceOf(t, low) != nil || sequenceOf(t, high) != nil || low.Type() == ArrayType || high.Type() == ArrayType {
		panic(unsupported("an array of bounds for random integers"))
	}
	low, high = t.Call(object.IntType, low), t.Call(object.IntType, high)
	if !endpoint {
		high = t.Binary(object.Sub, high, object.Int(1))
	}
	var shape []int
	if object.Given(a[2]) {
		shape = intsOf(t, a[2])
	}
	out := Zeros(t, d, shape...)
	if out.Size() == 0 {
		return Wrap(out)
	}
	width, holder := 8*d.Size(), d
	if d == nd.Bool {
		width, holder = 1, nd.Uint8
	}
	require(!t.Less(high, low), "low >= high")
	first, ok := fitInteger(low, holder)
	require(ok, "low is out of bounds for %s", d)
	last, ok := fitInteger(high, holder)
	require(ok && (width > 1 || last.Bits <= 1), "high is out of bounds for %s", d)
	next, base := g.Integers(uint64(last.Int()-first.Int()), width), first.Int()
	for at := 0; at < len(out.Data); at += d.Size() {
		t.Poll()
		out.Store(at, nd.Scalar{DType: d, Bits: uint64(base) + next()})
	}
	if object.Given(a[2]) {
		return Wrap(out)
	}
	return Scalar{out.At(0)}
}

func (g *generator) permutation(t *thread, n int) *nd.Array {
	order := counting(t, n)
	g.Shuffle(nd.Elements[int64](order))
	return order
}

func shuffle(t *thread, g *generator, a args) value {
	order := g.permutation(t, t.Len(a[0]))
	if x, ok := a[0].(*Array); ok {
		check(x.Assign(take(t, x.Array, 0, order)))
		return nil
	}
	items := slices.Clone(t.Collect(a[0]))
	for to, from := range ints(t, order) {
		t.SetItem(a[0], object.Int(to), items[from])
	}
	return nil
}

// choose takes the arguments a, size, replace and p.
func (g *generator) choose(t *thread, a args, shuffle bool) value {
	population, shape := AsArray(t, a[0]), []int(nil)
	require(population.NDim() <= 1 || !g.Legacy, "a must be 1-dimensional")
	var n int
	if population.NDim() == 0 {
		n = t.Int(a[0])
	} else {
		n = population.Shape[0]
	}
	if object.Given(a[1]) {
		shape = intsOf(t, a[1])
	}
	out := Zeros(t, nd.Int64, shape...)
	picks, replace := nd.Elements[int64](out), t.Truth(a[2])
	require(n > 0 || len(picks) == 0, "a cannot be empty unless no samples are taken")
	require(replace || len(picks) <= n, "Cannot take a larger sample than population when replace is False")
	switch {
	case object.Given(a[3]):
		g.chooseWeighted(t, picks, probabilities(t, a[3], n), replace)
	case replace:
		next := g.Integers(uint64(n-1), 64)
		for i := range picks {
			picks[i] = int64(next())
		}
	case g.Legacy:
		copy(picks, ints(t, g.permutation(t, n)))
	default:
		reserveScratch(t, min(n, 50*len(picks)), 16)
		g.Sample(picks, n, shuffle)
	}
	if population.NDim() == 0 {
		return asDrawn(unbox(out), a[1])
	}
	return unbox(take(t, population, 0, out))
}

func probabilities(t *thread, v value, n int) *nd.Array {
	given := AsArray(t, v)
	require(slices.Equal(given.Shape, []int{n}), "a and p must have same size")
	p := clone(t, cast(t, given, nd.Float64))
	require(!slices.ContainsFunc(floats(t, p), func(x float64) bool { return !(x >= 0) }), "probabilities are not non-negative")
	tolerance := math.Sqrt(t.Float(t.GetAttr(floatLimits(nd.PromoteWeak(given.DType, nd.Float64)), "eps")))
	require(math.Abs(t.Float(reduction{}.run(t, nd.Add, p))-1) <= tolerance, "probabilities do not sum to 1")
	return p
}

// chooseWeighted inverts the cumulative distribution. Without replacement, it draws again for the repeats.
func (g *generator) chooseWeighted(t *thread, picks []int64, p *nd.Array, replace bool) {
	require(replace || flatNonzero(t, p).Size() >= len(picks), "Fewer non-zero entries in p than size")
	weights := nd.Elements[float64](p)
	for len(picks) > 0 {
		total := nd.Accumulate(nd.Add, nd.Float64, p, 0)
		cumulative := AsArray(t, calc(t, nd.Divide, Wrap(total), Scalar{total.At(total.Size() - 1)}))
		for _, pick := range ints(t, searchSorted(t, cumulative, AsArray(t, sample(t, object.Int(len(picks)), g.Float64)), true)) {
			if replace || weights[pick] > 0 {
				picks[0], picks, weights[pick] = pick, picks[1:], 0
			}
		}
	}
}
