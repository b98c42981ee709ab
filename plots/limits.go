package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/profile"
	"warplab/plots/chart"
	"warplab/plots/format"
	"warplab/plots/metrics"
	"warplab/plots/page"
	"warplab/plots/timeline"
)

// Stalls shows where a run's warps spent their cycles, and how busy each unit was.
func Stalls(run *profile.Run) (*Display, error) {
	if !run.Timed {
		return nil, errUntimed
	}
	return fixed(run.Program.Name, heading(run), stallTable(run), loadTable(run)), nil
}

// Roofline sets a run against the GPU's peak rates.
func Roofline(run *profile.Run) (*Display, error) {
	if !run.Timed {
		return nil, errUntimed
	}
	return fixed(run.Program.Name, heading(run), roofline(run)), nil
}

// statesByShare lists the states that any of the runs has, the commonest first.
func statesByShare(runs ...*profile.Run) (states []profile.State) {
	var shares [profile.NumStates]float64
	for s := range profile.NumStates {
		for _, run := range runs {
			shares[s] += metrics.Ratio(run.Total.States[s], run.Total.WarpCycles())
		}
		if shares[s] > 0 {
			states = append(states, s)
		}
	}
	slices.SortStableFunc(states, func(a, b profile.State) int { return cmp.Compare(shares[b], shares[a]) })
	return states
}

func stallTable(run *profile.Run) *page.Table {
	table := &page.Table{
		Title: "Where the warps' cycles go",
		Help:  "In each cycle a warp issues or has one reason not to. Stalls matter only when no other warp is ready.",
		Columns: []page.Column{
			{Name: "The warp"}, {Name: "Share of cycles", Kind: page.Bars}, {Name: "Cycles per instruction", Kind: page.Numbers},
			{Name: "Most on line", Kind: page.Numbers}, {Name: "In Nsight Compute", Kind: page.Aside},
		},
	}
	lines, total := run.ByLine(), &run.Total
	for _, s := range statesByShare(run) {
		most, where := int64(0), ""
		for i := range lines {
			if number := run.Program.Lines[i].Number; lines[i].States[s] > most && number > 0 {
				most, where = lines[i].States[s], fmt.Sprint(number)
			}
		}
		words, share := metrics.Words(s), metrics.Ratio(total.States[s], total.WarpCycles())
		row := page.Cells(words.Plain, format.Percent(share), fmt.Sprintf("%.2f", metrics.Ratio(total.States[s], total.Count[profile.Instructions])), where, words.Nsight)
		row[1].Level, row[1].Color = share, timeline.StateColor(s)
		table.Rows = append(table.Rows, row)
	}
	return table
}

func loadTable(run *profile.Run) *page.Table {
	table := &page.Table{
		Title:   "How busy each part is",
		Help:    "A part near 100% is the limit. If none is, the run is limited by waiting.",
		Columns: []page.Column{{Name: "Part"}, {Name: "Busy", Kind: page.Bars}},
	}
	for i, load := range metrics.Loads(run) {
		if i == 0 || load.Share >= 0.005 {
			table.Rows = append(table.Rows, []page.Cell{{Text: load.Name}, {Text: format.Percent(load.Share), Level: load.Share, Color: chart.Blue}})
		}
	}
	return table
}

// work is what a roofline counts: the run's main kind of floating-point
// operation, or instructions if it has none.
func work(run *profile.Run) (name string, done int64, perCycle int) {
	count, units := &run.Total.Count, &run.GPU.Units
	switch {
	case count[profile.Flops64] > count[profile.Flops32]:
		return "float64 operations", count[profile.Flops64], 2 * units[arch.UnitFP64].Lanes
	case count[profile.Flops32] > 0:
		return "float32 operations", count[profile.Flops32], 2 * units[arch.UnitFP32].Lanes
	}
	return "thread instructions", count[profile.ThreadInstructions], arch.WarpSize * run.GPU.Schedulers * run.GPU.Dispatch
}

func roofline(run *profile.Run) page.Block {
	name, done, perCycle := work(run)
	bytes := metrics.DRAMBytes(run)
	if bytes == 0 || done == 0 || run.Cycles == 0 {
		return page.Remark("This run moves nothing to or from DRAM, so it has no place on a roofline.")
	}
	peak, bandwidth := float64(perCycle*run.GPU.SMs*run.GPU.ClockMHz)/1000, float64(run.GPU.DRAMGBps)
	intensity, rate, ridge := metrics.Ratio(done, bytes), float64(done)/run.Seconds()/1e9, peak/bandwidth
	left := math.Pow10(int(math.Floor(math.Log10(min(intensity, ridge) / 3))))
	right := math.Pow10(int(math.Ceil(math.Log10(max(intensity, ridge) * 3))))
	series := []chart.Series{
		{Name: fmt.Sprintf("DRAM's peak, %s GB/s", format.Number(bandwidth)), Color: chart.Sky, Stroke: chart.Solid,
			X: []float64{left, ridge}, Y: []float64{left * bandwidth, peak}},
		{Name: fmt.Sprintf("the SMs' peak, %s billion a second", format.Number(peak)), Color: chart.Green, Stroke: chart.Solid,
			X: []float64{ridge, right}, Y: []float64{peak, peak}},
		{Name: "this run", Color: chart.Vermilion, Stroke: chart.Marker, X: []float64{intensity}, Y: []float64{rate}},
	}
	summary := fmt.Sprintf("%s %s for each byte of DRAM traffic, at %s billion a second, which is %s of the roof there.",
		format.Number(intensity), name, format.Number(rate), format.Percent(rate/min(peak, intensity*bandwidth)))
	return page.Figure{
		Title: "Roofline", Legend: chart.Legend(series), Summary: summary,
		Help: "No run can be above the lines. Under the slope DRAM sets the ceiling, and under the flat part arithmetic does. This run does " + summary,
		Chart: &chart.Lines{
			X: chart.Axis{Name: name + " per byte of DRAM traffic", Log: true}, Y: chart.Axis{Name: "billion " + name + " a second", Log: true},
			Series: series, Height: 340,
		},
	}
}
