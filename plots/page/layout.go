package page

import (
	"slices"

	"warplab/plots/draw"
)

// Stack is blocks from top to bottom.
type Stack []Block

func (blocks Stack) html(w *htmlWriter) {
	for _, b := range blocks {
		b.html(w)
	}
}

func (blocks Stack) text(w *textWriter) {
	for _, b := range blocks {
		b.text(w)
		w.gap()
	}
}

func (blocks Stack) draw(s *draw.Scene) {
	for i, b := range blocks {
		if i > 0 {
			s.Height += blockGap
		}
		b.draw(s)
	}
}

// Columns is blocks side by side, where the page is wide enough.
type Columns []Block

func (blocks Columns) html(w *htmlWriter) {
	w.printf(`<div class="wl-columns">`)
	Stack(blocks).html(w.within(columnWidth(w.width, len(blocks))))
	w.printf(`</div>`)
}

func (blocks Columns) text(w *textWriter) { Stack(blocks).text(w) }

func (blocks Columns) draw(s *draw.Scene) {
	top, width := s.Height, columnWidth(s.Width, len(blocks))
	for i, b := range blocks {
		column := &draw.Scene{Width: width}
		b.draw(column)
		s.Place(float64(i)*(width+columnGap), top, column)
	}
}

const columnGap = 20

func columnWidth(width float64, columns int) float64 {
	return float64(int(width+columnGap)/columns - columnGap)
}

// Tab is one view of several.
type Tab struct {
	Name   string
	Blocks Stack
}

// Tabs shows one view at a time. Where scripts do not run, all of them show.
type Tabs []Tab

func (tabs Tabs) html(w *htmlWriter) {
	w.scripted = true
	w.printf(`<div class="wl-tabs">`)
	for _, tab := range tabs {
		w.printf(`<div class="wl-tab" data-name="%s">`, tab.Name)
		tab.Blocks.html(w)
		w.printf(`</div>`)
	}
	w.printf(`</div>`)
}

func (tabs Tabs) text(w *textWriter) { tabs.all().text(w) }
func (tabs Tabs) draw(s *draw.Scene) { tabs.all().draw(s) }

func (tabs Tabs) all() (blocks Stack) {
	for _, tab := range tabs {
		blocks = append(blocks, tab.Blocks...)
	}
	return blocks
}

// Fold hides blocks behind a line that opens them. A picture leaves them out.
type Fold struct {
	Summary string
	Blocks  Stack
}

func (f Fold) html(w *htmlWriter) {
	w.printf(`<details><summary>%s</summary>`, f.Summary)
	f.Blocks.html(w)
	w.printf(`</details>`)
}

func (f Fold) text(w *textWriter) { f.Blocks.text(w) }
func (f Fold) draw(s *draw.Scene) { s.Height -= blockGap }

// Glance is what a reader sees before any click: of any tabs, the first.
func (blocks Stack) Glance() (shown Stack) {
	for _, b := range blocks {
		switch b := b.(type) {
		case Tabs:
			shown = append(shown, b[0].Blocks.Glance()...)
		default:
			shown = append(shown, b)
		}
	}
	return shown
}

// HasChart reports whether any of the blocks, outside tabs and folds, is a chart.
func (blocks Stack) HasChart() bool {
	return slices.ContainsFunc(blocks, func(b Block) bool {
		columns, _ := b.(Columns)
		_, figure := b.(Figure)
		return figure || Stack(columns).HasChart()
	})
}
