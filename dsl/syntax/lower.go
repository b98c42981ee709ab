package syntax

import (
	"slices"
	"strings"

	"github.com/go-python/gpython/ast"
)

// lowering writes tokens as Python 3.4, one to a line.
type lowering struct {
	text   strings.Builder
	tokens []*token // tokens[n] is on line n+1 of text
}

func (l *lowering) emit(t *token) {
	l.text.WriteString(t.text)
	l.text.WriteString(" \\\n")
	l.tokens = append(l.tokens, t)
}

// insert writes tokens that the source lacks. The first carries the disguise.
func (l *lowering) insert(pos ast.Pos, d disguise, texts ...string) {
	for _, text := range texts {
		l.emit(&token{kind: operator, text: text, pos: pos, disguise: d})
		d = plain
	}
}

func (l *lowering) line(line logicalLine) {
	l.text.WriteString(strings.Repeat(" ", line.depth))
	tokens := line.tokens
	switch first := tokens[0]; {
	case first.is("@") && len(tokens) > 1:
		l.insert(first.pos, plain, "@", "_")
		l.parenthesised(tokens[1:], line.end)
	case first.is(compound...):
		l.statements(l.header(tokens), line.end)
	case first.is("match") && len(tokens) > 2 && tokens[len(tokens)-1].is(":"):
		panic(errorAt(first.pos, "the match statement is not supported; use if and elif"))
	case first.is("type") && len(tokens) > 2 && tokens[1].kind == name:
		panic(errorAt(first.pos, "the type statement is not supported; use an assignment"))
	default:
		l.statements(tokens, line.end)
	}
	l.text.WriteString("\n")
	l.tokens = append(l.tokens, &token{kind: endOfLine, pos: line.end})
}

// header writes a compound statement through its colon, and returns what follows.
func (l *lowering) header(tokens []*token) []*token {
	colon := find(tokens, ":")
	if colon < 0 {
		l.expression(tokens, "")
		return nil
	}
	first, head, end := tokens[0], tokens[1:colon], tokens[colon].pos
	l.emit(first)
	switch in := find(head, "in"); {
	case first.is("for") && in > 0 && in < len(head)-1:
		l.parenthesised(head[:in], head[in].pos)
		l.emit(head[in])
		l.parenthesised(head[in+1:], end)
	case first.is("with") && len(head) == 1 && head[0].is("(") && find(head[0].inside, "as", ",") > 0:
		l.expression(withoutTrailingComma(head[0].inside), "")
	case first.is("def", "class") && len(head) > 1 && head[1].is("["):
		panic(errorAt(head[1].pos, "type parameters are not supported; use typing.TypeVar"))
	case first.is("except") && len(head) > 0 && head[0].is("*"):
		panic(errorAt(head[0].pos, "except* is not supported"))
	case first.is("def") && len(head) > 1 && head[1].is("("):
		l.emit(head[0])
		l.emit(head[1])
		l.expression(withoutTrailingComma(head[1].inside), "def")
		l.insert(head[1].end, plain, ")")
		l.expression(head[2:], "")
	default:
		l.expression(head, "")
	}
	l.emit(tokens[colon])
	return tokens[colon+1:]
}

func withoutTrailingComma(tokens []*token) []*token {
	if n := len(tokens); n > 1 && tokens[n-1].is(",") {
		return tokens[:n-1]
	}
	return tokens
}

func (l *lowering) statements(tokens []*token, end ast.Pos) {
	for i := find(tokens, ";"); i > 0; i = find(tokens, ";") {
		l.statement(tokens[:i], tokens[i].pos)
		l.emit(tokens[i])
		tokens = tokens[i+1:]
	}
	if len(tokens) > 0 {
		l.statement(tokens, end)
	}
}

var augmented = strings.Fields("+= -= *= /= //= %= **= <<= >>= &= |= ^= @=")

func (l *lowering) statement(tokens []*token, end ast.Pos) {
	if i := find(tokens, ":="); i >= 0 {
		panic(errorAt(tokens[i].pos, "invalid syntax: here ':=' needs parentheses, or write '='"))
	}
	colon, equals, update := find(tokens, ":"), find(tokens, "="), find(tokens, augmented...)
	switch {
	case tokens[0].is("return", "yield") && len(tokens) > 1 && !tokens[1].is("from"):
		l.emit(tokens[0])
		l.parenthesised(tokens[1:], end)
	case colon > 0 && tokens[0].kind != keyword && (equals < 0 || colon < equals):
		l.annotated(tokens, colon, equals, end)
	case update > 0 && update < len(tokens)-1:
		l.expression(tokens[:update], "")
		if op := tokens[update]; op.is("@=") {
			l.insert(op.pos, plain, "*=")
			l.insert(op.pos, matMult, "~")
		} else {
			l.emit(op)
		}
		l.parenthesised(tokens[update+1:], end)
	default:
		l.expression(tokens, "")
	}
}

func (l *lowering) annotated(tokens []*token, colon, equals int, end ast.Pos) {
	l.expression(tokens[:colon], "")
	l.insert(tokens[colon].pos, plain, "=")
	l.insert(tokens[colon].pos, annotation, "{")
	if equals < 0 {
		l.parenthesised(tokens[colon+1:], end)
	} else {
		l.parenthesised(tokens[colon+1:equals], tokens[equals].pos)
		l.insert(tokens[equals].pos, plain, ",")
		l.parenthesised(tokens[equals+1:], end)
	}
	l.insert(end, plain, "}")
}

// parenthesised adds brackets, inside which the old grammar allows stars. They
// must not make a generator expression of something that was none.
func (l *lowering) parenthesised(tokens []*token, end ast.Pos) {
	if i := find(tokens, "for"); i >= 0 {
		panic(errorAt(tokens[i].pos, "invalid syntax: a generator expression needs parentheses"))
	} else if len(tokens) == 0 {
		panic(errorAt(end, "invalid syntax: an expression is missing"))
	}
	l.insert(tokens[0].pos, plain, "(")
	l.expression(tokens, "")
	l.insert(end, plain, ")")
}

// expression writes tokens. within is the enclosing bracket if that is a call's, a
// subscript's or a brace, where the old grammar has no place for stars; "def" for a
// function's parameters; or else "".
func (l *lowering) expression(tokens []*token, within string) {
	lambdas := 0 // those whose parameters are being written
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		followedBy := func(texts ...string) bool { return i+1 < len(tokens) && tokens[i+1].is(texts...) }
		afterOperand := i > 0 && tokens[i-1].endsOperand()
		startsItem := within != "" && within != "def" && lambdas == 0 && (i == 0 || tokens[i-1].is(","))
		switch {
		case t.kind == group:
			l.group(t, afterOperand)
		case t.disguise == formatted:
			l.fString(t)
		case t.kind == name && followedBy(":="):
			l.insert(t.pos, namedExpr, "lambda", t.text, ":")
			i++
		case t.is("@") && afterOperand:
			l.insert(t.pos, plain, "*")
			l.insert(t.pos, matMult, "~")
		case t.is("*") && startsItem:
			l.insert(t.pos, starred, "lambda", ":")
		case t.is("**") && startsItem && within == "{":
			l.insert(t.pos, doubleStarred, "None", ":")
		case t.is("**") && startsItem && within == "(":
			l.insert(t.pos, doubleStarred, "_", "=")
		case t.is(",") && i > 0 && followedBy("/") && (lambdas > 0 || within == "def"):
			markLastParameter(tokens[:i])
			i++
		case t.is(",") && followedBy(":") && lambdas > 0:
		case t.is("*") && within == "def" && i == len(tokens)-1:
			panic(errorAt(t.pos, "named arguments must follow bare *"))
		case t.is(":=", "@="):
			panic(errorAt(t.pos, "invalid syntax: '%s' cannot be used here", t.text))
		default:
			if l.emit(t); t.is("lambda") {
				lambdas++
			} else if t.is(":") && lambdas > 0 {
				lambdas--
			}
		}
	}
}

func markLastParameter(tokens []*token) {
	i := len(tokens) - 1
	for i > 0 && !tokens[i-1].is(",", "lambda") {
		i--
	}
	late := false
	for j := len(tokens) - 1; j >= 0 && !tokens[j].is("lambda"); j-- {
		late = late || tokens[j].disguise == lastPositionalOnly || tokens[j].is("*") && (j == 0 || tokens[j-1].is(",", "lambda"))
	}
	if tokens[i].kind != name || late {
		panic(errorAt(tokens[i].pos, "invalid syntax: '/' may only follow positional parameters"))
	}
	tokens[i].disguise = lastPositionalOnly
}

func (l *lowering) group(t *token, trailer bool) {
	within := ""
	if trailer || t.is("{") {
		within = t.text
	}
	if loop := find(t.inside, "for"); loop > 0 && trailer && hasCommaOutsideTargets(t.inside) {
		panic(errorAt(t.inside[loop].pos, "Generator expression must be parenthesized"))
	} else if loop > 0 && t.inside[0].is("*", "**") {
		panic(errorAt(t.inside[0].pos, "unpacking cannot be used in a comprehension"))
	}
	l.emit(t)
	l.expression(t.inside, within)
	l.insert(t.end, plain, closerOf(t.text))
}

func hasCommaOutsideTargets(tokens []*token) bool {
	inTarget := false
	for i := find(tokens, "for", "in", ","); i >= 0; i = find(tokens, "for", "in", ",") {
		if !tokens[i].is(",") {
			inTarget = tokens[i].is("for")
		} else if !inTarget {
			return true
		}
		tokens = tokens[i+1:]
	}
	return false
}

func (l *lowering) fString(t *token) {
	l.emit(&token{kind: literal, text: "{", pos: t.pos, disguise: formatted, value: t.value})
	for _, field := range t.inside {
		l.group(field, false)
		l.insert(field.end, plain, ",")
	}
	l.emit(&token{kind: literal, text: "}", pos: t.pos})
}

func comparePositions(a, b ast.Pos) int {
	return slices.Compare([]int{a.Lineno, a.ColOffset}, []int{b.Lineno, b.ColOffset})
}
