package ndarray

import (
	"math"
	"unsafe"

	"github.com/x448/float16"

	"warplab/engine/libm"
)

type floatLoops[T Float] struct{}

func (floatLoops[T]) apply(op Op, out, x, y []byte) Faults {
	a, b := typed[T](x), typed[T](y)
	switch {
	case op.Result(Float64) == Bool:
		floatTest(op, out, a, b)
		return 0
	case &out[0] == &x[0] || &out[0] == &y[0]:
		return floatApplyInPlace(op, typed[T](out), a, b)
	}
	return floatApply(op, typed[T](out), a, b)
}

// floatApplyInPlace keeps the operands until the results have been checked against them.
func floatApplyInPlace[T Float](op Op, z, x, y []T) Faults {
	var buffer [128]T
	var faults Faults
	for i := 0; i < len(z); i += len(buffer) {
		part := buffer[:min(len(buffer), len(z)-i)]
		faults |= floatApply(op, part, x[i:], y[i:])
		copy(z[i:], part)
	}
	return faults
}

func (floatLoops[T]) scalar(op Op, x, y uint64) (uint64, Faults) {
	a, b := [1]T{fromBits[T](x)}, [1]T{fromBits[T](y)}
	if op.Result(Float64) == Bool {
		var truth [1]uint8
		floatTest(op, truth[:], a[:], b[:])
		return uint64(truth[0]), 0
	}
	var z [1]T
	if op <= Multiply && arithmetic(op, z[:], a[:], b[:]) && finite(z[0]) {
		return toBits(z[0]), 0
	}
	faults := floatApply(op, z[:], a[:], b[:])
	return toBits(z[0]), faults
}

func (l floatLoops[T]) fold(op Op, x []byte) uint64 { return fold(l, op, typed[T](x)) }
func (l floatLoops[T]) scan(op Op, x []byte)        { scan(l, op, typed[T](x)) }

func floatTest[T Float](op Op, z []uint8, x, y []T) {
	switch op {
	case IsNaN:
		compare(NotEqual, z, x, x)
	case IsInf:
		for i, v := range x {
			z[i] = flag(math.IsInf(float64(v), 0))
		}
	case IsFinite:
		for i, v := range x {
			z[i] = flag(finite(v))
		}
	case Signbit:
		for i, v := range x {
			z[i] = flag(math.Signbit(float64(v)))
		}
	default:
		compare(op, z, x, y)
	}
}

func finite[T Float](v T) bool { return v*0 == 0 }

func floatApply[T Float](op Op, z, x, y []T) Faults {
	x, y = x[:len(z)], y[:len(z)]
	switch {
	case arithmetic(op, z, x, y), floatArithmetic(op, z, x, y):
	case op.Arity() == 1:
		f := unaryFunctions[op]
		for i := range z {
			z[i] = T(f(float64(x[i])))
		}
	default:
		for i := range z {
			z[i] = floatBinary(op, x[i], y[i])
		}
	}
	// The sum is a quick first test: it is finite only if every result is.
	if finite(pairwise(z)) {
		return 0
	}
	return floatFaults(op, z, x, y)
}

func floatArithmetic[T Float](op Op, z, x, y []T) bool {
	x, y = x[:len(z)], y[:len(z)]
	switch op {
	case Divide:
		for i := range z {
			z[i] = x[i] / y[i]
		}
	case Absolute, Fabs:
		for i := range z {
			z[i] = T(math.Abs(float64(x[i])))
		}
	case Sqrt:
		for i := range z {
			z[i] = T(math.Sqrt(float64(x[i])))
		}
	case Degrees, Radians:
		pi := T(math.Pi)
		scale := 180 / pi
		if op == Radians {
			scale = pi / 180
		}
		for i := range z {
			z[i] = x[i] * scale
		}
	default:
		return false
	}
	return true
}

// floatFaults works out what the processor's flags would say from the results that are not finite.
func floatFaults[T Float](op Op, z, x, y []T) (faults Faults) {
	for i, v := range z {
		switch {
		case finite(v) || math.IsNaN(float64(x[i])) || math.IsNaN(float64(y[i])):
		case math.IsNaN(float64(v)):
			faults |= Invalid
		case !finite(x[i]) || !finite(y[i]):
		case x[i] == 0 || y[i] == 0 || op == Log1p || op == Arctanh:
			faults |= DivideByZero
		default:
			faults |= Overflow
		}
	}
	return faults
}

var unaryFunctions = [NumOps]func(float64) float64{
	Floor: math.Floor, Ceil: math.Ceil, Trunc: math.Trunc, Rint: math.RoundToEven,
	Sign: sign, Reciprocal: func(x float64) float64 { return 1 / x }, Cbrt: libm.Cbrt,
	Exp: libm.Exp, Exp2: libm.Exp2, Expm1: libm.Expm1,
	Log: libm.Log, Log2: libm.Log2, Log10: libm.Log10, Log1p: libm.Log1p,
	Sin: libm.Sin, Cos: libm.Cos, Tan: libm.Tan, Arcsin: libm.Asin, Arccos: libm.Acos, Arctan: libm.Atan,
	Sinh: libm.Sinh, Cosh: libm.Cosh, Tanh: libm.Tanh, Arcsinh: libm.Asinh, Arccosh: libm.Acosh, Arctanh: libm.Atanh,
}

func sign(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return float64(flag(x > 0)) - float64(flag(x < 0))
}

func floatBinary[T Float](op Op, x, y T) T {
	a, b := float64(x), float64(y)
	switch op {
	case FloorDivide:
		q, _ := floorDivide(x, y)
		return q
	case Remainder:
		_, r := floorDivide(x, y)
		return r
	case Fmod:
		return T(fmod(a, b))
	case Power:
		return T(libm.Pow(a, b))
	case Arctan2:
		return T(libm.Atan2(a, b))
	case Hypot:
		return T(libm.Hypot(a, b))
	case Copysign:
		return T(math.Copysign(a, b))
	case Nextafter:
		if unsafe.Sizeof(x) == 4 {
			return T(math.Nextafter32(float32(x), float32(y)))
		}
		return T(math.Nextafter(a, b))
	}
	if math.IsNaN(b) || op == Fmax && a >= b || op == Fmin && a <= b {
		return x
	}
	return y
}

// fmod is math.Mod, which is slow, with a short cut for a quotient that a float holds exactly.
func fmod(x, y float64) float64 {
	a, b := math.Abs(x), math.Abs(y)
	if q := math.Trunc(a / b); q < 1<<52 && finite(b) {
		r := math.FMA(-q, b, a)
		if r < 0 {
			r += b
		}
		return math.Copysign(r, x)
	}
	return math.Mod(x, y)
}

// floorDivide is Python's divmod: the remainder is exact and has the divisor's sign.
func floorDivide[T Float](x, y T) (q, r T) {
	r = T(fmod(float64(x), float64(y)))
	if y == 0 {
		return x / y, r
	}
	q = (x - r) / y
	if r == 0 {
		r = T(math.Copysign(0, float64(y)))
	} else if (r < 0) != (y < 0) {
		q, r = q-1, r+y
	}
	if q == 0 {
		return T(math.Copysign(0, float64(x/y))), r
	}
	whole := T(math.Floor(float64(q)))
	return whole + T(flag(q-whole > 0.5)), r
}

// halfLoops computes in float32 and rounds each result to float16.
type halfLoops struct{}

func (l halfLoops) apply(op Op, out, x, y []byte) (faults Faults) {
	a, b := typed[uint16](x), typed[uint16](y)
	for i := range a {
		bits, found := l.scalar(op, uint64(a[i]), uint64(b[i]))
		faults |= found
		if len(out) == len(a) {
			out[i] = uint8(bits)
		} else {
			typed[uint16](out)[i] = uint16(bits)
		}
	}
	return faults
}

func (halfLoops) scalar(op Op, x, y uint64) (uint64, Faults) {
	a, b := float16.Frombits(uint16(x)).Float32(), float16.Frombits(uint16(y)).Float32()
	bits, faults := floatLoops[float32]{}.scalar(op, toBits(a), toBits(b))
	if op.Result(Float16) == Bool {
		return bits, 0
	}
	wide := fromBits[float32](bits)
	if op == Nextafter && wide != a && finite(wide) {
		return nextHalf(x, a, wide), 0
	}
	z := float16.Fromfloat32(wide)
	if finite(wide) && !z.IsFinite() {
		faults |= Overflow
	}
	return uint64(z.Bits()), faults
}

// nextHalf steps the bits of x, whose value is from, one place in the direction of to.
func nextHalf(x uint64, from, to float32) uint64 {
	switch {
	case from == 0:
		return uint64(flag(to < 0))<<15 | 1
	case (to > from) == (from > 0):
		return x + 1
	}
	return x - 1
}

func (l halfLoops) fold(op Op, x []byte) uint64 {
	wide := FromBytes(Float16, x, len(x)/2).Cast(Float32)
	return Scalar{Float32, floatLoops[float32]{}.fold(op, wide.Data)}.Cast(Float16).Bits
}

func (l halfLoops) scan(op Op, x []byte) {
	for i := 2; i < len(x); i += 2 {
		l.apply(op, x[i:i+2], x[i-2:i], x[i:i+2])
	}
}
