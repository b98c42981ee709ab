package stdlib

import (
	"math"
	"math/big"

	"warplab/dsl/object"
)

func bigOf(t *thread, v value) *big.Int { return object.BigOf(t.Index(v)) }

func integerFunctions() []member {
	return []member{
		object.Func("gcd(*integers)", "Returns the greatest common divisor.", func(t *thread, a args) value {
			result := value(object.Int(0))
			for n := range t.Each(a[0]) {
				result = gcd(t, result, n)
			}
			return result
		}),
		object.Func("lcm(*integers)", "Returns the least common multiple.", func(t *thread, a args) value {
			result := value(object.Int(1))
			for n := range t.Each(a[0]) {
				if divisor := gcd(t, result, n); divisor != object.Int(0) {
					result = t.Binary(object.Mul, t.Binary(object.FloorDiv, result, divisor), t.Unary(object.Abs, t.Index(n)))
				}
			}
			return result
		}),
		object.Func("isqrt(n, /)", "Returns the square root, rounded down to an int.", func(t *thread, a args) value {
			if bigOf(t, a[0]).Sign() < 0 {
				panic(object.ValueError.Errorf("isqrt() argument must be nonnegative"))
			}
			return object.NewBig(new(big.Int).Sqrt(bigOf(t, a[0])))
		}),
		object.Func("factorial(n, /)", "Returns 1 * 2 * ... * n.", func(t *thread, a args) value {
			n := t.Int64(a[0])
			if n < 0 {
				panic(object.ValueError.Errorf("factorial() not defined for negative values"))
			}
			return object.NewBig(falling(t, n, n))
		}),
		object.Func("perm(n, k=None, /)", "Counts the ways to pick k of n items in order.", func(t *thread, a args) value {
			n, k := choiceOf(t, a)
			return object.NewBig(falling(t, n, k))
		}),
		object.Func("comb(n, k, /)", "Counts the ways to pick k of n items.", func(t *thread, a args) value {
			n, k := choiceOf(t, a)
			if k > n {
				return object.Int(0)
			}
			k = min(k, n-k)
			return object.NewBig(new(big.Int).Quo(falling(t, n, k), falling(t, k, k)))
		}),
		object.Func("prod(iterable, /, *, start=1)", "Multiplies start by the items.", func(t *thread, a args) value {
			result := a[1]
			for item := range t.Each(a[0]) {
				result = t.Binary(object.Mul, result, item)
			}
			return result
		}),
	}
}

func gcd(t *thread, a, b value) value {
	x, small := t.Index(a).(object.Int)
	y, both := t.Index(b).(object.Int)
	if !small || !both {
		return object.NewBig(new(big.Int).GCD(nil, nil, bigOf(t, a), bigOf(t, b)))
	}
	for y != 0 {
		x, y = y, x%y
	}
	return t.Unary(object.Abs, x)
}

func choiceOf(t *thread, a args) (n, k int64) {
	if n = t.Int64(a[0]); a[1] == object.None {
		k = n
	} else {
		k = t.Int64(a[1])
	}
	if n < 0 {
		panic(object.ValueError.Errorf("n must be a non-negative integer"))
	} else if k < 0 {
		panic(object.ValueError.Errorf("k must be a non-negative integer"))
	}
	return n, k
}

// falling returns the product of the k integers up to n.
func falling(t *thread, n, k int64) *big.Int {
	if k > n {
		return new(big.Int)
	} else if k == 0 {
		return big.NewInt(1)
	}
	t.CheckBits(float64(k) * math.Log2(float64(n)/math.E)) // a lower bound
	return new(big.Int).MulRange(n-k+1, n)
}
