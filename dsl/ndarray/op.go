package ndarray

// Op is an elementwise operation: one of NumPy's ufuncs.
type Op uint8

// The operations. Those before Negative take two operands.
const (
	Add Op = iota
	Subtract
	Multiply
	Divide
	FloorDivide
	Remainder
	Fmod
	Power
	Maximum
	Minimum
	Fmax
	Fmin
	BitwiseAnd
	BitwiseOr
	BitwiseXor
	LeftShift
	RightShift
	Gcd
	Lcm
	Arctan2
	Hypot
	Copysign
	Nextafter
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	LogicalAnd
	LogicalOr
	LogicalXor
	Negative
	Positive
	Absolute
	Sign
	Square
	Reciprocal
	Invert
	Floor
	Ceil
	Trunc
	Rint
	Fabs
	Sqrt
	Cbrt
	Exp
	Exp2
	Expm1
	Log
	Log2
	Log10
	Log1p
	Sin
	Cos
	Tan
	Arcsin
	Arccos
	Arctan
	Sinh
	Cosh
	Tanh
	Arcsinh
	Arccosh
	Arctanh
	Degrees
	Radians
	LogicalNot
	IsNaN
	IsInf
	IsFinite
	Signbit
	NumOps = iota
)

// A domain says in which type an operation works on operands of a given type.
type domain uint8

const (
	anyType   domain = iota
	noBool           // refuses booleans
	numeric          // booleans become int8
	bitwise          // refuses floats
	shift            // refuses floats; booleans become int8
	floating         // the smallest float that holds the operands
	quotient         // integers become float64
	truthOnly        // everything becomes bool
)

var ops = [NumOps]struct {
	name   string
	domain domain
	doc    string
}{
	Add:          {"add", anyType, "x1 + x2"},
	Subtract:     {"subtract", noBool, "x1 - x2"},
	Multiply:     {"multiply", anyType, "x1 * x2"},
	Divide:       {"divide", quotient, "x1 / x2"},
	FloorDivide:  {"floor_divide", numeric, "x1 // x2"},
	Remainder:    {"remainder", numeric, "x1 % x2, with the sign of x2"},
	Fmod:         {"fmod", numeric, "C's remainder, with the sign of x1"},
	Power:        {"power", numeric, "x1 ** x2"},
	Maximum:      {"maximum", anyType, "The greater value, or NaN if either is"},
	Minimum:      {"minimum", anyType, "The lesser value, or NaN if either is"},
	Fmax:         {"fmax", anyType, "The greater value, ignoring NaN"},
	Fmin:         {"fmin", anyType, "The lesser value, ignoring NaN"},
	BitwiseAnd:   {"bitwise_and", bitwise, "x1 & x2"},
	BitwiseOr:    {"bitwise_or", bitwise, "x1 | x2"},
	BitwiseXor:   {"bitwise_xor", bitwise, "x1 ^ x2"},
	LeftShift:    {"left_shift", shift, "x1 << x2"},
	RightShift:   {"right_shift", shift, "x1 >> x2"},
	Gcd:          {"gcd", shift, "The greatest common divisor"},
	Lcm:          {"lcm", shift, "The least common multiple"},
	Arctan2:      {"arctan2", floating, "The angle of the point (x2, x1)"},
	Hypot:        {"hypot", floating, "sqrt(x1**2 + x2**2)"},
	Copysign:     {"copysign", floating, "x1 with the sign of x2"},
	Nextafter:    {"nextafter", floating, "The next float after x1 towards x2"},
	Equal:        {"equal", anyType, "x1 == x2"},
	NotEqual:     {"not_equal", anyType, "x1 != x2"},
	Less:         {"less", anyType, "x1 < x2"},
	LessEqual:    {"less_equal", anyType, "x1 <= x2"},
	Greater:      {"greater", anyType, "x1 > x2"},
	GreaterEqual: {"greater_equal", anyType, "x1 >= x2"},
	LogicalAnd:   {"logical_and", truthOnly, "Whether both are true"},
	LogicalOr:    {"logical_or", truthOnly, "Whether either is true"},
	LogicalXor:   {"logical_xor", truthOnly, "Whether just one is true"},
	Negative:     {"negative", noBool, "-x"},
	Positive:     {"positive", noBool, "+x"},
	Absolute:     {"absolute", anyType, "abs(x)"},
	Sign:         {"sign", noBool, "-1, 0 or 1 by the sign of x"},
	Square:       {"square", numeric, "x * x"},
	Reciprocal:   {"reciprocal", numeric, "1 / x in the type of x"},
	Invert:       {"invert", bitwise, "~x"},
	Floor:        {"floor", anyType, "x rounded down"},
	Ceil:         {"ceil", anyType, "x rounded up"},
	Trunc:        {"trunc", anyType, "x rounded towards zero"},
	Rint:         {"rint", floating, "x rounded to the nearest whole number, ties to even"},
	Fabs:         {"fabs", floating, "abs(x) as a float"},
	Sqrt:         {"sqrt", floating, "The square root"},
	Cbrt:         {"cbrt", floating, "The cube root"},
	Exp:          {"exp", floating, "e ** x"},
	Exp2:         {"exp2", floating, "2 ** x"},
	Expm1:        {"expm1", floating, "e ** x - 1"},
	Log:          {"log", floating, "The natural logarithm"},
	Log2:         {"log2", floating, "The logarithm to base 2"},
	Log10:        {"log10", floating, "The logarithm to base 10"},
	Log1p:        {"log1p", floating, "log(1 + x)"},
	Sin:          {"sin", floating, "The sine"},
	Cos:          {"cos", floating, "The cosine"},
	Tan:          {"tan", floating, "The tangent"},
	Arcsin:       {"arcsin", floating, "The inverse sine"},
	Arccos:       {"arccos", floating, "The inverse cosine"},
	Arctan:       {"arctan", floating, "The inverse tangent"},
	Sinh:         {"sinh", floating, "The hyperbolic sine"},
	Cosh:         {"cosh", floating, "The hyperbolic cosine"},
	Tanh:         {"tanh", floating, "The hyperbolic tangent"},
	Arcsinh:      {"arcsinh", floating, "The inverse hyperbolic sine"},
	Arccosh:      {"arccosh", floating, "The inverse hyperbolic cosine"},
	Arctanh:      {"arctanh", floating, "The inverse hyperbolic tangent"},
	Degrees:      {"degrees", floating, "Radians turned to degrees"},
	Radians:      {"radians", floating, "Degrees turned to radians"},
	LogicalNot:   {"logical_not", truthOnly, "Whether x is false"},
	IsNaN:        {"isnan", quotient, "Whether x is NaN"},
	IsInf:        {"isinf", quotient, "Whether x is infinite"},
	IsFinite:     {"isfinite", quotient, "Whether x is neither infinite nor NaN"},
	Signbit:      {"signbit", quotient, "Whether the sign bit is set"},
}

// String returns the ufunc's name.
func (op Op) String() string { return ops[op].name }

// Doc describes the result for one element, in a phrase.
func (op Op) Doc() string { return ops[op].doc }

// Arity returns the number of operands.
func (op Op) Arity() int {
	if op < Negative {
		return 2
	}
	return 1
}

// IsComparison reports whether op is one of the six comparisons.
func (op Op) IsComparison() bool { return op >= Equal && op <= GreaterEqual }

// Result returns the type of the result when the operation works in type d.
func (op Op) Result(d DType) DType {
	if op.IsComparison() || op >= IsNaN {
		return Bool
	}
	return d
}

// Resolve returns the type in which op works on operands of types x and y (twice the same for one operand).
func (op Op) Resolve(x, y DType) (DType, error) {
	d, domain := Promote(x, y), ops[op].domain
	switch {
	case domain == truthOnly:
		return Bool, nil
	case domain == floating:
		return Promote(Promote(x, Float16), Promote(y, Float16)), nil
	case domain == quotient && !d.IsFloat():
		return Float64, nil
	case d == Bool && (op == Gcd || op == Lcm):
		return d, op.unsupported()
	case d == Bool && (domain == numeric || domain == shift):
		return Int8, nil
	case d == Bool && domain == noBool, d.IsFloat() && (domain == bitwise || domain == shift):
		return d, op.unsupported()
	}
	return d, nil
}

func (op Op) unsupported() error {
	switch op {
	case Subtract:
		return Errorf(TypeError, "numpy boolean subtract, the `-` operator, is not supported, "+
			"use the bitwise_xor, the `^` operator, or the logical_xor function instead.")
	case Negative:
		return Errorf(TypeError, "The numpy boolean negative, the `-` operator, is not supported, "+
			"use the `~` operator or the logical_not function instead.")
	}
	return Errorf(TypeError, "ufunc '%s' not supported for the input types, and the inputs could not be safely "+
		"coerced to any supported types according to the casting rule ''safe''", op)
}
