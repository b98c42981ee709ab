// Package numpy is the np module: the part of NumPy 2 that GPU labs use, on the arrays of package ndarray.
// What it accepts means what it means in NumPy; the rest it refuses by name.
package numpy

import (
	"errors"
	"math"
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

// Short names for what every function here mentions.
type (
	thread  = object.Thread
	value   = object.Value
	args    = object.Args
	members = []object.Member
)

// Module builds the np module for one session.
func Module() *object.Module {
	m := newModule("numpy", "Typed N-dimensional arrays, as in NumPy 2.", slices.Concat(
		typeFunctions(), creationFunctions(), rangeFunctions(), gridFunctions(), layoutFunctions(), joinFunctions(),
		editFunctions(), pickFunctions(), mathFunctions(), statisticsFunctions(), setFunctions(), countFunctions(),
		bitFunctions(), productFunctions(), printFunctions(), fileFunctions(), faultFunctions(), callbackFunctions(),
	)...)
	for _, f := range arrayFunctions() {
		m.Define(f.asFunction())
	}
	m.Define(ArrayType, DTypeType, ufuncType).Define(abstractTypes()...)
	for d := range nd.DType(nd.NumDTypes) {
		m.Define(ScalarType(d))
	}
	for _, name := range []string{
		"bool_", "byte", "ubyte", "short", "ushort", "intc", "uintc", "int_", "intp", "uint", "uintp",
		"long", "ulong", "longlong", "ulonglong", "half", "single", "double",
	} {
		d, _ := nd.ParseDType(name)
		m.Set(name, ScalarType(d))
	}
	for op := range nd.Op(nd.NumOps) {
		m.Set(op.String(), ufunc(op))
	}
	for _, alias := range aliases {
		m.Set(alias[0], m.Get(alias[1]))
	}
	m.Set("pi", object.Float(math.Pi)).Set("e", object.Float(math.E))
	m.Set("inf", object.Float(math.Inf(1))).Set("nan", object.Float(math.Float64frombits(0x7ff8<<48)))
	m.Set("True_", boolScalar(true)).Set("False_", boolScalar(false)).Set("newaxis", object.None)
	m.Set("mgrid", sliceGrid{}).Set("ogrid", sliceGrid{open: true}).Set("__version__", object.Str("2.5.0"))
	m.Set("linalg", linalgModule()).Set("random", randomModule()).Set("testing", testingModule()).Set("lib", libModule())
	m.Set("exceptions", newModule("numpy.exceptions", "NumPy's exception classes.", axisError))
	return m.Set("typing", newModule("numpy.typing", "Names for annotations.").
		Set("NDArray", annotation("NDArray")).Set("ArrayLike", annotation("ArrayLike")).Set("DTypeLike", annotation("DTypeLike")))
}

var aliases = [][2]string{
	{"abs", "absolute"}, {"mod", "remainder"}, {"true_divide", "divide"}, {"pow", "power"}, {"bitwise_not", "invert"},
	{"deg2rad", "radians"}, {"rad2deg", "degrees"}, {"asin", "arcsin"}, {"acos", "arccos"}, {"atan", "arctan"},
	{"atan2", "arctan2"}, {"amax", "max"}, {"amin", "min"}, {"around", "round"}, {"asanyarray", "asarray"},
	{"concat", "concatenate"},
}

// newModule returns a module that tells a name it lacks from one that NumPy lacks too, as far as it can.
func newModule(name, doc string, members ...object.Member) *object.Module {
	m := object.NewModule(name, doc, members...)
	m.Missing = func(_ *thread, missing string) value {
		if missing[0] == '_' {
			return nil
		}
		e := object.AttributeError.Errorf("module '%s' has no attribute '%s'", name, missing).Suggest(missing, m.AttrNames())
		if hint := insteadOf[missing]; hint != "" {
			e.Hint = hint
		} else if e.Hint == "" {
			e.Hint = "warplab has only a part of NumPy: dir(" + name + ") lists it."
		}
		panic(e)
	}
	return m
}

const noComplex = "Arrays here hold booleans, integers and real floats. Keep real and imaginary parts in two arrays."

var insteadOf = map[string]string{
	"float": "NumPy 2 has removed it: use float or np.float64.", "float_": "NumPy 2 has removed it: use np.float64.",
	"int": "NumPy 2 has removed it: use int or np.int64.", "NaN": "NumPy 2 spells it np.nan.",
	"Inf": "NumPy 2 spells it np.inf.", "product": "NumPy 2 spells it np.prod.",
	"complex64": noComplex, "complex128": noComplex, "fft": noComplex,
}

// An annotation is a name from numpy.typing. It only has to survive being subscripted.
type annotation string

var annotationType = object.NewType("numpy.typing.Alias", "A name for use in annotations.")

func (annotation) Type() *object.Type             { return annotationType }
func (a annotation) GetItem(*thread, value) value { return a }
func (a annotation) Repr(*thread) string          { return "numpy.typing." + string(a) }

// An arrayFunction is a function whose first parameter is any array-like value. Many are methods too.
type arrayFunction struct {
	name, parameters, doc string
	isMethod              bool
	run                   func(t *thread, x *nd.Array, a args) value
}

func arrayFunctions() []arrayFunction {
	return slices.Concat(reductions(), shapeFunctions(), orderFunctions(), elementFunctions())
}

func (f arrayFunction) asFunction() *object.Builtin {
	parameters := "a"
	if f.parameters != "" {
		parameters += ", " + f.parameters
	}
	return object.Func(f.name+"("+parameters+")", f.doc, func(t *thread, a args) value {
		return derived(a[0], f.run(t, AsArray(t, a[0]), a[1:]))
	})
}

func (f arrayFunction) asMethod() *object.Builtin {
	return method(f.name+"("+f.parameters+")", f.doc, f.run)
}

// method declares a method that arrays and scalars share.
func method(signature, doc string, run func(t *thread, x *nd.Array, a args) value) *object.Builtin {
	return object.Method(signature, doc, func(t *thread, self value, a args) value {
		result := run(t, AsArray(t, self), a)
		if array, ok := result.(*Array); ok && self.Type() != ArrayType {
			return unbox(array.Array)
		}
		return derived(self, result)
	})
}

var (
	axisError    = exceptionOfBoth("numpy.exceptions.AxisError", "An axis does not exist.", object.ValueError, object.IndexError)
	castingError = object.NewException("UFuncTypeError", "A result does not fit the type of its output array.", object.TypeError)
)

func exceptionOfBoth(name, doc string, first, second *object.Type) *object.Type {
	class := object.NewException(name, doc, second)
	class.Bases, class.MRO = []*object.Type{first, second}, slices.Insert(class.MRO, 1, first)
	return class
}

// check raises an error of package ndarray as the exception that NumPy would.
func check(err error) {
	if err == nil {
		return
	}
	class := object.ValueError
	if e, ok := errors.AsType[*nd.Error](err); ok {
		class = [...]*object.Type{nd.ValueError: class, nd.IndexError: object.IndexError, nd.TypeError: object.TypeError}[e.Kind]
	}
	panic(class.Errorf("%s", err))
}

func must[T any](result T, err error) T {
	check(err)
	return result
}

// require raises ValueError unless the condition holds.
func require(condition bool, format string, a ...any) {
	if !condition {
		panic(object.ValueError.Errorf(format, a...))
	}
}

// unsupported is the refusal of something that NumPy can do.
func unsupported(what string) *object.Exception {
	return object.NotImplementedError.Errorf("%s is not supported by warplab's NumPy", what)
}
