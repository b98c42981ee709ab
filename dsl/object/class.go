package object

import (
	"slices"
	"strings"
)

// Descriptor is a class attribute that decides what reading it gives. self is
// nil if it is read from the class.
type Descriptor interface {
	Bind(t *Thread, self Value, class *Type) Value
}

// StaticMethod is the result of @staticmethod.
type StaticMethod struct{ Function Value }

// ClassMethod is the result of @classmethod.
type ClassMethod struct{ Function Value }

// Their classes, and that of super().
var (
	StaticMethodType = NewType("staticmethod", "Makes a method that gets no self.")
	ClassMethodType  = NewType("classmethod", "Makes a method that gets the class instead of self.")
	SuperType        = NewType("super", "Gives the attributes that a class's bases define.")
)

// Type implements Value.
func (*StaticMethod) Type() *Type { return StaticMethodType }

// Type implements Value.
func (*ClassMethod) Type() *Type { return ClassMethodType }

// Bind implements Descriptor.
func (m *StaticMethod) Bind(*Thread, Value, *Type) Value { return m.Function }

// Bind implements Descriptor.
func (m *ClassMethod) Bind(_ *Thread, _ Value, class *Type) Value {
	return &BoundMethod{class, m.Function}
}

// Super is the result of super().
type Super struct {
	Class *Type
	Self  Value
}

// Type implements Value.
func (*Super) Type() *Type { return SuperType }

// AttrNames implements HasAttrs.
func (*Super) AttrNames() []string { return nil }

// Attr implements HasAttrs.
func (s *Super) Attr(t *Thread, name string) Value {
	self, class := s.Self, s.Self.Type()
	if c, ok := self.(*Type); ok {
		self, class = nil, c
	}
	for _, base := range class.MRO[slices.Index(class.MRO, s.Class)+1:] {
		if member := base.Own(name); member != nil {
			return t.bind(member, self, class)
		}
	}
	if inherited := inheritedMethod(name); inherited != nil {
		return t.bind(inherited, self, class)
	}
	return nil
}

// subclassable lists the non-Dynamic classes that users may derive from.
var subclassable = []*Type{IntType, FloatType, StrType, TupleType, ListType, DictType, SetType, FrozenSetType}

// NewClass makes a class from the names that its body bound. FinishClass comes next.
func (t *Thread) NewClass(name string, bases []Value, namespace *Dict) *Type {
	class := &Type{Name: name, QualName: name, Module: "__main__", Dynamic: true, Mutable: true}
	for _, base := range bases {
		class.Bases = append(class.Bases, checkBase(base))
	}
	if len(bases) == 0 {
		class.Bases = []*Type{ObjectType}
	}
	class.MRO = linearise(class)
	if t.Reserve(int64(len(class.MRO)) * 8); len(class.MRO) > t.Limits.Recursion {
		panic(RecursionError.Errorf("too many levels of inheritance"))
	}
	for key, value := range namespace.All() {
		class.adopt(t.Text(key), value)
	}
	if class.Own("__eq__") != nil && class.Own("__hash__") == nil {
		class.Set("__hash__", None)
	}
	return class
}

// FinishClass runs the hooks that a new class triggers. The options go to __init_subclass__.
func (t *Thread) FinishClass(class *Type, options []Keyword) *Type {
	for _, name := range class.OwnNames() {
		t.CallSpecial(class.Own(name), "__set_name__", class, Str(name))
	}
	t.CallKw(t.GetAttr(&Super{class, class}, "__init_subclass__"), nil, options)
	return class
}

func checkBase(base Value) *Type {
	if hint, ok := base.(*TypeHint); ok && hint.Origin != nil {
		base = hint.Origin
	}
	class, ok := base.(*Type)
	if !ok {
		panic(TypeError.Errorf("bases must be types, not %s", TypeName(base)))
	}
	if !class.Dynamic && !slices.Contains(subclassable, class) {
		panic(TypeError.Errorf("type '%s' is not an acceptable base type", class.FullName()))
	}
	return class
}

func (c *Type) adopt(name string, value Value) {
	_, function := value.(*Function)
	switch name {
	case "__del__":
		panic(NotImplementedError.Errorf("__del__ is not supported; clean up in a with statement"))
	case "__getattribute__":
		panic(NotImplementedError.Errorf("__getattribute__ is not supported; use __getattr__ or a property"))
	case "__doc__":
		if doc, ok := value.(Str); ok {
			c.Doc = string(doc)
		}
		return
	case "__init_subclass__", "__class_getitem__":
		if function {
			value = &ClassMethod{value}
		}
	}
	c.Set(name, value)
}

// MarkAbstract keeps the class from being instantiated while any methods are listed.
func (c *Type) MarkAbstract(methods []string) {
	if len(methods) > 0 {
		c.abstract = strings.SplitN(Count(len(methods), "method"), " ", 2)[1] + " '" + strings.Join(methods, "', '") + "'"
	}
}

// linearise computes the C3 method resolution order.
func linearise(class *Type) []*Type {
	var pending [][]*Type
	layouts := map[*Type]bool{}
	for _, base := range class.Bases {
		pending = append(pending, base.MRO)
		if builtin := base.BuiltinBase(); builtin != nil {
			layouts[builtin] = true
		} else if base.IsSubclass(BaseException) {
			layouts[BaseException] = true
		}
	}
	if len(layouts) > 1 {
		panic(TypeError.Errorf("multiple bases have instance lay-out conflict"))
	}
	pending = append(pending, class.Bases)
	order := []*Type{class}
	for len(pending) > 0 {
		i := slices.IndexFunc(pending, func(list []*Type) bool {
			return !slices.ContainsFunc(pending, func(other []*Type) bool { return slices.Contains(other[1:], list[0]) })
		})
		if i < 0 {
			panic(TypeError.Errorf("Cannot create a consistent method resolution order (MRO) for the bases of %s", class.Name))
		}
		head := pending[i][0]
		order = append(order, head)
		for j, list := range pending {
			if list[0] == head {
				pending[j] = list[1:]
			}
		}
		pending = slices.DeleteFunc(pending, func(list []*Type) bool { return len(list) == 0 })
	}
	return order
}
