package object

import "slices"

// Instance is an object of a Dynamic class.
type Instance struct {
	Class *Type
	Attrs Dict
	// Base is the built-in value, if the class derives from one such as dict.
	Base Value
	id   int64
}

// Type implements Value.
func (i *Instance) Type() *Type { return i.Class }

// Unwrap implements Wrapper.
func (i *Instance) Unwrap() Value { return i.Base }

func instanceOf(v Value) *Instance {
	switch x := v.(type) {
	case *Instance:
		return x
	case *Exception:
		return &x.Instance
	}
	return nil
}

// payload returns the built-in value inside an instance, or nil.
func payload(v Value) Value {
	if x, ok := v.(*Instance); ok {
		return x.Base
	}
	return nil
}

func plain(v Value) Value {
	if base := payload(v); base != nil {
		return base
	}
	return v
}

func isImmutable(v Value) bool {
	_, tuple := v.(Tuple)
	return tuple || v.Type() == StrType || v.Type() == FrozenSetType || rank(v) != notNumeric
}

// special returns a special method that an instance's class defines, or nil.
func special(v Value, name string) Value {
	if instance := instanceOf(v); instance != nil {
		return instance.Class.Lookup(name)
	}
	return nil
}

// CallSpecial calls a special method of an instance, or returns nil if its class has none.
func (t *Thread) CallSpecial(v Value, name string, args ...Value) Value {
	if method := special(v, name); method != nil {
		return t.callAsMethod(method, v, args...)
	}
	return nil
}

func (t *Thread) callAsMethod(method, self Value, args ...Value) Value {
	if takesSelf(method) {
		return t.CallKw(method, prepend(self, args), nil)
	}
	t.Enter()
	result := t.CallKw(t.bind(method, self, self.Type()), slices.Clone(args), nil)
	t.Leave()
	return result
}

// IsCallable implements callable(v).
func IsCallable(v Value) bool {
	_, ok := v.(Callable)
	return ok || special(v, "__call__") != nil
}

// Call calls f with positional arguments.
func (t *Thread) Call(f Value, args ...Value) Value { return t.CallKw(f, args, nil) }

// CallMethod calls v.name(args).
func (t *Thread) CallMethod(v Value, name string, args ...Value) Value {
	return t.CallKw(t.GetAttr(v, name), args, nil)
}

// CallKw calls f.
func (t *Thread) CallKw(f Value, args []Value, kwargs []Keyword) (result Value) {
	switch x := f.(type) {
	case *Function:
		return x.Code.Run(t, x, args, kwargs)
	case *Builtin:
		return x.Call(t, args, kwargs)
	}
	// Other callables can wrap one another without bound.
	t.Enter()
	if x, ok := f.(Callable); ok {
		result = x.Call(t, args, kwargs)
	} else if method := special(f, "__call__"); method != nil {
		result = t.CallKw(t.bind(method, f, f.Type()), args, kwargs)
	} else {
		panic(TypeError.Errorf("'%s' object is not callable", TypeName(f)))
	}
	t.Leave()
	return result
}

// Call implements Callable: it makes an instance.
func (c *Type) Call(t *Thread, args []Value, kwargs []Keyword) Value {
	if c.New != nil {
		return c.New.Call(t, args, kwargs)
	}
	if !c.Dynamic {
		panic(TypeError.Errorf("cannot create '%s' instances", c.FullName()))
	}
	var self Value
	initialise := c.Lookup("__init__")
	if construct := c.Lookup("__new__"); construct != nil {
		if self = t.CallKw(t.bind(construct, nil, c), prepend(c, args), kwargs); !self.Type().IsSubclass(c) {
			return self
		}
	} else {
		self = c.allocate(t, args, kwargs, initialise != nil)
	}
	if initialise != nil {
		CheckInitResult(t.CallKw(initialise, prepend(self, args), kwargs))
	}
	return self
}

// plan remembers how the instances of a Mutable class are made.
type plan struct {
	epoch      uint64
	initialise *Function // nil unless calling it is all there is to do
	attrs      int       // how many attributes to make room for
}

// Blank returns a new instance and the __init__ to call on it, or nil if the class needs more than that.
func (c *Type) Blank() (self Value, initialise *Function) {
	if !c.Mutable {
		return nil, nil
	}
	if epoch := classEpoch.Load(); epoch != c.plan.epoch {
		c.plan.epoch, c.plan.initialise = epoch, nil
		if c.Lookup("__new__") == nil && c.BuiltinBase() == nil && c.abstract == "" && !c.IsSubclass(BaseException) {
			c.plan.initialise, _ = c.Lookup("__init__").(*Function)
		}
	}
	if c.plan.initialise == nil {
		return nil, nil
	}
	if c.plan.attrs > 2 {
		return &Instance{Class: c, Attrs: Dict{entries: make([]entry, 0, c.plan.attrs)}}, c.plan.initialise
	}
	small := new(struct {
		Instance
		room [2]entry
	})
	small.Class, small.Attrs.entries = c, small.room[:0]
	return &small.Instance, c.plan.initialise
}

// CheckInitResult raises unless __init__ returned None.
func CheckInitResult(result Value) {
	if result != None {
		panic(TypeError.Errorf("__init__() should return None, not '%s'", TypeName(result)))
	}
}

// BuiltinBase returns the class of the built-in value inside c's instances, or nil.
func (c *Type) BuiltinBase() *Type {
	for _, class := range c.MRO {
		if !class.Dynamic {
			return class
		}
	}
	return nil
}

// allocate makes an instance. If initialised, an __init__ will see the arguments next.
func (c *Type) allocate(t *Thread, args []Value, kwargs []Keyword, initialised bool) Value {
	if c.abstract != "" {
		panic(TypeError.Errorf("Can't instantiate abstract class %s without an implementation for abstract %s", c.Name, c.abstract))
	}
	base := c.BuiltinBase()
	switch {
	case c.IsSubclass(BaseException):
		if len(kwargs) > 0 && !initialised {
			panic(TypeError.Errorf("%s() takes no keyword arguments", c.Name))
		}
		return c.With(slices.Clone(args)...)
	case base != nil:
		if initialised {
			if empty := t.Call(base); !isImmutable(empty) {
				return &Instance{Class: c, Base: empty}
			}
		}
		return &Instance{Class: c, Base: t.CallKw(base, args, kwargs)}
	case !initialised && len(args)+len(kwargs) > 0:
		panic(TypeError.Errorf("%s() takes no arguments", c.Name))
	}
	return &Instance{Class: c}
}

// GetItem implements ItemGetter, for annotations such as list[int].
func (c *Type) GetItem(t *Thread, key Value) Value {
	if method := c.Lookup("__class_getitem__"); method != nil {
		return t.Call(t.bind(method, nil, c), key)
	}
	if c.Mutable && c.BuiltinBase() == nil || c == IntType || c == FloatType || c == StrType || c == BoolType {
		panic(TypeError.Errorf("type '%s' is not subscriptable", c.Name))
	}
	return (&TypeHint{Name: c.FullName(), Origin: c}).GetItem(t, key)
}

// EnterContext starts a with statement. It returns the value for "as", and the
// function that ends the statement and says whether to swallow the exception.
func (t *Thread) EnterContext(manager Value) (entered Value, exit func(t *Thread, raised *Exception) bool) {
	if m, ok := manager.(ContextManager); ok {
		return m.Enter(t), m.Exit
	}
	enter, leave := special(manager, "__enter__"), special(manager, "__exit__")
	if enter == nil || leave == nil {
		panic(TypeError.Errorf("'%s' object does not support the context manager protocol", TypeName(manager)))
	}
	return t.callAsMethod(enter, manager), func(t *Thread, raised *Exception) bool {
		if raised == nil {
			t.callAsMethod(leave, manager, None, None, None)
			return false
		}
		return t.Truth(t.callAsMethod(leave, manager, raised.Class, raised, None))
	}
}
