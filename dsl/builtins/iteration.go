package builtins

import (
	"math"
	"slices"

	"warplab/dsl/object"
)

var iteration = []member{
	object.Func("iter(iterable, sentinel=..., /)", "Returns an iterator; with a sentinel, over the results of a function until that value.", newIterator),
	object.Func("next(iterator, default=..., /)", "Returns an iterator's next item, or the default at its end.", next),
	object.Func("all(iterable, /)", "Says whether every item is true.", func(t *thread, a args) value { return object.Bool(!finds(t, a[0], false)) }),
	object.Func("any(iterable, /)", "Says whether some item is true.", func(t *thread, a args) value { return object.Bool(finds(t, a[0], true)) }),
	object.Func("sum(iterable, /, start=0)", "Adds the items to start.", sum),
	extreme("min", "smallest", object.Lt), extreme("max", "largest", object.Gt),
	object.Func("sorted(iterable, /, *, key=None, reverse=False)", "Returns the items as a new list in ascending order. Equal items keep their order.",
		func(t *thread, a args) value { return object.NewList(Sort(t, t.Collect(a[0]), a[1], t.Truth(a[2]))...) }),
}

var (
	enumerateType = object.NewIterator("enumerate(iterable, start=0)", "Yields (index, item) pairs.", enumerate)
	zipType       = object.NewIterator("zip(*iterables, strict=False)", "Yields tuples with one item of each iterable, until the shortest ends.", zip)
	mapType       = object.NewIterator("map(function, iterable, /, *iterables)", "Yields the function's result for each item.", mapItems)
	filterType    = object.NewIterator("filter(function, iterable, /)", "Yields the items for which the function is true.",
		func(t *thread, a args) object.Next { return Filter(t, a[0], a[1], true) })
	reversedType = object.NewIterator("reversed(sequence, /)", "Yields the items from last to first.", reversed)
	callsType    = object.NewType("callable_iterator", "Yields a function's results until a sentinel.")
)

func newIterator(t *thread, a args) value {
	function, sentinel := a[0], a[1]
	if sentinel == nil {
		return t.Iter(function)
	}
	return &object.Iterator{Class: callsType, Next: func(t *thread) value {
		if function != nil {
			if item := t.Call(function); !t.Same(item, sentinel) {
				return item
			}
		}
		function = nil
		return nil
	}}
}

func next(t *thread, a args) value {
	if a[1] == nil {
		if item := t.CallSpecial(a[0], "__next__"); item != nil {
			return item
		}
	}
	step := t.AsNext(a[0])
	if step == nil {
		panic(object.TypeError.Errorf("'%s' object is not an iterator", object.TypeName(a[0])))
	}
	if item := orElse(step(t), a[1]); item != nil {
		return item
	}
	if generator, ok := a[0].(interface{ Stop() *object.Exception }); ok {
		panic(generator.Stop())
	}
	panic(object.StopIteration.With())
}

func finds(t *thread, iterable value, truth bool) bool {
	for item := range t.Each(iterable) {
		if t.Truth(item) == truth {
			return true
		}
	}
	return false
}

// sum adds floats with Neumaier's compensation, as CPython does since 3.12.
func sum(t *thread, a args) value {
	if _, ok := a[1].(object.Str); ok {
		panic(object.TypeError.Errorf("sum() can't sum strings [use ''.join(seq) instead]"))
	}
	next := t.Iterate(a[0])
	total, item := a[1], next(t)
	if n, ok := total.(object.Int); ok {
		if total, item = sumInts(t, n, item, next); item != nil {
			total, item = t.Binary(object.Add, total, item), next(t)
		}
	}
	if x, ok := total.(object.Float); ok {
		total, item = sumFloats(t, float64(x), item, next)
	}
	for ; item != nil; item = next(t) {
		t.Poll()
		total = t.Binary(object.Add, total, item)
	}
	return total
}

// sumInts adds until the items end or one does not fit, which it returns.
func sumInts(t *thread, total object.Int, item value, next object.Next) (result, pending value) {
	for ; item != nil; item = next(t) {
		t.Poll()
		n, small := item.(object.Int)
		if b, ok := item.(object.Bool); ok {
			n, small = t.Index(b).(object.Int), true
		}
		added, fits := object.IntOp(object.Add, int64(total), int64(n))
		if !small || !fits {
			break
		}
		total = object.Int(added)
	}
	return total, item
}

func sumFloats(t *thread, total float64, item value, next object.Next) (result, pending value) {
	lost := 0.0
	for ; item != nil; item = next(t) {
		t.Poll()
		if x, ok := item.(object.Float); ok {
			large, small := total, float64(x)
			if math.Abs(large) < math.Abs(small) {
				large, small = small, large
			}
			total += float64(x)
			lost += (large - total) + small
		} else if _, ok := item.(object.Int); ok || item.Type() == object.BoolType {
			total += t.Float(item)
		} else {
			break
		}
	}
	if lost != 0 && !math.IsInf(lost, 0) && !math.IsNaN(lost) {
		total += lost
	}
	return object.Float(total), item
}

func extreme(name, adjective string, beats object.Op) member {
	doc := "Returns the " + adjective + " of several arguments, or of the items of one. Of equals it is the first."
	general := object.Func(name+"(*items, key=None, default=...)", doc, func(t *thread, a args) value {
		source := a[0]
		if items := a[0].(object.Tuple); len(items) == 0 {
			panic(object.TypeError.Errorf("%s expected at least 1 argument, got 0", name))
		} else if len(items) == 1 {
			source = items[0]
		} else if a[2] != nil {
			panic(object.TypeError.Errorf("Cannot specify a default for %s() with multiple positional arguments", name))
		}
		var best, bestKey value
		for item := range t.Each(source) {
			if key := KeyOf(t, a[1], item); best == nil || t.Truth(t.Compare(beats, key, bestKey)) {
				best, bestKey = item, key
			}
		}
		if best = orElse(best, a[2]); best == nil {
			panic(object.ValueError.Errorf("%s() iterable argument is empty", name))
		}
		return best
	})
	return general.WithShortcut(func(t *thread, a []value) value {
		if len(a) != 2 {
			return nil
		}
		x, small := a[0].(object.Int)
		if y, both := a[1].(object.Int); small && both && object.Ordered(beats, y, x) {
			return a[1]
		} else if small && both {
			return a[0]
		} else if t.Truth(t.Compare(beats, a[1], a[0])) {
			return a[1]
		}
		return a[0]
	})
}

// KeyOf applies a key function, which may be None.
func KeyOf(t *thread, key, item value) value {
	if key == object.None {
		return item
	}
	return t.Call(key, item)
}

func enumerate(t *thread, a args) object.Next {
	next, index := t.Iterate(a[0]), t.Int64(a[1])-1
	return func(t *thread) value {
		item := next(t)
		if item == nil {
			return nil
		}
		index++
		return object.Pair(t.BoxInt(index), item)
	}
}

// Iterators starts an iteration over each item of a tuple.
func Iterators(t *thread, iterables value) []object.Next {
	var all []object.Next
	for _, iterable := range iterables.(object.Tuple) {
		all = append(all, t.Iterate(iterable))
	}
	return all
}

func zip(t *thread, a args) object.Next {
	sources, strict := Iterators(t, a[0]), t.Truth(a[1])
	row := make(object.Tuple, len(sources))
	return func(t *thread) value {
		for i, next := range sources {
			if row[i] = next(t); row[i] == nil {
				if strict {
					checkAllEnded(t, sources, i)
				}
				return nil
			}
		}
		switch len(row) {
		case 0:
			return nil
		case 2:
			return object.Pair(row[0], row[1])
		}
		return slices.Clone(row)
	}
}

func checkAllEnded(t *thread, sources []object.Next, ended int) {
	fail := func(i int, relation string) {
		if i == 1 {
			panic(object.ValueError.Errorf("zip() argument 2 is %s than argument 1", relation))
		}
		panic(object.ValueError.Errorf("zip() argument %d is %s than arguments 1-%d", i+1, relation, i))
	}
	if ended > 0 {
		fail(ended, "shorter")
	}
	for i := 1; i < len(sources); i++ {
		if sources[i](t) != nil {
			fail(i, "longer")
		}
	}
}

func mapItems(t *thread, a args) object.Next {
	function, sources := a[0], Iterators(t, append(object.Tuple{a[1]}, a[2].(object.Tuple)...))
	return func(t *thread) value {
		row := make([]value, len(sources))
		for i, next := range sources {
			if row[i] = next(t); row[i] == nil {
				return nil
			}
		}
		return t.Call(function, row...)
	}
}

// Filter yields the items for which the test, or with None the item itself, has the wanted truth.
func Filter(t *thread, test, iterable value, wanted bool) object.Next {
	next := t.Iterate(iterable)
	return func(t *thread) value {
		for item := next(t); item != nil; item = next(t) {
			if t.Poll(); t.Truth(KeyOf(t, test, item)) == wanted {
				return item
			}
		}
		return nil
	}
}

func reversed(t *thread, a args) object.Next {
	if result := t.CallSpecial(a[0], "__reversed__"); result != nil {
		return t.Iterate(result)
	}
	sequence := a[0]
	switch x := object.Unwrap(sequence).(type) {
	case object.Range:
		return t.Iterate(x.GetItem(t, object.Slice{Start: object.None, Stop: object.None, Step: object.Int(-1)}))
	case *object.Dict, *view:
		sequence = object.Tuple(t.Collect(x))
	default:
		if t.LookupAttr(sequence, "__getitem__") == nil {
			panic(object.TypeError.Errorf("'%s' object is not reversible", object.TypeName(sequence)))
		}
	}
	i := t.Len(sequence)
	return func(t *thread) value {
		if i--; i < 0 || i >= t.Len(sequence) {
			i = 0
			return nil
		}
		return t.GetItem(sequence, object.Int(i))
	}
}
