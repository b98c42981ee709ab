package stdlib

import (
	"slices"
	"strings"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

// field is one field of a dataclass. fallback and factory may be nil.
type field struct {
	name                               string
	hint, fallback, factory            value
	init, shown, compared, keywordOnly bool
}

var (
	fieldType   = object.NewType("dataclasses.Field", "One field of a dataclass.")
	frozenError = object.NewException("dataclasses.FrozenInstanceError", "A field of a frozen dataclass was assigned.", object.AttributeError)
)

func init() {
	fieldType.Define(
		object.Getter("name", "The field's name.", func(_ *thread, f *field) value { return str(f.name) }),
		object.Getter("type", "The field's annotation.", func(_ *thread, f *field) value { return f.hint }),
	)
}

func (*field) Type() *class { return fieldType }

const fieldsAttribute = "__dataclass_fields__"

type dataclassOptions struct{ init, repr, eq, order, hash, frozen, keywordOnly, slots bool }

func dataclassesModule(*thread) *module {
	return object.NewModule("dataclasses", "Classes whose methods follow from their annotated fields.", frozenError,
		object.Func("dataclass(cls=None, /, *, init=True, repr=True, eq=True, order=False, unsafe_hash=False, frozen=False, kw_only=False, slots=False)",
			"Gives a class __init__, __repr__ and __eq__.", func(t *thread, a args) value {
				on := func(i int) bool { return t.Truth(a[i]) }
				options := dataclassOptions{on(1), on(2), on(3), on(4), on(5), on(6), on(7), on(8)}
				if a[0] != object.None {
					return options.apply(t, a[0])
				}
				return decorator(options.apply)
			}),
		object.Func("field(*, default=..., default_factory=..., init=True, repr=True, compare=True, kw_only=False)", "Gives a field options.",
			func(t *thread, a args) value {
				return &field{hint: object.None, fallback: a[0], factory: a[1], init: t.Truth(a[2]), shown: t.Truth(a[3]), compared: t.Truth(a[4]), keywordOnly: t.Truth(a[5])}
			}),
		object.Func("is_dataclass(obj)", "Says whether this is a dataclass or an instance of one.",
			func(t *thread, a args) value { return object.Bool(t.LookupAttr(a[0], fieldsAttribute) != nil) }),
		object.Func("fields(class_or_instance)", "Returns the fields.",
			func(t *thread, a args) value {
				return tuple(object.Values(fieldsOf(t, a[0]), func(f *field) value { return f }))
			}),
		object.Func("replace(obj, /, **changes)", "Returns a copy with some fields changed.",
			func(t *thread, a args) value {
				return replaceFields(t, a[0], names(fieldsOf(t, a[0]), func(f *field) bool { return f.init }), a[1])
			}),
		object.Func("asdict(obj)", "Returns the fields as a dict, and so on for the dataclasses inside.",
			func(t *thread, a args) value { fieldsOf(t, a[0]); return flatten(t, a[0], true) }),
		object.Func("astuple(obj)", "Returns the fields as a tuple, and so on for the dataclasses inside.",
			func(t *thread, a args) value { fieldsOf(t, a[0]); return flatten(t, a[0], false) }),
	)
}

func fieldsOf(t *thread, v value) (fields []*field) {
	all, ok := t.LookupAttr(v, fieldsAttribute).(*dict)
	if !ok {
		panic(object.TypeError.Errorf("must be called with a dataclass type or instance"))
	}
	for _, item := range all.All() {
		if f, ok := item.(*field); ok {
			fields = append(fields, f)
		}
	}
	return fields
}

func names(fields []*field, wanted func(*field) bool) (list []string) {
	for _, f := range fields {
		if wanted(f) {
			list = append(list, f.name)
		}
	}
	return list
}

func flatten(t *thread, v value, named bool) (result value) {
	t.Enter()
	inner := func(item value) value { return flatten(t, item, named) }
	if v.Type().Lookup(fieldsAttribute) != nil {
		if v = fieldDict(t, v, names(fieldsOf(t, v), func(*field) bool { return true })); !named {
			v = tuple(t.Collect(t.CallMethod(v, "values")))
		}
	}
	switch x := v.(type) {
	case tuple, *list:
		result = t.Call(x.Type(), tuple(object.Values(t.Items(x), inner)))
	case *dict:
		result = object.NewDict()
		for key, item := range x.All() {
			t.SetItem(result, key, inner(item))
		}
	default:
		result = (&copier{t: t, deep: true}).copy(v)
	}
	t.Leave()
	return result
}

// annotations returns the names that a class's own body annotates, with their hints.
func annotations(c *class) *dict {
	own, _ := c.Own("__annotations__").(*dict)
	return own
}

func (o dataclassOptions) collect(t *thread, c *class) []*field {
	all := object.NewDict()
	for _, base := range slices.Backward(c.MRO[1:]) {
		if inherited := base.Own(fieldsAttribute); inherited != nil {
			all.Update(t, inherited)
		}
	}
	for key, hint := range annotations(c).All() {
		if h, ok := hint.(*object.TypeHint); ok && h.Name == "typing.ClassVar" || !syntax.IsName(t.Text(key)) {
			continue
		}
		f, ok := c.Lookup(t.Text(key)).(*field)
		if !ok {
			f = &field{fallback: c.Lookup(t.Text(key)), init: true, shown: true, compared: true}
		}
		f.name, f.hint, f.keywordOnly = t.Text(key), hint, f.keywordOnly || o.keywordOnly
		if f.fallback != nil && t.Catch(object.TypeError, func() { t.Hash(f.fallback) }) {
			panic(object.ValueError.Errorf("mutable default %s for field %s is not allowed: use default_factory", t.Repr(f.fallback.Type()), f.name))
		}
		c.Set(f.name, f.fallback)
		all.Set(t, key, f)
	}
	c.Set(fieldsAttribute, all)
	return fieldsOf(t, c)
}

func (o dataclassOptions) apply(t *thread, target value) value {
	c := userClass(target)
	fields := o.collect(t, c)
	compared := names(fields, func(f *field) bool { return f.compared })
	key := func(t *thread, self value) value {
		return tuple(object.Values(compared, func(name string) value { return t.GetAttr(self, name) }))
	}
	if o.init {
		defineMissing(c, initMethod(fields))
	}
	if o.repr {
		defineMissing(c, reprMethod(names(fields, func(f *field) bool { return f.shown })))
	}
	for _, op := range append([]object.Op{object.Eq}, orderings...) {
		if op == object.Eq && o.eq || op != object.Eq && o.order {
			defineMissing(c, object.Method(specialName(op)+"(other, /)", "Compares the fields.", func(t *thread, self value, a args) value {
				if a[0].Type() != self.Type() {
					return object.NotImplemented
				}
				return t.Compare(op, key(t, self), key(t, a[0]))
			}))
		}
	}
	if o.hash || o.eq && o.frozen {
		defineMissing(c, object.Method("__hash__()", "Hashes the fields.", func(t *thread, self value, _ args) value { return object.Int(t.Hash(key(t, self))) }))
	} else if o.eq && c.Own("__hash__") == nil {
		c.Set("__hash__", object.None)
	}
	if o.frozen {
		c.Define(refusal("__setattr__(name, value, /)", "assign to"), refusal("__delattr__(name, /)", "delete"))
	}
	if o.slots {
		c.Set("__slots__", c.Own(fieldsAttribute))
	}
	return c
}

func refusal(signature, verb string) member {
	return object.Method(signature, "Refuses.", func(t *thread, _ value, a args) value {
		panic(frozenError.Errorf("cannot %s field %s", verb, t.Repr(a[0])))
	})
}

// initSignature returns the signature of __init__, and its parameters in order.
func initSignature(fields []*field) (signature string, order []*field) {
	var parts []string
	for _, keywordOnly := range []bool{false, true} {
		for _, f := range fields {
			if !f.init || f.keywordOnly != keywordOnly {
				continue
			}
			if keywordOnly && !slices.Contains(parts, "*") {
				parts = append(parts, "*")
			}
			if order = append(order, f); f.fallback != nil || f.factory != nil {
				parts = append(parts, f.name+"=...")
			} else if !keywordOnly && len(parts) > 0 && strings.HasSuffix(parts[len(parts)-1], "...") {
				panic(object.TypeError.Errorf("non-default argument '%s' follows default argument", f.name))
			} else {
				parts = append(parts, f.name)
			}
		}
	}
	return "__init__(" + strings.Join(parts, ", ") + ")", order
}

func initMethod(fields []*field) *object.Builtin {
	signature, order := initSignature(fields)
	return object.Method(signature, "Sets the fields.", func(t *thread, self *object.Instance, a args) value {
		frozen := self.Class.Lookup("__setattr__") != nil && self.Class.Lookup("__setattr__").Type() == object.BuiltinType
		for _, f := range fields {
			v := f.fallback
			if i := slices.Index(order, f); i >= 0 && a[i] != nil {
				v = a[i]
			} else if f.factory != nil {
				v = t.Call(f.factory)
			}
			if v != nil && frozen {
				self.Attrs.SetStr(f.name, v)
			} else if v != nil {
				t.SetAttr(self, f.name, v)
			}
		}
		t.CallSpecial(self, "__post_init__")
		return nil
	})
}
