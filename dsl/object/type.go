package object

import (
	"slices"
	"sync/atomic"
)

// Type is a class. Those made in Go are shared by all sessions, so they must
// not change once their package is initialised.
type Type struct {
	Name     string
	QualName string // of a Mutable class: its name within its module
	Module   string // shown before the name, as in <class 'numpy.ndarray'>
	Doc      string
	Bases    []*Type
	MRO      []*Type // the lookup order, starting with the type itself
	// New is called to make an instance. It is nil if Python code cannot.
	New *Builtin
	// Dynamic marks a class whose instances are *Instance or *Exception values,
	// which behave as the special methods among its members say.
	Dynamic bool
	// Mutable marks a class that Python code made and may change.
	Mutable bool

	abstract string // names the abstract methods that are left, if any
	plan     plan
	members  map[string]Value
	order    []string
}

func newRootType() *Type {
	root := &Type{Name: "object", Doc: "The base of all classes.", Dynamic: true}
	root.MRO = []*Type{root}
	return root
}

// NewType returns a class for a Go type, with at most one base. A dotted name,
// such as "numpy.ndarray", gives its module too.
func NewType(name, doc string, base ...*Type) *Type {
	if len(base) == 0 {
		base = []*Type{ObjectType}
	}
	class := &Type{Name: name, Doc: doc, Bases: base}
	for i, c := range name {
		if c == '.' {
			class.Module, class.Name = name[:i], name[i+1:]
		}
	}
	class.MRO = append([]*Type{class}, base[0].MRO...)
	return class
}

// Type implements Value.
func (*Type) Type() *Type { return TypeType }

// Member is a named, documented part of a class or module: a *Builtin, a
// *Property or a *Type.
type Member interface {
	Value
	Documented
	memberName() string
}

func (c *Type) memberName() string { return c.Name }

// Describe implements Documented.
func (c *Type) Describe() (signature, doc string) {
	if c.New != nil {
		return c.New.Signature, c.Doc
	}
	return "", c.Doc
}

// Define adds methods and properties. Call it from an init function: they
// usually refer to the type, which a variable's initialiser cannot.
func (c *Type) Define(members ...Member) *Type {
	for _, m := range members {
		if b, ok := m.(*Builtin); ok && b.owner == nil {
			b.owner = c
		}
		c.Set(m.memberName(), m)
	}
	return c
}

// Constructor makes the class callable. See Func for the signature.
func (c *Type) Constructor(signature string, fn func(t *Thread, a Args) Value) *Type {
	c.New = Func(signature, c.Doc, fn)
	return c
}

// classEpoch counts changes to classes, so that a cached lookup can tell it is stale.
var classEpoch atomic.Uint64

// Set binds a class attribute, or removes it if v is nil.
func (c *Type) Set(name string, v Value) {
	classEpoch.Add(1)
	if v == nil {
		delete(c.members, name)
		c.order = slices.DeleteFunc(c.order, func(s string) bool { return s == name })
		return
	}
	if c.members == nil {
		c.members = map[string]Value{}
	}
	if c.members[name] == nil {
		c.order = append(c.order, name)
	}
	c.members[name] = v
}

// Own returns an attribute that the class itself defines, or nil.
func (c *Type) Own(name string) Value { return c.members[name] }

// OwnNames lists those attributes in the order of their definition.
func (c *Type) OwnNames() []string { return slices.Clone(c.order) }

// Lookup finds an attribute in the class or its bases, or returns nil.
func (c *Type) Lookup(name string) Value {
	for _, class := range c.MRO {
		if v := class.members[name]; v != nil {
			return v
		}
	}
	return nil
}

// IsSubclass reports whether c is base or derives from it.
func (c *Type) IsSubclass(base *Type) bool { return slices.Contains(c.MRO, base) }

// FullName is the name with its module, if it has one.
func (c *Type) FullName() string {
	if c.Module == "" {
		return c.Name
	} else if c.QualName != "" {
		return c.Module + "." + c.QualName
	}
	return c.Module + "." + c.Name
}

// Property is a computed attribute. Set and Delete may be nil.
type Property struct {
	Name, Doc        string
	Get, Set, Delete Value
}

// Type implements Value.
func (*Property) Type() *Type { return PropertyType }

func (p *Property) memberName() string { return p.Name }

// Describe implements Documented.
func (p *Property) Describe() (signature, doc string) { return "", p.Doc }

// Getter declares a read-only attribute of values of Go type T.
func Getter[T Value](name, doc string, get func(t *Thread, self T) Value) *Property {
	getter := Method(name+"()", doc, func(t *Thread, self T, _ Args) Value { return get(t, self) })
	return &Property{Name: name, Doc: doc, Get: getter}
}

// Accessor declares an attribute that can be assigned too.
func Accessor[T Value](name, doc string, get func(t *Thread, self T) Value, set func(t *Thread, self T, v Value)) *Property {
	p := Getter(name, doc, get)
	p.Set = Method(name+"(value)", doc, func(t *Thread, self T, a Args) Value {
		set(t, self, a[0])
		return None
	})
	return p
}
