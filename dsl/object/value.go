// Package object is the host language's data model: its values, the protocols
// through which Go code adds more, and the Thread on which they are used.
//
// A Python exception travels as a Go panic that carries an *Exception, so that
// neither the evaluator's closures nor the builtins test for failure at every
// step. Raise one with
//
//	panic(object.ValueError.Errorf("%d is not a multiple of 32", n))
//
// and catch it with Thread.Try or Thread.Run. No panic leaves package dsl.
//
// Python's operations are methods of Thread (Call, GetAttr, Binary, Each, Repr
// and so on). Use those rather than asserting a protocol: they also serve
// built-in values and instances of users' classes.
package object

import (
	"math"
	"math/big"
)

// Value is any Python object. Values that are not pointers must be comparable
// with ==, Tuple excepted; Is implements Python's identity.
type Value interface {
	Type() *Type
}

// The immutable built-in values.
type (
	// Bool is True or False.
	Bool bool
	// Int is an int that fits in 64 bits.
	Int int64
	// BigInt is an int that does not. NewBig makes one; it is never modified.
	BigInt struct{ big.Int }
	// Float is a float.
	Float float64
	// Complex is a complex.
	Complex complex128
	// Str is a str, held as valid UTF-8.
	Str string
	// Bytes is a bytes.
	Bytes string
	// Tuple is a tuple.
	Tuple []Value
)

// List is a list.
type List struct{ Items []Value }

// Slice is the value of start:stop:step. A part left out is None.
type Slice struct{ Start, Stop, Step Value }

// Range is a range. Step is never 0.
type Range struct{ Start, Stop, Step int64 }

type singleton struct {
	class *Type
	name  string
}

// The constants. Compare with them directly: v == object.None.
var (
	None           Value = &singleton{NoneType, "None"}
	Ellipsis       Value = &singleton{NewType("ellipsis", "The type of ... ."), "Ellipsis"}
	NotImplemented Value = &singleton{NewType("NotImplementedType", "The type of NotImplemented."), "NotImplemented"}
	True           Value = Bool(true)
	False          Value = Bool(false)
)

// The built-in types. Package builtins gives them constructors and methods.
var (
	ObjectType    = newRootType()
	TypeType      = NewType("type", "The class of a class.")
	NoneType      = NewType("NoneType", "The type of None.")
	IntType       = NewType("int", "An integer of any size.")
	BoolType      = NewType("bool", "True or False.", IntType)
	FloatType     = NewType("float", "A 64-bit floating-point number.")
	ComplexType   = NewType("complex", "A complex number.")
	StrType       = NewType("str", "Unicode text.")
	BytesType     = NewType("bytes", "An immutable sequence of bytes.")
	TupleType     = NewType("tuple", "An immutable sequence.")
	ListType      = NewType("list", "A mutable sequence.")
	DictType      = NewType("dict", "A mapping that keeps its keys in insertion order.")
	SetType       = NewType("set", "An unordered collection of distinct values.")
	FrozenSetType = NewType("frozenset", "An immutable set.")
	SliceType     = NewType("slice", "The value of start:stop:step.")
	RangeType     = NewType("range", "The integers from start up to, but not including, stop.")
	FunctionType  = NewType("function", "A function written in Python.")
	BuiltinType   = NewType("builtin_function_or_method", "A built-in function.")
	MethodType    = NewType("method", "A function bound to its first argument.")
	PropertyType  = NewType("property", "An attribute that a function computes.")
	ModuleType    = NewType("module", "A namespace that can be imported.")
)

// Type implements Value.
func (Bool) Type() *Type { return BoolType }

// Type implements Value.
func (Int) Type() *Type { return IntType }

// Type implements Value.
func (*BigInt) Type() *Type { return IntType }

// Type implements Value.
func (Float) Type() *Type { return FloatType }

// Type implements Value.
func (Complex) Type() *Type { return ComplexType }

// Type implements Value.
func (Str) Type() *Type { return StrType }

// Type implements Value.
func (Bytes) Type() *Type { return BytesType }

// Type implements Value.
func (Tuple) Type() *Type { return TupleType }

// Type implements Value.
func (*List) Type() *Type { return ListType }

// Type implements Value.
func (Slice) Type() *Type { return SliceType }

// Type implements Value.
func (Range) Type() *Type { return RangeType }

func (s *singleton) Type() *Type { return s.class }

// NewList returns a list that owns items.
func NewList(items ...Value) *List { return &List{Items: items} }

// NewBig returns n as an Int if it fits, or else as a *BigInt that owns n's digits.
func NewBig(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return &BigInt{*n}
}

// NewUint returns n as an int.
func NewUint(n uint64) Value { return NewBig(new(big.Int).SetUint64(n)) }

// Values converts a Go slice, for a Tuple or a List: Tuple(Values(shape, NewInt)).
func Values[T any](items []T, convert func(T) Value) []Value {
	out := make([]Value, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

// NewInt returns n as an int.
func NewInt(n int) Value { return Int(n) }

// NewStr returns s as a str.
func NewStr(s string) Value { return Str(s) }

// Given reports whether an optional argument was passed and is not None.
func Given(v Value) bool { return v != nil && v != None }

// TypeName returns the name of v's class.
func TypeName(v Value) string { return v.Type().Name }

// Is implements Python's "is". Equal numbers are identical, but each NaN is its
// own object, as containers reveal.
func Is(a, b Value) bool {
	switch x := a.(type) {
	case Tuple:
		y, ok := b.(Tuple)
		return ok && len(x) == len(y) && (len(x) == 0 || &x[0] == &y[0])
	case Float:
		y, ok := b.(Float)
		return ok && sameFloat(x, y) && (!math.IsNaN(float64(x)) || dataOf(a) == dataOf(b))
	case Slice:
		y, ok := b.(Slice)
		return ok && Is(x.Start, y.Start) && Is(x.Stop, y.Stop) && Is(x.Step, y.Step)
	}
	return a == b
}
