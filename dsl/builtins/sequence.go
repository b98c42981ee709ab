package builtins

import (
	"slices"

	"warplab/dsl/object"
)

type list = object.List

func init() {
	object.ListType.Constructor("list(iterable=(), /)", func(t *thread, a args) value {
		return object.NewList(t.Collect(orElse(a[0], object.Tuple{}))...)
	}).Define(searchMethods("list")...).Define(
		object.Method("append(item, /)", "Adds an item at the end.", func(t *thread, l *list, a args) value { l.Append(t, a[0]); return nil }),
		object.Method("extend(iterable, /)", "Adds the items at the end.", func(t *thread, l *list, a args) value { l.Extend(t, a[0]); return nil }),
		object.Method("insert(index, item, /)", "Adds an item before the index.", func(t *thread, l *list, a args) value {
			at, _, _ := t.SliceIndices(object.Slice{Start: t.Index(a[0])}, len(l.Items))
			l.Grow(t, 1)
			l.Items = slices.Insert(l.Items, at, a[1])
			return nil
		}),
		object.Method("pop(index=-1, /)", "Removes and returns an item, by default the last.", pop).
			WithShortcut(func(t *thread, a []value) value {
				if l, ok := a[0].(*list); ok && len(a) == 1 {
					return pop(t, l, args{object.Int(-1)})
				}
				return nil
			}),
		object.Method("remove(value, /)", "Removes the first item that equals the value.", func(t *thread, l *list, a args) value {
			i := t.Find(l.Items, a[0])
			if i < 0 {
				panic(object.ValueError.Errorf("list.remove(x): x not in list"))
			}
			l.DelItem(t, object.Int(i))
			return nil
		}),
		object.Method("clear()", "Removes all items.", func(_ *thread, l *list, _ args) value { l.Items = nil; return nil }),
		object.Method("copy()", "Returns a shallow copy.", func(t *thread, l *list, _ args) value { return object.NewList(t.Collect(l)...) }),
		object.Method("reverse()", "Reverses the list in place.", func(_ *thread, l *list, _ args) value { slices.Reverse(l.Items); return nil }),
		object.Method("sort(*, key=None, reverse=False)", "Sorts the list in place. Equal items keep their order.",
			func(t *thread, l *list, a args) value {
				l.Items = Sort(t, t.Collect(l), a[0], t.Truth(a[1]))
				return nil
			}),
	)
	object.TupleType.Constructor("tuple(iterable=(), /)", func(t *thread, a args) value {
		if same, ok := orElse(a[0], object.Tuple{}).(object.Tuple); ok {
			return same
		}
		return object.Tuple(t.Collect(a[0]))
	}).Define(searchMethods("tuple")...)
	object.RangeType.Constructor("range(start, stop=..., step=1, /)", newRange).Define(searchMethods("range")...).Define(
		object.Getter("start", "The first integer.", func(_ *thread, r object.Range) value { return object.Int(r.Start) }),
		object.Getter("stop", "The bound, which is not included.", func(_ *thread, r object.Range) value { return object.Int(r.Stop) }),
		object.Getter("step", "The distance between integers.", func(_ *thread, r object.Range) value { return object.Int(r.Step) }),
	)
	object.RangeType.New.WithShortcut(func(t *thread, a []value) value {
		if len(a) > 2 {
			return nil
		}
		padded := [3]value{2: object.Int(1)}
		copy(padded[:], a)
		return newRange(t, padded[:])
	})
	object.SliceType.Constructor("slice(start, stop=..., step=None, /)", func(_ *thread, a args) value {
		if a[1] == nil {
			return object.Slice{Start: object.None, Stop: a[0], Step: a[2]}
		}
		return object.Slice{Start: a[0], Stop: a[1], Step: a[2]}
	}).Define(
		object.Getter("start", "The first index, or None.", func(_ *thread, s object.Slice) value { return s.Start }),
		object.Getter("stop", "The bound, or None.", func(_ *thread, s object.Slice) value { return s.Stop }),
		object.Getter("step", "The stride, or None.", func(_ *thread, s object.Slice) value { return s.Step }),
		object.Method("indices(length, /)", "Returns (start, stop, step) for a sequence of that length.", func(t *thread, s object.Slice, a args) value {
			start, stop, step := t.SliceBounds(s, t.Int(a[0]))
			return object.Tuple{object.Int(start), object.Int(stop), object.Int(step)}
		}),
	)
}

func newRange(t *thread, a args) value {
	if a[1] == nil {
		return object.Range{Stop: t.Int64(a[0]), Step: 1}
	}
	r := object.Range{Start: t.Int64(a[0]), Stop: t.Int64(a[1]), Step: t.Int64(a[2])}
	if r.Step == 0 {
		panic(object.ValueError.Errorf("range() arg 3 must not be zero"))
	}
	return r
}

func pop(t *thread, l *list, a args) value {
	if len(l.Items) == 0 {
		panic(object.IndexError.Errorf("pop from empty list"))
	}
	i := t.Position(t.Index(a[0]), len(l.Items), "pop")
	item := l.Items[i]
	if i == 0 && len(l.Items) > 1 { // a list used as a queue need not shift
		l.Items[0], l.Items = object.None, l.Items[1:]
		return item
	}
	copy(l.Items[i:], l.Items[i+1:])
	l.Truncate(len(l.Items) - 1)
	return item
}

// searchMethods returns count and index for a kind of sequence.
func searchMethods(kind string) []member {
	return []member{
		object.Method("count(value, /)", "Returns how many items equal the value.", func(t *thread, self value, a args) value {
			n := 0
			for item := range t.Each(object.Unwrap(self)) {
				if t.Same(item, a[0]) {
					n++
				}
			}
			return object.Int(n)
		}),
		object.Method("index(value, start=None, stop=None, /)", "Returns the position of the first item that equals the value.",
			func(t *thread, self value, a args) value {
				items := t.Items(object.Unwrap(self))
				start, _, count := t.SliceIndices(object.Slice{Start: a[1], Stop: a[2]}, len(items))
				if i := t.Find(items[start:start+count], a[0]); i >= 0 {
					return object.Int(start + i)
				} else if kind == "tuple" {
					panic(object.ValueError.Errorf("tuple.index(x): x not in tuple"))
				}
				panic(object.ValueError.Errorf("%s is not in %s", t.Repr(a[0]), kind))
			}),
	}
}
