package builtins

import (
	"slices"

	"warplab/dsl/object"
)

type (
	class     = object.Type
	function  = object.Function
	property  = object.Property
	exception = object.Exception
)

func init() {
	defineClasses()
	defineDescriptors()
	defineFunctions()
	defineExceptions()
}

func classTuple(classes []*class) value {
	return object.Tuple(object.Values(classes, func(c *class) value { return c }))
}

func defineClasses() {
	object.TypeType.Constructor("type(object, bases=..., namespace=..., /)", func(t *thread, a args) value {
		if a[1] == nil {
			return a[0].Type()
		}
		namespace, ok := a[2].(*dict)
		if !ok {
			panic(object.TypeError.Errorf("type() takes 1 or 3 arguments, the third a dict"))
		}
		return t.FinishClass(t.NewClass(t.Text(a[0]), t.Items(a[1]), namespace), nil)
	}).Define(
		object.Getter("__name__", "The class's name.", func(_ *thread, c *class) value { return str(c.Name) }),
		object.Getter("__qualname__", "The class's name within its module.", func(_ *thread, c *class) value { return firstText(c.QualName, c.Name) }),
		object.Getter("__module__", "The name of the class's module.", func(_ *thread, c *class) value { return firstText(c.Module, "builtins") }),
		object.Getter("__bases__", "The classes that it derives from directly.", func(_ *thread, c *class) value { return classTuple(c.Bases) }),
		object.Getter("__mro__", "The classes in which attributes are looked up.", func(_ *thread, c *class) value { return classTuple(c.MRO) }),
		object.Getter("__dict__", "A copy of the attributes that the class itself defines.", func(_ *thread, c *class) value {
			own := object.NewDict()
			for _, name := range c.OwnNames() {
				own.SetStr(name, c.Own(name))
			}
			return own
		}),
		object.Method("mro()", "Lists the classes in which attributes are looked up.",
			func(t *thread, c *class, _ args) value { return object.NewList(t.Items(classTuple(c.MRO))...) }),
	)
	object.SuperType.Constructor("super(type=..., object=..., /)", func(_ *thread, a args) value {
		c, ok := a[0].(*class)
		if !ok || a[1] == nil {
			panic(object.RuntimeError.Errorf("super(): no arguments"))
		}
		if self, isClass := a[1].(*class); !a[1].Type().IsSubclass(c) && (!isClass || !self.IsSubclass(c)) {
			panic(object.TypeError.Errorf("super(type, obj): obj must be an instance or subtype of type"))
		}
		return &object.Super{Class: c, Self: a[1]}
	})
}

func firstText(text, fallback string) value {
	if text == "" {
		return str(fallback)
	}
	return str(text)
}

func defineDescriptors() {
	object.StaticMethodType.Constructor("staticmethod(function, /)", func(_ *thread, a args) value { return &object.StaticMethod{Function: a[0]} })
	object.ClassMethodType.Constructor("classmethod(function, /)", func(_ *thread, a args) value { return &object.ClassMethod{Function: a[0]} })
	object.PropertyType.Constructor("property(fget=None, fset=None, fdel=None, doc=None)", func(t *thread, a args) value {
		p := &property{Get: a[0], Set: a[1], Delete: a[2]}
		if a[3] != object.None {
			p.Doc = t.Str(a[3])
		} else if p.Get != object.None {
			_, p.Doc = object.Describe(p.Get)
		}
		return p
	})
	for _, part := range []struct {
		decorator, attribute string
		field                func(p *property) *value
	}{
		{"getter", "fget", func(p *property) *value { return &p.Get }},
		{"setter", "fset", func(p *property) *value { return &p.Set }},
		{"deleter", "fdel", func(p *property) *value { return &p.Delete }},
	} {
		object.PropertyType.Define(
			object.Getter(part.attribute, "The "+part.decorator+", or None.", func(_ *thread, p *property) value { return *part.field(p) }),
			object.Method(part.decorator+"(function, /)", "Returns the property with this "+part.decorator+".", func(_ *thread, p *property, a args) value {
				changed := *p
				*part.field(&changed) = a[0]
				return &changed
			}),
		)
	}
}

func defineFunctions() {
	object.FunctionType.Define(
		object.Accessor("__name__", "The function's name.",
			func(_ *thread, f *function) value { return str(f.Name) }, func(t *thread, f *function, v value) { f.Name = t.Text(v) }),
		object.Accessor("__qualname__", "The function's name within its module.",
			func(_ *thread, f *function) value { return str(f.QualName) }, func(t *thread, f *function, v value) { f.QualName = t.Text(v) }),
		object.Accessor("__doc__", "The function's docstring, or None.",
			func(_ *thread, f *function) value { return f.Doc }, func(_ *thread, f *function, v value) { f.Doc = v }),
		object.Getter("__module__", "The name of the function's module.", func(_ *thread, f *function) value { return str(f.Globals.Name) }),
		object.Getter("__defaults__", "The defaults of the positional parameters, or None.", func(_ *thread, f *function) value {
			defaults := f.Defaults[:f.Code.Positional]
			if first := slices.IndexFunc(defaults, func(v value) bool { return v != nil }); first >= 0 {
				return object.Tuple(defaults[first:])
			}
			return object.None
		}),
	)
	object.BuiltinType.Define(object.Getter("__name__", "The function's name.", func(t *thread, v value) value {
		if m, ok := v.(*object.BoundMethod); ok {
			v = m.Function
		}
		if b, ok := v.(*object.Builtin); ok {
			return str(b.Name)
		}
		return t.GetAttr(v, "__name__")
	}))
	object.MethodType.Define(
		object.Getter("__self__", "The bound argument.", func(_ *thread, m *object.BoundMethod) value { return m.Self }),
		object.Getter("__func__", "The function.", func(_ *thread, m *object.BoundMethod) value { return m.Function }),
	)
}

func orNone(e *exception) value {
	if e == nil {
		return object.None
	}
	return e
}

func defineExceptions() {
	object.BaseException.Define(
		object.Accessor("args", "The arguments with which it was made.",
			func(_ *thread, e *exception) value { return e.Args }, func(t *thread, e *exception, v value) { e.Args = t.Collect(v) }),
		object.Getter("__cause__", "The exception after raise's \"from\", or None.", func(_ *thread, e *exception) value { return orNone(e.Cause) }),
		object.Getter("__context__", "The exception that was being handled when it was raised, or None.",
			func(_ *thread, e *exception) value { return orNone(e.Context) }),
		object.Getter("__suppress_context__", "Whether a traceback leaves out the context.",
			func(_ *thread, e *exception) value { return object.Bool(e.SuppressContext) }),
	)
	first := func(_ *thread, e *exception) value { return append(e.Args[:len(e.Args):len(e.Args)], object.None)[0] }
	object.StopIteration.Define(object.Getter("value", "What the generator returned.", first))
	object.SystemExit.Define(object.Getter("code", "The exit status.", first))
}
