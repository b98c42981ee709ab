package cuda

import (
	"strings"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/jit"
	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

// signature is the value of void(float32[:], int32).
type signature struct{ jit.Signature }

func (*signature) Type() *object.Type { return signatureType }

func (s *signature) Repr(t *object.Thread) string {
	return t.Repr(typeTuple(s.Args)) + " -> " + s.Result.String()
}

func typeTuple(types []jit.Type) object.Tuple { return object.Values(types, newTypeValue) }

// readSignatures takes one signature or a list of them.
func readSignatures(t *object.Thread, v object.Value) []jit.Signature {
	items := []object.Value{v}
	if list, ok := v.(*object.List); ok {
		items = list.Items
	}
	if len(items) == 0 {
		panic(badSignature("[]"))
	}
	signatures := make([]jit.Signature, len(items))
	for i, item := range items {
		if text, ok := item.(object.Str); ok {
			item = parseSignature(t, string(text))
		}
		switch item := item.(type) {
		case *signature:
			signatures[i] = item.Signature
		case object.Tuple:
			signatures[i].Args = readTypes(t, item)
		default:
			panic(badSignature(t.Repr(item)))
		}
	}
	return signatures
}

func badSignature(text string) *object.Exception {
	return object.TypeError.Errorf(`%s is not a signature: write one such as "void(float32[:], int32)"`, text)
}

// parseSignature evaluates a signature's text, whose names are those of numba.types.
func parseSignature(t *object.Thread, text string) object.Value {
	module, err := syntax.Parse("<signature>", strings.TrimSpace(text))
	if err == nil && len(module.Body) == 1 {
		if s, ok := module.Body[0].(*ast.ExprStmt); ok {
			return signatureText{t, text}.evaluate(s.Value)
		}
	}
	panic(badSignature(object.Quote(text)))
}

type signatureText struct {
	t    *object.Thread
	text string
}

func (s signatureText) evaluate(node ast.Ast) object.Value {
	switch n := node.(type) {
	case nil:
		return object.None
	case *ast.Name:
		return s.t.GetAttr(s.t.Import("numba.types"), string(n.Id))
	case *ast.Call:
		return s.t.Call(s.evaluate(n.Func), evaluateAll(s, n.Args)...)
	case *ast.Tuple:
		return evaluateAll(s, n.Elts)
	case *ast.Subscript:
		return s.t.GetItem(s.evaluate(n.Value), s.evaluate(n.Slice))
	case *ast.ExtSlice:
		return evaluateAll(s, n.Dims)
	case *ast.Slice:
		return object.Slice{Start: s.evaluate(n.Lower), Stop: s.evaluate(n.Upper), Step: s.evaluate(n.Step)}
	case ast.Expr:
		if v := syntax.Constant(n); v != nil {
			return v
		}
	}
	panic(badSignature(object.Quote(s.text)))
}

func evaluateAll[T ast.Ast](s signatureText, nodes []T) object.Tuple {
	return object.Values(nodes, func(n T) object.Value { return s.evaluate(n) })
}
