package metrics

import (
	"math"

	"warplab/engine/profile"
	"warplab/plots/format"
)

// Figure is one number about a run, under Nsight Compute's name where it has one.
type Figure struct {
	Name     string
	Help     string
	Metric   string // the nearest of Nsight Compute's metrics
	Headline bool
	Timed    bool // it needs a timed run

	value func(r *profile.Run) float64 // NaN if the run has none
	text  func(float64) string
}

// Of gives the figure for a run, or NaN and "" if the run has none.
func (f *Figure) Of(r *profile.Run) (value float64, text string) {
	if f.Timed && !r.Timed {
		return math.NaN(), ""
	}
	if value = f.value(r); math.IsNaN(value) {
		return value, ""
	}
	return value, f.text(value)
}

func per(a, b int64) float64 {
	if b == 0 {
		return math.NaN()
	}
	return Ratio(a, b)
}

func count(c profile.Counter) func(*profile.Run) float64 {
	return func(r *profile.Run) float64 { return float64(r.Total.Count[c]) }
}

func countPer(a, b profile.Counter) func(*profile.Run) float64 {
	return func(r *profile.Run) float64 { return per(r.Total.Count[a], r.Total.Count[b]) }
}

func bytes(v float64) string { return format.Bytes(int64(v)) }

// Figures lists them all, in the order of a report.
func Figures() []Figure {
	return append(append(speedFigures(), memoryFigures()...), launchFigures()...)
}

func speedFigures() []Figure {
	return []Figure{
		{Name: "Active Cycles", Help: "From the first block's start to the last warp's exit, without the cost of launching", Metric: "sm__cycles_active.max",
			Headline: true, Timed: true, value: func(r *profile.Run) float64 { return float64(r.Cycles) }, text: format.Number},
		{Name: "Duration", Help: "The simulated time, without the cost of launching", Metric: "gpu__time_duration.sum",
			Headline: true, Timed: true, value: (*profile.Run).Seconds, text: format.Seconds},
		{Name: "Executed Instructions", Help: "Counted once for each warp", Metric: "smsp__inst_executed.sum",
			Headline: true, value: count(profile.Instructions), text: format.Number},
		{Name: "Executed IPC Active", Help: "Warp instructions in each cycle of a busy SM", Metric: "sm__inst_executed.avg.per_cycle_active",
			Headline: true, Timed: true, value: (*profile.Run).IPC, text: format.Number},
		{Name: "Achieved Occupancy", Help: "The mean share of a busy SM's warp slots that hold a live warp",
			Metric: "sm__warps_active.avg.pct_of_peak_sustained_active", Headline: true, Timed: true, value: (*profile.Run).AchievedOccupancy, text: format.Percent},
		{Name: "Warp Cycles Per Issued Instruction", Help: "How long a warp takes over each instruction",
			Metric: "smsp__average_warp_latency_per_inst_issued.ratio", Timed: true, text: format.Number,
			value: func(r *profile.Run) float64 { return per(r.Total.WarpCycles(), r.Total.Count[profile.Instructions]) }},
		{Name: "Avg. Not Predicated Off Threads Per Warp", Help: "The lanes, of 32, for which an instruction does something",
			Metric: "smsp__thread_inst_executed_pred_on_per_inst_executed.ratio",
			value:  countPer(profile.ThreadInstructions, profile.Instructions), text: format.Number},
		{Name: "Branch Efficiency", Help: "The share of branches on which a warp's lanes agree", Metric: "smsp__sass_average_branch_targets_threads_uniform.pct",
			value: func(r *profile.Run) float64 { return 1 - countPer(profile.DivergentBranches, profile.Branches)(r) }, text: format.Percent},
	}
}

func memoryFigures() []Figure {
	const shared, global = "l1tex__data_pipe_lsu_wavefronts_mem_shared", "l1tex__t_sectors_pipe_lsu_mem_global"
	return []Figure{
		{Name: "DRAM Throughput", Help: "The share of DRAM's peak bandwidth", Metric: "dram__throughput.avg.pct_of_peak_sustained_elapsed",
			Headline: true, Timed: true, value: DRAMLoad, text: format.Percent},
		{Name: "Shared Bank Conflicts", Help: "The passes that conflicts add", Metric: "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum",
			Headline: true, value: count(profile.SharedReplays), text: format.Number},
		{Name: "Shared Load Wavefronts", Help: "Passes over the banks", Metric: shared + "_op_ld.sum", value: count(profile.SharedLoadWavefronts), text: format.Number},
		{Name: "Shared Store Wavefronts", Help: "Passes over the banks", Metric: shared + "_op_st.sum", value: count(profile.SharedStoreWavefronts), text: format.Number},
		{Name: "Global Load Sectors", Help: "Of 32 bytes", Metric: global + "_op_ld.sum", value: count(profile.GlobalLoadSectors), text: format.Number},
		{Name: "Global Store Sectors", Help: "Of 32 bytes", Metric: global + "_op_st.sum", value: count(profile.GlobalStoreSectors), text: format.Number},
		{Name: "Global Load Sectors/Req", Help: "4 when a warp reads 32 neighbouring floats",
			value: countPer(profile.GlobalLoadSectors, profile.GlobalLoadRequests), text: format.Number},
		{Name: "Global Store Sectors/Req", Help: "4 when a warp writes 32 neighbouring floats",
			value: countPer(profile.GlobalStoreSectors, profile.GlobalStoreRequests), text: format.Number},
		{Name: "L1/TEX Hit Rate", Help: "Of the sectors that loads ask for", Metric: "l1tex__t_sector_hit_rate.pct", Timed: true, text: format.Percent,
			value: func(r *profile.Run) float64 {
				return per(r.Total.Count[profile.L1Hits], Sum(&r.Total, profile.L1Hits, profile.L1Misses))
			}},
		{Name: "L2 Hit Rate", Help: "Of the sectors that reach L2", Metric: "lts__t_sector_hit_rate.pct", Timed: true, text: format.Percent,
			value: func(r *profile.Run) float64 { return per(r.Memory.L2Hits, r.Memory.L2Hits+r.Memory.L2Misses) }},
		{Name: "DRAM Bytes Read", Metric: "dram__bytes_read.sum", Timed: true, text: bytes,
			value: func(r *profile.Run) float64 { return float64(r.Memory.DRAMReadBytes) }},
		{Name: "DRAM Bytes Written", Metric: "dram__bytes_write.sum", Timed: true, text: bytes,
			value: func(r *profile.Run) float64 { return float64(r.Memory.DRAMWriteBytes) }},
	}
}

func launchFigures() []Figure {
	return []Figure{
		{Name: "Theoretical Occupancy", Help: "What the block's size, registers and shared memory allow", Metric: "sm__maximum_warps_per_active_cycle_pct",
			value: func(r *profile.Run) float64 { return r.Occupancy.Fraction }, text: format.Percent},
		{Name: "Registers Per Thread", Metric: "launch__registers_per_thread",
			value: func(r *profile.Run) float64 { return float64(r.Registers) }, text: format.Number},
		{Name: "Shared Memory Per Block", Help: "Static and dynamic", Metric: "launch__shared_mem_per_block",
			value: func(r *profile.Run) float64 { return float64(r.SharedBytes) }, text: bytes},
		{Name: "Waves Per SM", Help: "How many times the grid fills the GPU", Metric: "launch__waves_per_multiprocessor", value: Waves, text: format.Number},
	}
}
