package profile

import (
	"context"

	"warplab/engine/arch"
	"warplab/engine/ir"
)

// Run is the record of one launch.
type Run struct {
	GPU         *arch.GPU
	Program     *ir.Program
	Grid, Block ir.Dim
	Registers   int // per thread
	SharedBytes int // per block, static and dynamic
	Occupancy   arch.Occupancy

	// An untimed run has counts only: no cycles, states, cache figures or trace.
	Timed, Checked bool
	// Partial marks a run that ended in a deadlock.
	Partial bool

	Cycles  int64 // from the first dispatch to the last exit
	Total   Counters
	ByInstr []Counters // parallel to Program.Code
	SMs     []SM       // those that ran a block
	Memory  Memory

	Trace *Trace // of SM 0
	// Retrace runs the launch again, on its inputs as they were, to trace
	// another window. It changes no array.
	Retrace func(context.Context, Window) (*Trace, error)

	Findings []Finding
	Printed  string // by the kernel's threads
	Work     int64  // what counts against the limit on simulated work
}

// SM sums up one SM's part in a launch.
type SM struct {
	Start, End   int64 // its first block's start and its last one's end
	ActiveCycles int64 // with a block resident
	Blocks       int64
	PeakBlocks   int
	Instructions int64
	WarpCycles   int64 // the warps' lifetimes
	// TailCycles sums, over warps, the time from a warp's exit to its block's end.
	TailCycles int64
	// KeptOut counts the cycles in which a block was waiting and this resource
	// kept it out.
	KeptOut [arch.NumResources]int64
	// UnitCycles is how long each unit was busy, averaged over the schedulers.
	// For UnitMemory it is the pipe that shared memory and L1 share.
	UnitCycles [arch.NumUnits]int64
}

// Memory counts the traffic beyond L1.
type Memory struct {
	L2Hits, L2Misses              int64 // sectors
	DRAMReadBytes, DRAMWriteBytes int64
	// BusiestSliceCycles is how long the most loaded L2 slice was busy.
	BusiestSliceCycles int64
}

// Finding is a bug that the checker saw.
type Finding struct {
	Kind    string // "race", "uninitialised" or "barrier"
	Lines   []ir.Line
	Message string // with the usual fix
	Count   int64  // how many were folded into this one
}

// ByLine sums the counters for each of Program.Lines.
func (r *Run) ByLine() []Counters {
	lines := make([]Counters, len(r.Program.Lines))
	for pc := range r.ByInstr {
		lines[r.Program.Code[pc].Line].Add(&r.ByInstr[pc])
	}
	return lines
}

// ActiveCycles sums the cycles in which each SM held a block.
func (r *Run) ActiveCycles() (sum int64) {
	for i := range r.SMs {
		sum += r.SMs[i].ActiveCycles
	}
	return sum
}

// IPC is warp instructions per cycle of an active SM.
func (r *Run) IPC() float64 { return ratio(r.Total.Count[Instructions], r.ActiveCycles()) }

// AchievedOccupancy is the mean share of an active SM's warp slots that hold a live warp.
func (r *Run) AchievedOccupancy() float64 {
	return ratio(r.Total.WarpCycles(), r.ActiveCycles()*int64(r.GPU.MaxWarps))
}

// PeakBlocks is the most blocks that were alive at once on one SM.
func (r *Run) PeakBlocks() (peak int) {
	for i := range r.SMs {
		peak = max(peak, r.SMs[i].PeakBlocks)
	}
	return peak
}

// KeptOut gives the mean cycles per SM for which each resource kept a block out.
func (r *Run) KeptOut() (mean [arch.NumResources]int64) {
	for resource := range mean {
		for i := range r.SMs {
			mean[resource] += r.SMs[i].KeptOut[resource]
		}
		mean[resource] /= int64(max(len(r.SMs), 1))
	}
	return mean
}

// Seconds is the simulated time.
func (r *Run) Seconds() float64 { return ratio(r.Cycles, int64(r.GPU.ClockMHz)*1e6) }

func ratio(a, b int64) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}
