package lab

import (
	"fmt"
	"sync"

	"warplab/dsl/object"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/plots/advice"
)

var counterDocs = [profile.NumCounters]string{
	profile.Instructions:           "Instructions issued, by warps.",
	profile.ThreadInstructions:     "Instructions issued, times their active lanes.",
	profile.Branches:               "Branches issued.",
	profile.DivergentBranches:      "Branches that split a warp.",
	profile.Flops32:                "float32 operations, by threads. A fused multiply-add is two.",
	profile.Flops64:                "float64 operations, by threads. A fused multiply-add is two.",
	profile.SharedRequests:         "Accesses to shared memory, by warps.",
	profile.SharedLoadWavefronts:   "Passes over the banks, for loads.",
	profile.SharedStoreWavefronts:  "Passes over the banks, for stores.",
	profile.SharedAtomicWavefronts: "Passes over the banks, for atomics.",
	profile.SharedReplays:          "The passes that bank conflicts added.",
	profile.GlobalLoadRequests:     "Global loads, by warps.",
	profile.GlobalLoadSectors:      "The 32-byte sectors that global loads moved.",
	profile.GlobalStoreRequests:    "Global stores, by warps.",
	profile.GlobalStoreSectors:     "The 32-byte sectors that global stores moved.",
	profile.GlobalAtomicRequests:   "Global atomics, by warps.",
	profile.GlobalAtomicSectors:    "The 32-byte sectors that global atomics touched.",
	profile.GlobalBytesUsed:        "The bytes of global memory that the lanes asked for.",
	profile.AtomicLanes:            "Shared and global atomics, by threads.",
	profile.AtomicConflicts:        "The atomics that shared an address with a lower lane.",
	profile.LocalRequests:          "Accesses to local memory, by warps, spills included.",
	profile.LocalSectors:           "The 32-byte sectors that local accesses moved.",
	profile.ConstantRequests:       "Loads from constant memory, by warps.",
	profile.ConstantPasses:         "The passes of those loads: one for each distinct address.",
	profile.L1Hits:                 "Sectors that loads found in L1.",
	profile.L1Misses:               "Sectors that loads did not find in L1.",
}

// runFigures lists a run's attributes.
var runFigures = sync.OnceValue(func() []figure[*runValue] {
	figures := launchFigures()
	for _, f := range clockFigures() {
		figures = append(figures, ifTimed(f))
	}
	for c := range profile.NumCounters {
		f := intFigure(c.String(), counterDocs[c], func(r *runValue) int64 { return r.Total.Count[c] })
		if needsClock(c) {
			f = ifTimed(f)
		}
		figures = append(figures, f)
	}
	return append(figures, []figure[*runValue]{
		{"lines", `For each source line that ran, by its number: its "text", every counter and its "stalls".`, lineFigures},
		{"findings", "The bugs that the checker saw.", func(_ *object.Thread, r *runValue) object.Value {
			return object.NewList(object.Values(r.Findings, func(f profile.Finding) object.Value { return &finding{f} })...)
		}},
		{"verdict", "One sentence on what limits the run.", func(t *object.Thread, r *runValue) object.Value {
			return object.Str(advice.Verdict(r.traced(t)))
		}},
		{"advice", "What limits the run, and what to try, with the most promising first.", newAdviceList},
	}...)
})

func launchFigures() []figure[*runValue] {
	return []figure[*runValue]{
		textFigure("kernel", "The kernel's name.", func(r *runValue) string { return r.Program.Name }),
		{"gpu", "The GPU that it ran on.", func(_ *object.Thread, r *runValue) object.Value { return r.gpu }},
		{"grid", "The grid, as (x, y, z).", func(_ *object.Thread, r *runValue) object.Value { return dimObject(r.Grid) }},
		{"block", "The block, as (x, y, z).", func(_ *object.Thread, r *runValue) object.Value { return dimObject(r.Block) }},
		intFigure("registers", "The registers of each thread.", func(r *runValue) int { return r.Registers }),
		intFigure("shared", "A block's bytes of shared memory, static and dynamic.", func(r *runValue) int { return r.SharedBytes }),
		intFigure("spill_bytes", "A thread's bytes of spilled registers.", func(r *runValue) int { return r.Program.SpillBytes }),
		{"mix", "The compiled instructions by kind, each counted once however often it ran.", func(_ *object.Thread, r *runValue) object.Value {
			return mixOf(r.GPU, r.Program.Code)
		}},
		{"loops", `What became of each loop: its "line" and "text", the "copies" of its body, whether it was "removed", and the "reason" if it was not unrolled.`, loopFigures},
		{"occupancy", "How many of its blocks fit on an SM, and what limits that.", func(_ *object.Thread, r *runValue) object.Value {
			return newOccupancy(r.GPU, int(r.Block.Count()), r.Registers, r.SharedBytes)
		}},
		intFigure("work", "What the launch counted against limits.work.", func(r *runValue) int64 { return r.Work }),
	}
}

func clockFigures() []figure[*runValue] {
	return []figure[*runValue]{
		intFigure("cycles", "Cycles from the first block's start to the last warp's exit.", func(r *runValue) int64 { return r.Cycles }),
		floatFigure("seconds", "Those cycles at the GPU's clock.", (*runValue).Seconds),
		floatFigure("ipc", "Warp instructions per cycle of an SM that holds a block.", (*runValue).IPC),
		floatFigure("achieved_occupancy", "The mean share of such an SM's warp slots that hold a live warp.", (*runValue).AchievedOccupancy),
		intFigure("peak_blocks", "The most blocks alive at once on one SM.", (*runValue).PeakBlocks),
		{"kept_out", "For each resource, the mean cycles per SM in which it kept a waiting block out.", func(_ *object.Thread, r *runValue) object.Value {
			cycles := r.KeptOut()
			return byResource(func(resource arch.Resource) object.Value { return object.Int(cycles[resource]) })
		}},
		intFigure("warp_cycles", "The sum of the warps' lifetimes: issue_cycles and all stalls.", func(r *runValue) int64 { return r.Total.WarpCycles() }),
		intFigure("issue_cycles", "The warp cycles in which the warp issued.", func(r *runValue) int64 { return r.Total.States[profile.Issued] }),
		{"stalls", "The other warp cycles, by reason.", func(_ *object.Thread, r *runValue) object.Value { return stallsOf(&r.Total) }},
		intFigure("l2_hits", "Sectors found in L2.", func(r *runValue) int64 { return r.Memory.L2Hits }),
		intFigure("l2_misses", "Sectors not found in L2.", func(r *runValue) int64 { return r.Memory.L2Misses }),
		intFigure("dram_read_bytes", "Bytes read from DRAM.", func(r *runValue) int64 { return r.Memory.DRAMReadBytes }),
		intFigure("dram_write_bytes", "Bytes written to DRAM.", func(r *runValue) int64 { return r.Memory.DRAMWriteBytes }),
	}
}

func needsClock(c profile.Counter) bool { return c == profile.L1Hits || c == profile.L1Misses }

func ifTimed(f figure[*runValue]) figure[*runValue] {
	return figure[*runValue]{f.name, f.doc, func(t *object.Thread, r *runValue) object.Value {
		if !r.Timed {
			return object.None
		}
		return f.get(t, r)
	}}
}

func loopFigures(_ *object.Thread, r *runValue) object.Value {
	return object.NewList(object.Values(r.Program.LoopNotes, func(note ir.LoopNote) object.Value {
		line, d := r.Program.Lines[note.Line], object.NewDict()
		d.SetStr("line", object.Int(line.Number))
		d.SetStr("text", object.Str(line.Text))
		d.SetStr("copies", object.Int(note.Factor))
		d.SetStr("removed", object.Bool(note.Removed))
		d.SetStr("reason", object.Str(note.Reason))
		return d
	})...)
}

func stallsOf(c *profile.Counters) *object.Dict {
	d := object.NewDict()
	for state := profile.Issued + 1; state < profile.NumStates; state++ {
		d.SetStr(state.String(), object.Int(c.States[state]))
	}
	return d
}

// lineFigures keys a line of another file than the kernel's as "file:number".
func lineFigures(t *object.Thread, r *runValue) object.Value {
	lines := object.NewDict()
	home := r.Program.Lines[r.Program.Code[len(r.Program.Code)-1].Line].File
	for i, counters := range r.ByLine() {
		if counters == (profile.Counters{}) {
			continue
		}
		if line := r.Program.Lines[i]; line.File == home {
			lines.Set(t, object.Int(line.Number), lineDict(line, &counters, r.Timed))
		} else {
			lines.SetStr(fmt.Sprintf("%s:%d", line.File, line.Number), lineDict(line, &counters, r.Timed))
		}
	}
	return lines
}

func lineDict(line ir.Line, counters *profile.Counters, timed bool) *object.Dict {
	d := object.NewDict()
	d.SetStr("text", object.Str(line.Text))
	for c, n := range counters.Count {
		if counter := profile.Counter(c); timed || !needsClock(counter) {
			d.SetStr(counter.String(), object.Int(n))
		}
	}
	if timed {
		d.SetStr("stalls", stallsOf(counters))
	}
	return d
}
