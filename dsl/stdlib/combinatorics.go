package stdlib

import (
	"slices"

	"warplab/dsl/object"
)

func combinatorics() []member {
	return []member{
		iterator("product(*iterables, repeat=1)", "Yields every way to take one item from each iterable.", product),
		iterator("permutations(iterable, r=None)", "Yields every way to pick r items in order.", permutations),
		iterator("combinations(iterable, r)", "Yields every way to pick r items.",
			func(t *thread, a args) next { return combinations(t, a, 1) }),
		iterator("combinations_with_replacement(iterable, r)", "Yields every way to pick r items, some perhaps again.",
			func(t *thread, a args) next { return combinations(t, a, 0) }),
	}
}

// picks yields pool(i)[indices[i]] for each i, and then calls advance for the next indices.
func picks(indices []int, possible bool, pool func(i int) []value, advance func() bool) next {
	return func(*thread) value {
		if !possible {
			return nil
		}
		row := make(tuple, len(indices))
		for i, index := range indices {
			row[i] = pool(i)[index]
		}
		possible = advance()
		return row
	}
}

// ascending returns n indices that start at 0 and grow by step.
func ascending(t *thread, n, step int) []int {
	if n < 0 {
		panic(object.ValueError.Errorf("r must be non-negative"))
	}
	t.ReserveItems(n)
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i * step
	}
	return indices
}

func product(t *thread, a args) next {
	var pools [][]value
	for _, iterable := range a[0].(tuple) {
		pools = append(pools, t.Collect(iterable))
	}
	indices := ascending(t, t.Int(t.Binary(object.Mul, object.Int(len(pools)), a[1])), 0)
	pool := func(i int) []value { return pools[i%len(pools)] }
	possible := len(indices) == 0 || !slices.ContainsFunc(pools, func(p []value) bool { return len(p) == 0 })
	return picks(indices, possible, pool, func() bool {
		for i := len(indices) - 1; i >= 0; i-- {
			if indices[i]++; indices[i] < len(pool(i)) {
				return true
			}
			indices[i] = 0
		}
		return false
	})
}

// combinations keeps each index at least gap above the one before.
func combinations(t *thread, a args, gap int) next {
	pool, indices := t.Collect(a[0]), ascending(t, t.Int(a[1]), gap)
	r := len(indices)
	return picks(indices, r == 0 || indices[r-1] < len(pool), func(int) []value { return pool }, func() bool {
		for i := r - 1; i >= 0; i-- {
			if indices[i]++; indices[i]+gap*(r-1-i) < len(pool) {
				for ; i+1 < r; i++ {
					indices[i+1] = indices[i] + gap
				}
				return true
			}
		}
		return false
	})
}

func permutations(t *thread, a args) next {
	pool := t.Collect(a[0])
	r := len(pool)
	if a[1] != object.None {
		r = len(ascending(t, t.Int(a[1]), 0))
	}
	order := ascending(t, max(len(pool), r), 1)
	// With the unused indices in descending order, the next permutation of all changes the first r.
	return picks(order[:r], r <= len(pool), func(int) []value { return pool }, func() bool {
		slices.Reverse(order[r:])
		i := len(order) - 2
		for i >= 0 && order[i] > order[i+1] {
			i--
		}
		if i < 0 {
			return false
		}
		slices.Reverse(order[i+1:])
		j, _ := slices.BinarySearch(order[i+1:], order[i])
		order[i], order[i+1+j] = order[i+1+j], order[i]
		return true
	})
}
