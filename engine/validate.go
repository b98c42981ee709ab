package engine

import (
	"math"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/isa"
	"warplab/engine/sm"
)

// MaxThreadBytes is the most host memory for the registers, local memory and
// shared memory of all resident threads.
const MaxThreadBytes = 1 << 30

// MaxAxisThreads is the most threads along one axis of a grid. The compiler
// relies on it to keep a thread's position in 32 bits.
const MaxAxisThreads = 1 << 30

// fit checks that the GPU can run a launch, and says how its blocks fit.
func (l *Launch) fit() (arch.Occupancy, error) {
	g, p := l.GPU, l.Program
	if len(l.Args) != len(p.Params) {
		return arch.Occupancy{}, ir.Errorf(ir.LaunchError, ir.Line{}, "%s takes %d arguments, not %d", p.Name, len(p.Params), len(l.Args))
	}
	size := len(p.Code)
	for pc := range p.Code {
		steps, _ := isa.Cost(g, &p.Code[pc])
		size += steps
	}
	if size >= sm.MaxInstructions {
		return arch.Occupancy{}, ir.Errorf(ir.LimitExceeded, ir.Line{}, "%s has %d instructions; the limit is %d", p.Name, size, sm.MaxInstructions)
	}
	if err := g.CheckFeatures(&p.Kernel); err != nil {
		return arch.Occupancy{}, err
	}
	if l.Shared < 0 {
		return arch.Occupancy{}, ir.Errorf(ir.LaunchError, ir.Line{}, "a block cannot have %d bytes of dynamic shared memory", l.Shared)
	}
	if err := g.CheckLaunch(l.Grid, l.Block, l.Registers, p.SharedBytes+l.Shared); err != nil {
		return arch.Occupancy{}, err
	}
	for axis, name := range "xyz" {
		if threads := int64(l.Grid[axis]) * int64(l.Block[axis]); threads > MaxAxisThreads {
			return arch.Occupancy{}, ir.Errorf(ir.LimitExceeded, ir.Line{}, "the grid has %d threads along %c; the limit is %d", threads, name, MaxAxisThreads)
		}
	}
	threads := int(l.Block.Count())
	if p.MaxThreads > 0 && threads > p.MaxThreads {
		return arch.Occupancy{}, ir.Errorf(ir.LaunchError, ir.Line{}, "a block of %d threads is more than the %d of %s's launch bounds", threads, p.MaxThreads, p.Name)
	}
	fit := g.Occupancy(threads, l.Registers, p.SharedBytes+l.Shared)
	resident := int64(fit.Blocks * g.SMs)
	if at := slices.IndexFunc(p.Code, func(in ir.Instr) bool { return in.Op == ir.OpGridSync }); at >= 0 && l.Grid.Count() > resident {
		return fit, ir.Errorf(ir.LaunchError, p.Lines[p.Code[at].Line],
			"a grid sync needs all %d blocks resident at once, and the GPU holds %d (%d on each SM, limited by %v)", l.Grid.Count(), resident, fit.Blocks, fit.Limiter)
	}
	perBlock := int64(fit.WarpsPerBlock*arch.WarpSize*(4*p.Slots+p.LocalBytes) + p.SharedBytes + l.Shared)
	if bytes := min(resident, l.Grid.Count()) * perBlock; bytes > MaxThreadBytes {
		return fit, ir.Errorf(ir.LimitExceeded, ir.Line{},
			"the resident threads' registers, local and shared memory take %d MiB; the limit is %d MiB. Try fewer blocks or SMs", bytes>>20, MaxThreadBytes>>20)
	}
	return fit, nil
}

// affordable refuses a grid that is sure to pass the limit on work.
func (s *simulation) affordable() error {
	perBlock := s.machine.LeastWork() * int64(s.occupancy.WarpsPerBlock)
	if s.blocks <= s.MaxWork/perBlock {
		return nil
	}
	return ir.Errorf(ir.LimitExceeded, ir.Line{},
		"a grid of %d blocks needs at least %.0f units of simulated work (about one for each warp instruction), and the limit is %d. Try a smaller grid or raise the limit",
		s.blocks, math.Floor(float64(s.blocks)*float64(perBlock)), s.MaxWork)
}
