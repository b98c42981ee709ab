package syntax

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-python/gpython/ast"
	"github.com/go-python/gpython/py"
)

const maxDigits = 4300 // as in CPython

var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	const digits = `\d(?:_?\d)*`
	return regexp.MustCompile(`^(?i:0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|` +
		`(?:` + digits + `(?:\.(?:` + digits + `)?)?|\.` + digits + `)(?:e[-+]?` + digits + `)?j?)`)
})

func (s *scanner) number(t *token) {
	text := strings.ToLower(strings.ReplaceAll(s.advance(len(numberPattern().FindString(s.rest()))), "_", ""))
	// Python still lets a keyword touch a number, as in "1if x else 2".
	if after := *s; !slices.Contains(append(Keywords[:len(Keywords):len(Keywords)], ""), after.takeWhile(IsNameChar)) {
		panic(errorAt(t.pos, "invalid decimal literal"))
	}
	node := &ast.Num{}
	t.kind, t.text, t.value = literal, "None", node
	switch prefixed := len(text) > 1 && strings.Contains("xob", text[1:2]); {
	case len(text) > maxDigits:
		panic(errorAt(t.pos, "a number may have at most %d digits", maxDigits))
	case !prefixed && strings.ContainsAny(text, ".ej"):
		digits, imaginary := strings.CutSuffix(text, "j")
		x, _ := strconv.ParseFloat(digits, 64) // out of range gives an infinity, as in Python
		if node.N = py.Float(x); imaginary {
			node.N = py.Complex(complex(0, x))
		}
	case !prefixed && text[0] == '0' && strings.Trim(text, "0") != "":
		panic(errorAt(t.pos, "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers"))
	default:
		n, _ := new(big.Int).SetString(text, 0)
		if node.N = (*py.BigInt)(n); n.IsInt64() {
			node.N = py.Int(n.Int64())
		}
	}
}

// quoting describes the string that is being read.
type quoting struct {
	start                 ast.Pos
	quote                 string
	raw, bytes, formatted bool
}

func (s *scanner) atString() bool {
	head := s.rest()[:min(3, len(s.rest()))]
	quote := strings.IndexAny(head, `'"`)
	return quote == 0 || quote > 0 && slices.Contains([]string{"r", "u", "b", "f", "rb", "br", "rf", "fr"}, strings.ToLower(head[:quote]))
}

// strings reads a run of adjacent string literals as one.
func (s *scanner) strings(t *token) {
	var text pieces
	var first quoting
	for n := 0; s.atString(); n++ {
		q := s.openQuote()
		if n == 0 {
			first = q
		} else if q.bytes != first.bytes {
			panic(errorAt(q.start, "cannot mix bytes and nonbytes literals"))
		}
		first.formatted = first.formatted || q.formatted
		s.contents(q, &text, t, false)
		s.skipSpace()
	}
	t.kind, t.text = literal, "None"
	switch {
	case first.formatted:
		t.disguise, t.value = formatted, text.fString()
	case first.bytes:
		t.value = &ast.Bytes{S: py.Bytes(text.pending.String())}
	default:
		t.value = &ast.Str{S: py.String(text.pending.String())}
	}
}

func (s *scanner) openQuote() quoting {
	q := quoting{start: s.pos()}
	prefix := strings.ToLower(s.takeWhile(isNameStart))
	q.raw, q.bytes, q.formatted = strings.Contains(prefix, "r"), strings.Contains(prefix, "b"), strings.Contains(prefix, "f")
	if q.quote = s.advance(1); s.accept(q.quote + q.quote) {
		q.quote = strings.Repeat(q.quote, 3)
	}
	return q
}

// pieces collects the parts of an f-string.
type pieces struct {
	parts   []ast.Expr
	pending strings.Builder
}

func (p *pieces) flush() {
	if p.pending.Len() > 0 {
		p.parts = append(p.parts, &ast.Str{S: py.String(p.pending.String())})
		p.pending.Reset()
	}
}

func (p *pieces) fString() *FString {
	p.flush()
	return &FString{Parts: p.parts}
}

// contents reads through the closing quote or, in a format spec, up to its closing brace.
func (s *scanner) contents(q quoting, text *pieces, t *token, inSpec bool) {
	for inSpec || !s.accept(q.quote) {
		switch c := s.peek(); {
		case inSpec && (c == '}' || strings.HasPrefix(s.rest(), q.quote)):
			return
		case c == 0 || c == '\n' && len(q.quote) == 1:
			panic(s.unterminated(q))
		case c == '\\':
			s.escape(q, &text.pending)
		case q.formatted && !inSpec && (s.accept("{{") || s.accept("}}")):
			text.pending.WriteByte(c)
		case q.formatted && c == '{':
			s.nested(func() { s.field(q, text, t) })
		case q.formatted && c == '}':
			panic(errorAt(s.pos(), "f-string: single '}' is not allowed"))
		case q.bytes && c >= utf8.RuneSelf:
			panic(errorAt(q.start, "bytes can only contain ASCII literal characters"))
		default:
			text.pending.WriteString(s.advance(1))
		}
	}
}

func (s *scanner) unterminated(q quoting) *Error {
	if len(q.quote) == 3 {
		return errorAt(q.start, "unterminated triple-quoted string literal (detected at line %d)", s.line).incomplete(true)
	}
	e := errorAt(q.start, "unterminated string literal (detected at line %d)", s.line)
	if line := s.code[s.lineStart:s.at]; strings.ContainsAny(line, "‘’“”") {
		c, _ := utf8.DecodeRuneInString(line[strings.LastIndexAny(line, "‘’“”"):])
		e.Message += ": the curly quote " + string(c) + " cannot close it; type " + q.quote + " instead"
	}
	return e
}

func (s *scanner) escape(q quoting, out *strings.Builder) {
	pos := s.pos()
	s.advance(1)
	switch c := s.peek(); {
	case q.raw && strings.IndexByte("\\'\"\n", c) >= 0:
		out.WriteString(`\` + s.advance(1))
	case q.raw || c == 0 || !strings.ContainsRune("\n\\'\"abfnrtv01234567xuUN", rune(c)) || q.bytes && strings.ContainsRune("uUN", rune(c)):
		out.WriteByte('\\')
	case c == '\n':
		s.advance(1)
	case c == '\'' || c == '"':
		out.WriteString(s.advance(1))
	case c == 'N':
		panic(errorAt(pos, `\N{...} is not supported; write the character itself or \uXXXX`))
	case q.bytes:
		out.WriteByte(byte(s.escapedCode(pos)))
	default:
		out.WriteRune(s.escapedCode(pos))
	}
}

// escapedCode reads what follows a backslash. Only octal escapes differ from Go's.
func (s *scanner) escapedCode(pos ast.Pos) (code rune) {
	if isDigit(rune(s.peek())) {
		for n := 0; n < 3 && s.peek() >= '0' && s.peek() <= '7'; n++ {
			code = 8*code + rune(s.advance(1)[0]-'0')
		}
		return code
	}
	code, _, tail, err := strconv.UnquoteChar(s.code[s.at-1:], 0)
	if err != nil {
		panic(errorAt(pos, `invalid \%c escape; for a backslash itself, as in a Windows path, write \\ or r"..."`, s.peek()))
	}
	s.advance(len(s.rest()) - len(tail))
	return code
}

// field reads {expression=!conversion:spec}. The expression's tokens go to t.
func (s *scanner) field(q quoting, text *pieces, t *token) {
	expression := &token{kind: group, text: "(", pos: s.pos()}
	s.advance(1)
	start := s.at
	expression.inside, expression.end = s.fieldTokens(q), s.pos()
	if len(expression.inside) == 0 {
		panic(errorAt(s.pos(), "f-string: valid expression required before '}'"))
	}
	t.inside = append(t.inside, expression)
	field, echoed := &Field{}, s.accept("=")
	if s.takeWhile(isBlank); echoed {
		text.pending.WriteString(s.code[start:s.at])
	}
	if s.accept("!") {
		if field.Conversion = s.peek(); !s.accept("r") && !s.accept("s") && !s.accept("a") {
			panic(errorAt(s.pos(), "f-string: invalid conversion character: expected 's', 'r', or 'a'"))
		}
		s.takeWhile(isBlank)
	}
	if s.accept(":") {
		var spec pieces
		s.contents(q, &spec, t, true)
		field.Spec = spec.fString()
	} else if echoed && field.Conversion == 0 {
		field.Conversion = 'r'
	}
	if !s.accept("}") {
		panic(errorAt(s.pos(), "f-string: expecting '}'"))
	}
	text.flush()
	text.parts = append(text.parts, field)
}

// fieldTokens reads an expression. If it runs into an unterminated string, then
// most likely that was the f-string's own closing quote.
func (s *scanner) fieldTokens(q quoting) []*token {
	defer func() {
		r := recover()
		if e, ok := r.(*Error); ok && len(q.quote) == 1 && strings.HasPrefix(e.Message, "unterminated string") {
			e.Message = "f-string: expecting '}'"
		}
		if r != nil {
			panic(r)
		}
	}()
	return s.tokensUntil(closers + "!:=")
}
