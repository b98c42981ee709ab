package jit

import (
	"fmt"
	"strings"

	"warplab/dsl/ndarray"
	"warplab/dsl/object"
	"warplab/engine/ir"
)

type dtype = ndarray.DType

// Short names for the number types, which the typing tables use a great deal.
const (
	boolean = ndarray.Bool
	i8      = ndarray.Int8
	u8      = ndarray.Uint8
	i16     = ndarray.Int16
	u16     = ndarray.Uint16
	i32     = ndarray.Int32
	u32     = ndarray.Uint32
	i64     = ndarray.Int64
	u64     = ndarray.Uint64
	f16     = ndarray.Float16
	f32     = ndarray.Float32
	f64     = ndarray.Float64
)

var registerTypes = [ndarray.NumDTypes]ir.Type{ir.Pred, ir.S32, ir.U32, ir.S32, ir.U32, ir.S32, ir.U32, ir.S64, ir.U64, ir.F16, ir.F32, ir.F64}

// Element is what one element of an array, or one number, can be.
type Element struct {
	DType   ndarray.DType
	Lanes   int  // the components of a vector or a complex number; 0 for a plain number
	Complex bool // the two components are a real and an imaginary part
}

// Size is the element's bytes in memory.
func (e Element) Size() int { return e.DType.Size() * max(e.Lanes, 1) }

func (e Element) String() string {
	switch {
	case e.Complex:
		return fmt.Sprint("complex", 8*e.Size())
	case e.Lanes > 0:
		return fmt.Sprintf("%sx%d", e.DType, e.Lanes)
	}
	return e.DType.String()
}

// Kind is the family of a Type.
type Kind uint8

// The kinds of value that a kernel can be given.
const (
	Static Kind = iota // known when the kernel is compiled: None, or a device function
	Number
	Array
	Tuple
)

// Layout says what is known of an array's strides.
type Layout byte

// The layouts, under Numba's letters.
const (
	RowMajor    Layout = 'C'
	ColumnMajor Layout = 'F'
	Strided     Layout = 'A'
)

// Range is what is known of an integer argument, or of an array's shape and
// strides. It is no part of Numba's type: it lets the optimiser use the 32-bit
// arithmetic that the same kernel would use in C.
type Range uint8

// SmallLimit bounds the small integers, and the elements that an array may
// span. The sum of two such numbers still fits in 32 bits.
const SmallLimit = 1 << 30

// The ranges, each within the one before.
const (
	AnyValue Range = iota
	Small
	Natural
	Positive
)

// lowest is the least value of each small range.
var lowest = [...]int64{Small: 1 - SmallLimit, Natural: 0, Positive: 1}

// RangeOf returns the narrowest range that holds n.
func RangeOf(n int64) Range {
	for r := Positive; r > AnyValue && n < SmallLimit; r-- {
		if n >= lowest[r] {
			return r
		}
	}
	return AnyValue
}

// Type is the type of an argument, or one named in a signature.
type Type struct {
	Kind Kind
	Element
	NDim   int
	Layout Layout
	Range  Range
	Items  []Type       // of a Tuple
	Fields []string     // of a named Tuple
	Value  object.Value // of a Static
}

// Void is the type of None.
var Void = Type{Kind: Static, Value: object.None}

// Scalar is the type of a plain number.
func Scalar(d ndarray.DType) Type { return Type{Kind: Number, DType: d} }

// String writes the type as Numba prints it.
func (t Type) String() string {
	switch t.Kind {
	case Number:
		return t.Element.String()
	case Array:
		return fmt.Sprintf("array(%s, %dd, %c)", t.Element, t.NDim, t.Layout)
	case Tuple:
		return "Tuple" + TypeList(t.Items)
	}
	if t.Value == object.None {
		return "none"
	}
	return object.TypeName(t.Value)
}

// TypeList writes types in parentheses.
func TypeList(types []Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.String()
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// Signature is a declaration of a function's types.
type Signature struct {
	Result *Type // nil if it is left to inference
	Args   []Type
}

// TypeValue is a Python value that names a type, such as numba.float32.
type TypeValue interface {
	KernelType() Type
}
