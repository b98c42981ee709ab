package object

import (
	"slices"
	"strings"
)

// specialNames holds each operator's plain, reflected and in-place method names.
var specialNames = func() (names [len(operators)][3]string) {
	for op, o := range operators {
		names[op] = [3]string{"__" + o.name + "__", "__r" + o.name + "__", "__i" + o.name + "__"}
	}
	return names
}()

// Binary computes a op b, for Add to DivMod.
func (t *Thread) Binary(op Op, a, b Value) Value {
	if result := t.tryBinary(op, a, b); result != nil {
		return result
	}
	panic(unsupported(op, "", a, b))
}

func unsupported(op Op, suffix string, a, b Value) *Exception {
	symbol := op.String() + suffix
	switch {
	case op == Add && isSequence(a):
		return TypeError.Errorf(`can only concatenate %s (not "%s") to %[1]s`, TypeName(a), TypeName(b))
	case op == Mul && isSequence(a):
		return TypeError.Errorf("can't multiply sequence by non-int of type '%s'", TypeName(b))
	case op == Mul && isSequence(b):
		return TypeError.Errorf("can't multiply sequence by non-int of type '%s'", TypeName(a))
	case symbol == "**":
		symbol = "** or pow()"
	}
	return TypeError.Errorf("unsupported operand type(s) for %s: '%s' and '%s'", symbol, TypeName(a), TypeName(b))
}

func isSequence(v Value) bool {
	switch v.(type) {
	case Str, Bytes, Tuple, *List:
		return true
	}
	return false
}

func (t *Thread) tryBinary(op Op, a, b Value) Value {
	if result := t.builtinBinary(op, a, b); result != nil {
		return result
	}
	ta, tb := a.Type(), b.Type()
	if name := specialNames[op][1]; tb.Dynamic && ta != tb && tb.IsSubclass(ta) && tb.Own(name) != nil {
		if result := t.halfBinary(op, b, a, true); result != nil {
			return result
		}
	}
	if result := t.halfBinary(op, a, b, false); result != nil {
		return result
	}
	if ta != tb || !tb.Dynamic {
		return t.halfBinary(op, b, a, true)
	}
	return nil
}

// halfBinary asks one operand alone.
func (t *Thread) halfBinary(op Op, self, other Value, reflected bool) Value {
	if x, ok := self.(BinaryOperand); ok {
		return x.Binary(t, op, plainIfSet(other), reflected)
	}
	if method := special(self, specialNames[op][boolToInt(Bool(reflected))]); method != nil {
		return implemented(t.callAsMethod(method, self, other))
	}
	base := payload(self)
	if base == nil {
		return nil
	}
	if reflected {
		return t.tryBinary(op, plain(other), base)
	}
	return t.tryBinary(op, base, other)
}

func plainIfSet(v Value) Value {
	if s, ok := payload(v).(*Set); ok {
		return s
	}
	return v
}

func implemented(result Value) Value {
	if result == NotImplemented {
		return nil
	}
	return result
}

func (t *Thread) builtinBinary(op Op, a, b Value) Value {
	if result := t.arithmetic(op, a, b); result != nil {
		return result
	}
	switch op {
	case Add:
		return t.concatenate(a, b)
	case Mul:
		if isSequence(b) {
			a, b = b, a
		}
		// An array has its own idea of what a list times it is.
		if _, sized := b.(Sized); isSequence(a) && !sized && t.TryIndex(b) != nil {
			return t.repeat(a, max(t.Int(b), 0))
		}
	case Mod:
		if format, ok := a.(Str); ok {
			return Str(t.percent(string(format), b))
		}
	case Or:
		return t.union(a, b)
	}
	return nil
}

func (t *Thread) union(a, b Value) Value {
	x, ok := a.(*Dict)
	if y, both := b.(*Dict); ok && both {
		x = x.Copy(t)
		x.Update(t, y)
		return x
	}
	if isTypeLike(a) && isTypeLike(b) && (a != None || b != None) {
		return &TypeHint{Arguments: slices.Concat(alternatives(a), alternatives(b))}
	}
	return nil
}

func (t *Thread) concatenate(a, b Value) Value {
	if a.Type() != b.Type() {
		return nil
	}
	switch x := a.(type) {
	case Str:
		return t.appendText(x, b.(Str))
	case Bytes:
		t.ReserveString(len(x) + len(b.(Bytes)))
		return x + b.(Bytes)
	case Tuple:
		t.ReserveItems(len(x) + len(b.(Tuple)))
		return slices.Concat(x, b.(Tuple))
	case *List:
		t.ReserveItems(len(x.Items) + len(b.(*List).Items))
		return &List{slices.Concat(x.Items, b.(*List).Items)}
	}
	return nil
}

func (t *Thread) repeat(sequence Value, n int) Value {
	total := func(length int) int {
		if product, ok := IntOp(Mul, int64(length), int64(n)); ok {
			return int(product)
		}
		return -1
	}
	text := func(s string) string {
		t.ReserveString(total(len(s)))
		return strings.Repeat(s, n)
	}
	items := func(items []Value) []Value {
		t.ReserveItems(total(len(items)))
		return slices.Repeat(items, n)
	}
	switch x := sequence.(type) {
	case Str:
		return Str(text(string(x)))
	case Bytes:
		return Bytes(text(string(x)))
	case Tuple:
		return Tuple(items(x))
	}
	return &List{items(sequence.(*List).Items)}
}

// InPlace computes a op= b.
func (t *Thread) InPlace(op Op, a, b Value) Value {
	result := t.tryInPlace(op, a, b)
	if result == nil {
		result = t.tryBinary(op, a, b)
	}
	if result == nil {
		panic(unsupported(op, "=", a, b))
	}
	return result
}

func (t *Thread) tryInPlace(op Op, a, b Value) Value {
	switch x := a.(type) {
	case *List:
		if op == Add {
			x.Extend(t, b)
			return x
		} else if op == Mul && t.TryIndex(b) != nil {
			*x = *t.repeat(x, max(t.Int(b), 0)).(*List)
			return x
		}
	case *Dict:
		if op == Or {
			x.Update(t, b)
			return x
		}
	case InPlaceOperand:
		return x.InPlace(t, op, b)
	}
	if method := special(a, specialNames[op][2]); method != nil {
		return implemented(t.callAsMethod(method, a, b))
	}
	if base := payload(a); base != nil && t.tryInPlace(op, base, b) != nil {
		return a
	}
	return nil
}

// Unary computes Neg, Pos, Invert or Abs.
func (t *Thread) Unary(op Op, v Value) Value {
	result := t.unaryArithmetic(op, v)
	if result != nil {
		return result
	} else if x, ok := v.(UnaryOperand); ok {
		result = x.Unary(t, op)
	} else if method := special(v, specialNames[op][0]); method != nil {
		result = t.callAsMethod(method, v)
	} else if base := payload(v); base != nil {
		result = t.unaryArithmetic(op, base)
	}
	switch {
	case result != nil:
		return result
	case op == Abs:
		panic(TypeError.Errorf("bad operand type for abs(): '%s'", TypeName(v)))
	}
	panic(TypeError.Errorf("bad operand type for unary %s: '%s'", op, TypeName(v)))
}
