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
	// direct says that nothing comes between the instances of class and their own attribute.
	direct   bool
	position int
}

// NewAttrSite returns a site for the name.
func NewAttrSite(name string) *AttrSite {
	return &AttrSite{name: name, key: Str(name), hash: hashString(name)}
}

func (s *AttrSite) refresh(t *Thread, class *Type) {
	if epoch := classEpoch.Load(); class != s.class || epoch != s.epoch {
		s.class, s.epoch, s.member = class, epoch, class.Lookup(s.name)
		s.direct = class.Dynamic && !intercepts(s.member) && class.Lookup("__setattr__") == nil && t.allowsAttr(class, s.name)
	}
}

// own returns the instance's own entry for the name, or nil.
func (s *AttrSite) own(instance *Instance) *entry {
	entries := instance.Attrs.entries
	if s.position >= len(entries) || entries[s.position].hash != s.hash || entries[s.position].key != s.key {
		i := instance.Attrs.find(nil, s.key, s.hash)
		if i < 0 {
			return nil
		}
		s.position = i
	}
	return &entries[s.position]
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
		if found := x.Attr(t, s.name); found != nil {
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
				x.Attrs.put(nil, s.key, value, s.hash)
			}
			return
		}
	}
	t.SetAttr(v, s.name, value)
}

// Method is Get without making a BoundMethod: if unbound, v is the first argument of f.
func (s *AttrSite) Method(t *Thread, v Value) (f Value, unbound bool) {
	if s.refresh(t, v.Type()); takesSelf(s.member) && s.class != TypeType {
		if x := instanceOf(v); x == nil || s.own(x) == nil {
			return s.member, true
		}
	}
	return s.Get(t, v), false
}
