package builtins

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"warplab/dsl/object"
)

var arithmetic = []member{
	object.Func("abs(x, /)", "Returns the absolute value.", func(t *thread, a args) value { return t.Unary(object.Abs, a[0]) }),
	object.Func("divmod(x, y, /)", "Returns (x // y, x % y).", func(t *thread, a args) value { return t.Binary(object.DivMod, a[0], a[1]) }),
	object.Func("pow(base, exp, mod=None)", "Returns base ** exp, modulo mod if that is given.", power),
	object.Func("round(number, ndigits=None)", "Rounds to an int, or to ndigits decimals. A tie goes to the even side.", round),
	inBase("bin", "#b", "binary"), inBase("oct", "#o", "octal"), inBase("hex", "#x", "hexadecimal"),
}

func inBase(name, spec, description string) member {
	return object.Func(name+"(integer, /)", "Writes an integer in "+description+".",
		func(t *thread, a args) value { return object.Str(t.Format(t.Index(a[0]), spec)) })
}

func init() {
	object.BoolType.Constructor("bool(x=False, /)", func(t *thread, a args) value { return object.Bool(t.Truth(a[0])) })
	object.IntType.Constructor("int(x=0, /, base=...)", newInt).Define(
		object.Method("bit_length()", "Returns the number of binary digits.",
			func(t *thread, n value, _ args) value { return object.Int(bigOf(t, n).BitLen()) }),
		object.Method("bit_count()", "Returns the number of ones among the binary digits.", func(t *thread, n value, _ args) value {
			ones := 0
			for _, word := range bigOf(t, n).Bits() {
				ones += bits.OnesCount(uint(word))
			}
			return object.Int(ones)
		}),
		object.Method("is_integer()", "Returns True.", func(*thread, value, args) value { return object.True }),
		object.Method("as_integer_ratio()", "Returns (self, 1).", func(t *thread, n value, _ args) value { return object.Tuple{t.Index(n), object.Int(1)} }),
		object.Method("to_bytes(length=1, byteorder='big', *, signed=False)", "Returns the integer as bytes.", toBytes),
		object.Func("from_bytes(bytes, byteorder='big', *, signed=False)", "Reads an integer from bytes.", fromBytes),
		object.Getter("real", "The integer itself.", func(t *thread, n value) value { return t.Index(n) }),
		object.Getter("imag", "Zero.", func(*thread, value) value { return object.Int(0) }),
		object.Getter("numerator", "The integer itself.", func(t *thread, n value) value { return t.Index(n) }),
		object.Getter("denominator", "One.", func(*thread, value) value { return object.Int(1) }),
	)
	object.FloatType.Constructor("float(x=0.0, /)", newFloat).Define(
		object.Method("is_integer()", "Says whether the value is a whole number.",
			func(_ *thread, x object.Float, _ args) value { return object.Bool(math.Mod(float64(x), 1) == 0) }),
		object.Method("as_integer_ratio()", "Returns the exact value as (numerator, denominator).", func(_ *thread, x object.Float, _ args) value {
			object.Truncate(float64(x)) // raises for an infinity or NaN
			ratio := new(big.Rat).SetFloat64(float64(x))
			return object.Tuple{object.NewBig(ratio.Num()), object.NewBig(ratio.Denom())}
		}),
		object.Getter("real", "The value itself.", func(_ *thread, x object.Float) value { return x }),
		object.Getter("imag", "Zero.", func(*thread, object.Float) value { return object.Float(0) }),
	)
	object.ComplexType.Constructor("complex(real=0, imag=...)", newComplex).Define(
		object.Getter("real", "The real part.", func(_ *thread, z object.Complex) value { return object.Float(real(z)) }),
		object.Getter("imag", "The imaginary part.", func(_ *thread, z object.Complex) value { return object.Float(imag(z)) }),
		object.Method("conjugate()", "Negates the imaginary part.", func(_ *thread, z object.Complex, _ args) value { return object.Complex(complex(real(z), -imag(z))) }),
	)
}

func bigOf(t *thread, v value) *big.Int { return object.BigOf(t.Index(v)) }

func newInt(t *thread, a args) value {
	if result := t.CallSpecial(a[0], "__int__"); result != nil {
		return t.Index(result)
	}
	if text, ok := textOf(a[0]); ok {
		return parseInt(t, text, t.Int(orElse(a[1], object.Int(10))), a[0])
	} else if a[1] != nil {
		panic(object.TypeError.Errorf("int() can't convert non-string with explicit base"))
	}
	switch n := t.TryNumber(a[0]).(type) {
	case object.Float:
		return object.Truncate(float64(n))
	case object.Bool, object.Int, *object.BigInt:
		return t.Index(n)
	}
	panic(object.TypeError.Errorf("int() argument must be a string, a bytes-like object or a real number, not '%s'", object.TypeName(a[0])))
}

func textOf(v value) (text string, ok bool) {
	switch x := object.Unwrap(v).(type) {
	case object.Str:
		return string(x), true
	case object.Bytes:
		return string(x), true
	}
	return "", false
}

// numeral returns text in lower case, with ASCII digits and without surrounding
// space or underscores. It returns "" if an underscore is not between digits.
func numeral(text string, digits string) string {
	text = strings.Map(func(c rune) rune {
		if c <= unicode.MaxASCII || !unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		zero := c
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (c-zero)%10
	}, strings.TrimFunc(text, isSpace))
	for i := range len(text) {
		if text[i] == '_' && (i == 0 || i == len(text)-1 || !strings.Contains(digits, text[i-1:i]) || !strings.Contains(digits, text[i+1:i+2])) {
			return ""
		}
	}
	return strings.ReplaceAll(text, "_", "")
}

func parseInt(t *thread, text string, base int, original value) value {
	if base != 0 && (base < 2 || base > 36) {
		panic(object.ValueError.Errorf("int() base must be >= 2 and <= 36, or 0"))
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && base == 10 {
		return object.Int(n)
	}
	signed := numeral(text, "0123456789abcdefghijklmnopqrstuvwxyz")
	digits, radix := strings.TrimLeft(signed, "+-"), base
	sign := signed[:len(signed)-len(digits)]
	if len(digits) > 2 {
		if named := map[string]int{"0b": 2, "0o": 8, "0x": 16}[digits[:2]]; named != 0 && (base == 0 || base == named) {
			digits, radix = digits[2:], named
		}
	}
	if radix == 0 && (!strings.HasPrefix(digits, "0") || strings.Trim(digits, "0") == "") {
		radix = 10
	}
	t.CheckBits(float64(len(digits)) * math.Log2(float64(max(radix, 2))))
	if n, ok := new(big.Int).SetString(sign+digits, radix); ok && radix != 0 && !strings.ContainsAny(digits, "+-") {
		return object.NewBig(n)
	}
	panic(object.ValueError.Errorf("invalid literal for int() with base %d: %.200s", base, t.Repr(original)))
}

func parseFloat(text string) (x float64, ok bool) {
	text = numeral(text, "0123456789")
	if text == "+nan" || text == "-nan" {
		return math.NaN(), true
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, (err == nil || math.IsInf(x, 0)) && !strings.Contains(text, "x")
}

func newFloat(t *thread, a args) value {
	if text, isText := textOf(a[0]); isText {
		x, ok := parseFloat(text)
		if !ok {
			panic(object.ValueError.Errorf("could not convert string to float: %s", t.Repr(a[0])))
		}
		return object.Float(x)
	}
	n := t.TryNumber(a[0])
	if n == nil || n.Type() == object.ComplexType {
		panic(object.TypeError.Errorf("float() argument must be a string or a real number, not '%s'", object.TypeName(a[0])))
	}
	return object.Float(t.Float(n))
}

func newComplex(t *thread, a args) value {
	if text, ok := a[0].(object.Str); ok && a[1] == nil {
		z, err := strconv.ParseComplex(strings.Replace(numeral(string(text), "0123456789"), "j", "i", 1), 128)
		if err != nil {
			panic(object.ValueError.Errorf("complex() arg is a malformed string"))
		}
		return object.Complex(z)
	}
	re := t.Complex(a[0])
	if a[1] == nil {
		return object.Complex(re)
	}
	im := t.Complex(a[1])
	if imag(re) == 0 { // keeps the sign of a zero
		return object.Complex(complex(real(re)-imag(im), real(im)))
	}
	return object.Complex(complex(real(re)-imag(im), imag(re)+real(im)))
}

func power(t *thread, a args) value {
	if a[2] == object.None {
		return t.Binary(object.Pow, a[0], a[1])
	}
	if slices.ContainsFunc(a, func(v value) bool { return t.TryIndex(v) == nil }) {
		panic(object.TypeError.Errorf("pow() 3rd argument not allowed unless all arguments are integers"))
	}
	base, exponent, modulus := bigOf(t, a[0]), bigOf(t, a[1]), new(big.Int).Abs(bigOf(t, a[2]))
	if modulus.Sign() == 0 {
		panic(object.ValueError.Errorf("pow() 3rd argument cannot be 0"))
	}
	if exponent.Sign() < 0 {
		if base = new(big.Int).ModInverse(new(big.Int).Mod(base, modulus), modulus); base == nil {
			panic(object.ValueError.Errorf("base is not invertible for the given modulus"))
		}
		exponent = new(big.Int).Neg(exponent)
	}
	// big.Int.Exp could run for hours with no way to interrupt it.
	result := big.NewInt(1)
	for i := exponent.BitLen() - 1; i >= 0; i-- {
		t.Poll()
		if result.Mul(result, result); exponent.Bit(i) == 1 {
			result.Mul(result, base)
		}
		result.Mod(result, modulus)
	}
	return t.Binary(object.Mod, object.NewBig(result), t.Index(a[2]))
}

func round(t *thread, a args) value {
	given := a[:1]
	if a[1] != object.None {
		given = a
	}
	if result := t.CallSpecial(a[0], "__round__", given[1:]...); result != nil {
		return result
	}
	if x, ok := a[0].(object.Rounder); ok {
		return x.Round(t, a[1])
	}
	switch x := object.Unwrap(a[0]).(type) {
	case object.Float:
		if a[1] == object.None {
			return object.Truncate(math.RoundToEven(float64(x)))
		}
		return object.Float(roundFloat(float64(x), t.Int(a[1])))
	case object.Bool, object.Int, *object.BigInt:
		if a[1] == object.None || t.Int(a[1]) >= 0 {
			return t.Index(x)
		}
		n := object.BigOf(x)
		return object.NewBig(roundToPower(new(big.Rat).SetInt(n), -max(t.Int(a[1]), -n.BitLen()-1)))
	}
	panic(object.TypeError.Errorf("type %s doesn't define __round__ method", object.TypeName(a[0])))
}

// roundFloat rounds the exact binary value, so round(2.675, 2) is 2.67.
func roundFloat(x float64, digits int) float64 {
	const beyondFloats = 330
	switch {
	case math.IsInf(x, 0) || math.IsNaN(x) || digits > beyondFloats:
		return x
	case digits >= 0:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', digits, 64), 64)
		return rounded
	}
	rounded, _ := roundToPower(new(big.Rat).SetFloat64(x), -max(digits, -beyondFloats)).Float64()
	return math.Copysign(rounded, x)
}

// roundToPower rounds to a multiple of 10**zeros.
func roundToPower(x *big.Rat, zeros int) *big.Int {
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(zeros)), nil)
	divisor := new(big.Int).Mul(unit, x.Denom())
	q, r := new(big.Int).DivMod(x.Num(), divisor, new(big.Int))
	if side := r.Lsh(r, 1).Cmp(divisor); side > 0 || side == 0 && q.Bit(0) == 1 {
		q.Add(q, big.NewInt(1))
	}
	return q.Mul(q, unit)
}
