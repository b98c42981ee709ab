package ndarray

import "math"

type intLoops[T Integer] struct{}

func (intLoops[T]) apply(op Op, out, x, y []byte) Faults {
	if op.IsComparison() {
		compare(op, out, typed[T](x), typed[T](y))
		return 0
	}
	return intApply(op, typed[T](out), typed[T](x), typed[T](y))
}

func (intLoops[T]) scalar(op Op, x, y uint64) (uint64, Faults) {
	a, b := [1]T{T(x)}, [1]T{T(y)}
	if op.IsComparison() {
		var truth [1]uint8
		compare(op, truth[:], a[:], b[:])
		return uint64(truth[0]), 0
	}
	var z [1]T
	faults := intApply(op, z[:], a[:], b[:])
	if wrapped(op, z[0], a[0], b[0]) {
		faults |= Overflow
	}
	return toBits(z[0]), faults
}

func (l intLoops[T]) fold(op Op, x []byte) uint64 { return fold(l, op, typed[T](x)) }
func (l intLoops[T]) scan(op Op, x []byte)        { scan(l, op, typed[T](x)) }

// wrapped reports whether z, the result of op on x and y, is not the true one.
func wrapped[T Integer](op Op, z, x, y T) bool {
	switch op {
	case Add:
		return (z < x) != (y < 0)
	case Subtract:
		return (z > x) != (y < 0)
	case Multiply:
		exact := float64(float64(x) * float64(y))
		return math.Abs(exact-float64(z)) > math.Abs(exact)/4
	case Negative:
		return x != 0 && (z < 0) == (x < 0)
	case Absolute:
		return z < 0
	}
	return false
}

func intApply[T Integer](op Op, z, x, y []T) Faults {
	x, y = x[:len(z)], y[:len(z)]
	switch op {
	case FloorDivide, Remainder, Fmod:
		return intDivide(op, z, x, y)
	case Power:
		return intPower(z, x, y)
	case Fmax:
		arithmetic(Maximum, z, x, y)
	case Fmin:
		arithmetic(Minimum, z, x, y)
	case Floor, Ceil, Trunc:
		copy(z, x)
	default:
		if !arithmetic(op, z, x, y) && !bitOps(op, z, x, y) {
			for i := range z {
				z[i] = intOther(op, x[i], y[i])
			}
		}
	}
	return 0
}

func bitOps[T Integer](op Op, z, x, y []T) bool {
	x, y = x[:len(z)], y[:len(z)]
	switch op {
	case BitwiseAnd:
		for i := range z {
			z[i] = x[i] & y[i]
		}
	case BitwiseOr:
		for i := range z {
			z[i] = x[i] | y[i]
		}
	case BitwiseXor:
		for i := range z {
			z[i] = x[i] ^ y[i]
		}
	case LeftShift:
		for i := range z {
			z[i] = x[i] << uint64(y[i])
		}
	case RightShift:
		for i := range z {
			z[i] = x[i] >> uint64(y[i])
		}
	case Invert:
		for i := range z {
			z[i] = ^x[i]
		}
	case Absolute:
		for i := range z {
			z[i] = abs(x[i])
		}
	default:
		return false
	}
	return true
}

func abs[T Integer](x T) T {
	if x < 0 {
		return -x
	}
	return x
}

func intOther[T Integer](op Op, x, y T) T {
	switch op {
	case Sign:
		return T(flag(x > 0)) - T(flag(x < 0))
	case Reciprocal:
		return T(truncate(1/float64(x), Int64))
	}
	divisor := x
	for rest := y; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	if op == Gcd || divisor == 0 {
		return abs(divisor)
	}
	return abs(x/divisor) * abs(y)
}

func intDivide[T Integer](op Op, z, x, y []T) (faults Faults) {
	for i := range z {
		a, b := x[i], y[i]
		if b == 0 {
			z[i], faults = 0, DivideByZero
			continue
		}
		q, r := a/b, a%b
		if op != Fmod && r != 0 && (r < 0) != (b < 0) {
			q, r = q-1, r+b
		}
		if op == FloorDivide {
			r = q
		}
		z[i] = r
	}
	return faults
}

func intPower[T Integer](z, x, y []T) Faults {
	for i := range z {
		if y[i] < 0 {
			return NegativePower
		}
		result := T(1)
		for base, n := x[i], y[i]; n != 0; base, n = base*base, n>>1 {
			if n&1 != 0 {
				result *= base
			}
		}
		z[i] = result
	}
	return 0
}

// boolLoops runs each operation as its twin on bytes that are 0 or 1.
type boolLoops struct{}

func onBytes(op Op) Op {
	switch op {
	case Add, LogicalOr, BitwiseOr:
		return Maximum
	case Multiply, LogicalAnd, BitwiseAnd:
		return Minimum
	case LogicalXor:
		return BitwiseXor
	}
	return op
}

func (boolLoops) apply(op Op, out, x, y []byte) Faults {
	if op != Invert && op != LogicalNot {
		return intLoops[uint8]{}.apply(onBytes(op), out, x, y)
	}
	for i, v := range x {
		out[i] = flag(v == 0)
	}
	return 0
}

func (boolLoops) scalar(op Op, x, y uint64) (uint64, Faults) {
	if op == Invert || op == LogicalNot {
		return uint64(flag(x == 0)), 0
	}
	return intLoops[uint8]{}.scalar(onBytes(op), x, y)
}

func (boolLoops) fold(op Op, x []byte) uint64 { return intLoops[uint8]{}.fold(onBytes(op), x) }
func (boolLoops) scan(op Op, x []byte)        { intLoops[uint8]{}.scan(onBytes(op), x) }
