package page

import (
	"slices"
	"strings"

	"warplab/plots/chart"
	"warplab/plots/draw"
)

const (
	cellPadding = 7
	lineHeight  = 17
	markWidth   = 14
)

var headStyle = draw.Style{Size: 11, Bold: true, Color: draw.Muted}

func (c Cell) style(kind Kind) draw.Style {
	switch kind {
	case Code:
		return codeStyle
	case Aside:
		return smallStyle
	}
	return draw.Style{Size: 12, Bold: c.Bold}
}

// lead is the room before a cell's text.
func (c Cell) lead(kind Kind) float64 {
	switch {
	case kind == Bars:
		return c.barLength() + 5
	case c.Color != "":
		return markWidth
	}
	return 0
}

// widths gives each column what it needs. If that is too much in all, the widest ones wrap.
func (t *Table) widths(room float64) []float64 {
	widths := make([]float64, len(t.Columns))
	for i, column := range t.Columns {
		for word := range strings.FieldsSeq(column.Name) {
			widths[i] = max(widths[i], headStyle.Width(word))
		}
		widths[i] = max(widths[i], 0.65*headStyle.Width(column.Name))
		for _, row := range t.Rows {
			for line := range strings.SplitSeq(row[i].Text, "\n") {
				widths[i] = max(widths[i], row[i].lead(column.Kind)+row[i].style(column.Kind).Width(line))
			}
		}
		widths[i] += 2*cellPadding + 1
	}
	limit := room
	for i, width := range slices.Sorted(slices.Values(widths)) {
		if limit = room / float64(len(widths)-i); width > limit {
			break
		}
		room -= width
	}
	for i := range widths {
		widths[i] = float64(int(min(widths[i], limit)))
	}
	return widths
}

func (t *Table) draw(s *draw.Scene) {
	s.Paragraph(0, t.Title, titleStyle)
	s.Paragraph(0, t.Help, smallStyle)
	widths := t.widths(s.Width)
	var head []Cell
	for _, column := range t.Columns {
		head = append(head, Cell{Text: column.Name})
	}
	t.drawRow(s, head, widths, true)
	for _, row := range t.Rows {
		t.drawRow(s, row, widths, false)
	}
}

func (t *Table) drawRow(s *draw.Scene, row []Cell, widths []float64, head bool) {
	styles, lines, tallest := make([]draw.Style, len(row)), make([][]string, len(row)), 1
	for i, cell := range row {
		room := widths[i] - 2*cellPadding
		if styles[i] = headStyle; !head {
			styles[i], room = cell.style(t.Columns[i].Kind), room-cell.lead(t.Columns[i].Kind)
		}
		lines[i] = styles[i].Wrap(cell.Text, room)
		tallest = max(tallest, len(lines[i]))
	}
	box := draw.Box{Y: s.Height, H: float64(tallest*lineHeight + 4)}
	for i, cell := range row {
		box.W = widths[i]
		kind, x, top := t.Columns[i].Kind, box.X+cellPadding, box.Y+2
		if head {
			top += float64((tallest - len(lines[i])) * lineHeight)
		} else {
			cell.drawBehind(s, box, kind)
			x += cell.lead(kind)
		}
		if kind.right() {
			x, styles[i].Anchor = box.X+box.W-cellPadding, draw.End
		}
		for j, line := range lines[i] {
			s.Text(x, top+(float64(j)+0.5)*lineHeight, line, styles[i])
		}
		box.X += box.W
	}
	s.Height += box.H + 1
	rule := draw.Faint
	if head {
		rule = draw.Rule
	}
	s.Fill(rule, draw.Box{Y: s.Height - 1, W: box.X, H: 1})
}

func (c Cell) drawBehind(s *draw.Scene, box draw.Box, kind Kind) {
	mark := draw.Box{X: box.X + cellPadding, Y: box.Y + 6, W: 9, H: 9}
	if kind == Bars {
		mark.W = c.barLength()
	} else if c.Level >= 0.01 {
		s.Fill(draw.Paper.Mix(chart.Orange, maxHeat*float64(int(12*c.Level+0.99))/12), box)
	}
	if c.Color != "" {
		s.Fill(c.Color, mark)
	}
}
