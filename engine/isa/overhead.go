package isa

import "warplab/engine/arch"

// Overhead is the Aux of an OpNop. It names a machine instruction that takes an
// issue slot on a GPU but has nothing to do in the engine.
type Overhead int32

// The overheads.
const (
	Nop             Overhead = iota
	StackPointer             // loads the stack pointer, first thing in a kernel
	UniformConstant          // copies a parameter to a uniform register
	UniformMove              // copies a number to a uniform register
	Move                     // copies a number or a register to a register
	SharedWindow             // reads the block's place in its cluster's shared memory
	Diverge                  // names the point at which lanes will meet again
	Converge                 // waits for them there
	Yield                    // lets a spinning warp's other lanes run
	Arithmetic               // any other integer work
)

var overheads = [...]struct {
	name string
	unit arch.Unit
}{
	Nop:             {"nop", arch.UnitControl},
	StackPointer:    {"ldc.stack", arch.UnitRead},
	UniformConstant: {"ldc.uniform", arch.UnitUniform},
	UniformMove:     {"mov.uniform", arch.UnitUniform},
	Move:            {"mov", arch.UnitIntMul},
	SharedWindow:    {"read.shared_window", arch.UnitRead},
	Diverge:         {"diverge", arch.UnitControl},
	Converge:        {"converge", arch.UnitControl},
	Yield:           {"yield", arch.UnitControl},
	Arithmetic:      {"alu", arch.UnitInt},
}

func (o Overhead) String() string { return overheads[o].name }
