package plots

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"warplab/engine/profile"
	"warplab/plots/advice"
	"warplab/plots/chart"
	"warplab/plots/format"
	"warplab/plots/metrics"
	"warplab/plots/page"
	"warplab/plots/timeline"
)

// NamedRun is one side of a comparison.
type NamedRun struct {
	Name string
	Run  *profile.Run
}

const maxCompared = 8

// Compare sets two to eight runs side by side. The first is the baseline.
func Compare(runs []NamedRun) (*Display, error) {
	if len(runs) < 2 || len(runs) > maxCompared {
		return nil, fmt.Errorf("compare() takes from 2 to %d runs, not %d; sweep() suits more", maxCompared, len(runs))
	}
	var names []string
	for _, side := range runs {
		names = append(names, side.Name)
	}
	title := strings.Join(names, " vs ")
	return scalable(title, func(budget float64) page.Stack {
		blocks := page.Stack{page.Heading{Title: title}}
		if slices.ContainsFunc(runs, func(side NamedRun) bool { return !side.Run.Timed || side.Run.Trace == nil }) {
			return append(blocks, differences(runs))
		}
		budget /= float64(len(runs))
		return append(blocks, page.Lead(speedups(runs)), verdicts(runs), differences(runs), page.Tabs{
			{Name: "Warp issue", Blocks: sideBySide(runs, budget, timeline.View.Issue)},
			{Name: "Block residency", Blocks: sideBySide(runs, budget, timeline.View.Residency)},
			{Name: "Banks", Blocks: sideBySide(runs, budget, timeline.View.Banks)},
			{Name: "Stalls", Blocks: page.Stack{comparedStalls(runs)}},
		})
	}), nil
}

// speedups compares time, since the runs may be on GPUs with different clocks.
func speedups(runs []NamedRun) string {
	var sentences []string
	base := runs[0]
	for _, side := range runs[1:] {
		var text string
		switch gain := base.Run.Seconds() / side.Run.Seconds(); {
		case base.Run.Partial || side.Run.Partial:
			text = "%s cannot be timed against %s, because of a deadlock."
		case gain >= 1.005:
			text = "%s is " + format.Number(gain) + " times as fast as %s."
		case gain <= 1/1.005:
			text = "%s takes " + format.Number(1/gain) + " times as long as %s."
		default:
			text = "%s takes about as long as %s."
		}
		sentences = append(sentences, fmt.Sprintf(text, side.Name, base.Name))
	}
	return strings.Join(sentences, " ")
}

func verdicts(runs []NamedRun) *page.Table {
	table := &page.Table{Columns: []page.Column{{Name: "Run"}, {Name: "Duration", Kind: page.Bars}, {Name: "What limits it"}}}
	longest := math.SmallestNonzeroFloat64
	for _, side := range runs {
		longest = max(longest, side.Run.Seconds())
	}
	for i, side := range runs {
		seconds := side.Run.Seconds()
		table.Rows = append(table.Rows, []page.Cell{
			{Text: side.Name, Bold: true}, {Text: format.Seconds(seconds), Level: seconds / longest / 2, Color: chart.Palette(i)}, {Text: advice.Verdict(side.Run)},
		})
	}
	return table
}

// differences lists the figures on which the runs disagree.
func differences(runs []NamedRun) page.Block {
	table := &page.Table{Title: "Differences", Columns: []page.Column{{Name: "Figure"}, {Name: runs[0].Name, Kind: page.Numbers}}}
	for _, side := range runs[1:] {
		table.Columns = append(table.Columns, page.Column{Name: side.Name, Kind: page.Numbers}, page.Column{Name: "Change", Kind: page.Numbers, Help: "From " + runs[0].Name})
	}
	var same []string
	for _, figure := range metrics.Figures() {
		base, baseText := figure.Of(runs[0].Run)
		row, differs := page.Cells(figure.Name, baseText), false
		for _, side := range runs[1:] {
			value, text := figure.Of(side.Run)
			row, differs = append(row, page.Cell{Text: text}, changeCell(base, value)), differs || text != baseText
		}
		if differs {
			table.Rows = append(table.Rows, row)
		} else if baseText != "" {
			same = append(same, figure.Name)
		}
	}
	if len(table.Rows) == 0 {
		return page.Remark("Every figure is the same in these runs.")
	}
	if len(same) > 0 {
		table.Help = "The " + format.Plural(len(same), "figure") + " left out came out the same."
	}
	return table
}

func changeCell(base, value float64) page.Cell {
	ratio := value / base
	cell := page.Cell{Level: min(math.Abs(math.Log2(ratio))/4, 0.7)}
	switch {
	case math.IsNaN(ratio) || ratio == 1:
		return page.Cell{}
	case base == 0:
		cell.Text = "from 0"
	case value == 0:
		cell.Text = "to 0"
	case ratio >= 2:
		cell.Text = "× " + format.Number(ratio)
	case ratio <= 0.5:
		cell.Text = "÷ " + format.Number(1/ratio)
	default:
		cell.Text = fmt.Sprintf("%+.1f%%", 100*(ratio-1))
	}
	return cell
}

// sideBySide draws one kind of timeline for each run, on one scale.
func sideBySide(runs []NamedRun, budget float64, figure func(timeline.View) page.Figure) (blocks page.Stack) {
	var longest int64
	for _, side := range runs {
		longest = max(longest, side.Run.Trace.To)
	}
	for i, side := range runs {
		view := timeline.View{Run: side.Run, Trace: side.Run.Trace, Until: longest, Budget: budget}
		f := figure(view)
		f.Title, f.Summary = f.Title+" of "+side.Name, f.Summary+" "+view.Scope()
		if f.Scope = strings.TrimSpace(view.Scope() + " " + f.Scope); i > 0 {
			f.Help = ""
		}
		blocks = append(blocks, f)
	}
	return blocks
}

func comparedStalls(runs []NamedRun) *page.Table {
	table := &page.Table{Title: "Warp cycles for each instruction", Columns: []page.Column{{Name: "The warp"}}}
	perIssue := func(run *profile.Run, s profile.State) float64 {
		return metrics.Ratio(run.Total.States[s], run.Total.Count[profile.Instructions])
	}
	var all []*profile.Run
	most := 1.0
	for _, side := range runs {
		table.Columns, all = append(table.Columns, page.Column{Name: side.Name, Kind: page.Bars}), append(all, side.Run)
		most = max(most, perIssue(side.Run, metrics.TopStall(&side.Run.Total)))
	}
	scale := min(1, 2/float64(len(runs))) / most // many runs get shorter bars
	for _, s := range statesByShare(all...) {
		row := page.Cells(metrics.Words(s).Plain)
		for _, run := range all {
			row = append(row, page.Cell{Text: fmt.Sprintf("%.2f", perIssue(run, s)), Level: perIssue(run, s) * scale, Color: timeline.StateColor(s)})
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
