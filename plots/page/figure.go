package page

import (
	"encoding/base64"

	"warplab/plots/chart"
	"warplab/plots/draw"
)

// Figure is a chart with its title and legend.
type Figure struct {
	Title  string
	Help   string // how to read it
	Hint   string // how to use it, shown only when it is live
	Scope  string // what the picture leaves out
	Legend []chart.Category
	Chart  chart.Chart
	// Summary says in words what the chart shows, for terminals and screen readers.
	Summary string
	// Data, if set, stands in for the chart in text.
	Data *Table
}

// vectorDetail is the most shapes that a still picture in HTML has as SVG; a PNG is smaller beyond it.
const vectorDetail = 1500

func still(scene *draw.Scene, title string) (kind string, picture []byte) {
	if scene.Detail() <= vectorDetail {
		return "svg+xml", scene.SVG(title)
	}
	return "png", scene.PNG(1)
}

// html holds a still picture, which the script replaces. An untrusted notebook
// runs no script and shows no inline SVG, but it keeps an image with a data URL.
func (f Figure) html(w *htmlWriter) {
	w.printf(`<div class="wl-figure">`)
	if f.Title != "" {
		w.printf(`<div class="wl-title" style="margin-top:12px"><b>%s</b></div>`, f.Title)
	}
	if f.Help != "" {
		w.printf(`<div class="wl-muted">%s <span class="wl-hint" style="display:none">%s</span></div>`, f.Help, f.Hint)
	}
	w.printf(`<div class="wl-legend">`)
	for _, c := range f.Legend {
		w.printf(`<span style="display:inline-block;margin-right:12px"><span class="wl-swatch" style="color:%s" data-dark="%s">■</span> %s</span> `,
			string(c.Color), string(c.Dark), c.Name)
	}
	kind, picture := still(f.Chart.Draw(w.width), f.Title)
	w.printf(`</div><div class="wl-chart"><img alt="%s" style="max-width:98%%;padding:4px;background-color:#ffffff" src="data:image/%s;base64,`, f.words(), kind)
	w.WriteString(base64.StdEncoding.EncodeToString(picture))
	w.printf(`"></div>`)
	if f.Scope != "" {
		Remark(f.Scope).html(w)
	}
	w.printf(`</div>`)
	w.charts, w.scripted = append(w.charts, f.Chart.Live()), true
}

func (f Figure) words() string {
	if f.Title == "" || f.Summary == "" {
		return f.Title + f.Summary
	}
	return f.Title + ": " + f.Summary
}

func (f Figure) text(w *textWriter) {
	w.line(f.words())
	if f.Data != nil {
		f.Data.text(w)
	}
}

func (f Figure) draw(s *draw.Scene) {
	s.Paragraph(0, f.Title, titleStyle)
	s.Paragraph(0, f.Help, smallStyle)
	f.drawLegend(s)
	s.Place(0, s.Height+4, f.Chart.Draw(s.Width))
	s.Paragraph(0, f.Scope, smallStyle)
}

func (f Figure) drawLegend(s *draw.Scene) {
	const line, swatch = 19, 10
	style, x := draw.Style{Size: 12}, s.Width
	for _, c := range f.Legend {
		name := style.Fit(c.Name, s.Width-2*swatch)
		width := swatch + 5 + style.Width(name)
		if x+width > s.Width {
			x, s.Height = 0, s.Height+line
		}
		s.Fill(c.Color, draw.Box{X: x, Y: s.Height - 13, W: swatch, H: swatch})
		s.Text(x+swatch+5, s.Height-8, name, style)
		x += width + 14
	}
}
