package cuda

import (
	"fmt"
	"slices"
	"strings"

	"warplab/dsl/jit"
	"warplab/dsl/lab"
	"warplab/dsl/ndarray"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
)

var vectorizeFunc = object.Func("vectorize(signatures=None, *, target='cpu', **options)",
	`Makes a function of numbers apply to whole arrays, with one GPU thread for each element.

    @vectorize(["float32(float32, float32)"], target="cuda")
    def add(a, b):
        return a + b`,
	func(t *object.Thread, a object.Args) object.Value {
		if t.Text(a[1]) != "cuda" {
			panic(object.NotImplementedError.Errorf(`vectorize needs target="cuda" here: on the host, use NumPy's own operations`))
		}
		return decorate(t, "vectorize", a[0], newUfunc)
	})

// ufunc is a function under @vectorize.
type ufunc struct {
	signatures []jit.Signature
	kernel     *dispatcher
}

func newUfunc(t *object.Thread, f jit.Function) object.Value {
	arity := f.Python.Code.Positional
	plain := func(t jit.Type) bool { return t.Kind == jit.Number && t.Lanes == 0 }
	bad := func(s jit.Signature) bool {
		return s.Result == nil || !plain(*s.Result) || len(s.Args) != arity || slices.ContainsFunc(s.Args, func(t jit.Type) bool { return !plain(t) })
	}
	if arity == 0 || len(f.Signatures) == 0 || slices.ContainsFunc(f.Signatures, bad) {
		panic(object.TypeError.Errorf(`vectorize needs signatures of numbers that fit the function, such as ["float32(float32, float32)"]`))
	}
	names := make([]string, arity)
	for i := range names {
		names[i] = fmt.Sprint("x", i)
	}
	source := fmt.Sprintf("def elementwise(out, %s):\n    i = cuda.grid(1)\n    if i < out.size:\n        out[i] = function(%s[i])\n",
		strings.Join(names, ", "), strings.Join(names, "[i], "))
	u := &ufunc{f.Signatures, builtinKernel(t, source, object.NewModule("vectorize", "").Set("function", newDispatcher(f)))}
	return object.Func(f.Python.Name+"("+strings.Join(names, ", ")+", /, *, out=None, stream=0)",
		"Applies the function to each element on the GPU. The result is a device array if an argument is one.",
		func(t *object.Thread, a object.Args) object.Value { return u.apply(t, a[:arity], a[arity]) })
}

// signature finds the one that fits: exactly for an array, as in Numba, and by conversion for a number.
func (u *ufunc) signature(arrays []*ndarray.Array) jit.Signature {
	types := make([]jit.Type, len(arrays))
	for i, a := range arrays {
		types[i] = jit.Scalar(a.DType)
	}
	fitting := slices.DeleteFunc(slices.Clone(u.signatures), func(s jit.Signature) bool {
		return !slices.EqualFunc(arrays, s.Args, func(a *ndarray.Array, t jit.Type) bool { return a.NDim() == 0 || a.DType == t.DType })
	})
	match := jit.Match(fitting, types)
	if match == nil {
		panic(object.TypeError.Errorf("No matching version for %s: a GPU ufunc needs arrays of exactly its declared types", jit.TypeList(types)))
	}
	return *match
}

func (u *ufunc) apply(t *object.Thread, args []object.Value, out object.Value) object.Value {
	var arrays []*ndarray.Array
	var shapes [][]int
	staysOnDevice := false
	for _, arg := range args {
		a := arrayFrom(t, arg)
		_, there := arg.(*deviceArray)
		arrays, shapes, staysOnDevice = append(arrays, a), append(shapes, a.Shape), staysOnDevice || there
	}
	shape, err := ndarray.BroadcastShape(shapes...)
	t.Check(object.ValueError, err)
	s := u.signature(arrays)
	flat := func(a *ndarray.Array) object.Value { return numpy.Wrap(ndarray.FromBytes(a.DType, a.Data, a.Size())) }
	result := numpy.Zeros(t, s.Result.DType, shape...)
	operands := []object.Value{flat(result)}
	for i, a := range arrays {
		wide := numpy.Zeros(t, s.Args[i].DType, shape...)
		t.Check(object.ValueError, wide.Assign(a))
		operands = append(operands, flat(wide))
	}
	t.Call(u.kernel.forAll(result.Size(), 0, 0), operands...)
	switch {
	case object.Given(out) && lab.ArrayOf(out) != nil:
		t.SetItem(out, object.Ellipsis, numpy.Wrap(result))
		return out
	case object.Given(out):
		panic(object.TypeError.Errorf("out= must be an array, not %s", object.TypeName(out)))
	case staysOnDevice:
		return onDevice(result, true)
	}
	return numpy.Wrap(result)
}
