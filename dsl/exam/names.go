package exam

import (
	"strings"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/cell"
	"warplab/dsl/interp"
	"warplab/dsl/syntax"
)

// Names lists the variables that a cell mentions, and those that it binds. A cell
// that is not Python has none.
func Names(code string) (mentioned, bound map[string]bool) {
	tree, err := syntax.Parse("", syntax.Clean(code))
	if err == nil {
		mentioned, bound, _ = interp.Globals(tree) // running the cell will report the mistake
	}
	return mentioned, bound
}

func isMagic(code string) bool { return strings.HasPrefix(strings.TrimSpace(syntax.Clean(code)), "%%") }

func parse(request cell.Request) *syntax.Tree {
	tree, err := syntax.Parse(request.Name, syntax.Clean(request.Code))
	interp.Raise(err)
	return tree
}

func globalsOf(tree *syntax.Tree) (mentioned, bound map[string]bool) {
	mentioned, bound, err := interp.Globals(tree)
	interp.Raise(err)
	return mentioned, bound
}

// takeImports moves a cell's top-level imports into a tree of their own.
func takeImports(tree *syntax.Tree) *syntax.Tree {
	imports, body := *tree, tree.Body
	imports.Body, tree.Body = nil, nil
	for _, statement := range body {
		switch statement.(type) {
		case *ast.Import, *ast.ImportFrom:
			imports.Body = append(imports.Body, statement)
		default:
			tree.Body = append(tree.Body, statement)
		}
	}
	return &imports
}

// definedBy lists the names that a cell binds, or fills in as answers["a"] = 1 does.
func definedBy(tree *syntax.Tree) map[string]bool {
	_, names := globalsOf(tree)
	for _, statement := range tree.Body {
		assignment, ok := statement.(*ast.Assign)
		if !ok {
			continue
		}
		for _, target := range assignment.Targets {
			if item, ok := target.(*ast.Subscript); ok {
				if container, ok := item.Value.(*ast.Name); ok {
					names[string(container.Id)] = true
				}
			}
		}
	}
	return names
}
