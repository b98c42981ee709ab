package object

// AttrSite is one place in a program that uses an attribute. It remembers what
// the last class it saw defines, and where the last instance kept the name.
type AttrSite struct {
	name   string
	key    Value
	hash   int64
	class  *Type
	epoch  uint64
	member Value // what class defines under the name, or nil
	method bool  // whether member takes the instance as its first argument
	// direct says that nothing comes between the instances of class and their own attribute.
	direct   bool
	position int
	module   *Module
	variable *Var
}

// NewAttrSite returns a site for the name.
func NewAttrSite(name string) *AttrSite {
	return &AttrSite{name: name, key: Str(name), hash: hashString(name)}
}

func (s *AttrSite) refresh(t *Thread, class *Type) {
	if class != s.class || classEpoch.Load() != s.epoch {
		s.learn(t, class)
	}
}

func (s *AttrSite) learn(t *Thread, class *Type) {
	s.class, s.epoch, s.member = class, classEpoch.Load(), class.Lookup(s.name)
	s.method = takesSelf(s.member) && class != TypeType
	s.direct = class.Dynamic && !intercepts(s.member) && class.Lookup("__setattr__") == nil && t.allowsAttr(class, s.name)
}

// own returns the instance's own entry for the name, or nil.
func (s *AttrSite) own(instance *Instance) *entry {
	entries := instance.Attrs.entries
	if s.position < len(entries) {
		if key, ok := entries[s.position].key.(Str); ok && string(key) == s.name {
			return &entries[s.position]
		}
	}
	i := instance.Attrs.find(nil, s.key, s.hash)
	if i < 0 {
		return nil
	}
	s.position = i
	return &entries[i]
}

// Get is GetAttr.
func (s *AttrSite) Get(t *Thread, v Value) Value {
	switch x := v.(type) {
	case *Instance:
		if s.refresh(t, x.Class); s.direct {
			if e := s.own(x); e != nil {
				return e.value
			}
		}
	case *Module:
		if x != s.module {
			s.module, s.variable = x, x.Var(s.name)
		}
		if found := s.variable.Value; found != nil && !is[*Property](found) {
			return found
		}
	}
	return t.GetAttr(v, s.name)
}

// Set is SetAttr.
func (s *AttrSite) Set(t *Thread, v, value Value) {
	if x, ok := v.(*Instance); ok {
		if s.refresh(t, x.Class); s.direct {
			if e := s.own(x); e != nil {
				e.value = value
			} else {
				x.Attrs.add(nil, s.key, value, s.hash)
				if x.Class.Mutable {
					x.Class.plan.attrs = min(max(x.Class.plan.attrs, x.Attrs.size), smallDict)
				}
			}
			return
		}
	}
	t.SetAttr(v, s.name, value)
}

// Method is Get without making a BoundMethod: if unbound, v is the first argument of f.
func (s *AttrSite) Method(t *Thread, v Value) (f Value, unbound bool) {
	if s.refresh(t, v.Type()); s.method {
		if x := instanceOf(v); x == nil || s.own(x) == nil {
			return s.member, true
		}
	}
	return s.Get(t, v), false
}
