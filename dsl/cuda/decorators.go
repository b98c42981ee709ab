package cuda

import (
	"strings"

	"warplab/dsl/jit"
	"warplab/dsl/object"
)

var jitFunc = object.Func("jit(func_or_sig=None, device=False, *, debug=False, fastmath=False, max_registers=None, launch_bounds=None, "+
	"inline=None, forceinline=False, opt=True, lineinfo=False, cache=False, lto=None, link=None)",
	`Makes a Python function a kernel, or with device=True a function that kernels call.

    @cuda.jit
    def scale(out, x):
        i = cuda.grid(1)
        if i < out.size:
            out[i] = 2 * x[i]

    run = scale[blocks, threads](out, x)

A signature such as "void(float32[:], int32)" fixes the arguments' types. debug=True reports
failed assertions and division by zero. fastmath=True approximates in float32. max_registers
caps a thread's registers, and launch_bounds is the most threads in a block, or (threads, blocks
per SM). The other options are accepted and change nothing: code is always inlined and optimised.`,
	func(t *object.Thread, a object.Args) object.Value {
		device, link := t.Truth(a[1]), a[12]
		options := jit.Options{Debug: t.Truth(a[2]), FastMath: t.Truth(a[3]), MaxRegisters: positive(t, "max_registers", a[4])}
		options.MaxThreads, options.MinBlocks = launchBounds(t, a[5])
		if t.Truth(link) {
			panic(object.NotImplementedError.Errorf("link= is not available here: write the whole kernel in a %%%%cuda cell"))
		}
		return decorate(t, "cuda.jit", a[0], func(t *object.Thread, f jit.Function) object.Value {
			f.Options = options
			d := newDispatcher(f)
			if d.device = device; !device {
				d.compileDeclared(t)
			}
			return d
		})
	})

func positive(t *object.Thread, name string, v object.Value) int {
	if !object.Given(v) {
		return 0
	}
	n := t.Int(v)
	if n < 1 {
		panic(object.ValueError.Errorf("%s must be positive, not %d", name, n))
	}
	return n
}

func launchBounds(t *object.Thread, v object.Value) (threads, blocks int) {
	bounds, ok := v.(object.Tuple)
	if !ok {
		return positive(t, "launch_bounds", v), 0
	}
	if len(bounds) != 1 && len(bounds) != 2 {
		panic(object.ValueError.Errorf("launch_bounds is a number of threads, or (threads, blocks per SM)"))
	}
	if len(bounds) == 2 {
		blocks = positive(t, "launch_bounds", bounds[1])
	}
	return positive(t, "launch_bounds", bounds[0]), blocks
}

// compileDeclared compiles a kernel for its signatures at once, as Numba does.
func (d *dispatcher) compileDeclared(t *object.Thread) {
	for _, s := range d.Signatures {
		if s.Result != nil && s.Result.Kind != jit.Static {
			panic(object.TypeError.Errorf("CUDA kernel must have void return type: add device=True to a function that returns %s", s.Result))
		}
		d.version(t, s.Args)
	}
}

// decorate serves a decorator that is written bare, with options, or with signatures.
func decorate(t *object.Thread, name string, first object.Value, wrap func(*object.Thread, jit.Function) object.Value) object.Value {
	if f := pythonFunction(first); f != nil {
		return wrap(t, jit.Function{Python: f})
	}
	var signatures []jit.Signature
	if object.Given(first) {
		signatures = readSignatures(t, first)
	}
	return object.Func(name+"(function)", "Decorates a function.", func(t *object.Thread, a object.Args) object.Value {
		return wrap(t, jit.Function{Python: mustBeFunction(name, a[0]), Signatures: signatures})
	})
}

// pythonFunction returns v, or the function that it decorates, or nil.
func pythonFunction(v object.Value) *object.Function {
	if callee, ok := v.(jit.Callee); ok {
		return callee.DeviceFunction().Python
	}
	f, _ := v.(*object.Function)
	return f
}

func mustBeFunction(decorator string, v object.Value) *object.Function {
	f := pythonFunction(v)
	if f == nil {
		panic(object.TypeError.Errorf("%s needs a function written with def or lambda, not %s", decorator, object.TypeName(v)))
	}
	return f
}

func describeFunction(f *object.Function) (signature, doc string) {
	text, _ := f.Doc.(object.Str)
	return f.Name + "(" + strings.Join(f.Code.Names, ", ") + ")", string(text)
}

// wrappedAttr gives a decorated function the attributes of the function itself.
func wrappedAttr(t *object.Thread, f *object.Function, name string) object.Value {
	switch name {
	case "py_func", "__wrapped__":
		return f
	case "__name__", "__qualname__", "__doc__":
		return t.GetAttr(f, name)
	}
	return nil
}

// hostFunction is a function under @njit. The host runs it as plain Python.
type hostFunction struct{ jit.Function }

var hostFunctionType = object.NewType("numba.CPUDispatcher", "A function that runs as plain Python on the host, and that kernels may call.")

func hostDecorator(name string) *object.Builtin {
	return object.Func(name+"(signature_or_function=None, **options)",
		"Lets kernels call a function. On the host it runs as plain Python, no faster and with Python's own numbers; the options change nothing.",
		func(t *object.Thread, a object.Args) object.Value {
			return decorate(t, name, a[0], func(_ *object.Thread, f jit.Function) object.Value { return &hostFunction{f} })
		})
}

var njitFunc, hostJitFunc = hostDecorator("njit"), hostDecorator("jit")

func (*hostFunction) Type() *object.Type { return hostFunctionType }

// DeviceFunction implements jit.Callee.
func (h *hostFunction) DeviceFunction() *jit.Function     { return &h.Function }
func (h *hostFunction) Describe() (signature, doc string) { return describeFunction(h.Python) }
func (h *hostFunction) Repr(t *object.Thread) string {
	return "CPUDispatcher(" + t.Repr(h.Python) + ")"
}
func (*hostFunction) AttrNames() []string { return []string{"py_func"} }

func (h *hostFunction) Attr(t *object.Thread, name string) object.Value {
	return wrappedAttr(t, h.Python, name)
}

func (h *hostFunction) Call(t *object.Thread, args []object.Value, kwargs []object.Keyword) object.Value {
	return t.CallKw(h.Python, args, kwargs)
}
