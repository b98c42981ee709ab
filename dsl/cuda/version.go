package cuda

import (
	"slices"

	"warplab/dsl/jit"
	"warplab/dsl/lab"
	"warplab/dsl/object"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/passes"
)

// version is a kernel for particular argument types.
type version struct {
	types    []jit.Type
	kernel   *jit.Kernel
	programs []gpuProgram // for the GPUs that it ran on last
}

type gpuProgram struct {
	gpu     *arch.GPU
	program *ir.Program
}

// keptPrograms is for how many GPUs a version keeps its code. A sweep makes many.
const keptPrograms = 16

func (v *version) program(t *object.Thread, gpu *arch.GPU) *ir.Program {
	entry := gpuProgram{gpu: gpu}
	if i := slices.IndexFunc(v.programs, func(p gpuProgram) bool { return p.gpu == gpu }); i >= 0 {
		entry = v.programs[i]
		v.programs = slices.Delete(v.programs, i, i+1)
	} else {
		var err error
		entry.program, err = passes.Compile(v.kernel.Kernel, gpu, passes.Options{MaxRegisters: v.kernel.MaxRegisters})
		lab.Check(t, err, v.kernel.Name)
	}
	v.programs = append(v.programs[max(len(v.programs)+1-keptPrograms, 0):], entry)
	return entry.program
}

var versionType = object.NewType("numba.cuda.Kernel", "A kernel compiled for one combination of argument types.")

func (*version) Type() *object.Type { return versionType }

func init() {
	versionType.Define(object.Method("max_cooperative_grid_blocks(blockdim, dynsmemsize=0)",
		"Returns how many blocks fit on the current GPU at once, which is the most that a grid sync allows.",
		func(t *object.Thread, v *version, a object.Args) object.Value {
			gpu, threads := lab.CurrentGPU(t), 1
			sizes, ok := a[0].(object.Tuple)
			if !ok {
				sizes = object.Tuple{a[0]}
			}
			for _, size := range sizes {
				threads = min(threads*min(positive(t, "blockdim", size), gpu.MaxThreads+1), gpu.MaxThreads+1)
			}
			p := v.program(t, gpu)
			return object.Int(gpu.SMs * gpu.Occupancy(max(threads, 1), p.Registers, p.SharedBytes+max(t.Int(a[1]), 0)).Blocks)
		}))
}
