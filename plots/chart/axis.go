package chart

import (
	"math"

	"github.com/go-echarts/go-echarts/v2/opts"

	"warplab/plots/draw"
	"warplab/plots/format"
)

// Axis is a numeric axis. Its range is the data's, rounded outwards, unless Max is above Min.
type Axis struct {
	Name     string
	Log      bool
	Min, Max float64
	Step     float64 // between ticks; 0 to choose one
}

// fitted gives the axis a range and a step for the values. zero keeps 0 in
// sight, so that heights can be compared.
func (a Axis) fitted(zero bool, ticks float64, values ...[]float64) Axis {
	if a.Max > a.Min {
		if a.Step == 0 {
			a.Step = roundStep((a.Max - a.Min) / ticks)
		}
		return a
	}
	low, high, whole := Extent(values...)
	if a.Log {
		if low <= 0 {
			low, high = 1, max(high, 10)
		}
		a.Min = math.Pow10(int(math.Floor(math.Log10(low) + 1e-9)))
		a.Max = max(math.Pow10(int(math.Ceil(math.Log10(high)-1e-9))), 10*a.Min)
		return a
	}
	if zero {
		low, high = min(low, 0), max(high, 0)
	}
	if size := math.Abs(high); high-low <= 1e-12*size {
		low, high = low-size/2, high+max(size/2, 1)
	}
	if a.Step = roundStep((high - low) / ticks); whole {
		a.Step = max(a.Step, 1)
	}
	a.Min, a.Max = math.Floor(low/a.Step)*a.Step, math.Ceil(high/a.Step)*a.Step
	return a
}

// Extent gives the least and the greatest finite value, and whether all are whole.
func Extent(values ...[]float64) (low, high float64, whole bool) {
	low, high, whole = math.Inf(1), math.Inf(-1), true
	for _, list := range values {
		for _, v := range list {
			if finite(v) {
				low, high, whole = min(low, v), max(high, v), whole && v == math.Trunc(v)
			}
		}
	}
	if low > high {
		return 0, 0, true
	}
	return low, high, whole
}

// roundStep rounds up to 1, 2 or 5 times a power of ten.
func roundStep(least float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*unit >= least {
			return factor * unit
		}
	}
	return 10 * unit
}

// share is how far along the axis a value lies.
func (a Axis) share(v float64) float64 {
	if a.Log {
		return math.Log(v/a.Min) / math.Log(a.Max/a.Min)
	}
	return (v - a.Min) / (a.Max - a.Min)
}

func (a Axis) ticks() (ticks []float64) {
	if a.Log {
		low, high := int(math.Round(math.Log10(a.Min))), int(math.Round(math.Log10(a.Max)))
		for power := low; power <= high; power += 1 + (high-low)/9 {
			ticks = append(ticks, math.Pow10(power))
		}
		return ticks
	}
	for i := math.Ceil(a.Min/a.Step - 1e-9); i <= a.Max/a.Step+1e-9; i++ {
		ticks = append(ticks, i*a.Step)
	}
	return ticks
}

func tickLabel(v float64) string { return format.Digits(v, 13) }

// labelWidth is the room that the widest tick label takes.
func (a Axis) labelWidth() (widest float64) {
	for _, tick := range a.ticks() {
		widest = max(widest, tickStyle.Width(tickLabel(tick)))
	}
	return widest
}

// drawAcross draws the axis under a plot, with its grid lines.
func (a Axis) drawAcross(s *draw.Scene, plot draw.Box) {
	free := math.Inf(-1)
	for _, tick := range a.ticks() {
		x, label := plot.X+a.share(tick)*plot.W, tickLabel(tick)
		s.Fill(draw.Faint, draw.Box{X: x, Y: plot.Y, W: 1, H: plot.H})
		if half := tickStyle.Width(label) / 2; x-half > free && x+half <= s.Width {
			s.Text(x, plot.Y+plot.H+13, label, tickStyle.At(draw.Middle))
			free = x + half + 6
		}
	}
	drawNameAcross(s, plot, a.Name)
}

// drawUp draws the axis left of a plot, with its grid lines.
func (a Axis) drawUp(s *draw.Scene, plot draw.Box) {
	for _, tick := range a.ticks() {
		y := plot.Y + (1-a.share(tick))*plot.H
		s.Fill(draw.Faint, draw.Box{X: plot.X, Y: y, W: plot.W, H: 1})
		s.Text(plot.X-8, y, tickLabel(tick), tickStyle.At(draw.End))
	}
	drawNameUp(s, plot, a.Name)
}

func drawNameAcross(s *draw.Scene, plot draw.Box, name string) {
	s.Fill(draw.Rule, draw.Box{X: plot.X, Y: plot.Y + plot.H, W: plot.W, H: 1})
	s.Text(plot.X+plot.W/2, plot.Y+plot.H+33, nameStyle.Fit(name, plot.W), nameStyle.At(draw.Middle))
}

// drawNameUp puts an upright axis's name above it, where it reads without turning the head.
func drawNameUp(s *draw.Scene, plot draw.Box, name string) {
	s.Text(plot.X, plot.Y-24, nameStyle.Fit(name, plot.W), nameStyle)
}

// The margins of a plot with two axes.
const (
	marginTop    = 34
	marginBottom = 44
)

func (a Axis) echartsType() string {
	if a.Log {
		return "log"
	}
	return "value"
}

func (a Axis) across() opts.XAxis {
	return opts.XAxis{Type: a.echartsType(), Name: a.Name, Min: a.Min, Max: a.Max, MinInterval: a.Step, MaxInterval: a.Step}
}

func (a Axis) up() opts.YAxis {
	return opts.YAxis{Type: a.echartsType(), Name: a.Name, Min: a.Min, Max: a.Max, MinInterval: a.Step, MaxInterval: a.Step,
		AxisLabel: &opts.AxisLabel{}}
}

// names is an axis of categories.
type names struct {
	title  string
	labels []string
}

const maxNameWidth = 320

func (n names) labelWidth() (widest float64) {
	for _, label := range n.labels {
		widest = max(widest, tickStyle.Width(label))
	}
	return min(1.15*widest, maxNameWidth) // a browser's font may be wider
}

func (n names) drawAcross(s *draw.Scene, plot draw.Box) {
	pitch := plot.W / float64(len(n.labels))
	for i := 0; i < len(n.labels); i += int(math.Ceil((n.labelWidth() + 6) / pitch)) {
		s.Text(plot.X+(float64(i)+0.5)*pitch, plot.Y+plot.H+13, tickStyle.Fit(n.labels[i], maxNameWidth), tickStyle.At(draw.Middle))
	}
	drawNameAcross(s, plot, n.title)
}

// drawDown puts the first category at the top.
func (n names) drawDown(s *draw.Scene, plot draw.Box) {
	pitch := plot.H / float64(len(n.labels))
	for i := 0; i < len(n.labels); i += int(math.Ceil(13 / pitch)) {
		s.Text(plot.X-8, plot.Y+(float64(i)+0.5)*pitch, tickStyle.Fit(n.labels[i], maxNameWidth), tickStyle.At(draw.End))
	}
	drawNameUp(s, plot, n.title)
}

func (n names) across() opts.XAxis {
	return opts.XAxis{Type: "category", Name: n.title, AxisLabel: &opts.AxisLabel{Show: opts.Bool(true), Width: maxNameWidth, Overflow: "truncate"}}
}

func (n names) down() opts.YAxis {
	return opts.YAxis{Type: "category", Name: n.title, Data: n.labels, Inverse: opts.Bool(true),
		AxisLabel: &opts.AxisLabel{Width: maxNameWidth, Overflow: "truncate"}}
}

// PowerOfTwoStep divides a range into at most four steps, for things that come in powers of two.
func PowerOfTwoStep(span float64) float64 { return math.Exp2(math.Ceil(math.Log2(span / 4))) }
