// Package metrics works out the figures that reports, advice and comparisons share.
package metrics

import (
	"cmp"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/profile"
)

// Ratio is a over b, or 0 if b is.
func Ratio(a, b int64) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

// Sum adds some of the counts.
func Sum(c *profile.Counters, which ...profile.Counter) (sum int64) {
	for _, counter := range which {
		sum += c.Count[counter]
	}
	return sum
}

// Wavefronts counts the passes over the banks of shared memory.
func Wavefronts(c *profile.Counters) int64 {
	return Sum(c, profile.SharedLoadWavefronts, profile.SharedStoreWavefronts, profile.SharedAtomicWavefronts)
}

// Sectors counts the sectors of global loads, stores and atomics.
func Sectors(c *profile.Counters) int64 {
	return Sum(c, profile.GlobalLoadSectors, profile.GlobalStoreSectors, profile.GlobalAtomicSectors)
}

// Requests counts the warps' accesses to global memory.
func Requests(c *profile.Counters) int64 {
	return Sum(c, profile.GlobalLoadRequests, profile.GlobalStoreRequests, profile.GlobalAtomicRequests)
}

// WastedSectors counts those beyond the fewest that could hold the bytes asked for.
func WastedSectors(c *profile.Counters) int64 {
	return max(0, Sectors(c)-max(Requests(c), c.Count[profile.GlobalBytesUsed]/memory.SectorBytes))
}

// Lanes counts the issues in which some lane worked, and those lanes.
type Lanes struct{ Issues, Threads int64 }

// Add counts an instruction. A guard that turns off a whole warp is not
// divergence, so those issues are left out. So are conditional jumps, whose
// thread instructions are only the lanes that took them.
func (l *Lanes) Add(in *ir.Instr, c *profile.Counters) {
	if !in.Guard.Valid() || in.Op != ir.OpBranch && in.Op != ir.OpExit {
		l.Issues += c.Count[profile.Instructions] - c.Count[profile.IdleInstructions]
		l.Threads += c.Count[profile.ThreadInstructions]
	}
}

// Mean is the lanes that work in an issue.
func (l Lanes) Mean() float64 { return Ratio(l.Threads, l.Issues) }

// Stalls counts the warp cycles in which nothing was issued.
func Stalls(c *profile.Counters) int64 { return c.WarpCycles() - c.States[profile.Issued] }

// TopStall is the reason for the most stalled cycles.
func TopStall(c *profile.Counters) profile.State {
	top := profile.NotSelected
	for s := top; s < profile.NumStates; s++ {
		if c.States[s] > c.States[top] {
			top = s
		}
	}
	return top
}

// Load is how busy one part of the GPU was.
type Load struct {
	Name  string
	Share float64
}

// The names of the loads that are not execution units.
const (
	Schedulers = "the schedulers' issue slots"
	DRAM       = "DRAM"
	L2         = "the busiest L2 slice"
)

// MemoryPipe names the load on shared memory and L1.
var MemoryPipe = unitName(arch.UnitMemory)

// UnitLoad is the share of its SM's active cycles in which a unit was busy.
func UnitLoad(r *profile.Run, unit arch.Unit) float64 {
	var busy int64
	for i := range r.SMs {
		busy += r.SMs[i].UnitCycles[unit]
	}
	return min(1, Ratio(busy, r.ActiveCycles()))
}

// DRAMBytes is the traffic to and from DRAM.
func DRAMBytes(r *profile.Run) int64 { return r.Memory.DRAMReadBytes + r.Memory.DRAMWriteBytes }

// DRAMLoad is the share of DRAM's peak bandwidth that the run used.
func DRAMLoad(r *profile.Run) float64 {
	return min(1, Ratio(DRAMBytes(r)*int64(r.GPU.ClockMHz), r.Cycles*int64(r.GPU.DRAMGBps)*1000))
}

// L2Load is the share of the run in which the most loaded L2 slice was busy.
func L2Load(r *profile.Run) float64 { return min(1, Ratio(r.Memory.BusiestSliceCycles, r.Cycles)) }

// IssueLoad is the share of an active SM's issue slots that were used. A
// scheduler cannot issue faster than its fastest unit takes warps, which before
// Kepler is less than one a cycle.
func IssueLoad(r *profile.Run) float64 {
	peak := min(float64(r.GPU.Schedulers*r.GPU.Dispatch), max(float64(r.GPU.Units[arch.UnitFP32].Lanes)/arch.WarpSize, r.IPC()))
	return min(1, r.IPC()/peak)
}

// Loads lists the parts of the GPU, the busiest first.
func Loads(r *profile.Run) []Load {
	loads := []Load{{DRAM, DRAMLoad(r)}, {L2, L2Load(r)}}
	for unit := range arch.NumUnits {
		loads = append(loads, Load{unitName(unit), UnitLoad(r, unit)})
	}
	loads = append(loads, Load{Schedulers, IssueLoad(r)})
	slices.SortStableFunc(loads, func(a, b Load) int { return cmp.Compare(b.Share, a.Share) })
	return loads
}

// Waves is how many times the grid fills the GPU.
func Waves(r *profile.Run) float64 {
	return Ratio(r.Grid.Count(), int64(r.GPU.SMs*r.Occupancy.Blocks))
}
