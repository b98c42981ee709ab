package builtins

import (
	"slices"
	"sort"

	"warplab/dsl/object"
)

// Sort sorts items in place, stably, by a key function or None. It returns items.
func Sort(t *thread, items []value, key value, reverse bool) []value {
	t.Reserve(int64(len(items)) * 64)
	if reverse { // reversing before and after keeps equal items in order
		defer slices.Reverse(items)
	}
	keys := slices.Clone(items)
	for i, item := range items {
		t.Poll()
		keys[i] = KeyOf(t, key, item)
	}
	if reverse {
		slices.Reverse(items)
		slices.Reverse(keys)
	}
	_ = sortBy(t, items, keys, func(a, b object.Int) bool { return a < b }) ||
		sortBy(t, items, keys, func(a, b object.Float) bool { return a < b }) ||
		sortBy(t, items, keys, func(a, b object.Str) bool { return a < b }) ||
		sortBy(t, items, keys, t.Less)
	return items
}

type keyed[K any] struct {
	key      K
	position int
}

// sortBy sorts if every key is a K, and reports whether it did.
func sortBy[K any](t *thread, items, keys []value, less func(a, b K) bool) bool {
	if slices.ContainsFunc(keys, func(key value) bool { _, ok := key.(K); return !ok }) {
		return false
	}
	order := make([]keyed[K], len(keys))
	for i, key := range keys {
		order[i] = keyed[K]{key.(K), i}
	}
	mergeSort(t, order, make([]keyed[K], len(order)/2), less)
	unsorted := keys
	copy(unsorted, items)
	for i, entry := range order {
		items[i] = unsorted[entry.position]
	}
	return true
}

// mergeSort asks only "less", as Python does, and about n log n times. The
// standard library's stable sort needs a three-way comparison and is several times slower.
func mergeSort[K any](t *thread, items, scratch []keyed[K], less func(a, b K) bool) {
	if t.Poll(); len(items) < 64 {
		insertionSort(items, less)
		return
	}
	middle := len(items) / 2
	mergeSort(t, items[:middle], scratch, less)
	mergeSort(t, items[middle:], scratch, less)
	if !less(items[middle].key, items[middle-1].key) {
		return
	}
	left, right, out := scratch[:copy(scratch, items[:middle])], items[middle:], 0
	for ; len(left) > 0 && len(right) > 0; out++ {
		if less(right[0].key, left[0].key) {
			items[out], right = right[0], right[1:]
		} else {
			items[out], left = left[0], left[1:]
		}
	}
	copy(items[out:], left)
}

// insertionSort makes the comparisons that CPython makes for a short list, so that
// keys with no total order, such as NaNs, end up in the same places.
func insertionSort[K any](items []keyed[K], less func(a, b K) bool) {
	if len(items) < 2 {
		return
	}
	run, descending := 2, less(items[1].key, items[0].key)
	for run < len(items) && less(items[run].key, items[run-1].key) == descending {
		run++
	}
	if descending {
		slices.Reverse(items[:run])
	}
	for i := run; i < len(items); i++ {
		item := items[i]
		at := sort.Search(i, func(j int) bool { return less(item.key, items[j].key) })
		copy(items[at+1:i+1], items[at:i])
		items[at] = item
	}
}
