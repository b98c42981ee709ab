package builtins

import "warplab/dsl/object"

type set = object.Set

func init() {
	object.SetType.Constructor("set(iterable=(), /)", func(t *thread, a args) value {
		return object.SetOf(t, orElse(a[0], object.Tuple{}))
	}).Define(setQueries()...).Define(
		object.Method("add(item, /)", "Adds an item.", func(t *thread, s *set, a args) value { mutable(s).Add(t, a[0]); return nil }),
		object.Method("discard(item, /)", "Removes an item if it is there.", func(t *thread, s *set, a args) value { mutable(s).Discard(t, a[0]); return nil }),
		object.Method("remove(item, /)", "Removes an item, which must be there.", func(t *thread, s *set, a args) value {
			if !mutable(s).Discard(t, a[0]) {
				panic(object.KeyError.With(a[0]))
			}
			return nil
		}),
		object.Method("pop()", "Removes and returns some item.", func(_ *thread, s *set, _ args) value {
			if item := mutable(s).Pop(); item != nil {
				return item
			}
			panic(object.KeyError.Errorf("pop from an empty set"))
		}),
		object.Method("clear()", "Removes all items.", func(_ *thread, s *set, _ args) value { *mutable(s) = *object.NewSet(); return nil }),
		change("update", "Adds the items of the others.", object.Or),
		change("intersection_update", "Keeps only the items that all the others have.", object.And),
		change("difference_update", "Removes the items of the others.", object.Sub),
		change("symmetric_difference_update", "Keeps the items that just one of the two has.", object.Xor),
	)
	object.FrozenSetType.Constructor("frozenset(iterable=(), /)", func(t *thread, a args) value {
		s := object.SetOf(t, orElse(a[0], object.Tuple{}))
		s.Frozen = true
		return s
	}).Define(setQueries()...)
}

func mutable(s *set) *set {
	if s.Frozen {
		panic(object.TypeError.Errorf("a frozenset cannot be changed"))
	}
	return s
}

func change(name, doc string, op object.Op) member {
	return object.Method(name+"(*others)", doc, func(t *thread, s *set, a args) value {
		for _, other := range a[0].(object.Tuple) {
			mutable(s).Change(t, op, other)
		}
		return nil
	})
}

func copySet(t *thread, s *set, _ args) value { return s.Combine(t, object.Or, object.Tuple{}) }

func setQueries() []member {
	combine := func(name, doc string, op object.Op) member {
		return object.Method(name+"(*others)", doc, func(t *thread, s *set, a args) value {
			others := a[0].(object.Tuple)
			if len(others) == 0 {
				return copySet(t, s, nil)
			}
			for _, other := range others {
				s = s.Combine(t, op, other)
			}
			return s
		})
	}
	compare := func(name, doc string, op object.Op) member {
		return object.Method(name+"(other, /)", doc, func(t *thread, s *set, a args) value { return s.Compare(t, op, object.SetOf(t, a[0])) })
	}
	return []member{
		combine("union", "Returns the items that any of the sets has.", object.Or),
		combine("intersection", "Returns the items that all the sets have.", object.And),
		combine("difference", "Returns the items that none of the others has.", object.Sub),
		combine("symmetric_difference", "Returns the items that just one of the two has.", object.Xor),
		compare("issubset", "Says whether the other has every item of this set.", object.Le),
		compare("issuperset", "Says whether this set has every item of the other.", object.Ge),
		object.Method("isdisjoint(other, /)", "Says whether the two have no item in common.",
			func(t *thread, s *set, a args) value { return object.Bool(s.Combine(t, object.And, a[0]).Len(t) == 0) }),
		object.Method("copy()", "Returns a shallow copy.", copySet),
	}
}
