package lab

import (
	"slices"

	"warplab/dsl/cell"
	"warplab/dsl/object"
	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/plots"
)

// Kernel is a value that can be launched.
type Kernel interface {
	object.Value
	// Prepare compiles the kernel for a GPU and these arguments, and gives a
	// value for each of the program's parameters. Arrays go through m.
	Prepare(t *object.Thread, gpu *arch.GPU, args []object.Value, m *Memory) (*ir.Program, []engine.Arg)
}

// ShowKernel displays a program's listing beside its source.
func ShowKernel(_ *object.Thread, gpu *arch.GPU, program *ir.Program) cell.Bundle {
	return plots.Kernel(gpu, program).Bundle()
}

// Unconfigured is the error for calling a kernel as if it were a function.
func Unconfigured() *object.Exception {
	return object.ValueError.Errorf("Kernel launch configuration was not specified. Use the syntax kernel[blocks, threads](arguments)")
}

// configured is kernel[grid, block].
type configured struct {
	kernel      Kernel
	grid, block ir.Dim
	shared      int
}

var configuredType = object.NewType("ConfiguredKernel", "A kernel with its grid and block. Call it with the kernel's arguments to get a Run.")

// Configure implements kernel[grid, block, stream, shared]. Launches run in
// order, so the stream makes no difference.
func Configure(t *object.Thread, kernel Kernel, key object.Value) object.Value {
	parts, _ := key.(object.Tuple)
	if len(parts) < 2 || len(parts) > 4 {
		panic(object.ValueError.Errorf("must specify at least the griddim and blockdim: kernel[grid, block] or kernel[grid, block, stream, shared]"))
	}
	c := &configured{kernel: kernel, grid: readDim(t, "the grid", parts[0]), block: readDim(t, "the block", parts[1])}
	if len(parts) == 4 {
		c.shared = size(t, "shared", parts[3], 0)
	}
	return c
}

func (*configured) Type() *object.Type { return configuredType }

func (c *configured) Repr(t *object.Thread) string {
	return t.Repr(c.kernel) + "[" + t.Repr(dimObject(c.grid)) + ", " + t.Repr(dimObject(c.block)) + "]"
}

func (c *configured) Call(t *object.Thread, args []object.Value, kwargs []object.Keyword) object.Value {
	if len(kwargs) > 0 {
		e := object.TypeError.Errorf("a kernel takes its arguments by position, so %s= is not allowed", kwargs[0].Name)
		e.Hint = "For shared=, registers=, check= and timing=, use gpu.run(kernel, grid, block, ...)."
		panic(e)
	}
	return Launch(t, c.kernel, c.grid, c.block, c.shared, args)
}

// Launch runs a kernel on the current GPU, timed and checked, and returns its Run.
func Launch(t *object.Thread, kernel Kernel, grid, block ir.Dim, shared int, args []object.Value) object.Value {
	return currentGPU(t).runKernel(t, kernel, engine.Launch{Grid: grid, Block: block, Shared: shared, Check: true, Timing: true}, args)
}

func readDim(t *object.Thread, what string, v object.Value) ir.Dim {
	sizes := []object.Value{v}
	switch object.Unwrap(v).(type) {
	case object.Tuple, *object.List:
		sizes = t.Collect(v)
	}
	if len(sizes) < 1 || len(sizes) > 3 {
		panic(object.ValueError.Errorf("%s must have 1, 2 or 3 dimensions, not %d", what, len(sizes)))
	}
	d := ir.Dim{1, 1, 1}
	for axis, n := range sizes {
		d[axis] = integer(t, "a size of "+what, n)
	}
	return d
}

func dimObject(d ir.Dim) object.Value { return object.Tuple(object.Values(d[:], object.NewInt)) }

var runMethod = object.Method("run(kernel, grid=None, block=None, *args, blocks=None, shared=None, registers=None, check=True, timing=True)",
	`Runs a kernel or a declared block on this GPU, and returns its Run.

    gpu.run(kernel, grid, block, *args)
    gpu.run(declared_block, blocks)

shared is a block's dynamic shared memory in bytes. registers replaces the compiler's count
for each thread. check=False skips the search for races and unwritten memory. timing=False
gives results and counts but no cycles. Both make the launch quicker.`,
	func(t *object.Thread, g *gpuValue, a object.Args) object.Value {
		grid, block, args, blocks, shared, registers := a[1], a[2], a[3].(object.Tuple), a[4], a[5], a[6]
		l := engine.Launch{Shared: -1, Check: t.Truth(a[7]), Timing: t.Truth(a[8])}
		if object.Given(blocks) {
			if object.Given(grid) {
				panic(object.TypeError.Errorf("run() got both a grid and blocks="))
			}
			grid = blocks
		}
		if object.Given(shared) {
			l.Shared = size(t, "shared", shared, 0)
		}
		if object.Given(registers) {
			l.Registers = size(t, "registers", registers, 1)
		}
		switch kernel := a[0].(type) {
		case *blockValue:
			if object.Given(block) || len(args) > 0 {
				panic(object.TypeError.Errorf("a Block knows its threads and takes no arguments: write gpu.run(block, blocks)"))
			}
			return g.runBlock(t, kernel, grid, l)
		case Kernel:
			if !object.Given(grid) || !object.Given(block) {
				panic(object.TypeError.Errorf("a kernel needs a grid and a block: write gpu.run(kernel, grid, block, *args)"))
			}
			l.Grid, l.Block, l.Shared = readDim(t, "the grid", grid), readDim(t, "the block", block), max(l.Shared, 0)
			return g.runKernel(t, kernel, l, args)
		}
		e := object.TypeError.Errorf("run() takes a kernel or a Block, not %s", object.TypeName(a[0]))
		if _, ok := a[0].(*object.Function); ok {
			e.Hint = "Put @cuda.jit above the function."
		}
		panic(e)
	})

// mostStaticShared is what NVIDIA's compilers let a kernel declare with fixed sizes.
const mostStaticShared = 48 << 10

func (g *gpuValue) runKernel(t *object.Thread, kernel Kernel, l engine.Launch, args []object.Value) *runValue {
	m := &Memory{}
	l.Program, l.Args = kernel.Prepare(t, g.table, slices.Clone(args), m)
	m.merge(l.Args)
	sessionOf(t).serials.number(l.Args)
	if static := l.Program.SharedBytes; static > mostStaticShared && static <= g.table.BlockShared && g.table.CC >= 70 {
		panic(object.LaunchError.Errorf("%s declares %d bytes of shared memory, and CUDA allows %d; more than that must be dynamic shared memory",
			l.Program.Name, static, mostStaticShared))
	}
	return g.run(t, l, m)
}

func (g *gpuValue) run(t *object.Thread, l engine.Launch, m *Memory) *runValue {
	l.GPU, l.MaxWork = g.table, t.Limits.Work
	if g.pick != nil {
		l.Pick = policy(t, g.pick)
	}
	record, err := simulate(t, l, m)
	var run *runValue
	if record != nil {
		run = &runValue{Run: record, gpu: g}
		run.announce(t, err == nil)
	}
	if e := exceptionOf(err, l.Program.Name); e != nil {
		if e.Matches(object.Deadlock) && run != nil {
			t.SetAttr(e, "run", run)
			e.Hint = "To see the timelines up to this point, catch it: except Deadlock as e: display(e.run)"
		}
		panic(e)
	}
	t.Check(object.RuntimeError, err)
	m.finish(t)
	sessionOf(t).elapsed += record.Seconds()
	return run
}

func simulate(t *object.Thread, l engine.Launch, m *Memory) (*profile.Run, error) {
	if p := sessionOf(t).point; p != nil {
		return p.simulate(t, l, m)
	}
	return runWithProgress(t, l)
}

func runWithProgress(t *object.Thread, l engine.Launch) (*profile.Run, error) {
	defer t.Out.Progress(l.Program.Name, 1)
	l.Progress = func(fraction float64) { t.Out.Progress(l.Program.Name, min(fraction, almostDone)) }
	return engine.Run(t.Ctx, l)
}

// almostDone is as far as a progress bar goes without being removed.
const almostDone = 0.999
