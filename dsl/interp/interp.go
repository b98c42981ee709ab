// Package interp runs Python by compiling its AST to Go closures.
//
// Each expression becomes a function from a frame to a value, and each statement
// a function from a frame to what happens next. Names are resolved beforehand, so
// that a local variable is a slot of the frame and a global is a pointer.
// Arithmetic and conditions have forms of their own (number.go), in which
// intermediate ints and floats are never boxed.
package interp

import (
	"errors"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

type value = object.Value

// flow says how a statement ended.
type flow uint8

const (
	onward flow = iota
	broke
	continued
	returned
	paused // at a yield; see resumable.go
)

type (
	expr      func(f *frame) value
	condition func(f *frame) bool
	stmt      func(f *frame) flow
	store     func(f *frame, v value)
)

// frame is one activation of a function, a class body or a cell.
type frame struct {
	object.Frame
	t *object.Thread
	// slots holds the local variables, then room for the arguments of calls.
	slots     []value
	closure   []*object.Var
	result    value
	namespace *object.Dict // of a class body
	generator *coroutine
	nextSpare *frame
}

// push makes f the thread's innermost frame.
func (f *frame) push(t *object.Thread) {
	t.Enter()
	f.t, f.Caller, t.Top = t, t.Top, &f.Frame
}

func (f *frame) pop() {
	f.t.Top = f.Caller
	f.t.Leave()
}

type compiler struct {
	tree    *syntax.Tree
	globals *object.Module
	scopes  map[ast.Ast]*scope
	scope   *scope
	loops   int // the loops around the statement, within its function
	depth   int // the nodes around the node, within its function
}

// Check reports the mistakes that only show once names are resolved, such as a
// return outside a function. A failure is a *syntax.Error.
func Check(tree *syntax.Tree) error {
	_, _, err := compile(tree, object.NewModule("", ""), false)
	return err
}

// Run runs a parsed cell in the session's variables. If wantValue is set and it
// ends in an expression, Run returns that value, and otherwise None.
func Run(t *object.Thread, tree *syntax.Tree, wantValue bool) object.Value {
	body, top, err := compile(tree, t.Globals, wantValue)
	Raise(err)
	f := top.newFrame(tree.Source)
	f.result = object.None
	f.push(t)
	body(f)
	f.pop()
	return f.result
}

// Raise raises an error from syntax.Parse or Check, if there is one.
func Raise(err error) {
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		panic(e.Exception())
	}
}

func compile(tree *syntax.Tree, globals *object.Module, wantValue bool) (body stmt, top *unit, err error) {
	err = tree.Checking(func() {
		c := &compiler{tree: tree, globals: globals}
		c.scope, c.scopes = resolve(tree.Body)
		top = c.scope.unit
		statements := tree.Body
		if n := len(statements) - 1; wantValue && n >= 0 {
			if last, ok := statements[n].(*ast.ExprStmt); ok {
				statements = append(statements[:n:n], &cellValue{last})
			}
		}
		body = c.block(statements)
	})
	return body, top, err
}

// cellValue is the expression that ends a cell.
type cellValue struct{ *ast.ExprStmt }

// descend notes one more level of nesting until the result is called.
func (c *compiler) descend() func() {
	c.depth++
	c.scope.unit.depth = max(c.scope.unit.depth, c.depth)
	return func() { c.depth-- }
}
