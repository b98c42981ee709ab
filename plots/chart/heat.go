package chart

import (
	"math"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"warplab/plots/draw"
	"warplab/plots/format"
)

// Heat is a heat map.
type Heat struct {
	XTitle, YTitle string
	Columns, Rows  []string
	Values         [][]float64 // by row, then column
}

// viridis runs from dark to light, so it reads in grey and with any kind of colour blindness.
var viridis = [...]draw.Color{"#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725"}

const (
	heatShades = 48
	scaleWidth = 14
)

func heatColor(share float64) draw.Color {
	at := math.Round(share*heatShades) / heatShades * float64(len(viridis)-1)
	i := min(int(at), len(viridis)-2)
	return viridis[i].Mix(viridis[i+1], at-float64(i))
}

type heatLayout struct {
	x, y                names
	low, high           float64
	height, left, right float64
	labelled            bool
}

func (c *Heat) layout() heatLayout {
	l := heatLayout{x: names{c.XTitle, c.Columns}, y: names{c.YTitle, c.Rows}}
	l.low, l.high, _ = Extent(c.Values...)
	label := max(tickStyle.Width(format.Number(l.low)), tickStyle.Width(format.Number(l.high)), 28)
	l.height = marginTop + marginBottom + min(max(34*float64(len(c.Rows)), 140), 440)
	l.left, l.right = l.y.labelWidth()+14, max(label, scaleWidth)+28
	l.labelled = len(c.Rows) <= 24 && float64(len(c.Columns))*(label+8) < 780-l.left-l.right
	return l
}

func (l *heatLayout) share(v float64) float64 {
	if l.high == l.low {
		return 0.5
	}
	return (v - l.low) / (l.high - l.low)
}

// Draw makes the still picture.
func (c *Heat) Draw(width float64) *draw.Scene {
	l := c.layout()
	s := &draw.Scene{Width: width, Height: l.height}
	plot := draw.Box{X: l.left, Y: marginTop, W: width - l.left - l.right, H: l.height - marginTop - marginBottom}
	l.x.drawAcross(s, plot)
	l.y.drawDown(s, plot)
	w, h := plot.W/float64(len(c.Columns)), plot.H/float64(len(c.Rows))
	for row, values := range c.Values {
		for column, v := range values {
			if !finite(v) {
				continue
			}
			cell, color := draw.Box{X: plot.X + float64(column)*w, Y: plot.Y + float64(row)*h, W: w, H: h}, heatColor(l.share(v))
			s.Fill(color, cell)
			if l.labelled {
				s.Text(cell.X+w/2, cell.Y+h/2, format.Number(v), tickStyle.In(color.Contrast()).At(draw.Middle))
			}
		}
	}
	centre, shade := width-l.right/2, (plot.H-40)/(heatShades+1)
	for i := 0.0; i <= heatShades; i++ {
		s.Fill(heatColor(1-i/heatShades), draw.Box{X: centre - scaleWidth/2, Y: plot.Y + 20 + i*shade, W: scaleWidth, H: shade})
	}
	s.Text(centre, plot.Y+8, format.Number(l.high), tickStyle.At(draw.Middle))
	s.Text(centre, plot.Y+plot.H-8, format.Number(l.low), tickStyle.At(draw.Middle))
	return s
}

// Live builds the ECharts options. A cell is its column, its row, its value,
// its share of the scale, its label and that label's colour. The colour follows
// the share, because go-echarts holds a scale's bounds as float32.
func (c *Heat) Live() Live {
	l := c.layout()
	var data []opts.HeatMapData
	for row, values := range c.Values {
		for column, v := range values {
			if share := l.share(v); finite(v) {
				data = append(data, opts.HeatMapData{Value: []any{column, row, v, float32(share), format.Number(v), heatColor(share).Contrast()}})
			}
		}
	}
	var colors []string
	for _, color := range viridis {
		colors = append(colors, string(color))
	}
	heat := charts.NewHeatMap()
	x := l.x.across()
	x.Data = c.Columns
	heat.SetXAxis(c.Columns).AddSeries("", data, charts.WithLabelOpts(opts.Label{Show: opts.Bool(l.labelled)}))
	heat.SetGlobalOptions(charts.WithXAxisOpts(x), charts.WithYAxisOpts(l.y.down()), gridOption(l.left, marginTop, l.right, marginBottom),
		charts.WithVisualMapOpts(opts.VisualMap{
			Type: "continuous", Max: 1, Dimension: "3", Right: "0", Top: "middle",
			Text: []string{format.Number(l.high), format.Number(l.low)}, InRange: &opts.VisualMapInRange{Color: colors},
		}))
	return Live{Kind: "heat", Height: l.height, Option: options(heat)}
}
