package jit

import "warplab/dsl/ndarray"

// Numba types an operator or a function by choosing, from a list of cases, the
// one whose arguments need the mildest conversions. All of its surprises follow
// from that: int32 + int32 is int64 because no case is narrower, and
// float32 * int32 is float64 because int32 to float32 is unsafe.

// conversions rates the conversion from a row's type to a column's: exact, a
// promotion, safe or unsafe. Numba calls 64-bit integers to float64 safe.
var conversions = [ndarray.NumDTypes]string{
	boolean: "esssssssssss",
	i8:      "ueupupupusss",
	u8:      "uuespspspuss",
	i16:     "uuueupupuuss",
	u16:     "uuuuespspuus",
	i32:     "uuuuueupuuus",
	u32:     "uuuuuuespuus",
	i64:     "uuuuuuueuuus",
	u64:     "uuuuuuuueuus",
	f16:     "uuuuuuuuuepp",
	f32:     "uuuuuuuuuuep",
	f64:     "uuuuuuuuuuue",
}

// The costs of conversions. One of a kind outweighs any number of milder ones.
const (
	promotionCost = 1
	safeCost      = 1 << 8
	unsafeCost    = 1 << 16
	impossible    = 1 << 30
)

func conversionCost(from, to dtype) int {
	switch conversions[from][to] {
	case 'e':
		return 0
	case 'p':
		return promotionCost
	case 's':
		return safeCost
	}
	return unsafeCost
}

// overload is one case: its result, then its arguments.
type overload []dtype

// choose returns the cheapest case, the first if several tie, and its cost.
func choose(cases []overload, args []scalar) (best overload, least int) {
	least = impossible
	for _, o := range cases {
		if len(o) != len(args)+1 {
			continue
		}
		cost := 0
		for i, arg := range args {
			cost += conversionCost(arg.dtype, o[i+1])
		}
		if cost < least {
			best, least = o, cost
		}
	}
	return best, least
}

// uniform makes cases whose n arguments and result all have one type.
func uniform(n int, types ...dtype) []overload {
	cases := make([]overload, len(types))
	for i, d := range types {
		for range n + 1 {
			cases[i] = append(cases[i], d)
		}
	}
	return cases
}

func withIntegerCases(more ...overload) []overload {
	return append([]overload{{i64, i64, i64}, {i64, i64, u64}, {i64, u64, i64}, {u64, u64, u64}}, more...)
}

var (
	sumCases      = withIntegerCases(uniform(2, f32, f64, f16)...)
	floorCases    = withIntegerCases(uniform(2, f32, f64)...)
	bitwiseCases  = append(uniform(2, boolean), withIntegerCases()...)
	quotientCases = append([]overload{{f64, i64, i64}, {f64, i64, u64}, {f64, u64, i64}, {f64, u64, u64}}, uniform(2, f32, f64, f16)...)
	powerCases    = withIntegerCases(
		overload{f32, f32, i32}, overload{f32, f32, i64}, overload{f32, f32, u64},
		overload{f64, f64, i32}, overload{f64, f64, i64}, overload{f64, f64, u64},
		overload{f32, f32, f32}, overload{f64, f64, f64})
	comparisonCases = uniform(2, boolean, i8, i16, i32, i64, u8, u16, u32, u64, f32, f64, f16)
	divmodCases     = uniform(2, i64, u64, f32, f64)
)

// resolve converts args to the types of the case that Numba would choose, and
// returns its result type too.
func (c *compiler) resolve(cases []overload, args ...scalar) (dtype, []scalar) {
	best, _ := choose(cases, args)
	converted := make([]scalar, len(args))
	for i, arg := range args {
		converted[i] = c.cast(arg, best[i+1])
	}
	return best[0], converted
}

// Match returns the signature that suits the arguments best, or nil.
func Match(signatures []Signature, args []Type) *Signature {
	var best *Signature
	least := impossible
	for i := range signatures {
		if cost := listCost(args, signatures[i].Args); cost < least {
			best, least = &signatures[i], cost
		}
	}
	return best
}

func listCost(from, to []Type) int {
	if len(from) != len(to) {
		return impossible
	}
	total := 0
	for i := range from {
		total = min(total+typeCost(from[i], to[i]), impossible)
	}
	return total
}

func typeCost(from, to Type) int {
	switch {
	case from.Kind != to.Kind:
	case from.Kind == Tuple:
		return listCost(from.Items, to.Items)
	case from.Kind == Static && from.Value == to.Value:
		return 0
	case from.Kind == Number && (from.Lanes == to.Lanes || from.Lanes == 0 && to.Complex):
		return conversionCost(from.DType, to.DType)
	case from.Kind == Array && from.Element == to.Element && from.NDim == to.NDim:
		if from.Layout == to.Layout || from.NDim == 1 && from.Layout != Strided {
			return 0
		} else if to.Layout == Strided {
			return safeCost
		}
	}
	return impossible
}
