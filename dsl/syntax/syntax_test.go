package syntax_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/syntax"
)

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for _, c := range []struct {
		code         string
		line, column int
		says         string
	}{
		{"x = “a”", 1, 5, `'“' (U+201C): it is a curly quote; type " instead`},
		{"x = 'a’", 1, 5, "the curly quote ’ cannot close it"},
		{"带宽 = 1\nprint（带宽）", 2, 6, "'（' (U+FF08): it is full-width punctuation; type ( instead"},
		{"f(带宽，2)", 1, 5, "type , instead"},
		{"if 1:\n\u3000x = 1", 2, 1, "full-width space"},
		{"x =\u00a01", 1, 4, "no-break space"},
		{"x = 1 – 2", 1, 7, "type - instead"},
		{"x = 1\n# caf\xe9", 2, 6, "save the file as UTF-8"},
		{"for i in range(3)\n    pass", 1, 18, "expected ':'"},
		{"if x = 1:\n    pass", 1, 6, "Maybe you meant '=='"},
		{"print 'a'", 1, 7, "Missing parentheses"},
		{"f(1,\n  2\n  3)", 2, 3, "forgot a comma"},
		{"x = [1,\n2", 1, 5, "'[' was never closed"},
		{"x = (1]", 1, 7, "']' does not match opening parenthesis '('"},
		{"def f():\nreturn", 2, 1, "after function definition on line 1"},
		{"if 1:\n\tx\n        y", 3, 9, "inconsistent use of tabs"},
		{"if a: pass\nelse if b: pass", 2, 6, "'elif'"},
		{"a && b", 1, 4, "Write 'and'"},
		{"i++", 1, 4, "+= 1"},
		{"f(x) = 1", 1, 1, "cannot assign to function call"},
		{"x = 1 if a", 1, 11, "expected 'else'"},
		{"f'{x'", 1, 5, "expecting '}'"},
		{`"C:\Users"`, 1, 4, "Windows path"},
		{"!pip install numba", 1, 1, "no shell"},
		{"match x:\n    case 1: pass", 1, 1, "use if and elif"},
		{"async def f(): pass", 1, 1, "not supported"},
		{strings.Repeat("(", 50000), 1, 202, "too many nested parentheses"},
		{strings.Repeat("-", 50000) + "1", 1, 1000, "nested too deeply"},
	} {
		_, err := syntax.Parse("test", c.code)
		e, ok := errors.AsType[*syntax.Error](err)
		if !ok {
			t.Errorf("%.40q: got %v", c.code, err)
		} else if column := e.Exception().Column; e.Pos.Lineno != c.line || column != c.column || !strings.Contains(e.Message, c.says) {
			t.Errorf("%.40q: got %d:%d %q, want %d:%d %q", c.code, e.Pos.Lineno, column, e.Message, c.line, c.column, c.says)
		}
	}
}

func TestNodesHaveTheirOwnLines(t *testing.T) {
	tree, err := syntax.Parse("test", `@cuda.jit(1)
def k(a):
    """Two
    lines."""
    if a:
        f(a,
          g(1))
    elif b:
        try: pass
        except:
            h(f"""
{i(2)}""")
`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	syntax.Walk(tree.Body[0], func(node ast.Ast) bool {
		switch node.(type) {
		case *ast.Call, *ast.If, *ast.ExceptHandler, *ast.FunctionDef:
			got = append(got, strings.TrimPrefix(fmt.Sprintf("%T@%d", node, node.GetLineno()), "*ast."))
		}
		return true
	})
	if want := strings.Fields("FunctionDef@2 If@5 Call@6 Call@7 If@8 ExceptHandler@10 Call@11 Call@12 Call@1"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// FuzzParse checks that any text gives a tree or an error, placed within the text.
func FuzzParse(f *testing.F) {
	paths, _ := filepath.Glob("../testdata/cpython/*.snippets")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for code := range strings.SplitSeq(syntax.Clean(string(data)), "# ---\n") {
			f.Add(code)
		}
	}
	f.Add(`f"{a!r:{w}.{p}f} {b = } {{}}" rf'\{c}' '\x41\u0041\101'`)
	f.Fuzz(func(t *testing.T, code string) {
		tree, err := syntax.Parse("fuzz", code)
		check := func(line int) {
			if line < 1 || line > len(tree.Source.Lines) {
				t.Fatalf("line %d of %d (%v)", line, len(tree.Source.Lines), err)
			}
		}
		if e, ok := errors.AsType[*syntax.Error](err); ok {
			check(e.Exception().Trace[0].Line)
		}
		for _, statement := range tree.Body {
			syntax.Walk(statement, func(node ast.Ast) bool {
				check(node.GetLineno())
				return true
			})
		}
	})
}
