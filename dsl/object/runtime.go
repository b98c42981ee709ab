package object

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Runtime is what the threads of one session share.
type Runtime struct {
	Limits Limits
	Files  *Files
	// AllowCompiler says whether cells may run an installed CUDA compiler.
	AllowCompiler bool
	// Globals holds the session's variables.
	Globals *Module

	lock     sync.Mutex
	builtins map[string]*lazy
	modules  map[string]*lazy
	magics   map[string]Magic
	state    map[any]any
	lastID   int64
	memory   memoryMeter
	text     textCache
}

// lazy is a value that is built on first use, which keeps start-up short.
type lazy struct {
	value Value
	build func(t *Thread) Value
}

func (l *lazy) get(t *Thread) Value {
	if l == nil {
		return nil
	}
	if l.value == nil {
		l.value = l.build(t)
	}
	return l.value
}

// Magic runs a cell that starts with "%%name arguments". The source is the whole
// cell, so its body starts on line 2. The result, if not nil, is the cell's value.
type Magic func(t *Thread, arguments, body string, source *Source) Value

// NewRuntime returns a runtime with no names and no modules.
func NewRuntime(limits Limits, files *Files) *Runtime {
	return &Runtime{
		Limits: limits, Files: files, Globals: NewModule("__main__", "The session's variables."),
		builtins: map[string]*lazy{}, modules: map[string]*lazy{}, magics: map[string]Magic{},
		state: map[any]any{},
	}
}

// Predefine makes functions and classes available without an import.
func (r *Runtime) Predefine(members ...Member) {
	for _, m := range members {
		r.builtins[m.memberName()] = &lazy{value: m}
	}
}

// PredefineLazy makes a name available without an import, and builds its value on first use.
func (r *Runtime) PredefineLazy(name string, build func(t *Thread) Value) {
	r.builtins[name] = &lazy{build: build}
}

// RegisterModule makes a module importable, and builds it on first use. An
// attribute of a module that is itself a module, as "numba.cuda" is, can be
// imported without being registered.
func (r *Runtime) RegisterModule(name string, build func(t *Thread) *Module) {
	r.modules[name] = &lazy{build: func(t *Thread) Value { return build(t) }}
}

// RegisterMagic adds the cell magic %%name.
func (r *Runtime) RegisterMagic(name string, run Magic) { r.magics[name] = run }

// Magic returns a cell magic, or nil.
func (r *Runtime) Magic(name string) Magic { return r.magics[name] }

// MagicNames lists the cell magics.
func (r *Runtime) MagicNames() []string { return slices.Sorted(maps.Keys(r.magics)) }

// BuiltinNames lists the names that need no import.
func (r *Runtime) BuiltinNames() []string { return slices.Sorted(maps.Keys(r.builtins)) }

// ModuleNames lists the registered modules.
func (r *Runtime) ModuleNames() []string { return slices.Sorted(maps.Keys(r.modules)) }

// Builtin returns a name that needs no import, or nil.
func (t *Thread) Builtin(name string) Value { return t.builtins[name].get(t) }

// FindModule returns the module with a dotted name, or nil.
func (t *Thread) FindModule(name string) *Module {
	found := t.modules[name].get(t)
	if dot := strings.LastIndexByte(name, '.'); found == nil && dot >= 0 {
		if parent := t.FindModule(name[:dot]); parent != nil {
			found = parent.Attr(t, name[dot+1:])
		}
	}
	module, _ := found.(*Module)
	return module
}

// Import returns the module with a dotted name, or raises an error that lists those that exist.
func (t *Thread) Import(name string) *Module {
	if module := t.FindModule(name); module != nil {
		return module
	}
	e := ModuleNotFoundError.Errorf("No module named '%s'", name)
	names := slices.DeleteFunc(t.ModuleNames(), func(s string) bool { return s[0] == '_' || strings.Contains(s, ".") })
	e.Hint = "The modules here are " + strings.Join(names, ", ") + "."
	panic(e)
}

// State returns the session's one value of type T, which starts as T's zero value.
func (t *Thread) State[T any]() *T {
	key := (*T)(nil)
	state, ok := t.state[key].(*T)
	if !ok {
		state = new(T)
		t.state[key] = state
	}
	return state
}
