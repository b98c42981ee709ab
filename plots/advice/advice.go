// Package advice reads a run and says what limits it and what to try.
//
// Each rule looks for one cause and estimates the share of the run's time that
// is at stake. The estimates only rank the advice; its evidence quotes counters.
package advice

import (
	"cmp"
	"slices"

	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/plots/metrics"
)

// Item is one piece of advice.
type Item struct {
	Kind     string // such as "bank_conflict"; docs/reports.md lists them
	Title    string
	Evidence string
	Fix      string
	Line     ir.Line // Number is 0 if no line is to blame
	Share    float64 // an estimate of the share of the run's time at stake

	// symptom marks advice that describes the run and names no fault in the code.
	symptom bool
}

func (it Item) String() string {
	text := it.Title
	if it.Line.Number > 0 {
		text += " on " + metrics.Quote(it.Line)
	}
	return text + "\n  " + it.Evidence + "\n  Try: " + it.Fix
}

const symptomDiscount = 20

// rank puts a symptom after any fault that could well explain it.
func (it Item) rank() float64 {
	if it.symptom {
		return it.Share / symptomDiscount
	}
	return it.Share
}

// leastShare is the smallest stake that is worth a reader's time.
const leastShare = 0.02

// For ranks the advice for a run, the most promising first.
func For(run *profile.Run) (items []Item) {
	if run.Partial {
		return nil
	}
	r := newReading(run)
	for _, rule := range []func(*reading) []Item{
		bankConflicts, uncoalesced, globalAtomics, sharedAtomics, constantPasses, localMemory,
		divergence, partialWarps, doubles, slowArithmetic,
		lowOccupancy, slowWarp, lastWave, smallGrid, stalls, bandwidth,
	} {
		items = append(items, rule(r)...)
	}
	items = slices.DeleteFunc(items, func(it Item) bool { return it.Share < leastShare })
	slices.SortStableFunc(items, func(a, b Item) int { return cmp.Compare(b.rank(), a.rank()) })
	return items
}
