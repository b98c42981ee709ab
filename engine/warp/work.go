package warp

import (
	"slices"

	"warplab/engine/ir"
)

// Work counts what a launch costs to simulate, in units of one simple warp
// instruction. It is the same on every machine, so the limit on it is too.
const (
	// WarpWork is the cost of starting and ending a warp.
	WarpWork = 4
	// lineWork is added for each cache line that an access touches.
	lineWork = 1
	// deferredWork is added for each lane of an atomic or volatile access.
	deferredWork = 1
)

func workOf(in *ir.Instr) int32 {
	switch {
	case in.Op == ir.OpPrint:
		return 200
	case in.Op == ir.OpMath || in.Op == ir.OpRem && in.Type.Float():
		return 30
	case in.Type.Float() && in.Round > ir.Nearest:
		return 10
	case in.Op == ir.OpAtomic:
		return 4
	case in.Op.Memory() || in.Op.Collective() || in.Op == ir.OpDiv || in.Op == ir.OpRem:
		return 2
	}
	return 1
}

// LeastWork is a lower bound on one warp's work: that of the code before its
// first chance to branch or exit.
func (m *Machine) LeastWork() int64 {
	end := slices.IndexFunc(m.ops, func(o op) bool { return o.Op == ir.OpBranch || o.Op == ir.OpExit })
	return WarpWork + m.ops[end].workAfter
}
