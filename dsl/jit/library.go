package jit

import (
	_ "embed"
	"sync"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/syntax"
)

// librarySource holds the operations that are easier to write as device
// functions than as instructions.
//
//go:embed library.py
var librarySource string

var libraryRoutines = sync.OnceValue(func() map[string]*routine {
	module, err := syntax.Parse("library.py", librarySource)
	if err != nil {
		panic(err)
	}
	routines := map[string]*routine{}
	for _, s := range module.Body {
		if def, ok := s.(*ast.FunctionDef); ok {
			routines[string(def.Name)] = &routine{name: string(def.Name), node: def, params: ParamsOf(def.Args), library: true}
		}
	}
	return routines
})

func libraryRoutine(name string) *routine { return libraryRoutines()[name] }

// library inlines a function of library.py.
func (c *compiler) library(name string, args ...value) value {
	return notLiteral(c.inline(libraryRoutine(name), args))
}

func (c *compiler) libraryName(name string) value {
	if r := libraryRoutine(name); r != nil {
		return r
	}
	v := c.thread.Builtin(name)
	if v == nil {
		v = c.thread.Import(name)
	}
	return c.fromHost(name, v)
}
