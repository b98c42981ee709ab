package ndarray

import "unsafe"

// The loops in this file mean the same for integers and floats.

// arithmetic reports whether op is one of its own.
func arithmetic[T Number](op Op, z, x, y []T) bool {
	x, y = x[:len(z)], y[:len(z)]
	switch op {
	case Add:
		for i := range z {
			z[i] = x[i] + y[i]
		}
	case Subtract:
		for i := range z {
			z[i] = x[i] - y[i]
		}
	case Multiply, Square:
		for i := range z {
			z[i] = x[i] * y[i]
		}
	case Maximum:
		for i := range z {
			z[i] = max(x[i], y[i])
		}
	case Minimum:
		for i := range z {
			z[i] = min(x[i], y[i])
		}
	case Negative:
		for i := range z {
			z[i] = -x[i]
		}
	case Positive:
		copy(z, x)
	default:
		return false
	}
	return true
}

func compare[T Number](op Op, z []uint8, x, y []T) {
	if op == Greater || op == GreaterEqual {
		x, y = y, x
	}
	x, y = x[:len(z)], y[:len(z)]
	switch op {
	case Equal, NotEqual:
		negate := flag(op == NotEqual)
		for i := range z {
			z[i] = flag(x[i] == y[i]) ^ negate
		}
	case Less, Greater:
		for i := range z {
			z[i] = flag(x[i] < y[i])
		}
	default:
		for i := range z {
			z[i] = flag(x[i] <= y[i])
		}
	}
}

func fold[T Number](l loops, op Op, x []T) uint64 {
	total := x[0]
	switch op {
	case Add:
		total = pairwise(x)
	case Maximum:
		total = extreme(x, true)
	case Minimum:
		total = extreme(x, false)
	default:
		for _, v := range x[1:] {
			bits, _ := l.scalar(op, toBits(total), toBits(v))
			total = fromBits[T](bits)
		}
	}
	return toBits(total)
}

// extreme branches rather than calling max, because a new record is rare and the branch is then free.
func extreme[T Number](x []T, greatest bool) T {
	best := x[0]
	if greatest {
		for _, v := range x {
			if !(v <= best) {
				best = max(best, v)
			}
		}
		return best
	}
	for _, v := range x {
		if !(v >= best) {
			best = min(best, v)
		}
	}
	return best
}

// pairwise adds in NumPy's order, so that the last digits of a float sum are NumPy's: eight running sums
// over blocks of up to 128 elements, and a binary tree above them.
func pairwise[T Number](x []T) T {
	if len(x) > 128 {
		half := splitPoint(len(x))
		return pairwise(x[:half]) + pairwise(x[half:])
	}
	var total T
	if len(x) >= 8 {
		a, b, c, d, e, f, g, h := x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]
		for x = x[8:]; len(x) >= 8; x = x[8:] {
			a, b, c, d, e, f, g, h = a+x[0], b+x[1], c+x[2], d+x[3], e+x[4], f+x[5], g+x[6], h+x[7]
		}
		total = ((a + b) + (c + d)) + ((e + f) + (g + h))
	}
	for _, v := range x {
		total += v
	}
	return total
}

func splitPoint(n int) int { return n / 2 &^ 7 }

func scan[T Number](l loops, op Op, x []T) {
	total := x[0]
	for i := 1; i < len(x); i++ {
		if op == Add {
			total += x[i]
		} else {
			bits, _ := l.scalar(op, toBits(total), toBits(x[i]))
			total = fromBits[T](bits)
		}
		x[i] = total
	}
}

func fromBits[T Number](bits uint64) T { return *(*T)(unsafe.Pointer(&bits)) }

func toBits[T Number](v T) (bits uint64) {
	*(*T)(unsafe.Pointer(&bits)) = v
	return bits
}

// Extrapolate fills a contiguous vector from its first two elements, in steps of their difference, as arange does.
func Extrapolate(a *Array) {
	switch d := a.DType; d {
	case Float16:
		wide := a.Cast(Float32)
		Extrapolate(wide)
		transfer(a, wide)
	case Float32:
		extrapolate[float32](a)
	case Float64:
		extrapolate[float64](a)
	default:
		bySize(d, extrapolate[uint8], extrapolate[uint16], extrapolate[uint32], extrapolate[uint64])(a)
	}
}

func extrapolate[T Number](a *Array) {
	x := Elements[T](a)
	start, step := x[0], x[1]-x[0]
	for i := 2; i < len(x); i++ {
		x[i] = start + T(T(i)*step) //nolint:unconvert // it keeps arm64 from fusing the product
	}
}
