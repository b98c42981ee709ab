package syntax

import (
	"strings"

	"github.com/go-python/gpython/ast"
)

// restorer turns the tree of the lowered text into that of the source.
type restorer struct {
	*lowering
	tree  *Tree
	depth int
	class string  // the innermost class, whose private names are mangled
	pos   ast.Pos // of the enclosing node
	marks map[ast.Ast]disguise
}

func restore(module *ast.Module, l *lowering, tree *Tree) []ast.Stmt {
	r := &restorer{lowering: l, tree: tree, marks: map[ast.Ast]disguise{}}
	replaceChildren(module, r.node)
	return module.Body
}

// tokenOf returns the token at which gpython placed a node.
func (r *restorer) tokenOf(node ast.Ast) *token {
	n := node.GetLineno()
	if _, ok := node.(*ast.Set); ok {
		n-- // it is placed after its brace
	} else if handler, ok := node.(*ast.ExceptHandler); ok {
		for n = handler.Body[0].GetLineno(); n > 1 && !r.tokens[n-1].is("except"); {
			n--
		}
	}
	if n >= 1 && n <= len(r.tokens) {
		return r.tokens[n-1]
	}
	return &token{pos: r.pos}
}

func (r *restorer) node(node ast.Ast) ast.Ast {
	t, outer := r.tokenOf(node), *r
	if r.depth++; r.depth > MaxDepth {
		panic(errorAt(t.pos, "the code is nested too deeply (the limit is %d levels)", MaxDepth))
	}
	if class, ok := node.(*ast.ClassDef); ok {
		r.class = strings.TrimLeft(string(class.Name), "_")
	}
	r.pos = t.pos
	replaceChildren(node, r.node)
	r.depth, r.class, r.pos = outer.depth, outer.class, outer.pos
	*position(node) = t.pos
	if original := r.undisguise(node, t); original != nil {
		node = original
		*position(node) = t.pos
	}
	r.mend(node)
	check(node)
	return node
}

// undisguise returns the node that a disguised one stands for, or nil. Its
// children are restored already. A node that merely starts with a marked token
// is of another type than the disguise, and so passes through.
func (r *restorer) undisguise(node ast.Ast, t *token) ast.Ast {
	switch x := node.(type) {
	case *ast.NameConstant:
		if t.value != nil {
			return t.value
		}
		r.mark(x, t)
	case *ast.UnaryOp, *ast.Keyword, *ast.Arg:
		r.mark(x, t)
	case *ast.Lambda:
		if t.disguise == starred {
			return &ast.Starred{Value: x.Body, Ctx: ast.Load}
		} else if t.disguise == namedExpr {
			target := &ast.Name{ExprBase: x.ExprBase, Id: x.Args.Args[0].Arg, Ctx: ast.Store}
			return &NamedExpr{Target: target, Value: x.Body}
		}
	case *ast.Dict:
		if t.disguise == formatted {
			return fill(t.value.(*FString), t.pos, new([]ast.Expr))
		}
	case *ast.Set:
		if t.disguise == formatted {
			return fill(t.value.(*FString), t.pos, &x.Elts)
		}
		r.mark(x, t)
	case *ast.Assign:
		if r.marks[x.Value] == annotation {
			parts := append(x.Value.(*ast.Set).Elts, nil)
			return &AnnAssign{Target: x.Targets[0], Annotation: parts[0], Value: parts[1]}
		}
	}
	return nil
}

// mark notes a disguise that the node's parent will undo.
func (r *restorer) mark(node ast.Ast, t *token) {
	if t.disguise != plain {
		r.marks[node] = t.disguise
	}
}

// fill gives the fields of an f-string their expressions, in the order of the source.
func fill(s *FString, pos ast.Pos, values *[]ast.Expr) *FString {
	s.Pos = pos
	for _, part := range s.Parts {
		*position(part) = pos
		if field, ok := part.(*Field); ok {
			if field.Value, *values = (*values)[0], (*values)[1:]; field.Spec != nil {
				fill(field.Spec, pos, values)
			}
		}
	}
	return s
}

// mend corrects a node in place.
func (r *restorer) mend(node ast.Ast) {
	switch x := node.(type) {
	case *ast.BinOp:
		if r.marks[x.Right] == matMult {
			x.Op, x.Right = MatMult, x.Right.(*ast.UnaryOp).Operand
		}
	case *ast.AugAssign:
		if r.marks[x.Value] == matMult {
			x.Op, x.Value = MatMult, x.Value.(*ast.UnaryOp).Operand
		}
	case *ast.Dict:
		for i, key := range x.Keys {
			if r.marks[key] == doubleStarred {
				x.Keys[i] = nil
			}
		}
	case *ast.Keyword:
		if r.marks[x] == doubleStarred {
			x.Arg = ""
		}
	case *ast.Call:
		x.Pos = *position(x.Func)
	case *ast.Subscript:
		if index, ok := x.Slice.(*ast.Index); ok && isStarred(index.Value) {
			index.Value = &ast.Tuple{ExprBase: x.ExprBase, Elts: []ast.Expr{index.Value}, Ctx: ast.Load}
		}
	case *ast.If:
		x.Lineno = firstLine(x.Test)
	case *ast.Arguments:
		r.parameters(x)
	case *ast.FunctionDef:
		unwrapDecorators(x.DecoratorList)
		r.mangle(&x.Name)
	case *ast.ClassDef:
		unwrapDecorators(x.DecoratorList)
		r.mangle(&x.Name)
	case *ast.Name:
		r.mangle(&x.Id)
	case *ast.Attribute:
		r.mangle(&x.Attr)
	case *ast.Arg:
		r.mangle(&x.Arg)
	}
}

func firstLine(e ast.Expr) int {
	switch x := e.(type) {
	case *ast.Call:
		return firstLine(x.Func)
	case *ast.Attribute:
		return firstLine(x.Value)
	case *ast.Subscript:
		return firstLine(x.Value)
	}
	return e.GetLineno()
}

func unwrapDecorators(decorators []ast.Expr) {
	for i, wrapper := range decorators {
		call := wrapper.(*ast.Call)
		if len(call.Args) != 1 || len(call.Keywords) > 0 {
			panic(Errorf(call, "invalid syntax: a decorator is one expression"))
		}
		decorators[i] = call.Args[0]
	}
}

func (r *restorer) mangle(id *ast.Identifier) {
	if s := string(*id); r.class != "" && strings.HasPrefix(s, "__") && !strings.HasSuffix(s, "__") {
		*id = ast.Identifier("_" + r.class + s)
	}
}

func before(a, b ast.Ast) bool { return comparePositions(*position(a), *position(b)) < 0 }

// parameters pairs defaults with parameters by where they stand, and finds the "/".
func (r *restorer) parameters(x *ast.Arguments) {
	aligned := align(x.Args, x.Defaults)
	for i := 1; i < len(aligned); i++ {
		if aligned[i] == nil && aligned[i-1] != nil {
			panic(Errorf(x.Args[i], "parameter without a default follows parameter with a default"))
		}
	}
	x.KwDefaults = align(x.Kwonlyargs, x.KwDefaults)
	for i, parameter := range x.Args {
		if r.marks[parameter] == lastPositionalOnly {
			r.tree.PositionalOnly[x] = i + 1
		}
	}
}

func align(parameters []*ast.Arg, defaults []ast.Expr) []ast.Expr {
	aligned := make([]ast.Expr, len(parameters))
	for i := range parameters {
		if len(defaults) > 0 && (i+1 == len(parameters) || before(defaults[0], parameters[i+1])) {
			aligned[i], defaults = defaults[0], defaults[1:]
		}
	}
	return aligned
}
