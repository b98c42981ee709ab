package numpy

import (
	"math"
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func countFunctions() members {
	return members{
		object.Func("bincount(x, /, weights=None, minlength=0)", "Counts how often each of 0, 1, 2, ... occurs.", func(t *thread, a args) value {
			x, length := integersOf(t, a[0]), t.Int(a[2])
			require(x.NDim() == 1, "object too deep for desired array")
			require(length >= 0, "'minlength' must not be negative")
			bins := ints(t, x)
			for _, bin := range bins {
				if bin < 0 {
					panic(object.ValueError.Errorf("'list' argument must have no negative elements"))
				}
				length = max(length, int(min(bin, 1<<60))+1)
			}
			return Wrap(tally(t, bins, length, a[1]))
		}),
		object.Func("histogram(a, bins=10, range=None, density=False, weights=None)", "Returns the count in each bin, and the bins' edges.", histogram),
		object.Func("digitize(x, bins, right=False)", "Returns the bin that each value falls in.", func(t *thread, a args) value {
			edges := vectorOf(t, a[1])
			if !slices.IsSorted(floats(t, edges)) {
				panic(unsupported("digitize with bins that do not ascend"))
			}
			return unbox(searchSorted(t, edges, AsArray(t, a[0]), !t.Truth(a[2])))
		}),
	}
}

// tally counts the bins, or adds up their weights. It skips a bin of -1.
func tally(t *thread, bins []int64, length int, weights value) *nd.Array {
	if !object.Given(weights) {
		out := Zeros(t, nd.Int64, length)
		counts := nd.Elements[int64](out)
		for _, bin := range bins {
			if bin >= 0 {
				counts[bin]++
			}
		}
		return out
	}
	out := Zeros(t, nd.Float64, length)
	totals, amounts := nd.Elements[float64](out), floats(t, AsArray(t, weights))
	require(len(amounts) == len(bins), "The weights and list don't have the same length.")
	for i, bin := range bins {
		if bin >= 0 {
			totals[bin] += amounts[i]
		}
	}
	return out
}

func histogram(t *thread, a args) value {
	x := flat(t, AsArray(t, a[0]))
	edgeArray := binEdges(t, x, a[1], a[2])
	edges, values := floats(t, edgeArray), floats(t, x)
	last := len(edges) - 2
	scale := float64(last+1) / (edges[last+1] - edges[0])
	bins := intVector(t, len(values), func(i int) int64 {
		v := values[i]
		if !(v >= edges[0] && v <= edges[last+1]) {
			return -1
		}
		// Guess as if the bins were even, and search only if that misses.
		if guess := float64((v - edges[0]) * scale); guess >= 0 && guess <= float64(last) {
			if bin := int(guess); v >= edges[bin] && v < edges[bin+1] {
				return int64(bin)
			}
		}
		above, _ := slices.BinarySearch(edges, math.Nextafter(v, math.Inf(1)))
		return int64(min(above-1, last))
	})
	counts := wrap(tally(t, ints(t, bins), last+1, a[4]))
	if object.Given(a[4]) {
		counts = Convert(t, counts, AsArray(t, a[4]).DType)
	}
	if t.Truth(a[3]) {
		widths := Convert(t, diff(t, args{Wrap(edgeArray), object.Int(1), object.Int(0), nil, nil}), nd.Float64)
		counts = calc(t, nd.Divide, calc(t, nd.Divide, counts, widths), reduction{}.run(t, nd.Add, AsArray(t, counts)))
	}
	return object.Tuple{counts, Wrap(edgeArray)}
}

func binEdges(t *thread, x *nd.Array, bins, bounds value) *nd.Array {
	if _, ok := bins.(object.Str); ok {
		panic(unsupported("choosing bins by a named rule"))
	}
	if t.TryIndex(bins) == nil {
		edges := AsArray(t, bins)
		require(edges.NDim() == 1 && edges.Size() > 1, "`bins` must be an integer or a sequence of two edges at least")
		require(slices.IsSorted(floats(t, edges)), "`bins` must increase monotonically, when an array")
		return edges
	}
	require(t.Int(bins) > 0, "`bins` must be positive, when an integer")
	ends := []value{object.Int(0), object.Int(1)}
	if object.Given(bounds) {
		ends = t.Collect(bounds)
		require(len(ends) == 2, "range must hold two numbers")
	} else if x.Size() > 0 {
		ends = []value{reduction{}.run(t, nd.Minimum, x), reduction{}.run(t, nd.Maximum, x)}
	}
	lo, hi := ends[0], ends[1]
	span := t.Float(hi) - t.Float(lo)
	require(math.Abs(span) <= math.MaxFloat64, "range of [%s, %s] is not finite", t.Str(lo), t.Str(hi))
	require(span >= 0, "max must be larger than min in range parameter.")
	if span == 0 {
		lo, hi = t.Binary(object.Sub, lo, object.Float(0.5)), t.Binary(object.Add, hi, object.Float(0.5))
	}
	edges, _ := linspace(t, lo, hi, t.Int(bins)+1, true)
	return cast(t, edges, nd.PromoteWeak(commonType(operandOf(t, lo), operandOf(t, hi), operandOf(t, Wrap(x))), nd.Float64))
}
