package object

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"warplab/dsl/cell"
)

// Str implements str(v).
func (t *Thread) Str(v Value) string {
	if result := t.CallSpecial(v, "__str__"); result != nil {
		return returnedText("__str__", result)
	}
	return t.inheritedStr(v)
}

func returnedText(method string, result Value) string {
	s, ok := Unwrap(result).(Str)
	if !ok {
		panic(TypeError.Errorf("%s returned non-string (type %s)", method, TypeName(result)))
	}
	return string(s)
}

func (t *Thread) inheritedStr(v Value) string {
	switch x := plain(v).(type) {
	case Str:
		return string(x)
	case Strer:
		return x.Str(t)
	case *Exception:
		switch {
		case len(x.Args) == 0:
			return ""
		case len(x.Args) == 2 && x.Matches(OSError):
			return fmt.Sprintf("[Errno %s] %s", t.Repr(x.Args[0]), t.Nested(x, "...", func() string { return t.Str(x.Args[1]) }))
		case len(x.Args) > 1:
			return t.Repr(x.Args)
		case x.Matches(KeyError):
			return t.Repr(x.Args[0])
		}
		return t.Nested(x, "...", func() string { return t.Str(x.Args[0]) })
	}
	return t.Repr(v)
}

// Repr implements repr(v).
func (t *Thread) Repr(v Value) string {
	if result := t.CallSpecial(v, "__repr__"); result != nil {
		return returnedText("__repr__", result)
	}
	return t.inheritedRepr(v)
}

func (t *Thread) inheritedRepr(v Value) string {
	switch x := plain(v).(type) {
	case Int:
		return strconv.FormatInt(int64(x), 10)
	case Float:
		return FloatRepr(float64(x), 64)
	case Str:
		t.ReserveString(len(x))
		return Quote(string(x))
	case Bool:
		return [...]string{"False", "True"}[boolToInt(x)]
	case *singleton:
		return x.name
	case *BigInt:
		return x.String()
	case Complex:
		return complexRepr(complex128(x))
	case Bytes:
		t.ReserveString(len(x))
		return "b" + quote(latin1(x), false)
	case Reprer:
		t.Enter()
		text := x.Repr(t)
		t.Leave()
		return text
	case Tuple, *List, *Dict, *Set:
		return t.containerRepr(x, v.Type())
	}
	return t.objectRepr(v)
}

func latin1(b Bytes) string {
	chars := make([]rune, len(b))
	for i := range chars {
		chars[i] = rune(b[i])
	}
	return string(chars)
}

func (t *Thread) objectRepr(v Value) string {
	switch x := v.(type) {
	case Range:
		if x.Step == 1 {
			return fmt.Sprintf("range(%d, %d)", x.Start, x.Stop)
		}
		return fmt.Sprintf("range(%d, %d, %d)", x.Start, x.Stop, x.Step)
	case Slice:
		return "slice" + t.Repr(Tuple{x.Start, x.Stop, x.Step})
	case *Exception:
		return t.Nested(x, "...", func() string { return x.Class.Name + "(" + t.ReprItems(x.Args) + ")" })
	case *Type:
		return "<class '" + x.FullName() + "'>"
	case *Function:
		return fmt.Sprintf("<function %s at %#x>", x.QualName, t.ID(v))
	case *Builtin:
		return "<built-in function " + x.Name + ">"
	case *BoundMethod:
		if f, ok := x.Function.(*Function); ok {
			return t.Nested(x, "...", func() string { return "<bound method " + f.QualName + " of " + t.Repr(x.Self) + ">" })
		} else if b, ok := x.Function.(*Builtin); ok {
			return "<built-in method " + b.Name + " of " + TypeName(x.Self) + " object>"
		}
	}
	return fmt.Sprintf("<%s object at %#x>", v.Type().FullName(), t.ID(v))
}

// Nested returns show(), or cycle if container is being shown already.
func (t *Thread) Nested(container Value, cycle string, show func() string) string {
	if slices.ContainsFunc(t.showing, func(v Value) bool { return Is(v, container) }) {
		return cycle
	}
	t.Enter()
	t.showing = append(t.showing, container)
	text := show()
	t.showing = t.showing[:len(t.showing)-1]
	t.Leave()
	return text
}

// ReprItems joins the reprs of items with commas.
func (t *Thread) ReprItems(items []Value) string {
	var b strings.Builder
	for i, item := range items {
		if t.Poll(); i > 0 {
			b.WriteString(", ")
		}
		t.Write(&b, t.Repr(item))
	}
	return b.String()
}

func (t *Thread) containerRepr(v Value, class *Type) string {
	switch x := v.(type) {
	case Tuple:
		if len(x) == 1 {
			return t.Nested(x, "(...)", func() string { return "(" + t.Repr(x[0]) + ",)" })
		}
		return t.Nested(x, "(...)", func() string { return "(" + t.ReprItems(x) + ")" })
	case *List:
		return t.Nested(x, "[...]", func() string { return "[" + t.ReprItems(x.Items) + "]" })
	case *Set:
		if x.used == 0 {
			return class.Name + "()"
		}
		text := t.Nested(x, "...", func() string { return "{" + t.ReprItems(t.Collect(x)) + "}" })
		if class == SetType {
			return text
		}
		return class.Name + "(" + text + ")"
	}
	return t.Nested(v, "{...}", func() string {
		var b strings.Builder
		for key, value := range v.(*Dict).All() {
			if t.Poll(); b.Len() > 0 {
				b.WriteString(", ")
			}
			t.Write(&b, t.Repr(key)+": "+t.Repr(value))
		}
		return "{" + b.String() + "}"
	})
}

// FloatRepr returns the shortest text that reads back as x, in Python's style.
// bitSize is 32 or 64.
func FloatRepr(x float64, bitSize int) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 0):
		return strings.TrimPrefix(strings.ToLower(strconv.FormatFloat(x, 'f', 0, 64)), "+")
	case size >= 1e16 || size < 1e-4 && size != 0:
		return strconv.FormatFloat(x, 'e', -1, bitSize)
	}
	text := strconv.FormatFloat(x, 'f', -1, bitSize)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func complexRepr(z complex128) string {
	part := func(x float64) string { return strings.TrimSuffix(FloatRepr(x, 64), ".0") }
	im := part(imag(z)) + "j"
	if real(z) == 0 && !math.Signbit(real(z)) {
		return im
	}
	if im[0] != '-' {
		im = "+" + im
	}
	return "(" + part(real(z)) + im + ")"
}

// Quote returns the repr of a string.
func Quote(s string) string { return quote(s, true) }

func quote(s string, keepUnicode bool) string {
	mark := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		mark = '"'
	}
	var b strings.Builder
	b.Grow(len(s) + 2)
	b.WriteRune(mark)
	for _, c := range s {
		switch {
		case c == mark || c == '\\':
			b.WriteByte('\\')
			b.WriteRune(c)
		case c >= ' ' && c <= '~' || keepUnicode && unicode.IsPrint(c):
			b.WriteRune(c)
		default:
			b.WriteString(escape(c))
		}
	}
	b.WriteRune(mark)
	return b.String()
}

func escape(c rune) string {
	switch {
	case c == '\n' || c == '\r' || c == '\t':
		return strings.Trim(strconv.QuoteRune(c), "'")
	case c < 0x100:
		return fmt.Sprintf(`\x%02x`, c)
	case c < 0x10000:
		return fmt.Sprintf(`\u%04x`, c)
	}
	return fmt.Sprintf(`\U%08x`, c)
}

// Convert applies the conversion 's', 'r' or 'a' of a format field.
func (t *Thread) Convert(v Value, conversion byte) string {
	switch conversion {
	case 's':
		return t.Str(v)
	case 'r':
		return t.Repr(v)
	}
	var b strings.Builder
	for _, c := range t.Repr(v) {
		if t.Poll(); c <= unicode.MaxASCII {
			b.WriteRune(c)
		} else {
			t.Write(&b, escape(c))
		}
	}
	return b.String()
}

// Bundle returns v as a cell shows it. Instances may offer IPython's _repr_html_ and its kin.
func (t *Thread) Bundle(v Value) cell.Bundle {
	if x, ok := v.(Displayer); ok {
		return x.Display(t)
	}
	bundle := cell.Bundle{"text/plain": t.Repr(v)}
	for _, form := range [...][2]string{
		{"_repr_html_", "text/html"}, {"_repr_markdown_", "text/markdown"}, {"_repr_svg_", "image/svg+xml"}, {"_repr_latex_", "text/latex"},
	} {
		if text := t.CallSpecial(v, form[0]); Given(text) {
			bundle[form[1]] = returnedText(form[0], text)
		}
	}
	return bundle
}
