package cuda

import (
	"slices"
	"strings"

	"warplab/dsl/cell"
	"warplab/dsl/jit"
	"warplab/dsl/lab"
	"warplab/dsl/object"
	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
)

// dispatcher is a function under @cuda.jit. It compiles a version for each
// combination of argument types that it is launched with.
type dispatcher struct {
	jit.Function
	device      bool
	specialized bool
	versions    map[string]*version
	compiled    []*version // in the order of their first use
	latest      *version
}

var dispatcherType = object.NewType("numba.cuda.CUDADispatcher",
	"A kernel. Launch it with kernel[grid, block](arguments), which returns a Run.")

func newDispatcher(f jit.Function) *dispatcher {
	return &dispatcher{Function: f, versions: map[string]*version{}}
}

func (*dispatcher) Type() *object.Type { return dispatcherType }

// DeviceFunction implements jit.Callee.
func (d *dispatcher) DeviceFunction() *jit.Function { return &d.Function }

func (d *dispatcher) Repr(*object.Thread) string {
	if d.device {
		return "<device function " + d.Python.Name + ">"
	}
	return "<kernel " + d.Python.Name + ">"
}

func (d *dispatcher) Describe() (signature, doc string) { return describeFunction(d.Python) }

func (d *dispatcher) Attr(t *object.Thread, name string) object.Value {
	if strings.HasPrefix(name, "inspect_") {
		panic(object.AttributeError.Errorf("%s is not available here: display(%s) shows its instructions after a launch", name, d.Python.Name))
	}
	return wrappedAttr(t, d.Python, name)
}
func (*dispatcher) AttrNames() []string { return []string{"py_func"} }

// Display shows the instructions of the version that ran last.
func (d *dispatcher) Display(t *object.Thread) cell.Bundle {
	if d.latest == nil {
		return t.Bundle(plainText(d.Repr(t) + ", not compiled yet: that happens at its first launch, when its arguments' types are known"))
	}
	gpu := lab.CurrentGPU(t)
	if n := len(d.latest.programs); n > 0 {
		gpu = d.latest.programs[n-1].gpu
	}
	return lab.ShowKernel(t, gpu, d.latest.program(t, gpu))
}

// plainText displays as itself.
type plainText string

func (plainText) Type() *object.Type           { return object.ObjectType }
func (p plainText) Repr(*object.Thread) string { return string(p) }

func (d *dispatcher) mustBeKernel() {
	if d.device {
		panic(object.TypeError.Errorf("%s is a device function, so only a kernel can call it; on the host, call %[1]s.py_func(...)", d.Python.Name))
	}
}

func (d *dispatcher) GetItem(t *object.Thread, key object.Value) object.Value {
	d.mustBeKernel()
	return lab.Configure(t, d, key)
}

func (d *dispatcher) Call(*object.Thread, []object.Value, []object.Keyword) object.Value {
	d.mustBeKernel()
	panic(lab.Unconfigured())
}

const lostWrites = "%s and %s are the same host memory. As on a real GPU, each is copied to the device and back on its own, " +
	"so %[2]s overwrites what the kernel stores in %[1]s. To work in place, pass a device array from cuda.to_device()."

// Prepare implements lab.Kernel.
func (d *dispatcher) Prepare(t *object.Thread, gpu *arch.GPU, args []object.Value, m *lab.Memory) (*ir.Program, []engine.Arg) {
	d.mustBeKernel()
	args = d.withDefaults(args)
	types := d.typesFor(t, args)
	v := d.version(t, types)
	b := binder{t: t, memory: m}
	for i, arg := range args {
		others := sharingMemory(t, args, i)
		if last := len(others) - 1; last >= 0 && others[last] > i && v.kernel.Writes(i) && lab.ArrayOf(arg).IsContiguous() {
			t.Warn(object.UserWarning, lostWrites, jit.ParameterName(d.Python, i), jit.ParameterName(d.Python, others[last]))
		}
		b.copying = len(others) > 0
		b.add(jit.ParameterName(d.Python, i), arg, types[i])
	}
	b.copying = false
	for _, captured := range v.kernel.Captures {
		b.add(captured.Name, captured.Value, captured.Value.ArgumentType(captured.Name))
	}
	return v.program(t, gpu), b.args
}

func (d *dispatcher) withDefaults(args []object.Value) []object.Value {
	code := d.Python.Code
	args = slices.Clone(args)
	for len(args) < code.Positional && d.Python.Defaults[len(args)] != nil {
		args = append(args, d.Python.Defaults[len(args)])
	}
	if len(args) < code.Positional || len(args) > code.Positional && code.Star < 0 {
		signature, _ := d.Describe()
		panic(object.TypeError.Errorf("%s takes %s, but is given %d", signature, object.Count(code.Positional, "argument"), len(args)))
	}
	return args
}

func (d *dispatcher) typesFor(t *object.Thread, args []object.Value) []jit.Type {
	types := make([]jit.Type, len(args))
	for i, arg := range args {
		types[i] = typeOf(t, jit.ParameterName(d.Python, i), arg)
		if len(sharingMemory(t, args, i)) > 0 {
			types[i].Layout = jit.RowMajor // of its copy
		}
	}
	if len(d.Signatures) == 0 {
		return types
	}
	match := jit.Match(d.Signatures, types)
	if match == nil {
		e := object.TypeError.Errorf("No matching definition for argument type(s) %s", jit.TypeList(types))
		e.Hint = d.Python.Name + " is declared for " + jit.TypeList(d.Signatures[0].Args) + "."
		panic(e)
	}
	for i, arg := range args {
		types[i] = declared(t, arg, types[i], match.Args[i])
	}
	return types
}

func (d *dispatcher) version(t *object.Thread, types []jit.Type) *version {
	key := cacheKey(nil, types)
	v := d.versions[string(key)]
	if v == nil {
		v = &version{types: types, kernel: jit.Compile(t, &d.Function, types)}
		d.versions[string(key)], d.compiled = v, append(d.compiled, v)
	}
	d.latest = v
	return v
}

func init() {
	dispatcherType.Define(
		object.Method("forall(ntasks, tpb=0, stream=0, sharedmem=0)",
			"Returns the kernel configured with at least ntasks threads, in blocks of tpb, or of the size that gives the best occupancy.",
			func(t *object.Thread, d *dispatcher, a object.Args) object.Value {
				return d.forAll(t.Int(a[0]), t.Int(a[1]), t.Int(a[3]))
			}),
		object.Method("specialize(*args)", "Returns the kernel compiled for these arguments' types, and no others.", specialize),
		object.Getter("signatures", "The argument types for which it has been compiled.", func(t *object.Thread, d *dispatcher) object.Value {
			return object.NewList(t.Collect(d.byTypes(t, itself))...)
		}),
		object.Getter("overloads", "The compiled kernels, by argument types.",
			func(t *object.Thread, d *dispatcher) object.Value { return d.byTypes(t, itself) }),
		resource("get_regs_per_thread", "registers that a thread needs", func(p *ir.Program) int { return p.Registers }),
		resource("get_shared_mem_per_block", "bytes of static shared memory that a block needs", func(p *ir.Program) int { return p.SharedBytes }),
		resource("get_local_mem_per_thread", "bytes of local memory that a thread needs", func(p *ir.Program) int { return p.LocalBytes }),
	)
}

// byTypes makes a dict with an entry for each compiled version.
func (d *dispatcher) byTypes(t *object.Thread, entry func(*version) object.Value) *object.Dict {
	all := object.NewDict()
	for _, v := range d.compiled {
		all.Set(t, typeTuple(v.types), entry(v))
	}
	return all
}

func itself(v *version) object.Value { return v }

func specialize(t *object.Thread, d *dispatcher, a object.Args) object.Value {
	types := d.typesFor(t, d.withDefaults(a[0].(object.Tuple)))
	special := newDispatcher(d.Function)
	special.Signatures, special.specialized = []jit.Signature{{Args: types}}, true
	special.version(t, types)
	return special
}

// resource declares a method that reads one figure of the compiled code.
func resource(name, what string, read func(*ir.Program) int) *object.Builtin {
	doc := "Returns the " + what + " on the current GPU: a dict by argument types, unless a signature is given or the kernel is specialized."
	return object.Method(name+"(signature=None)", doc, func(t *object.Thread, d *dispatcher, a object.Args) object.Value {
		figure := func(v *version) object.Value { return object.Int(read(v.program(t, lab.CurrentGPU(t)))) }
		if d.specialized {
			return figure(d.latest)
		}
		all := d.byTypes(t, figure)
		if object.Given(a[0]) {
			return t.GetItem(all, typeTuple(readSignatures(t, a[0])[0].Args))
		}
		return all
	})
}

func (d *dispatcher) forAll(tasks, threads, shared int) object.Value {
	d.mustBeKernel()
	if tasks < 0 || threads < 0 {
		panic(object.ValueError.Errorf("Can't create ForAll with a negative count: %d", min(tasks, threads)))
	}
	return object.Func(d.Python.Name+"(*args)", "Launches the kernel, and returns its Run.", func(t *object.Thread, a object.Args) object.Value {
		args, block := a[0].(object.Tuple), threads
		if tasks == 0 {
			return nil
		}
		if gpu := lab.CurrentGPU(t); block == 0 {
			block = bestBlock(gpu, d.version(t, d.typesFor(t, d.withDefaults(args))).program(t, gpu), shared)
		}
		return lab.Launch(t, d, ir.Dim{(tasks-1)/block + 1, 1, 1}, ir.Dim{block, 1, 1}, shared, args)
	})
}

// bestBlock is the largest block that fills an SM with the most threads, as
// cudaOccupancyMaxPotentialBlockSize finds it.
func bestBlock(gpu *arch.GPU, p *ir.Program, shared int) int {
	best, most := arch.WarpSize, 0
	for threads := gpu.MaxThreads; threads > 0; threads -= arch.WarpSize {
		if p.MaxThreads > 0 && threads > p.MaxThreads {
			continue
		}
		if resident := threads * gpu.Occupancy(threads, p.Registers, p.SharedBytes+shared).Blocks; resident > most {
			best, most = threads, resident
		}
	}
	return best
}
