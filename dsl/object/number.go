package object

import (
	"math"
	"math/big"
	"math/bits"
	"math/cmplx"

	"warplab/engine/libm"
)

func boolToInt(b Bool) Int {
	if b {
		return 1
	}
	return 0
}

func sameFloat(x, y Float) bool { return math.Float64bits(float64(x)) == math.Float64bits(float64(y)) }

// BigOf returns a Bool, Int or *BigInt as a big.Int that must not be modified, and anything else as nil.
func BigOf(v Value) *big.Int {
	switch x := v.(type) {
	case Bool:
		return big.NewInt(int64(boolToInt(x)))
	case Int:
		return big.NewInt(int64(x))
	case *BigInt:
		return &x.Int
	}
	return nil
}

// The rungs of the numeric tower.
const (
	notNumeric = iota
	integral
	fractional
	imaginary
)

func rank(v Value) int {
	switch v.(type) {
	case Bool, Int, *BigInt:
		return integral
	case Float:
		return fractional
	case Complex:
		return imaginary
	}
	return notNumeric
}

// arithmetic computes a op b if both are built-in numbers and op applies, or returns nil.
func (t *Thread) arithmetic(op Op, a, b Value) Value {
	if x, ok := a.(Int); ok {
		if y, ok := b.(Int); ok {
			if n, ok := IntOp(op, int64(x), int64(y)); ok {
				return t.BoxInt(n)
			}
		}
	}
	ra, rb := rank(a), rank(b)
	switch {
	case ra == notNumeric || rb == notNumeric || op == MatMul:
		return nil
	case op == DivMod && max(ra, rb) != imaginary:
		return Tuple{t.arithmetic(FloorDiv, a, b), t.arithmetic(Mod, a, b)}
	case max(ra, rb) == imaginary:
		return complexOp(op, t.Complex(a), t.Complex(b))
	case max(ra, rb) == fractional:
		return floatOp(op, t.Float(a), t.Float(b))
	}
	result := t.bigOp(op, BigOf(a), BigOf(b))
	if a.Type() == BoolType && b.Type() == BoolType && op >= And {
		return Bool(result != Int(0))
	}
	return result
}

// IntOp computes x op y, unless the result is an error or not a 64-bit integer.
func IntOp(op Op, x, y int64) (result int64, ok bool) {
	switch op {
	case Add:
		r := x + y
		return r, (r > x) == (y > 0)
	case Sub:
		r := x - y
		return r, (r < x) == (y > 0)
	case Mul:
		hi, lo := bits.Mul64(uint64(x), uint64(y))
		return int64(lo), int64(hi)-x>>63&y-y>>63&x == int64(lo)>>63
	case FloorDiv, Mod:
		if y == 0 || y == -1 {
			return 0, false
		}
		q, r := x/y, x%y
		if r != 0 && r^y < 0 {
			q, r = q-1, r+y
		}
		if op == Mod {
			return r, true
		}
		return q, true
	case And:
		return x & y, true
	case Or:
		return x | y, true
	case Xor:
		return x ^ y, true
	case LShift:
		return x << uint64(y), uint64(y) < 63 && x<<uint64(y)>>uint64(y) == x
	case RShift:
		return x >> uint64(y), y >= 0
	case Pow:
		return intPow(x, y)
	}
	return 0, false
}

func intPow(x, y int64) (result int64, ok bool) {
	result, ok = 1, y >= 0 && y < 64
	for ; ok && y > 0; y-- {
		result, ok = IntOp(Mul, result, x)
	}
	return result, ok
}

func (t *Thread) bigOp(op Op, x, y *big.Int) Value {
	t.Poll()
	z := new(big.Int)
	switch op {
	case Add:
		z.Add(x, y)
	case Sub:
		z.Sub(x, y)
	case Mul:
		t.CheckBits(float64(x.BitLen() + y.BitLen() - 1))
		z.Mul(x, y)
	case TrueDiv:
		return bigRatio(x, y)
	case FloorDiv, Mod:
		z = bigFloorDivide(op, x, y)
	case Pow:
		if y.Sign() < 0 {
			return floatOp(Pow, bigToFloat(x), bigToFloat(y))
		}
		if x.BitLen() > 1 {
			exponent, _ := y.Float64()
			t.CheckBits(exponent * BigLog2(x))
		}
		z.Exp(x, y, nil)
	case LShift, RShift:
		z = t.bigShift(op, x, y)
	case And:
		z.And(x, y)
	case Or:
		z.Or(x, y)
	default:
		z.Xor(x, y)
	}
	return NewBig(z)
}

// BigLog2 returns the binary logarithm of |x|.
func BigLog2(x *big.Int) float64 {
	var mantissa big.Float
	exponent := new(big.Float).SetPrec(53).SetInt(x).MantExp(&mantissa)
	m, _ := mantissa.Float64()
	return libm.Log2(math.Abs(m)) + float64(exponent)
}

func bigFloorDivide(op Op, x, y *big.Int) *big.Int {
	if y.Sign() == 0 && op == Mod {
		panic(ZeroDivisionError.Errorf("integer modulo by zero"))
	} else if y.Sign() == 0 {
		panic(ZeroDivisionError.Errorf("integer division or modulo by zero"))
	}
	q, r := new(big.Int).QuoRem(x, y, new(big.Int))
	if r.Sign()*y.Sign() < 0 {
		q.Sub(q, big.NewInt(1))
		r.Add(r, y)
	}
	if op == Mod {
		return r
	}
	return q
}

func (t *Thread) bigShift(op Op, x, y *big.Int) *big.Int {
	count, _ := y.Float64()
	switch {
	case count < 0:
		panic(ValueError.Errorf("negative shift count"))
	case op == RShift || x.Sign() == 0:
		return new(big.Int).Rsh(x, uint(min(count, float64(x.BitLen()))))
	}
	t.CheckBits(float64(x.BitLen()) + count)
	return new(big.Int).Lsh(x, uint(count))
}

func bigRatio(x, y *big.Int) Value {
	if y.Sign() == 0 {
		panic(ZeroDivisionError.Errorf("division by zero"))
	}
	ratio, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(x), new(big.Float).SetInt(y)).Float64()
	if math.IsInf(ratio, 0) {
		panic(OverflowError.Errorf("integer division result too large for a float"))
	}
	return Float(ratio)
}

func bigToFloat(n *big.Int) float64 {
	x, _ := n.Float64()
	if math.IsInf(x, 0) {
		panic(OverflowError.Errorf("int too large to convert to float"))
	}
	return x
}

// Truncate returns x's integer part as an int.
func Truncate(x float64) Value {
	switch {
	case math.Abs(x) < 1<<63:
		return Int(x)
	case math.IsNaN(x):
		panic(ValueError.Errorf("cannot convert float NaN to integer"))
	case math.IsInf(x, 0):
		panic(OverflowError.Errorf("cannot convert float infinity to integer"))
	}
	n, _ := big.NewFloat(x).Int(nil)
	return NewBig(n)
}

func floatOp(op Op, x, y float64) Value {
	divisor := func(message string) float64 {
		if y == 0 {
			panic(ZeroDivisionError.Errorf("%s", message))
		}
		return y
	}
	switch op {
	case Add:
		return Float(x + y)
	case Sub:
		return Float(x - y)
	case Mul:
		return Float(x * y)
	case TrueDiv:
		return Float(x / divisor("float division by zero"))
	case FloorDiv:
		q, _ := floatDivMod(x, divisor("float floor division by zero"))
		return Float(q)
	case Mod:
		_, r := floatDivMod(x, divisor("float modulo by zero"))
		return Float(r)
	case Pow:
		return floatPow(x, y)
	}
	return nil
}

func floatDivMod(x, y float64) (q, r float64) {
	r = math.Mod(x, y)
	q = (x - r) / y
	if r == 0 {
		r = math.Copysign(0, y)
	} else if (y < 0) != (r < 0) {
		q, r = q-1, r+y
	}
	if q == 0 {
		return math.Copysign(0, x/y), r
	}
	return math.Round(q), r
}

func floatPow(x, y float64) Value {
	finite := !math.IsInf(x, 0) && !math.IsInf(y, 0) && !math.IsNaN(y)
	switch {
	case finite && x == 0 && y < 0:
		panic(ZeroDivisionError.Errorf("0.0 cannot be raised to a negative power"))
	case finite && x < 0 && y != math.Trunc(y):
		return complexOp(Pow, complex(x, 0), complex(y, 0))
	}
	result := libm.Pow(x, y)
	if finite && math.IsInf(result, 0) {
		panic(OverflowError.With(Int(34), Str("Numerical result out of range")))
	}
	return Float(result)
}

func complexProduct(x, y complex128) complex128 {
	return complex(float64(real(x)*real(y))-float64(imag(x)*imag(y)), float64(real(x)*imag(y))+float64(imag(x)*real(y)))
}

func complexOp(op Op, x, y complex128) Value {
	switch op {
	case Add:
		return Complex(x + y)
	case Sub:
		return Complex(x - y)
	case Mul:
		return Complex(complexProduct(x, y))
	case TrueDiv:
		if y == 0 {
			panic(ZeroDivisionError.Errorf("complex division by zero"))
		}
		return Complex(x / y)
	case Pow:
		return complexPow(x, y)
	}
	return nil
}

func complexPow(x, y complex128) Value {
	n := real(y)
	switch {
	case x == 0 && (imag(y) != 0 || n < 0):
		panic(ZeroDivisionError.Errorf("0.0 to a negative or complex power"))
	case imag(y) != 0:
		return Complex(cmplx.Pow(x, y))
	case n != math.Trunc(n) || math.Abs(n) > 100:
		size, angle := libm.Pow(libm.Hypot(real(x), imag(x)), n), libm.Atan2(imag(x), real(x))*n
		return Complex(complex(size*libm.Cos(angle), size*libm.Sin(angle)))
	}
	result := complex128(1)
	for k := int(math.Abs(n)); k > 0; k, x = k>>1, complexProduct(x, x) {
		if k&1 == 1 {
			result = complexProduct(result, x)
		}
	}
	if n < 0 {
		result = 1 / result
	}
	return Complex(result)
}

func (t *Thread) unaryArithmetic(op Op, v Value) Value {
	if n, ok := v.(Int); ok && (op == Abs || op == Neg) && n != math.MinInt64 {
		if op == Abs && n >= 0 {
			return v
		}
		return t.BoxInt(int64(-n))
	}
	switch x := v.(type) {
	case Bool, Int, *BigInt:
		switch {
		case op == Invert:
			return t.arithmetic(Sub, Int(-1), x)
		case op == Neg || op == Abs && t.Less(x, Int(0)):
			return t.arithmetic(Sub, Int(0), x)
		}
		return t.Index(x)
	case Float:
		if op == Neg {
			return t.BoxFloat(-float64(x))
		} else if op == Abs {
			return t.BoxFloat(math.Abs(float64(x)))
		}
		return pickUnary(op, nil, v, nil)
	case Complex:
		return pickUnary(op, -x, x, Float(libm.Hypot(real(x), imag(x))))
	}
	return nil
}

func pickUnary(op Op, neg, pos, abs Value) Value {
	return [...]Value{neg, pos, nil, abs}[op-Neg]
}
