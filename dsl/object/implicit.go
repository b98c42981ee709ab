package object

import (
	"slices"
	"sync"
)

// implicitAttr supplies the double-underscore attributes that no class declares.
func (t *Thread) implicitAttr(v Value, name string) Value {
	switch name {
	case "__class__":
		return v.Type()
	case "__doc__":
		if _, doc := Describe(v); doc != "" {
			return Str(doc)
		}
		return None
	case "__dict__":
		if f, ok := v.(*Function); ok && f.Attrs == nil {
			f.Attrs = NewDict()
		}
		if own := OwnAttrs(v); own != nil {
			return own
		}
		return nil
	}
	if m, ok := v.(*BoundMethod); ok && (name == "__name__" || name == "__qualname__") {
		return t.LookupAttr(m.Function, name)
	}
	method := inheritedMethod(name)
	if class, ok := v.(*Type); ok && method != nil {
		return t.bind(method, nil, class)
	}
	if method == nil || !t.supports(plain(v), name) {
		return nil
	}
	return t.bind(method, v, v.Type())
}

// Describe returns the signature and documentation of v, or else of its class.
func Describe(v Value) (signature, doc string) {
	switch x := v.(type) {
	case Documented:
		return x.Describe()
	case *BoundMethod:
		return Describe(x.Function)
	case *Function:
		text, _ := x.Doc.(Str)
		return "", string(text)
	}
	return "", v.Type().Doc
}

// supports says whether a built-in value has a special method, for hasattr.
func (t *Thread) supports(v Value, name string) bool {
	switch name {
	case "__len__":
		return is[Sized](v) || is[*Dict](v) || isSequence(v)
	case "__iter__":
		return is[Iterable](v) || is[Bytes](v)
	case "__getitem__":
		return is[ItemGetter](v) || is[*Dict](v) || isSequence(v)
	case "__contains__":
		return is[Container](v) || is[*Dict](v) || isSequence(v)
	case "__setitem__", "__delitem__":
		return is[ItemSetter](v) || is[*Dict](v)
	case "__next__":
		return is[Stepper](v)
	case "__call__":
		return is[Callable](v)
	case "__index__":
		return instanceOf(v) == nil && t.TryIndex(v) != nil
	}
	for op, names := range specialNames {
		if slices.Contains(names[:], name) && (Op(op) < Lt || Op(op) > Ge) {
			return rank(v) != notNumeric || is[BinaryOperand](v) || isSequence(v) && (Op(op) == Add || Op(op) == Mul)
		}
	}
	return true
}

func is[T any](v Value) bool {
	_, ok := v.(T)
	return ok
}

var (
	inheritedOnce sync.Once
	inherited     *Type
	iteratorType  = NewType("iterator", "Yields the items of a container.")
)

// inheritedMethod returns a special method as object or a built-in base has it,
// for calls such as super().__init__(...). It ignores what the receiver's class overrides.
func inheritedMethod(name string) Value {
	inheritedOnce.Do(func() {
		inherited = NewType("object", "")
		inherited.Define(objectMethods()...).Define(containerMethods()...).Define(operatorMethods()...)
		inherited.Set("__init_subclass__", Func("__init_subclass__()", "Runs when a subclass is made.", func(*Thread, Args) Value { return None }))
	})
	return inherited.Own(name)
}

func slot(signature string, fn func(t *Thread, self Value, a Args) Value) Member {
	return Method(signature, "Does what the built-in class does.", fn)
}

func objectMethods() []Member {
	return []Member{
		Func("__new__(cls, /, *args, **kwargs)", "Makes an instance.", func(t *Thread, a Args) Value {
			class, ok := a[0].(*Type)
			if !ok || !class.Dynamic {
				panic(TypeError.Errorf("__new__() needs a class that was defined in Python"))
			}
			return class.allocate(t, a[1].(Tuple), a[2].(*Dict).Keywords(), class.Lookup("__init__") != nil)
		}),
		slot("__init__(*args, **kwargs)", initialiseBase),
		slot("__setattr__(name, value, /)", func(t *Thread, self Value, a Args) Value { t.storeAttr(self, t.Text(a[0]), a[1]); return None }),
		slot("__delattr__(name, /)", func(t *Thread, self Value, a Args) Value { t.storeAttr(self, t.Text(a[0]), nil); return None }),
		slot("__repr__()", func(t *Thread, self Value, _ Args) Value { return Str(t.inheritedRepr(self)) }),
		slot("__str__()", func(t *Thread, self Value, _ Args) Value { return Str(t.inheritedStr(self)) }),
		slot("__format__(spec, /)", func(t *Thread, self Value, a Args) Value { return Str(t.inheritedFormat(self, t.Text(a[0]))) }),
		slot("__hash__()", func(t *Thread, self Value, _ Args) Value {
			if instanceOf(plain(self)) != nil {
				return Int(t.ID(self) >> 4)
			}
			return Int(t.Hash(plain(self)))
		}),
	}
}

func initialiseBase(t *Thread, self Value, a Args) Value {
	args, kwargs := a[0].(Tuple), a[1].(*Dict).Keywords()
	if e, ok := self.(*Exception); ok && len(kwargs) == 0 {
		e.Args = args
	} else if base := payload(self); base != nil && !isImmutable(base) {
		if d, ok := base.(*Dict); ok {
			d.Update(t, t.CallKw(DictType, args, kwargs))
		} else {
			self.(*Instance).Base = t.CallKw(base.Type(), args, kwargs)
		}
	} else if len(args)+len(kwargs) > 0 {
		panic(TypeError.Errorf("object.__init__() takes exactly one argument (the instance to initialize)"))
	}
	return None
}

// builtinSlot is slot for a method that only a built-in value has.
func builtinSlot(signature string, fn func(t *Thread, self Value, a Args) Value) Member {
	return slot(signature, func(t *Thread, self Value, a Args) Value {
		if instanceOf(plain(self)) != nil {
			panic(AttributeError.Errorf("the bases of '%s' have no method %s", TypeName(self), signature))
		}
		return fn(t, plain(self), a)
	})
}

func containerMethods() []Member {
	return []Member{
		builtinSlot("__len__()", func(t *Thread, self Value, _ Args) Value { return Int(t.Len(self)) }),
		builtinSlot("__index__()", func(t *Thread, self Value, _ Args) Value { return t.Index(self) }),
		builtinSlot("__iter__()", func(t *Thread, self Value, _ Args) Value { return t.Iter(self) }),
		builtinSlot("__next__()", func(t *Thread, self Value, _ Args) Value { return t.Call(t.Builtin("next"), self) }),
		builtinSlot("__contains__(item, /)", func(t *Thread, self Value, a Args) Value { return Bool(t.Contains(self, a[0])) }),
		builtinSlot("__setitem__(key, value, /)", func(t *Thread, self Value, a Args) Value { t.SetItem(self, a[0], a[1]); return None }),
		builtinSlot("__delitem__(key, /)", func(t *Thread, self Value, a Args) Value { t.DelItem(self, a[0]); return None }),
		builtinSlot("__call__(*args, **kwargs)", func(t *Thread, self Value, a Args) Value {
			return t.CallKw(self, a[0].(Tuple), a[1].(*Dict).Keywords())
		}),
		slot("__getitem__(key, /)", func(t *Thread, self Value, a Args) Value {
			if instanceOf(self) != nil {
				return t.inheritedItem(self, a[0])
			}
			return t.GetItem(self, a[0])
		}),
	}
}

func operatorMethods() (methods []Member) {
	orNotImplemented := func(result Value) Value {
		if result == nil {
			return NotImplemented
		}
		return result
	}
	for op := Add; op <= Abs; op++ {
		switch name := specialNames[op][0]; {
		case op < Lt:
			methods = append(methods, builtinSlot(name+"(other, /)", func(t *Thread, self Value, a Args) Value {
				return orNotImplemented(t.tryBinary(op, self, plain(a[0])))
			}))
		case op <= Ge:
			methods = append(methods, slot(name+"(other, /)", func(t *Thread, self Value, a Args) Value {
				if op == Eq && instanceOf(self) != nil && Is(self, a[0]) {
					return True
				}
				return orNotImplemented(t.plainCompare(op, plain(self), plain(a[0])))
			}))
		default:
			methods = append(methods, builtinSlot(name+"()", func(t *Thread, self Value, _ Args) Value { return t.Unary(op, self) }))
		}
	}
	return methods
}

// Iter implements iter(v).
func (t *Thread) Iter(v Value) Value {
	if is[Stepper](v) {
		return v
	}
	if iterator := t.CallSpecial(v, "__iter__"); iterator != nil {
		if t.AsNext(iterator) == nil {
			panic(TypeError.Errorf("iter() returned non-iterator of type '%s'", TypeName(iterator)))
		}
		return iterator
	}
	return &Iterator{iteratorType, t.Iterate(v)}
}
