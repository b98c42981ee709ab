package jit

import (
	"slices"
	"strings"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
	"warplab/engine/ir"
)

// routine is a function that can be inlined.
type routine struct {
	name      string
	node      ast.Ast // an *ast.FunctionDef or *ast.Lambda
	params    object.Params
	defaults  []value
	owner     *Function // whose source and globals it uses; nil in the library
	enclosing *frame    // of a function that is defined inside a kernel
	library   bool
}

func routineOf(f *Function) *routine {
	return &routine{name: f.Python.Name, node: f.Python.Code.Node, params: f.Python.Code.Params, owner: f}
}

// frame is one inlined call.
type frame struct {
	*routine
	caller *frame
	depth  int
	kernel bool
	types  string // of the arguments

	slots  map[string]int
	values []value

	line int
	loop *loop
	exit *join
}

// site is a place in a function that is called with particular types. Numba
// compiles the function once for those, however many calls there are.
type site struct {
	node     ast.Ast
	function *Function
	types    string
}

func (c *compiler) site(node ast.Ast) site { return site{node, c.frame.owner, c.frame.types} }

func (c *compiler) newFrame(r *routine, caller *frame) *frame {
	f := &frame{routine: r, caller: caller, slots: map[string]int{}}
	if caller != nil {
		f.depth = caller.depth + 1
	}
	for _, name := range slices.Concat(r.params.Names, c.assignedIn(r.node)) {
		if _, seen := f.slots[name]; !seen {
			f.slots[name] = len(f.slots)
		}
	}
	f.values = make([]value, len(f.slots))
	return f
}

// user is the innermost frame that the user wrote.
func (f *frame) user() *frame {
	for f.library {
		f = f.caller
	}
	return f
}

func bodyOf(function ast.Ast) []ast.Stmt {
	if lambda, ok := function.(*ast.Lambda); ok {
		return []ast.Stmt{&ast.Return{Pos: lambda.Pos, Value: lambda.Body}}
	}
	return function.(*ast.FunctionDef).Body
}

// assignedIn lists the names that a function or a loop binds, perhaps more than once.
func (j *job) assignedIn(root ast.Ast) []string {
	names, ok := j.locals[root]
	if ok {
		return names
	}
	var target func(ast.Expr)
	target = func(e ast.Expr) {
		if name, ok := e.(*ast.Name); ok {
			names = append(names, string(name.Id))
		}
		for _, item := range targetsIn(e) {
			target(item)
		}
	}
	syntax.Walk(root, func(node ast.Ast) bool {
		switch n := node.(type) {
		case *ast.Assign:
			target(&ast.Tuple{Elts: n.Targets})
		case *ast.AugAssign:
			target(n.Target)
		case *ast.For:
			target(n.Target)
		case *syntax.AnnAssign:
			target(n.Target)
		case *syntax.NamedExpr:
			target(n.Target)
		case *ast.FunctionDef:
			if node != root {
				names = append(names, string(n.Name))
			}
			return node == root
		case *ast.Lambda:
			return node == root
		}
		return true
	})
	j.locals[root] = names
	return names
}

// hasReturn reports whether a function itself, not one inside it, has a return statement.
func hasReturn(function ast.Ast) (found bool) {
	syntax.Walk(function, func(node ast.Ast) bool {
		switch node.(type) {
		case *ast.Return:
			found = true
		case *ast.FunctionDef:
			return node == function
		}
		return true
	})
	return found
}

// targetsIn returns the parts of a target that unpacks, or nil.
func targetsIn(e ast.Expr) []ast.Expr {
	switch e := e.(type) {
	case *ast.Tuple:
		return e.Elts
	case *ast.List:
		return e.Elts
	}
	return nil
}

// listing says where a function's source is in Kernel.Lines.
type listing struct{ first, last, index int }

// at attributes the code that follows to a node's line. The library's code
// counts as part of the line that called it.
func (c *compiler) at(node ast.Ast) {
	if c.frame.library || node.GetLineno() == 0 {
		return
	}
	c.frame.line = node.GetLineno()
	l := c.listing(c.frame.owner.Python)
	c.Line = int32(l.index + min(max(c.frame.line, l.first), l.last) - l.first)
}

func (c *compiler) listing(f *object.Function) listing {
	code := f.Code
	l, ok := c.listings[code]
	if !ok {
		l.index = len(c.Lines)
		l.first, l.last = extent(code)
		for n := l.first; n <= l.last; n++ {
			c.Lines = append(c.Lines, ir.Line{File: code.Source.Name, Number: n, Text: code.Source.Line(n), Function: f.Name})
		}
		c.listings[code] = l
	}
	return l
}

// extent finds a function's lines. The tree records only where nodes start, so
// the indented lines after its last node, such as a closing bracket, count too.
func extent(code *object.Code) (first, last int) {
	first = max(code.Node.GetLineno(), 1)
	syntax.Walk(code.Node, func(node ast.Ast) bool {
		last = max(last, first, node.GetLineno())
		return true
	})
	indent := func(n int) int {
		line := code.Source.Line(n)
		return len(line) - len(strings.TrimLeft(line, " \t"))
	}
	for indent(last+1) > indent(first) && strings.TrimSpace(code.Source.Line(last+1)) != "" {
		last++
	}
	return first, last
}
