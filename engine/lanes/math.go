package lanes

import (
	"math"

	"warplab/engine/ir"
	"warplab/engine/libm"
)

// Library functions are correctly rounded, and so are the hardware's fast forms.
// That is within the error that CUDA allows each of them, and the same on every machine.

// A library function has an exact form, and may have a quick one whose last few
// bits differ between processors.
type libraryFunction struct{ exact, quick func(float64) float64 }

var library = [ir.NumModes]libraryFunction{
	ir.Sin:    {libm.Sin, nil},
	ir.Cos:    {libm.Cos, nil},
	ir.Tan:    {libm.Tan, nil},
	ir.Asin:   {libm.Asin, nil},
	ir.Acos:   {libm.Acos, nil},
	ir.Atan:   {libm.Atan, math.Atan},
	ir.Sinh:   {libm.Sinh, math.Sinh},
	ir.Cosh:   {libm.Cosh, math.Cosh},
	ir.Tanh:   {libm.Tanh, math.Tanh},
	ir.Asinh:  {libm.Asinh, math.Asinh},
	ir.Acosh:  {libm.Acosh, math.Acosh},
	ir.Atanh:  {libm.Atanh, math.Atanh},
	ir.Exp:    {libm.Exp, math.Exp},
	ir.Exp2:   {libm.Exp2, nil},
	ir.Expm1:  {libm.Expm1, math.Expm1},
	ir.Log:    {libm.Log, math.Log},
	ir.Log2:   {libm.Log2, func(x float64) float64 { return math.Log(x) * math.Log2E }},
	ir.Log10:  {libm.Log10, math.Log10},
	ir.Log1p:  {libm.Log1p, math.Log1p},
	ir.Rsqrt:  {rsqrt, nil},
	ir.Cbrt:   {libm.Cbrt, math.Cbrt},
	ir.Erf:    {libm.Erf, math.Erf},
	ir.Erfc:   {libm.Erfc, math.Erfc},
	ir.Gamma:  {libm.Gamma, nil},
	ir.Lgamma: {libm.Lgamma, nil},
}

func unaryMath(mode ir.Mode, t ir.Type) func(float64) float64 {
	f := library[mode]
	switch {
	case t == ir.F32 && mode == ir.Exp2:
		return exp2Single
	case t == ir.F32 && mode == ir.Rsqrt:
		return func(x float64) float64 { return 1 / math.Sqrt(x) }
	case t != ir.F32 || f.quick == nil:
		return f.exact
	}
	return func(x float64) float64 {
		// The quick value will do if its whole neighbourhood rounds to one float32.
		y := f.quick(x)
		if float32(y*(1-0x1p-40)) == float32(y*(1+0x1p-40)) {
			return y
		}
		return f.exact(x)
	}
}

// exp2Single is 2**x to 41 bits, in steps that a vector unit can take too.
func exp2Single(x float64) float64 {
	const shift = 3<<51 + 1023 // adding it leaves the nearest whole number, as an exponent field, in the low bits
	x = max(-160, min(160, x))
	shifted := x + shift
	r, y := float64((x-(shifted-shift))*math.Ln2), 1./3628800
	for _, c := range [...]float64{1. / 362880, 1. / 40320, 1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1} {
		y = math.FMA(y, r, c)
	}
	return y * math.Float64frombits(math.Float64bits(shifted)<<52)
}

func binaryMath(mode ir.Mode) func(x, y float64) float64 {
	switch mode {
	case ir.Atan2:
		return libm.Atan2
	case ir.Pow:
		return libm.Pow
	case ir.Hypot:
		return libm.Hypot
	case ir.Remainder:
		return math.Remainder
	}
	return nil
}

// rsqrt corrects the twice rounded 1/sqrt(x) by a step of Newton's method.
func rsqrt(x float64) float64 {
	y := 1 / math.Sqrt(x)
	if y == 0 || !finite(y) {
		return y
	}
	root := float64(x * y)
	residual := math.FMA(-math.FMA(x, y, -root), y, math.FMA(-root, y, 1))
	return math.FMA(y/2, residual, y)
}

func (c *codec) nextAfter(from, to, _ uint64) uint64 {
	x, y := c.decode(from), c.decode(to)
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return c.nan
	case x == y:
		return to
	case x == 0:
		return to&c.sign() | 1
	case x < y == (x > 0):
		return from + 1
	}
	return from - 1
}

func ldexp(in *ir.Instr) Func {
	c := newCodec(in.Type, in)
	if in.Type == ir.F64 {
		return lift2(func(x uint64, n int32) uint64 { return c.write(math.Ldexp(c.read(x), int(n))) })
	}
	return lift2(func(x uint32, n int32) uint32 { return uint32(c.write(math.Ldexp(c.read(uint64(x)), int(n)))) })
}
