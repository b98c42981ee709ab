package object

import (
	"slices"
	"strings"
)

// takesSelf reports whether a class attribute is called with the instance first.
func takesSelf(member Value) bool {
	switch m := member.(type) {
	case *Function:
		return true
	case *Builtin:
		return m.method != nil
	}
	return false
}

// bind gives the value of a class attribute as read from self, or from the class if self is nil.
func (t *Thread) bind(member, self Value, class *Type) Value {
	if self != nil && takesSelf(member) {
		return &BoundMethod{self, member}
	}
	switch m := member.(type) {
	case *Property:
		if self == nil {
			return m
		} else if !Given(m.Get) {
			panic(AttributeError.Errorf("property of '%s' object has no getter", class.Name))
		}
		return t.Call(m.Get, self)
	case Descriptor:
		return m.Bind(t, self, class)
	}
	if get := special(member, "__get__"); get != nil {
		if self == nil {
			self = None
		}
		return t.callAsMethod(get, member, self, class)
	}
	return member
}

// intercepts reports whether a class attribute takes precedence over an instance's own.
func intercepts(member Value) bool {
	_, property := member.(*Property)
	return property || special(member, "__set__") != nil
}

// GetAttr implements v.name.
func (t *Thread) GetAttr(v Value, name string) Value {
	var found Value
	if hook := special(v, "__getattr__"); hook == nil {
		found = t.findAttr(v, name)
	} else if t.Catch(AttributeError, func() { found = t.findAttr(v, name) }); found == nil {
		found = t.callAsMethod(hook, v, Str(name))
	}
	if found == nil {
		panic(t.noAttribute(v, name))
	}
	return found
}

// LookupAttr is GetAttr that returns nil rather than raise AttributeError.
func (t *Thread) LookupAttr(v Value, name string) (found Value) {
	t.Catch(AttributeError, func() {
		if found = t.findAttr(v, name); found == nil {
			found = t.CallSpecial(v, "__getattr__", Str(name))
		}
	})
	return found
}

func (t *Thread) noAttribute(v Value, name string) *Exception {
	subject := "'" + v.Type().displayName() + "' object"
	switch x := v.(type) {
	case *Type:
		subject = "type object '" + x.Name + "'"
	case *Module:
		subject = "module '" + x.Name + "'"
	}
	return AttributeError.Errorf("%s has no attribute '%s'", subject, name).Suggest(name, t.AttrNames(v))
}

func (c *Type) displayName() string {
	if c.Mutable {
		return c.Name
	}
	return c.FullName()
}

func (t *Thread) findAttr(v Value, name string) Value {
	if class, ok := v.(*Type); ok && !intercepts(TypeType.Own(name)) {
		if member := class.Lookup(name); member != nil {
			return t.bind(member, nil, class)
		}
	}
	class := v.Type()
	member := class.Lookup(name)
	if own := OwnAttrs(v).GetStr(name); own != nil && !intercepts(member) {
		return own
	}
	if member != nil {
		return t.bind(member, v, class)
	}
	if x, ok := v.(HasAttrs); ok {
		if found := x.Attr(t, name); found != nil {
			return found
		}
	}
	if strings.HasPrefix(name, "__") {
		return t.implicitAttr(v, name)
	}
	return nil
}

// OwnAttrs returns the dict of an instance's or function's own attributes, or nil.
func OwnAttrs(v Value) *Dict {
	if instance := instanceOf(v); instance != nil {
		return &instance.Attrs
	}
	if f, ok := v.(*Function); ok {
		return f.Attrs
	}
	return nil
}

// AttrNames implements dir(v).
func (t *Thread) AttrNames(v Value) []string {
	class, isClass := v.(*Type)
	if !isClass {
		class = v.Type()
	}
	var names []string
	for _, c := range class.MRO {
		names = append(names, c.order...)
	}
	for key := range OwnAttrs(v).All() {
		if name, ok := key.(Str); ok {
			names = append(names, string(name))
		}
	}
	if x, ok := v.(HasAttrs); ok {
		names = append(names, x.AttrNames()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// SetAttr implements v.name = value, or del v.name if value is nil.
func (t *Thread) SetAttr(v Value, name string, value Value) {
	if value != nil && t.CallSpecial(v, "__setattr__", Str(name), value) != nil {
		return
	}
	if value == nil && t.CallSpecial(v, "__delattr__", Str(name)) != nil {
		return
	}
	t.storeAttr(v, name, value)
}

func (t *Thread) storeAttr(v Value, name string, value Value) {
	if class, ok := v.(*Type); ok {
		t.storeClassAttr(class, name, value)
		return
	}
	member := v.Type().Lookup(name)
	if intercepts(member) {
		t.storeThrough(member, v, name, value)
		return
	}
	if f, ok := v.(*Function); ok && f.Attrs == nil {
		f.Attrs = NewDict()
	}
	if own := OwnAttrs(v); own != nil && t.allowsAttr(v.Type(), name) {
		if value != nil {
			own.SetStr(name, value)
			return
		} else if own.Delete(t, Str(name)) != nil {
			return
		}
	} else if x, ok := v.(AttrSetter); ok && value != nil && x.SetAttr(t, name, value) {
		return
	} else if t.findAttr(v, name) != nil {
		panic(AttributeError.Errorf("'%s' object attribute '%s' is read-only", v.Type().displayName(), name))
	}
	panic(t.noAttribute(v, name))
}

func (t *Thread) storeClassAttr(class *Type, name string, value Value) {
	switch {
	case !class.Mutable:
		panic(TypeError.Errorf("cannot set '%s' attribute of immutable type '%s'", name, class.FullName()))
	case value == nil && class.Own(name) == nil:
		panic(t.noAttribute(class, name))
	case name == "__name__" && value != nil:
		class.Name = t.Text(value)
	default:
		class.adopt(name, value)
	}
}

func (t *Thread) storeThrough(member, self Value, name string, value Value) {
	p, ok := member.(*Property)
	switch {
	case !ok && value == nil:
		t.CallMethod(member, "__delete__", self)
	case !ok:
		t.CallSpecial(member, "__set__", self, value)
	case value == nil && Given(p.Delete):
		t.Call(p.Delete, self)
	case value != nil && Given(p.Set):
		t.Call(p.Set, self, value)
	case !self.Type().Mutable:
		panic(AttributeError.Errorf("attribute '%s' of '%s' objects is not writable", name, self.Type().FullName()))
	case value == nil:
		panic(AttributeError.Errorf("property '%s' of '%s' object has no deleter", name, TypeName(self)))
	default:
		panic(AttributeError.Errorf("property '%s' of '%s' object has no setter", name, TypeName(self)))
	}
}

// allowsAttr applies __slots__.
func (t *Thread) allowsAttr(class *Type, name string) bool {
	if class == FunctionType {
		return true
	}
	for _, c := range class.MRO {
		if c == ObjectType || !c.Dynamic {
			continue
		}
		if slots := c.Own("__slots__"); slots == nil || t.Contains(slots, Str(name)) {
			return true
		}
	}
	return false
}
