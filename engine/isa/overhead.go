package isa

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
	SharedWindow             // works out where the block's shared memory lies in its cluster's
	Diverge                  // names the point at which lanes will meet again
	Converge                 // waits for them there
	Break                    // takes lanes out of those that are waited for
	Yield                    // lets a spinning warp's other lanes run
	Reciprocal               // the first part of the Prepared divisions that follow
)

var overheads = [...]struct {
	name   string
	recipe recipe
}{
	Nop:             {"nop", "B"},
	StackPointer:    {"ldc.stack", "R"},
	UniformConstant: {"ldc.uniform", "U"},
	UniformMove:     {"mov.uniform", "U"},
	Move:            {"mov", "M"},
	SharedWindow:    {"shared.window", "Ruu"},
	Diverge:         {"diverge", "B"},
	Converge:        {"converge", "B"},
	Break:           {"break", "B"},
	Yield:           {"yield", "B"},
	Reciprocal:      {"div.prepare", reciprocal},
}

func (o Overhead) String() string { return overheads[o].name }
