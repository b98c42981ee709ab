package printing

import (
	"math"
	"strconv"
	"strings"

	"warplab/dsl/ndarray"
)

// Scalar returns str(x) of a NumPy scalar: the fewest digits that tell it from its neighbours in its own type.
func Scalar(s ndarray.Scalar) string {
	switch {
	case s.DType == ndarray.Bool && s.Bits != 0:
		return "True"
	case s.DType == ndarray.Bool:
		return "False"
	case s.DType == ndarray.Uint64:
		return strconv.FormatUint(s.Bits, 10)
	case s.DType.IsInteger():
		return strconv.FormatInt(s.Int(), 10)
	}
	x := math.Abs(s.Float())
	if !isFinite(x) {
		return special(s.Float())
	}
	if x != 0 && (x < 1e-4 || x >= positionalLimit(s.DType, 1e16)) {
		return shortest(s, 'e')
	}
	text := shortest(s, 'f')
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// positionalLimit is the magnitude from which a type prints with an exponent.
func positionalLimit(d ndarray.DType, forFloat64 float64) float64 {
	switch d {
	case ndarray.Float16:
		return 1e3
	case ndarray.Float32:
		return 1e6
	}
	return forFloat64
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func special(x float64) string {
	return strings.TrimPrefix(strings.ToLower(strconv.FormatFloat(x, 'g', -1, 64)), "+")
}

func shortest(s ndarray.Scalar, format byte) string {
	x := s.Float()
	if s.DType != ndarray.Float16 {
		return strconv.FormatFloat(x, format, -1, 8*s.DType.Size())
	}
	for digits := 0; ; digits++ {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits, 64), 64)
		if ndarray.FloatScalar(s.DType, rounded) == s {
			return strconv.FormatFloat(rounded, format, -1, 64)
		}
	}
}

// digits is a finite number as text, in the parts that a column aligns.
type digits struct{ whole, fraction, exponent string }

func split(text string) (d digits) {
	text, d.exponent, _ = strings.Cut(text, "e")
	d.whole, d.fraction, _ = strings.Cut(text, ".")
	return d
}

// A floatColumn writes all the floats of an array to one width.
type floatColumn struct {
	*Options
	format                    byte // 'f' or 'e'
	whole, fraction, exponent int  // the width of each part
}

func newFloatColumn(o *Options, a *ndarray.Array) *floatColumn {
	c := &floatColumn{Options: o, format: 'f'}
	if o.needsExponent(a) {
		c.format = 'e'
	}
	longestSpecial := 0
	for i := range a.Size() {
		o.Check(i)
		s := a.At(i)
		if !isFinite(s.Float()) {
			longestSpecial = max(longestSpecial, len(special(s.Float())))
			continue
		}
		d := c.digits(s)
		c.whole, c.fraction, c.exponent = max(c.whole, len(d.whole)), max(c.fraction, len(d.fraction)), max(c.exponent, len(d.exponent))
	}
	c.whole += max(longestSpecial-c.width(), 0)
	return c
}

func (o *Options) needsExponent(a *ndarray.Array) bool {
	least, most := math.Inf(1), 0.0
	for i := range a.Size() {
		if x := math.Abs(a.At(i).Float()); x != 0 && isFinite(x) {
			least, most = min(least, x), max(most, x)
		}
	}
	inType := func(x float64) float64 { return ndarray.FloatScalar(a.DType, x).Float() }
	return most >= positionalLimit(a.DType, 1e8) || !o.Suppress && (least < inType(1e-4) || inType(most/least) > 1000)
}

func (c *floatColumn) width() int {
	if c.format == 'e' {
		return c.whole + 1 + c.fraction + 1 + c.exponent
	}
	return c.whole + 1 + c.fraction
}

func (c *floatColumn) digits(s ndarray.Scalar) digits {
	if d := split(shortest(s, c.format)); len(d.fraction) <= c.Precision && !c.Fixed {
		return d
	}
	d := split(strconv.FormatFloat(s.Float(), c.format, c.Precision, 64))
	if !c.Fixed {
		d.fraction = strings.TrimRight(d.fraction, "0")
	}
	return d
}

func (c *floatColumn) text(s ndarray.Scalar) string {
	if !isFinite(s.Float()) {
		return padLeft(special(s.Float()), c.width(), " ")
	}
	d := c.digits(s)
	if c.format == 'f' {
		return padLeft(d.whole, c.whole, " ") + "." + d.fraction + strings.Repeat(" ", c.fraction-len(d.fraction))
	}
	if len(d.fraction) < c.fraction {
		d = split(strconv.FormatFloat(s.Float(), 'e', c.fraction, 64))
	}
	return padLeft(d.whole, c.whole, " ") + "." + d.fraction + "e" + d.exponent[:1] + padLeft(d.exponent[1:], c.exponent-1, "0")
}

func padLeft(text string, width int, with string) string {
	return strings.Repeat(with, max(width-len(text), 0)) + text
}

// column returns the function that writes each of the elements that will be shown.
func (o *Options) column(shown *ndarray.Array) func(ndarray.Scalar) string {
	if custom := o.Custom[shown.DType]; custom != nil {
		return custom
	}
	if shown.DType.IsFloat() {
		return newFloatColumn(o, shown).text
	}
	width := 0
	if shown.DType == ndarray.Bool && shown.NDim() > 0 {
		width = len("False")
	}
	for i := range shown.Size() {
		o.Check(i)
		width = max(width, len(Scalar(shown.At(i))))
	}
	return func(s ndarray.Scalar) string { return padLeft(Scalar(s), width, " ") }
}
