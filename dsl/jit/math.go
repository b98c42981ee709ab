package jit

import (
	"math"
	"slices"

	"warplab/dsl/ndarray"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
	"warplab/engine/ir"
)

// mathFunction is a function of floats that several modules offer.
type mathFunction struct {
	name  string // in math
	numpy string // in NumPy, if it is there
	arity int
	emit  func(c *compiler, x ...scalar) scalar
}

func viaMode(name, numpy string, mode ir.Mode) mathFunction {
	f := mathFunction{name, numpy, 1, func(c *compiler, x ...scalar) scalar { return c.math(mode, x...) }}
	if mode >= ir.Atan2 {
		f.arity = 2
	}
	return f
}

func viaOp(name, numpy string, arity int, op ir.Op) mathFunction {
	return mathFunction{name, numpy, arity, func(c *compiler, x ...scalar) scalar {
		if op == ir.OpSqrt {
			return c.opWith(op, c.approx(x[0]), x...)
		}
		return c.op(op, x...)
	}}
}

func viaRounding(name string, round ir.Round) mathFunction {
	return mathFunction{name, name, 1, func(c *compiler, x ...scalar) scalar {
		return c.emit(x[0].dtype, ir.Instr{Op: ir.OpRound, Type: registerTypes[x[0].dtype], Round: round}, x...)
	}}
}

func viaFactor(name string, factor float64) mathFunction {
	return mathFunction{name, name, 1, func(c *compiler, x ...scalar) scalar {
		return c.op(ir.OpMul, floating(x[0].dtype, factor), x[0])
	}}
}

// viaMagnitude compares |x| with infinity.
func viaMagnitude(name string, mode ir.Mode) mathFunction {
	return mathFunction{name, name, 1, func(c *compiler, x ...scalar) scalar {
		return c.test(mode, c.op(ir.OpAbs, x[0]), floating(x[0].dtype, math.Inf(1)))
	}}
}

func mathFunctions() []mathFunction {
	return []mathFunction{
		viaMode("sin", "sin", ir.Sin), viaMode("cos", "cos", ir.Cos), viaMode("tan", "tan", ir.Tan),
		viaMode("asin", "arcsin", ir.Asin), viaMode("acos", "arccos", ir.Acos), viaMode("atan", "arctan", ir.Atan),
		viaMode("sinh", "sinh", ir.Sinh), viaMode("cosh", "cosh", ir.Cosh), viaMode("tanh", "tanh", ir.Tanh),
		viaMode("asinh", "arcsinh", ir.Asinh), viaMode("acosh", "arccosh", ir.Acosh), viaMode("atanh", "arctanh", ir.Atanh),
		viaMode("exp", "exp", ir.Exp), viaMode("exp2", "exp2", ir.Exp2), viaMode("expm1", "expm1", ir.Expm1),
		viaMode("log", "log", ir.Log), viaMode("log2", "log2", ir.Log2), viaMode("log10", "log10", ir.Log10),
		viaMode("log1p", "log1p", ir.Log1p), viaMode("erf", "", ir.Erf), viaMode("erfc", "", ir.Erfc),
		viaMode("gamma", "", ir.Gamma), viaMode("lgamma", "", ir.Lgamma),
		viaMode("atan2", "arctan2", ir.Atan2), viaMode("hypot", "hypot", ir.Hypot), viaMode("pow", "", ir.Pow),
		viaMode("remainder", "", ir.Remainder), viaMode("nextafter", "", ir.NextAfter),
		viaOp("sqrt", "sqrt", 1, ir.OpSqrt), viaOp("fabs", "fabs", 1, ir.OpAbs),
		viaOp("fmod", "", 2, ir.OpRem), viaOp("copysign", "copysign", 2, ir.OpCopySign),
		viaRounding("floor", ir.Down), viaRounding("ceil", ir.Up), viaRounding("trunc", ir.TowardZero),
		viaFactor("radians", math.Pi/180), viaFactor("degrees", 180/math.Pi),
		viaMagnitude("isnan", ir.Unordered), viaMagnitude("isinf", ir.Eq), viaMagnitude("isfinite", ir.Lt),
	}
}

// fastModes are the functions for which the hardware has an approximate form.
var fastModes = []ir.Mode{ir.Sin, ir.Cos, ir.Tan, ir.Exp, ir.Log, ir.Log2, ir.Log10, ir.Pow, ir.Tanh}

func (c *compiler) math(mode ir.Mode, x ...scalar) scalar {
	in := ir.Instr{Op: ir.OpMath, Type: registerTypes[x[0].dtype], Mode: mode}
	if slices.Contains(fastModes, mode) {
		in.Flags = c.approx(x[0])
	}
	return c.emit(x[0].dtype, in, x...)
}

func (c *compiler) numbers(args []value, function string) []scalar {
	out := make([]scalar, len(args))
	for i, arg := range args {
		out[i] = c.number(arg, "an argument of "+function+"()")
	}
	return out
}

// apply computes f in type d. The hardware does float16's functions in float32.
func (f mathFunction) apply(c *compiler, d dtype, args []scalar) scalar {
	converted := make([]scalar, len(args))
	for i, x := range args {
		converted[i] = c.cast(c.cast(x, d), max(d, f32))
	}
	result := f.emit(c, converted...)
	if result.dtype == boolean {
		return result
	}
	return c.cast(result, d)
}

func (f mathFunction) signature(name string) string {
	if f.arity == 2 {
		return name + "(x, y)"
	}
	return name + "(x)"
}

// cases are Numba's: integers are computed in float64, and floor gives a float.
func (f mathFunction) cases() []overload {
	switch f.name {
	case "atan2", "hypot":
		return append([]overload{{f64, i64, i64}, {f64, u64, u64}}, uniform(2, f32, f64)...)
	case "pow":
		return append(uniform(2, f32, f64), overload{f32, f32, i32}, overload{f64, f64, i32})
	case "sin", "cos", "ceil", "floor", "sqrt", "log", "log2", "log10", "exp", "exp2", "fabs", "trunc", "tanh":
		return append([]overload{{f64, i64}, {f64, u64}}, uniform(1, f32, f64, f16)...)
	}
	return append([]overload{{f64, i64}, {f64, u64}}, uniform(f.arity, f32, f64)...)
}

func mathStandIns() []*Intrinsic {
	all := []*Intrinsic{
		standIn("math.modf(x)", func(c *compiler, a []value) value { return c.library("modf", c.floatArgument(a[0], "modf")) }),
		standIn("math.frexp(x)", func(c *compiler, a []value) value {
			parts := scalarsOf(c.library("frexp", c.floatArgument(a[0], "frexp")))
			return newGroup(tupleKind, parts[0], c.cast(parts[1], i32))
		}),
		standIn("math.ldexp(x, i)", func(c *compiler, a []value) value {
			return c.math(ir.Ldexp, c.floatArgument(a[0], "ldexp"), c.cast(c.whole(a[1], "the exponent"), i32))
		}),
	}
	for _, f := range mathFunctions() {
		all = append(all, standIn(f.signature("math."+f.name), func(c *compiler, a []value) value {
			args := c.numbers(a, f.name)
			best, _ := choose(f.cases(), args)
			return f.apply(c, best[0], args)
		}))
	}
	return all
}

func (c *compiler) floatArgument(v value, function string) scalar {
	_, args := c.resolve(uniform(1, f32, f64), c.numbers([]value{v}, function)...)
	return args[0]
}

// limitsOf asks the host's NumPy about a type, when the kernel is compiled.
func limitsOf(function string) emitter {
	return func(c *compiler, a []value) value {
		t, d := c.thread, numpy.NewDType(c.elementType(a[0]).DType)
		return static{c.onHost(func() object.Value { return t.CallMethod(t.Import("numpy"), function, d) })}
	}
}

// portableUfuncs are those of NumPy's functions here that Numba compiles for a GPU.
var portableUfuncs = []string{
	"sin", "cos", "tan", "arcsin", "arccos", "arctan", "arctan2", "hypot", "sinh", "cosh", "tanh",
	"arcsinh", "arccosh", "arctanh", "radians", "degrees", "log", "log2", "log10", "isnan",
}

func numpyStandIns() []*Intrinsic {
	all := []*Intrinsic{
		standIn("numpy.minimum(x, y)", fromLibrary("numpy_minimum")),
		standIn("numpy.maximum(x, y)", fromLibrary("numpy_maximum")),
		standIn("numpy.sum(a)", func(c *compiler, a []value) value {
			return c.library("array_sum", c.array(a[0], "the argument of sum()"))
		}),
		standIn("numpy.ndindex(*shape)", func(c *compiler, a []value) value { return groupOf(ndindexKind, c.lengths(itemsOf(a[0]))) }),
		standIn("numpy.iinfo(dtype)", limitsOf("iinfo")),
		standIn("numpy.finfo(dtype)", limitsOf("finfo")),
		standIn("numpy.absolute(x)", func(c *compiler, a []value) value {
			c.unportable("write abs(x)")
			return c.abs(a[0])
		}),
	}
	for _, f := range mathFunctions() {
		if f.numpy == "" {
			continue
		}
		all = append(all, standIn(f.signature("numpy."+f.numpy), func(c *compiler, a []value) value {
			if !slices.Contains(portableUfuncs, f.numpy) {
				c.unportable("write math." + f.name)
			}
			args, d := c.numbers(a, f.numpy), f32
			for _, x := range args {
				d = ndarray.Promote(d, x.dtype)
			}
			return f.apply(c, d, args)
		}))
	}
	return all
}

// libdeviceIntrinsics are the functions of NVIDIA's maths library, each in a
// float64 form and, ending in f, a float32 one.
func libdeviceIntrinsics() (all []*Intrinsic) {
	declare := func(name, doc string, f mathFunction, d dtype, fast bool) {
		all = append(all, function(f.signature("cuda.libdevice."+name), doc, func(c *compiler, a []value) value {
			defer func(was bool) { c.options.FastMath = was }(c.options.FastMath)
			c.options.FastMath = fast
			return f.apply(c, d, c.numbers(a, name))
		}))
	}
	more := []mathFunction{
		viaMode("rsqrt", "", ir.Rsqrt), viaMode("cbrt", "", ir.Cbrt), viaMode("tgamma", "", ir.Gamma), viaRounding("rint", ir.Nearest),
		viaOp("fmin", "", 2, ir.OpMin), viaOp("fmax", "", 2, ir.OpMax),
	}
	for _, f := range append(mathFunctions(), more...) {
		if slices.Contains([]string{"gamma", "radians", "degrees", "isnan", "isinf", "isfinite"}, f.name) {
			continue
		}
		declare(f.name, "C's "+f.name+", in float64.", f, f64, false)
		declare(f.name+"f", "C's "+f.name+", in float32.", f, f32, false)
		if slices.Contains([]string{"sin", "cos", "tan", "exp", "log", "log2", "log10", "pow"}, f.name) {
			declare("fast_"+f.name+"f", "The special function unit's approximate "+f.name+", in float32.", f, f32, true)
		}
	}
	quotient := mathFunction{arity: 2, emit: func(c *compiler, x ...scalar) scalar { return c.divide(x[0], x[1]) }}
	declare("fast_fdividef", "An approximate x / y, in float32.", quotient, f32, true)
	return all
}

func floatIntrinsics() []*Intrinsic {
	all := []*Intrinsic{
		function("cuda.fma(a, b, c)", "Returns a * b + c, rounded once.", func(c *compiler, a []value) value {
			_, args := c.resolve(uniform(3, f32, f64), c.numbers(a, "fma")...)
			return c.op(ir.OpMad, args...)
		}),
		function("cuda.cbrt(x)", "Returns the cube root.", func(c *compiler, a []value) value {
			return c.math(ir.Cbrt, c.floatArgument(a[0], "cbrt"))
		}),
	}
	half := func(signature, doc string, emit func(c *compiler, x []scalar) scalar) {
		all = append(all, function("cuda.fp16."+signature, doc+", in float16.", func(c *compiler, a []value) value {
			_, args := c.resolve(uniform(len(a), f16), c.numbers(a, "a float16 intrinsic")...)
			return emit(c, args)
		}))
	}
	for _, h := range []struct {
		signature, doc string
		op             ir.Op
	}{
		{"hadd(a, b)", "a + b", ir.OpAdd}, {"hsub(a, b)", "a - b", ir.OpSub}, {"hmul(a, b)", "a * b", ir.OpMul},
		{"hfma(a, b, c)", "a * b + c", ir.OpMad}, {"hneg(a)", "-a", ir.OpNeg}, {"habs(a)", "|a|", ir.OpAbs},
		{"hmin(a, b)", "the smaller", ir.OpMin}, {"hmax(a, b)", "the larger", ir.OpMax},
	} {
		half(h.signature, "Returns "+h.doc, func(c *compiler, x []scalar) scalar { return c.op(h.op, x...) })
	}
	half("hdiv(a, b)", "Returns a / b", func(c *compiler, x []scalar) scalar { return c.divide(x[0], x[1]) })
	for op := object.Lt; op <= object.Ge; op++ {
		half("h"+op.Name()+"(a, b)", "Tests a "+op.String()+" b", func(c *compiler, x []scalar) scalar { return c.test(compareModes[op], x[0], x[1]) })
	}
	return all
}

func randomIntrinsics() (all []*Intrinsic) {
	for _, draw := range []struct{ name, doc string }{
		{"next", "64 random bits"},
		{"uniform_float32", "a float32 from 0 to 1"}, {"uniform_float64", "a float64 from 0 to 1"},
		{"normal_float32", "a float32 with mean 0 and deviation 1"}, {"normal_float64", "a float64 with mean 0 and deviation 1"},
	} {
		name := "xoroshiro128p_" + draw.name
		doc := "Returns " + draw.doc + ", and advances states[index]. Give each thread its own index."
		all = append(all, function("cuda.random."+name+"(states, index)", doc, func(c *compiler, a []value) value {
			if states := c.array(a[0], "states"); states.Element != RandomState || len(states.shape) != 1 {
				panic(c.refuse("states must come from create_xoroshiro128p_states(), not be a %s", describe(states)))
			}
			return c.library(name, a...)
		}))
	}
	return all
}

// RandomState is the element that holds one xoroshiro128+ generator.
var RandomState = Element{DType: u64, Lanes: 2}
