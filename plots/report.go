package plots

import (
	"fmt"
	"strings"

	"warplab/engine/profile"
	"warplab/plots/advice"
	"warplab/plots/chart"
	"warplab/plots/format"
	"warplab/plots/metrics"
	"warplab/plots/page"
	"warplab/plots/timeline"
)

const (
	maxFindings = 20
	// shownAdvice is how much advice a report shows before the reader asks for more.
	shownAdvice = 2
)

// Report explains a run: findings, what limits it, advice, timelines, source, stalls and figures.
func Report(run *profile.Run) *Display {
	return scalable(run.Program.Name, func(budget float64) page.Stack {
		blocks := page.Stack{heading(run)}
		for _, finding := range run.Findings[:min(len(run.Findings), maxFindings)] {
			blocks = append(blocks, findingCard(finding))
		}
		if more := len(run.Findings) - maxFindings; more > 0 {
			blocks = append(blocks, page.Remark(format.Plural(more, "more finding")+" in run.findings."))
		}
		blocks = append(blocks, page.Lead(advice.Verdict(run)), headline(run))
		cards := adviceCards(run)
		blocks = append(blocks, cards[:min(len(cards), shownAdvice)]...)
		if len(cards) > shownAdvice {
			blocks = append(blocks, page.Fold{Summary: fmt.Sprintf("More advice (%d)", len(cards)-shownAdvice), Blocks: cards[shownAdvice:]})
		}
		return append(blocks, reportTabs(run, budget))
	})
}

func reportTabs(run *profile.Run, budget float64) (tabs page.Tabs) {
	if run.Timed && run.Trace != nil {
		view := timeline.View{Run: run, Trace: run.Trace, Budget: budget}
		tabs = append(tabs, page.Tab{Name: "Timelines", Blocks: allTimelines(view)})
	}
	tabs = append(tabs, page.Tab{Name: "Source", Blocks: sourceBlocks(run)})
	if run.Timed {
		tabs = append(tabs,
			page.Tab{Name: "Stalls", Blocks: page.Stack{stallTable(run), loadTable(run)}},
			page.Tab{Name: "Roofline", Blocks: page.Stack{roofline(run)}})
	}
	return append(tabs, page.Tab{Name: "All figures", Blocks: page.Stack{figureTable(run)}})
}

func heading(run *profile.Run) page.Heading {
	blocks := "blocks"
	if run.Grid.Count() == 1 {
		blocks = "block"
	}
	threads := "threads"
	if run.Block.Count() == 1 {
		threads = "thread"
	}
	return page.Heading{
		Title:  format.Shorten(run.Program.Name, 200),
		Detail: fmt.Sprintf("%s %s of %s %s, simulated on %s", metrics.Shape(run.Grid), blocks, metrics.Shape(run.Block), threads, run.GPU),
	}
}

func headline(run *profile.Run) (tiles page.Tiles) {
	for _, figure := range metrics.Figures() {
		if _, text := figure.Of(run); figure.Headline && text != "" {
			tiles = append(tiles, page.Tile{Label: figure.Name, Value: text, Help: figure.Help})
		}
	}
	return tiles
}

func figureTable(run *profile.Run) *page.Table {
	table := &page.Table{
		Title:   "All figures",
		Columns: []page.Column{{Name: "Figure"}, {Name: "Value", Kind: page.Numbers}, {Name: "Meaning"}, {Name: "Nearest Nsight Compute metric", Kind: page.Aside}},
	}
	for _, figure := range metrics.Figures() {
		if _, text := figure.Of(run); text != "" {
			table.Rows = append(table.Rows, page.Cells(figure.Name, text, figure.Help, figure.Metric))
		}
	}
	return table
}

// Advice ranks what to try.
func Advice(run *profile.Run) []advice.Item { return advice.For(run) }

// AdviceList shows the verdict and the advice.
func AdviceList(run *profile.Run) *Display {
	cards := adviceCards(run)
	if len(cards) == 0 {
		cards = page.Stack{page.Remark("No advice: nothing that warplab looks for takes a noticeable share of this run.")}
	}
	return fixed("Advice for "+run.Program.Name, append(page.Stack{page.Lead(advice.Verdict(run))}, cards...)...)
}

func adviceCards(run *profile.Run) (cards page.Stack) {
	for i, item := range advice.For(run) {
		card := page.Card{Color: chart.Grey, Title: fmt.Sprintf("%d. %s", i+1, item.Title), Body: item.Evidence, Fix: item.Fix}
		if i == 0 {
			card.Color = chart.Orange
		}
		if item.Line.Number > 0 {
			card.Code = []string{metrics.Quote(item.Line)}
		}
		cards = append(cards, card)
	}
	return cards
}

// Finding shows one finding. A report's text contains this display's text.
func Finding(finding profile.Finding) *Display { return fixed("Finding", findingCard(finding)) }

func findingCard(finding profile.Finding) page.Card {
	title, known := map[string]string{"race": "Data race", "uninitialised": "Read of uninitialised memory", "barrier": "Misused barrier"}[finding.Kind]
	if !known {
		title = finding.Kind
	}
	card := page.Card{Color: chart.Vermilion, Title: "Bug: " + strings.ToLower(title), Body: finding.Message}
	if finding.Count > 1 {
		card.Tag = "seen " + format.Plural(finding.Count, "time")
	}
	for _, line := range finding.Lines {
		card.Code = append(card.Code, metrics.Quote(line))
	}
	return card
}
