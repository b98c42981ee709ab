package plots

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/plots/format"
	"warplab/plots/metrics"
	"warplab/plots/page"
	"warplab/plots/timeline"
)

// maxSourceLines is the most lines that a table of source shows.
const maxSourceLines = 250

// Source shows a run's counters beside its source.
func Source(run *profile.Run) *Display {
	return fixed(run.Program.Name, append(page.Stack{heading(run)}, sourceBlocks(run)...)...)
}

// lineCounts are the counters of one line.
type lineCounts struct {
	profile.Counters
	lanes metrics.Lanes
}

func countLines(run *profile.Run) []lineCounts {
	lines := make([]lineCounts, len(run.Program.Lines))
	for pc := range run.ByInstr {
		in := &run.Program.Code[pc]
		lines[in.Line].Add(&run.ByInstr[pc])
		lines[in.Line].lanes.Add(in, &run.ByInstr[pc])
	}
	return lines
}

// sourceColumn is one count beside the source. A line with nothing to say has an empty cell.
type sourceColumn struct {
	page.Column
	cell func(c *lineCounts) page.Cell
}

func sourceColumns(run *profile.Run, lines []lineCounts) []sourceColumn {
	var mostIssues, mostStalls int64
	for i := range lines {
		mostIssues, mostStalls = max(mostIssues, lines[i].Count[profile.Instructions]), max(mostStalls, metrics.Stalls(&lines[i].Counters))
	}
	cell := func(present int64, text string, level float64) page.Cell {
		if present == 0 {
			return page.Cell{}
		}
		return page.Cell{Text: text, Level: min(level, 1)}
	}
	numbers := func(name, help string) page.Column { return page.Column{Name: name, Kind: page.Numbers, Help: help} }
	return []sourceColumn{
		{numbers("Issues", "Warp instructions"), func(c *lineCounts) page.Cell {
			n := c.Count[profile.Instructions]
			return cell(n, format.Count(n), metrics.Ratio(n, mostIssues)/2)
		}},
		{numbers("Stalls", "This line's share of all stalled warp cycles"), func(c *lineCounts) page.Cell {
			n := metrics.Stalls(&c.Counters)
			return cell(n, format.Percent(metrics.Ratio(n, metrics.Stalls(&run.Total))), metrics.Ratio(n, mostStalls))
		}},
		{page.Column{Name: "Waits for", Help: "The commonest reason for this line's stalls"}, func(c *lineCounts) page.Cell {
			if n := metrics.Stalls(&c.Counters); n == 0 || 50*n < metrics.Stalls(&run.Total) {
				return page.Cell{}
			}
			state := metrics.TopStall(&c.Counters)
			return page.Cell{Text: metrics.Words(state).Cause, Color: timeline.StateColor(state)}
		}},
		{numbers("Replays", "Passes over the banks that conflicts add"), func(c *lineCounts) page.Cell {
			n := c.Count[profile.SharedReplays]
			return cell(c.Count[profile.SharedRequests], format.Count(n), metrics.Ratio(n, metrics.Wavefronts(&run.Total)))
		}},
		{numbers("Sectors per request", fmt.Sprintf("Sectors of %d bytes that one warp's global access moves", memory.SectorBytes)), func(c *lineCounts) page.Cell {
			sectors := metrics.Sectors(&c.Counters)
			return cell(sectors, format.Number(metrics.Ratio(sectors, metrics.Requests(&c.Counters))), metrics.Ratio(metrics.WastedSectors(&c.Counters), sectors))
		}},
		{numbers("Active lanes", "On average, of 32"), func(c *lineCounts) page.Cell {
			return cell(c.lanes.Issues, format.Number(c.lanes.Mean()), (1-c.lanes.Mean()/arch.WarpSize)/2)
		}},
	}
}

func sourceBlocks(run *profile.Run) page.Stack {
	lines := countLines(run)
	shown := heaviest(len(lines), func(i int) int64 { return lines[i].WarpCycles() + lines[i].Count[profile.Instructions] })
	table := &page.Table{
		Title:   "Source",
		Help:    "The deeper the orange, the more a line costs. A stall counts against the line that waits, which is often the one after a load.",
		Columns: []page.Column{{Name: "Line", Kind: page.Numbers}, {Name: "Source", Kind: page.Code}},
	}
	indent := commonIndent(run.Program.Lines)
	for _, i := range shown {
		table.Rows = append(table.Rows, sourceCells(run.Program.Lines[i], indent))
	}
	for _, column := range sourceColumns(run, lines) {
		if slices.ContainsFunc(shown, func(i int) bool { return column.cell(&lines[i]).Text != "" }) {
			table.Columns = append(table.Columns, column.Column)
			for row, i := range shown {
				table.Rows[row] = append(table.Rows[row], column.cell(&lines[i]))
			}
		}
	}
	if len(shown) < len(lines) {
		return page.Stack{table, page.Remark(fmt.Sprintf("These are the %d costliest of %s lines. run.lines has them all.", len(shown), format.Count(len(lines))))}
	}
	return page.Stack{table}
}

// heaviest picks the lines to show, in order: all of them, or as many as fit of those that weigh most.
func heaviest(lines int, weight func(i int) int64) []int {
	shown := make([]int, lines)
	for i := range shown {
		shown[i] = i
	}
	if lines > maxSourceLines {
		shown = slices.DeleteFunc(shown, func(i int) bool { return weight(i) == 0 })
		slices.SortStableFunc(shown, func(a, b int) int { return cmp.Compare(weight(b), weight(a)) })
		shown = shown[:min(len(shown), maxSourceLines)]
		slices.Sort(shown)
	}
	return shown
}

func untabbed(line ir.Line) string {
	return strings.ReplaceAll(strings.TrimRight(line.Text, " \t\r\n"), "\t", "    ")
}

func commonIndent(lines []ir.Line) int {
	indent := 80
	for _, line := range lines {
		if text := untabbed(line); text != "" {
			indent = min(indent, len(text)-len(strings.TrimLeft(text, " ")))
		}
	}
	return indent
}

// sourceCells are a line's number and text.
func sourceCells(line ir.Line, indent int) []page.Cell {
	text, number := untabbed(line), ""
	if line.Number > 0 {
		number = fmt.Sprint(line.Number)
	}
	return page.Cells(number, format.Shorten(text[min(indent, len(text)):], 200))
}
