package object

import (
	"strings"
	"unicode/utf8"
)

var asciiChars = func() (chars [utf8.RuneSelf]Value) {
	for c := range chars {
		chars[c] = Str(rune(c))
	}
	return chars
}()

// Char returns the str of one character.
func Char(c rune) Value {
	if uint32(c) < utf8.RuneSelf {
		return asciiChars[c]
	}
	return Str(c)
}

// textCache remembers where the characters of the last few long strings start,
// so that a loop over s[i] does not decode s again on every turn.
type textCache struct {
	entries [4]indexedText
	next    int
	// growing holds the last few long results of +, with room to spare after each,
	// so that a loop of s += piece takes linear time.
	growing     [4]strings.Builder
	nextGrowing int
}

func (t *Thread) appendText(left, right Str) Str {
	const short = 256
	t.CheckString(len(left) + len(right))
	if len(left) < short || len(right) > len(left) {
		t.Reserve(int64(len(left) + len(right)))
		return left + right
	}
	cache := &t.text
	for i := range cache.growing {
		if b := &cache.growing[i]; b.String() == string(left) {
			t.Write(b, string(right))
			return Str(b.String())
		}
	}
	b := &cache.growing[cache.nextGrowing]
	cache.nextGrowing = (cache.nextGrowing + 1) % len(cache.growing)
	t.Reserve(int64(len(left) + len(right)))
	b.Reset()
	b.Grow(len(left) + len(right))
	b.WriteString(string(left))
	b.WriteString(string(right))
	return Str(b.String())
}

// indexedText finds characters by position in a UTF-8 string.
type indexedText struct {
	text   string
	length int
	marks  []int // the offset of every markSpacing-th character; nil if the text is ASCII or short
}

const markSpacing = 32

func (t *Thread) indexed(s Str) indexedText {
	if len(s) <= markSpacing {
		return indexedText{text: string(s), length: utf8.RuneCountInString(string(s))}
	}
	for _, known := range t.text.entries {
		if known.text == string(s) { // immediate when both are the same memory
			return known
		}
	}
	x := indexedText{text: string(s), length: utf8.RuneCountInString(string(s))}
	if x.length != len(s) {
		n := 0
		for offset := range x.text {
			if n%markSpacing == 0 {
				x.marks = append(x.marks, offset)
			}
			n++
		}
	}
	t.text.entries[t.text.next] = x
	t.text.next = (t.text.next + 1) % len(t.text.entries)
	return x
}

// offset returns the byte at which character i starts.
func (x *indexedText) offset(i int) int {
	if x.length == len(x.text) {
		return i
	}
	if i >= x.length {
		return len(x.text)
	}
	at := 0
	if x.marks != nil {
		at, i = x.marks[i/markSpacing], i%markSpacing
	}
	for ; i > 0; i-- {
		_, size := utf8.DecodeRuneInString(x.text[at:])
		at += size
	}
	return at
}

func (x *indexedText) at(i int) rune {
	c, _ := utf8.DecodeRuneInString(x.text[x.offset(i):])
	return c
}

func (t *Thread) sliceText(s Str, slice Slice) Str {
	x := t.indexed(s)
	start, step, count := t.SliceIndices(slice, x.length)
	if step == 1 {
		return s[x.offset(start):x.offset(start+count)]
	}
	var b strings.Builder
	for i := range count {
		t.Poll()
		b.WriteRune(x.at(start + i*step))
	}
	return Str(b.String())
}

// Join is strings.Join within the limits.
func (t *Thread) Join(parts []string, separator string) string {
	size := len(separator) * max(len(parts)-1, 0)
	for _, part := range parts {
		size += len(part)
	}
	t.ReserveString(size)
	return strings.Join(parts, separator)
}

// Write adds text to a string that is being built, within the limits.
func (t *Thread) Write(b *strings.Builder, text string) {
	if size := b.Len() + len(text); size > b.Cap() && size > 1<<10 {
		t.CheckString(size)
		t.Reserve(2 * int64(size))
		b.Grow(len(text))
	}
	b.WriteString(text)
}
