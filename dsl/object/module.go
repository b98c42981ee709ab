package object

import "slices"

// Var is a variable that compiled code refers to directly. Its Value is nil
// while it is unbound.
type Var struct{ Value Value }

// Module is a namespace: an importable module, or a session's variables. Python
// code may change it, so each session builds its own.
type Module struct {
	Name, Doc string
	// Missing, if set, supplies a name that is not bound, or returns nil. It may
	// raise a better error than "no attribute".
	Missing func(t *Thread, name string) Value

	vars  map[string]*Var
	order []string
}

// NewModule returns a module that holds members.
func NewModule(name, doc string, members ...Member) *Module {
	return (&Module{Name: name, Doc: doc, vars: make(map[string]*Var, len(members))}).Define(members...)
}

// Type implements Value.
func (*Module) Type() *Type { return ModuleType }

// Describe implements Documented.
func (m *Module) Describe() (signature, doc string) { return "", m.Doc }

// Define adds functions and classes under their own names. A *Property is
// computed on each access, with the module as its receiver.
func (m *Module) Define(members ...Member) *Module {
	for _, member := range members {
		m.Set(member.memberName(), member)
	}
	return m
}

// Var returns the variable of that name, unbound if it is new.
func (m *Module) Var(name string) *Var {
	v := m.vars[name]
	if v == nil {
		v = &Var{}
		m.vars[name] = v
		m.order = append(m.order, name)
	}
	return v
}

// Set binds a name.
func (m *Module) Set(name string, v Value) *Module {
	m.Var(name).Value = v
	return m
}

// Get returns a name's value, or nil.
func (m *Module) Get(name string) Value {
	if v := m.vars[name]; v != nil {
		return v.Value
	}
	return nil
}

// AttrNames lists the bound names.
func (m *Module) AttrNames() []string {
	return slices.DeleteFunc(slices.Clone(m.order), func(name string) bool { return m.Get(name) == nil })
}

// Attr implements HasAttrs.
func (m *Module) Attr(t *Thread, name string) Value {
	v := m.Get(name)
	if p, ok := v.(*Property); ok {
		return t.Call(p.Get, m)
	}
	switch {
	case v != nil:
		return v
	case name == "__name__":
		return Str(m.Name)
	case m.Missing != nil:
		return m.Missing(t, name)
	}
	return nil
}

// SetAttr implements AttrSetter.
func (m *Module) SetAttr(_ *Thread, name string, v Value) bool {
	m.Set(name, v)
	return true
}

// Repr implements Reprer.
func (m *Module) Repr(*Thread) string { return "<module '" + m.Name + "' (built-in)>" }
