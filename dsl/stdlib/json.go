package stdlib

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf16"

	"warplab/dsl/builtins"
	"warplab/dsl/object"
)

func jsonModule(*thread) *module {
	const options = "*, indent=None, sort_keys=False, separators=None, default=None, ensure_ascii=True, allow_nan=True)"
	invalid := object.NewException("json.JSONDecodeError", "The text is not JSON.", object.ValueError)
	return object.NewModule("json", "Reads and writes JSON.", invalid,
		object.Func("dumps(obj, "+options, "Returns a value as JSON text.", func(t *thread, a args) value { return encodeJSON(t, a[0], a[1:]) }),
		object.Func("dump(obj, fp, "+options, "Writes a value to a file as JSON.", func(t *thread, a args) value {
			t.CallMethod(a[1], "write", encodeJSON(t, a[0], a[2:]))
			return nil
		}),
		object.Func("loads(s)", "Returns the value that JSON text describes.", func(t *thread, a args) value { return decodeJSON(t, a[0], invalid) }),
		object.Func("load(fp)", "Reads a JSON file.", func(t *thread, a args) value { return decodeJSON(t, t.CallMethod(a[0], "read"), invalid) }),
	)
}

type jsonWriter struct {
	t                          *thread
	out                        strings.Builder
	comma, colon, indent       string
	pretty, sorted, ascii, nan bool
	fallback                   value
	open                       []value // the containers being written
}

func encodeJSON(t *thread, v value, options args) value {
	w := &jsonWriter{t: t, comma: ", ", colon: ": ", sorted: t.Truth(options[1]), fallback: options[3], ascii: t.Truth(options[4]), nan: t.Truth(options[5])}
	if indent := options[0]; indent != object.None {
		if t.TryIndex(indent) != nil {
			indent = t.Binary(object.Mul, str(" "), indent)
		}
		w.pretty, w.comma, w.indent = true, ",", t.Text(indent)
	}
	if options[2] != object.None {
		w.comma, w.colon = t.Text(t.GetItem(options[2], object.Int(0))), t.Text(t.GetItem(options[2], object.Int(1)))
	}
	w.value(v)
	return str(w.out.String())
}

func (w *jsonWriter) write(text string) { w.t.Write(&w.out, text) }

// scalar returns the text of a number, a bool or None, or else "".
func (w *jsonWriter) scalar(v value) string {
	switch x := v.(type) {
	case object.Bool:
		return fmt.Sprint(bool(x))
	case object.Int, *object.BigInt:
		return w.t.Repr(x)
	case object.Float:
		text := object.FloatRepr(float64(x), 64)
		if !isFinite(float64(x)) && !w.nan {
			panic(object.ValueError.Errorf("Out of range float values are not JSON compliant: %s", text))
		} else if math.IsNaN(float64(x)) {
			return "NaN"
		}
		return strings.Replace(text, "inf", "Infinity", 1)
	}
	if v == object.None {
		return "null"
	}
	return ""
}

func (w *jsonWriter) value(v value) {
	w.t.Enter()
	switch x := object.Unwrap(v).(type) {
	case str:
		w.text(string(x))
	case tuple, *list:
		w.container(x, "[]", w.t.Items(x), w.value)
	case *dict:
		keys := w.t.Collect(x)
		if w.sorted {
			builtins.Sort(w.t, keys, object.None, false)
		}
		w.container(x, "{}", keys, func(key value) { w.entry(key, w.t.GetItem(x, key)) })
	default:
		if text := w.scalar(x); text != "" {
			w.write(text)
		} else if w.fallback != object.None {
			w.value(w.t.Call(w.fallback, v))
		} else {
			panic(object.TypeError.Errorf("Object of type %s is not JSON serializable", object.TypeName(v)))
		}
	}
	w.t.Leave()
}

func (w *jsonWriter) entry(key, v value) {
	name, ok := object.Unwrap(key).(str)
	if !ok {
		if name = str(w.scalar(object.Unwrap(key))); name == "" {
			panic(object.TypeError.Errorf("keys must be str, int, float, bool or None, not %s", object.TypeName(key)))
		}
	}
	w.text(string(name))
	w.write(w.colon)
	w.value(v)
}

func (w *jsonWriter) container(v value, brackets string, items []value, writeItem func(value)) {
	for _, outer := range w.open {
		if object.Is(outer, v) {
			panic(object.ValueError.Errorf("Circular reference detected"))
		}
	}
	w.write(brackets[:1])
	w.open = append(w.open, v)
	for i, item := range items {
		if i > 0 {
			w.write(w.comma)
		}
		w.newLine()
		writeItem(item)
	}
	if w.open = w.open[:len(w.open)-1]; len(items) > 0 {
		w.newLine()
	}
	w.write(brackets[1:])
}

func (w *jsonWriter) newLine() {
	if w.pretty {
		w.write("\n")
		for range w.open {
			w.write(w.indent)
		}
	}
}

func (w *jsonWriter) text(s string) {
	const special, letters = "\"\\\n\r\t\b\f", `"\nrtbf`
	w.write(`"`)
	for s != "" {
		rest := strings.TrimLeftFunc(s, func(c rune) bool { return c >= ' ' && c != '"' && c != '\\' && (c < 0x7f || !w.ascii) })
		w.write(s[:len(s)-len(rest)])
		for _, c := range rest {
			if i := strings.IndexRune(special, c); i >= 0 {
				w.write(`\` + letters[i:i+1])
			} else {
				for _, unit := range utf16.AppendRune(nil, c) {
					w.write(fmt.Sprintf(`\u%04x`, unit))
				}
			}
			rest = rest[len(string(c)):]
			break
		}
		w.t.Poll()
		s = rest
	}
	w.write(`"`)
}
