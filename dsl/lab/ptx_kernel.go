package lab

import (
	"fmt"
	"math"

	"warplab/dsl/cell"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/passes"
	"warplab/engine/ptx"
	"warplab/plots"
)

// ptxKernel is a kernel that came as PTX or CUDA C.
type ptxKernel struct {
	*ptx.Kernel
	module   *moduleValue
	programs map[string]*ir.Program // by GPU
}

var ptxKernelType = object.NewType("CudaKernel", `A kernel from PTX or CUDA C. Launch it with kernel[grid, block](...), or display it for its listing.

Pass an array for a pointer, and a tuple for a struct.`)

func init() {
	ptxKernelType.Define(
		object.Getter("name", "The kernel's plain name.", func(_ *object.Thread, k *ptxKernel) object.Value { return object.Str(k.Name) }),
		object.Getter("module", "The module that holds it, with its PTX and its variables.", func(_ *object.Thread, k *ptxKernel) object.Value { return k.module }),
		object.Getter("registers", "The registers that a thread needs on the current GPU.", func(t *object.Thread, k *ptxKernel) object.Value {
			return object.Int(k.compile(t, CurrentGPU(t)).Registers)
		}),
		object.Getter("shared", "A block's bytes of static shared memory.", func(t *object.Thread, k *ptxKernel) object.Value {
			return object.Int(k.compile(t, CurrentGPU(t)).SharedBytes)
		}),
		object.Getter("mix", "The compiled instructions, by kind.", func(t *object.Thread, k *ptxKernel) object.Value {
			return mixOf(CurrentGPU(t), k.compile(t, CurrentGPU(t)).Code)
		}),
		object.Method("listing()", "Shows the compiled instructions beside the source.", func(t *object.Thread, k *ptxKernel, _ object.Args) object.Value {
			return k.listing(t)
		}),
	)
}

func (k *ptxKernel) compile(t *object.Thread, gpu *arch.GPU) *ir.Program {
	const mostPrograms = 16
	key := gpu.String()
	if p := k.programs[key]; p != nil {
		return p
	}
	Check(t, k.Refusal, k.Name)
	p, err := passes.Compile(k.Kernel.Kernel, gpu, passes.Options{})
	Check(t, err, k.Name)
	if k.programs == nil || len(k.programs) == mostPrograms {
		k.programs = map[string]*ir.Program{}
	}
	k.programs[key] = p
	return p
}

func (k *ptxKernel) Prepare(t *object.Thread, gpu *arch.GPU, args []object.Value, m *Memory) (*ir.Program, []engine.Arg) {
	given := make([]ptx.Arg, len(args))
	for i, v := range args {
		given[i] = ptxArgument(t, k.ArgumentName(i, len(args)), v, m)
	}
	bound, err := k.Bind(given)
	Check(t, err, k.Name)
	values := make([]engine.Arg, len(bound))
	for i, arg := range bound {
		values[i].Buffer, _ = arg.Buffer.(*engine.Buffer)
		values[i].Bits = arg.Bits
		if arg.Channels > 0 {
			values[i].Buffer.Channels = arg.Channels
		}
	}
	return k.compile(t, gpu), values
}

func ptxArgument(t *object.Thread, name string, v object.Value, m *Memory) ptx.Arg {
	if a := ArrayOf(v); a != nil {
		pointer := m.Bind(name, v)
		return ptx.Arg{Type: a.DType.InMemory(), Buffer: pointer.Buffer, Bits: pointer.Bits, Shape: a.Shape, Strides: a.Strides}
	}
	if s, ok := v.(numpy.Scalar); ok {
		return ptx.Arg{Type: s.Scalar.DType.InMemory(), Bits: s.Bits}
	}
	switch v := object.Unwrap(v).(type) {
	case object.Int, object.Bool:
		return ptx.Arg{Type: ir.S64, Bits: uint64(t.Int64(v)), Loose: true}
	case *object.BigInt:
		if v.IsUint64() {
			return ptx.Arg{Type: ir.U64, Bits: v.Uint64()}
		}
		panic(object.LaunchError.Errorf("%s does not fit in 64 bits", name))
	case object.Float:
		return ptx.Arg{Type: ir.F64, Bits: math.Float64bits(float64(v)), Loose: true}
	case object.Tuple:
		t.Enter()
		fields := make([]ptx.Arg, len(v))
		for i, field := range v {
			fields[i] = ptxArgument(t, fmt.Sprintf("%s.field%d", name, i+1), field, m)
		}
		t.Leave()
		return ptx.Arg{Fields: fields}
	case *object.List:
		panic(object.LaunchError.Errorf("%s is a list; make it an array, with np.array(values, dtype=...)", name))
	}
	if v != object.None {
		panic(object.LaunchError.Errorf("%s is a %s, and a kernel takes arrays, numbers and tuples of them", name, object.TypeName(v)))
	}
	return ptx.Arg{Type: ir.S64, Loose: true}
}

func (k *ptxKernel) signature() string { return k.module.Key(k.Kernel) + "(" + k.Parameters() + ")" }

func (k *ptxKernel) listing(t *object.Thread) *chart {
	return &chart{plots.Kernel(CurrentGPU(t), k.compile(t, CurrentGPU(t)))}
}

func (*ptxKernel) Type() *object.Type                     { return ptxKernelType }
func (k *ptxKernel) Repr(*object.Thread) string           { return "<kernel " + k.signature() + ">" }
func (k *ptxKernel) Describe() (signature, doc string)    { return k.signature(), ptxKernelType.Doc }
func (k *ptxKernel) Display(t *object.Thread) cell.Bundle { return k.listing(t).Display(t) }

func (k *ptxKernel) GetItem(t *object.Thread, key object.Value) object.Value {
	return Configure(t, k, key)
}

func (*ptxKernel) Call(*object.Thread, []object.Value, []object.Keyword) object.Value {
	panic(Unconfigured())
}
