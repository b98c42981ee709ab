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

	SharedLatency int `key:"shared_latency" range:"1,10000" doc:"cycles for a conflict-free shared load"`
	BankCycles    int `key:"bank_cycles" range:"1,64" doc:"cycles for which one pass holds the banks"`

	L1Bytes   int `key:"l1_bytes" range:"0,16777216" doc:"L1 cache per SM, before shared memory is carved from it"`
	L1Latency int `key:"l1_latency" range:"1,10000" doc:"cycles for an L1 hit"`

	L2Bytes   int `key:"l2_bytes" range:"0,1073741824" doc:"L2 cache"`
	L2Latency int `key:"l2_latency" range:"32,100000" doc:"cycles for an L2 hit"`

	DRAMLatency int `key:"dram_latency" range:"32,100000" doc:"cycles for a load from DRAM"`
	DRAMGBps    int `key:"dram_gbps" range:"1,1000000" doc:"peak DRAM bandwidth in GB/s"`
}

// timingFor gives a generation's timing. A preset then sets its own clock,
// cache sizes, DRAM bandwidth and unit widths.
func timingFor(CC) Timing {
	return Timing{
		ClockMHz: 1980,
		Units: [NumUnits]UnitTiming{
			UnitFP32: {128, 4}, UnitInt: {64, 4}, UnitIntMul: {64, 4}, UnitFP64: {64, 8}, UnitHalf: {128, 6},
			UnitSpecial: {16, 17}, UnitUniform: {64, 8}, UnitControl: {64, 1}, UnitRead: {16, 24}, UnitMemory: {32, 24},
		},
		SharedLatency: 23, BankCycles: 1, L1Bytes: 256 << 10, L1Latency: 32,
		L2Bytes: 50 << 20, L2Latency: 276, DRAMLatency: 680, DRAMGBps: 3352,
	}
}
