package numpy

import (
	"fmt"
	"math"
	"slices"
	"strings"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/ndarray/printing"
	"warplab/dsl/object"
)

// DType is the value of np.dtype(...) and of an array's dtype attribute.
type DType nd.DType

// HasDType is a value, such as Numba's float32, that can stand wherever a dtype is asked for.
type HasDType interface{ DType() nd.DType }

// DTypeType is the class np.dtype.
var DTypeType = object.NewType("numpy.dtype", "The type of an array's elements.")

// NewDType returns np.dtype(d).
func NewDType(d nd.DType) object.Value { return DType(d) }

// AsDType returns the element type that v names, if it names one: a dtype, a scalar class, bool, int, float,
// a string, or a HasDType.
func AsDType(v object.Value) (nd.DType, bool) {
	switch v := v.(type) {
	case HasDType:
		return v.DType(), true
	case object.Str:
		return nd.ParseDType(string(v))
	case *object.Type:
		if v == object.BoolType || v == object.IntType || v == object.FloatType {
			return nd.ParseDType(v.Name)
		}
		i := slices.Index(scalarTypes[:], v)
		return nd.DType(max(i, 0)), i >= 0
	}
	return 0, false
}

// DTypeOf is AsDType that raises TypeError.
func DTypeOf(t *object.Thread, v object.Value) nd.DType {
	d, ok := AsDType(v)
	if !ok {
		e := object.TypeError.Errorf("data type %s not understood", t.Repr(v))
		e.Hint = "The types here are bool, int8 to int64, uint8 to uint64, float16, float32 and float64."
		panic(e)
	}
	return d
}

// DType implements HasDType.
func (d DType) DType() nd.DType { return nd.DType(d) }

// Type implements object.Value.
func (DType) Type() *object.Type { return DTypeType }

// Repr implements object.Reprer.
func (d DType) Repr(*object.Thread) string { return "dtype('" + d.DType().String() + "')" }

// Str implements object.Strer.
func (d DType) Str(*object.Thread) string { return d.DType().String() }

// Hash implements object.Hasher.
func (d DType) Hash(*object.Thread) int64 { return int64(d) }

// Compare implements object.Comparer: a dtype equals whatever names it.
func (d DType) Compare(_ *object.Thread, op object.Op, other object.Value) object.Value {
	e, ok := AsDType(other)
	if !ok || op != object.Eq && op != object.Ne {
		return nil
	}
	return object.Bool((d.DType() == e) == (op == object.Eq))
}

func init() {
	text := func(name, doc string, get func(nd.DType) string) object.Member {
		return object.Getter(name, doc, func(_ *thread, d DType) value { return object.Str(get(d.DType())) })
	}
	DTypeType.Constructor("dtype(dtype)", func(t *thread, a args) value { return DType(dtypeOr(t, a[0], nd.Float64)) }).Define(
		text("name", "The type's name, such as 'float32'.", nd.DType.String),
		text("str", "The type's code, such as '<f4'.", nd.DType.Code),
		text("kind", "'b', 'i', 'u' or 'f'.", func(d nd.DType) string { return string(rune(d.Kind())) }),
		text("char", "The type's letter in the struct module.", func(d nd.DType) string { return "?bBhHiIlLefd"[d : d+1] }),
		object.Getter("itemsize", "The bytes in one element.", func(_ *thread, d DType) value { return object.Int(d.DType().Size()) }),
		object.Getter("type", "The class of one element.", func(_ *thread, d DType) value { return ScalarType(d.DType()) }),
	)
}

// typeOfArgument reads a dtype, or takes it from an array or scalar.
func typeOfArgument(t *thread, v value) nd.DType {
	if x := existingArray(v); x != nil {
		return x.DType
	}
	return DTypeOf(t, v)
}

func canCast(t *thread, from, to nd.DType, casting value) bool {
	switch choice(t, "casting", casting, "no", "equiv", "safe", "same_kind", "unsafe") {
	case "safe":
		return nd.CanCast(from, to)
	case "same_kind":
		return nd.CanCastSameKind(from, to)
	case "unsafe":
		return true
	}
	return from == to
}

func requireCast(t *thread, from, to nd.DType, casting value) {
	if !canCast(t, from, to, casting) {
		panic(object.TypeError.Errorf("Cannot cast array data from dtype('%s') to dtype('%s') according to the rule '%s'", from, to, casting))
	}
}

func typeFunctions() members {
	return members{
		object.Func("iinfo(int_type)", "Returns the bits, min and max of an integer type.", func(t *thread, a args) value {
			return integerLimits(typeOfArgument(t, a[0]))
		}),
		object.Func("finfo(dtype)", "Returns the eps, min, max, tiny and other limits of a float type.", func(t *thread, a args) value {
			return floatLimits(typeOfArgument(t, a[0]))
		}),
		object.Func("issubdtype(arg1, arg2)", "Tells whether a type belongs to a family such as np.integer.", func(t *thread, a args) value {
			class := func(v value) *object.Type {
				if c, ok := v.(*object.Type); ok && c.IsSubclass(genericType) {
					return c
				}
				return ScalarType(DTypeOf(t, v))
			}
			return object.Bool(class(a[0]).IsSubclass(class(a[1])))
		}),
		object.Func("promote_types(type1, type2)", "Returns the smallest type that holds both.", func(t *thread, a args) value {
			return DType(nd.Promote(DTypeOf(t, a[0]), DTypeOf(t, a[1])))
		}),
		object.Func("result_type(first, *others)", "Returns the type of arithmetic on these arrays, numbers and types.", func(t *thread, a args) value {
			var operands []operand
			for _, v := range slices.Concat(object.Tuple{a[0]}, a[1].(object.Tuple)) {
				if d, ok := AsDType(v); ok {
					v = Scalar{nd.Scalar{DType: d}}
				}
				operands = append(operands, operandOf(t, v))
			}
			return DType(commonType(operands...))
		}),
		object.Func("can_cast(from_, to, casting='safe')", "Tells whether a rule allows a conversion.", func(t *thread, a args) value {
			return object.Bool(canCast(t, typeOfArgument(t, a[0]), DTypeOf(t, a[1]), a[2]))
		}),
		object.Func("isscalar(element)", "Tells whether a value is a single number or string.", func(_ *thread, a args) value {
			switch a[0].(type) {
			case Scalar, object.Bool, object.Int, *object.BigInt, object.Float, object.Complex, object.Str, object.Bytes:
				return object.True
			}
			return object.False
		}),
	}
}

// A record is a small read-only bundle of attributes.
type record struct {
	class  *object.Type
	repr   string
	names  []string
	values []value
}

func (r *record) Type() *object.Type  { return r.class }
func (r *record) Repr(*thread) string { return r.repr }
func (r *record) AttrNames() []string { return r.names }

func (r *record) Attr(_ *thread, name string) value {
	if i := slices.Index(r.names, name); i >= 0 {
		return r.values[i]
	}
	return nil
}

var (
	iinfoType = object.NewType("numpy.iinfo", "The limits of an integer type.")
	finfoType = object.NewType("numpy.finfo", "The limits of a floating-point type.")
)

func integerLimits(d nd.DType) value {
	require(d.IsInteger(), "Invalid integer data type '%c'.", d.Kind())
	lo, hi := d.Range()
	return &record{
		iinfoType, fmt.Sprintf("iinfo(min=%d, max=%d, dtype=%s)", lo, hi, d), strings.Fields("min max bits dtype"),
		[]value{object.Int(lo), object.NewUint(hi), object.Int(8 * d.Size()), DType(d)},
	}
}

func floatLimits(d nd.DType) value {
	require(d.IsFloat(), "data type dtype('%s') not compatible with finfo", d)
	format := [...]struct{ mantissa, exponent, digits int }{{10, 5, 3}, {23, 8, 6}, {52, 11, 15}}[d-nd.Float16]
	maxExp := 1 << (format.exponent - 1)
	number := func(x float64) Scalar { return Scalar{nd.FloatScalar(d, x)} }
	power := func(n int) value { return number(math.Ldexp(1, n)) }
	most, resolution := math.Ldexp(2-math.Ldexp(1, -format.mantissa), maxExp-1), math.Pow10(-format.digits)
	top := printing.Scalar(number(most).Scalar)
	if d == nd.Float16 {
		top = fmt.Sprintf("%.5e", most)
	}
	return &record{
		finfoType, fmt.Sprintf("finfo(resolution=%g, min=-%s, max=%s, dtype=%s)", resolution, top, top, d),
		strings.Fields("eps epsneg tiny smallest_normal smallest_subnormal min max resolution bits precision nmant nexp minexp maxexp dtype"),
		[]value{
			power(-format.mantissa), power(-format.mantissa - 1), power(2 - maxExp), power(2 - maxExp), power(2 - maxExp - format.mantissa),
			number(-most), number(most), number(resolution), object.Int(8 * d.Size()), object.Int(format.digits),
			object.Int(format.mantissa), object.Int(format.exponent), object.Int(2 - maxExp), object.Int(maxExp), DType(d),
		},
	}
}
