package arch

// hopper is the H100's timing, from probes and from a fit to measured kernels.
var hopper = Timing{
	ClockMHz: 1980,
	Units: [NumUnits]UnitTiming{
		UnitFP32: {128, 4}, UnitInt: {64, 4}, UnitIntMul: {64, 4}, UnitFP64: {64, 8}, UnitHalf: {128, 6},
		UnitSpecial: {16, 17}, UnitUniform: {64, 8}, UnitControl: {64, 1}, UnitRead: {16, 20}, UnitMemory: {32, 24},
	},
	IssueCycles: 1, ActiveWarps: 4, LoadCounters: 4, RegisterBanks: 2,
	ForwardLatency: 1, GuardLatency: 9, BranchLatency: 10, FallLatency: 5, DivergeLatency: 21, SlowDivideLatency: 220,
	BarrierLatency: 13, BarrierCycles: 2, FenceLatency: 300, GridSyncLatency: 2000,

	LaunchLatency: 295, DispatchRate: 83, BlockCycles: 30, WarpCycles: 3,
	ColdLatency: 365, CodeChunk: 128, CodeMissLatency: 195, CodeChunks: 16, ExitLatency: 35,

	MemoryQueue: 8, GlobalQueue: 24, PipeSlot: 85, SharedLatency: 23, BankCycles: 1, ReplayLatency: 2, ShuffleLatency: 24, RetryLatency: 85,
	ConstantLatency: 30, ConstantCycles: 2, ConstantPassLatency: 11, ConstantMissLatency: 165, TextureLatency: 94, TextureCycles: 4,

	L1Bytes: 256 << 10, L1Latency: 32, L1Tags: 4, L1Miss: 180, L1Sector: 30, CombineLines: 16, CombineWait: 32, StoreLock: 36, StoreReadLatency: 14,
	LinkQueue: 72, Links: 24, PackedSMs: 4, LinkFlit: 29, PortBytes: 100, Window: 360,

	L2Bytes: 50 << 20, L2Slices: 40, L2Dirty: 41, L2Latency: 276, FarLatency: 200,
	SliceRequest: 94, SliceSector: 57, SliceRepeat: 60, BridgeFlit: 124, BridgeStore: 149, SliceAtomic: 130, SliceTurn: 130, SliceFloatTurn: 350,

	DRAMLatency: 700, DRAMSpread: 72, DRAMGBps: 3352, DRAMEfficiency: 93, DRAMScattered: 35, DRAMPartial: 9, DRAMBurst: 64,
}

// latencies are what sets an older generation's timing apart. They are
// estimates, in the range that published microbenchmarks report.
type latencies struct {
	from                                   CC
	alu, fp64, special, guard, branch      int
	barrier, shared, replay, constant, tex int
	l1, l2, dram, slices                   int
}

var olderLatencies = []latencies{
	{10, 24, 48, 32, 0, 24, 34, 38, 2, 56, 260, 38, 400, 440, 8},
	{20, 18, 36, 36, 0, 24, 30, 50, 32, 46, 220, 48, 260, 480, 12},
	{30, 9, 10, 18, 4, 18, 24, 33, 28, 36, 110, 35, 200, 400, 24},
	{50, 6, 48, 14, 7, 14, 20, 28, 2, 28, 90, 82, 210, 380, 16},
	{70, 4, 8, 18, 9, 12, 14, 19, 2, 28, 80, 28, 193, 400, 64},
	{75, 4, 48, 18, 9, 12, 14, 19, 2, 28, 80, 32, 188, 430, 32},
	{80, 4, 8, 18, 9, 10, 12, 23, 2, 30, 90, 33, 210, 480, 40},
	{86, 4, 48, 18, 9, 10, 12, 23, 2, 30, 90, 33, 240, 520, 48},
}

// timingFor gives a generation's timing. A preset then sets its own clock,
// cache sizes, DRAM bandwidth and unit widths.
func timingFor(cc CC) Timing {
	t := hopper
	if cc >= 90 {
		return t
	}
	t.Links, t.LinkFlit = 1024, 0
	var l latencies
	for _, row := range olderLatencies {
		if row.from <= cc {
			l = row
		}
	}
	for _, u := range []Unit{UnitFP32, UnitInt, UnitIntMul, UnitUniform} {
		t.Units[u].Latency = l.alu
	}
	t.Units[UnitFP64].Latency, t.Units[UnitSpecial].Latency = l.fp64, l.special
	t.GuardLatency, t.BranchLatency, t.DivergeLatency = l.guard, l.branch, 2*l.branch
	t.BarrierLatency, t.SharedLatency, t.ShuffleLatency, t.ReplayLatency = l.barrier, l.shared, l.shared, l.replay
	t.ConstantLatency, t.TextureLatency, t.RetryLatency = l.constant, l.tex, 2*l.shared+2*l.alu
	t.L1Latency, t.L2Latency, t.DRAMLatency, t.L2Slices = l.l1, l.l2, l.dram, l.slices
	if cc != 80 {
		t.FarLatency, t.L2Dirty, t.DRAMPartial = 0, 100, 4
	}
	if cc < 50 {
		t.LoadCounters = 0
	}
	if cc < 70 {
		t.TextureCycles, t.CombineWait, t.GlobalQueue = 8, 0, t.MemoryQueue
		t.ForwardLatency, t.RegisterBanks, t.StoreReadLatency = 0, 0, 0
		t.L1Tags, t.PortBytes, t.DRAMBurst, t.DRAMEfficiency, t.SliceSector = 1, 32, 32, 80, 100
	}
	switch {
	case cc < 20:
		t.IssueCycles, t.TextureBytes, t.SliceTurn = 4, 8<<10, 20000
	case cc < 30:
		t.IssueCycles, t.TextureBytes, t.SliceTurn, t.SliceSector = 2, 12<<10, 1800, 200
	case cc < 50:
		t.TextureBytes, t.TextureCycles = 48<<10, 2
	}
	t.SliceFloatTurn = max(t.SliceFloatTurn, t.SliceTurn)
	return t
}
