package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"warplab/plots/chart"
	"warplab/plots/format"
	"warplab/plots/page"
)

// Sweep is a table of results. Its first Params columns are the parameters.
// A cell is nil, a bool, an int64, a float64 or a string.
type Sweep struct {
	Columns []string
	Params  int
	Rows    [][]any
}

const (
	maxSweepRows = 200 // in a table; CSV has them all
	openRows     = 12  // a longer table starts folded under its chart
	maxHeatCells = 20_000
)

// Display shows the table under a chart of the first numeric result.
func (s *Sweep) Display() *Display {
	figure, err := s.lineFigure("", "", Labels{})
	if varied := s.varied(); len(varied) == 2 && min(len(s.settings(varied[0])), len(s.settings(varied[1]))) > 4 {
		figure, err = s.heatFigure("", Labels{})
	}
	if err != nil {
		return s.Table()
	}
	figure.Data = nil
	if len(s.Rows) > openRows {
		return fixed("Sweep", figure, page.Fold{Summary: "Table of " + format.Plural(len(s.Rows), "row"), Blocks: s.table()})
	}
	return fixed("Sweep", append(page.Stack{figure}, s.table()...)...)
}

// Table shows the table alone.
func (s *Sweep) Table() *Display { return fixed("Sweep", s.table()...) }

func (s *Sweep) table() page.Stack {
	table := &page.Table{}
	for i, name := range s.Columns {
		if table.Columns = append(table.Columns, page.Column{Name: name}); s.numeric(i) {
			table.Columns[i].Kind = page.Numbers
		}
	}
	for _, row := range s.Rows[:min(len(s.Rows), maxSweepRows)] {
		cells := make([]page.Cell, len(row))
		for i, value := range row {
			cells[i] = page.Cell{Text: format.Shorten(cellText(value), 200), Bold: i < s.Params}
		}
		table.Rows = append(table.Rows, cells)
	}
	if len(s.Rows) > maxSweepRows {
		return page.Stack{table, page.Remark(fmt.Sprintf("These are the first %d of %s rows. to_csv() gives them all.", maxSweepRows, format.Count(len(s.Rows))))}
	}
	return page.Stack{table}
}

func cellText(value any) string {
	switch v := value.(type) {
	case int64:
		return format.Count(v)
	case float64:
		return format.Digits(v, 6)
	case string:
		return v
	}
	return csvText(value)
}

// cellNumber is NaN for a cell that holds no number.
func cellNumber(value any) float64 {
	switch v := value.(type) {
	case int64:
		return float64(v)
	case float64:
		return v
	}
	return math.NaN()
}

// numeric reports whether a column holds numbers, and otherwise only gaps.
func (s *Sweep) numeric(column int) (some bool) {
	for _, row := range s.Rows {
		switch row[column].(type) {
		case int64, float64:
			some = true
		case nil:
		default:
			return false
		}
	}
	return some
}

// setting tells a parameter's values apart, even two that are shown alike.
func setting(value any) string { return fmt.Sprintf("%T %[1]v", value) }

// settings gives a parameter's values in order of appearance.
func (s *Sweep) settings(column int) (values []any) {
	seen := map[string]bool{}
	for _, row := range s.Rows {
		if key := setting(row[column]); !seen[key] {
			seen[key], values = true, append(values, row[column])
		}
	}
	return values
}

// axisOf gives the labels of a parameter's values, and the place of each row's value among them.
func (s *Sweep) axisOf(column int) (labels []string, place func(row []any) int) {
	places := map[string]int{}
	for i, value := range s.settings(column) {
		labels, places[setting(value)] = append(labels, cmp.Or(cellText(value), "None")), i
	}
	return labels, func(row []any) int { return places[setting(row[column])] }
}

// varied lists the parameters that take several values, the one with the most first.
func (s *Sweep) varied() (columns []int) {
	counts := make([]int, s.Params)
	for i := range counts {
		if counts[i] = len(s.settings(i)); counts[i] > 1 {
			columns = append(columns, i)
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	return columns
}

// result finds a numeric result by name, or the first one.
func (s *Sweep) result(name string) (int, error) {
	var names []string
	for i := s.Params; i < len(s.Columns); i++ {
		if s.numeric(i) {
			if names = append(names, s.Columns[i]); name == "" || name == s.Columns[i] {
				return i, nil
			}
		}
	}
	if len(names) == 0 {
		return 0, errors.New("this sweep has no numeric result to draw")
	}
	return 0, fmt.Errorf("this sweep has no numeric result %q; it has %s", name, format.List(names))
}

// Line draws result y against parameter x, with a line for each setting of the
// other parameters. An empty name picks a column. Over text it draws bars.
func (s *Sweep) Line(x, y string, labels Labels) (*Display, error) {
	figure, err := s.lineFigure(x, y, labels)
	if err != nil {
		return nil, err
	}
	return fixed(cmp.Or(labels.Title, "Sweep"), figure), nil
}

func (s *Sweep) lineFigure(x, y string, labels Labels) (page.Figure, error) {
	varied := s.varied()
	across := slices.Index(s.Columns[:s.Params], x)
	if x == "" && s.Params > 0 {
		across = append(varied, 0)[0]
	}
	if across < 0 {
		return page.Figure{}, fmt.Errorf("this sweep has no parameter %q; it has %s", x, format.List(s.Columns[:s.Params]))
	}
	up, err := s.result(y)
	if err != nil {
		return page.Figure{}, err
	}
	labels.X, labels.Y = cmp.Or(labels.X, s.Columns[across]), cmp.Or(labels.Y, s.Columns[up])
	names, groups := s.groups(slices.DeleteFunc(varied, func(i int) bool { return i == across }))
	series := make([]Series, len(groups))
	if !s.numeric(across) {
		categories, place := s.axisOf(across)
		for i, rows := range groups[:min(len(groups), maxSeries+1)] {
			series[i] = Series{Name: names[i], Y: slices.Repeat([]float64{math.NaN()}, len(categories))}
			for _, row := range rows {
				series[i].Y[place(row)] = cellNumber(row[up])
			}
		}
		return barFigure(categories, series, labels)
	}
	for i, rows := range groups {
		slices.SortStableFunc(rows, func(a, b []any) int { return cmp.Compare(cellNumber(a[across]), cellNumber(b[across])) })
		series[i].Name = names[i]
		for _, row := range rows {
			series[i].X, series[i].Y = append(series[i].X, cellNumber(row[across])), append(series[i].Y, cellNumber(row[up]))
		}
	}
	return lineFigure(series, labels)
}

// groups splits the rows by their settings of some parameters.
func (s *Sweep) groups(by []int) (names []string, groups [][][]any) {
	places := map[string]int{}
	for _, row := range s.Rows {
		var key, name []string
		for _, column := range by {
			key, name = append(key, strconv.Quote(setting(row[column]))), append(name, s.Columns[column]+" = "+cmp.Or(cellText(row[column]), "None"))
		}
		i, known := places[strings.Join(key, "")]
		if !known {
			i, places[strings.Join(key, "")] = len(groups), len(groups)
			names, groups = append(names, strings.Join(name, ", ")), append(groups, nil)
		}
		groups[i] = append(groups[i], row)
	}
	return names, groups
}

// Heatmap draws a result over two parameters. An empty name picks the first numeric one.
func (s *Sweep) Heatmap(value string, labels Labels) (*Display, error) {
	figure, err := s.heatFigure(value, labels)
	if err != nil {
		return nil, err
	}
	return fixed(figure.Title, figure), nil
}

func (s *Sweep) heatFigure(value string, labels Labels) (page.Figure, error) {
	if labels.LogX || labels.LogY {
		return page.Figure{}, errors.New("a heat map has no logarithmic axes: it gives each value of a parameter one cell")
	}
	axes := s.varied()
	if s.Params == 2 && len(axes) < 2 {
		axes = []int{0, 1}
	}
	if len(axes) != 2 {
		return page.Figure{}, fmt.Errorf("a heat map needs two parameters that vary, and this sweep has %d", len(axes))
	}
	column, err := s.result(value)
	if err != nil {
		return page.Figure{}, err
	}
	columns, x := s.axisOf(axes[0])
	rows, y := s.axisOf(axes[1])
	if cells := len(rows) * len(columns); cells > maxHeatCells {
		return page.Figure{}, fmt.Errorf("a heat map takes at most %s cells, not %s", format.Count(maxHeatCells), format.Count(cells))
	}
	heat := &chart.Heat{XTitle: cmp.Or(labels.X, s.Columns[axes[0]]), YTitle: cmp.Or(labels.Y, s.Columns[axes[1]]), Columns: columns, Rows: rows}
	for range rows {
		heat.Values = append(heat.Values, slices.Repeat([]float64{math.NaN()}, len(columns)))
	}
	for _, row := range s.Rows {
		heat.Values[y(row)][x(row)] = cellNumber(row[column])
	}
	figure := page.Figure{Title: cmp.Or(labels.Title, s.Columns[column]), Chart: heat, Summary: rangeSummary("A heat map", s.Columns[column], heat.Values)}
	if len(s.Rows) <= maxSweepRows {
		figure.Data = s.table()[0].(*page.Table)
	}
	return figure, checkValues(slices.Concat(heat.Values...), false)
}
