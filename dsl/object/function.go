package object

import (
	"slices"
	"strings"

	"github.com/go-python/gpython/ast"
)

// Source is the text of a cell or a file.
type Source struct {
	Name  string   // as tracebacks show it: "Cell In[3]" or a file name
	Lines []string // without line ends
}

// NewSource splits text, whose lines end in "\n".
func NewSource(name, text string) *Source {
	return &Source{Name: name, Lines: strings.Split(text, "\n")}
}

// Line returns line n, counted from 1, or "" if there is none.
func (s *Source) Line(n int) string {
	if n < 1 || n > len(s.Lines) {
		return ""
	}
	return s.Lines[n-1]
}

// Code is what all the functions made by one def or lambda share.
type Code struct {
	Params
	// Node is an *ast.FunctionDef or *ast.Lambda, as package syntax documents
	// them. Its line numbers count in Source.
	Node   ast.Ast
	Source *Source
	// Free names the variables of enclosing functions that the code uses.
	Free []string
	// Compiled belongs to the evaluator.
	Compiled any
	// Run calls a function made from this code.
	Run func(t *Thread, f *Function, args []Value, kwargs []Keyword) Value
}

// Function is a function written in Python.
type Function struct {
	Name, QualName string
	Doc            Value // a Str or None
	Code           *Code
	// Defaults has an entry for each of Code.Names, nil if it has no default.
	Defaults []Value
	// Closure has an entry for each of Code.Free.
	Closure []*Var
	Globals *Module
	// Attrs holds attributes that were assigned to the function. It may be nil.
	Attrs *Dict
}

// Type implements Value.
func (*Function) Type() *Type { return FunctionType }

// Call implements Callable.
func (f *Function) Call(t *Thread, args []Value, kwargs []Keyword) Value {
	return f.Code.Run(t, f, args, kwargs)
}

// Lookup returns the present value of a name that is free in the function: from
// its closure, the globals or the builtins. It returns nil if the name is unbound.
func (f *Function) Lookup(t *Thread, name string) Value {
	if i := slices.Index(f.Code.Free, name); i >= 0 {
		return f.Closure[i].Value
	}
	if v := f.Globals.Get(name); v != nil {
		return v
	}
	return t.Builtin(name)
}

// VisibleNames lists what Lookup could find, for spelling suggestions.
func (f *Function) VisibleNames(t *Thread) []string {
	return slices.Concat(f.Code.Free, f.Globals.AttrNames(), t.BuiltinNames())
}
