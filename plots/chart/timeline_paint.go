package chart

import (
	"math"

	"warplab/plots/draw"
)

// timelinePainter sums each row into columns of a pixel or a cycle, whichever
// is wider, and merges equal neighbours. So a picture's size depends on its
// pixels, not on the run.
type timelinePainter struct {
	*Timeline
	scene   *draw.Scene
	plot    draw.Box
	columns int
	boxes   [][]draw.Box // by category
	edges   []draw.Box
}

func newTimelinePainter(t *Timeline, width float64) *timelinePainter {
	plot := draw.Box{X: timelineLeft, W: math.Floor(width - timelineLeft - timelineRight), H: t.rowsHeight()}
	return &timelinePainter{
		Timeline: t, plot: plot, scene: &draw.Scene{Width: width, Height: plot.H + timelineAxis},
		columns: int(min(int64(plot.W), t.To-t.From)), boxes: make([][]draw.Box, len(t.Categories)),
	}
}

func (p *timelinePainter) x(cycle int64) float64 {
	return p.plot.X + p.plot.W*float64(min(max(cycle, p.From), p.To)-p.From)/float64(p.To-p.From)
}

func (p *timelinePainter) paint() *draw.Scene {
	p.axis()
	bands, summed := p.bands(p.columns)
	p.columns = len(bands[0].weights) / len(p.Categories)
	var strips []draw.Box
	for i := range bands {
		b, end := &bands[i], p.DetailTo
		if b.Sum || len(b.Bins) > 0 {
			end = p.End
		}
		strip := draw.Box{X: p.plot.X, Y: b.top, W: p.x(end) - p.plot.X, H: b.Height - 1}
		strips = append(strips, strip)
		p.row(&b.Row, b.weights, strip)
	}
	p.scene.Fill(draw.Faint, strips...)
	for _, accent := range []bool{false, true} {
		for i, category := range p.Categories {
			if category.Accent == accent {
				p.scene.Fill(category.Color, p.boxes[i]...)
			}
		}
	}
	p.scene.Fill(draw.Paper, p.edges...)
	p.labels(bands)
	if summed {
		p.scene.Paragraph(0, "At this scale single warps would be a blur, so each band sums a scheduler's warps.", nameStyle)
	}
	if p.DetailTo < p.End {
		p.scene.Dashes(draw.Ink, 1, draw.Point{X: p.x(p.DetailTo)}, draw.Point{X: p.x(p.DetailTo), Y: p.plot.H})
	}
	return p.scene
}

func (p *timelinePainter) axis() {
	axis := Axis{Min: float64(p.From), Max: float64(p.To), Step: max(roundStep(float64(p.To-p.From)/9), 1)}
	axis.drawAcross(p.scene, p.plot)
	p.scene.Text(0, p.plot.H+13, "cycle", tickStyle)
}

func (p *timelinePainter) row(row *Row, weights []float32, strip draw.Box) {
	kinds, pitch := len(p.Categories), p.plot.W/float64(p.columns)
	last := make([]int, kinds) // the column in which each category's last box ends
	for column := range p.columns {
		// put fills a part of the column, counted from the bottom, to half a pixel.
		put := func(category int, from, to float64) {
			bottom, top := math.Round(2*strip.H*(1-from))/2, math.Round(2*strip.H*(1-min(to, 1)))/2
			box := draw.Box{X: strip.X + float64(column)*pitch, Y: strip.Y + top, W: pitch, H: bottom - top}
			if box.H <= 0 {
				return
			}
			list := p.boxes[category]
			if n := len(list) - 1; column > 0 && last[category] == column && list[n].Y == box.Y && list[n].H == box.H {
				list[n].W += pitch
			} else {
				p.boxes[category] = append(list, box)
			}
			last[category] = column + 1
		}
		p.column(row, weights[column*kinds:][:kinds], put)
	}
	p.divide(row, strip)
}

func (p *timelinePainter) column(row *Row, weights []float32, put func(category int, from, to float64)) {
	filled, largest := 0.0, heaviest(weights)
	for category, weight := range weights {
		share := float64(weight) / float64(row.Full)
		if filled == 0 && share > 0 && row.Visible {
			share = max(share, 1/row.Height)
		}
		if share > 0 && row.Height >= stackedHeight {
			put(category, filled, filled+share)
		}
		filled += share
	}
	if row.Height >= stackedHeight {
		return
	}
	if filled >= 0.5 {
		put(largest, 0, 1)
	}
	for category, weight := range weights {
		if weight > 0 && p.Categories[category].Accent && (category != largest || filled < 0.5) {
			put(category, 0, float64(weight)/float64(row.Full))
		}
	}
}

// divide draws the edges between passes and between tenants.
func (p *timelinePainter) divide(row *Row, strip draw.Box) {
	edge := func(cycle int64) {
		if cycle > p.From && cycle < p.To {
			p.edges = append(p.edges, draw.Box{X: p.x(cycle) - 0.5, Y: strip.Y, W: 1, H: strip.H})
		}
	}
	for _, tenant := range row.Tenants {
		if p.x(tenant.End)-p.x(tenant.Start) >= 2*tickedWidth {
			edge(tenant.Start)
		}
	}
	if p.plot.W*float64(p.Grain) < tickedWidth*float64(p.To-p.From) {
		return
	}
	for _, s := range row.Spans {
		for cycle := s.Start; p.Categories[s.Category].Ticked && cycle <= s.Start+s.Cycles; cycle += p.Grain {
			edge(cycle)
		}
	}
}

func (p *timelinePainter) labels(bands []band) {
	for i, b := range bands {
		if b.Group != "" {
			last := i
			for last+1 < len(bands) && bands[last+1].Gap == 0 {
				last++
			}
			p.scene.Text(0, (b.top+bands[last].top+bands[last].Height)/2, b.Group, tickStyle.In(draw.Ink))
		}
		if b.Height >= stackedHeight-1 {
			p.scene.Text(p.plot.X-8, b.top+b.Height/2, tickStyle.Fit(b.Label, timelineLeft-10), tickStyle.At(draw.End))
		}
	}
}
