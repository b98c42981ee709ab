package stdlib

import (
	"encoding/json"
	"math"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"warplab/dsl/object"
)

// jsonReader follows Python rather than encoding/json: it keeps the order of
// keys, tells ints from floats, and reads back the NaN and Infinity that dumps writes.
type jsonReader struct {
	t          *thread
	text, rest string
	invalid    *class
}

var jsonNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?`) })

var jsonWords = []struct {
	text  string
	value value
}{
	{"null", object.None}, {"true", object.True}, {"false", object.False},
	{"NaN", object.Float(math.NaN())}, {"Infinity", object.Float(math.Inf(1))}, {"-Infinity", object.Float(math.Inf(-1))},
}

func decodeJSON(t *thread, source value, invalid *class) value {
	if _, ok := source.(object.Bytes); ok {
		source = t.CallMethod(source, "decode")
	}
	r := &jsonReader{t: t, text: t.Text(source), rest: t.Text(source), invalid: invalid}
	if strings.HasPrefix(r.text, "\ufeff") {
		panic(r.fail("Unexpected UTF-8 BOM (decode using utf-8-sig)"))
	}
	v := r.value()
	if r.accept(""); r.rest != "" {
		panic(r.fail("Extra data"))
	}
	return v
}

func (r *jsonReader) fail(message string) *object.Exception {
	read := r.text[:len(r.text)-len(r.rest)]
	line, column := 1+strings.Count(read, "\n"), 1+utf8.RuneCountInString(read[strings.LastIndexByte(read, '\n')+1:])
	e := r.invalid.Errorf("%s: line %d column %d (char %d)", message, line, column, utf8.RuneCountInString(read))
	e.Attrs.SetStr("msg", str(message))
	e.Attrs.SetStr("lineno", object.Int(line))
	e.Attrs.SetStr("colno", object.Int(column))
	e.Attrs.SetStr("pos", object.Int(utf8.RuneCountInString(read)))
	return e
}

// accept skips white space, and then text if that follows.
func (r *jsonReader) accept(text string) (found bool) {
	r.rest, found = strings.CutPrefix(strings.TrimLeft(r.rest, " \t\r\n"), text)
	return found
}

func (r *jsonReader) value() value {
	switch {
	case r.accept("["):
		items := &list{}
		r.items("]", func() { items.Append(r.t, r.value()) })
		return items
	case r.accept("{"):
		entries := object.NewDict()
		r.items("}", func() { r.entry(entries) })
		return entries
	case strings.HasPrefix(r.rest, `"`):
		return r.string()
	}
	if number := jsonNumber().FindString(r.rest[:len(r.rest)-len(strings.TrimLeft(r.rest, "0123456789+-.eE"))]); number != "" {
		if r.rest = r.rest[len(number):]; strings.ContainsAny(number, ".eE") {
			return r.t.Call(object.FloatType, str(number))
		}
		return r.t.Call(object.IntType, str(number))
	}
	for _, word := range jsonWords {
		if r.accept(word.text) {
			return word.value
		}
	}
	panic(r.fail("Expecting value"))
}

func (r *jsonReader) items(closer string, readItem func()) {
	for more := !r.accept(closer); more; {
		r.t.Enter()
		readItem()
		r.t.Leave()
		if more = r.accept(","); !more && !r.accept(closer) {
			panic(r.fail("Expecting ',' delimiter"))
		}
	}
}

func (r *jsonReader) entry(entries *dict) {
	if r.accept(""); !strings.HasPrefix(r.rest, `"`) {
		panic(r.fail("Expecting property name enclosed in double quotes"))
	}
	key := r.string()
	if !r.accept(":") {
		panic(r.fail("Expecting ':' delimiter"))
	}
	entries.Set(r.t, key, r.value())
}

func (r *jsonReader) string() value {
	end, escaped := 1, false
	for ; end < len(r.rest) && r.rest[end] != '"'; end++ {
		if r.rest[end] < ' ' {
			r.rest = r.rest[end:]
			panic(r.fail("Invalid control character at"))
		} else if r.rest[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	if end >= len(r.rest) {
		panic(r.fail("Unterminated string starting at"))
	}
	text := r.rest[1:end]
	if escaped && json.Unmarshal([]byte(r.rest[:end+1]), &text) != nil {
		panic(r.fail("Invalid \\escape"))
	}
	r.rest = r.rest[end+1:]
	return str(text)
}
