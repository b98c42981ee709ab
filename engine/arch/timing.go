package arch

// Unit is a kind of execution unit.
type Unit uint8

// The units.
const (
	UnitFP32    Unit = iota
	UnitInt          // integer add, logic, shift, compare and select
	UnitIntMul       // integer multiply-add
	UnitFP64         // double precision
	UnitHalf         // half precision
	UnitSpecial      // transcendentals, bit counts and most conversions
	UnitUniform      // one result for the whole warp
	UnitControl      // branches, barriers and exits
	UnitRead         // special registers such as threadIdx
	UnitMemory       // loads, stores, atomics and shuffles; the memory system sets their latency
	NumUnits
)

func (u Unit) String() string {
	return [...]string{"fp32", "int", "int_mul", "fp64", "half", "special", "uniform", "control", "read", "memory"}[u]
}

// UnitTiming is a unit's width and depth.
type UnitTiming struct {
	Lanes   int `key:"lanes" range:"1,1024" doc:"lanes per SM per cycle"`
	Latency int `key:"latency" range:"1,1000" doc:"cycles until a dependent instruction can issue"`
}

// Timing holds a GPU's clocks, latencies and rates. Cycles are the SM's own
// (the shader clock, before Kepler). A unit's keywords are its name and the
// entry's, such as fp64_lanes.
type Timing struct {
	ClockMHz int `key:"clock_mhz" range:"1,100000" doc:"the SM clock"`
	Units    [NumUnits]UnitTiming

	IssueCycles       int `key:"issue_cycles" range:"1,16" doc:"cycles between a scheduler's issues"`
	ActiveWarps       int `key:"active_warps" range:"1,64" doc:"warps in a two_level scheduler's inner set"`
	LoadCounters      int `key:"load_counters" range:"0,1000" doc:"scoreboard counters that a warp's loads share, or 0 if each register has its own"`
	RegisterBanks     int `key:"register_banks" range:"0,64" source:"measured" doc:"words that a scheduler can read from registers in a cycle, or 0 for no limit"`
	ForwardLatency    int `key:"forward_latency" range:"0,1000" source:"measured" doc:"extra cycles before another unit can use an arithmetic result"`
	GuardLatency      int `key:"guard_latency" range:"0,1000" source:"measured" doc:"extra cycles before a new predicate can guard an instruction"`
	BranchLatency     int `key:"branch_latency" range:"1,1000" source:"measured" doc:"cycles from a taken branch to the next instruction"`
	FallLatency       int `key:"fall_latency" range:"1,1000" doc:"the same for a branch that no lane takes"`
	DivergeLatency    int `key:"diverge_latency" range:"1,1000" doc:"the same for a branch that splits the warp"`
	SlowDivideLatency int `key:"slow_divide_latency" range:"0,10000" doc:"cycles that a float32 division adds if a lane divides 0; half as much again for float64"`
	BarrierLatency    int `key:"barrier_latency" range:"1,1000" source:"measured" doc:"cycles from the last warp's arrival to the release"`
	BarrierCycles     int `key:"barrier_cycles" range:"0,1000" source:"measured" doc:"cycles to count one warp in at a barrier"`
	FenceLatency      int `key:"fence_latency" range:"1,100000" doc:"cycles that a device-wide fence adds"`
	GridSyncLatency   int `key:"grid_sync_latency" range:"1,100000" doc:"cycles from the last block's arrival at a grid sync to the release"`

	LaunchLatency   int `key:"launch_latency" range:"32,100000" doc:"cycles from a block's dispatch to its first warp's start"`
	DispatchRate    int `key:"dispatch_rate" range:"1,100000" doc:"blocks that the GPU can dispatch in 100 cycles"`
	BlockCycles     int `key:"block_cycles" range:"0,10000" doc:"the fewest cycles between two blocks' starts on one SM"`
	WarpCycles      int `key:"warp_cycles" range:"0,1000" doc:"cycles between two warps' starts on one SM"`
	ColdLatency     int `key:"cold_latency" range:"0,100000" doc:"cycles for an SM to fetch a kernel's first code and its parameters"`
	CodeChunk       int `key:"code_chunk" range:"1,65536" doc:"instructions that an SM fetches at once"`
	CodeMissLatency int `key:"code_miss_latency" range:"0,100000" source:"measured" doc:"cycles to fetch a further chunk"`
	CodeChunks      int `key:"code_chunks" range:"1,65536" doc:"chunks that an SM's instruction cache holds"`
	ExitLatency     int `key:"exit_latency" range:"0,10000" source:"measured" doc:"cycles from a warp's exit until it is gone"`

	MemoryQueue    int `key:"memory_queue" range:"1,32" doc:"memory instructions that can wait behind one scheduler"`
	GlobalQueue    int `key:"global_queue" range:"1,32" doc:"the same for global and local memory, if that is more"`
	PipeSlot       int `key:"pipe_slot" range:"0,10000" doc:"hundredths of a cycle for which a barrier, or an access with no active lane, holds the banks' pipe"`
	SharedLatency  int `key:"shared_latency" range:"1,10000" source:"measured" doc:"cycles for a conflict-free shared load"`
	BankCycles     int `key:"bank_cycles" range:"1,64" source:"measured" doc:"cycles for which one pass holds the banks"`
	ReplayLatency  int `key:"replay_latency" range:"1,1000" source:"measured" doc:"cycles that each further pass adds to a load's latency"`
	ShuffleLatency int `key:"shuffle_latency" range:"1,10000" source:"measured" doc:"cycles for a shuffle"`
	RetryLatency   int `key:"retry_latency" range:"1,10000" doc:"cycles for each turn of a shared atomic that runs as a loop"`

	ConstantLatency     int `key:"constant_latency" range:"1,10000" source:"measured" doc:"cycles for a constant load"`
	ConstantCycles      int `key:"constant_cycles" range:"1,1000" source:"measured" doc:"cycles for which one address holds the constant cache"`
	ConstantPassLatency int `key:"constant_pass_latency" range:"1,1000" source:"measured" doc:"cycles that each further address adds to its latency"`
	ConstantMissLatency int `key:"constant_miss_latency" range:"0,100000" source:"measured" doc:"cycles that an SM's first read of 64 constant bytes adds"`
	TextureLatency      int `key:"texture_latency" range:"1,10000" source:"measured" doc:"cycles for a texture fetch that hits"`
	TextureCycles       int `key:"texture_cycles" range:"1,1000" source:"measured" doc:"the fewest cycles between two warps' texture fetches on one SM"`
	TextureBytes        int `key:"texture_bytes" range:"0,16777216" doc:"the texture cache per SM, or 0 if textures use L1"`

	L1Bytes          int `key:"l1_bytes" range:"0,16777216" doc:"L1 cache per SM, before shared memory is carved from it"`
	L1Latency        int `key:"l1_latency" range:"1,10000" source:"measured" doc:"cycles for an L1 hit"`
	L1Tags           int `key:"l1_tags" oneof:"1,2,4,8" source:"measured" doc:"banks of tags in L1, each looking up one line a pass"`
	L1Miss           int `key:"l1_miss" range:"1,10000" source:"measured" doc:"hundredths of a cycle for L1 to make room for a line and ask for it"`
	L1Sector         int `key:"l1_sector" range:"0,10000" doc:"hundredths of a cycle for which a sector on its way to or from L2 holds the banks"`
	CombineLines     int `key:"combine_lines" oneof:"0,1,2,4,8,16" source:"measured" doc:"consecutive lines whose stores can wait in L1 for others to join them"`
	CombineWait      int `key:"combine_wait" range:"0,1000" doc:"cycles for which a store of under half a line waits for another to join it"`
	StoreReadLatency int `key:"store_read_latency" range:"0,1000" doc:"cycles after a store leaves the queue until its registers can be written again; 0 if they can at once"`
	StoreLock        int `key:"store_lock" range:"0,1000" doc:"cycles after a store has left L1 for which its line stays locked"`
	LinkQueue        int `key:"link_queue" range:"0,65536" source:"measured" doc:"flits that can wait between L1 and the link to L2"`
	Links            int `key:"links" range:"1,1024" source:"measured" doc:"groups of SMs, each with one link to L2"`
	LinkFlit         int `key:"link_flit" range:"0,10000" source:"measured" doc:"hundredths of a cycle for which a flit holds a group's link"`
	PackedSMs        int `key:"packed_sms" range:"0,1024" doc:"SMs side by side that a small launch takes before it spreads over the groups"`
	PortBytes        int `key:"port_bytes" range:"1,1024" source:"measured" doc:"bytes per cycle from L2 to one SM"`
	Window           int `key:"window" range:"1,65536" source:"measured" doc:"flits (32-byte pieces of requests) that an SM may have sent and L2 not yet taken"`

	L2Bytes        int `key:"l2_bytes" range:"0,1073741824" doc:"L2 cache"`
	L2Slices       int `key:"l2_slices" range:"1,256" doc:"slices on each side of L2, each with a DRAM channel"`
	L2Dirty        int `key:"l2_dirty" range:"1,100" source:"measured" doc:"the percentage of L2 that may hold stores which DRAM lacks"`
	L2Latency      int `key:"l2_latency" range:"32,100000" source:"measured" doc:"cycles for an L2 hit"`
	FarLatency     int `key:"far_latency" range:"0,100000" doc:"cycles to cross to the other side of L2; 0 if it has one side"`
	BridgeFlit     int `key:"bridge_flit" range:"1,10000" doc:"hundredths of a cycle for a flit to cross a slice's share of the bridge between the sides"`
	BridgeStore    int `key:"bridge_store" range:"1,10000" source:"measured" doc:"the same, for each sector of a store"`
	SliceRequest   int `key:"slice_request" range:"1,10000" source:"measured" doc:"hundredths of a cycle: the least for which a request holds a slice"`
	SliceSector    int `key:"slice_sector" range:"1,10000" source:"measured" doc:"the same, for each sector"`
	SliceRepeat    int `key:"slice_repeat" range:"1,10000" source:"measured" doc:"the same, for a whole read of a line that was just read"`
	SliceAtomic    int `key:"slice_atomic" range:"1,100000" source:"measured" doc:"the same, for each sector of an atomic"`
	SliceTurn      int `key:"slice_turn" range:"1,100000" source:"measured" doc:"the same, for each further lane on one address"`
	SliceFloatTurn int `key:"slice_float_turn" range:"1,100000" source:"measured" doc:"the same, if the atomic is floating-point"`

	DRAMLatency    int `key:"dram_latency" range:"32,100000" source:"measured" doc:"cycles for a load from DRAM, on average"`
	DRAMSpread     int `key:"dram_spread" range:"0,10000" doc:"the part of that average that varies from read to read"`
	DRAMGBps       int `key:"dram_gbps" range:"1,1000000" doc:"peak DRAM bandwidth in GB/s"`
	DRAMEfficiency int `key:"dram_efficiency" range:"1,100" doc:"the percentage of that which can be sustained"`
	DRAMScattered  int `key:"dram_scattered" range:"0,1000" source:"measured" doc:"the percentage by which a short read takes longer if it must open a row"`
	DRAMPartial    int `key:"dram_partial" range:"1,100" source:"measured" doc:"sectors' worth of time to write back part of a sector, which must be read first"`
	DRAMBurst      int `key:"dram_burst" oneof:"32,64,128" doc:"the fewest bytes read from DRAM at once"`
}
