// Package chart holds the data of each kind of chart. From that one copy a
// chart draws a still picture, and builds the ECharts options of its live view.
package chart

import (
	"math"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"warplab/plots/draw"
)

// Chart is a plot without its title and legend.
type Chart interface {
	// Draw makes the still picture.
	Draw(width float64) *draw.Scene
	// Live is what the browser code needs.
	Live() Live
}

// Live is sent to the browser as JSON. web/src/data.ts describes it too.
type Live struct {
	Kind     string         `json:"kind"`
	Height   float64        `json:"height"`
	Option   map[string]any `json:"option,omitempty"`
	Timeline *liveTimeline  `json:"timeline,omitempty"`
	SVG      string         `json:"svg,omitempty"`
	Steps    []string       `json:"steps,omitempty"`
}

// Category is one entry of a legend.
type Category struct {
	Name  string     `json:"name"`
	Color draw.Color `json:"color"`
	Dark  draw.Color `json:"dark,omitempty"` // replaces Color on a dark page
	// Ticked spans of a timeline are split into their cycles or passes, where there is room.
	Ticked bool `json:"ticked,omitempty"`
	// Accent keeps a rare category in sight in a timeline's thin rows.
	Accent bool `json:"accent,omitempty"`
}

// Okabe and Ito's colours, which colour-blind readers can tell apart, and a grey.
const (
	Blue      draw.Color = "#0072b2"
	Orange    draw.Color = "#e69f00"
	Green     draw.Color = "#009e73"
	Vermilion draw.Color = "#d55e00"
	Sky       draw.Color = "#56b4e9"
	Pink      draw.Color = "#cc79a7"
	Yellow    draw.Color = "#e6d45a"
	Grey      draw.Color = "#8c959f"
)

// Palette is the colour of the i-th series. After eight they come round again, paler.
func Palette(i int) draw.Color {
	colors := [...]draw.Color{Blue, Orange, Green, Pink, Sky, Vermilion, Yellow, Grey}
	return colors[i%len(colors)].Mix(draw.Paper, 0.45*float64(i/len(colors)%2))
}

var (
	tickStyle = draw.Style{Size: 11, Color: draw.Muted}
	nameStyle = draw.Style{Size: 12, Color: draw.Muted}
)

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// jsonNumber is v, or what ECharts takes for a gap.
func jsonNumber(v float64) any {
	if finite(v) {
		return v
	}
	return "-"
}

// gridOption places the plot inside its margins.
func gridOption(left, top, right, bottom float64) charts.GlobalOpts {
	px := func(v float64) string { return strconv.Itoa(int(v)) }
	return charts.WithGridOpts(opts.Grid{Left: px(left), Top: px(top), Right: px(right), Bottom: px(bottom)})
}

// options finishes a go-echarts chart. Its own renderer is never used: that
// loads ECharts from the network and lets text through as code.
func options(c interface {
	Validate()
	JSON() map[string]any
}) map[string]any {
	c.Validate()
	option := c.JSON()
	for _, part := range []string{"title", "legend", "toolbox"} { // the page draws these
		delete(option, part)
	}
	return option
}
