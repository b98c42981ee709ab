package syntax

import (
	"slices"
	"strings"

	"github.com/go-python/gpython/ast"
)

type kind uint8

const (
	name kind = iota
	keyword
	literal
	operator
	group // a bracket, with all up to its partner
	endOfLine
)

// disguise says which newer construct a token of the lowered text stands for.
type disguise uint8

const (
	plain              disguise = iota
	matMult                     // a @ b         is  a * ~b
	starred                     // *a            is  lambda: a
	doubleStarred               // **a           is  _=a in a call and 0: a in a dict
	namedExpr                   // a := b        is  lambda a: b
	annotation                  // a: b = c      is  a = {(b), (c)}
	formatted                   // f"{a} {b}"    is  {(a), (b)}
	lastPositionalOnly          // def f(a, /)   is  def f(a)
)

type token struct {
	kind     kind
	disguise disguise
	text     string
	pos      ast.Pos
	inside   []*token // of a group; of an f-string, one group for each field
	end      ast.Pos  // of a group's closing bracket
	value    ast.Expr // of a literal
}

// logicalLine is a statement, or the header of one, however many lines it spans.
type logicalLine struct {
	depth  int
	tokens []*token
	end    ast.Pos
}

// Keywords lists Python's reserved words.
var Keywords = strings.Fields(`False None True and as assert async await break class continue def del elif else except
	finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`)

// compound lists the keywords that start a line with a colon in it.
var compound = []string{"if", "elif", "else", "while", "for", "try", "except", "finally", "with", "def", "class"}

func (t *token) is(texts ...string) bool { return t.kind != literal && slices.Contains(texts, t.text) }

func (t *token) isAtom() bool {
	return t.kind == name || t.kind == literal || t.is("None", "True", "False", "...")
}

func (t *token) endsOperand() bool { return t.isAtom() || t.kind == group || t.is(")", "]", "}") }

func (t *token) startsOperand() bool { return t.isAtom() || t.is("{", "lambda") }

// find returns the position of the first of the texts among tokens, or -1. It
// passes over the parameters of a lambda and the colon that ends them.
func find(tokens []*token, texts ...string) int {
	lambdas := 0
	for i, t := range tokens {
		switch {
		case t.is("lambda"):
			lambdas++
		case lambdas > 0 && t.is(":"):
			lambdas--
		case lambdas == 0 && t.is(texts...):
			return i
		}
	}
	return -1
}
