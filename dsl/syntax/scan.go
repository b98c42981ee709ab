package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-python/gpython/ast"
	"golang.org/x/text/unicode/norm"

	"warplab/dsl/object"
)

type scanner struct {
	code      string
	at        int
	line      int
	lineStart int
	brackets  int
	indents   []indent
}

// indent measures leading white space twice. If the two measures disagree about
// two lines, their meaning would depend on the width of a tab.
type indent struct{ wideTabs, narrowTabs int }

func scan(code string) (lines []logicalLine) {
	s := &scanner{code: code, line: 1, indents: []indent{{}}}
	s.checkText()
	var header *token // the start of the previous line, if that ended in a colon
	for {
		width, more := s.skipToStatement()
		if !more && header != nil {
			panic(errorAt(header.pos, "%s", expectedBlock(header)).as(object.IndentationError).incomplete(true))
		} else if !more && len(lines) > 0 && lines[len(lines)-1].tokens[0].is("@") {
			panic(errorAt(lines[len(lines)-1].end, "expected a def or class after the decorator").incomplete(true))
		} else if !more {
			return lines
		}
		s.indent(width, header)
		line := logicalLine{depth: len(s.indents) - 1, tokens: s.statement()}
		if line.end = s.pos(); len(line.tokens) == 0 {
			continue
		}
		if header = nil; line.tokens[len(line.tokens)-1].is(":") {
			header = line.tokens[0]
		}
		if lines = append(lines, line); line.tokens[0].is(compound...) && find(line.tokens, ":") < 0 {
			return lines // the parser has a better complaint than "unexpected indent" on the next line
		}
	}
}

func expectedBlock(header *token) string {
	what := "'" + header.text + "' statement"
	if header.is("def") {
		what = "function definition"
	} else if header.is("class") {
		what = "class definition"
	}
	return fmt.Sprintf("expected an indented block after %s on line %d", what, header.pos.Lineno)
}

func (s *scanner) checkText() {
	if len(s.code) > MaxSourceBytes {
		panic(errorAt(s.pos(), "the source is larger than %d MiB; load data from a file", MaxSourceBytes>>20))
	}
	for i, c := range s.code {
		if c == 0 || c == utf8.RuneError && !strings.HasPrefix(s.code[i:], "\ufffd") {
			s.advance(i)
			panic(errorAt(s.pos(), "byte %#02x is not UTF-8 text; save the file as UTF-8", s.code[i]))
		}
	}
}

func (s *scanner) pos() ast.Pos { return ast.Pos{Lineno: s.line, ColOffset: s.at - s.lineStart} }

func (s *scanner) rest() string { return s.code[s.at:] }

// peek returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	if s.at == len(s.code) {
		return 0
	}
	return s.code[s.at]
}

func (s *scanner) advance(n int) string {
	text := s.code[s.at : s.at+n]
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		s.line, s.lineStart = s.line+strings.Count(text, "\n"), s.at+last+1
	}
	s.at += n
	return text
}

func (s *scanner) accept(text string) bool {
	found := strings.HasPrefix(s.rest(), text)
	if found {
		s.advance(len(text))
	}
	return found
}

func (s *scanner) takeWhile(wanted func(rune) bool) string {
	return s.advance(len(s.rest()) - len(strings.TrimLeftFunc(s.rest(), wanted)))
}

func isBlank(c rune) bool { return c == ' ' || c == '\t' || c == '\f' }

// skipToStatement passes over empty lines and comments.
func (s *scanner) skipToStatement() (width indent, more bool) {
	for {
		width = indent{}
		for _, c := range s.takeWhile(isBlank) {
			width = indent{width.wideTabs + 1, width.narrowTabs + 1}
			if c == '\t' {
				width.wideTabs = (width.wideTabs + 7) &^ 7
			} else if c == '\f' {
				width = indent{}
			}
		}
		if s.skipComment(); !s.accept("\n") {
			return width, s.peek() != 0
		}
	}
}

func (s *scanner) skipComment() {
	if s.peek() == '#' {
		s.takeWhile(func(c rune) bool { return c != '\n' })
	}
}

// skipSpace stops at a line's end only outside brackets.
func (s *scanner) skipSpace() {
	for {
		s.takeWhile(isBlank)
		if s.skipComment(); s.rest() == "\\" || s.rest() == "\\\n" {
			panic(errorAt(s.pos(), "unexpected end of the source after a backslash").incomplete(true))
		}
		if !s.accept("\\\n") && (s.brackets == 0 || !s.accept("\n")) {
			return
		}
	}
}

func (s *scanner) indent(width indent, header *token) {
	fail := func(class *object.Type, message string) { panic(errorAt(s.pos(), "%s", message).as(class)) }
	if c, _ := utf8.DecodeRuneInString(s.rest()); c >= utf8.RuneSelf && !isNameStart(c) {
		panic(invalidCharacter(s.pos(), c))
	}
	top := s.indents[len(s.indents)-1]
	deeper := width.wideTabs > top.wideTabs
	for width.wideTabs < top.wideTabs {
		s.indents = s.indents[:len(s.indents)-1]
		top = s.indents[len(s.indents)-1]
	}
	switch {
	case !deeper && width.wideTabs != top.wideTabs:
		fail(object.IndentationError, "unindent does not match any outer indentation level")
	case deeper && width.narrowTabs <= top.narrowTabs, !deeper && width != top:
		fail(object.TabError, "inconsistent use of tabs and spaces in indentation")
	case deeper && header == nil:
		fail(object.IndentationError, "unexpected indent")
	case !deeper && header != nil:
		fail(object.IndentationError, expectedBlock(header))
	case deeper && len(s.indents) > MaxIndents:
		fail(object.IndentationError, "too many levels of indentation")
	case deeper:
		s.indents = append(s.indents, width)
	}
}

// statement reads the tokens of a logical line.
func (s *scanner) statement() []*token {
	switch s.peek() {
	case '!':
		panic(errorAt(s.pos(), "there is no shell here, so lines that start with '!' cannot run"))
	case '%':
		panic(errorAt(s.pos(), "line magics are not supported, and a %%%%magic must start its cell; time code with time.perf_counter()"))
	}
	tokens := s.tokensUntil("\n)]}")
	if c := s.peek(); c != 0 && c != '\n' {
		panic(errorAt(s.pos(), "unmatched '%c'", c))
	}
	return tokens
}

// tokensUntil reads up to the end of the source or a token that starts with one of stops.
func (s *scanner) tokensUntil(stops string) (tokens []*token) {
	for s.skipSpace(); s.peek() != 0; s.skipSpace() {
		if strings.IndexByte(stops, s.peek()) >= 0 && !strings.HasPrefix(s.rest(), "!=") && !strings.HasPrefix(s.rest(), "==") {
			break
		}
		tokens = append(tokens, s.token())
	}
	return tokens
}

var (
	openers   = "([{"
	closers   = ")]}"
	operators = strings.Fields(`**= //= >>= <<= ... != %= &= ** *= += -= -> // /= := << <= == >= >> @= ^= |=
		% & * + , - . / : ; < = > @ ^ | ~`)
)

func isNameStart(c rune) bool {
	return c == '_' || unicode.IsLetter(c) || unicode.Is(unicode.Nl, c)
}

// IsNameChar reports whether c may continue an identifier.
func IsNameChar(c rune) bool {
	return isNameStart(c) || unicode.IsDigit(c) || c >= utf8.RuneSelf && unicode.In(c, unicode.Mn, unicode.Mc, unicode.Pc)
}

// IsName reports whether s has the form of an identifier.
func IsName(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return isNameStart(first) && strings.TrimLeftFunc(s, IsNameChar) == ""
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

func (s *scanner) token() *token {
	t := &token{pos: s.pos()}
	c, _ := utf8.DecodeRuneInString(s.rest())
	switch {
	case s.atString():
		s.strings(t)
	case isDigit(c) || c == '.' && len(s.rest()) > 1 && isDigit(rune(s.rest()[1])):
		s.number(t)
	case isNameStart(c):
		s.name(t)
	case strings.ContainsRune(openers, c):
		s.group(t)
	default:
		i := slices.IndexFunc(operators, func(op string) bool { return op[0] == s.peek() && strings.HasPrefix(s.rest(), op) })
		if i < 0 {
			panic(invalidCharacter(t.pos, c))
		}
		t.kind, t.text = operator, s.advance(len(operators[i]))
	}
	return t
}

func (s *scanner) name(t *token) {
	if t.text = norm.NFKC.String(s.takeWhile(IsNameChar)); !IsName(t.text) {
		panic(errorAt(t.pos, "invalid character in the name '%s'", t.text))
	}
	if t.is("async", "await") {
		panic(errorAt(t.pos, "'%s' is not supported; write an ordinary function", t.text))
	} else if slices.Contains(Keywords, t.text) {
		t.kind = keyword
	}
}

// nested runs read inside one more bracket.
func (s *scanner) nested(read func()) {
	if s.brackets++; s.brackets > MaxBrackets {
		panic(errorAt(s.pos(), "too many nested parentheses (the limit is %d)", MaxBrackets))
	}
	read()
	s.brackets--
}

func closerOf(opener string) string {
	i := strings.Index(openers, opener)
	return closers[i : i+1]
}

func (s *scanner) group(t *token) {
	t.kind, t.text = group, s.advance(1)
	s.nested(func() { t.inside = s.tokensUntil(closers) })
	switch t.end = s.pos(); {
	case s.peek() == 0:
		panic(errorAt(t.pos, "'%s' was never closed", t.text).incomplete(true))
	case !s.accept(closerOf(t.text)):
		where := ""
		if t.pos.Lineno != s.line {
			where = fmt.Sprintf(" on line %d", t.pos.Lineno)
		}
		panic(errorAt(s.pos(), "closing parenthesis '%c' does not match opening parenthesis '%s'%s", s.peek(), t.text, where))
	}
}

// lookalikes names the characters that web pages and input methods put in the place of ASCII.
var lookalikes = []struct{ chars, description, ascii string }{
	{"‘’‚′", "a curly quote", "'"},
	{"“”„″「」", "a curly quote", `"`},
	{"‐‑‒–—−", "a typographic dash", "-"},
	{"。", "an ideographic full stop", "."},
	{"、", "an ideographic comma", ","},
	{"【", "a full-width bracket", "["},
	{"】", "a full-width bracket", "]"},
	{"《", "a full-width bracket", "<"},
	{"》", "a full-width bracket", ">"},
	{"×", "a multiplication sign", "*"},
	{"÷", "a division sign", "/"},
	{"≤", "a mathematical sign", "<="},
	{"≥", "a mathematical sign", ">="},
	{"≠", "a mathematical sign", "!="},
	{"…", "an ellipsis", "..."},
}

func invalidCharacter(pos ast.Pos, c rune) *Error {
	subject := fmt.Sprintf("invalid character '%c' (%U)", c, c)
	switch {
	case c == '\\':
		return errorAt(pos, "unexpected character after line continuation character")
	case c == '!':
		return errorAt(pos, "invalid syntax. Write 'not' for '!'")
	case c == '\u00a0':
		return errorAt(pos, "invalid non-printable character %U: it is a no-break space; type an ordinary space", c)
	case c == '\u3000':
		return errorAt(pos, "invalid non-printable character %U: it is a full-width space; type an ordinary space", c)
	case !unicode.IsPrint(c):
		return errorAt(pos, "invalid non-printable character %U: it is invisible; retype this part of the line", c)
	case c >= '！' && c <= '～':
		return errorAt(pos, "%s: it is full-width punctuation; type %c instead", subject, c-'！'+'!')
	}
	for _, l := range lookalikes {
		if strings.ContainsRune(l.chars, c) {
			return errorAt(pos, "%s: it is %s; type %s instead", subject, l.description, l.ascii)
		}
	}
	return errorAt(pos, "%s", subject)
}
