package stdlib

import (
	"slices"

	"warplab/dsl/builtins"
	"warplab/dsl/object"
)

type next = object.Next

func iterator(signature, doc string, start func(t *thread, a args) next) *class {
	return object.NewIterator("itertools."+signature, doc, start)
}

func itertoolsModule(*thread) *module {
	chained := iterator("chain(*iterables)", "Yields the items of each iterable in turn.", chain)
	chained.Define(object.Func("from_iterable(iterables, /)", "Is chain for an iterable of iterables.",
		func(t *thread, a args) value { return &object.Iterator{Class: chained, Next: chain(t, a)} }))
	return object.NewModule("itertools", "Building blocks for iteration.", chained,
		iterator("count(start=0, step=1)", "Counts for ever.", count),
		iterator("cycle(iterable, /)", "Yields the items again and again.", cycle),
		iterator("repeat(object, times=...)", "Yields one object so many times, or for ever.", repeat),
		iterator("accumulate(iterable, func=None, *, initial=None)", "Yields the running sums, or the running results of func.", accumulate),
		iterator("islice(iterable, start, stop=..., step=None, /)", "Yields a slice of an iterable.", islice),
		iterator("takewhile(predicate, iterable, /)", "Yields items until the predicate is false.", takeWhile),
		iterator("dropwhile(predicate, iterable, /)", "Yields the items from the first for which the predicate is false.", dropWhile),
		iterator("filterfalse(predicate, iterable, /)", "Yields the items for which the predicate is false.",
			func(t *thread, a args) next { return builtins.Filter(t, a[0], a[1], false) }),
		iterator("compress(data, selectors)", "Yields the items whose selector is true.", compress),
		iterator("starmap(function, iterable, /)", "Yields function(*item) for each item.", func(t *thread, a args) next {
			function := a[0]
			return mapped(t.Iterate(a[1]), func(t *thread, item value) value { return t.Call(function, t.Collect(item)...) })
		}),
		iterator("zip_longest(*iterables, fillvalue=None)", "Is zip until the longest iterable ends.", zipLongest),
		iterator("pairwise(iterable, /)", "Yields each item with the one after it.", pairwise),
		iterator("batched(iterable, n)", "Yields tuples of n items; the last may be shorter.", batched),
		iterator("groupby(iterable, key=None)", "Yields (key, items) for each run of items with equal keys.", groupBy),
		object.Func("tee(iterable, n=2, /)", "Returns n independent iterators over one iterable.", tee),
	).Define(combinatorics()...)
}

var groupType = object.NewType("itertools.iterator", "Yields the items of a group, or of one branch of tee.")

func mapped(source next, f func(t *thread, item value) value) next {
	return func(t *thread) value {
		if item := source(t); item != nil {
			return f(t, item)
		}
		return nil
	}
}

func ended(*thread) value { return nil }

func chain(t *thread, a args) next {
	sources, current := t.Iterate(a[0]), next(ended)
	return func(t *thread) value {
		for ; ; t.Poll() {
			if item := current(t); item != nil {
				return item
			}
			source := sources(t)
			if source == nil {
				return nil
			}
			current = t.Iterate(source)
		}
	}
}

func count(_ *thread, a args) next {
	n, step := a[0], a[1]
	return func(t *thread) value {
		item := n
		n = t.Binary(object.Add, n, step)
		return item
	}
}

func cycle(t *thread, a args) next {
	source, seen, i := t.Iterate(a[0]), &list{}, -1
	return func(t *thread) value {
		if item := source(t); item != nil {
			seen.Append(t, item)
			return item
		} else if source = ended; len(seen.Items) == 0 {
			return nil
		}
		i = (i + 1) % len(seen.Items)
		return seen.Items[i]
	}
}

func repeat(t *thread, a args) next {
	item := a[0]
	if a[1] == nil {
		return func(*thread) value { return item }
	}
	return object.Counted(t.Int(a[1]), func(int) value { return item })
}

func accumulate(t *thread, a args) next {
	source, function := t.Iterate(a[0]), a[1]
	var total value
	running := mapped(source, func(t *thread, item value) value {
		switch {
		case total == nil:
			total = item
		case function == object.None:
			total = t.Binary(object.Add, total, item)
		default:
			total = t.Call(function, total, item)
		}
		return total
	})
	initial := a[2]
	return func(t *thread) value {
		if total == nil && initial != object.None {
			total = initial
			return total
		}
		return running(t)
	}
}

func islice(t *thread, a args) next {
	bounds := object.Slice{Start: a[1], Stop: a[2], Step: a[3]}
	if a[2] == nil {
		bounds = object.Slice{Stop: a[1]}
	}
	if slices.ContainsFunc(a[1:], func(v value) bool { return object.Given(v) && t.Int(v) < 0 }) {
		panic(object.ValueError.Errorf("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize."))
	}
	const endless = 1 << 61
	wanted, stop, step := t.SliceBounds(bounds, endless)
	source, position, stop := t.Iterate(a[0]), 0, max(stop, wanted)
	return func(t *thread) value {
		for ; position < stop; t.Poll() {
			item := source(t)
			if position++; item == nil {
				stop = 0
			} else if position-1 == wanted {
				wanted += min(step, endless)
				return item
			}
		}
		return nil
	}
}

func takeWhile(t *thread, a args) next {
	test, source := a[0], t.Iterate(a[1])
	return func(t *thread) value {
		if item := source(t); item != nil && t.Truth(t.Call(test, item)) {
			return item
		}
		source = ended
		return nil
	}
}

func dropWhile(t *thread, a args) next {
	test, source := a[0], t.Iterate(a[1])
	return func(t *thread) value {
		item := source(t)
		for ; test != nil && item != nil && t.Truth(t.Call(test, item)); item = source(t) {
			t.Poll()
		}
		test = nil
		return item
	}
}

func compress(t *thread, a args) next {
	data, selectors := t.Iterate(a[0]), t.Iterate(a[1])
	return func(t *thread) value {
		for item := data(t); item != nil; item = data(t) {
			if selector := selectors(t); selector == nil {
				return nil
			} else if t.Poll(); t.Truth(selector) {
				return item
			}
		}
		return nil
	}
}

func zipLongest(t *thread, a args) next {
	sources, fill := builtins.Iterators(t, a[0]), a[1]
	return func(t *thread) value {
		row, found := make(tuple, len(sources)), false
		for i, source := range sources {
			if row[i] = source(t); row[i] == nil {
				row[i], sources[i] = fill, ended
			} else {
				found = true
			}
		}
		if !found {
			return nil
		}
		return row
	}
}

func pairwise(t *thread, a args) next {
	source := t.Iterate(a[0])
	var previous value
	pairs := mapped(source, func(_ *thread, item value) value {
		pair := tuple{previous, item}
		previous = item
		return pair
	})
	return func(t *thread) value {
		if previous == nil {
			if previous = source(t); previous == nil {
				return nil
			}
		}
		return pairs(t)
	}
}

func batched(t *thread, a args) next {
	source, n := t.Iterate(a[0]), t.Int(a[1])
	if n < 1 {
		panic(object.ValueError.Errorf("n must be at least one"))
	}
	return mapped(source, func(t *thread, item value) value {
		batch := &list{}
		for ; item != nil; item = source(t) {
			if batch.Append(t, item); len(batch.Items) == n {
				break
			}
			t.Poll()
		}
		return tuple(batch.Items)
	})
}

func groupBy(t *thread, a args) next {
	source, keyFunction := t.Iterate(a[0]), a[1]
	var item, key, groupKey value // item is read but not yet yielded, or nil
	groups := 0
	peek := func(t *thread) bool {
		if item == nil {
			item = source(t)
			if key = item; item != nil && keyFunction != object.None {
				key = t.Call(keyFunction, item)
			}
		}
		return item != nil
	}
	return func(t *thread) value {
		for groups++; peek(t) && groupKey != nil && t.Same(groupKey, key); {
			item = nil
		}
		if item == nil {
			return nil
		}
		groupKey = key
		group := groups
		return tuple{key, &object.Iterator{Class: groupType, Next: func(t *thread) (member value) {
			if group == groups && peek(t) && t.Same(groupKey, key) {
				member, item = item, nil
			}
			return member
		}}}
	}
}

func tee(t *thread, a args) value {
	type link struct {
		item value
		next *link
	}
	source, first, branches := t.Iterate(a[0]), &link{}, &list{}
	branches.Grow(t, t.Int(a[1]))
	for range t.Int(a[1]) {
		at := first
		branches.Append(t, &object.Iterator{Class: groupType, Next: func(t *thread) value {
			if at.next == nil {
				if at.item = source(t); at.item == nil {
					return nil
				}
				at.next = &link{}
			}
			item := at.item
			at = at.next
			return item
		}})
		t.Poll()
	}
	return tuple(branches.Items)
}
