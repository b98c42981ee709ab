// Package timeline turns one SM's trace into three charts on a common cycle
// axis: warp issue, block residency and shared-memory banks.
package timeline

import (
	"fmt"
	"math"
	"slices"

	"warplab/engine/isa"
	"warplab/engine/profile"
	"warplab/plots/chart"
	"warplab/plots/format"
	"warplab/plots/metrics"
	"warplab/plots/page"
)

// View is a trace to draw.
type View struct {
	Run   *profile.Run
	Trace *profile.Trace
	// Until stretches the axis past the trace, to match a longer run.
	Until int64
	// Budget scales how much detail the charts keep, so that a page stays small. 1 is the most.
	Budget float64
}

// builder collects one chart.
type builder struct {
	View
	chart.Timeline
	notes map[noteKey]int32
}

type noteKey struct {
	text string
	pc   int32
}

const (
	noInstruction = -1
	groupGap      = 6
)

func (v View) newBuilder(method string, categories []chart.Category) *builder {
	t := v.Trace
	b := &builder{View: v, notes: map[noteKey]int32{},
		From: t.From, To: max(t.To, v.Until, t.From+1), End: t.To, DetailTo: t.To, Grain: 1,
		Categories: categories, Notes: make([]chart.Note, 1), Maps: make([]chart.LaneMap, 1), Request: "run." + method + "("}
	if t.SM > 0 {
		b.Request += fmt.Sprintf("sm=%d, ", t.SM)
	}
	return b
}

// note adds a part of a tooltip: some words, then an instruction under its source line.
func (b *builder) note(text string, pc int32) int32 {
	key := noteKey{text, pc}
	index, known := b.notes[key]
	if !known {
		note := chart.Note{Text: text}
		if program := b.Run.Program; pc >= 0 && int(pc) < len(program.Code) {
			note.Code = []string{metrics.Quote(metrics.LineOf(program, int(pc))), isa.Format(program, int(pc))}
		}
		index = int32(len(b.Notes))
		b.Notes, b.notes[key] = append(b.Notes, note), index
	}
	return index
}

// keep gives the cycle before which at most a budget's worth of the starts lie.
func (b *builder) keep(most int, starts []int64, complete int64) int64 {
	if most = int(float64(most) * b.Budget); len(starts) > most {
		slices.Sort(starts)
		complete = min(complete, starts[most])
	}
	return max(b.From, min(complete, b.End))
}

// add appends the part of a span that lies in the detailed cycles.
func (b *builder) add(row *chart.Row, s chart.Span) {
	start, end := max(s.Start, b.From), min(s.Start+s.Cycles, b.DetailTo)
	if s.Start, s.Cycles = start, end-start; s.Cycles > 0 && s.Weight > 0 {
		row.Spans = append(row.Spans, s)
	}
}

// bins turns the overview's counts into shares. It merges bins as the budget shrinks.
func (b *builder) bins(count int, cycles func(bin, category int) int64) []uint8 {
	merged := int(math.Ceil(1 / max(b.Budget, 1.0/16)))
	b.BinWidth = b.Trace.Overview.Width * int64(merged)
	var shares []uint8
	for first := 0; first < count; first += merged {
		width := min(b.BinWidth, b.End-b.From-int64(first)*b.Trace.Overview.Width)
		for category := range b.Categories {
			var sum int64
			for bin := first; bin < min(first+merged, count); bin++ {
				sum += cycles(bin, category)
			}
			shares = append(shares, uint8(math.Round(255*min(1, max(0, metrics.Ratio(sum, width))))))
		}
	}
	return shares
}

// legend lists the categories that appear.
func (b *builder) legend() (legend []chart.Category) {
	used := make([]bool, len(b.Categories))
	for i := range b.Rows {
		for _, s := range b.Rows[i].Spans {
			used[s.Category] = true
		}
		for j, share := range b.Rows[i].Bins {
			used[j%len(used)] = used[j%len(used)] || share > 0
		}
	}
	for i, category := range b.Categories {
		if used[i] {
			legend = append(legend, category)
		}
	}
	return legend
}

func (b *builder) figure(title, help, hint, summary string) page.Figure {
	f := page.Figure{Title: title, Help: help, Hint: hint, Summary: summary, Legend: b.legend(), Chart: &b.Timeline}
	if b.DetailTo < b.End {
		rest := "is not drawn"
		if b.BinWidth > 0 {
			rest = "shows averages over " + format.Plural(b.BinWidth, "cycle")
		}
		f.Scope = fmt.Sprintf("Past the dashed line this chart %s. For more detail: %scycles=(%d, %d))",
			rest, b.Request, b.DetailTo, min(2*b.DetailTo-b.From, b.End))
	}
	return f
}

// Scope says which part of the launch the view shows.
func (v View) Scope() string {
	t, run := v.Trace, v.Run
	text := fmt.Sprintf("SM %d", t.SM)
	if len(run.SMs) > 1 {
		text = fmt.Sprintf("SM %d only, one of the %d that ran blocks", t.SM, len(run.SMs))
	}
	if t.From > 0 || t.To < run.Cycles {
		return fmt.Sprintf("%s; only cycles %s to %s of the launch's %s.", text, format.Count(t.From), format.Count(t.To), format.Count(run.Cycles))
	}
	return fmt.Sprintf("%s; all %s.", text, format.Plural(run.Cycles, "cycle"))
}

// rowHeight shares a height among rows, within limits that keep them legible.
func rowHeight(total, rows int, least, most float64) float64 {
	return min(max(float64(total/max(rows, 1)), least), most)
}
