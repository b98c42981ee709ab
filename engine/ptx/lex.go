package ptx

import (
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken    tokenKind = iota
	nameToken             // add, %r1, $L__BB0_2
	dotToken              // .reg, .f32, .L2::128B
	numberToken           // 4, 0x1F, 0f3F800000, 1.5e-3
	stringToken           // with its quotes
	markToken             // punctuation and operators
)

type token struct {
	kind tokenKind
	text string
	line int // from 1
}

// A lexer hands out tokens one at a time.
type lexer struct {
	*unit
	text string
	at   int
	line int
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWord(c byte) bool {
	return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == '$'
}

// peek is the byte at an offset from the cursor, or 0 past either end.
func (x *lexer) peek(offset int) byte {
	if i := x.at + offset; i >= 0 && i < len(x.text) {
		return x.text[i]
	}
	return 0
}

func (x *lexer) scan() token {
	x.skipSpace()
	start, kind := x.at, markToken
	switch c := x.peek(0); {
	case x.at == len(x.text):
		return token{endToken, "the end of the text", x.line}
	case isDigit(c), c == '.' && isDigit(x.peek(1)) && !isWord(x.peek(-1)):
		kind = numberToken
		x.skipNumber()
	case c == '.' && isWord(x.peek(1)):
		kind = dotToken
		for x.skipWord(); x.peek(0) == ':' && x.peek(1) == ':'; x.skipWord() {
			x.at++
		}
	case isWord(c), c == '%' && isWord(x.peek(1)):
		kind = nameToken
		x.skipWord()
	case c == '"':
		kind = stringToken
		length := strings.IndexAny(x.text[start+1:], "\"\n")
		if length < 0 || x.peek(length+1) != '"' {
			panic(x.errorAt(x.line, "this string has no closing quote"))
		}
		x.at += length + 2
	case c == '#':
		panic(x.errorAt(x.line, "preprocessor directives are not supported in PTX; if this is CUDA C, put it in a %%%%cuda cell"))
	case c >= utf8.RuneSelf || c < ' ':
		r, _ := utf8.DecodeRuneInString(x.text[start:])
		panic(x.errorAt(x.line, "unexpected character %q (U+%04X); outside comments, PTX is plain ASCII", r, r))
	default:
		x.at++
		if _, double := precedence[x.text[start:min(start+2, len(x.text))]]; double && x.at < len(x.text) {
			x.at++
		}
	}
	return token{kind, x.text[start:x.at], x.line}
}

// skipWord passes one character, and the letters and digits after it.
func (x *lexer) skipWord() {
	for x.at++; isWord(x.peek(0)); {
		x.at++
	}
}

func (x *lexer) skipNumber() {
	prefixed := x.peek(0) == '0' && strings.IndexByte("xfdb", x.peek(1)|0x20) >= 0
	for {
		c := x.peek(0)
		exponentSign := !prefixed && (c == '+' || c == '-') && x.peek(-1)|0x20 == 'e'
		if !isWord(c) && c != '.' && !exponentSign {
			return
		}
		x.at++
	}
}

func (x *lexer) skipSpace() {
	for {
		rest := x.text[x.at:]
		switch c := x.peek(0); {
		case c == '\n':
			x.line++
			x.at++
		case c == ' ' || c == '\t' || c == '\f' || c == '\v':
			x.at++
		case strings.HasPrefix(rest, "..."): // an excerpt's mark for lines left out
			x.at += 3
			x.elided = x.line
		case strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			x.at += len(comment)
		case strings.HasPrefix(rest, "/*"):
			comment, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				panic(x.errorAt(x.line, "this comment has no closing */"))
			}
			x.at += len(comment) + 4
			x.line += strings.Count(comment, "\n")
		default:
			return
		}
	}
}
