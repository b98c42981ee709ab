package stdlib

import (
	"slices"

	"warplab/dsl/builtins"
	"warplab/dsl/object"
)

func collectionsModule(*thread) *module {
	return object.NewModule("collections", "More containers.", defaultDictClass(), counterClass(), orderedDictClass(), dequeClass(),
		object.Func("namedtuple(typename, field_names, *, defaults=None)", "Returns a class of tuples whose items have names.", namedTuple))
}

// dictMethod declares a method of a class that derives from dict.
func dictMethod(signature, doc string, fn func(t *thread, self *object.Instance, d *dict, a args) value) member {
	return object.Method(signature, doc, func(t *thread, self *object.Instance, a args) value {
		d, ok := self.Base.(*dict)
		if !ok {
			panic(object.TypeError.Errorf("a dict is required, not '%s'", object.TypeName(self)))
		}
		return fn(t, self, d, a)
	})
}

// dictClass returns a subclass of dict whose copy and | keep the class.
func dictClass(name, doc string, members ...member) *class {
	clone := func(t *thread, self *object.Instance, d *dict, _ args) value {
		return &object.Instance{Class: self.Class, Attrs: *self.Attrs.Copy(t), Base: d.Copy(t)}
	}
	return openClass("collections."+name, doc, object.DictType).Define(
		dictMethod("copy()", "Returns a shallow copy.", clone),
		dictMethod("__or__(other, /)", "Merges.", func(t *thread, self *object.Instance, d *dict, a args) value {
			return t.InPlace(object.Or, clone(t, self, d, nil), a[0])
		}),
	).Define(members...)
}

func defaultDictClass() *class {
	return dictClass("defaultdict", "A dict that calls a function for the value of a missing key.",
		dictMethod("__init__(default_factory=None, /, *args, **kwargs)", "Keeps the function.", func(t *thread, self *object.Instance, d *dict, a args) value {
			if a[0] != object.None && !object.IsCallable(a[0]) {
				panic(object.TypeError.Errorf("first argument must be callable or None"))
			}
			self.Attrs.SetStr("default_factory", a[0])
			d.Update(t, forward(t, object.DictType, a[1], a[2]))
			return nil
		}),
		dictMethod("__missing__(key, /)", "Adds the key.", func(t *thread, self *object.Instance, _ *dict, a args) value {
			factory := self.Attrs.GetStr("default_factory")
			if !object.Given(factory) {
				panic(object.KeyError.With(a[0]))
			}
			v := t.Call(factory)
			t.SetItem(self, a[0], v)
			return v
		}),
		dictMethod("__repr__()", "Shows it.", func(t *thread, self *object.Instance, d *dict, _ args) value {
			return str(self.Class.Name + "(" + t.ReprItems(tuple{orElse(self.Attrs.GetStr("default_factory"), object.None), d}) + ")")
		}),
	)
}

func dictRepr(t *thread, self *object.Instance, d *dict, _ args) value {
	if d.Size() == 0 {
		return str(self.Class.Name + "()")
	}
	return str(t.Nested(self, "...", func() string { return self.Class.Name + "(" + t.Repr(d) + ")" }))
}

func orderedDictClass() *class {
	return dictClass("OrderedDict", "A dict whose order can be changed, and counts in comparisons.",
		dictMethod("__repr__()", "Shows it.", dictRepr),
		dictMethod("__eq__(other, /)", "Compares.", func(t *thread, self *object.Instance, d *dict, a args) value {
			ordered := t.IsInstance(a[0], t.Import("collections").Get("OrderedDict"))
			return object.Bool(t.Equal(d, object.Unwrap(a[0])) && (!ordered || t.Equal(tuple(t.Collect(self)), tuple(t.Collect(a[0])))))
		}),
		dictMethod("popitem(last=True)", "Removes and returns the last or the first pair.", func(t *thread, _ *object.Instance, d *dict, a args) value {
			last := t.Truth(a[0])
			if d.Size() == 0 {
				panic(object.KeyError.Errorf("dictionary is empty"))
			}
			key, v := d.Pop(last)
			return tuple{key, v}
		}),
		dictMethod("move_to_end(key, last=True)", "Moves a key to the end, or to the start.", func(t *thread, _ *object.Instance, d *dict, a args) value {
			v, rest := t.GetItem(d, a[0]), object.NewDict()
			if d.Delete(t, a[0]); !t.Truth(a[1]) {
				*rest, *d = *d, *rest
			}
			d.Set(t, a[0], v)
			d.Update(t, rest)
			return nil
		}),
	)
}

func countOf(t *thread, d *dict, key value) value { return orElse(d.Get(t, key), object.Int(0)) }

func tally(op object.Op) func(*thread, *object.Instance, *dict, args) value {
	return func(t *thread, _ *object.Instance, d *dict, a args) value {
		for _, source := range a {
			if counts, ok := object.Unwrap(source).(*dict); ok {
				for key, n := range counts.All() {
					d.Set(t, key, t.Binary(op, countOf(t, d, key), n))
				}
			} else if source != object.None {
				for key := range t.Each(source) {
					d.Set(t, key, t.Binary(op, countOf(t, d, key), object.Int(1)))
				}
			}
		}
		return nil
	}
}

func mostCommon(t *thread, d *dict) []value {
	count := object.Func("count(pair, /)", "", func(_ *thread, a args) value { return a[0].(tuple)[1] })
	return builtins.Sort(t, t.Collect(t.CallMethod(d, "items")), count, true)
}

func counterClass() *class {
	c := dictClass("Counter", "A dict that counts: a missing key has the value 0.",
		dictMethod("__init__(iterable=None, /, **counts)", "Counts the items.", tally(object.Add)),
		dictMethod("update(iterable=None, /, **counts)", "Adds items or counts.", tally(object.Add)),
		dictMethod("subtract(iterable=None, /, **counts)", "Subtracts items or counts.", tally(object.Sub)),
		dictMethod("__missing__(key, /)", "Returns 0.", func(*thread, *object.Instance, *dict, args) value { return object.Int(0) }),
		dictMethod("__delitem__(key, /)", "Removes a key.", func(t *thread, _ *object.Instance, d *dict, a args) value { d.Delete(t, a[0]); return nil }),
		dictMethod("total()", "Returns the sum of the counts.", func(t *thread, _ *object.Instance, d *dict, _ args) value {
			return t.Call(t.Builtin("sum"), t.CallMethod(d, "values"))
		}),
		dictMethod("most_common(n=None)", "Lists (item, count) pairs, the most common first.", func(t *thread, _ *object.Instance, d *dict, a args) value {
			pairs := mostCommon(t, d)
			if a[0] != object.None {
				pairs = pairs[:min(max(t.Int(a[0]), 0), len(pairs))]
			}
			return object.NewList(pairs...)
		}),
		dictMethod("elements()", "Yields each item as often as it is counted.", func(t *thread, _ *object.Instance, d *dict, _ args) value {
			items := &list{}
			for key, n := range d.All() {
				items.Extend(t, t.Binary(object.Mul, tuple{key}, n))
			}
			return t.Iter(items)
		}),
		dictMethod("__repr__()", "Shows it.", func(t *thread, self *object.Instance, d *dict, _ args) value {
			t.Catch(object.TypeError, func() { d = t.Call(object.DictType, tuple(mostCommon(t, d))).(*dict) })
			return dictRepr(t, self, d, nil)
		}),
	)
	return c.Define(counterOperators(c)...)
}

// pairedCounts calls visit with both counts of each key that either counter has.
func pairedCounts(t *thread, a, b *dict, visit func(key, x, y value)) {
	for key := range t.Each(t.Binary(object.Or, a, b)) {
		visit(key, countOf(t, a, key), countOf(t, b, key))
	}
}

func counterOperators(c *class) (members []member) {
	binary := func(name string, compute func(t *thread, self *object.Instance, d, other *dict) value) {
		members = append(members, dictMethod(name+"(other, /)", "Works count by count.", func(t *thread, self *object.Instance, d *dict, a args) value {
			if other, ok := object.Unwrap(a[0]).(*dict); ok && t.IsInstance(a[0], c) {
				return compute(t, self, d, other)
			}
			return object.NotImplemented
		}))
	}
	for _, op := range []object.Op{object.Add, object.Sub, object.Or, object.And} {
		binary(specialName(op), func(t *thread, _ *object.Instance, d, other *dict) value {
			return &object.Instance{Class: c, Base: combineCounts(t, op, d, other)}
		})
		binary("__i"+op.Name()+"__", func(t *thread, self *object.Instance, d, other *dict) value {
			*d = *combineCounts(t, op, d, other)
			return self
		})
	}
	for _, op := range slices.Concat(orderings, []object.Op{object.Eq}) {
		binary(specialName(op), func(t *thread, _ *object.Instance, d, other *dict) value {
			var below, above bool
			pairedCounts(t, d, other, func(_, x, y value) { below, above = below || t.Less(x, y), above || t.Less(y, x) })
			return object.Bool((!below || object.Ordered(op, 0, 1)) && (!above || object.Ordered(op, 1, 0)) && (below || above || object.Ordered(op, 0, 0)))
		})
	}
	for name, op := range map[string]object.Op{"__pos__": object.Add, "__neg__": object.Sub} {
		members = append(members, dictMethod(name+"()", "Keeps the counts of one sign.", func(t *thread, _ *object.Instance, d *dict, _ args) value {
			return &object.Instance{Class: c, Base: combineCounts(t, op, object.NewDict(), d)}
		}))
	}
	return members
}

// combineCounts keeps only positive counts. Or takes the larger and And the smaller.
func combineCounts(t *thread, op object.Op, a, b *dict) *dict {
	result := object.NewDict()
	pairedCounts(t, a, b, func(key, x, y value) {
		if op == object.Add || op == object.Sub {
			x = t.Binary(op, x, y)
		} else if t.Less(x, y) == (op == object.Or) {
			x = y
		}
		if t.Less(object.Int(0), x) {
			result.Set(t, key, x)
		}
	})
	return result
}
