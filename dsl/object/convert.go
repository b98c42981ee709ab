package object

// Truth implements bool(v).
func (t *Thread) Truth(v Value) bool {
	switch x := v.(type) {
	case Bool:
		return bool(x)
	case Int:
		return x != 0
	case Float:
		return x != 0
	case Complex:
		return x != 0
	case Str:
		return x != ""
	case *singleton:
		return v != None
	case Truther:
		return x.Truth(t)
	case Bytes, Tuple, *List, *Dict, Sized:
		return t.Len(v) > 0
	}
	if method := special(v, "__bool__"); method != nil {
		result := t.callAsMethod(method, v)
		if result.Type() != BoolType {
			panic(TypeError.Errorf("__bool__ should return bool, returned %s", TypeName(result)))
		}
		return result == True
	}
	if special(v, "__len__") != nil {
		return t.Len(v) > 0
	}
	base := payload(v)
	return base == nil || t.Truth(base)
}

// TryIndex returns an integer-like value as an Int or *BigInt, and any other as nil.
func (t *Thread) TryIndex(v Value) Value {
	switch x := v.(type) {
	case Int, *BigInt:
		return v
	case Bool:
		return boolToInt(x)
	case Indexer:
		return x.Index(t)
	}
	if method := special(v, "__index__"); method != nil {
		result := plain(t.callAsMethod(method, v))
		if rank(result) != integral {
			panic(TypeError.Errorf("__index__ returned non-int (type %s)", TypeName(result)))
		}
		return t.TryIndex(result)
	}
	if base := payload(v); base != nil {
		return t.TryIndex(base)
	}
	return nil
}

// Index is TryIndex that raises TypeError.
func (t *Thread) Index(v Value) Value {
	if n := t.TryIndex(v); n != nil {
		return n
	}
	panic(TypeError.Errorf("'%s' object cannot be interpreted as an integer", TypeName(v)))
}

// Int64 returns an integer-like value, which must fit.
func (t *Thread) Int64(v Value) int64 {
	n, ok := v.(Int)
	if !ok {
		if n, ok = t.Index(v).(Int); !ok {
			panic(OverflowError.Errorf("cannot fit 'int' into an index-sized integer"))
		}
	}
	return int64(n)
}

// Int is Int64 as an int.
func (t *Thread) Int(v Value) int { return int(t.Int64(v)) }

// TryNumber returns v as a Bool, Int, *BigInt, Float or Complex, or nil if it is no number.
func (t *Thread) TryNumber(v Value) Value {
	if rank(v) != notNumeric {
		return v
	}
	if x, ok := v.(Number); ok {
		return x.Number(t)
	}
	if method := special(v, "__float__"); method != nil {
		result := Unwrap(t.callAsMethod(method, v))
		if result.Type() != FloatType {
			panic(TypeError.Errorf("%s.__float__ returned non-float (type %s)", TypeName(v), TypeName(result)))
		}
		return result
	}
	if base := payload(v); base != nil {
		return t.TryNumber(base)
	}
	return t.TryIndex(v)
}

// Float returns a real number as a float64, or raises TypeError.
func (t *Thread) Float(v Value) float64 {
	if x, ok := v.(Float); ok {
		return float64(x)
	}
	switch x := t.TryNumber(v).(type) {
	case Float:
		return float64(x)
	case Int:
		return float64(x)
	case Bool, *BigInt:
		return bigToFloat(BigOf(x))
	}
	panic(TypeError.Errorf("must be real number, not %s", TypeName(v)))
}

// Complex returns a number as a complex128, or raises TypeError.
func (t *Thread) Complex(v Value) complex128 {
	if x, ok := t.TryNumber(v).(Complex); ok {
		return complex128(x)
	}
	return complex(t.Float(v), 0)
}

// Text returns a str's contents, or raises TypeError.
func (t *Thread) Text(v Value) string {
	if s, ok := Unwrap(v).(Str); ok {
		return string(s)
	}
	panic(TypeError.Errorf("must be str, not %s", TypeName(v)))
}

// IsInstance implements isinstance(v, class).
func (t *Thread) IsInstance(v, class Value) bool {
	switch c := class.(type) {
	case *Type:
		return v.Type().IsSubclass(c)
	case Classifier:
		return c.HasInstance(t, v)
	case Tuple:
		t.Enter()
		found := false
		for _, option := range c {
			found = found || t.IsInstance(v, option)
		}
		t.Leave()
		return found
	}
	panic(TypeError.Errorf("isinstance() arg 2 must be a type, a tuple of types, or a union"))
}
