package advice

import (
	"fmt"

	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/plots/format"
	"warplab/plots/metrics"
)

// Verdict is one sentence on what limits the run.
func Verdict(run *profile.Run) string {
	r := newReading(run)
	switch {
	case r.Partial:
		return fmt.Sprintf("The launch deadlocked, so this report stops at cycle %s.", format.Count(r.Cycles))
	case !r.Timed:
		return "This run was not timed, so it has counts but no cycles, stalls or timelines."
	case r.busiest.Share >= saturated:
		return r.throughputVerdict()
	}
	state := metrics.TopStall(&r.Total)
	if state == profile.NoInstruction || r.Cycles < 2*int64(r.GPU.LaunchLatency) {
		return "Limited by start-up: the run is so short that starting its warps and fetching their code take more time than anything else."
	}
	text := fmt.Sprintf("Limited by waiting: warps spend %s of their cycles %s", format.Percent(r.stalled(state)), metrics.Words(state).Doing)
	if line := r.stalledMost(state).line; line.Number > 0 {
		text += fmt.Sprintf(", above all on line %d", line.Number)
	}
	return text + fmt.Sprintf(", and no unit is busy for more than %s of the time.", format.Percent(max(r.busiest.Share, 0.01)))
}

func (r *reading) throughputVerdict() string {
	busy, passes := format.Percent(r.busiest.Share), metrics.Wavefronts(&r.Total)
	switch r.busiest.Name {
	case metrics.Schedulers:
		return fmt.Sprintf("Limited by the number of instructions: the schedulers use %s of their issue slots.", busy)
	case metrics.DRAM:
		return fmt.Sprintf("Limited by DRAM bandwidth: the run uses %s of the peak%s.", busy, r.trafficCause())
	case metrics.L2:
		return fmt.Sprintf("Limited by the L2 cache: its busiest slice works %s of the time%s.", busy, r.trafficCause())
	case metrics.MemoryPipe:
		// A wavefront takes the pipe for about as long as the four sectors of a line.
		if replays := metrics.Ratio(r.Total.Count[profile.SharedReplays], passes); replays >= 0.3 && 4*passes > metrics.Sectors(&r.Total) {
			return fmt.Sprintf("Limited by bank conflicts: shared memory's pipe is busy %s of the time, and %s of its passes are replays.", busy, format.Percent(replays))
		}
		return fmt.Sprintf("Limited by %s, which is busy %s of the time%s.", r.busiest.Name, busy, r.trafficCause())
	}
	return fmt.Sprintf("Limited by %s, which is busy %s of the time.", r.busiest.Name, busy)
}

// trafficCause ends a verdict with the fault behind heavy traffic, if there is one.
func (r *reading) trafficCause() string {
	if _, share := r.atomicTraffic(); share > 0.5 {
		return ", as atomics take turns"
	}
	wasted := r.gather(func(_ int, _ *ir.Instr, c *profile.Counters) int64 { return metrics.WastedSectors(c) }).blame
	if share := metrics.Ratio(wasted, metrics.Sectors(&r.Total)); share > 1.0/3 {
		return fmt.Sprintf(", and uncoalesced accesses waste %s of the sectors", format.Percent(share))
	}
	return ""
}
