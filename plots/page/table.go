package page

import (
	"fmt"
	"html"
	"math"
	"strings"

	"warplab/plots/chart"
	"warplab/plots/draw"
)

// Kind says how a column's cells are set.
type Kind uint8

// The kinds of column.
const (
	Words   Kind = iota
	Numbers      // to the right
	Code         // monospaced, with its indent
	Aside        // small and pale
	Bars         // a bar before each number
)

// Column heads a table.
type Column struct {
	Name string
	Kind Kind
	Help string
}

// Cell is one entry of a table. It may hold several lines.
type Cell struct {
	Text string
	// Level, from 0 to 1, is the length of the bar in a Bars column, and the
	// heat of the background in any other.
	Level float64
	Color draw.Color // of the bar; in other columns, of a mark before the text
	Bold  bool
}

// Cells makes plain cells.
func Cells(texts ...string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	return cells
}

// Table is rows under named columns.
type Table struct {
	Title, Help string
	Columns     []Column
	Rows        [][]Cell
}

const (
	barWidth = 200
	maxHeat  = 0.6 // text stays readable on it, in light and dark themes
)

func (k Kind) right() bool { return k == Numbers }

// attributes repeats the essential styles inline, because an untrusted notebook drops the style sheet.
func (k Kind) attributes() string {
	return [...]string{
		` style="text-align:left`, ` class="wl-number" style="text-align:right`,
		` class="wl-code" style="text-align:left;white-space:pre-wrap;font-family:monospace`,
		` class="wl-muted" style="text-align:left`, ` class="wl-number" style="text-align:left`,
	}[k]
}

func (k Kind) headAttributes() string {
	if k.right() {
		return ` class="wl-number" style="text-align:right"`
	}
	return ` style="text-align:left"`
}

func (t *Table) html(w *htmlWriter) {
	if t.Title != "" {
		w.printf(`<div class="wl-title" style="margin-top:12px"><b>%s</b></div>`, t.Title)
	}
	if t.Help != "" {
		Remark(t.Help).html(w)
	}
	w.printf(`<div class="wl-table"><table style="margin-left:0"><thead><tr>`)
	for _, column := range t.Columns {
		w.WriteString(`<th scope="col"` + column.Kind.headAttributes())
		w.printf(` title="%s">`, column.Help)
		// A long snake_case name may wrap between its words.
		name := html.EscapeString(column.Name)
		if !strings.Contains(name, " ") {
			name = strings.ReplaceAll(name, "_", "_<wbr>")
		}
		w.WriteString(name)
		w.WriteString(`</th>`)
	}
	w.printf(`</tr></thead><tbody>`)
	for _, row := range t.Rows {
		w.WriteString(`<tr>`)
		for i, cell := range row {
			cell.html(w, t.Columns[i].Kind)
		}
		w.WriteString(`</tr>`)
	}
	w.printf(`</tbody></table></div>`)
}

func (c Cell) html(w *htmlWriter, kind Kind) {
	if c.Text == "" {
		w.WriteString(`<td></td>`)
		return
	}
	w.WriteString(`<td` + kind.attributes())
	if c.Bold {
		w.WriteString(`;font-weight:bold`)
	}
	if heat := chart.Orange.RGB(); c.Level >= 0.01 && kind != Bars {
		fmt.Fprintf(w, `;background-color:rgba(%d,%d,%d,%.2f)`, heat[0], heat[1], heat[2], maxHeat*c.Level)
	}
	w.WriteString(`">`)
	switch {
	case kind == Bars:
		w.printf(`<span class="wl-bar" style="display:inline-block;height:10px;width:%dpx;background-color:%s"></span> `, int(c.barLength()), string(c.Color))
	case c.Color != "":
		w.printf(`<span style="white-space:nowrap"><span class="wl-swatch" style="color:%s">■</span> %s</span></td>`, string(c.Color), c.Text)
		return
	}
	w.printf(`%s</td>`, c.Text)
}

func (c Cell) barLength() float64 { return math.Ceil(barWidth * c.Level) }

func (t *Table) text(w *textWriter) {
	if t.Title != "" {
		w.line(t.Title)
	}
	rows, right := [][]string{nil}, []bool(nil)
	for _, column := range t.Columns {
		rows[0], right = append(rows[0], column.Name), append(right, column.Kind == Numbers || column.Kind == Bars)
	}
	for _, row := range t.Rows {
		first := len(rows)
		for i, cell := range row {
			for j, line := range strings.Split(cell.Text, "\n") {
				if first+j == len(rows) {
					rows = append(rows, make([]string, len(t.Columns)))
				}
				rows[first+j][i] = line
			}
		}
	}
	w.grid(rows, right)
}
