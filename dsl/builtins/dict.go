package builtins

import "warplab/dsl/object"

type dict = object.Dict

func init() {
	object.DictType.Constructor("dict(source=(), /, **kwargs)", func(t *thread, a args) value { return update(t, object.NewDict(), a) }).Define(
		viewMethod("keys", keysType), viewMethod("values", valuesType), viewMethod("items", itemsType),
		object.Method("get(key, default=None, /)", "Returns the key's value, or the default if it is absent.",
			func(t *thread, d *dict, a args) value { return orElse(d.Get(t, a[0]), a[1]) }),
		object.Method("setdefault(key, default=None, /)", "Returns the key's value, after setting it to the default if it is absent.",
			func(t *thread, d *dict, a args) value {
				if v := d.Get(t, a[0]); v != nil {
					return v
				}
				d.Set(t, a[0], a[1])
				return a[1]
			}),
		object.Method("pop(key, default=..., /)", "Removes a key and returns its value, or the default if it is absent.",
			func(t *thread, d *dict, a args) value {
				if v := orElse(d.Delete(t, a[0]), a[1]); v != nil {
					return v
				}
				panic(object.KeyError.With(a[0]))
			}),
		object.Method("popitem()", "Removes and returns the last (key, value) pair.", func(_ *thread, d *dict, _ args) value {
			if d.Size() == 0 {
				panic(object.KeyError.Errorf("popitem(): dictionary is empty"))
			}
			return object.Pair(d.Pop(true))
		}),
		object.Method("update(source=(), /, **kwargs)", "Adds the entries of a mapping, or (key, value) pairs.",
			func(t *thread, d *dict, a args) value { update(t, d, a); return nil }),
		object.Method("clear()", "Removes all entries.", func(_ *thread, d *dict, _ args) value { d.Clear(); return nil }),
		object.Method("copy()", "Returns a shallow copy.", func(t *thread, d *dict, _ args) value { return d.Copy(t) }),
	)
	object.DictType.Set("fromkeys", &object.ClassMethod{
		Function: object.Method("fromkeys(keys, value=None, /)", "Returns a dict that gives each key the same value.",
			func(t *thread, class *object.Type, a args) value {
				d := t.Call(class)
				for key := range t.Each(a[0]) {
					t.SetItem(d, key, a[1])
				}
				return d
			}),
	})
}

func update(t *thread, d *dict, a args) *dict {
	if a[0] != nil {
		d.Update(t, a[0])
	}
	d.Update(t, a[1])
	return d
}

// view is the result of keys, values or items.
type view struct {
	class *object.Type
	dict  *dict
}

var (
	keysType   = object.NewType("dict_keys", "A live view of a dict's keys.")
	valuesType = object.NewType("dict_values", "A live view of a dict's values.")
	itemsType  = object.NewType("dict_items", "A live view of a dict's (key, value) pairs.")
)

func viewMethod(name string, class *object.Type) member {
	return object.Method(name+"()", class.Doc, func(_ *thread, d *dict, _ args) value { return &view{class, d} })
}

func (v *view) Type() *object.Type { return v.class }
func (v *view) Len(*thread) int    { return v.dict.Size() }

func (v *view) Iterate(t *thread) object.Next {
	switch v.class {
	case valuesType:
		return v.dict.Entries(func(_, item value) value { return item })
	case itemsType:
		return v.dict.Entries(object.Pair)
	}
	return v.dict.Iterate(t)
}

func (v *view) Contains(t *thread, item value) bool {
	switch v.class {
	case valuesType:
		return t.Find(t.Collect(v), item) >= 0
	case itemsType:
		entry, _ := item.(object.Tuple)
		return len(entry) == 2 && v.dict.Get(t, entry[0]) != nil && t.Same(t.GetItem(v.dict, entry[0]), entry[1])
	}
	return v.dict.Get(t, item) != nil
}

func (v *view) Repr(t *thread) string {
	return t.Nested(v, "...", func() string { return v.class.Name + "([" + t.ReprItems(t.Collect(v)) + "])" })
}

// Binary lets keys and items act as sets.
func (v *view) Binary(t *thread, op object.Op, other value, reflected bool) value {
	if v.class == valuesType || t.TryIterate(other) == nil {
		return nil
	}
	left, right := object.SetOf(t, v), object.SetOf(t, other)
	if reflected {
		left, right = right, left
	}
	return left.Binary(t, op, right, false)
}

func (v *view) Compare(t *thread, op object.Op, other value) value {
	_, isSet := other.(*object.Set)
	if o, isView := other.(*view); v.class == valuesType || !isSet && (!isView || o.class == valuesType) {
		return nil
	} else if isView && v.class == itemsType && o.class == itemsType && (op == object.Eq || op == object.Ne) {
		return t.Compare(op, v.dict, o.dict) // the values need not be hashable
	}
	return object.SetOf(t, v).Compare(t, op, object.SetOf(t, other))
}
