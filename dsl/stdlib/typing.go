package stdlib

import (
	"slices"
	"strings"

	"warplab/dsl/object"
)

// protocolHint is a hint such as Iterable, which isinstance answers by a special method.
type protocolHint struct {
	*object.TypeHint
	method string
}

func (h protocolHint) HasInstance(t *thread, v value) bool { return t.LookupAttr(v, h.method) != nil }

func addContainerHints(m *module) *module {
	for name := range strings.FieldsSeq("Sequence MutableSequence Mapping MutableMapping Collection Generator Hashable") {
		m.Set(name, &object.TypeHint{Name: m.Name + "." + name})
	}
	for _, h := range [][2]string{{"Iterable", "__iter__"}, {"Iterator", "__next__"}, {"Callable", "__call__"}, {"Sized", "__len__"}} {
		m.Set(h[0], protocolHint{&object.TypeHint{Name: m.Name + "." + h[0]}, h[1]})
	}
	return m
}

func containerHintsModule(*thread) *module {
	return addContainerHints(object.NewModule("collections.abc", "Names for use in annotations."))
}

func typingModule(*thread) *module {
	m := object.NewModule("typing", "Names for use in annotations, which have no effect on what code does.", namedTupleBase(),
		object.Func("TypeVar(name, *constraints, **options)", "Returns a type variable.",
			func(t *thread, a args) value { return &object.TypeHint{Name: "~" + t.Text(a[0])} }),
		object.Func("cast(type, value)", "Returns the value.", func(_ *thread, a args) value { return a[1] }),
		object.Func("NewType(name, type)", "Returns a function that returns its argument.",
			func(*thread, args) value { return decorator(func(_ *thread, v value) value { return v }) }),
	).Set("TYPE_CHECKING", object.False)
	for name := range strings.FieldsSeq("Any Optional Union Literal Final ClassVar Annotated NoReturn Self TypeAlias Type DefaultDict Deque") {
		m.Set(name, &object.TypeHint{Name: "typing." + name})
	}
	for i, name := range strings.Fields("List Tuple Dict Set FrozenSet") {
		origin := []*class{object.ListType, object.TupleType, object.DictType, object.SetType, object.FrozenSetType}[i]
		m.Set(name, &object.TypeHint{Name: "typing." + name, Origin: origin})
	}
	for _, name := range []string{"Generic", "Protocol"} {
		base := openClass("typing."+name, "A base class that only matters to type checkers.")
		base.Set("__class_getitem__", &object.ClassMethod{
			Function: object.Method("__class_getitem__(parameters, /)", "Returns the class.", func(_ *thread, c *class, _ args) value { return c }),
		})
		m.Define(base)
	}
	return addContainerHints(m)
}

// onSubclass makes a base class that calls hook for each class derived from it.
func onSubclass(base *class, hook func(t *thread, c *class)) *class {
	base.Set("__init_subclass__", &object.ClassMethod{
		Function: object.Method("__init_subclass__()", "Prepares a subclass.", func(t *thread, c *class, _ args) value {
			hook(t, userClass(c))
			return nil
		}),
	})
	return base
}

func namedTupleBase() *class {
	base := openClass("typing.NamedTuple", "The base of named tuples that are declared by annotations.", object.TupleType)
	return onSubclass(base, func(t *thread, c *class) {
		if !slices.Contains(c.Bases, base) {
			return
		}
		var fields []string
		var defaults []value
		for key := range annotations(c).All() {
			fields = append(fields, t.Text(key))
			if fallback := c.Own(t.Text(key)); fallback != nil {
				defaults = append(defaults, fallback)
			} else if len(defaults) > 0 {
				panic(object.TypeError.Errorf("Non-default namedtuple field %s cannot follow a default field", t.Text(key)))
			}
		}
		addTupleFields(t, c, fields, defaults)
	})
}

func abcModule(*thread) *module {
	const mark = "__isabstractmethod__"
	base := onSubclass(openClass("abc.ABC", "The base of classes with abstract methods."), func(t *thread, c *class) {
		c.MarkAbstract(slices.DeleteFunc(t.AttrNames(c), func(name string) bool {
			method := t.LookupAttr(c, name)
			if p, ok := method.(*object.Property); ok {
				method = p.Get
			} else if bound, ok := method.(*object.BoundMethod); ok {
				method = bound.Function
			}
			return object.OwnAttrs(method).GetStr(mark) == nil
		}))
	})
	return object.NewModule("abc", "Abstract base classes.", base,
		object.Func("abstractmethod(function, /)", "Marks a method that subclasses of an ABC must define.", func(t *thread, a args) value {
			t.SetAttr(a[0], mark, object.True)
			return a[0]
		}))
}
