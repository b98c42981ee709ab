// Package printing writes arrays and scalars as NumPy 2 does, character for character.
package printing

import (
	"bytes"
	"strings"

	"warplab/dsl/ndarray"
)

// Options is what np.set_printoptions sets.
type Options struct {
	Precision int  // the most digits after the point
	Threshold int  // a larger array is summarised
	EdgeItems int  // how many items a summary keeps at each end of an axis
	LineWidth int  // where rows wrap
	Suppress  bool // small numbers get no exponent
	Fixed     bool // always write Precision digits
	// Custom, where it is not nil, writes the elements of a type.
	Custom [ndarray.NumDTypes]func(ndarray.Scalar) string
	// Check is told a lower bound on the text's length as it grows, and may stop the work by panicking.
	Check func(bytes int)
}

// Defaults returns NumPy's default options.
func Defaults() Options {
	return Options{Precision: 8, Threshold: 1000, EdgeItems: 3, LineWidth: 75, Check: func(int) {}}
}

// Str returns str(a).
func (o *Options) Str(a *ndarray.Array) string {
	if a.NDim() == 0 {
		return Scalar(a.At(0))
	}
	return o.Body(a, " ", 0, 0)
}

// Repr returns repr(a).
func (o *Options) Repr(a *ndarray.Array) string {
	const prefix = "array("
	text := prefix + o.Body(a, ", ", len(prefix), len(")"))
	var extras []string
	if a.Size() > o.Threshold || a.Size() == 0 && a.NDim() > 1 {
		extras = append(extras, "shape="+ndarray.FormatShape(a.Shape))
	}
	if d := a.DType; a.Size() == 0 || d != ndarray.Bool && d != ndarray.Int64 && d != ndarray.Float64 {
		extras = append(extras, "dtype="+d.String())
	}
	if extras == nil {
		return text + ")"
	}
	tail, gap := strings.Join(extras, ", ")+")", ", "
	if lastLine := len(text) - strings.LastIndexByte(text, '\n') - 1; lastLine+len(gap)+len(tail) > o.LineWidth {
		gap = ",\n" + strings.Repeat(" ", len(prefix))
	}
	return text + gap + tail
}

// Body returns the nested brackets alone, leaving room for so many characters before and after them.
func (o *Options) Body(a *ndarray.Array, separator string, before, after int) string {
	if a.Size() == 0 {
		return "[]"
	}
	w := writer{Options: o, separator: separator, summarise: a.Size() > o.Threshold, lineStart: -before}
	w.element = o.column(w.shown(a))
	w.nested(a, before+1, o.LineWidth-after)
	return string(w.text)
}

type writer struct {
	*Options
	separator string
	summarise bool
	element   func(ndarray.Scalar) string
	text      []byte
	lineStart int
}

func (w *writer) elides(length int) bool { return w.summarise && w.EdgeItems < (length+1)/2 }

// shown returns a view of the elements that a summary keeps: each long axis becomes its two ends.
func (w *writer) shown(a *ndarray.Array) *ndarray.Array {
	view := a.View(a.Offset, nil, nil)
	for axis, length := range a.Shape {
		if w.elides(length) {
			view.Shape, view.Strides = append(view.Shape, 2), append(view.Strides, (length-w.EdgeItems)*a.Strides[axis])
			length = w.EdgeItems
		}
		view.Shape, view.Strides = append(view.Shape, length), append(view.Strides, a.Strides[axis])
	}
	return view
}

// nested writes one pair of brackets, whose continuation lines are indented and end within width.
func (w *writer) nested(a *ndarray.Array, indent, width int) {
	if a.NDim() == 0 {
		w.text = append(w.text, w.element(a.At(0))...)
		return
	}
	mark := strings.TrimRight(w.separator, " ")
	w.text = append(w.text, '[')
	for i, length := 0, a.Shape[0]; i < length; i++ {
		w.Check(len(w.text))
		if i > 0 && a.NDim() == 1 {
			w.text = append(w.text, w.separator...)
		} else if i > 0 {
			w.text = append(w.text, mark...)
			w.newLines(a.NDim()-1, indent)
		}
		switch {
		case i == w.EdgeItems && w.elides(length):
			w.word("...", indent, width-max(len(mark), 1))
			i = length - max(w.EdgeItems, 1) - 1
			if w.EdgeItems == 0 {
				i = length
			}
		case a.NDim() == 1:
			w.word(w.element(a.At(i)), indent, width-max(len(mark), 1))
		default:
			w.nested(a.Pick(0, i), indent+1, width-1)
		}
	}
	w.text = append(w.text, ']')
}

func (w *writer) word(word string, indent, width int) {
	if used := len(w.text) - w.lineStart; used > indent && used+len(word) > width {
		w.text = bytes.TrimRight(w.text, " ")
		w.newLines(1, indent)
	}
	w.text = append(w.text, word...)
}

func (w *writer) newLines(n, indent int) {
	w.text = append(w.text, strings.Repeat("\n", n)...)
	w.lineStart = len(w.text)
	w.text = append(w.text, strings.Repeat(" ", indent)...)
}
