package isa

import (
	"warplab/engine/arch"
	"warplab/engine/ir"
)

// Category is a kind of instruction in a mix.
type Category uint8

// The categories.
const (
	Float32 Category = iota
	Float64
	Half
	Integer
	Special // transcendentals, bit counts and conversions
	Moves   // copies, and reads of parameters and special registers
	GlobalMemory
	SharedMemory
	LocalMemory
	ConstantMemory
	WarpWide // shuffles and votes
	Control
	NumCategories
)

func (c Category) String() string {
	return [...]string{
		"float32", "float64", "half", "integer", "special function", "move", "global memory", "shared memory",
		"local memory", "constant memory", "warp", "control",
	}[c]
}

// Mix counts machine instructions by category.
type Mix [NumCategories]int

// MixOf counts each instruction of code once, however often it runs. The code
// may be a Program's, a Kernel's or a fragment.
func MixOf(g *arch.GPU, code []ir.Instr) Mix {
	var m Mix
	for i := range code {
		for _, step := range Steps(g, &code[i]) {
			m[category(&code[i], step.Unit)]++
		}
	}
	return m
}

// Total is the number of instructions.
func (m Mix) Total() int { return m.sum(Float32, Control) }

// Arithmetic is the number of instructions that compute.
func (m Mix) Arithmetic() int { return m.sum(Float32, Special) }

// Memory is the number of loads, stores and atomics.
func (m Mix) Memory() int { return m.sum(GlobalMemory, ConstantMemory) }

func (m Mix) sum(first, last Category) int {
	n := 0
	for _, count := range m[first : last+1] {
		n += count
	}
	return n
}

var (
	spaceCategories = [...]Category{
		ir.Global: GlobalMemory, ir.Shared: SharedMemory, ir.Local: LocalMemory, ir.Constant: ConstantMemory, ir.Generic: GlobalMemory,
	}
	unitCategories = [arch.NumUnits]Category{
		arch.UnitFP32: Float32, arch.UnitInt: Integer, arch.UnitIntMul: Integer, arch.UnitFP64: Float64, arch.UnitHalf: Half,
		arch.UnitSpecial: Special, arch.UnitUniform: Integer, arch.UnitControl: Control, arch.UnitRead: Moves, arch.UnitMemory: Control,
	}
)

func category(in *ir.Instr, unit arch.Unit) Category {
	switch {
	case in.Op.Memory() && unit == arch.UnitMemory:
		return spaceCategories[in.Space]
	case in.Op.Collective():
		return WarpWide
	case in.Op == ir.OpMov, in.Op == ir.OpNop && unit != arch.UnitControl && Overhead(in.Aux) != Reciprocal:
		return Moves
	}
	return unitCategories[unit]
}
