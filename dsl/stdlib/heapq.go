package stdlib

import (
	"sort"

	"warplab/dsl/builtins"
	"warplab/dsl/object"
)

// heap moves items as CPython does, since programs can see the list. It reaches
// them through the thread because a comparison may change the list.
type heap struct {
	t *thread
	*list
}

func heapOf(t *thread, v value) heap {
	l, ok := object.Unwrap(v).(*list)
	if !ok {
		panic(object.TypeError.Errorf("argument 1 must be list, not %s", object.TypeName(v)))
	}
	return heap{t, l}
}

func (h heap) less(i, j int) bool {
	size := len(h.Items)
	result := h.t.Less(h.Items[i], h.Items[j])
	if len(h.Items) != size {
		panic(object.RuntimeError.Errorf("list changed size during iteration"))
	}
	return result
}

func (h heap) swap(i, j int) { h.Items[i], h.Items[j] = h.Items[j], h.Items[i] }

// rise moves item i up, but not above top.
func (h heap) rise(top, i int) {
	for ; i > top && h.less(i, (i-1)/2); i = (i - 1) / 2 {
		h.swap(i, (i-1)/2)
	}
}

// sink moves an item down to a leaf and then up to its place, which takes fewer comparisons.
func (h heap) sink(top int) {
	i := top
	for child := 2*i + 1; child < len(h.Items); i, child = child, 2*child+1 {
		if child+1 < len(h.Items) && !h.less(child, child+1) {
			child++
		}
		h.swap(i, child)
	}
	h.rise(top, i)
}

func (h heap) replace(item value) value {
	if len(h.Items) == 0 {
		panic(object.IndexError.Errorf("index out of range"))
	}
	item, h.Items[0] = h.Items[0], item
	h.sink(0)
	return item
}

func heapqModule(*thread) *module {
	extremes := func(name, adjective string, reverse bool) member {
		return object.Func(name+"(n, iterable, key=None)", "Lists the n "+adjective+" items.", func(t *thread, a args) value {
			items := builtins.Sort(t, t.Collect(a[1]), a[2], reverse)
			return object.NewList(items[:min(max(t.Int(a[0]), 0), len(items))]...)
		})
	}
	return object.NewModule("heapq", "Lists as priority queues, with the smallest item first.",
		extremes("nsmallest", "smallest", false), extremes("nlargest", "largest", true),
		object.Func("heappush(heap, item, /)", "Adds an item.", func(t *thread, a args) value {
			h := heapOf(t, a[0])
			h.Append(t, a[1])
			h.rise(0, len(h.Items)-1)
			return nil
		}),
		object.Func("heappop(heap, /)", "Removes and returns the smallest item.", func(t *thread, a args) value {
			h := heapOf(t, a[0])
			if len(h.Items) == 0 {
				return h.replace(nil)
			}
			last := h.Items[len(h.Items)-1]
			if h.Truncate(len(h.Items) - 1); len(h.Items) == 0 {
				return last
			}
			return h.replace(last)
		}),
		object.Func("heapreplace(heap, item, /)", "Is heappop and then heappush.", func(t *thread, a args) value { return heapOf(t, a[0]).replace(a[1]) }),
		object.Func("heappushpop(heap, item, /)", "Is heappush and then heappop.", func(t *thread, a args) value {
			if h := heapOf(t, a[0]); len(h.Items) > 0 && t.Less(h.Items[0], a[1]) {
				return h.replace(a[1])
			}
			return a[1]
		}),
		object.Func("heapify(heap, /)", "Rearranges a list into a heap.", func(t *thread, a args) value {
			h := heapOf(t, a[0])
			for i := len(h.Items)/2 - 1; i >= 0; i-- {
				t.Poll()
				h.sink(i)
			}
			return nil
		}),
	)
}

func bisectModule(*thread) *module {
	const parameters = "(a, x, lo=0, hi=None, *, key=None)"
	m := object.NewModule("bisect", "Searches in sorted lists.")
	for _, side := range []struct{ suffix, where string }{{"", "after"}, {"_right", "after"}, {"_left", "before"}} {
		after := side.where == "after"
		m.Define(
			object.Func("bisect"+side.suffix+parameters, "Returns where x belongs, "+side.where+" its equals.",
				func(t *thread, a args) value { return bisect(t, a, a[1], after) }),
			object.Func("insort"+side.suffix+parameters, "Inserts x where it belongs, "+side.where+" its equals.",
				func(t *thread, a args) value {
					return t.CallMethod(a[0], "insert", bisect(t, a, builtins.KeyOf(t, a[4], a[1]), after), a[1])
				}),
		)
	}
	return m
}

func bisect(t *thread, a args, x value, after bool) value {
	low, high := t.Int(a[2]), t.Len(a[0])
	if a[3] != object.None {
		high = t.Int(a[3])
	}
	if low < 0 {
		panic(object.ValueError.Errorf("lo must be non-negative"))
	}
	return object.Int(low + sort.Search(max(high, low)-low, func(i int) bool {
		key := builtins.KeyOf(t, a[4], t.GetItem(a[0], object.Int(low+i)))
		if after {
			return t.Less(x, key)
		}
		return !t.Less(key, x)
	}))
}
