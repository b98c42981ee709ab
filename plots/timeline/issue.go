package timeline

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/profile"
	"warplab/plots/chart"
	"warplab/plots/draw"
	"warplab/plots/format"
	"warplab/plots/metrics"
	"warplab/plots/page"
)

// maxSpans is the most spans in an issue timeline.
const maxSpans = 100_000

// stateColors holds each state's colour on a light page and on a dark one. Blues
// are global memory and oranges shared memory. Every pair stays apart under each
// kind of colour blindness.
var stateColors = [profile.NumStates][2]draw.Color{
	profile.Issued:           {"#00573f", "#a8ffd4"},
	profile.NotSelected:      {"#5ecd9b", "#22a65e"},
	profile.Wait:             {"#efe07a", "#c7b653"},
	profile.ShortScoreboard:  {chart.Orange, chart.Orange},
	profile.LongScoreboard:   {"#84b6e3", "#479aea"},
	profile.MathPipeThrottle: {"#8e6e34", "#8c6d31"},
	profile.MIOThrottle:      {chart.Vermilion, chart.Vermilion},
	profile.LGThrottle:       {chart.Blue, chart.Blue},
	profile.Barrier:          {"#be72ab", chart.Pink},
	profile.BranchResolving:  {"#6d50cb", "#6d50ca"},
	profile.Sleeping:         {"#959391", "#8e9c86"},
	profile.Membar:           {"#812562", "#791d6c"},
	profile.Drain:            {"#a49ffb", "#a9b4e8"},
	profile.NoInstruction:    {"#cac3cd", "#565d66"},
}

// StateColor is a state's colour in every display.
func StateColor(s profile.State) draw.Color { return stateColors[s][0] }

func stateCategories() []chart.Category {
	categories := make([]chart.Category, profile.NumStates)
	for s := range profile.NumStates {
		issued := s == profile.Issued
		categories[s] = chart.Category{Name: metrics.Words(s).Plain, Color: stateColors[s][0], Dark: stateColors[s][1], Ticked: issued, Accent: issued}
	}
	return categories
}

// Issue draws a row for each warp slot, grouped by scheduler.
func (v View) Issue() page.Figure {
	b, t := v.newBuilder("issue_timeline", stateCategories()), v.Trace
	b.Grain = int64(v.Run.GPU.IssueCycles)
	starts := make([]int64, len(t.Spans))
	for i := range t.Spans {
		starts[i] = t.Spans[i].Start
	}
	b.DetailTo = b.keep(maxSpans, starts, t.SpansTo)

	slots := b.warpRows()
	var order []int
	for slot := range slots {
		if len(slots[slot].Spans)+len(slots[slot].Bins) > 0 {
			order = append(order, slot)
		}
	}
	schedulers := v.Run.GPU.Schedulers
	if v.Run.GPU.WarpPool == "shared" {
		schedulers = 1
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(a%schedulers, b%schedulers) })

	if len(order) > 1 {
		b.Rows = []chart.Row{{Label: "all " + format.Plural(len(order), "warp slot"), Height: 56, Full: int64(len(order)), Unit: "warps", Sum: true}}
	}
	for i, slot := range order {
		row := slots[slot]
		row.Label, row.Full, row.Height = fmt.Sprintf("warp %d", slot), 1, rowHeight(320, len(order), 5, 22)
		if i == 0 || slot%schedulers != order[i-1]%schedulers {
			row.Gap, row.Group = groupGap, fmt.Sprintf("scheduler %d", slot%schedulers)
			if schedulers < v.Run.GPU.Schedulers {
				row.Group = "any scheduler"
			}
		}
		b.Rows = append(b.Rows, row)
	}
	if len(b.Rows) == 0 {
		b.Rows = []chart.Row{{Label: "no warps", Height: 22, Full: 1}}
	}
	return b.figure("Warp issue",
		"A row for each warp slot. A warp moves on only where it issues; every other colour is a reason to wait.",
		"Hover for the cause.",
		v.issueSummary())
}

// warpRows fills a row for each slot.
func (b *builder) warpRows() []chart.Row {
	t, slots := b.Trace, make([]chart.Row, max(b.Run.GPU.MaxWarps, len(b.Trace.Overview.Slots)))
	type situation struct {
		state     profile.State
		pc, cause int32
	}
	notes := map[situation][2]int32{}
	for i := range t.Spans {
		s := &t.Spans[i]
		if s.Start >= b.DetailTo {
			continue
		}
		key := situation{s.State, s.PC, s.Cause}
		pair, known := notes[key]
		if !known {
			pair[0], pair[1] = b.explain(s)
			notes[key] = pair
		}
		b.add(&slots[s.Slot], chart.Span{Start: s.Start, Cycles: int64(s.Cycles), Weight: 1, Category: int32(s.State), What: pair[0], Why: pair[1]})
	}
	for _, block := range t.Blocks {
		for i, w := range block.Warps {
			if w.Start < b.DetailTo && w.End > w.Start {
				name := fmt.Sprintf("block %d's warp %d", block.Index, i)
				slots[w.Slot].Tenants = append(slots[w.Slot].Tenants, chart.Tenant{Start: w.Start, End: w.End, Name: name})
			}
		}
	}
	for slot, bins := range t.Overview.Slots {
		if b.DetailTo < b.End {
			slots[slot].Bins = b.bins(len(bins), func(bin, state int) int64 { return int64(bins[bin][state]) })
		}
	}
	return slots
}

// explain gives the notes on a span's instruction and on its cause.
func (b *builder) explain(s *profile.Span) (what, why int32) {
	switch s.State {
	case profile.Issued:
		return b.note("Instruction:", s.PC), b.note(fmt.Sprintf("%d of %d lanes are active.", bits.OnesCount32(uint32(s.Cause)), arch.WarpSize), noInstruction)
	case profile.Barrier, profile.Membar, profile.Sleeping, profile.BranchResolving, profile.Drain:
		what = b.note("After:", s.PC)
	default:
		what = b.note("Next to issue:", s.PC)
	}
	switch {
	case s.Cause >= 0 && s.State == profile.Barrier:
		return what, b.note(fmt.Sprintf("Warp %d is the last to arrive.", s.Cause), noInstruction)
	case s.Cause >= 0 && s.State == profile.NotSelected:
		return what, b.note(fmt.Sprintf("Warp %d won the issue slot.", s.Cause), noInstruction)
	case s.Cause >= 0 && s.State == profile.LongScoreboard && len(b.Run.Program.Code[s.Cause].Dst) == 0:
		return what, b.note("It reuses the registers of:", s.Cause)
	case s.Cause >= 0 && (s.State == profile.Wait || s.State == profile.ShortScoreboard || s.State == profile.LongScoreboard):
		return what, b.note("It needs the result of:", s.Cause)
	}
	return what, 0
}

func (v View) issueSummary() string {
	var c profile.Counters
	for _, bins := range v.Trace.Overview.Slots {
		for i := range bins {
			for s, cycles := range bins[i] {
				c.States[s] += int64(cycles)
			}
		}
	}
	if c.WarpCycles() == 0 {
		return "no warp runs in this window."
	}
	top := metrics.TopStall(&c)
	return fmt.Sprintf("warps issue in %s of their cycles, and spend %s %s.", format.Percent(metrics.Ratio(c.States[profile.Issued], c.WarpCycles())),
		format.Percent(metrics.Ratio(c.States[top], c.WarpCycles())), metrics.Words(top).Doing)
}
