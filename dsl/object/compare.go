package object

import (
	"cmp"
	"math"
	"math/big"
)

// Ordered applies a comparison to two Go values.
func Ordered[T cmp.Ordered](op Op, x, y T) bool {
	switch op {
	case Lt:
		return x < y
	case Le:
		return x <= y
	case Eq:
		return x == y
	case Ne:
		return x != y
	case Gt:
		return x > y
	}
	return x >= y
}

// Mirror returns the comparison that holds with the operands exchanged.
func (op Op) Mirror() Op { return [...]Op{Gt, Ge, Eq, Ne, Lt, Le}[op-Lt] }

// Compare computes a op b, for Lt to Ge. The result need not be a Bool.
func (t *Thread) Compare(op Op, a, b Value) Value {
	if result := t.builtinCompare(op, a, b); result != nil {
		return result
	}
	left, right, order := a, b, op
	if tb := b.Type(); tb.Mutable && tb != a.Type() && tb.IsSubclass(a.Type()) {
		left, right, order = b, a, op.Mirror()
	}
	if result := t.halfCompare(order, left, right); result != nil {
		return result
	}
	if result := t.halfCompare(order.Mirror(), right, left); result != nil {
		return result
	}
	if op == Eq || op == Ne {
		return Bool(Is(a, b) == (op == Eq))
	}
	panic(TypeError.Errorf("'%s' not supported between instances of '%s' and '%s'", op, TypeName(a), TypeName(b)))
}

func (t *Thread) halfCompare(op Op, self, other Value) Value {
	if x, ok := self.(Comparer); ok {
		return x.Compare(t, op, other)
	}
	if method := special(self, specialNames[op][0]); method != nil {
		return implemented(t.callAsMethod(method, self, other))
	}
	if op == Ne && special(self, "__eq__") != nil {
		if equal := t.halfCompare(Eq, self, other); equal != nil {
			return Bool(!t.Truth(equal))
		}
		return nil
	}
	if payload(self) != nil || payload(other) != nil {
		return t.plainCompare(op, plain(self), plain(other))
	}
	return nil
}

func (t *Thread) plainCompare(op Op, a, b Value) Value {
	if x, ok := a.(Comparer); ok {
		return x.Compare(t, op, b)
	}
	return t.builtinCompare(op, a, b)
}

func (t *Thread) builtinCompare(op Op, a, b Value) Value {
	switch x := a.(type) {
	case Int:
		if y, ok := b.(Int); ok {
			return Bool(Ordered(op, x, y))
		}
	case Float:
		if y, ok := b.(Float); ok {
			return Bool(Ordered(op, x, y))
		}
	case Str:
		if y, ok := b.(Str); ok {
			return Bool(Ordered(op, x, y))
		}
	case Bytes:
		if y, ok := b.(Bytes); ok {
			return Bool(Ordered(op, x, y))
		}
	case Tuple:
		if y, ok := b.(Tuple); ok {
			return t.CompareItems(op, x, y)
		}
	case *List:
		if y, ok := b.(*List); ok {
			return t.CompareItems(op, x.Items, y.Items)
		}
	}
	if rank(a) != notNumeric && rank(b) != notNumeric {
		return t.compareNumbers(op, a, b)
	}
	if (op == Eq || op == Ne) && a.Type() == b.Type() {
		if equal, known := t.builtinEqual(a, b); known {
			return Bool(equal == (op == Eq))
		}
	}
	return nil
}

// builtinEqual compares two values of one type that has no order.
func (t *Thread) builtinEqual(a, b Value) (equal, known bool) {
	switch x := a.(type) {
	case *Dict:
		return x.equal(t, b.(*Dict)), true
	case Range:
		y, n := b.(Range), x.Len(t)
		return n == y.Len(t) && (n == 0 || x.Start == y.Start && (n == 1 || x.Step == y.Step)), true
	case Slice:
		y := b.(Slice)
		return t.Equal(Tuple{x.Start, x.Stop, x.Step}, Tuple{y.Start, y.Stop, y.Step}), true
	case *BoundMethod:
		y, ok := b.(*BoundMethod)
		return ok && Is(x.Self, y.Self) && Is(x.Function, y.Function), true
	}
	return false, false
}

// compareNumbers is exact, even between an int and a float that cannot hold it.
func (t *Thread) compareNumbers(op Op, a, b Value) Value {
	if rank(a) == imaginary || rank(b) == imaginary {
		if op != Eq && op != Ne {
			return nil
		}
		return Bool((t.Complex(a) == t.Complex(b)) == (op == Eq))
	}
	x, xExact := exactFloat(a)
	y, yExact := exactFloat(b)
	if xExact && yExact || math.IsNaN(x) || math.IsNaN(y) {
		return Bool(Ordered(op, x, y))
	}
	if rank(a) == integral && rank(b) == integral {
		return Bool(Ordered(op, BigOf(a).Cmp(BigOf(b)), 0))
	}
	widen := func(v Value, x float64) *big.Float {
		if n := BigOf(v); n != nil {
			return new(big.Float).SetInt(n)
		}
		return big.NewFloat(x)
	}
	return Bool(Ordered(op, widen(a, x).Cmp(widen(b, y)), 0))
}

func exactFloat(v Value) (x float64, exact bool) {
	switch n := v.(type) {
	case Float:
		return float64(n), true
	case Int:
		return float64(n), -1<<53 <= n && n <= 1<<53
	case Bool:
		return float64(boolToInt(n)), true
	}
	return 0, false
}

// CompareItems compares two sequences as lists are compared.
func (t *Thread) CompareItems(op Op, x, y []Value) Value {
	equality := op == Eq || op == Ne
	if equality && len(x) != len(y) {
		return Bool(op == Ne)
	}
	t.Enter()
	result := Value(Bool(Ordered(op, len(x), len(y))))
	for i := range min(len(x), len(y)) {
		a, b := x[i], y[i]
		m, small := a.(Int)
		if n, both := b.(Int); small && both {
			if m == n {
				continue
			}
			result = Bool(Ordered(op, m, n))
			break
		}
		if !t.Same(a, b) {
			if result = Bool(op == Ne); !equality {
				result = t.Compare(op, a, b)
			}
			break
		}
	}
	t.Leave()
	return result
}

// Equal reports whether a == b.
func (t *Thread) Equal(a, b Value) bool { return t.Truth(t.Compare(Eq, a, b)) }

// Less reports whether a < b.
func (t *Thread) Less(a, b Value) bool { return t.Truth(t.Compare(Lt, a, b)) }

// Same is equality as containers see it: a is b or a == b.
func (t *Thread) Same(a, b Value) bool {
	if x, ok := a.(Int); ok {
		if y, ok := b.(Int); ok {
			return x == y
		}
	}
	t.Poll()
	return Is(a, b) || t.Equal(a, b)
}
