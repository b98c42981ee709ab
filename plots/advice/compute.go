package advice

import (
	"fmt"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/isa"
	"warplab/engine/profile"
	"warplab/plots/format"
	"warplab/plots/metrics"
)

// blockLanes is the mean number of threads in a block's warps.
func (r *reading) blockLanes() float64 {
	threads := r.Block.Count()
	return metrics.Ratio(threads, (threads+arch.WarpSize-1)/arch.WarpSize)
}

// diverged reports whether an instruction runs with a quarter or more of its lanes idle.
func (r *reading) diverged(pc int) bool {
	var lanes metrics.Lanes
	lanes.Add(&r.Program.Code[pc], &r.ByInstr[pc])
	return lanes.Issues > 0 && lanes.Mean() <= 0.75*r.blockLanes()
}

// costly reports whether a GPU spells an operation out in many instructions.
func (r *reading) costly(in *ir.Instr) bool {
	return slices.Contains([]ir.Op{ir.OpDiv, ir.OpRem, ir.OpMath, ir.OpSqrt}, in.Op) && len(isa.Steps(r.GPU, in)) >= 8
}

// picksLanes reports whether an instruction is the remainder in a test like
// t % k == 0: the warp splits before anything else has used it. The cure for the
// divergence removes it too.
func (r *reading) picksLanes(pc int) bool {
	code := r.Program.Code
	if in := &code[pc]; in.Op != ir.OpRem || in.Type.Float() || !r.costly(in) || r.diverged(pc) {
		return false
	}
	for pc++; pc < len(code) && !r.diverged(pc); pc++ {
		if code[pc].Op.Memory() || code[pc].Op == ir.OpBarrier {
			return false
		}
	}
	return pc < len(code)
}

func divergence(r *reading) []Item {
	full := r.blockLanes()
	var lanes metrics.Lanes
	p := r.gather(func(pc int, in *ir.Instr, c *profile.Counters) int64 {
		if !r.diverged(pc) {
			return 0
		}
		before := lanes
		lanes.Add(in, c)
		return int64(full*float64(lanes.Issues-before.Issues)) - (lanes.Threads - before.Threads)
	})
	affected := metrics.Ratio(lanes.Issues, r.Total.Count[profile.Instructions]-r.Total.Count[profile.IdleInstructions])
	item := Item{
		Kind: "divergence", Title: "Warp divergence", Line: p.line,
		Share: r.timeIn(&p.Counters) * metrics.Ratio(lanes.Issues, p.Count[profile.Instructions]) * (1 - lanes.Mean()/full),
		Evidence: fmt.Sprintf("%s of the instructions run with %s of %s lanes active on average; the other lanes sit idle.",
			format.Percent(metrics.Ratio(lanes.Issues, r.Total.Count[profile.Instructions])), format.Number(lanes.Mean()), format.Number(full)),
		Fix: "Give like work to neighbouring threads, so that whole warps go the same way or have nothing to do.",
	}
	if split := r.Total.Count[profile.DivergentBranches]; split > 0 {
		item.Evidence += fmt.Sprintf(" Warps split at %s of %s branches.", format.Count(split), format.Count(r.Total.Count[profile.Branches]))
	}
	if test := r.issues(func(pc int, _ *ir.Instr) bool { return r.picksLanes(pc) }); test.blame > 0 {
		item.Line, item.Share = test.line, min(1, item.Share+r.timeIn(&test.Counters))
		item.Evidence += fmt.Sprintf(" The remainder that picks the lanes is another %s of the instructions.", r.shareOfIssues(&test))
		item.Fix = "Pick the threads with t < n rather than t % k == 0, so that whole warps have work or have none."
	}
	// A little is unavoidable, at the edge of an array or the tip of a reduction.
	item.symptom = item.Share < 3*leastShare && affected < blatantShare
	item.Share = r.blatant(item.Share, affected)
	return []Item{item}
}

func partialWarps(r *reading) []Item {
	threads := r.Block.Count()
	return []Item{{
		Kind: "partial_warp", Title: "Blocks are not a whole number of warps", Share: 1 - r.blockLanes()/arch.WarpSize, symptom: r.Grid.Count() == 1,
		Evidence: fmt.Sprintf("A block of %s leaves %s of its last warp empty.",
			format.Plural(threads, "thread"), format.Plural(-threads&(arch.WarpSize-1), "lane")),
		Fix: "Use a multiple of 32 threads in a block, such as 128 or 256.",
	}}
}

// doubles looks for float32 values that are widened, which is seldom meant.
func doubles(r *reading) []Item {
	widened := r.issues(func(_ int, in *ir.Instr) bool { return in.Op == ir.OpConvert && in.Type == ir.F64 && in.From == ir.F32 })
	if widened.blame == 0 {
		return nil
	}
	p := r.issues(func(_ int, in *ir.Instr) bool { return in.Op.Arithmetic() && (in.Type == ir.F64 || in.From == ir.F64) })
	units := &r.GPU.Units
	return []Item{{
		Kind: "float64", Title: "float32 values are widened to float64", Line: widened.line,
		Share: max(metrics.UnitLoad(r.Run, arch.UnitFP64), r.timeIn(&p.Counters), leastShare),
		Evidence: fmt.Sprintf("%s of the instructions compute in float64 or convert to or from it. An SM has %s for float64 and %d for float32.",
			r.shareOfIssues(&p),
			format.Plural(units[arch.UnitFP64].Lanes, "lane"), units[arch.UnitFP32].Lanes),
		Fix: "A plain 0.5 is a float64, and widens what it touches. Write float32(0.5), or 0.5f in C, and start sums from a float32 zero.",
	}}
}

func slowArithmetic(r *reading) []Item {
	p := r.issues(func(pc int, in *ir.Instr) bool { return r.costly(in) && !r.picksLanes(pc) })
	if p.blame == 0 {
		return nil
	}
	in := &r.Program.Code[p.pc]
	fix := "Multiply by a reciprocal that is worked out once, move the call out of the loop, or use the fast approximate form."
	if !in.Type.Float() {
		fix = "Divide by a constant, use a shift or a mask for a power of two, or index so that no division is needed."
	}
	return []Item{{
		Kind: "slow_arithmetic", Title: "Costly divisions or math functions", Line: p.line, Share: r.timeIn(&p.Counters), Fix: fix,
		symptom: in.Type.Float(), // most often the very work that the kernel is for
		Evidence: fmt.Sprintf("One %s takes %s. Such operations are %s of all that the run issues.", isa.Mnemonic(in),
			format.Plural(len(isa.Steps(r.GPU, in)), "instruction"), r.shareOfIssues(&p)),
	}}
}

// stalls explains the commonest stall of a run that keeps no unit busy.
func stalls(r *reading) []Item {
	state := metrics.TopStall(&r.Total)
	item, known := map[profile.State]Item{
		profile.LongScoreboard: {Kind: "memory_latency", Title: "Warps wait for global memory",
			Fix: "Keep more loads in flight: give each thread several elements, and load them all before using the first."},
		profile.ShortScoreboard: {Kind: "shared_latency", Title: "Warps wait for shared memory or special functions",
			Fix: "Start several independent operations before using the first result, or keep reused values in registers."},
		profile.Barrier: {Kind: "barrier", Title: "Warps wait at barriers",
			Fix: "Share the work between barriers evenly, use shuffles within a warp, or use smaller blocks so that another can run meanwhile."},
		profile.Wait: {Kind: "dependent_chain", Title: "Each instruction waits for the one before",
			Fix: "Run more warps on each SM, or give each thread independent work, such as several partial sums."},
	}[state]
	if !known || r.busiest.Share >= saturated {
		return nil
	}
	item.Share, item.symptom, item.Line = r.stalled(state)*r.spare(), true, r.stalledMost(state).line
	item.Evidence = fmt.Sprintf("Warps spend %s of their cycles %s, and too few others are ready meanwhile: a busy SM issues %s instructions a cycle.",
		format.Percent(r.stalled(state)), metrics.Words(state).Doing, format.Number(r.IPC()))
	return []Item{item}
}

func (r *reading) stalledMost(state profile.State) part {
	return r.gather(func(_ int, _ *ir.Instr, c *profile.Counters) int64 { return c.States[state] })
}
