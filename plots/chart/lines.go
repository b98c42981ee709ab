package chart

import (
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"warplab/plots/draw"
)

// Stroke is how a line is drawn.
type Stroke uint8

// The strokes.
const (
	Dotted Stroke = iota // solid, with a dot on each point if there are few
	Solid
	Dashed
	Marker // large dots and no line
)

// Series is one line, or one set of bars. A value that is not finite leaves a gap.
type Series struct {
	Name   string
	Color  draw.Color
	X, Y   []float64
	Stroke Stroke
}

// radius is the size of the series' dots, or 0.
func (s *Series) radius() float64 {
	switch {
	case s.Stroke == Marker:
		return 6
	case s.Stroke == Dotted && len(s.Y) <= 80:
		return 3
	}
	return 0
}

// Legend names the series.
func Legend(series []Series) (legend []Category) {
	for _, s := range series {
		if s.Name != "" {
			legend = append(legend, Category{Name: s.Name, Color: s.Color})
		}
	}
	return legend
}

// Lines is a line chart.
type Lines struct {
	X, Y   Axis
	Series []Series
	Height float64
}

func (c *Lines) axes() (x, y Axis) {
	var xs, ys [][]float64
	for _, s := range c.Series {
		xs, ys = append(xs, s.X), append(ys, s.Y)
	}
	// Start from 0 unless that would flatten the lines.
	low, high, _ := Extent(ys...)
	return c.X.fitted(false, 9, xs...), c.Y.fitted(high-low > 0.05*max(high, -low) || low == high, 6, ys...)
}

func margins(x, y Axis) (left, right float64) {
	return y.labelWidth() + 14, x.labelWidth()/2 + 8
}

// Draw makes the still picture.
func (c *Lines) Draw(width float64) *draw.Scene {
	s := &draw.Scene{Width: width, Height: c.Height}
	x, y := c.axes()
	left, right := margins(x, y)
	plot := draw.Box{X: left, Y: marginTop, W: width - left - right, H: c.Height - marginTop - marginBottom}
	y.drawUp(s, plot)
	x.drawAcross(s, plot)
	for _, series := range c.Series {
		var run []draw.Point
		for i := range series.Y {
			if !finite(series.X[i]) || !finite(series.Y[i]) {
				series.draw(s, run)
				run = nil
				continue
			}
			run = append(run, draw.Point{X: plot.X + x.share(series.X[i])*plot.W, Y: plot.Y + (1-y.share(series.Y[i]))*plot.H})
		}
		series.draw(s, run)
	}
	return s
}

// draw draws a run of points between gaps.
func (s *Series) draw(scene *draw.Scene, run []draw.Point) {
	switch {
	case len(run) == 0:
		return
	case s.Stroke == Marker:
	case len(run) == 1:
		scene.Dots(s.Color, 2, run...)
	case s.Stroke == Dashed:
		scene.Dashes(s.Color, 2, run...)
	default:
		scene.Line(s.Color, 2, run...)
	}
	if radius := s.radius(); radius > 0 {
		scene.Dots(s.Color, radius, run...)
	}
}

// Live builds the ECharts options.
func (c *Lines) Live() Live {
	x, y := c.axes()
	left, right := margins(x, y)
	line := charts.NewLine()
	line.SetGlobalOptions(charts.WithXAxisOpts(x.across()), charts.WithYAxisOpts(y.up()),
		gridOption(left, marginTop, right, marginBottom), charts.WithTooltipOpts(opts.Tooltip{Trigger: "axis"}))
	for _, s := range c.Series {
		data := make([]opts.LineData, len(s.Y))
		for i := range data {
			data[i].Value = [2]any{jsonNumber(s.X[i]), jsonNumber(s.Y[i])}
		}
		line.AddSeries(s.Name, data,
			charts.WithLineChartOpts(opts.LineChart{Symbol: "circle", SymbolSize: max(2*s.radius(), 4), ShowSymbol: opts.Bool(s.radius() > 0)}),
			charts.WithLineStyleOpts(opts.LineStyle{Width: 2, Type: map[Stroke]string{Dashed: "dashed"}[s.Stroke]}),
			charts.WithItemStyleOpts(opts.ItemStyle{Color: string(s.Color)}))
	}
	return Live{Kind: "plot", Height: c.Height, Option: options(line)}
}
