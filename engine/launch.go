// Package engine runs a kernel launch on a simulated GPU.
package engine

import (
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/sm"
	"warplab/engine/warp"
)

// Buffer is one allocation of global memory.
type Buffer = warp.Buffer

// Candidate is what a user's scheduling policy sees of a warp.
type Candidate = sm.Candidate

// Arg is the value of one parameter.
type Arg = warp.Arg

// DefaultMaxWork is the default limit on one launch's simulated work, in units
// of one simple warp instruction.
const DefaultMaxWork = 400_000_000

// Launch says what to run, and how.
type Launch struct {
	GPU         *arch.GPU
	Program     *ir.Program
	Grid, Block ir.Dim
	Args        []Arg // one for each of Program.Params
	Shared      int   // dynamic shared bytes per block
	Registers   int   // replaces Program.Registers unless 0

	Check, Timing bool

	// Pick, if set, replaces the GPU's scheduling policy. It returns an index
	// into ready; last is the warp that this scheduler issued last, if that is
	// still alive. It is called on Run's own goroutine, and never by Retrace.
	Pick func(ready []Candidate, last *Candidate) (int, error)
	// Progress, if set, is called now and then on Run's own goroutine.
	Progress func(fraction float64)

	MaxWork int64 // 0 for DefaultMaxWork
	Workers int   // goroutines, 0 for GOMAXPROCS; results never depend on it
}
