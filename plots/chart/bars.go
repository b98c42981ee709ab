package chart

import (
	"math"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"warplab/plots/draw"
	"warplab/plots/format"
)

// Bars is a bar chart, with a group of bars for each category.
type Bars struct {
	Title      string // of the categories
	Categories []string
	Value      Axis
	Series     []Series
}

// barLayout is what the still picture and the live one share.
type barLayout struct {
	names               names
	value               Axis
	sideways, labelled  bool
	height, left, right float64
}

func (c *Bars) layout() barLayout {
	var values [][]float64
	for _, s := range c.Series {
		values = append(values, s.Y)
	}
	l := barLayout{names: names{c.Title, c.Categories}, value: c.Value.fitted(true, 6, values...), height: 320, right: 12}
	groups, bars := float64(len(c.Categories)), float64(len(c.Categories)*len(c.Series))
	l.left, l.labelled = l.value.labelWidth()+14, bars*(l.value.labelWidth()+28) < 700
	// Bars lie on their side when their names would not fit under them.
	if l.sideways = groups*(l.names.labelWidth()+8) > 700 && l.names.labelWidth() > 30 && bars <= 80; l.sideways {
		l.height, l.labelled = marginTop+marginBottom+16*bars+8*groups, true
		l.left, l.right = l.names.labelWidth()+14, l.value.labelWidth()+40
	}
	return l
}

// Draw makes the still picture.
func (c *Bars) Draw(width float64) *draw.Scene {
	l := c.layout()
	s := &draw.Scene{Width: width, Height: l.height}
	plot := draw.Box{X: l.left, Y: marginTop, W: width - l.left - l.right, H: l.height - marginTop - marginBottom}
	if l.sideways {
		l.value.drawAcross(s, plot)
		l.names.drawDown(s, plot)
	} else {
		l.value.drawUp(s, plot)
		l.names.drawAcross(s, plot)
	}
	pitch := 1 / float64(len(c.Categories))
	thickness := min(0.7*pitch/float64(len(c.Series)), 0.12)
	if l.sideways {
		thickness = 0.7 * pitch / float64(len(c.Series))
	}
	for j, series := range c.Series {
		for i, v := range series.Y {
			if finite(v) {
				along := (float64(i)+0.5)*pitch + (float64(j)-float64(len(c.Series))/2)*thickness
				l.drawBar(s, plot, along, thickness, v, series.Color)
			}
		}
	}
	return s
}

// drawBar takes the bar's place and thickness as shares of the category axis.
func (l *barLayout) drawBar(s *draw.Scene, plot draw.Box, along, thickness, v float64, color draw.Color) {
	base, end := 0.0, l.value.share(v)
	if !l.value.Log {
		base = l.value.share(0)
	}
	far, length := max(base, end), math.Abs(end-base)
	box := draw.Box{X: plot.X + along*plot.W, Y: plot.Y + (1-far)*plot.H, W: max(thickness*plot.W, 1), H: length * plot.H}
	label, anchor := draw.Point{X: box.X + box.W/2, Y: box.Y - 9}, draw.Middle
	if l.sideways {
		box = draw.Box{X: plot.X + (far-length)*plot.W, Y: plot.Y + along*plot.H, W: length * plot.W, H: thickness * plot.H}
		label, anchor = draw.Point{X: box.X + box.W + 5, Y: box.Y + box.H/2}, draw.Start
	}
	s.Fill(color, box)
	if l.labelled {
		s.Text(label.X, label.Y, format.Number(v), tickStyle.At(anchor))
	}
}

// Live builds the ECharts options.
func (c *Bars) Live() Live {
	l := c.layout()
	bar := charts.NewBar()
	x, y, position := l.names.across(), l.value.up(), "top"
	if l.sideways {
		x, y, position = l.value.across(), l.names.down(), "right"
	} else {
		bar.SetXAxis(c.Categories)
	}
	bar.SetGlobalOptions(charts.WithXAxisOpts(x), charts.WithYAxisOpts(y), gridOption(l.left, marginTop, l.right, marginBottom),
		charts.WithTooltipOpts(opts.Tooltip{Trigger: "axis", AxisPointer: &opts.AxisPointer{Type: "shadow"}}))
	for _, s := range c.Series {
		data := make([]opts.BarData, len(s.Y))
		for i, v := range s.Y {
			data[i].Value = jsonNumber(v)
			if l.labelled && finite(v) {
				data[i].Label = &opts.Label{Show: opts.Bool(true), Position: position, Formatter: format.Number(v)}
			}
		}
		bar.AddSeries(s.Name, data, charts.WithItemStyleOpts(opts.ItemStyle{Color: string(s.Color)}),
			charts.WithBarChartOpts(opts.BarChart{BarGap: "0%", BarCategoryGap: "30%"}))
	}
	return Live{Kind: "plot", Height: l.height, Option: options(bar)}
}
