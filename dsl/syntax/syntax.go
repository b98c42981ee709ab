// Package syntax parses Python 3.12 into gpython's AST.
//
// gpython's grammar is that of Python 3.4, so parsing takes three steps. The
// scanner reads tokens and literals, and finds most mistakes. The lowering writes
// them out again, one token to a line, with each newer construct disguised as
// an older one. gpython parses that, so its line numbers are token numbers, and
// the restorer uses them to undo the disguises and give each node its true place.
//
// The tree differs from gpython's own in these ways:
//
//   - FString, NamedExpr and AnnAssign are nodes, and MatMult is an operator.
//   - Call.Args and other displays may hold *ast.Starred. A Keyword with an empty
//     Arg is **value, and so is a Dict entry with a nil key. Starargs and Kwargs are nil.
//   - KwDefaults has an entry for each of Kwonlyargs, nil if it has no default.
//   - Decorators are ordinary expressions.
//   - Private names (__x) in a class are mangled.
//   - Every node has its line, counted from 1, and its column in bytes, from 0.
package syntax

import (
	"math/big"
	"strings"

	"github.com/go-python/gpython/ast"
	"github.com/go-python/gpython/parser"
	"github.com/go-python/gpython/py"

	"warplab/dsl/object"
)

// Limits on source text. The last bounds how deep the evaluator's Go stack grows per call.
const (
	MaxSourceBytes = 8 << 20
	MaxBrackets    = 200
	MaxIndents     = 100
	MaxDepth       = 1000
)

// MatMult is the operator @.
const MatMult = ast.FloorDiv + 1

// FString is an f-string. Each part is an *ast.Str or a *Field.
type FString struct {
	ast.ExprBase
	Parts []ast.Expr
}

// Field is {Value!Conversion:Spec} in an f-string. Conversion may be 0 and Spec nil.
type Field struct {
	ast.ExprBase
	Value      ast.Expr
	Conversion byte
	Spec       *FString
}

// NamedExpr is Target := Value.
type NamedExpr struct {
	ast.ExprBase
	Target *ast.Name
	Value  ast.Expr
}

// AnnAssign is Target: Annotation = Value. Value may be nil.
type AnnAssign struct {
	ast.StmtBase
	Target, Annotation, Value ast.Expr
}

// Tree is a parsed cell or file.
type Tree struct {
	Source *object.Source
	Body   []ast.Stmt
	// PositionalOnly counts the parameters before "/" in the lists that have one.
	PositionalOnly map[*ast.Arguments]int
	// EndsInBlock says that the last statement is indented.
	EndsInBlock bool
}

// Clean drops a byte order mark and turns every line end into "\n".
func Clean(code string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(code, "\ufeff"))
}

// Parse parses code. name is what tracebacks call it. A failure is an *Error.
func Parse(name, code string) (tree *Tree, err error) {
	code = Clean(code)
	tree = &Tree{Source: object.NewSource(name, code), PositionalOnly: map[*ast.Arguments]int{}}
	err = tree.Checking(func() {
		var l lowering
		for _, line := range scan(code) {
			l.line(line)
			tree.EndsInBlock = line.depth > 0
		}
		module, failure := parser.ParseString(l.text.String(), py.ExecMode)
		if failure != nil {
			panic(l.explain(failure))
		}
		tree.Body = restore(module.(*ast.Module), &l, tree)
	})
	return tree, err
}

// Constant returns the value of a literal, or nil if e is not one.
func Constant(e ast.Expr) object.Value {
	switch x := e.(type) {
	case *ast.Str:
		return object.Str(x.S)
	case *ast.Bytes:
		return object.Bytes(x.S)
	case *ast.Ellipsis:
		return object.Ellipsis
	case *ast.NameConstant:
		if b, ok := x.Value.(py.Bool); ok {
			return object.Bool(b)
		}
		return object.None
	case *ast.Num:
		switch n := x.N.(type) {
		case py.Int:
			return object.Int(n)
		case *py.BigInt:
			return object.NewBig((*big.Int)(n))
		case py.Float:
			return object.Float(n)
		case py.Complex:
			return object.Complex(n)
		}
	}
	return nil
}

// Docstring returns the string that starts a body, or None.
func Docstring(body []ast.Stmt) object.Value {
	if len(body) > 0 {
		if s, ok := body[0].(*ast.ExprStmt); ok {
			if doc, ok := s.Value.(*ast.Str); ok {
				return object.Str(doc.S)
			}
		}
	}
	return object.None
}
