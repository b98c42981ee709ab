// Package jit compiles a Python function in Numba's CUDA dialect to the
// engine's IR.
//
// One walk over the syntax tree both infers types and emits code. Each
// assignment gives its variable a new type, as in Numba's SSA form, and where
// paths meet their types are unified. A loop's types are not known until its
// end has been seen, so the walk starts from a guess and is repeated until no
// guess has to be widened. Calls are inlined.
//
// The code is plain, with 64-bit integers wherever Numba has them: making it
// cheap is the job of package passes.
package jit

import (
	"strconv"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/engine/ir"
)

// Options are the arguments of cuda.jit that change the code.
type Options struct {
	Debug    bool // exceptions fail the launch
	FastMath bool // float32 is approximate, and flushes denormals to zero

	MaxRegisters, MaxThreads, MinBlocks int
}

// Function is a Python function that has been declared fit for the GPU.
type Function struct {
	Python     *object.Function
	Signatures []Signature
	Options

	frozen map[global]object.Value
}

// Callee is a Python value that a kernel may call.
type Callee interface {
	DeviceFunction() *Function
}

// The limits on one kernel, with its calls inlined.
const (
	maxInstructions = 200_000
	maxSteps        = 4_000_000 // expressions and statements visited, over all walks
	maxCallDepth    = 64
)

// job is what lasts through all the walks over one kernel.
type job struct {
	thread    *object.Thread
	options   Options
	guesses   map[site][]value // the patterns at each loop's start
	locals    map[ast.Ast][]string
	read      map[global]object.Value
	snapshots map[object.Value]object.Value
	steps     int
}

// compiler is the state of one walk.
type compiler struct {
	*job
	ir.Builder
	segments  []*segment
	size      int // instructions in the finished segments
	frame     *frame
	reachable bool
	callSite  ast.Ast // the call that is being compiled

	listings  map[*object.Code]listing
	shared    map[site]*array
	constants map[object.Value]*array
	written   uint64 // the origins of the arrays that it stores into
	captures  []Capture

	widened  bool // a guess proved too narrow, so the code and the errors count for nothing
	failure  *object.Exception
	warnings []string
}

// Kernel is a compiled function.
type Kernel struct {
	*ir.Kernel
	Captures []Capture
	written  uint64
}

// Writes reports whether the kernel may store into the array that is its i-th argument.
func (k *Kernel) Writes(i int) bool { return k.written>>i&1 != 0 }

// Compile translates a kernel for arguments of the given types, or raises
// CompileError.
//
// A number becomes one parameter for each component, holding its Bits, and a
// tuple becomes its items. An array becomes a pointer, its shape and, if it is
// Strided, its strides in elements. A Static argument takes none. The
// captures follow the arguments.
func Compile(t *object.Thread, f *Function, args []Type) *Kernel {
	j := &job{
		thread: t, options: f.Options, guesses: map[site][]value{}, locals: map[ast.Ast][]string{},
		read: map[global]object.Value{}, snapshots: map[object.Value]object.Value{},
	}
	for {
		c := &compiler{
			job: j, segments: []*segment{{}}, reachable: true,
			listings: map[*object.Code]listing{}, shared: map[site]*array{}, constants: map[object.Value]*array{},
		}
		c.kernel(f, args)
		if c.widened {
			continue
		}
		if c.failure != nil {
			panic(c.failure)
		}
		c.freeze()
		for _, warning := range c.warnings {
			t.Warn(object.UserWarning, "%s", warning)
		}
		return &Kernel{c.finish(), c.captures, c.written}
	}
}

func (c *compiler) kernel(f *Function, types []Type) {
	c.Name = f.Python.Name
	c.MaxRegisters, c.MaxThreads, c.MinBlocks = f.MaxRegisters, f.MaxThreads, f.MinBlocks
	r := routineOf(f)
	c.NeverReturns = !hasReturn(r.node)
	c.frame = c.newFrame(r, nil)
	c.at(r.node)
	c.attempt(func() {
		args := make([]value, len(types))
		for i, t := range types {
			args[i] = c.parameter(ParameterName(f.Python, i), t)
			if a, ok := args[i].(*array); ok {
				a.origins = 1 << i
			}
		}
		if c.frame.kernel = true; r.params.Star >= 0 {
			c.unportable("name each of a kernel's parameters, or pass a tuple")
		}
		c.run(c.bind(r, args, nil))
	})
}

// ParameterName names a function's i-th positional argument.
func ParameterName(f *object.Function, i int) string {
	switch code := f.Code; {
	case i < code.Positional:
		return code.Names[i]
	case code.Star >= 0:
		return ItemName(code.Names[code.Star], i-code.Positional)
	}
	return "argument " + strconv.Itoa(i+1)
}

// ItemName names an item of a tuple.
func ItemName(tuple string, i int) string { return tuple + "[" + strconv.Itoa(i) + "]" }

func (c *compiler) parameter(name string, t Type) value {
	switch t.Kind {
	case Number:
		parts := make([]scalar, max(t.Lanes, 1))
		for i := range parts {
			parts[i] = c.numberParameter(name, t.DType, t.Range)
		}
		return t.assemble(parts)
	case Array:
		return c.arrayParameter(name, t)
	case Tuple:
		g := &group{kind: tupleKind, fields: t.Fields}
		for i, item := range t.Items {
			g.items = append(g.items, c.parameter(ItemName(name, i), item))
		}
		return g
	}
	return c.fromHost(name, t.Value)
}

func (c *compiler) numberParameter(name string, d dtype, r Range) scalar {
	if d == boolean {
		return c.cast(c.numberParameter(name, u8, AnyValue), boolean)
	}
	p := ir.Param{Name: name, Type: registerTypes[d]}
	if r != AnyValue {
		p.Bounded, p.Min, p.Max = true, lowest[r], SmallLimit-1
	}
	return scalar{dtype: d, op: c.Param(p)}
}

func (c *compiler) arrayParameter(name string, t Type) *array {
	a := &array{Element: t.Element, name: name, space: ir.Global, layout: t.Layout}
	a.base = scalar{dtype: u64, op: c.Param(ir.Param{Name: name, Type: ir.U64, Pointer: true})}
	for axis := range t.NDim {
		a.shape = append(a.shape, c.numberParameter(ItemName(name+".shape", axis), i64, t.Range))
	}
	if t.Layout != Strided {
		a.strides = c.denseStrides(a.shape, t.Layout)
		return a
	}
	for axis := range t.NDim {
		a.strides = append(a.strides, c.numberParameter(ItemName(name+".strides", axis), i64, Small))
	}
	return a
}

// spend counts work, and stops a kernel that is too large or was interrupted.
func (c *compiler) spend(steps int) {
	c.thread.Poll()
	if c.steps += steps; c.steps > maxSteps || c.size+len(c.Code) > maxInstructions {
		panic(c.exception("this kernel is too large: with its calls inlined it may have at most %d instructions", maxInstructions))
	}
}
