package dsl_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warplab/dsl"
	"warplab/dsl/cell"
	"warplab/dsl/object"
)

func mustRun(t *testing.T, s *dsl.Session, code string) string {
	t.Helper()
	got, failure := runCell(t.Context(), s, code)
	if failure != nil {
		t.Fatalf("%s\n%s", code, strings.Join(failure.Traceback, "\n"))
	}
	return got
}

func TestCellsShareVariablesAndShowTheirLastValue(t *testing.T) {
	s := dsl.NewSession(dsl.Options{})
	s.Set("n", object.Int(4))
	for _, c := range [][2]string{
		{"def squares():\n    for i in range(n):\n        yield i * i\ng = squares()", ""},
		{"next(g), next(g)", "(0, 1)"},
		{"rest = list(g)\nrest", "[4, 9]"},
		{"rest;", ""},
		{"None", ""},
		{"display('a', 1)", "'a'\n1\n"},
		{"import sys\nprint(1)\nsys.exit()\nprint(2)", "1\n"},
		{"import warnings\nfor _ in 'ab': warnings.warn('slow')", "notice: Cell In[1]:2: UserWarning: slow\n  for _ in 'ab': warnings.warn('slow')\n"},
	} {
		if got := mustRun(t, s, c[0]); got != c[1] {
			t.Errorf("%q gave %q, want %q", c[0], got, c[1])
		}
	}
	if _, ok := s.Get("rest").(*object.List); !ok {
		t.Errorf("rest is %v", s.Get("rest"))
	}
}

func TestTracebacks(t *testing.T) {
	for _, c := range [][2]string{
		{"def f(width):\n    return (1 +\n        widht)\ntry:\n    f(1)\nfinally:\n    pass", `Traceback (most recent call last):
  Cell In[1], line 5, in <module>
    f(1)
  Cell In[1], line 3, in f
    widht)
NameError: name 'widht' is not defined. Did you mean: 'width'?`},
		{"def g():\n    yield 1 // 0\ntry:\n    list(g())\nexcept Exception as e:\n    raise ValueError from e", `Traceback (most recent call last):
  Cell In[1], line 4, in <module>
    list(g())
  Cell In[1], line 2, in g
    yield 1 // 0
ZeroDivisionError: integer division or modulo by zero

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  Cell In[1], line 6, in <module>
    raise ValueError from e
ValueError`},
		{"def f(): f()\nf()", `Traceback (most recent call last):
  Cell In[1], line 2, in <module>
    f()
  Cell In[1], line 1, in f
    def f(): f()
  Cell In[1], line 1, in f
    def f(): f()
  Cell In[1], line 1, in f
    def f(): f()
  [Previous line repeated 996 more times]
RecursionError: maximum recursion depth exceeded`},
		{"if 1:\n    带宽 = 1，2", `  Cell In[1], line 2
    带宽 = 1，2
            ^
SyntaxError: invalid character '，' (U+FF0C): it is full-width punctuation; type , instead`},
	} {
		_, failure := runCell(t.Context(), dsl.NewSession(dsl.Options{}), c[0])
		if failure == nil {
			t.Errorf("%q did not fail", c[0])
		} else if got := strings.Join(failure.Traceback, "\n"); got != c[1] {
			t.Errorf("got\n%s\nwant\n%s", got, c[1])
		}
	}
}

func TestErrorsSayWhatToDo(t *testing.T) {
	for code, want := range map[string]string{
		"[].apend(1)":                          "Did you mean: 'append'?",
		"sorted([], revers=True)":              "Did you mean: 'reverse'?",
		"from math import sqr":                 "Did you mean: 'sqrt'?",
		"math.pi":                              "Did you forget to import 'math'?",
		"import subprocess":                    "The modules here are abc, bisect,",
		"eval('1')":                            "no eval()",
		"%%bash\nls":                           "%%ptx",
		"class A:\n    def __del__(self): ...": "not supported",
	} {
		if _, failure := runCell(t.Context(), dsl.NewSession(dsl.Options{}), code); failure == nil || !strings.Contains(failure.Value, want) {
			t.Errorf("%q gave %v, want %q", code, failure, want)
		}
	}
}

func TestGoPanicIsAnErrorInTheCell(t *testing.T) {
	s := dsl.NewSession(dsl.Options{})
	s.Set("broken", object.Func("broken()", "Panics.", func(_ *object.Thread, a object.Args) object.Value { return a[3] }))
	for _, code := range []string{"x = 1\nbroken()", "def g():\n    yield broken()\nlist(g())"} {
		_, failure := runCell(t.Context(), s, code)
		if failure == nil || failure.Name != "SystemError" || !strings.Contains(failure.Traceback[1], "Cell In[1], line") {
			t.Errorf("got %v", failure)
		}
	}
	if got := mustRun(t, s, "x"); got != "1" {
		t.Errorf("x is %s", got)
	}
}

func TestInterruptStopsAnyLoopAndKeepsVariables(t *testing.T) {
	s := dsl.NewSession(dsl.Options{})
	mustRun(t, s, "import itertools, time\nkept = 7\ndef fork(n): return n and fork(n - 1) + fork(n - 1)")
	for _, loop := range []string{
		"while True: pass",
		"while True:\n    try:\n        while True: pass\n    except: pass",
		"[0 for _ in range(10**18) if False]",
		"fork(100)",
		"sum(range(10**18))",
		"-1 in itertools.count()",
		"next(filter(None, itertools.repeat(0)))",
		"[k for k, _ in itertools.groupby(itertools.repeat(0))]",
		"pow(3, 1 << 500000, (1 << 500000) - 1)",
		"time.sleep(1000)",
		"a = b = ()\nfor _ in range(100): a, b = (a, a), (b, b, )\nhash(a)",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		s.Set("interrupt", object.Func("interrupt()", "Interrupts the cell.", func(*object.Thread, object.Args) object.Value {
			go cancel()
			return nil
		}))
		if _, failure := runCell(ctx, s, "interrupt()\n"+loop); failure == nil || failure.Name != "KeyboardInterrupt" {
			t.Errorf("%q gave %v", loop, failure)
		}
		cancel()
	}
	if got := mustRun(t, s, "kept"); got != "7" {
		t.Errorf("kept is %s", got)
	}
}

func TestCompletion(t *testing.T) {
	s := dsl.NewSession(dsl.Options{})
	mustRun(t, s, "import math\n带宽值 = [1]\ndef tile(width, /, height=2): pass")
	for code, want := range map[string][]string{
		"x = math.isq":         {"isqrt"},
		"带宽":                   {"带宽值"},
		"带宽值.ap":               {"append"},
		"tile(1, hei":          {"height="},
		"whi":                  {"while"},
		"import iter":          {"itertools"},
		"from json import dum": {"dump", "dumps"},
		"nothing.x":            nil,
	} {
		cursor := len([]rune(code))
		got := s.Complete(code+" + 1", cursor)
		if !slices.Equal(got.Matches, want) || got.End != cursor || len(want) > 0 && !strings.HasPrefix(want[0], string([]rune(code)[got.Start:])) {
			t.Errorf("%q gave %+v, want %v", code, got, want)
		}
	}
}

func TestInspection(t *testing.T) {
	s := dsl.NewSession(dsl.Options{})
	mustRun(t, s, "def tile(width, *, pad=1):\n    '''Makes a tile.\n\n    More.'''")
	want := "tile(width, *, pad=1)\n\nMakes a tile.\n\nMore.\n"
	for _, cursor := range []int{2, 4, 8} {
		if got := s.Inspect("tile(32, 1)", cursor)["text/plain"]; got != want {
			t.Errorf("at %d: %q", cursor, got)
		}
	}
	if got := mustRun(t, s, "tile?") + "\n" + mustRun(t, s, "help(tile)"); got != want+want {
		t.Errorf("got %q", got)
	}
	if got := s.Inspect("nothing", 3); got != nil {
		t.Errorf("got %v", got)
	}
}

func TestEveryBuiltinIsDescribed(t *testing.T) {
	err := dsl.NewSession(dsl.Options{}).Do(t.Context(), nil, func(th *object.Thread) {
		var check func(path string, v object.Value)
		check = func(path string, v object.Value) {
			if described, ok := v.(object.Documented); ok {
				if _, doc := described.Describe(); doc == "" {
					t.Errorf("%s has no description", path)
				}
			}
			if class, ok := v.(*object.Type); ok {
				for _, name := range class.OwnNames() {
					check(path+"."+name, class.Own(name))
				}
			}
		}
		for _, name := range th.BuiltinNames() {
			check(name, th.Builtin(name))
		}
		for _, module := range th.ModuleNames() {
			for _, name := range th.Import(module).AttrNames() {
				check(module+"."+name, th.Import(module).Get(name))
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestIsComplete(t *testing.T) {
	s := dsl.NewSession(dsl.Options{})
	for _, c := range []struct {
		code   string
		state  cell.Readiness
		indent string
	}{
		{"x = 1", cell.Complete, ""},
		{"", cell.Complete, ""},
		{"len?", cell.Complete, ""},
		{"for i in x:", cell.Incomplete, "    "},
		{"def f():\n    if x:", cell.Incomplete, "        "},
		{"def f():\n    x = 1", cell.Incomplete, "    "},
		{"def f():\n    x = 1\n", cell.Complete, ""},
		{"try:\n    x\n", cell.Incomplete, ""},
		{"f(1,", cell.Incomplete, ""},
		{"'''text", cell.Incomplete, ""},
		{"x = 1 + \\", cell.Incomplete, ""},
		{"@decorator", cell.Incomplete, ""},
		{"x = = 1", cell.Invalid, ""},
		{"return 1", cell.Invalid, ""},
	} {
		if state, indent := s.IsComplete(c.code); state != c.state || indent != c.indent {
			t.Errorf("%q is %s with indent %q", c.code, state, indent)
		}
	}
}

func TestFilesStayInsideTheRoot(t *testing.T) {
	outside := t.TempDir()
	root := filepath.Join(outside, "root")
	dir := filepath.Join(root, "work")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	s := dsl.NewSession(dsl.Options{Dir: dir, Root: root})
	s.Set("outside", object.Str(filepath.Join(outside, "a.txt")))
	if got := mustRun(t, s, "with open('../a.txt', 'w') as f: f.write('hi')\nopen('../a.txt').read()"); got != "'hi'" {
		t.Errorf("got %s", got)
	}
	escapes := []string{"'../../a.txt'", "outside"}
	if os.Symlink(outside, filepath.Join(dir, "link")) == nil {
		escapes = append(escapes, "'link/a.txt'")
	}
	for _, path := range escapes {
		if _, failure := runCell(t.Context(), s, "open("+path+", 'w')"); failure == nil || failure.Name != "PermissionError" {
			t.Errorf("%s gave %v", path, failure)
		}
	}
}
