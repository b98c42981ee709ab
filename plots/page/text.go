package page

import (
	"strings"
	"unicode"

	"warplab/plots/draw"
)

// Text writes the blocks for a terminal or a screen reader.
func (blocks Stack) Text() string {
	w := &textWriter{}
	blocks.text(w)
	return strings.TrimRight(w.String(), "\n")
}

type textWriter struct{ strings.Builder }

// line never lets a control character through, since a terminal would obey it.
func (w *textWriter) line(s string) {
	w.WriteString(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, strings.TrimRight(s, " ")))
	w.WriteByte('\n')
}

func (w *textWriter) gap() {
	if !strings.HasSuffix(w.String(), "\n\n") {
		w.WriteByte('\n')
	}
}

func terminalWidth(s string) (width int) {
	for _, r := range s {
		width += draw.Columns(r)
	}
	return width
}

// grid lines up columns; right says which are set to the right.
func (w *textWriter) grid(rows [][]string, right []bool) {
	widths := make([]int, len(right))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], terminalWidth(cell))
		}
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if padding := strings.Repeat(" ", widths[i]-terminalWidth(cell)); right[i] {
				cells[i] = padding + cell
			} else {
				cells[i] = cell + padding
			}
		}
		w.line(strings.Join(cells, "  "))
	}
}
