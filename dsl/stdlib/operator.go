package stdlib

import (
	"strings"

	"warplab/dsl/object"
)

func operatorModule(*thread) *module {
	m := object.NewModule("operator", "Python's operators as functions.",
		object.Func("getitem(a, b, /)", "Returns a[b].", func(t *thread, a args) value { return t.GetItem(a[0], a[1]) }),
		object.Func("contains(a, b, /)", "Returns b in a.", func(t *thread, a args) value { return object.Bool(t.Contains(a[0], a[1])) }),
		object.Func("not_(a, /)", "Returns not a.", func(t *thread, a args) value { return object.Bool(!t.Truth(a[0])) }),
		object.Func("truth(a, /)", "Returns bool(a).", func(t *thread, a args) value { return object.Bool(t.Truth(a[0])) }),
		object.Func("index(a, /)", "Returns an integer-like value as an int.", func(t *thread, a args) value { return t.Index(a[0]) }),
		getter("itemgetter", "items", (*thread).GetItem),
		getter("attrgetter", "attributes", func(t *thread, v, path value) value {
			for name := range strings.SplitSeq(t.Text(path), ".") {
				v = t.GetAttr(v, name)
			}
			return v
		}),
		object.Func("methodcaller(name, /, *args, **kwargs)", "Returns a function that calls a method of its argument.", func(t *thread, a args) value {
			name, positional, named := t.Text(a[0]), a[1], a[2]
			return decorator(func(t *thread, v value) value { return forward(t, t.GetAttr(v, name), positional, named) })
		}),
	)
	for op := object.Add; op <= object.Abs; op++ {
		name := op.Name()
		if op == object.And || op == object.Or {
			name += "_"
		}
		binary := func(name, symbol string, apply func(*thread, object.Op, value, value) value) member {
			return object.Func(name+"(a, b, /)", "Returns a "+symbol+" b.", func(t *thread, a args) value { return apply(t, op, a[0], a[1]) })
		}
		switch {
		case op < object.DivMod:
			m.Define(binary(name, op.String(), (*thread).Binary), binary("i"+op.Name(), op.String()+"=", (*thread).InPlace))
		case op >= object.Lt && op <= object.Ge:
			m.Define(binary(name, op.String(), (*thread).Compare))
		case op >= object.Neg:
			m.Define(object.Func(name+"(a, /)", "Applies "+op.String()+" to a.", func(t *thread, a args) value { return t.Unary(op, a[0]) }))
		}
	}
	return m
}

func getter(name, parts string, get func(t *thread, v, key value) value) member {
	return object.Func(name+"(key, /, *more)", "Returns a function that picks "+parts+" of its argument.", func(_ *thread, a args) value {
		keys := append(tuple{a[0]}, a[1].(tuple)...)
		return decorator(func(t *thread, v value) value {
			if len(keys) == 1 {
				return get(t, v, keys[0])
			}
			return tuple(object.Values(keys, func(key value) value { return get(t, v, key) }))
		})
	})
}
