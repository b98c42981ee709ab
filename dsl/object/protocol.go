package object

import (
	"strings"

	"warplab/dsl/cell"
)

// Op is an operator.
type Op uint8

// The binary operators, the comparisons and the unary operators.
const (
	Add Op = iota
	Sub
	Mul
	MatMul
	TrueDiv
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	And
	Or
	Xor
	DivMod

	Lt
	Le
	Eq
	Ne
	Gt
	Ge

	Neg
	Pos
	Invert
	Abs
)

var operators = [...]struct{ symbol, name string }{
	{"+", "add"}, {"-", "sub"}, {"*", "mul"}, {"@", "matmul"}, {"/", "truediv"}, {"//", "floordiv"}, {"%", "mod"},
	{"**", "pow"}, {"<<", "lshift"}, {">>", "rshift"}, {"&", "and"}, {"|", "or"}, {"^", "xor"}, {"divmod()", "divmod"},
	{"<", "lt"}, {"<=", "le"}, {"==", "eq"}, {"!=", "ne"}, {">", "gt"}, {">=", "ge"},
	{"-", "neg"}, {"+", "pos"}, {"~", "invert"}, {"abs()", "abs"},
}

// String returns the operator as it is written.
func (op Op) String() string { return operators[op].symbol }

// Name returns the stem of the operator's special method, such as "add".
func (op Op) Name() string { return operators[op].name }

// The protocols. A Go value takes part in an operation by implementing its
// interface. Methods and computed attributes are better declared on the value's
// Type with Define, where completion and help find them.
type (
	// HasAttrs has attributes beyond its Type's. Attr returns nil for none.
	HasAttrs interface {
		Attr(t *Thread, name string) Value
		AttrNames() []string
	}
	// AttrSetter allows x.name = value. It returns false for an unknown name.
	AttrSetter interface {
		SetAttr(t *Thread, name string, value Value) bool
	}
	// Callable allows x(...). The caller reuses args and kwargs afterwards.
	Callable interface {
		Call(t *Thread, args []Value, kwargs []Keyword) Value
	}
	// ItemGetter allows x[key]. Several indices arrive as one Tuple.
	ItemGetter interface {
		GetItem(t *Thread, key Value) Value
	}
	// ItemSetter allows x[key] = value.
	ItemSetter interface {
		SetItem(t *Thread, key, value Value)
	}
	// ItemDeleter allows del x[key].
	ItemDeleter interface {
		DelItem(t *Thread, key Value)
	}
	// BinaryOperand computes x op other, or other op x if reflected. It returns
	// nil to let the other operand try.
	BinaryOperand interface {
		Binary(t *Thread, op Op, other Value, reflected bool) Value
	}
	// InPlaceOperand computes x op= other, or returns nil to fall back on Binary.
	InPlaceOperand interface {
		InPlace(t *Thread, op Op, other Value) Value
	}
	// UnaryOperand computes Neg, Pos, Invert or Abs, or returns nil.
	UnaryOperand interface {
		Unary(t *Thread, op Op) Value
	}
	// Comparer computes x op other for Lt to Ge, or returns nil to let the other
	// operand try the mirrored comparison.
	Comparer interface {
		Compare(t *Thread, op Op, other Value) Value
	}
	// Iterable allows for-loops and unpacking.
	Iterable interface {
		Iterate(t *Thread) Next
	}
	// Container allows "in". Without it, an Iterable is searched.
	Container interface {
		Contains(t *Thread, item Value) bool
	}
	// Sized allows len(x).
	Sized interface {
		Len(t *Thread) int
	}
	// Truther decides "if x". Without it, only an empty Sized is false.
	Truther interface {
		Truth(t *Thread) bool
	}
	// Hasher makes equal values one key. A number returns t.Hash of the equal
	// Int or Float. Without it a value hashes by identity, and a Comparer not at all.
	Hasher interface {
		Hash(t *Thread) int64
	}
	// Reprer implements repr(x).
	Reprer interface {
		Repr(t *Thread) string
	}
	// Strer implements str(x), where that differs from repr(x).
	Strer interface {
		Str(t *Thread) string
	}
	// Formatter implements format(x, spec). The spec may be empty.
	Formatter interface {
		Format(t *Thread, spec string) string
	}
	// Indexer is an integer in all but type. Index returns an Int or *BigInt, or
	// nil if this value is not one.
	Indexer interface {
		Index(t *Thread) Value
	}
	// Number converts to a Bool, Int, *BigInt, Float or Complex, for int(x),
	// float(x), math functions and % formatting. It raises if it cannot.
	Number interface {
		Number(t *Thread) Value
	}
	// Rounder implements round(x, digits). digits is None if left out.
	Rounder interface {
		Round(t *Thread, digits Value) Value
	}
	// Wrapper is an instance of a subclass of a built-in type, as numpy.float64
	// is of float. Unwrap returns the built-in value, or nil if it has none.
	Wrapper interface {
		Unwrap() Value
	}
	// ContextManager allows "with". Exit gets the exception in flight, or nil,
	// and returns true to swallow it.
	ContextManager interface {
		Enter(t *Thread) Value
		Exit(t *Thread, raised *Exception) bool
	}
	// Displayer shows itself as more than its repr.
	Displayer interface {
		Display(t *Thread) cell.Bundle
	}
	// Documented describes itself for help and "?". The signature may be empty.
	Documented interface {
		Describe() (signature, doc string)
	}
	// Classifier lets a value that is not a class be isinstance's second argument.
	Classifier interface {
		HasInstance(t *Thread, v Value) bool
	}
)

// Next returns an iteration's next value, or nil at its end.
type Next func(t *Thread) Value

// Keyword is one keyword argument.
type Keyword struct {
	Name  string
	Value Value
}

// Iterator is a Next as a Python value.
type Iterator struct {
	Class *Type
	Next  Next
}

// NewIterator returns a class, such as zip, whose constructor starts an iteration.
// The signature's name may be dotted, as NewType's.
func NewIterator(signature, doc string, start func(t *Thread, a Args) Next) *Type {
	name, parameters, _ := strings.Cut(signature, "(")
	class := NewType(name, doc)
	return class.Constructor(class.Name+"("+parameters, func(t *Thread, a Args) Value { return &Iterator{class, start(t, a)} })
}

// Type implements Value.
func (it *Iterator) Type() *Type { return it.Class }

// Iterate implements Iterable.
func (it *Iterator) Iterate(*Thread) Next { return it.Step }

// Unwrap returns the built-in value inside a Wrapper, or else v.
func Unwrap(v Value) Value {
	if w, ok := v.(Wrapper); ok {
		if inner := w.Unwrap(); inner != nil {
			return inner
		}
	}
	return v
}
