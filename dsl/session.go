// Package dsl runs cells: a subset of Python 3.12, with arrays, GPUs and kernels.
// Its subpackages hold the parts, and wire.go lists those that a session gets.
package dsl

import (
	"context"
	"strings"
	"sync"

	"warplab/dsl/builtins"
	"warplab/dsl/cell"
	"warplab/dsl/interp"
	"warplab/dsl/object"
	"warplab/dsl/stdlib"
	"warplab/dsl/syntax"
)

// Options configures a session.
type Options struct {
	// Dir is where relative paths start. "" means the working directory.
	Dir string
	// Root, unless it is "", is a directory at or above Dir that no path may leave.
	Root string
	// AllowCompiler lets %%cuda cells run an installed CUDA compiler.
	AllowCompiler bool
	// Limits bounds each cell. A zero limit means its default.
	Limits object.Limits
}

// Session is one set of variables. It implements cell.Evaluator.
type Session struct {
	runtime *object.Runtime
}

var _ cell.Evaluator = (*Session)(nil)

// NewSession returns a session with no variables.
func NewSession(options Options) *Session {
	r := object.NewRuntime(options.Limits.OrDefault(), &object.Files{Dir: options.Dir, Root: options.Root})
	r.AllowCompiler = options.AllowCompiler
	builtins.Register(r)
	stdlib.Register(r)
	wire(r)
	return &Session{r}
}

// Runtime gives access to the session's names, modules and magics, between cells.
func (s *Session) Runtime() *object.Runtime { return s.runtime }

// Set binds a variable, between cells.
func (s *Session) Set(name string, v object.Value) { s.runtime.Globals.Set(name, v) }

// Get returns a variable's value, or nil, between cells.
func (s *Session) Get(name string) object.Value { return s.runtime.Globals.Get(name) }

// Close drops the variables. Suspended generators would otherwise keep them alive.
func (s *Session) Close() {
	for _, name := range s.runtime.Globals.AttrNames() {
		s.Set(name, nil)
	}
}

// Do runs Go code that works with the session's values, as a cell would. out may
// be nil. A failure is a *cell.Error.
func (s *Session) Do(ctx context.Context, out cell.Output, f func(t *object.Thread)) error {
	t, stop := s.runtime.NewThread(ctx, &serialOutput{out: out})
	defer stop()
	raised := t.Run(func() { f(t) })
	if raised == nil {
		return nil
	}
	return s.report(raised)
}

// Execute implements cell.Evaluator.
func (s *Session) Execute(ctx context.Context, request cell.Request, out cell.Output) (result cell.Bundle, err error) {
	err = s.Do(ctx, out, func(t *object.Thread) {
		raised := t.Try(func() {
			if v := evaluate(t, request); v != object.None && !request.Script {
				result = t.Bundle(v)
			}
		})
		if raised != nil && !isCleanExit(t, raised) {
			panic(raised)
		}
	})
	return result, err
}

func isCleanExit(t *object.Thread, raised *object.Exception) bool {
	return raised.Matches(object.SystemExit) && (len(raised.Args) == 0 || !t.Truth(raised.Args[0]))
}

func evaluate(t *object.Thread, request cell.Request) object.Value {
	code := syntax.Clean(request.Code)
	if !request.Script {
		if strings.HasPrefix(strings.TrimSpace(code), "%%") {
			return runMagic(t, request.Name, code)
		} else if path := helpRequest(code); path != nil {
			return helpText(explain(t, path))
		}
	}
	tree, err := syntax.Parse(request.Name, code)
	interp.Raise(err)
	// As in IPython, a final semicolon hides the value.
	return interp.Run(t, tree, !request.Script && !strings.HasSuffix(strings.TrimSpace(code), ";"))
}

// runMagic runs a cell that starts with %%name, perhaps after empty lines.
func runMagic(t *object.Thread, cellName, code string) object.Value {
	code = strings.TrimLeft(code, " \t\n")
	first, body, _ := strings.Cut(code, "\n")
	name := strings.Fields(first)[0]
	source, magic := object.NewSource(cellName, code), t.Magic(name[2:])
	if magic == nil {
		e := object.SyntaxError.Errorf("there is no cell magic %s", name).At(source, 1, "")
		e.Hint = "The magics are %%" + strings.Join(t.MagicNames(), ", %%") + "."
		panic(e)
	}
	if v := magic(t, strings.TrimSpace(first[len(name):]), body, source); v != nil {
		return v
	}
	return object.None
}

// serialOutput keeps the calls of forked threads from overlapping. With no out it discards them.
type serialOutput struct {
	mu  sync.Mutex
	out cell.Output
}

func (s *serialOutput) do(call func()) {
	if s.out != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		call()
	}
}

func (s *serialOutput) Write(stream cell.Stream, text string) {
	s.do(func() { s.out.Write(stream, text) })
}

func (s *serialOutput) Display(value cell.Bundle) { s.do(func() { s.out.Display(value) }) }

func (s *serialOutput) Notice(value cell.Bundle, shownInReport bool) {
	s.do(func() { s.out.Notice(value, shownInReport) })
}

func (s *serialOutput) Progress(label string, fraction float64) {
	s.do(func() { s.out.Progress(label, fraction) })
}
