package plots

import (
	"fmt"
	"strings"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/isa"
	"warplab/plots/chart"
	"warplab/plots/format"
	"warplab/plots/metrics"
	"warplab/plots/page"
)

// maxListing is the most instructions that a listing shows.
const maxListing = 3000

// Kernel lists a compiled kernel beside its source, with its instruction mix and what became of its loops.
func Kernel(gpu *arch.GPU, p *ir.Program) *Display {
	mix := isa.MixOf(gpu, p.Code)
	blocks := page.Stack{
		page.Heading{Title: p.Name, Detail: "compiled for " + gpu.String()},
		page.Tiles{
			{Label: "Registers Per Thread", Value: format.Count(p.Registers)},
			{Label: "Instructions", Value: format.Count(mix.Total()), Help: "Each counted once, however often it runs"},
			{Label: "Static Shared Memory", Value: format.Bytes(p.SharedBytes)},
			{Label: "Local Memory Per Thread", Value: format.Bytes(p.LocalBytes), Help: "Spills included"},
			{Label: "Spills", Value: format.Bytes(p.SpillBytes)},
		},
		mixTable(mix),
	}
	if len(p.LoopNotes) > 0 {
		blocks = append(blocks, loopTable(p))
	}
	return fixed(p.Name, append(blocks, listing(gpu, p)...)...)
}

func mixTable(mix isa.Mix) *page.Table {
	table := &page.Table{Title: "Instruction mix", Columns: []page.Column{{Name: "Kind"}, {Name: "Instructions", Kind: page.Bars}}}
	for category, n := range mix {
		if n > 0 {
			table.Rows = append(table.Rows, []page.Cell{
				{Text: isa.Category(category).String()}, {Text: format.Count(n), Level: float64(n) / float64(mix.Total()), Color: chart.Blue},
			})
		}
	}
	return table
}

func loopTable(p *ir.Program) *page.Table {
	table := &page.Table{Title: "Loops", Columns: []page.Column{{Name: "Loop", Kind: page.Code}, {Name: "What became of it"}}}
	for _, note := range p.LoopNotes[:min(len(p.LoopNotes), maxSourceLines)] {
		outcome := "kept as a loop"
		switch {
		case note.Removed:
			outcome = "its " + format.Plural(note.Factor, "turn") + " unrolled completely"
		case note.Factor > 1:
			outcome = "unrolled " + format.Plural(note.Factor, "time")
		}
		if note.Reason != "" {
			outcome += ": " + note.Reason
		}
		table.Rows = append(table.Rows, page.Cells(metrics.Quote(p.Lines[note.Line]), outcome))
	}
	return table
}

// listing goes in the order of the code, which shows what the compiler moved.
func listing(gpu *arch.GPU, p *ir.Program) page.Stack {
	table := &page.Table{
		Title: "Listing", Help: "The instructions in the order that the compiler chose, beside the lines that they came from.",
		Columns: []page.Column{{Name: "Line", Kind: page.Numbers}, {Name: "Source", Kind: page.Code}, {Name: "Instructions", Kind: page.Code}},
	}
	var run []string
	line, shown := int32(-1), 0
	flush := func() {
		if len(run) > 0 {
			row := sourceCells(p.Lines[line], 0)
			row[1].Text = format.Code(row[1].Text)
			table.Rows, run = append(table.Rows, append(row, page.Cell{Text: strings.Join(run, "\n")})), nil
		}
	}
	for pc := range p.Code {
		in := &p.Code[pc]
		if in.Is(ir.Free) {
			continue
		}
		if shown++; shown > maxListing {
			continue
		}
		if in.Line != line {
			flush()
		}
		text := fmt.Sprintf("%*d  %s", len(fmt.Sprint(len(p.Code))), pc, isa.Format(p, pc))
		if steps := len(isa.Steps(gpu, in)); steps > 1 {
			text += fmt.Sprintf("  (costs %d)", steps)
		}
		run, line = append(run, text), in.Line
	}
	flush()
	if shown > maxListing {
		return page.Stack{table, page.Remark(fmt.Sprintf("These are the first %s of %s.", format.Count(maxListing), format.Count(shown)))}
	}
	return page.Stack{table}
}
