package advice

import (
	"fmt"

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
	text := fmt.Sprintf("Limited by waiting: warps spend %s of their cycles %s", format.Percent(r.stalled(state)), metrics.Words(state).Doing)
	if line := r.stalledMost(state).line; line.Number > 0 && state != profile.NoInstruction {
		text += fmt.Sprintf(", above all on line %d", line.Number)
	}
	return text + fmt.Sprintf(", and no unit is busy for more than %s of the time.", format.Percent(max(r.busiest.Share, 0.01)))
}

func (r *reading) throughputVerdict() string {
	busy, total := format.Percent(r.busiest.Share), &r.Total
	passes, sectors := metrics.Wavefronts(total), metrics.Sectors(total)
	replays := metrics.Ratio(total.Count[profile.SharedReplays], passes)
	pipe := r.busiest.Name == metrics.MemoryPipe
	switch {
	case pipe && replays >= 0.3 && 4*passes > sectors:
		return fmt.Sprintf("Limited by bank conflicts: shared memory's pipe is busy %s of the time, and %s of its passes are replays.", busy, format.Percent(replays))
	case r.busiest.Name == metrics.Schedulers:
		return fmt.Sprintf("Limited by the number of instructions: the schedulers use %s of their issue slots.", busy)
	}
	text := fmt.Sprintf("Limited by %s, which is busy %s of the time", r.busiest.Name, busy)
	if r.busiest.Name == metrics.DRAM {
		text = fmt.Sprintf("Limited by DRAM bandwidth: the run uses %s of the peak", busy)
	}
	if !pipe && r.busiest.Name != metrics.DRAM && r.busiest.Name != metrics.L2 {
		return text + "."
	}
	var wasted int64
	for pc := range r.ByInstr {
		wasted += metrics.WastedSectors(&r.ByInstr[pc])
	}
	switch {
	case 3*total.Count[profile.GlobalAtomicSectors] > sectors || r.busiest.Name == metrics.L2 && total.Count[profile.AtomicLanes] > sectors/2 && total.Count[profile.GlobalAtomicRequests] > 0:
		text += ", as atomics take turns"
	case 3*wasted > sectors:
		text += fmt.Sprintf(", and uncoalesced accesses waste %s of the sectors", format.Percent(metrics.Ratio(wasted, sectors)))
	}
	return text + "."
}
