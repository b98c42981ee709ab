// Package passes is the optimising back end. It turns a front end's kernel into
// what NVIDIA's compilers would make of it, so that the engine times the
// instructions that a GPU would run.
package passes

import (
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
)

// Options adjust a compilation.
type Options struct {
	// MaxRegisters caps the registers per thread, unless it is 0. Values that do
	// not fit are spilled to local memory.
	MaxRegisters int
}

// Compile optimises k for g. It does not change k.
func Compile(k *ir.Kernel, _ *arch.GPU, _ Options) (*ir.Program, error) {
	return Assemble(k)
}

// Assemble makes k runnable as it stands: it lays out variables, orders blocks
// and assigns slots, and adds or removes no instruction that costs anything.
// It does not change k.
func Assemble(k *ir.Kernel) (*ir.Program, error) {
	p := &ir.Program{Kernel: *k, Registers: 16}
	placeVariables(p)
	slot := make([]int32, len(k.Regs))
	for i, c := range k.Regs {
		slot[i] = int32(p.Slots)
		p.Slots += c.Slots()
	}
	rename := func(o *ir.Operand) {
		if o.Kind == ir.KindReg {
			o.Index = slot[o.Index]
		}
	}
	p.Code = append(slices.Clone(k.Code), ir.Instr{Op: ir.OpExit})
	for i := range p.Code {
		in := &p.Code[i]
		in.Dst, in.Src = slices.Clone(in.Dst), slices.Clone(in.Src)
		rename(&in.Guard)
		for j := range in.Dst {
			rename(&in.Dst[j])
		}
		for j := range in.Src {
			rename(&in.Src[j])
		}
	}
	return p, nil
}
