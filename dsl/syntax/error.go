package syntax

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-python/gpython/ast"
	"github.com/go-python/gpython/py"

	"warplab/dsl/object"
)

// Error is a mistake in the source.
type Error struct {
	Class   *object.Type // SyntaxError or a subclass
	Message string
	Source  *object.Source
	Pos     ast.Pos
	// Incomplete says that more lines could mend it.
	Incomplete bool
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Pos.Lineno, e.Message) }

// Exception returns the error as Python raises it.
func (e *Error) Exception() *object.Exception {
	line := e.Source.Line(e.Pos.Lineno)
	raised := e.Class.Errorf("%s", e.Message).At(e.Source, e.Pos.Lineno, "")
	raised.Column = 1 + utf8.RuneCountInString(line[:min(e.Pos.ColOffset, len(line))])
	return raised
}

// Errorf returns an error at a node, for a check that runs inside Checking to panic with.
func Errorf(at ast.Ast, format string, args ...any) *Error {
	return errorAt(*position(at), format, args...)
}

func errorAt(pos ast.Pos, format string, args ...any) *Error {
	return &Error{Class: object.SyntaxError, Message: fmt.Sprintf(format, args...), Pos: pos}
}

func (e *Error) as(class *object.Type) *Error {
	e.Class = class
	return e
}

func (e *Error) incomplete(more bool) *Error {
	e.Incomplete = more
	return e
}

// Checking runs check and returns the *Error that it panicked with, if any.
func (t *Tree) Checking(check func()) (err error) {
	defer func() {
		r := recover()
		if e, ok := r.(*Error); ok {
			e.Source, err = t.Source, e
		} else if r != nil {
			panic(r)
		}
	}()
	check()
	return nil
}

// explain turns gpython's bare "invalid syntax" into the likeliest cause.
func (l *lowering) explain(failure error) *Error {
	exception, _ := errors.AsType[*py.Exception](failure)
	n := min(max(int(exception.Dict["lineno"].(py.Int)), 1), len(l.tokens)) - 1
	start := n
	for start > 0 && l.tokens[start-1].kind != endOfLine {
		start--
	}
	line, at := l.tokens[start:n], l.tokens[n]
	message := fmt.Sprint(exception.Args.(py.Tuple)[0])
	switch {
	case strings.HasPrefix(message, "can't ") && len(line) > 0:
		message = strings.NewReplacer("can't", "cannot", "operator", "expression", "keyword", "True, False or None").Replace(message)
		if strings.HasPrefix(message, "cannot assign") && !line[0].is("for", "with") {
			message += " here. Maybe you meant '==' instead of '='?"
		}
		return errorAt(line[0].pos, "%s", message)
	case strings.HasPrefix(message, "keyword can't"):
		return errorAt(at.pos, `expression cannot contain assignment, perhaps you meant "=="?`)
	case strings.Contains(message, "SetCtx") && len(line) > 0:
		return errorAt(line[0].pos, "cannot assign to a literal or an expression")
	case len(line) == 0:
		return errorAt(at.pos, "%s", badStart(at))
	}
	if message = likelyCause(line, at); message == missingComma {
		at = line[len(line)-1]
	}
	return errorAt(at.pos, "%s", message)
}

func badStart(at *token) string {
	if at.is("else", "elif", "except", "finally") {
		return fmt.Sprintf("invalid syntax: this '%s' belongs to no statement; check its indentation", at.text)
	}
	return "invalid syntax"
}

const missingComma = "invalid syntax. Perhaps you forgot a comma?"

// likelyCause guesses why the token at cannot follow the start of its line.
func likelyCause(line []*token, at *token) string {
	first, last := line[0], line[len(line)-1]
	open, dangling := 0, 0
	for i, t := range line {
		switch {
		case t.is("(", "[", "{"):
			open++
		case t.is(")", "]", "}"):
			open--
		case t.is("if") && i > 0:
			dangling++
		case t.is("else") && i > 0:
			dangling--
		}
	}
	switch {
	case first.is("print") && len(line) == 1 && at.startsOperand():
		return "Missing parentheses in call to 'print'. Did you mean print(...)?"
	case first.is("else") && at.is("if"):
		return "invalid syntax. Write 'elif' for 'else if'"
	case first.is("except") && at.is(","):
		return "multiple exception types must be parenthesized"
	case first.is("def") && len(line) == 2:
		return "expected '('"
	case at.kind == endOfLine && first.is(compound...) && (last.endsOperand() || len(line) == 1):
		return "expected ':'"
	case at.is("=") && (open > 0 || first.is("if", "elif", "while", "assert", "return")):
		return "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"
	case last.is("&", "|") && at.text == last.text:
		return "invalid syntax. Write 'and' for && and 'or' for ||"
	case at.kind == endOfLine && last.is("+", "-") && len(line) > 1 && line[len(line)-2].text == last.text:
		return fmt.Sprintf("invalid syntax. Write '%s= 1' for '%[1]s%[1]s'", last.text)
	case open > 0 && last.endsOperand() && at.startsOperand():
		return missingComma
	case dangling > 0 && last.endsOperand() && !slices.ContainsFunc(line, func(t *token) bool { return t.is("for") }):
		return "expected 'else' after 'if' expression"
	case at.kind == keyword && last.is(".", "def", "class", "as"), first.kind == keyword && len(line) == 1 && at.is("="):
		return "invalid syntax: a keyword cannot be used as a name"
	case at.kind == endOfLine:
		return "invalid syntax: the line ends too soon"
	}
	return "invalid syntax"
}
