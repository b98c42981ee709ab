package builtins

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"warplab/dsl/object"
)

type str = object.Str

func init() {
	object.StrType.Constructor("str(object='', encoding=...)", func(t *thread, a args) value {
		if a[1] != nil {
			return t.CallMethod(a[0], "decode", a[1])
		}
		return str(t.Str(a[0]))
	}).Define(slices.Concat(searchingMethods(), splittingMethods(), layoutMethods(), caseMethods(), classMethods())...).Define(
		object.Method("join(iterable, /)", "Joins strings, with this one between them.", join),
		object.Method("format(*args, **kwargs)", "Fills in the {fields} with the arguments.",
			func(t *thread, s str, a args) value { return formatFields(t, string(s), a[0].(object.Tuple), a[1]) }),
		object.Method("format_map(mapping, /)", "Fills in the {fields} from a mapping.",
			func(t *thread, s str, a args) value { return formatFields(t, string(s), nil, a[0]) }),
		object.Method("encode(encoding='utf-8')", "Returns the text as bytes.",
			func(t *thread, s str, a args) value { return encode(string(s), encodingName(t, a[0])) }),
		object.Method("replace(old, new, count=-1, /)", "Replaces each occurrence of old, or the first count of them.", replace),
		object.Method("translate(table, /)", "Replaces characters as a table from maketrans says.", translate),
		object.Func("maketrans(x, y=..., z='', /)", "Returns a table that turns the characters of x into those of y, and drops those of z.", makeTable),
	)
	object.StrType.New.WithShortcut(func(t *thread, a []value) value {
		if len(a) > 1 {
			return nil
		}
		return str(t.Str(a[0]))
	})
}

func isSpace(c rune) bool {
	return (c <= ' ' || c > '~') && (c >= 0x1c && c <= ' ' || unicode.IsSpace(c))
}

func join(t *thread, separator str, a args) value {
	items := t.Items(a[0])
	parts := make([]string, len(items))
	for i, item := range items {
		s, ok := object.Unwrap(item).(str)
		if !ok {
			panic(object.TypeError.Errorf("sequence item %d: expected str instance, %s found", i, object.TypeName(item)))
		}
		parts[i] = string(s)
	}
	return str(t.Join(parts, string(separator)))
}

func replace(t *thread, s str, a args) value {
	old, replacement, limit := t.Text(a[0]), t.Text(a[1]), t.Int(a[2])
	n := strings.Count(string(s), old)
	if limit >= 0 {
		n = min(n, limit)
	}
	t.ReserveString(len(s) + n*(len(replacement)-len(old)))
	return str(strings.Replace(string(s), old, replacement, n))
}

func makeTable(t *thread, a args) value {
	table := object.NewDict()
	if a[1] == nil {
		for key := range t.Each(a[0]) {
			code := key
			if _, ok := key.(str); ok {
				code = t.Call(t.Builtin("ord"), key)
			}
			table.Set(t, code, t.GetItem(a[0], key))
		}
		return table
	}
	from, to := []rune(t.Text(a[0])), []rune(t.Text(a[1]))
	if len(from) != len(to) {
		panic(object.ValueError.Errorf("the first two maketrans arguments must have equal length"))
	}
	for i, c := range from {
		table.Set(t, object.Int(c), object.Int(to[i]))
	}
	for _, c := range t.Text(a[2]) {
		table.Set(t, object.Int(c), object.None)
	}
	return table
}

func translate(t *thread, s str, a args) value {
	var b strings.Builder
	for _, c := range s {
		t.Poll()
		replacement := object.Char(c)
		if t.Contains(a[0], object.Int(c)) {
			replacement = t.GetItem(a[0], object.Int(c))
		}
		if t.TryIndex(replacement) != nil {
			replacement = t.Chr(replacement)
		}
		if replacement != object.None {
			t.Write(&b, t.Text(replacement))
		}
	}
	return str(b.String())
}

// window returns s[start:end] and the position at which that begins, or -1 if start is past end.
func window(t *thread, s str, start, end value) (part string, offset int) {
	if start == object.None && end == object.None {
		return string(s), 0
	}
	bounds, length := object.Slice{Start: start, Stop: end}, t.Len(s)
	first, last, _ := t.SliceBounds(bounds, length)
	if first > last || start != object.None && t.Less(object.Int(length), start) {
		return "", -1
	}
	return string(t.GetItem(s, bounds).(str)), first
}

func searchingMethods() []member {
	finder := func(name, doc string, find func(s, sub string) int, required bool) member {
		return object.Method(name+"(sub, start=None, end=None, /)", doc, func(t *thread, s str, a args) value {
			part, offset := window(t, s, a[1], a[2])
			if i := find(part, t.Text(a[0])); i >= 0 && offset >= 0 {
				return object.Int(offset + utf8.RuneCountInString(part[:i]))
			} else if required {
				panic(object.ValueError.Errorf("substring not found"))
			}
			return object.Int(-1)
		})
	}
	affix := func(name, doc string, has func(s, affix string) bool) member {
		return object.Method(name+"(affix, start=None, end=None, /)", doc, func(t *thread, s str, a args) value {
			part, offset := window(t, s, a[1], a[2])
			options, ok := a[0].(object.Tuple)
			if !ok {
				options = object.Tuple{a[0]}
			}
			return object.Bool(offset >= 0 && slices.ContainsFunc(options, func(v value) bool { return has(part, t.Text(v)) }))
		})
	}
	return []member{
		finder("find", "Returns where sub first occurs, or -1.", strings.Index, false),
		finder("rfind", "Returns where sub last occurs, or -1.", strings.LastIndex, false),
		finder("index", "Returns where sub first occurs, which it must.", strings.Index, true),
		finder("rindex", "Returns where sub last occurs, which it must.", strings.LastIndex, true),
		affix("startswith", "Says whether the text starts with a string, or with one in a tuple.", strings.HasPrefix),
		affix("endswith", "Says whether the text ends with a string, or with one in a tuple.", strings.HasSuffix),
		object.Method("count(sub, start=None, end=None, /)", "Counts the occurrences of sub that do not overlap.", func(t *thread, s str, a args) value {
			if part, offset := window(t, s, a[1], a[2]); offset >= 0 {
				return object.Int(strings.Count(part, t.Text(a[0])))
			}
			return object.Int(0)
		}),
		object.Method("removeprefix(prefix, /)", "Drops the prefix if the text starts with it.",
			func(t *thread, s str, a args) value { return str(strings.TrimPrefix(string(s), t.Text(a[0]))) }),
		object.Method("removesuffix(suffix, /)", "Drops the suffix if the text ends with it.",
			func(t *thread, s str, a args) value { return str(strings.TrimSuffix(string(s), t.Text(a[0]))) }),
	}
}

func layoutMethods() []member {
	strip := func(name, where string, trim func(string, func(rune) bool) string) member {
		return object.Method(name+"(chars=None, /)", "Drops white space, or the given characters, from "+where+".", func(t *thread, s str, a args) value {
			if a[0] == object.None {
				return str(trim(string(s), isSpace))
			}
			chars := t.Text(a[0])
			return str(trim(string(s), func(c rune) bool { return strings.ContainsRune(chars, c) }))
		})
	}
	justify := func(name, where string, before func(missing, width int) int) member {
		return object.Method(name+"(width, fillchar=' ', /)", "Pads the text so that it stands "+where+".", func(t *thread, s str, a args) value {
			width, fill := t.Int(a[0]), t.Text(a[1])
			if utf8.RuneCountInString(fill) != 1 {
				panic(object.TypeError.Errorf("The fill character must be exactly one character long"))
			}
			missing := max(width, t.Len(s)) - t.Len(s)
			t.CheckString(missing)
			t.ReserveString(len(s) + missing*len(fill))
			left := before(missing, width)
			return str(strings.Repeat(fill, left)) + s + str(strings.Repeat(fill, missing-left))
		})
	}
	return []member{
		strip("strip", "both ends", strings.TrimFunc), strip("lstrip", "the start", strings.TrimLeftFunc), strip("rstrip", "the end", strings.TrimRightFunc),
		justify("ljust", "on the left", func(int, int) int { return 0 }),
		justify("rjust", "on the right", func(missing, _ int) int { return missing }),
		justify("center", "in the middle", func(missing, width int) int { return missing/2 + missing&width&1 }),
		object.Method("zfill(width, /)", "Pads a number with zeros after its sign.", func(t *thread, s str, a args) value {
			var sign str
			if s != "" && (s[0] == '+' || s[0] == '-') {
				sign, s = s[:1], s[1:]
			}
			return sign + t.CallMethod(s, "rjust", object.Int(max(t.Int(a[0]), 0)-len(sign)), str("0")).(str)
		}),
		object.Method("expandtabs(tabsize=8)", "Replaces tabs with spaces up to the next tab stop.", expandTabs),
	}
}

func expandTabs(t *thread, s str, a args) value {
	var b strings.Builder
	size, column := t.Int(a[0]), 0
	for _, c := range s {
		if c != '\t' {
			if t.Write(&b, string(c)); c == '\n' || c == '\r' {
				column = -1
			}
			column++
		} else if size > 0 {
			t.ReserveString(size)
			t.Write(&b, strings.Repeat(" ", size-column%size))
			column = 0
		}
	}
	return str(b.String())
}
