package advice

import (
	"fmt"
	"slices"

	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/plots/format"
	"warplab/plots/metrics"
)

// contended reports whether an atomic's lanes queue for addresses, which no layout can mend.
func contended(c *profile.Counters) bool {
	return 4*c.Count[profile.AtomicConflicts] > c.Count[profile.AtomicLanes]
}

// bankTime is the share of the run for which so many passes hold the banks.
func (r *reading) bankTime(passes int64) float64 {
	return min(1, metrics.Ratio(passes*int64(r.GPU.BankCycles), r.smCycles))
}

// bankConflicts gives one piece of advice for each shared array that has conflicts.
func bankConflicts(r *reading) (items []Item) {
	arrays := make([]int, len(r.ByInstr))
	var conflicted []int
	for pc := range r.ByInstr {
		if c := &r.ByInstr[pc]; c.Count[profile.SharedRequests] > 0 {
			arrays[pc] = r.arrayOf(pc)
			if c.Count[profile.SharedReplays] > 0 && !slices.Contains(conflicted, arrays[pc]) {
				conflicted = append(conflicted, arrays[pc])
			}
		}
	}
	for _, array := range conflicted {
		p := r.gather(func(pc int, _ *ir.Instr, c *profile.Counters) int64 {
			if arrays[pc] != array || contended(c) {
				return 0
			}
			return c.Count[profile.SharedReplays]
		})
		share := r.blatant(r.bankTime(p.blame), metrics.Ratio(p.blame, metrics.Wavefronts(&r.Total)))
		if share < leastShare {
			continue
		}
		items = append(items, Item{
			Kind: "bank_conflict", Title: "Shared-memory bank conflicts", Line: p.line, Share: share,
			Evidence: r.conflictEvidence(&p), Fix: r.newLayoutSearch(array, arrays, p.pc).advise(),
		})
	}
	return items
}

func (r *reading) conflictEvidence(p *part) string {
	text := fmt.Sprintf("Lanes ask one bank for different words, so an access takes %s passes on average. Replays are %s of all %s wavefronts.",
		format.Number(metrics.Ratio(metrics.Wavefronts(&p.Counters), p.Count[profile.SharedRequests])),
		format.Count(p.blame), format.Count(metrics.Wavefronts(&r.Total)))
	degree := 0
	for i := range r.samples(p.pc) {
		degree = max(degree, memory.Banks(r.GPU, &r.samples(p.pc)[i]).Degree)
	}
	if degree > 1 {
		text += " This line has " + format.Conflict(degree) + "."
	}
	return text
}

// arrayOf finds the shared variable that an instruction reaches, as an index into Variables, or -1.
func (r *reading) arrayOf(pc int) int {
	samples := r.samples(pc)
	if len(samples) == 0 {
		return -1
	}
	address := firstAddress(&samples[0])
	return slices.IndexFunc(r.Program.Variables, func(v ir.Variable) bool {
		return v.Space == ir.Shared && address >= v.Offset && (v.Dynamic || address < v.Offset+v.Bytes)
	})
}

func sharedAtomics(r *reading) []Item {
	p := r.gather(func(_ int, _ *ir.Instr, c *profile.Counters) int64 {
		if !contended(c) {
			return 0
		}
		return c.Count[profile.SharedReplays]
	})
	return []Item{{
		Kind: "atomic_contention", Title: "Atomic contention in shared memory", Line: p.line,
		Share: r.bankTime(p.blame),
		Evidence: fmt.Sprintf("%s of the lanes share an address with another lane of their warp and must take turns, which adds %s.",
			format.Percent(metrics.Ratio(p.Count[profile.AtomicConflicts], p.Count[profile.AtomicLanes])), format.Plural(p.blame, "pass")),
		Fix: "Combine the values within the warp first, with shuffles, or give groups of lanes their own copies of the counters.",
	}}
}
