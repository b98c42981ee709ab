package builtins

import (
	"strconv"
	"strings"

	"warplab/dsl/object"
)

// formatter implements str.format.
type formatter struct {
	t          *thread
	positional object.Tuple
	named      value
	automatic  int  // how many {} have been filled
	manual     bool // whether a field has given its own index
}

func formatFields(t *thread, format string, positional object.Tuple, named value) value {
	f := formatter{t: t, positional: positional, named: named}
	return str(f.expand(format, 0))
}

func (f *formatter) expand(format string, depth int) string {
	var b strings.Builder
	for {
		i := strings.IndexAny(format, "{}")
		if f.t.Poll(); i < 0 {
			f.t.Write(&b, format)
			return b.String()
		}
		f.t.Write(&b, format[:i])
		brace := format[i : i+1]
		switch format = format[i+1:]; {
		case strings.HasPrefix(format, brace):
			b.WriteString(brace)
			format = format[1:]
		case brace == "}" || format == "":
			panic(object.ValueError.Errorf("Single '%s' encountered in format string", brace))
		case depth > 1:
			panic(object.ValueError.Errorf("Max string recursion exceeded"))
		default:
			end := closingBrace(format)
			f.t.Write(&b, f.field(format[:end], depth))
			format = format[end+1:]
		}
	}
}

func closingBrace(s string) int {
	open := 1
	for i, c := range s {
		if c == '{' {
			open++
		} else if c == '}' {
			if open--; open == 0 {
				return i
			}
		}
	}
	panic(object.ValueError.Errorf("expected '}' before end of string"))
}

func (f *formatter) field(field string, depth int) string {
	v, rest := f.lookup(field)
	conversion, spec, _ := strings.Cut(rest, ":")
	switch conversion {
	case "":
	case "!s", "!r", "!a":
		v = str(f.t.Convert(v, conversion[1]))
	default:
		panic(object.ValueError.Errorf("Unknown conversion specifier %s", strings.TrimPrefix(conversion, "!")))
	}
	return f.t.Format(v, f.expand(spec, depth+1))
}

func cutName(s string) (name, rest string) {
	if i := strings.IndexAny(s, ".[!:"); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

// lookup evaluates the name.attribute[key] that starts a field.
func (f *formatter) lookup(field string) (v value, rest string) {
	name, rest := cutName(field)
	for v = f.argument(name); ; {
		switch {
		case strings.HasPrefix(rest, "."):
			name, rest = cutName(rest[1:])
			v = f.t.GetAttr(v, name)
		case strings.HasPrefix(rest, "["):
			name, rest, _ = strings.Cut(rest[1:], "]")
			v = f.t.GetItem(v, fieldKey(name))
		default:
			return v, rest
		}
	}
}

func fieldKey(name string) value {
	if n, err := strconv.ParseUint(name, 10, 31); err == nil {
		return object.Int(n)
	}
	return str(name)
}

func (f *formatter) argument(name string) value {
	index, numbered := fieldKey(name).(object.Int)
	switch {
	case name == "" && f.manual:
		panic(object.ValueError.Errorf("cannot switch from manual field specification to automatic field numbering"))
	case name == "":
		index = object.Int(f.automatic)
		f.automatic++
	case !numbered:
		return f.t.GetItem(f.named, str(name))
	case f.automatic > 0:
		panic(object.ValueError.Errorf("cannot switch from automatic field numbering to manual field specification"))
	default:
		f.manual = true
	}
	if int(index) >= len(f.positional) {
		panic(object.IndexError.Errorf("Replacement index %d out of range for positional args tuple", index))
	}
	return f.positional[index]
}
