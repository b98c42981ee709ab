package advice

import (
	"fmt"
	"math"
	"sort"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/plots/format"
	"warplab/plots/metrics"
)

// Lift says what would raise the occupancy of a launch shape. It is "" if nothing would.
func Lift(gpu *arch.GPU, threads, registers, shared int) string {
	now := gpu.Occupancy(threads, registers, shared)
	gain := func(o arch.Occupancy) string {
		return fmt.Sprintf("an SM would hold %s (%s).", format.Plural(o.Warps, "warp"), format.Percent(o.Fraction))
	}
	// most finds the largest amount below limit at which more warps fit.
	most := func(limit int, with func(int) arch.Occupancy) int {
		return sort.Search(limit, func(n int) bool { return with(n).Warps <= now.Warps }) - 1
	}
	if n := most(registers, func(n int) arch.Occupancy { return gpu.Occupancy(threads, n, shared) }); n > 0 {
		return fmt.Sprintf("With at most %s a thread, %s", format.Plural(n, "register"), gain(gpu.Occupancy(threads, n, shared)))
	}
	if n := most(shared, func(n int) arch.Occupancy { return gpu.Occupancy(threads, registers, n) }); n > 0 {
		return fmt.Sprintf("With at most %s of shared memory a block, %s", format.Plural(n, "byte"), gain(gpu.Occupancy(threads, registers, n)))
	}
	best, bestThreads := now, threads
	for n := arch.WarpSize; n <= gpu.MaxThreads; n += arch.WarpSize {
		if o := gpu.Occupancy(n, registers, shared); o.Warps > best.Warps {
			best, bestThreads = o, n
		}
	}
	if bestThreads == threads {
		return ""
	}
	return fmt.Sprintf("With %s a block, %s", format.Plural(bestThreads, "thread"), gain(best))
}

func lowOccupancy(r *reading) []Item {
	o := r.Occupancy
	if o.Fraction > 0.7 || metrics.Waves(r.Run) <= 1 || r.busiest.Share >= 0.8 {
		return nil
	}
	fix := Lift(r.GPU, int(r.Block.Count()), r.Registers, r.SharedBytes)
	if fix == "" {
		fix = "Use both fewer registers and less shared memory, since each alone sets this limit."
	}
	return []Item{{
		Kind: "occupancy", Title: "Occupancy is limited by " + metrics.ResourceName(o.Limiter), Fix: fix,
		Share: min(r.spare(), 1-o.Fraction) * (1 - o.Fraction), symptom: !r.Timed,
		Evidence: fmt.Sprintf("An SM has room for %s, which is %d of its %d warps (%s). That leaves few to run while the others wait.",
			format.Plural(o.Blocks, "block"), o.Warps, r.GPU.MaxWarps, format.Percent(o.Fraction)),
	}}
}

func slowWarp(r *reading) []Item {
	var tail, life, keptOut int64
	for i := range r.SMs {
		tail, life = tail+r.SMs[i].TailCycles, life+r.SMs[i].WarpCycles
	}
	share := metrics.Ratio(tail, tail+life)
	if share < 0.3 {
		return nil
	}
	evidence := fmt.Sprintf("The average warp exits with %s of its block's life still to go.", format.Percent(share))
	waits, worst := r.KeptOut(), arch.ResourceWarps
	for resource, cycles := range waits {
		if keptOut += cycles; cycles > waits[worst] {
			worst = arch.Resource(resource)
		}
	}
	if keptOut > 0 {
		evidence += fmt.Sprintf(" The next block waits for %s for %s on each SM.", metrics.ResourceName(worst), format.Plural(waits[worst], "cycle"))
	}
	return []Item{{
		Kind: "slow_warp", Title: "A slow warp holds its block", Line: r.tailLine(), Evidence: evidence,
		Share: share * r.spare(),
		Fix:   "Spread the long work over all the block's warps, or use smaller blocks, so that less is held while one warp finishes.",
	}}
}

// tailLine is where the last warp of the first block spends most of its time once another has exited.
func (r *reading) tailLine() ir.Line {
	if r.Trace == nil || len(r.Trace.Blocks) == 0 || len(r.Trace.Blocks[0].Warps) == 0 {
		return ir.Line{}
	}
	warps := r.Trace.Blocks[0].Warps
	first, last := warps[0], warps[0]
	for _, w := range warps {
		if w.End < first.End {
			first = w
		}
		if w.End > last.End {
			last = w
		}
	}
	cycles := map[int]int64{}
	for _, s := range r.Trace.Spans {
		if end := s.Start + int64(s.Cycles); int(s.Slot) == last.Slot && end > first.End && s.Start < last.End {
			cycles[int(s.PC)] += end - max(s.Start, first.End)
		}
	}
	return r.gather(func(pc int, _ *ir.Instr, _ *profile.Counters) int64 { return cycles[pc] }).line
}

func lastWave(r *reading) []Item {
	wave := int64(r.GPU.SMs * r.Occupancy.Blocks)
	if wave == 0 || r.Grid.Count() <= wave {
		return nil
	}
	left, waves := r.Grid.Count()%wave, math.Ceil(metrics.Waves(r.Run))
	if left == 0 || 2*left > wave || waves > 8 {
		return nil
	}
	return []Item{{
		Kind: "last_wave", Title: "A thin last wave", Share: (1 - metrics.Ratio(left, wave)) / waves * r.spare(),
		Evidence: fmt.Sprintf("The GPU holds %s at once, so the last of %s waves has only %s and leaves most of it idle.",
			format.Plural(wave, "block"), format.Number(waves), format.Count(left)),
		Fix: fmt.Sprintf("Launch a multiple of %s blocks and loop over the data, or launch many more, shorter blocks.", format.Count(wave)),
	}}
}

func smallGrid(r *reading) []Item {
	blocks, sms := r.Grid.Count(), int64(r.GPU.SMs)
	if blocks >= sms {
		return nil
	}
	return []Item{{
		Kind: "small_grid", Title: "The grid is too small for this GPU", Share: 1 - metrics.Ratio(blocks, sms), symptom: true,
		Evidence: fmt.Sprintf("With %s, %d of the %d SMs have nothing to do.", format.Plural(blocks, "block"), sms-blocks, sms),
		Fix:      fmt.Sprintf("If the aim is speed, split the work into at least %d blocks.", sms),
	}}
}
