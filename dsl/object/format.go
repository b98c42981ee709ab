package object

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// formatSpec is [[fill]align][sign][z][#][0][width][grouping][.precision][kind].
type formatSpec struct {
	fill                        string
	align, sign, grouping, kind byte
	noNegativeZero, alternate   bool
	zero                        bool
	width, precision            int // precision is -1 if it is left out
	minDigits                   int // for an integer, which only % can set
}

// Format implements format(v, spec).
func (t *Thread) Format(v Value, spec string) string {
	if method := special(v, "__format__"); method != nil {
		return returnedText("__format__", t.callAsMethod(method, v, Str(spec)))
	}
	return t.inheritedFormat(v, spec)
}

func (t *Thread) inheritedFormat(v Value, text string) string {
	if x, ok := v.(Formatter); ok {
		return x.Format(t, text)
	} else if text == "" {
		return t.Str(v)
	}
	switch x := plain(v).(type) {
	case Str:
		return t.parseSpec(text, v).formatText(string(x))
	case Bool, Int, *BigInt:
		return t.parseSpec(text, v).formatInt(t, x)
	case Float:
		return t.parseSpec(text, v).formatFloat(float64(x))
	case Complex:
		return t.parseSpec(text, v).formatComplex(complex128(x))
	}
	panic(TypeError.Errorf("unsupported format string passed to %s.__format__", TypeName(v)))
}

// scanner reads a format string from the left.
type scanner struct{ rest string }

// accept consumes and returns one of the bytes in set, or returns 0.
func (s *scanner) accept(set string) byte {
	for i := 0; i < len(set) && s.rest != ""; i++ {
		if set[i] == s.rest[0] {
			s.rest = s.rest[1:]
			return set[i]
		}
	}
	return 0
}

// number consumes digits and returns their value, or -1 if there are none.
func (s *scanner) number() int {
	n := -1
	for c := s.accept("0123456789"); c != 0; c = s.accept("0123456789") {
		if n = 10*max(n, 0) + int(c-'0'); n > math.MaxInt32 {
			panic(ValueError.Errorf("Too many decimal digits in format string"))
		}
	}
	return n
}

func (t *Thread) parseSpec(text string, v Value) formatSpec {
	const alignments = "<>^="
	spec, s := formatSpec{precision: -1}, scanner{text}
	if _, size := utf8.DecodeRuneInString(text); size < len(text) && strings.IndexByte(alignments, text[size]) >= 0 {
		spec.fill, s.rest = text[:size], text[size:]
	}
	spec.align, spec.sign = s.accept(alignments), s.accept("+- ")
	spec.noNegativeZero, spec.alternate, spec.zero = s.accept("z") != 0, s.accept("#") != 0, s.accept("0") != 0
	spec.width, spec.grouping = s.number(), s.accept(",_")
	if s.accept(".") != 0 {
		if spec.precision = s.number(); spec.precision < 0 {
			panic(ValueError.Errorf("Format specifier missing precision"))
		}
	}
	if len(s.rest) > 1 {
		panic(ValueError.Errorf("Invalid format specifier '%s' for object of type '%s'", text, TypeName(v)))
	} else if s.rest != "" {
		spec.kind = s.rest[0]
	}
	if spec.grouping != 0 && spec.kind != 0 && !spec.kindIn("deEfFgG%") && (spec.grouping == ',' || !spec.kindIn("boxX")) {
		panic(ValueError.Errorf("Cannot specify '%c' with '%c'.", spec.grouping, spec.kind))
	}
	t.ReserveString(max(spec.width, 0)*max(len(spec.fill), 1) + max(spec.precision, 0))
	return spec
}

func (s formatSpec) kindIn(set string) bool { return strings.IndexByte(set, s.kind) >= 0 }

func (s formatSpec) unknown(class string) *Exception {
	return ValueError.Errorf("Unknown format code '%c' for object of type '%s'", s.kind, class)
}

// pad aligns prefix+body in the width. The alignment '=' pads between the two.
func (s formatSpec) pad(prefix, body string, defaultAlign byte) string {
	missing := s.width - len(prefix) - utf8.RuneCountInString(body)
	if missing <= 0 {
		return prefix + body
	}
	if s.fill == "" && s.zero {
		s.fill = "0"
	} else if s.fill == "" {
		s.fill = " "
	}
	if s.align == 0 {
		s.align = defaultAlign
	}
	switch s.align {
	case '<':
		return prefix + body + strings.Repeat(s.fill, missing)
	case '^':
		return strings.Repeat(s.fill, missing/2) + prefix + body + strings.Repeat(s.fill, missing-missing/2)
	case '=':
		return prefix + strings.Repeat(s.fill, missing) + body
	}
	return strings.Repeat(s.fill, missing) + prefix + body
}

func (s formatSpec) formatText(text string) string {
	switch {
	case s.kind != 0 && s.kind != 's':
		panic(s.unknown("str"))
	case s.sign != 0:
		panic(ValueError.Errorf("Sign not allowed in string format specifier"))
	case s.alternate:
		panic(ValueError.Errorf("Alternate form (#) not allowed in string format specifier"))
	case s.grouping != 0:
		panic(ValueError.Errorf("Cannot specify '%c' with 's'.", s.grouping))
	case s.align == '=':
		panic(ValueError.Errorf("'=' alignment not allowed in string format specifier"))
	}
	if x := (indexedText{text: text, length: utf8.RuneCountInString(text)}); s.precision >= 0 && s.precision < x.length {
		text = text[:x.offset(s.precision)]
	}
	return s.pad("", text, '<')
}

// formatNumber lays out the sign, a prefix such as 0x, the digits before the point, and the rest.
func (s formatSpec) formatNumber(negative bool, prefix, digits, rest string) string {
	if negative {
		prefix = "-" + prefix
	} else if s.sign == '+' || s.sign == ' ' {
		prefix = string(s.sign) + prefix
	}
	align := byte('>')
	if s.zero {
		align = '='
	}
	if s.grouping != 0 && digits != "" {
		width := 0
		if (s.fill == "0" || s.zero && s.fill == "") && (s.align == '=' || s.align == 0) {
			width = s.width - len(prefix) - len(rest)
		}
		digits = s.group(digits, width)
	}
	return s.pad(prefix, digits+rest, align)
}

// group separates thousands, with leading zeros up to width.
func (s formatSpec) group(digits string, width int) string {
	size := 3
	if s.kindIn("boxX") {
		size = 4
	}
	digits = strings.Repeat("0", max(width-(width-1)/(size+1)-len(digits), 0)) + digits
	var b strings.Builder
	for i := range len(digits) {
		if i > 0 && (len(digits)-i)%size == 0 {
			b.WriteByte(s.grouping)
		}
		b.WriteByte(digits[i])
	}
	return b.String()
}

func (s formatSpec) formatInt(t *Thread, v Value) string {
	base := 10
	switch s.kind {
	case 'e', 'E', 'f', 'F', 'g', 'G', '%':
		return s.formatFloat(t.Float(v))
	case 'c':
		return s.pad("", t.Text(t.Chr(v)), '>')
	case 'b':
		base = 2
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
	case 0, 'd', 'n':
	default:
		panic(s.unknown(TypeName(v)))
	}
	if s.precision >= 0 {
		panic(ValueError.Errorf("Precision not allowed in integer format specifier"))
	}
	var digits, prefix string
	if n, ok := v.(Int); ok {
		digits = strconv.FormatInt(int64(n), base)
	} else {
		digits = BigOf(v).Text(base)
	}
	digits, negative := strings.CutPrefix(digits, "-")
	if s.alternate && base != 10 {
		prefix = "0" + string(s.kind)
	}
	if s.kind == 'X' {
		digits = strings.ToUpper(digits)
	}
	return s.formatNumber(negative, prefix, strings.Repeat("0", max(s.minDigits-len(digits), 0))+digits, "")
}

// Chr implements chr(v). Half of a surrogate pair has no UTF-8 form and is refused.
func (t *Thread) Chr(v Value) Value {
	n := t.Int(v)
	if n < 0 || n > utf8.MaxRune {
		panic(ValueError.Errorf("chr() arg not in range(0x110000)"))
	} else if !utf8.ValidRune(rune(n)) {
		panic(ValueError.Errorf("surrogate code points are not supported"))
	}
	return Char(rune(n))
}

func (s formatSpec) formatFloat(x float64) string {
	if s.kind != 0 && !s.kindIn("eEfFgGn%") {
		panic(s.unknown("float"))
	}
	text := s.floatDigits(math.Abs(x))
	if s.kindIn("EFG") {
		text = strings.ToUpper(text)
	}
	rest := strings.TrimLeft(text, "0123456789")
	negative := math.Signbit(x) && !math.IsNaN(x) && (!s.noNegativeZero || strings.Trim(text, "0.eE+%") != "")
	return s.formatNumber(negative, "", text[:len(text)-len(rest)], rest)
}

func (s formatSpec) floatDigits(x float64) string {
	if s.kind == '%' {
		s.kind = 'f'
		return s.floatDigits(x*100) + "%"
	}
	if math.IsInf(x, 0) || math.IsNaN(x) || s.kind == 0 && s.precision < 0 {
		return FloatRepr(x, 64)
	}
	if s.precision < 0 {
		s.precision = 6
	}
	var text string
	if s.kindIn("eEfF") {
		text = strconv.FormatFloat(x, s.kind|0x20, s.precision, 64)
	} else {
		text = s.generalDigits(x, max(s.precision, 1))
	}
	if s.alternate && !strings.Contains(text, ".") {
		mantissa, _, _ := strings.Cut(text, "e")
		text = mantissa + "." + text[len(mantissa):]
	}
	return text
}

// generalDigits implements 'g', and the empty kind with a precision.
func (s formatSpec) generalDigits(x float64, precision int) string {
	text := strconv.FormatFloat(x, 'e', precision-1, 64)
	cut := strings.IndexByte(text, 'e')
	mantissa, suffix := text[:cut], text[cut:]
	limit := precision
	if s.kind == 0 {
		limit--
	}
	if exponent, _ := strconv.Atoi(suffix[1:]); exponent >= -4 && exponent < limit {
		mantissa, suffix = strconv.FormatFloat(x, 'f', precision-1-exponent, 64), ""
	}
	if !s.alternate && strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if s.kind == 0 && suffix == "" && !strings.Contains(mantissa, ".") {
		suffix = ".0"
	}
	return mantissa + suffix
}

func (s formatSpec) formatComplex(z complex128) string {
	if s.kind == 0 && s.precision < 0 {
		return s.pad("", complexRepr(z), '>')
	}
	part := s
	part.width = 0
	if s.kind == 0 {
		part.kind = 'g'
	}
	re := part.formatFloat(real(z))
	if s.kind == 0 && real(z) == 0 && !math.Signbit(real(z)) {
		return s.pad("", part.formatFloat(imag(z))+"j", '>')
	}
	part.sign = '+'
	text := re + part.formatFloat(imag(z)) + "j"
	if s.kind == 0 {
		text = "(" + text + ")"
	}
	return s.pad("", text, '>')
}
