package numpy

import (
	"math"
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/ndarray/printing"
	"warplab/dsl/object"
)

// Scalar is a typed number, such as np.float32(1.5).
type Scalar struct{ nd.Scalar }

// boxed is a faster Scalar{s}, for what loops do with each element.
func boxed(t *thread, s nd.Scalar) value { return object.Box(t, Scalar{}, Scalar{s}) }

var (
	genericType  = object.NewType("numpy.generic", "The base of all scalar classes.")
	numberType   = object.NewType("numpy.number", "The base of integer and float scalars.", genericType)
	integerType  = object.NewType("numpy.integer", "The base of integer scalars.", numberType)
	signedType   = object.NewType("numpy.signedinteger", "The base of signed integer scalars.", integerType)
	unsignedType = object.NewType("numpy.unsignedinteger", "The base of unsigned integer scalars.", integerType)
	inexactType  = object.NewType("numpy.inexact", "The base of scalars that round.", numberType)
	floatingType = object.NewType("numpy.floating", "The base of float scalars.", inexactType)

	scalarTypes [nd.NumDTypes]*object.Type
)

func abstractTypes() members {
	return members{genericType, numberType, integerType, signedType, unsignedType, inexactType, floatingType}
}

// ScalarType returns the class of d's scalars, such as np.float32.
func ScalarType(d nd.DType) *object.Type { return scalarTypes[d] }

func init() {
	bases := map[byte]*object.Type{'b': genericType, 'i': signedType, 'u': unsignedType, 'f': floatingType}
	for d := range nd.DType(nd.NumDTypes) {
		class := object.NewType("numpy."+d.String(), "A number of type "+d.String()+". Calling it converts a number or an array.", bases[d.Kind()])
		scalarTypes[d] = class.Constructor(d.String()+"(value=0, /)", func(t *thread, a args) value { return Convert(t, a[0], d) })
	}
	double := scalarTypes[nd.Float64]
	double.Bases = append(double.Bases, object.FloatType)
	double.MRO = slices.Insert(double.MRO, len(double.MRO)-1, object.FloatType)
	numberType.Define(object.Method("is_integer()", "Tells whether the value is a whole number.", func(_ *thread, s Scalar, _ args) value {
		return object.Bool(math.Mod(s.Float(), 1) == 0)
	}))
	integerType.Define(object.Method("bit_count()", "Returns the number of ones in the absolute value.", func(t *thread, s Scalar, _ args) value {
		return t.CallMethod(Item(s.Scalar), "bit_count")
	}))
}

// Convert returns what np.float32(v) and its kin do: a Scalar, or an *Array for a sequence.
func Convert(t *object.Thread, v object.Value, d nd.DType) object.Value {
	if s, ok := v.(Scalar); ok {
		return Scalar{s.Cast(d)}
	}
	if _, ok := weakType(v); ok {
		return Scalar{ScalarOf(t, v, d)}
	}
	return unbox(AsArrayOf(t, v, d))
}

func boolScalar(b bool) value { return Scalar{nd.BoolScalar(b)} }

// Item returns the Python bool, int or float that equals s.
func Item(s nd.Scalar) object.Value {
	switch {
	case s.DType.IsFloat():
		return object.Float(s.Float())
	case s.DType == nd.Bool:
		return object.Bool(s.Bits != 0)
	case s.DType == nd.Uint64 && s.Bits > math.MaxInt64:
		return object.NewUint(s.Bits)
	}
	return object.Int(s.Int())
}

// Type implements object.Value.
func (s Scalar) Type() *object.Type { return scalarTypes[s.DType] }

// Repr implements object.Reprer.
func (s Scalar) Repr(t *object.Thread) string {
	switch {
	case t.State[printState]().plainScalars:
		return s.Str(t)
	case s.DType == nd.Bool:
		return "np." + s.Str(t) + "_"
	}
	return "np." + s.DType.String() + "(" + s.Str(t) + ")"
}

// Str implements object.Strer.
func (s Scalar) Str(*object.Thread) string { return printing.Scalar(s.Scalar) }

// Format implements object.Formatter.
func (s Scalar) Format(t *object.Thread, spec string) string { return t.Format(Item(s.Scalar), spec) }

// Number implements object.Number.
func (s Scalar) Number(*object.Thread) object.Value { return Item(s.Scalar) }

// Index implements object.Indexer.
func (s Scalar) Index(*object.Thread) object.Value {
	if !s.DType.IsInteger() {
		return nil
	}
	return Item(s.Scalar)
}

// Unwrap implements object.Wrapper: a float64 is a Python float too.
func (s Scalar) Unwrap() object.Value {
	if s.DType != nd.Float64 {
		return nil
	}
	return Item(s.Scalar)
}

// Truth implements object.Truther.
func (s Scalar) Truth(*object.Thread) bool { return s.Float() != 0 }

// Hash implements object.Hasher.
func (s Scalar) Hash(t *object.Thread) int64 { return t.Hash(Item(s.Scalar)) }

// Round implements object.Rounder.
func (s Scalar) Round(t *object.Thread, digits object.Value) object.Value {
	if object.Given(digits) {
		return unbox(round(t, s.Array(), t.Int(digits)))
	}
	if s.DType.IsFloat() {
		return t.Call(object.IntType, object.Float(math.RoundToEven(s.Float())))
	}
	return Item(s.Scalar)
}

// GetItem implements object.ItemGetter, for x[()] and x[None].
func (s Scalar) GetItem(t *object.Thread, key object.Value) object.Value {
	if t.TryIndex(key) != nil {
		panic(object.IndexError.Errorf("invalid index to scalar variable."))
	}
	return Wrap(s.Array()).GetItem(t, key)
}

// Binary implements object.BinaryOperand.
func (s Scalar) Binary(t *object.Thread, op object.Op, other object.Value, reflected bool) object.Value {
	switch other.(type) {
	case *object.List, object.Tuple:
		if op == object.Mul { // [0] * n repeats the list
			return nil
		}
	case object.Complex:
		if reflected {
			return t.Binary(op, other, Item(s.Scalar))
		}
		return t.Binary(op, Item(s.Scalar), other)
	}
	return binary(t, op, boxed(t, s.Scalar), other, reflected)
}

// Unary implements object.UnaryOperand.
func (s Scalar) Unary(t *object.Thread, op object.Op) object.Value {
	return operate(t, operators[op], s, s)
}

// Compare implements object.Comparer.
func (s Scalar) Compare(t *object.Thread, op object.Op, other object.Value) object.Value {
	return binary(t, op, boxed(t, s.Scalar), other, false)
}
