package jit

import (
	"fmt"
	"slices"
	"strings"

	"warplab/dsl/ndarray"
	"warplab/dsl/object"
	"warplab/engine/ir"
)

// value is what the compiler knows of an expression: its type, and the operands
// that will hold it. It is a scalar, *group, *array, static, *routine or
// conflict, and is never changed once made. An unbound variable holds nil.
type value any

// scalar is a number in one register, or a constant.
type scalar struct {
	dtype dtype
	op    ir.Operand
	// literal marks a constant that Numba sees as one too: written in the
	// source or read from a global, not computed.
	literal bool
	// passed marks a literal integer that has gone through a call. Numba
	// compiles the function for its value, but prunes no branch by it.
	passed bool
}

// group is a value made of others.
type group struct {
	kind   groupKind
	items  []value
	fields []string // the names of a named tuple's items, or a method's name
}

type groupKind string

const (
	tupleKind     groupKind = "tuple"
	vectorKind    groupKind = "vector"
	complexKind   groupKind = "complex"
	rangeKind     groupKind = "range"     // start, stop, step
	sliceKind     groupKind = "slice"     // likewise, each perhaps None
	unrollKind    groupKind = "unroll"    // iterable, factor
	enumerateKind groupKind = "enumerate" // iterable, start
	zipKind       groupKind = "zip"
	ndindexKind   groupKind = "ndindex"  // a shape
	optionalKind  groupKind = "optional" // a value, and whether it is None instead
	methodKind    groupKind = "method"   // the receiver
	gridKind      groupKind = "grid group"
)

// array is a view of memory. Its shape and strides are int64, and strides count elements.
type array struct {
	Element
	name           string
	space          ir.Space
	layout         Layout
	base           scalar
	shape, strides []scalar
	origins        uint64 // a bit for each of the first 64 arguments that it may be a view of
}

// static is a host value that only the compiler uses: None, a string, a module, a function or a type.
type static struct{ object.Value }

// conflict is a variable whose paths gave it types that do not unify. Only reading it is an error.
type conflict struct{ first, second string }

var none = static{object.None}

func isNone(v value) bool {
	s, ok := v.(static)
	return ok && s.Value == object.None
}

func newGroup(kind groupKind, items ...value) *group { return &group{kind: kind, items: items} }

func asGroup(v value, kind groupKind) (*group, bool) {
	g, ok := v.(*group)
	return g, ok && g.kind == kind
}

func isGroup(v value, kind groupKind) bool {
	_, ok := asGroup(v, kind)
	return ok
}

func groupOf(kind groupKind, numbers []scalar) *group {
	g := &group{kind: kind, items: make([]value, len(numbers))}
	for i, n := range numbers {
		g.items[i] = n
	}
	return g
}

// element is the type of a vector or a complex number.
func (g *group) element() Element {
	return Element{DType: g.items[0].(scalar).dtype, Lanes: len(g.items), Complex: g.kind == complexKind}
}

// assemble makes an element from its components.
func (e Element) assemble(parts []scalar) value {
	switch {
	case e.Complex:
		return groupOf(complexKind, parts)
	case e.Lanes > 0:
		return groupOf(vectorKind, parts)
	}
	return parts[0]
}

// Bits is a number as a register holds it: small signed integers are extended to 32 bits.
func Bits(s ndarray.Scalar) uint64 {
	if s.DType == i8 || s.DType == i16 {
		return uint64(uint32(s.Int()))
	}
	return s.Bits
}

func constant(s ndarray.Scalar) scalar {
	return scalar{dtype: s.DType, op: ir.Imm(registerTypes[s.DType], Bits(s))}
}

func integer[T int | int64](v T) scalar  { return constant(ndarray.IntScalar(i64, int64(v))) }
func typed(d dtype, v int64) scalar      { return constant(ndarray.IntScalar(d, v)) }
func floating(d dtype, v float64) scalar { return constant(ndarray.FloatScalar(d, v)) }
func truthValue(b bool) scalar           { return constant(ndarray.BoolScalar(b)) }

func (s scalar) known() bool { return s.op.Kind == ir.KindImm }

// host is the value of a known scalar.
func (s scalar) host() ndarray.Scalar { return fromBits(s.dtype, s.op.Bits) }

func fromBits(d dtype, bits uint64) ndarray.Scalar {
	return ndarray.Scalar{DType: d, Bits: bits & (1<<(8*d.Size()) - 1)}
}

// is reports whether s is the known integer n.
func (s scalar) is(n int64) bool { return s.known() && !s.dtype.IsFloat() && s.host().Int() == n }

// mapScalars rebuilds v with f applied to each scalar in it, always in the same order.
func mapScalars(v value, f func(scalar) scalar) value {
	switch v := v.(type) {
	case scalar:
		return f(v)
	case *group:
		out := *v
		out.items = make([]value, len(v.items))
		for i, item := range v.items {
			out.items[i] = mapScalars(item, f)
		}
		return &out
	case *array:
		out := *v
		out.base, out.shape, out.strides = f(v.base), slices.Clone(v.shape), slices.Clone(v.strides)
		for axis := range v.shape {
			out.shape[axis], out.strides[axis] = f(v.shape[axis]), f(v.strides[axis])
		}
		return &out
	}
	return v
}

// scalarsOf lists the scalars in v, in the order of mapScalars.
func scalarsOf(v value) (all []scalar) {
	if s, ok := v.(scalar); ok {
		return []scalar{s}
	}
	mapScalars(v, func(s scalar) scalar {
		all = append(all, s)
		return s
	})
	return all
}

// typeOf is v's type, for matching against a signature.
func typeOf(v value) Type {
	switch v := v.(type) {
	case scalar:
		return Scalar(v.dtype)
	case *array:
		return Type{Kind: Array, Element: v.Element, NDim: len(v.shape), Layout: v.layout}
	case *group:
		if v.kind == vectorKind || v.kind == complexKind {
			return Type{Kind: Number, Element: v.element()}
		} else if v.kind == tupleKind {
			return Type{Kind: Tuple, Items: typesOf(v.items)}
		}
	}
	if isNone(v) {
		return Void
	}
	return Type{Kind: Static, Value: object.Ellipsis}
}

func typesOf(values []value) []Type {
	types := make([]Type, len(values))
	for i, v := range values {
		types[i] = typeOf(v)
	}
	return types
}

// describe names v's type in a message.
func describe(v value) string {
	switch v := v.(type) {
	case scalar:
		return v.dtype.String()
	case *array:
		return fmt.Sprintf("%d-D %s array", len(v.shape), v.Element)
	case *group:
		switch v.kind {
		case vectorKind, complexKind:
			return v.element().String()
		case optionalKind:
			return describe(v.items[0]) + " or None"
		case tupleKind:
			return "tuple " + describeAll(v.items)
		}
		return string(v.kind)
	case static:
		if isNone(v) {
			return "None"
		}
		return object.TypeName(v.Value)
	case *routine:
		return "function"
	case conflict:
		return v.first + " or " + v.second
	}
	return "nothing"
}

func describeAll(values []value) string {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = describe(v)
	}
	return "(" + strings.Join(names, ", ") + ")"
}
