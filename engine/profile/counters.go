package profile

// Counter names one count that the engine keeps for every instruction.
type Counter uint8

// The counters. A request is one warp's access.
const (
	Instructions       Counter = iota // issued, by warps
	ThreadInstructions                // the same, times the active lanes
	IdleInstructions                  // those whose guard left no lane
	Branches
	DivergentBranches
	Flops32 // by threads; a fused multiply-add is two
	Flops64
	SharedRequests
	SharedLoadWavefronts
	SharedStoreWavefronts
	SharedAtomicWavefronts
	SharedReplays
	GlobalLoadRequests
	GlobalLoadSectors
	GlobalStoreRequests
	GlobalStoreSectors
	GlobalAtomicRequests
	GlobalAtomicSectors
	GlobalBytesUsed // what the lanes asked for, against 32 bytes a sector
	AtomicLanes     // threads in shared and global atomics
	AtomicConflicts // those that shared an address with a lower lane
	LocalRequests
	LocalSectors
	ConstantRequests
	ConstantPasses
	L1Hits // sectors, of loads
	L1Misses
	NumCounters
)

func (c Counter) String() string {
	return [...]string{
		"instructions", "thread_instructions", "idle_instructions", "branches", "divergent_branches", "flops32", "flops64",
		"shared_requests", "shared_load_wavefronts", "shared_store_wavefronts", "shared_atomic_wavefronts", "shared_replays",
		"global_load_requests", "global_load_sectors", "global_store_requests", "global_store_sectors",
		"global_atomic_requests", "global_atomic_sectors", "global_bytes_used", "atomic_lanes", "atomic_conflicts",
		"local_requests", "local_sectors", "constant_requests", "constant_passes", "l1_hits", "l1_misses",
	}[c]
}

// Counters are the counts of an instruction, a line or a launch.
type Counters struct {
	Count [NumCounters]int64
	// States counts warp cycles. A stall belongs to the instruction that waits
	// to issue, except that a barrier, a fence, a sleep and a branch keep the
	// stall that they cause. Together they are the warps' lifetimes.
	States [NumStates]int64
}

// Add adds other to c.
func (c *Counters) Add(other *Counters) {
	for i, n := range other.Count {
		c.Count[i] += n
	}
	for i, n := range other.States {
		c.States[i] += n
	}
}

// WarpCycles is the sum over all states.
func (c *Counters) WarpCycles() (sum int64) {
	for _, n := range c.States {
		sum += n
	}
	return sum
}
