// Package builtins holds Python's built-in functions, and the constructors and
// methods of its built-in types.
package builtins

import (
	"fmt"
	"slices"

	"warplab/dsl/object"
)

type (
	value  = object.Value
	thread = object.Thread
	args   = object.Args
	member = object.Member
)

// Register predefines the builtins.
func Register(r *object.Runtime) {
	r.Predefine(slices.Concat(inspection, arithmetic, iteration, inputOutput)...)
	r.Predefine(
		object.ObjectType, object.TypeType, object.BoolType, object.IntType, object.FloatType, object.ComplexType,
		object.StrType, object.BytesType, object.TupleType, object.ListType, object.DictType, object.SetType,
		object.FrozenSetType, object.RangeType, object.SliceType, object.PropertyType, object.StaticMethodType,
		object.ClassMethodType, object.SuperType, enumerateType, zipType, mapType, filterType, reversedType,
	)
	for _, class := range object.Exceptions {
		r.Predefine(class)
	}
	for name, v := range map[string]value{
		"NotImplemented": object.NotImplemented, "Ellipsis": object.Ellipsis, "IOError": object.OSError,
		"__name__": object.Str("__main__"), "__debug__": object.True,
	} {
		r.PredefineLazy(name, func(*thread) value { return v })
	}
	ceiling := r.Limits
	r.PredefineLazy("limits", func(*thread) value { return &limits{ceiling} })
}

var inspection = []member{
	object.Func("len(object, /)", "Returns the number of items in a container.",
		func(t *thread, a args) value { return object.Int(t.Len(a[0])) }),
	object.Func("repr(object, /)", "Returns an object as it would be written in code.",
		func(t *thread, a args) value { return object.Str(t.Repr(a[0])) }),
	object.Func("ascii(object, /)", "Returns repr(object), with escapes for all that is not ASCII.",
		func(t *thread, a args) value { return object.Str(t.Convert(a[0], 'a')) }),
	object.Func("format(value, spec='', /)", "Formats a value as a field of an f-string would.",
		func(t *thread, a args) value { return object.Str(t.Format(a[0], t.Text(a[1]))) }),
	object.Func("hash(object, /)", "Returns the hash by which dicts and sets find an object.",
		func(t *thread, a args) value { return object.Int(t.Hash(a[0])) }),
	object.Func("id(object, /)", "Returns a number that tells an object from all others.",
		func(t *thread, a args) value { return object.Int(t.ID(a[0])) }),
	object.Func("callable(object, /)", "Says whether an object can be called.",
		func(_ *thread, a args) value { return object.Bool(object.IsCallable(a[0])) }),
	object.Func("isinstance(object, classes, /)", "Says whether an object is of a class, or of one in a tuple.",
		func(t *thread, a args) value { return object.Bool(t.IsInstance(a[0], a[1])) }),
	object.Func("issubclass(cls, classes, /)", "Says whether a class derives from another, or from one in a tuple.", isSubclass),
	object.Func("getattr(object, name, default=..., /)", "Returns an attribute by name, or the default if it does not exist.",
		func(t *thread, a args) value {
			if a[2] == nil {
				return t.GetAttr(a[0], t.Text(a[1]))
			}
			return orElse(t.LookupAttr(a[0], t.Text(a[1])), a[2])
		}),
	object.Func("hasattr(object, name, /)", "Says whether an object has an attribute.",
		func(t *thread, a args) value { return object.Bool(t.LookupAttr(a[0], t.Text(a[1])) != nil) }),
	object.Func("setattr(object, name, value, /)", "Sets an attribute by name.",
		func(t *thread, a args) value { t.SetAttr(a[0], t.Text(a[1]), a[2]); return nil }),
	object.Func("delattr(object, name, /)", "Deletes an attribute by name.",
		func(t *thread, a args) value { t.SetAttr(a[0], t.Text(a[1]), nil); return nil }),
	object.Func("dir(object=..., /)", "Lists an object's attributes, or the session's variables.",
		func(t *thread, a args) value { return strList(t.AttrNames(orElse(a[0], t.Globals))) }),
	object.Func("vars(object, /)", "Returns the dict of an instance's attributes.",
		func(t *thread, a args) value {
			if own := t.LookupAttr(a[0], "__dict__"); own != nil {
				return own
			}
			panic(object.TypeError.Errorf("vars() argument must have __dict__ attribute"))
		}),
	object.Func("globals()", "Returns the session's variables as a mapping.",
		func(t *thread, _ args) value { return namespace{t.Globals} }),
	object.Func("chr(code, /)", "Returns the character with a Unicode code.", func(t *thread, a args) value { return t.Chr(a[0]) }),
	object.Func("ord(character, /)", "Returns a character's Unicode code.", func(t *thread, a args) value {
		if b, ok := a[0].(object.Bytes); ok && len(b) == 1 {
			return object.Int(b[0])
		}
		chars := []rune(t.Text(a[0]))
		if len(chars) != 1 {
			panic(object.TypeError.Errorf("ord() expected a character, but string of length %d found", len(chars)))
		}
		return object.Int(chars[0])
	}),
}

func isSubclass(t *thread, a args) value {
	class, ok := a[0].(*object.Type)
	if !ok {
		panic(object.TypeError.Errorf("issubclass() arg 1 must be a class"))
	}
	return object.Bool(t.IsInstance(&object.Instance{Class: class}, a[1]))
}

func orElse(v, fallback value) value {
	if v == nil {
		return fallback
	}
	return v
}

func strList(items []string) *object.List {
	return object.NewList(object.Values(items, object.NewStr)...)
}

// namespace is the result of globals().
type namespace struct{ module *object.Module }

var namespaceType = object.NewType("namespace", "A live mapping from the session's names to their values.")

func init() {
	for _, name := range []string{"get", "keys", "values", "items", "copy"} {
		namespaceType.Define(object.Method(name+"(*args)", fmt.Sprintf("As dict.%s.", name), func(t *thread, n namespace, a args) value {
			return t.CallMethod(n.snapshot(), name, a[0].(object.Tuple)...)
		}))
	}
}

func (n namespace) snapshot() *object.Dict {
	d := object.NewDict()
	for _, name := range n.module.AttrNames() {
		d.SetStr(name, n.module.Get(name))
	}
	return d
}

func (namespace) Type() *object.Type              { return namespaceType }
func (n namespace) Len(*thread) int               { return len(n.module.AttrNames()) }
func (n namespace) Iterate(t *thread) object.Next { return n.snapshot().Iterate(t) }
func (n namespace) Repr(t *thread) string {
	return t.Nested(n, "{...}", func() string { return t.Repr(n.snapshot()) })
}
func (n namespace) SetItem(t *thread, key, v value)    { n.module.Set(t.Text(key), v) }
func (n namespace) GetItem(t *thread, key value) value { return t.GetItem(n.snapshot(), key) }
func (n namespace) DelItem(t *thread, key value) {
	n.GetItem(t, key)
	n.SetItem(t, key, nil)
}
