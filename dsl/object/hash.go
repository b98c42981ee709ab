package object

import (
	"math"
	"math/big"
	"math/bits"
	"reflect"
)

// Numbers, and tuples and frozensets of them, hash exactly as in CPython, since
// the order in which a set iterates follows from it.
const hashModulus = 1<<61 - 1

// Hash implements hash(v).
func (t *Thread) Hash(v Value) int64 {
	if n, ok := v.(Int); ok && uint64(n) < hashModulus {
		return int64(n)
	}
	return t.hash(v)
}

func (t *Thread) hash(v Value) int64 {
	switch x := v.(type) {
	case Int:
		return hashInt(int64(x))
	case Str:
		return hashString(string(x))
	case Bytes:
		return hashString(string(x))
	case Bool:
		return int64(boolToInt(x))
	case *BigInt:
		return hashInt(new(big.Int).Rem(&x.Int, big.NewInt(hashModulus)).Int64())
	case Float:
		return hashFloat(float64(x))
	case Complex:
		return validHash(hashFloat(real(x)) + 1000003*hashFloat(imag(x)))
	case Tuple:
		return t.hashTuple(x)
	case Range:
		return hashInt(int64(x.Len(t)))
	case *BoundMethod:
		return t.Hash(x.Function)
	case Hasher:
		return x.Hash(t)
	case *List, *Dict, Slice, Comparer:
		panic(unhashable(v))
	}
	if v == None {
		return 0xFCA86420
	}
	if method := special(v, "__hash__"); method == None {
		panic(unhashable(v))
	} else if method != nil {
		return t.Hash(t.Index(t.callAsMethod(method, v)))
	}
	if base := payload(v); base != nil {
		return t.Hash(base)
	}
	return t.ID(v) >> 4
}

func unhashable(v Value) *Exception { return TypeError.Errorf("unhashable type: '%s'", TypeName(v)) }

func validHash(h int64) int64 {
	if h == -1 {
		return -2
	}
	return h
}

func hashInt(n int64) int64 { return validHash(n % hashModulus) }

func hashFloat(x float64) int64 {
	switch {
	case math.IsNaN(x):
		return 0
	case math.IsInf(x, 0):
		return int64(math.Copysign(314159, x))
	}
	// x is mantissa * 2**exponent, and doubling modulo 2**61 - 1 is a rotation.
	fraction, exponent := math.Frexp(math.Abs(x))
	mantissa, shift := uint64(fraction*(1<<53)), ((exponent-53)%61+61)%61
	h := int64(mantissa<<shift&hashModulus | mantissa>>(61-shift))
	if x < 0 {
		h = -h
	}
	return validHash(h)
}

// hashString is FNV-1a. It has no seed, so that sets of strings iterate in the same order in every run.
func hashString(s string) int64 {
	h := uint64(14695981039346656037)
	for i := range len(s) {
		h = (h ^ uint64(s[i])) * 1099511628211
	}
	return validHash(int64(h ^ h>>32))
}

func (t *Thread) hashTuple(items Tuple) int64 {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	t.Enter()
	h := uint64(prime5)
	for _, item := range items {
		h = bits.RotateLeft64(h+uint64(t.Hash(item))*prime2, 31) * prime1
	}
	t.Leave()
	return validHash(int64(h + (uint64(len(items)) ^ prime5 ^ 3527539)))
}

// ID implements id(v). Instances are numbered in the order in which they are
// asked, so that reprs and set orders are the same in every run.
func (t *Thread) ID(v Value) int64 {
	const base, spacing = 0x7f0000000000, 16
	if instance := instanceOf(v); instance != nil {
		if instance.id == 0 {
			t.lastID++
			instance.id = t.lastID
		}
		return base + spacing*instance.id
	}
	switch x := v.(type) {
	case *Type:
		return hashString(x.Name) & (base - 1)
	case Int, Float, Str, Bool, Bytes, Complex:
		return t.Hash(v) & (base - 1)
	}
	if r := reflect.ValueOf(v); r.Kind() == reflect.Pointer || r.Kind() == reflect.Slice {
		return int64(r.Pointer())
	}
	return base
}
