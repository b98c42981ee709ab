package object

import (
	"strings"
	"unicode/utf8"
)

// percentFormatter implements format % values.
type percentFormatter struct {
	scanner
	t       *Thread
	size    int // of the whole format
	mapping Value
	args    []Value
}

func (t *Thread) percent(format string, values Value) string {
	p := percentFormatter{scanner: scanner{format}, t: t, size: len(format), args: []Value{values}}
	if tuple, ok := plain(values).(Tuple); ok {
		p.args = tuple
	} else if is[*Dict](plain(values)) || special(values, "__getitem__") != nil {
		p.mapping = values
	}
	var b strings.Builder
	for {
		literal, rest, found := strings.Cut(p.rest, "%")
		t.Write(&b, literal)
		if p.rest = rest; !found {
			break
		}
		t.Poll()
		t.Write(&b, p.field())
	}
	if len(p.args) > 0 && p.mapping == nil {
		panic(TypeError.Errorf("not all arguments converted during string formatting"))
	}
	return b.String()
}

func (p *percentFormatter) next() Value {
	if len(p.args) == 0 {
		panic(TypeError.Errorf("not enough arguments for format string"))
	}
	v := p.args[0]
	p.args = p.args[1:]
	return v
}

func (p *percentFormatter) field() string {
	if p.accept("%") != 0 {
		return "%"
	}
	if p.accept("(") != 0 {
		key, rest, closed := strings.Cut(p.rest, ")")
		if p.mapping == nil {
			panic(TypeError.Errorf("format requires a mapping"))
		} else if !closed {
			panic(ValueError.Errorf("incomplete format key"))
		}
		p.rest, p.args = rest, []Value{p.t.GetItem(p.mapping, Str(key))}
	}
	spec := p.spec()
	if p.rest == "" {
		panic(ValueError.Errorf("incomplete format"))
	}
	v := p.next()
	if spec.kind = p.accept("sradiuoxXeEfFgGc"); spec.kind == 0 {
		c, _ := utf8.DecodeRuneInString(p.rest)
		panic(ValueError.Errorf("unsupported format character '%c' (%#x) at index %d", c, c, p.size-len(p.rest)))
	}
	return p.convert(spec, v)
}

func (p *percentFormatter) spec() formatSpec {
	const flagSet = "-+ #0"
	flags := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, flagSet))]
	p.rest = p.rest[len(flags):]
	has := func(flag string) bool { return strings.Contains(flags, flag) }
	spec := formatSpec{alternate: has("#"), zero: has("0"), precision: -1}
	if has("+") {
		spec.sign = '+'
	} else if has(" ") {
		spec.sign = ' '
	}
	count := func() int {
		if p.accept("*") != 0 {
			return p.t.Int(p.next())
		}
		return max(p.number(), 0)
	}
	if spec.width = count(); has("-") || spec.width < 0 {
		spec.width, spec.align, spec.zero = max(spec.width, -spec.width), '<', false
	}
	if p.accept(".") != 0 {
		spec.precision = max(count(), 0)
	}
	p.accept("hlL")
	p.t.ReserveString(max(spec.width, spec.precision))
	return spec
}

func (p *percentFormatter) convert(spec formatSpec, v Value) string {
	t := p.t
	switch {
	case spec.kindIn("srac"):
		text := formatSpec{align: '>', width: spec.width, precision: spec.precision}
		if spec.align != 0 {
			text.align = spec.align
		}
		if spec.kind != 'c' {
			return text.formatText(t.Convert(v, spec.kind))
		} else if !is[Str](v) || t.Len(v) != 1 {
			v = t.Chr(v)
		}
		return text.formatText(t.Text(v))
	case spec.kindIn("eEfFgG"):
		return spec.formatFloat(t.Float(v))
	}
	n, wanted := t.TryIndex(v), "an integer"
	if code := spec.kind; spec.kindIn("diu") {
		if spec.kind, wanted = 'd', "a real number"; n == nil && t.TryNumber(v) != nil {
			n = Truncate(t.Float(v))
		} else if n == nil {
			spec.kind = code
		}
	}
	if n == nil {
		panic(TypeError.Errorf("%%%c format: %s is required, not %s", spec.kind, wanted, TypeName(v)))
	}
	spec.minDigits, spec.precision = spec.precision, -1
	return spec.formatInt(t, n)
}
