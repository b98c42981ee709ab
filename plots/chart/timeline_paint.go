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
	strips := make([]draw.Box, len(p.Rows))
	y := 0.0
	for i := range p.Rows {
		row := &p.Rows[i]
		strips[i] = draw.Box{X: p.plot.X, Y: y + row.Gap, W: p.x(p.End) - p.plot.X, H: row.Height - 1}
		y += row.Gap + row.Height
	}
	p.scene.Fill(draw.Faint, strips...)

	weights := make([]float64, p.columns*len(p.Categories))
	total := make([]float64, len(weights))
	for i := range p.Rows {
		clear(weights)
		p.weigh(&p.Rows[i], weights)
		for j, w := range weights {
			total[j] += w
		}
		if !p.Rows[i].Sum {
			p.row(&p.Rows[i], weights, strips[i])
		}
	}
	for i := range p.Rows {
		if p.Rows[i].Sum {
			p.row(&p.Rows[i], total, strips[i])
		}
	}
	for _, accent := range []bool{false, true} {
		for i, category := range p.Categories {
			if category.Accent == accent {
				p.scene.Fill(category.Color, p.boxes[i]...)
			}
		}
	}
	p.scene.Fill(draw.Paper, p.edges...)
	p.labels(strips)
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

// weigh adds each category's mean weight in each column.
func (p *timelinePainter) weigh(row *Row, weights []float64) {
	kinds, perCycle := len(p.Categories), float64(p.columns)/float64(p.To-p.From)
	add := func(start, end int64, category int, weight float64) {
		from, to := float64(max(start, p.From)-p.From)*perCycle, float64(min(end, p.To)-p.From)*perCycle
		for column := int(from); float64(column) < to && column < p.columns && from < to; column++ {
			weights[column*kinds+category] += float64(weight * (min(to, float64(column+1)) - max(from, float64(column))))
		}
	}
	for _, s := range row.Spans {
		add(s.Start, s.Start+s.Cycles, int(s.Category), float64(s.Weight))
	}
	for i, share := range row.Bins {
		if start := p.From + int64(i/kinds)*p.BinWidth; share > 0 {
			add(max(start, p.DetailTo), min(start+p.BinWidth, p.End), i%kinds, float64(share)/255)
		}
	}
}

func (p *timelinePainter) row(row *Row, weights []float64, strip draw.Box) {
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

func (p *timelinePainter) column(row *Row, weights []float64, put func(category int, from, to float64)) {
	filled, largest := 0.0, 0
	for category, weight := range weights {
		if weight > weights[largest] {
			largest = category
		}
		share := weight / float64(row.Full)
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
			put(category, 0, weight/float64(row.Full))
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

func (p *timelinePainter) labels(strips []draw.Box) {
	for i, strip := range strips {
		row, room := &p.Rows[i], float64(timelineLeft-10)
		if row.Group != "" {
			last := i
			for last+1 < len(p.Rows) && p.Rows[last+1].Gap == 0 {
				last++
			}
			p.scene.Text(0, (strip.Y+strips[last].Y+strips[last].H)/2, row.Group, tickStyle.In(draw.Ink))
		}
		if row.Height >= stackedHeight-1 {
			p.scene.Text(p.plot.X-8, strip.Y+strip.H/2, tickStyle.Fit(row.Label, room), tickStyle.At(draw.End))
		}
	}
}
