package cuda

import (
	_ "embed"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/jit"
	"warplab/dsl/lab"
	"warplab/dsl/ndarray"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
	"warplab/dsl/syntax"
	"warplab/engine/ir"
)

//go:embed reduce.py
var reduceSource string

// builtinKernel makes a kernel of the function that ends a source, which reads its names from globals.
func builtinKernel(t *object.Thread, source string, globals *object.Module) *dispatcher {
	module, err := syntax.Parse("<"+globals.Name+">", source)
	t.Check(object.SystemError, err)
	def := module.Body[len(module.Body)-1].(*ast.FunctionDef)
	code := &object.Code{Params: jit.ParamsOf(def.Args), Node: def, Source: module.Source}
	f := &object.Function{Name: string(def.Name), Code: code, Defaults: make([]object.Value, len(code.Names)), Globals: globals}
	return newDispatcher(jit.Function{Python: f})
}

func launchLine(t *object.Thread, kernel *dispatcher, blocks, threads int, args ...object.Value) {
	lab.Launch(t, kernel, ir.Dim{blocks, 1, 1}, ir.Dim{threads, 1, 1}, 0, args)
}

// reduction is a function under @cuda.reduce.
type reduction struct {
	combine *dispatcher
	kernels [ndarray.NumDTypes]*dispatcher
}

var reduceFunc = object.Func("reduce(functor)", `Makes a reduction of a function that combines two values.

    total = cuda.reduce(lambda a, b: a + b)
    total(values)`,
	func(_ *object.Thread, a object.Args) object.Value {
		r := &reduction{combine: newDispatcher(jit.Function{Python: mustBeFunction("cuda.reduce", a[0])})}
		return object.Func(r.combine.Python.Name+"(arr, size=None, res=None, init=0, stream=0)",
			"Combines init with the first size elements of a 1-D array on the GPU. Returns the result, or stores it in the device array res.", r.run)
	})

func (r *reduction) kernel(t *object.Thread, d ndarray.DType) *dispatcher {
	if r.kernels[d] == nil {
		globals := object.NewModule("cuda.reduce", "").Set("combine", r.combine).Set("element", numberType(d))
		r.kernels[d] = builtinKernel(t, reduceSource, globals)
	}
	return r.kernels[d]
}

func (r *reduction) run(t *object.Thread, a object.Args) object.Value {
	const threads, mostBlocks = 128, 64
	slice := func(v, start, stop object.Value) object.Value {
		return t.GetItem(v, object.Slice{Start: start, Stop: stop, Step: object.None})
	}
	view := lab.ArrayOf(a[0])
	if view == nil || view.NDim() != 1 {
		panic(object.TypeError.Errorf("a reduction takes a 1-D array"))
	}
	values, init := slice(a[0], object.None, a[1]), t.Call(numpy.ScalarType(view.DType), a[3])
	n := t.Len(values)
	if n == 0 {
		return init
	}
	// Whole blocks take most of the values, one more block the rest, and a last one their results.
	kernel, blocks, rest := r.kernel(t, view.DType), min(n/threads, mostBlocks), n%threads
	partials := onDevice(ndarray.New(view.DType, blocks+min(rest, 1)), false)
	if blocks > 0 {
		launchLine(t, kernel, blocks, threads, slice(values, object.None, object.Int(n-rest)), partials, init, object.True)
	}
	if rest > 0 {
		launchLine(t, kernel, 1, rest, slice(values, object.Int(n-rest), object.None),
			slice(partials, object.Int(blocks), object.None), init, object.Bool(blocks == 0))
	}
	if count := partials.view.Size(); count > 1 {
		launchLine(t, kernel, 1, count, partials, partials, init, object.False)
	}
	result := partials.GetItem(t, object.Int(0))
	if !object.Given(a[2]) {
		return result
	}
	t.SetItem(a[2], object.Int(0), result)
	return nil
}
