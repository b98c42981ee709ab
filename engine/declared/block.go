// Package declared turns a declared block, a list of steps with no real data,
// into a program for the engine.
//
// Each step issues as declared. Everything else is Free: loop counting, and the
// lookup of indices and counts, which are worked out into tables beforehand.
package declared

import "warplab/engine/ir"

// Block is a declared thread block.
type Block struct {
	Threads   int
	Registers int
	Shared    int // bytes, or SharedAsNeeded
	Steps     []Step
	Line      ir.Line
}

// SharedAsNeeded gives a block as much shared memory as its steps reach.
const SharedAsNeeded = -1

// Kind is what a step does.
type Kind uint8

// The kinds of step.
const (
	Load Kind = iota
	Store
	Compute
	Wait
	Barrier
	Repeat
)

func (k Kind) String() string {
	return [...]string{"load", "store", "compute", "wait", "barrier", "repeat"}[k]
}

// Spaces lists the memories that a step can use. The first two take stores.
var Spaces = []string{"shared", "global", "constant", "texture"}

// Step is one line of a block's program.
type Step struct {
	Kind Kind
	// Number is the element index of a Load or Store, and otherwise the count of
	// instructions, cycles or turns.
	Number Number
	Line   ir.Line

	Space string // of a Load or Store: one of Spaces
	Bytes int

	Op        string // of a Compute: one of Ops
	Dependent bool

	Body []Step // of a Repeat
}

// Number is a constant, or a function of the thread's index, the block's and
// the innermost loop's turn.
type Number struct {
	Constant int64
	// At, if set, replaces Constant. It looks at its first Arity arguments only,
	// and is called once for each setting of those. It reports false for an idle thread.
	At    func(thread, block, turn int) (value int64, active bool)
	Arity int
}

// Limits on a block's size.
const (
	// MaxTableEntries bounds the calls of a block's functions in one launch.
	MaxTableEntries = 1 << 25
	// MaxSteps bounds the steps of a program, and MaxDepth its nested loops.
	MaxSteps = 1 << 14
	MaxDepth = 32

	constantBytes = 64 << 10
	globalBytes   = 1<<32 - 1<<10
	maxCount      = 1<<31 - 1
)

// operation is the instruction that stands for a kind of arithmetic.
type operation struct {
	name  string
	instr ir.Instr
	arity int
}

var operations = []operation{
	{"f32", ir.Instr{Op: ir.OpMad, Type: ir.F32}, 3},
	{"f64", ir.Instr{Op: ir.OpMad, Type: ir.F64}, 3},
	{"f16", ir.Instr{Op: ir.OpMad, Type: ir.F16x2}, 3},
	{"int", ir.Instr{Op: ir.OpXor, Type: ir.U32}, 2},
	{"i32", ir.Instr{Op: ir.OpXor, Type: ir.U32}, 2},
	{"int_mul", ir.Instr{Op: ir.OpMad, Type: ir.U32}, 3},
	{"sfu", ir.Instr{Op: ir.OpMath, Type: ir.F32, Mode: ir.Rsqrt, Flags: ir.Approx | ir.FlushToZero}, 1},
	{"special", ir.Instr{Op: ir.OpMath, Type: ir.F32, Mode: ir.Rsqrt, Flags: ir.Approx | ir.FlushToZero}, 1},
}

// Ops lists the kinds of arithmetic that a Compute step can ask for.
func Ops() (names []string) {
	for _, op := range operations {
		names = append(names, op.name)
	}
	return names
}
