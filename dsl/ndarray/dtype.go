package ndarray

import (
	"math"

	"warplab/engine/ir"
)

// DType is the type of an array's elements.
type DType uint8

// The element types, ordered so that promotion picks the first that holds both operands.
const (
	Bool DType = iota
	Int8
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Uint64
	Float16
	Float32
	Float64
	NumDTypes = iota
)

var dtypes = [NumDTypes]struct {
	name string
	kind byte
	size int
}{
	{"bool", 'b', 1},
	{"int8", 'i', 1}, {"uint8", 'u', 1}, {"int16", 'i', 2}, {"uint16", 'u', 2},
	{"int32", 'i', 4}, {"uint32", 'u', 4}, {"int64", 'i', 8}, {"uint64", 'u', 8},
	{"float16", 'f', 2}, {"float32", 'f', 4}, {"float64", 'f', 8},
}

// String returns NumPy's name for the type, such as "float32".
func (d DType) String() string { return dtypes[d].name }

// Size returns the bytes in one element.
func (d DType) Size() int { return dtypes[d].size }

// InMemory returns the type by which a kernel's instructions read and write an element.
func (d DType) InMemory() ir.Type {
	return [NumDTypes]ir.Type{ir.U8, ir.S8, ir.U8, ir.S16, ir.U16, ir.S32, ir.U32, ir.S64, ir.U64, ir.F16, ir.F32, ir.F64}[d]
}

// Kind returns NumPy's letter for the type's family: 'b', 'i', 'u' or 'f'.
func (d DType) Kind() byte { return dtypes[d].kind }

// IsFloat reports whether d is a floating-point type.
func (d DType) IsFloat() bool { return d >= Float16 }

// IsInteger reports whether d is a signed or unsigned integer type.
func (d DType) IsInteger() bool { return d > Bool && d < Float16 }

// IsSigned reports whether d is a signed integer type.
func (d DType) IsSigned() bool { return d.Kind() == 'i' }

// Code returns the type's code in the array protocol, such as "<f4".
func (d DType) Code() string {
	order := byte('<')
	if d.Size() == 1 {
		order = '|'
	}
	return string([]byte{order, d.Kind(), byte('0' + d.Size())})
}

// Range returns the least and greatest values of an integer type.
func (d DType) Range() (lo int64, hi uint64) {
	unused := 64 - 8*d.Size()
	if d.IsSigned() {
		return math.MinInt64 >> unused, math.MaxInt64 >> unused
	}
	return 0, math.MaxUint64 >> unused
}

var aliases = map[string]DType{
	"?": Bool, "b": Int8, "B": Uint8, "h": Int16, "H": Uint16, "i": Int32, "I": Uint32,
	"l": Int64, "L": Uint64, "q": Int64, "Q": Uint64, "e": Float16, "f": Float32, "d": Float64,
	"bool_": Bool, "byte": Int8, "ubyte": Uint8, "short": Int16, "ushort": Uint16, "intc": Int32, "uintc": Uint32,
	"int": Int64, "int_": Int64, "intp": Int64, "long": Int64, "longlong": Int64,
	"uint": Uint64, "uintp": Uint64, "ulong": Uint64, "ulonglong": Uint64,
	"half": Float16, "single": Float32, "float": Float64, "double": Float64,
}

// ParseDType finds a type by its name ("float32"), alias ("double") or code ("<f4", "f").
func ParseDType(name string) (DType, bool) {
	code := name
	if len(code) > 1 && (code[0] == '<' || code[0] == '|' || code[0] == '=') {
		code = code[1:]
	}
	for d := range DType(NumDTypes) {
		if name == d.String() || code == d.Code()[1:] {
			return d, true
		}
	}
	d, ok := aliases[code]
	return d, ok
}

// CanCast reports whether NumPy calls the conversion "safe".
func CanCast(from, to DType) bool {
	switch {
	case from == to || from == Bool || to == Float64:
		return true
	case from.Kind() == to.Kind():
		return from.Size() <= to.Size()
	case from.IsFloat() || to == Bool || to.Kind() == 'u':
		return false
	}
	return from.Size() < to.Size()
}

// CanCastSameKind reports whether the conversion follows NumPy's "same_kind" rule, which governs out= and +=.
func CanCastSameKind(from, to DType) bool {
	return CanCast(from, to) || to.IsFloat() || from.Kind() == to.Kind() || from.Kind() == 'u' && to.IsSigned()
}

// Promote returns the smallest type to which both a and b cast safely.
func Promote(a, b DType) DType {
	d := max(a, b)
	for !CanCast(a, d) || !CanCast(b, d) {
		d++
	}
	return d
}

// PromoteWeak returns the type of an operation between a typed value and a Python bool, int or float, whose
// default type is weak. Only the Python number's kind counts, not its value (NEP 50).
func PromoteWeak(typed, weak DType) DType {
	if weak.IsFloat() && !typed.IsFloat() || typed == Bool {
		return weak
	}
	return typed
}
