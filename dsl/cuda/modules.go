// Package cuda gives the language the modules numba and numba.cuda: the
// decorators that make kernels, device arrays, streams and events. Package jit
// compiles the kernels, and package lab launches them.
package cuda

import (
	"strings"

	"warplab/dsl/jit"
	"warplab/dsl/ndarray"
	"warplab/dsl/object"
)

// Register makes numba importable, and predefines cuda, unroll and the element types.
func Register(r *object.Runtime) {
	r.RegisterModule("numba", numbaModule)
	r.PredefineLazy("cuda", func(t *object.Thread) object.Value { return t.Import("numba.cuda") })
	r.PredefineLazy("unroll", func(t *object.Thread) object.Value { return t.Import("numba.cuda").Get("unroll") })
	for d := range ndarray.DType(ndarray.NumDTypes) {
		name := d.String()
		if d == ndarray.Bool {
			name = "boolean"
		}
		r.PredefineLazy(name, func(*object.Thread) object.Value { return numberType(d) })
	}
}

// numbaVersion names the release whose behaviour kernels follow.
const numbaVersion = "0.68.0+warplab"

func numbaModule(t *object.Thread) *object.Module {
	types := object.NewModule("numba.types", "The types that signatures, casts and array declarations use.", arrayTypeFunc, uniTupleFunc, tupleFunc)
	numba := object.NewModule("numba", "The part of Numba that GPU programs use.",
		njitFunc, hostJitFunc, vectorizeFunc, typeofFunc, fromDTypeFunc)
	cuda := cudaModule().Set("types", types)
	for _, named := range namedTypes() {
		for _, module := range []*object.Module{types, numba, cuda} {
			module.Set(named.name, named.value)
		}
	}
	numba.Set("types", types).Set("cuda", cuda).Set("prange", t.Builtin("range"))
	numba.Set("__version__", object.Str(numbaVersion))
	numba.Set("config", configModule()).Set("core", coreModule(types))
	numba.Missing = leftOut("numba", map[string]string{
		"guvectorize": "write a kernel with @cuda.jit", "stencil": "write a kernel with @cuda.jit",
		"typed": "use NumPy arrays", "experimental": "use tuples and arrays", "extending": "write a device function",
	})
	return numba
}

func configModule() *object.Module {
	config := object.NewModule("numba.config", "Numba's settings. They can be assigned, and change nothing here.")
	return config.Set("ENABLE_CUDASIM", object.Int(0)).Set("CUDA_LOW_OCCUPANCY_WARNINGS", object.Int(0)).
		Set("CUDA_WARN_ON_IMPLICIT_COPY", object.Int(0))
}

var performanceWarning = object.NewException("NumbaPerformanceWarning",
	"Numba's warning about a small grid or a copied array. A run's advice takes its place here.", object.Warning)

func coreModule(types *object.Module) *object.Module {
	errors := object.NewModule("numba.core.errors", "Numba's exceptions and warnings.", performanceWarning)
	errors.Set("TypingError", object.CompileError).Set("NumbaError", object.CompileError)
	return object.NewModule("numba.core", "Numba's errors and types.").Set("errors", errors).Set("types", types)
}

// namespaces describes the parts of cuda that hold intrinsics.
var namespaces = map[string]string{
	"threadIdx": "The thread's index in its block: x, y and z.",
	"blockIdx":  "The block's index in the grid: x, y and z.",
	"blockDim":  "The threads in a block: x, y and z.",
	"gridDim":   "The blocks in the grid: x, y and z.",
	"shared":    "Memory that the threads of a block share.",
	"local":     "Memory of one thread.",
	"const":     "Constant memory.",
	"atomic":    "Updates of memory that no other thread can come between.",
	"cg":        "Cooperative groups: a barrier for the whole grid.",
	"fp16":      "Arithmetic in float16.",
	"libdevice": "The functions of NVIDIA's maths library.",
	"random":    "Random numbers in kernels, from one xoroshiro128+ generator for each thread.",
}

func cudaModule() *object.Module {
	cuda := object.NewModule("numba.cuda", "Kernels in Python, and the arrays that they work on.", jitFunc, reduceFunc)
	cuda.Define(memoryFuncs()...).Define(streamFuncs()...).Define(deviceFuncs()...)
	for _, in := range jit.Intrinsics() {
		parent, name := cuda, strings.TrimPrefix(in.Name, "cuda.")
		if namespace, member, nested := strings.Cut(name, "."); nested {
			if cuda.Get(namespace) == nil {
				cuda.Set(namespace, object.NewModule("numba.cuda."+namespace, namespaces[namespace]))
			}
			parent, name = cuda.Get(namespace).(*object.Module), member
		}
		parent.Set(name, in)
	}
	cuda.Get("random").(*object.Module).Define(createStatesFunc, initStatesFunc)
	for _, named := range vectorTypes() {
		cuda.Set(named.name, named.value)
	}
	arrays := object.NewModule("numba.cuda.cudadrv.devicearray", "The class of device arrays.", deviceArrayType)
	cuda.Set("devicearray", arrays).Set("Reduce", reduceFunc)
	cuda.Set("cudadrv", object.NewModule("numba.cuda.cudadrv", "The driver's classes.").Set("devicearray", arrays))
	cuda.Missing = leftOut("cuda", map[string]string{
		"declare_device": "write the function with @cuda.jit(device=True), or the whole kernel in a %%cuda cell",
		"compile_ptx":    "display the kernel after a launch to see its instructions",
		"open_ipc_array": "there is one process", "from_cuda_array_interface": "use cuda.to_device",
	})
	return cuda
}

// leftOut explains the names of Numba's that do not exist here.
func leftOut(module string, advice map[string]string) func(*object.Thread, string) object.Value {
	return func(_ *object.Thread, name string) object.Value {
		if text, ok := advice[name]; ok {
			panic(object.NotImplementedError.Errorf("%s.%s is not available here: %s", module, name, text))
		}
		return nil
	}
}
