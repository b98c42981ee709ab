package syntax

import (
	"reflect"

	"github.com/go-python/gpython/ast"
)

// Walk calls visit on node and, where it returns true, on the nodes inside.
func Walk(node ast.Ast, visit func(ast.Ast) bool) {
	if visit(node) {
		replaceChildren(node, func(child ast.Ast) ast.Ast {
			Walk(child, visit)
			return child
		})
	}
}

// replaceChildren puts replace(child) in the place of each node directly inside node.
func replaceChildren(node ast.Ast, replace func(child ast.Ast) ast.Ast) {
	replaceIn(reflect.ValueOf(node).Elem(), replace)
}

func replaceIn(v reflect.Value, replace func(ast.Ast) ast.Ast) {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if child, ok := v.Interface().(ast.Ast); ok && !v.IsNil() {
			if replacement := replace(child); replacement != child {
				v.Set(reflect.ValueOf(replacement))
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			replaceIn(v.Index(i), replace)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			replaceIn(v.Field(i), replace)
		}
	}
}

// position returns a node's ast.Pos, which every node embeds first.
func position(node ast.Ast) *ast.Pos {
	v := reflect.ValueOf(node).Elem()
	for v.Type() != reflect.TypeFor[ast.Pos]() {
		v = v.Field(0)
	}
	return v.Addr().Interface().(*ast.Pos)
}
