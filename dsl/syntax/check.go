package syntax

import (
	"slices"

	"github.com/go-python/gpython/ast"
)

// check refuses what gpython's grammar, or a disguise, lets through but Python does not.
func check(node ast.Ast) {
	switch x := node.(type) {
	case *ast.Call:
		checkArguments(x.Args, x.Keywords)
		if x.Starargs != nil || x.Kwargs != nil {
			panic(Errorf(x, "invalid syntax"))
		}
	case *ast.ClassDef:
		checkArguments(x.Bases, x.Keywords)
	case *ast.Arguments:
		seen := map[ast.Identifier]bool{}
		for _, p := range Parameters(x) {
			if seen[p.Arg] {
				panic(Errorf(p, "duplicate argument '%s' in function definition", p.Arg))
			}
			seen[p.Arg] = true
		}
	case *ast.AugAssign:
		if !isSingleTarget(x.Target) {
			panic(Errorf(x, "illegal expression for augmented assignment"))
		}
	case *AnnAssign:
		if !isSingleTarget(x.Target) {
			panic(Errorf(x, "only single target (not tuple) can be annotated"))
		}
	case *ast.Try:
		checkTry(x)
	case *ast.Tuple:
		checkStars(x.Elts, x.Ctx)
	case *ast.List:
		checkStars(x.Elts, x.Ctx)
	}
}

// Parameters lists a function's parameters in the order of object.Params.
func Parameters(x *ast.Arguments) []*ast.Arg {
	all := slices.Concat(x.Args, []*ast.Arg{x.Vararg}, x.Kwonlyargs, []*ast.Arg{x.Kwarg})
	return slices.DeleteFunc(all, func(p *ast.Arg) bool { return p == nil })
}

func isSingleTarget(e ast.Expr) bool {
	switch e.(type) {
	case *ast.Name, *ast.Attribute, *ast.Subscript:
		return true
	}
	return false
}

func isStarred(e ast.Expr) bool {
	_, ok := e.(*ast.Starred)
	return ok
}

func checkArguments(args []ast.Expr, keywords []*ast.Keyword) {
	seen := map[ast.Identifier]bool{}
	for _, keyword := range keywords {
		if seen[keyword.Arg] && keyword.Arg != "" {
			panic(Errorf(keyword, "keyword argument repeated: %s", keyword.Arg))
		}
		seen[keyword.Arg] = true
	}
	unpacking := slices.IndexFunc(keywords, func(k *ast.Keyword) bool { return k.Arg == "" })
	for _, arg := range args {
		if len(keywords) > 0 && !isStarred(arg) && before(keywords[0], arg) {
			panic(Errorf(arg, "positional argument follows keyword argument"))
		} else if unpacking >= 0 && before(keywords[unpacking], arg) {
			panic(Errorf(arg, "iterable argument unpacking follows keyword argument unpacking"))
		}
	}
}

func checkTry(x *ast.Try) {
	if len(x.Handlers) == 0 && (len(x.Finalbody) == 0 || len(x.Orelse) > 0) {
		panic(Errorf(x, "expected 'except' or 'finally' block").incomplete(len(x.Orelse) == 0))
	}
	for i, handler := range x.Handlers {
		if handler.ExprType == nil && i < len(x.Handlers)-1 {
			panic(Errorf(handler, "default 'except:' must be last"))
		}
	}
}

func checkStars(items []ast.Expr, context ast.ExprContext) {
	if first := slices.IndexFunc(items, isStarred); first >= 0 && context != ast.Load {
		if context == ast.Del || slices.ContainsFunc(items[first+1:], isStarred) {
			panic(Errorf(items[first], "multiple starred expressions in assignment"))
		}
	}
}
