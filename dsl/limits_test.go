package dsl_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"warplab/dsl"
	"warplab/dsl/object"
)

func TestRunawayCellsEndInAnErrorAndTheNextCellRuns(t *testing.T) {
	s := dsl.NewSession(dsl.Options{Limits: object.Limits{Items: 1 << 16, StringBytes: 1 << 20}})
	mustRun(t, s, "import copy, itertools, json, math\ndeep = []\nfor _ in range(50000): deep = [deep]")
	for code, want := range map[string]string{
		"def f(): f()\nf()":                                            "RecursionError",
		"def g(): yield from g()\nlist(g())":                           "RecursionError",
		"class A:\n    def __getattr__(self, n): return self.x\nA().x": "RecursionError",
		"class B: pass\nB.__call__ = B()\nB()()":                       "RecursionError",
		"class C: pass\nC.__init__ = C\nC()":                           "RecursionError",
		"def f(): return " + strings.Repeat("-", 900) + "f()\nf()":     "RecursionError",
		"it = [1]\nfor _ in range(50000): it = map(abs, it)\nnext(it)": "RecursionError",
		"repr(deep)":                                            "RecursionError",
		"deep == [deep]":                                        "RecursionError",
		"json.dumps(deep)":                                      "RecursionError",
		"copy.deepcopy(deep)":                                   "RecursionError",
		"json.loads('[' * 50000)":                               "RecursionError",
		"a, b = [], []\na += [a]\nb += [b]\na == b":             "RecursionError",
		"[0] * 10**10":                                          "MemoryError",
		"[0, 0] * 2**62":                                        "MemoryError",
		"list(range(10**12))":                                   "MemoryError",
		"list(itertools.count())":                               "MemoryError",
		"{i: i for i in itertools.count()}":                     "MemoryError",
		"set(itertools.count())":                                "MemoryError",
		"a = [0]\nwhile True: a += a":                           "MemoryError",
		"s = 'a'\nwhile True: s += s":                           "MemoryError",
		"s = 'a'\nwhile True: s = f'{s}{s}'":                    "MemoryError",
		"s = '\\\\'\nwhile True: s = repr(s)":                   "MemoryError",
		"s = 'ß'\nwhile True: s = s.upper().replace('S', 'ß')":  "MemoryError",
		"f'{1:1000000000}'":                                     "MemoryError",
		"'a'.center(10**12)":                                    "MemoryError",
		"10**10**9":                                             "OverflowError",
		"1 << 10**12":                                           "OverflowError",
		"n = 3\nwhile True: n *= n":                             "OverflowError",
		"math.factorial(10**9)":                                 "OverflowError",
		"int('9' * 10**6)":                                      "OverflowError",
		strings.Repeat("[", 50000) + strings.Repeat("]", 50000): "SyntaxError",
		"1" + strings.Repeat("+1", 50000):                       "SyntaxError",
	} {
		if _, failure := runCell(t.Context(), s, code); failure == nil || failure.Name != want {
			t.Errorf("%.60q gave %v, want %s", code, failure, want)
		}
		if got := mustRun(t, s, "len(deep)"); got != "1" {
			t.Fatalf("after %.60q the next cell gave %s", code, got)
		}
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestTotalMemoryIsLimitedAndCanBeFreed(t *testing.T) {
	s := dsl.NewSession(dsl.Options{Limits: object.Limits{Memory: liveBytes() + 32<<20}})
	for _, hoard := range []string{"hoard = []\nwhile True: hoard.append('a' * 100000)", "hoard = None\nwhile True: hoard = (hoard, [1, 2, 3])"} {
		if _, failure := runCell(t.Context(), s, hoard); failure == nil || failure.Name != "MemoryError" {
			t.Fatalf("%q gave %v", hoard, failure)
		}
		if got := mustRun(t, s, "del hoard\nsum(len('a' * 10**6) for _ in range(100))"); got != "100000000" {
			t.Errorf("got %s", got)
		}
	}
}

func TestLimitsCanBeRaisedUnlessFixed(t *testing.T) {
	const code = "import sys\nsys.setrecursionlimit(10**6)\ndef depth(n): return n and 1 + depth(n - 1)\ndepth(30000)"
	if got := mustRun(t, dsl.NewSession(dsl.Options{}), code); got != "30000" {
		t.Errorf("got %s", got)
	}
	_, failure := runCell(t.Context(), dsl.NewSession(dsl.Options{Limits: object.Limits{Fixed: true}}), code)
	if failure == nil || failure.Name != "LimitExceeded" {
		t.Errorf("got %v", failure)
	}
}

func TestAbandonedGeneratorsLeaveNoGoroutines(t *testing.T) {
	before := runtime.NumGoroutine()
	mustRun(t, dsl.NewSession(dsl.Options{}), "def g():\n    try:\n        yield 1\n    finally:\n        1 / 0\nfor _ in range(1000): next(g())")
	for range 500 {
		if runtime.GC(); runtime.NumGoroutine() < before+10 {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Errorf("%d goroutines, from %d", runtime.NumGoroutine(), before)
}
