// Package page lays out a display as a list of blocks. Each block writes itself
// as HTML and as text, and draws itself, so the three forms never disagree.
package page

import (
	"strings"

	"warplab/plots/draw"
)

// Block is one part of a page.
type Block interface {
	html(w *htmlWriter)
	text(w *textWriter)
	// draw adds the block at the bottom of a scene.
	draw(s *draw.Scene)
}

var (
	titleStyle = draw.Style{Size: 14, Bold: true}
	bodyStyle  = draw.Style{Size: 13}
	smallStyle = draw.Style{Size: 12, Color: draw.Muted}
	codeStyle  = draw.Style{Size: 12, Mono: true}
)

// blockGap is the space under each block of a picture.
const blockGap = 14

// Heading names a page.
type Heading struct{ Title, Detail string }

func (h Heading) html(w *htmlWriter) {
	w.printf(`<div class="wl-heading"><b style="font-size:18px">%s</b> <span class="wl-muted">%s</span></div>`, h.Title, h.Detail)
}

func (h Heading) text(w *textWriter) {
	if h.Detail == "" {
		w.line(h.Title)
		return
	}
	w.line(h.Title + ": " + h.Detail)
}

func (h Heading) draw(s *draw.Scene) {
	s.Paragraph(0, h.Title, draw.Style{Size: 18, Bold: true})
	s.Paragraph(0, h.Detail, smallStyle)
}

// Lead is the sentence that matters most.
type Lead string

func (l Lead) html(w *htmlWriter) {
	w.printf(`<div class="wl-lead" style="font-size:15px;margin:8px 0">%s</div>`, string(l))
}
func (l Lead) text(w *textWriter) { w.line(string(l)) }
func (l Lead) draw(s *draw.Scene) { s.Paragraph(0, string(l), draw.Style{Size: 15}) }

// Remark is small print.
type Remark string

func (r Remark) html(w *htmlWriter) { w.printf(`<div class="wl-muted">%s</div>`, string(r)) }
func (r Remark) text(w *textWriter) { w.line(string(r)) }
func (r Remark) draw(s *draw.Scene) { s.Paragraph(0, string(r), smallStyle) }

// Tile is a headline figure.
type Tile struct{ Label, Value, Help string }

// Tiles is a row of headline figures.
type Tiles []Tile

func (t Tiles) html(w *htmlWriter) {
	w.printf(`<div class="wl-tiles">`)
	for _, tile := range t {
		w.printf(`<div class="wl-tile" title="%s" style="display:inline-block;padding:6px 10px">`+
			`<b style="font-size:16px;white-space:nowrap">%s</b><div class="wl-muted">%s</div></div>`, tile.Help, tile.Value, tile.Label)
	}
	w.printf(`</div>`)
}

func (t Tiles) text(w *textWriter) {
	var rows [][]string
	for _, tile := range t {
		rows = append(rows, []string{"  " + tile.Label, tile.Value})
	}
	w.grid(rows, []bool{false, true})
}

func (t Tiles) draw(s *draw.Scene) {
	const height, gap = 52, 8
	across := len(t)
	if across > 5 {
		across = min((across+1)/2, 5)
	}
	pitch, top := (s.Width+gap)/float64(across), s.Height
	for i, tile := range t {
		box := draw.Box{X: float64(i%across) * pitch, Y: top + float64(i/across)*(height+gap), W: pitch - gap, H: height}
		s.Fill(draw.Faint, box)
		s.Text(box.X+12, box.Y+18, tile.Value, draw.Style{Size: 18, Bold: true})
		s.Text(box.X+12, box.Y+38, smallStyle.Fit(tile.Label, box.W-16), smallStyle)
		s.Height = box.Y + height
	}
}

// Card is a finding or a piece of advice, with a stripe of colour.
type Card struct {
	Color draw.Color
	Title string
	Tag   string   // small, beside the title
	Code  []string // the lines that it is about
	Body  string
	Fix   string
}

func (c Card) html(w *htmlWriter) {
	w.printf(`<div class="wl-card" style="border-left:4px solid %s;padding:6px 12px;margin:8px 0"><b>%s</b> <span class="wl-muted">%s</span>`,
		string(c.Color), c.Title, c.Tag)
	for _, line := range c.Code {
		w.printf(`<div><code>%s</code></div>`, line)
	}
	w.printf(`<div style="white-space:pre-wrap">%s</div>`, c.Body)
	if c.Fix != "" {
		w.printf(`<div><b>Try:</b> %s</div>`, c.Fix)
	}
	w.printf(`</div>`)
}

func (c Card) text(w *textWriter) {
	if c.Tag == "" {
		w.line(c.Title)
	} else {
		w.line(c.Title + " (" + c.Tag + ")")
	}
	for _, line := range c.Code {
		w.line("    " + line)
	}
	for line := range strings.SplitSeq(c.Body, "\n") {
		w.line("  " + line)
	}
	if c.Fix != "" {
		w.line("  Try: " + c.Fix)
	}
}

func (c Card) draw(s *draw.Scene) {
	const indent = 16
	top := s.Height
	s.Paragraph(indent, c.Title, draw.Style{Size: 13, Bold: true})
	s.Text(s.Width, top+9, c.Tag, smallStyle.At(draw.End))
	s.Paragraph(indent, strings.Join(c.Code, "\n"), codeStyle.In(draw.Muted))
	s.Paragraph(indent, c.Body, bodyStyle)
	if c.Fix != "" {
		s.Paragraph(indent, "Try: "+c.Fix, bodyStyle)
	}
	s.Fill(c.Color, draw.Box{Y: top, W: 4, H: s.Height - top})
}
