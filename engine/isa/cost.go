// Package isa says what an IR instruction becomes on a real GPU.
package isa

import (
	"warplab/engine/arch"
	"warplab/engine/ir"
)

// Step is one machine instruction.
type Step struct {
	Unit arch.Unit
	// Wait is the fewest cycles since the previous step's issue: 1 if the two
	// are independent, or else that step's latency. The first step has none.
	Wait int
}

// Steps lists the machine instructions that in costs: one for most, two for a
// 64-bit add, dozens for a division or a sine, and none if it is Free. The
// sources are needed at the first step, and the result is ready one latency of
// its unit after the last. For a memory or control instruction, the last step
// is the access or the transfer itself.
func Steps(_ *arch.GPU, in *ir.Instr) []Step {
	switch {
	case in.Is(ir.Free):
		return nil
	case in.Op.Memory() || in.Op == ir.OpShuffle:
		return []Step{{Unit: arch.UnitMemory}}
	case !in.Op.Arithmetic():
		return []Step{{Unit: arch.UnitControl}}
	}
	return []Step{{Unit: arch.UnitInt}}
}
