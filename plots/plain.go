package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"warplab/plots/chart"
	"warplab/plots/format"
	"warplab/plots/page"
)

// Labels names a chart and its axes.
type Labels struct {
	Title, X, Y string
	LogX, LogY  bool
}

// Series is one line, or one set of bars. A NaN leaves a gap.
type Series struct {
	Name string
	X    []float64 // of a line; nil counts from 0
	Y    []float64
}

// The limits of a chart of users' numbers.
const (
	maxSeries = 16
	maxPoints = 100_000
	maxDrawn  = 16_000 // keeps a line chart within a display's size
	maxBars   = 2_000
	// maxListed is the most values that a chart's text form lists.
	maxListed = 64
	// Beyond these sizes an axis's arithmetic would overflow.
	largest, smallest = 1e150, 1e-150
)

// checkValues refuses numbers that an axis cannot hold.
func checkValues(values []float64, log bool) error {
	for _, v := range values {
		switch size := math.Abs(v); {
		case math.IsNaN(v) || math.IsInf(v, 0):
		case log && v <= 0:
			return fmt.Errorf("a logarithmic axis needs values above 0, not %g", v)
		case size > largest || v != 0 && size < smallest:
			return fmt.Errorf("cannot draw %g: sizes must be from %g to %g", v, smallest, largest)
		}
	}
	return nil
}

// chartSeries checks what lines and bars have in common, and gives each series its colour.
func chartSeries(series []Series, labels Labels, limit int) (list []chart.Series, err error) {
	points := 0
	for i, s := range series {
		if err := checkValues(s.Y, labels.LogY); err != nil {
			return nil, err
		}
		points += len(s.Y)
		list = append(list, chart.Series{Name: s.Name, Color: chart.Palette(i), X: slices.Clone(s.X), Y: slices.Clone(s.Y)})
	}
	switch {
	case points == 0:
		return nil, errors.New("there are no values to draw")
	case len(series) > maxSeries:
		return nil, fmt.Errorf("a chart takes at most %d series, not %d", maxSeries, len(series))
	case points > limit:
		return nil, fmt.Errorf("this chart takes at most %s values, not %s", format.Count(limit), format.Count(points))
	}
	return list, nil
}

// Line draws users' own numbers as lines.
func Line(series []Series, labels Labels) (*Display, error) {
	figure, err := lineFigure(series, labels)
	if err != nil {
		return nil, err
	}
	return fixed(cmp.Or(labels.Title, "Line chart"), figure), nil
}

func lineFigure(series []Series, labels Labels) (page.Figure, error) {
	list, err := chartSeries(series, labels, maxPoints)
	if err != nil {
		return page.Figure{}, err
	}
	data := &page.Table{Columns: []page.Column{{Name: "Series"}, {Name: cmp.Or(labels.X, "x"), Kind: page.Numbers}, {Name: cmp.Or(labels.Y, "y"), Kind: page.Numbers}}}
	for i := range list {
		s := &list[i]
		for n := 0; series[i].X == nil && n < len(s.Y); n++ {
			s.X = append(s.X, float64(n))
		}
		if len(s.X) != len(s.Y) {
			return page.Figure{}, fmt.Errorf("x has %s but y has %d", format.Plural(len(s.X), "value"), len(s.Y))
		}
		if err := checkValues(s.X, labels.LogX); err != nil {
			return page.Figure{}, err
		}
		if i >= 8 { // the colours come round again
			s.Stroke = chart.Dashed
		}
		for j := 0; j < len(s.Y) && len(data.Rows) <= maxListed; j++ {
			data.Rows = append(data.Rows, page.Cells(s.Name, format.Digits(s.X[j], 6), format.Digits(s.Y[j], 6)))
		}
	}
	if len(list) == 1 {
		data.Columns = data.Columns[1:]
		for i := range data.Rows {
			data.Rows[i] = data.Rows[i][1:]
		}
	}
	lines := &chart.Lines{X: chart.Axis{Name: labels.X, Log: labels.LogX}, Y: chart.Axis{Name: labels.Y, Log: labels.LogY}, Series: list, Height: 320}
	figure := plainFigure("A line chart", lines, list, labels, data)
	if lines.Thin(maxDrawn) {
		figure.Scope = "There are too many points to show, so each short stretch of a line keeps only its extremes."
	}
	return figure, nil
}

// Bar draws users' own numbers as bars, a group for each category.
func Bar(categories []string, series []Series, labels Labels) (*Display, error) {
	figure, err := barFigure(categories, series, labels)
	if err != nil {
		return nil, err
	}
	return fixed(cmp.Or(labels.Title, "Bar chart"), figure), nil
}

func barFigure(categories []string, series []Series, labels Labels) (page.Figure, error) {
	if labels.LogX {
		return page.Figure{}, errors.New("logx needs numbers along x, and a bar chart has labels")
	}
	list, err := chartSeries(series, labels, maxBars)
	if err != nil {
		return page.Figure{}, err
	}
	data := &page.Table{Columns: []page.Column{{Name: labels.X}}}
	for _, s := range list {
		if len(s.Y) != len(categories) {
			return page.Figure{}, fmt.Errorf("there are %s for %s", format.Plural(len(s.Y), "value"), format.Plural(len(categories), "label"))
		}
		data.Columns = append(data.Columns, page.Column{Name: cmp.Or(s.Name, labels.Y), Kind: page.Numbers})
	}
	for i, category := range categories {
		row := page.Cells(category)
		for _, s := range list {
			row = append(row, page.Cell{Text: format.Digits(s.Y[i], 6)})
		}
		data.Rows = append(data.Rows, row)
	}
	bars := &chart.Bars{Title: labels.X, Categories: slices.Clone(categories), Value: chart.Axis{Name: labels.Y, Log: labels.LogY}, Series: list}
	return plainFigure("A bar chart", bars, list, labels, data), nil
}

func plainFigure(kind string, c chart.Chart, list []chart.Series, labels Labels, data *page.Table) page.Figure {
	var values [][]float64
	for _, s := range list {
		values = append(values, s.Y)
	}
	figure := page.Figure{Title: labels.Title, Legend: chart.Legend(list), Chart: c, Summary: rangeSummary(kind, labels.Y, values)}
	if len(data.Rows) <= maxListed {
		figure.Data = data
	}
	return figure
}

func rangeSummary(kind, name string, values [][]float64) string {
	low, high, _ := chart.Extent(values...)
	return fmt.Sprintf("%s of %s, from %s to %s.", kind, cmp.Or(name, "values"), format.Digits(low, 6), format.Digits(high, 6))
}
