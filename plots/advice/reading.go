package advice

import (
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/plots/format"
	"warplab/plots/metrics"
)

// reading is a run with the figures that several rules need.
type reading struct {
	*profile.Run
	busiest metrics.Load
	// smCycles sums the SMs' active cycles. For an untimed run it is a guess from the counts.
	smCycles int64
}

// saturated is the load from which a part of the GPU counts as the limit.
const saturated = 0.6

func newReading(run *profile.Run) *reading {
	r := &reading{Run: run, busiest: metrics.Loads(run)[0], smCycles: run.ActiveCycles()}
	if total := &run.Total; !run.Timed {
		r.smCycles = total.Count[profile.Instructions]/int64(run.GPU.Schedulers) + metrics.Wavefronts(total) + metrics.Sectors(total)
	}
	return r
}

// spare is how much faster the run could go before its busiest part is full.
func (r *reading) spare() float64 { return 1 - r.busiest.Share }

// stalled is the share of warp cycles in some states.
func (r *reading) stalled(states ...profile.State) float64 {
	var cycles int64
	for _, s := range states {
		cycles += r.Total.States[s]
	}
	return metrics.Ratio(cycles, r.Total.WarpCycles())
}

// memoryBound is how far global memory sets the pace.
func (r *reading) memoryBound() float64 {
	if !r.Timed {
		return metrics.Ratio(metrics.Sectors(&r.Total), r.smCycles)
	}
	return max(r.stalled(profile.LongScoreboard, profile.LGThrottle, profile.Drain), metrics.DRAMLoad(r.Run), metrics.L2Load(r.Run))
}

// blatantShare is how much of its kind of work a fault must spoil to be beyond doubt.
const blatantShare = 0.25

// blatant lifts the share of such a fault in a launch too small to fill the GPU.
// There little but start-up takes time, yet the fault is most likely what the launch is meant to show.
func (r *reading) blatant(share, wasted float64) float64 {
	if wasted >= blatantShare && r.Grid.Count() < int64(r.GPU.SMs) {
		return max(share, 1.0/symptomDiscount)
	}
	return share
}

// part is the instructions that share a fault.
type part struct {
	profile.Counters
	blame int64   // their scores together
	line  ir.Line // with the highest score
	pc    int     // that line's highest scoring instruction
}

// gather sums the instructions that score above 0.
func (r *reading) gather(score func(pc int, in *ir.Instr, c *profile.Counters) int64) (p part) {
	type tally struct {
		sum, best int64
		pc        int
	}
	lines := map[int32]tally{}
	var top tally
	for pc := range r.ByInstr {
		in, c := &r.Program.Code[pc], &r.ByInstr[pc]
		n := score(pc, in, c)
		if n <= 0 {
			continue
		}
		p.Add(c)
		p.blame += n
		t := lines[in.Line]
		if t.sum += n; n > t.best {
			t.best, t.pc = n, pc
		}
		if lines[in.Line] = t; t.sum > top.sum {
			top = t
		}
	}
	if p.blame > 0 {
		p.pc, p.line = top.pc, metrics.LineOf(r.Program, top.pc)
	}
	return p
}

// issues gathers some instructions, scored by how often they issue.
func (r *reading) issues(wanted func(pc int, in *ir.Instr) bool) part {
	return r.gather(func(pc int, in *ir.Instr, c *profile.Counters) int64 {
		if c.Count[profile.Instructions] == 0 || !wanted(pc, in) {
			return 0
		}
		return c.Count[profile.Instructions]
	})
}

func (r *reading) shareOfIssues(p *part) string {
	return format.Percent(metrics.Ratio(p.Count[profile.Instructions], r.Total.Count[profile.Instructions]))
}

// timeIn is the share of the run that some instructions take: their issue slots
// or, as far as the GPU has room to go faster, their own latency.
func (r *reading) timeIn(c *profile.Counters) float64 {
	issue := metrics.Ratio(c.Count[profile.Instructions], r.smCycles*int64(r.GPU.Schedulers))
	latency := metrics.Ratio(c.WarpCycles()-c.States[profile.LongScoreboard]-c.States[profile.Barrier], r.Total.WarpCycles())
	return max(issue, latency*r.spare())
}

// samples gives the accesses that the trace kept for an instruction.
func (r *reading) samples(pc int) []arch.Access {
	if r.Trace == nil {
		return nil
	}
	return r.Trace.Samples[int32(pc)]
}

// stride is the commonest distance in bytes between neighbouring lanes, or 0
// if fewer than half of them keep to one.
func stride(a *arch.Access) int {
	counts, pairs, commonest := map[int]int{}, 0, 0
	for lane := 1; lane < arch.WarpSize; lane++ {
		if a.Mask>>(lane-1)&3 == 3 {
			step := int(a.Addr[lane]) - int(a.Addr[lane-1])
			step = max(step, -step)
			if counts[step]++; counts[step] > counts[commonest] {
				commonest = step
			}
			pairs++
		}
	}
	if 2*counts[commonest] <= pairs {
		return 0
	}
	return commonest
}
