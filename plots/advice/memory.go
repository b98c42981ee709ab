package advice

import (
	"fmt"

	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/plots/format"
	"warplab/plots/metrics"
)

func uncoalesced(r *reading) (items []Item) {
	for _, kind := range []struct {
		name     string
		requests profile.Counter
	}{{"loads", profile.GlobalLoadRequests}, {"stores", profile.GlobalStoreRequests}} {
		p := r.gather(func(_ int, _ *ir.Instr, c *profile.Counters) int64 {
			// A misaligned access spills into one more sector, which is not worth a remark.
			if wasted := metrics.WastedSectors(c); c.Count[kind.requests] > 0 && 3*wasted > metrics.Sectors(c) {
				return wasted
			}
			return 0
		})
		sectors, requests := metrics.Sectors(&p.Counters), metrics.Requests(&p.Counters)
		evidence := fmt.Sprintf("A request moves %s sectors where %s would do, and the lanes use %s of the bytes moved.",
			format.Number(metrics.Ratio(sectors, requests)), format.Number(metrics.Ratio(sectors-p.blame, requests)),
			format.Percent(metrics.Ratio(p.Count[profile.GlobalBytesUsed], sectors*memory.SectorBytes)))
		fix := "Make neighbouring threads (threadIdx.x) use neighbouring elements. If one side must go by column, pass it through a tile in shared memory."
		if samples := r.samples(p.pc); len(samples) > 0 {
			switch step := stride(&samples[0]); {
			case step > samples[0].Bytes:
				evidence += fmt.Sprintf(" Neighbouring lanes are %s bytes apart.", format.Count(step))
			case step == samples[0].Bytes:
				fix = "Start each warp's run of elements on an aligned address, and make rows a whole number of warps wide."
			}
		}
		wasted := metrics.Ratio(p.blame, metrics.Sectors(&r.Total))
		items = append(items, Item{
			Kind: "uncoalesced", Title: "Uncoalesced global " + kind.name, Line: p.line, Evidence: evidence, Fix: fix,
			Share: r.blatant(wasted*r.memoryBound(), wasted),
		})
	}
	return items
}

// atomicTraffic gathers the global atomics, and gives their share of the work
// of L2. That takes updates of one address in turn, so they weigh by the lane.
func (r *reading) atomicTraffic() (p part, share float64) {
	p = r.gather(func(_ int, _ *ir.Instr, c *profile.Counters) int64 {
		if c.Count[profile.GlobalAtomicRequests] == 0 {
			return 0
		}
		return c.Count[profile.AtomicLanes]
	})
	return p, metrics.Ratio(p.blame, p.blame+metrics.Sectors(&r.Total)-p.Count[profile.GlobalAtomicSectors])
}

func globalAtomics(r *reading) []Item {
	p, traffic := r.atomicTraffic()
	fix := "Add up within the warp or in shared memory first, and let each block make one global update for each address."
	if r.Total.Count[profile.SharedRequests] > 0 && p.Count[profile.AtomicConflicts] == 0 {
		fix = "Make fewer global updates: launch fewer blocks that each take more of the data, and skip updates that add nothing."
	}
	evidence := fmt.Sprintf("%s go to L2, where those on one address take turns.", format.Plural(p.blame, "atomic update"))
	if conflicts := p.Count[profile.AtomicConflicts]; conflicts > 0 {
		evidence += fmt.Sprintf(" %s share an address with another lane of their own warp.", format.Percent(metrics.Ratio(conflicts, p.blame)))
	}
	pressure := r.memoryBound()
	if r.Timed {
		pressure = metrics.L2Load(r.Run)
		evidence += fmt.Sprintf(" The busiest L2 slice works for %s of the run.", format.Percent(pressure))
	}
	return []Item{{
		Kind: "atomic_contention", Title: "Atomic contention in global memory", Line: p.line, Evidence: evidence,
		Share: pressure * traffic, Fix: fix,
	}}
}

func constantPasses(r *reading) []Item {
	p := r.gather(func(_ int, _ *ir.Instr, c *profile.Counters) int64 {
		return c.Count[profile.ConstantPasses] - c.Count[profile.ConstantRequests]
	})
	return []Item{{
		Kind: "constant_divergence", Title: "Lanes read different constant addresses", Line: p.line, Share: min(1, metrics.Ratio(p.blame, r.smCycles)),
		Evidence: fmt.Sprintf("Constant memory serves one address a pass, and these reads take %s passes on average.",
			format.Number(metrics.Ratio(p.Count[profile.ConstantPasses], p.Count[profile.ConstantRequests]))),
		Fix: "Keep a table that lanes index differently in shared memory, or read it from global memory.",
	}}
}

// localMemory covers both spills and arrays that could not stay in registers.
func localMemory(r *reading) (items []Item) {
	for _, spill := range []bool{true, false} {
		p := r.gather(func(_ int, in *ir.Instr, c *profile.Counters) int64 {
			if in.Is(ir.Spill) != spill {
				return 0
			}
			return c.Count[profile.LocalSectors]
		})
		traffic := metrics.Ratio(p.blame, metrics.Sectors(&r.Total)+r.Total.Count[profile.LocalSectors])
		requests := format.Plural(p.Count[profile.LocalRequests], "access")
		item := Item{
			Kind: "local_memory", Title: "An array lives in local memory", Line: p.line, Share: max(traffic*r.memoryBound(), r.timeIn(&p.Counters)),
			Evidence: fmt.Sprintf("Registers cannot be indexed at run time, so warps make %s to local memory, which is as slow as global memory.", requests),
			Fix:      "Index the array only with constants, by unrolling its loops, or move it to shared memory.",
		}
		if spill {
			item.Kind, item.Title = "spills", "Registers spill to local memory"
			item.Evidence = fmt.Sprintf("With %s a thread, %s of its values do not fit. Warps make %s to save and reload them.",
				format.Plural(r.Registers, "register"), format.Bytes(r.Program.SpillBytes), requests)
			item.Fix = "Raise the cap on registers, unroll less, or keep fewer values alive at once."
		}
		items = append(items, item)
	}
	return items
}

func bandwidth(r *reading) []Item {
	item, known := map[string]Item{
		metrics.DRAM: {Title: "DRAM is near its peak", Evidence: fmt.Sprintf("The run moves %s at %s of the peak of %s GB/s.",
			format.Bytes(metrics.DRAMBytes(r.Run)), format.Percent(r.busiest.Share), format.Count(r.GPU.DRAMGBps))},
		metrics.L2: {Title: "L2 is near its peak", Evidence: fmt.Sprintf("Warps ask for %s, and the busiest L2 slice works for %s of the run.",
			format.Plural(metrics.Sectors(&r.Total), "sector"), format.Percent(r.busiest.Share))},
	}[r.busiest.Name]
	if !known || r.busiest.Share < saturated {
		return nil
	}
	item.Kind, item.Share, item.symptom = "bandwidth", r.busiest.Share, true
	item.Line = r.gather(func(_ int, _ *ir.Instr, c *profile.Counters) int64 { return metrics.Sectors(c) }).line
	item.Fix = "Only moving fewer sectors will help much: use smaller types, reuse data through shared memory, or fuse this kernel with the next."
	return []Item{item}
}
