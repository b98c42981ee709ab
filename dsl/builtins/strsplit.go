package builtins

import (
	"slices"
	"strings"
	"unicode/utf8"

	"warplab/dsl/object"
)

// cutter divides s at a separator into the piece nearest one end, and the rest.
type cutter func(s, separator string) (piece, rest string, found bool)

func cutLast(s, separator string) (piece, rest string, found bool) {
	if i := strings.LastIndex(s, separator); i >= 0 {
		return s[i+len(separator):], s[:i], true
	}
	return s, "", false
}

// cutWord takes the first word from s, which does not start with space.
func cutWord(s, _ string) (piece, rest string, found bool) {
	for i, c := range s {
		if isSpace(c) {
			rest = strings.TrimLeftFunc(s[i:], isSpace)
			return s[:i], rest, rest != ""
		}
	}
	return s, "", false
}

func cutLastWord(s, _ string) (piece, rest string, found bool) {
	rest = strings.TrimRightFunc(s, isNotSpace)
	piece, rest = s[len(rest):], strings.TrimRightFunc(rest, isSpace)
	return piece, rest, rest != ""
}

func isNotSpace(c rune) bool { return !isSpace(c) }

func separatorOf(t *thread, v value) string {
	if t.Text(v) == "" {
		panic(object.ValueError.Errorf("empty separator"))
	}
	return t.Text(v)
}

func split(t *thread, s str, a args, cut, cutSpace cutter, trim func(string, func(rune) bool) string) *list {
	pieces, rest, separator := &list{}, string(s), ""
	if a[0] != object.None {
		separator = separatorOf(t, a[0])
	} else if cut, rest = cutSpace, trim(rest, isSpace); rest == "" {
		return pieces
	}
	for limit := t.Int(a[1]); limit != 0; limit-- {
		t.Poll()
		piece, after, found := cut(rest, separator)
		if pieces.Append(t, str(piece)); !found {
			return pieces
		}
		rest = after
	}
	pieces.Append(t, str(rest))
	return pieces
}

func splittingMethods() []member {
	return []member{
		object.Method("split(sep=None, maxsplit=-1)", "Divides the text at a separator, or at runs of white space.",
			func(t *thread, s str, a args) value {
				return split(t, s, a, strings.Cut, cutWord, strings.TrimLeftFunc)
			}),
		object.Method("rsplit(sep=None, maxsplit=-1)", "Is split, working from the end.", func(t *thread, s str, a args) value {
			pieces := split(t, s, a, cutLast, cutLastWord, strings.TrimRightFunc)
			slices.Reverse(pieces.Items)
			return pieces
		}),
		object.Method("partition(sep, /)", "Returns the text before the first separator, the separator, and the text after it.",
			func(t *thread, s str, a args) value { return partition(t, s, a[0], strings.Cut) }),
		object.Method("rpartition(sep, /)", "Is partition at the last separator.", func(t *thread, s str, a args) value {
			parts := partition(t, s, a[0], cutLast)
			slices.Reverse(parts)
			return parts
		}),
		object.Method("splitlines(keepends=False)", "Divides the text into lines.", splitLines),
	}
}

func partition(t *thread, s str, separator value, cut cutter) object.Tuple {
	piece, rest, found := cut(string(s), separatorOf(t, separator))
	if !found {
		separator = str("")
	}
	return object.Tuple{str(piece), separator, str(rest)}
}

func endsLine(c rune) bool {
	return c >= '\n' && c <= '\r' || c >= 0x1c && c <= 0x1e || c == 0x85 || c == 0x2028 || c == 0x2029
}

func splitLines(t *thread, s str, a args) value {
	lines, keepEnds := &list{}, t.Truth(a[0])
	for rest := string(s); rest != ""; {
		t.Poll()
		end := strings.IndexFunc(rest, endsLine)
		if end < 0 {
			end = len(rest)
		}
		_, size := utf8.DecodeRuneInString(rest[end:])
		if strings.HasPrefix(rest[end:], "\r\n") {
			size = 2
		}
		line := rest[:end]
		if keepEnds {
			line = rest[:end+size]
		}
		lines.Append(t, str(line))
		rest = rest[end+size:]
	}
	return lines
}
