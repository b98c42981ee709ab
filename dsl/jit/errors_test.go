package jit_test

import (
	"fmt"
	"strings"
	"testing"

	"warplab/dsl/jit/jittest"
)

// prelude gives a kernel's body some of everything to misuse.
const prelude = `import math
TABLE, ITEMS, N = np.arange(4), [1, 2], 4
def plain(v):
    return v
@cuda.jit(device=True)
def twice(v, by=2):
    return v * by
@cuda.jit(device=True)
def forever(v):
    return forever(v)
@cuda.jit
def kernel(out, grid, n):
    t = cuda.threadIdx.x
`

func kernelScript(body string) string {
	return prelude + "    " + strings.ReplaceAll(body, "\n", "\n    ") +
		"\nkernel[1, 4](np.zeros(4, np.float32), np.ones((4, 4), np.int32), 3)\n"
}

// refusals pair a body, whose last line is at fault, with part of the advice.
var refusals = [][2]string{
	{"out[t / 2] = 1", "use '//' or int(x)"},
	{"out[t, 0] = 1", "out is a 1-D float32 array, but has 2 indices"},
	{"out[t] = grid[t]", "index it, as in a[i]"},
	{"out[t] = out + 1", "one element at a time"},
	{"out[t] = n[0]", "one int64 cannot be indexed"},
	{"out[t] = totl", "name 'totl' is not defined"},
	{"total += 1", "'total' is read before it is assigned"},
	{"out[t] = cuda.threadidx.x", "Did you mean: 'threadIdx'?"},
	{"out[t] = out.shap[0]", "Did you mean: 'shape'?"},
	{"s = cuda.shared.array(n, float32)", "kernel[grid, block, 0, bytes]"},
	{"s = cuda.local.array((2, -1), float32)", "must be positive"},
	{"s = cuda.local.array((10**9, 10**9, 10**9), float32)", "larger than any GPU allows"},
	{"s = cuda.shared.array(4)", "missing its argument 'dtype'"},
	{"s = np.zeros(4)", "cuda.local.array"},
	{"s = [0] * 4", "cannot make a list"},
	{"out[t] = ITEMS[t]", "make it a tuple or a NumPy array"},
	{"TABLE[t] = 1", "pass it as an argument"},
	{"out[t] = plain(1)", "@cuda.jit(device=True)"},
	{"out[t] = twice(1, bye=3)", "Did you mean: 'by'?"},
	{"out[t] = np.random.rand()", "numba.cuda.random"},
	{`print(f"{t}")`, `print("i =", i)`},
	{`print("%d" % t)`, `print("i =", i)`},
	{"print(out)", "print its elements"},
	{"v = out\nif t: v = 1\nout[t] = v", "use a separate variable"},
	{"a, b = 1, 2, 3", "cannot unpack 3 values into 2 names"},
	{"for v in (1, 2.5): pass", "give its items one type"},
	{"for v in n: pass", "loop over range(n)"},
	{"for v in unroll(range(4), n): pass", "must be a constant"},
	{"out[t] = 1.5 << t", "needs integers"},
	{"out[t] = 1 << 64", "does not fit in 64 bits"},
	{"global N\nN = 1", "cannot assign to the global 'N'"},
	{"cuda.atomic.add(grid, 0, 1)", "an index for each axis"},
	{"cuda.atomic.xor(out, 0, 1)", "needs an array of int32 or"},
	{"x, y = cuda.grid(n)", "must be a constant"},
	{"if out: pass", "no single truth value"},
	{"import math", "move the import above the kernel"},
	{"return 1", "a kernel cannot return a value"},
}

func TestRefusalsGiveLineAndAdvice(t *testing.T) {
	for _, c := range refusals {
		body, advice := c[0], c[1]
		line := strings.Count(prelude+body, "\n") + 1
		r := jittest.Run(t, kernelScript(body))
		if r.Error == nil {
			t.Errorf("%s: compiled", body)
			continue
		}
		text := strings.Join(r.Error.Traceback, "\n")
		if r.Error.Name != "CompileError" || !strings.Contains(text, advice) || !strings.Contains(text, fmt.Sprintf("line %d, in kernel", line)) {
			t.Errorf("%s: want %q on line %d, got\n%s", body, advice, line, text)
		}
	}
}

func TestErrorInDeviceFunctionShowsTheCall(t *testing.T) {
	for body, want := range map[string]string{"twice(out)": "line 7, in twice", "forever(1)": "forever() is recursive"} {
		r := jittest.Run(t, kernelScript(body))
		if r.Error == nil {
			t.Fatalf("%s: compiled", body)
		}
		if text := strings.Join(r.Error.Traceback, "\n"); !strings.Contains(text, want) || !strings.Contains(text, "line 14, in kernel") {
			t.Errorf("%s: got\n%s", body, text)
		}
	}
}

func TestEachAxisIsChecked(t *testing.T) {
	for _, body := range []string{"out[t] = grid[0, t + 1]", "out[t] = grid[0, t - 5]", "row = grid[1, :2]\nout[t] = row[t]", "out[t] = (1, 2)[t]"} {
		if r := jittest.Run(t, kernelScript(body)); r.Error == nil || r.Error.Name != "OutOfBounds" {
			t.Errorf("%s: got %v", body, r.Error)
		}
	}
}

func TestExponentialInliningIsRefused(t *testing.T) {
	r := jittest.Run(t, `
def double(f):
    return cuda.jit(lambda v: f(f(v)), device=True)
f = cuda.jit(lambda v: v * v + 1, device=True)
for _ in range(40):
    f = double(f)
@cuda.jit
def kernel(out):
    out[0] = f(out[0])
kernel[1, 1](np.zeros(1))
`)
	if r.Error == nil || !strings.Contains(r.Error.Value, "too large") {
		t.Errorf("got %v", r.Error)
	}
}
