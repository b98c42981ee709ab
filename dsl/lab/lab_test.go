package lab_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"warplab/dsl"
	"warplab/dsl/cell"
)

const prelude = `
def raises(kind, text, f):
    try:
        f()
    except kind as e:
        assert text in str(e), str(e)
    else:
        assert False, "nothing was raised"
`

// output keeps what a cell prints.
type output struct{ strings.Builder }

func (o *output) Write(_ cell.Stream, text string) { o.WriteString(text) }
func (*output) Display(cell.Bundle)                {}
func (*output) Notice(cell.Bundle, bool)           {}
func (*output) Progress(string, float64)           {}

type notebook struct {
	cell.Evaluator
	*testing.T
	dir string
	out output
}

func newNotebook(t *testing.T) *notebook {
	dir := t.TempDir()
	n := &notebook{Evaluator: dsl.NewSession(dsl.Options{Dir: dir, Root: dir}), T: t, dir: dir}
	n.run(prelude)
	return n
}

func (n *notebook) try(ctx context.Context, code string) (cell.Bundle, *cell.Error) {
	value, err := n.Execute(ctx, cell.Request{Name: "cell", Code: code}, &n.out)
	failure, _ := errors.AsType[*cell.Error](err)
	return value, failure
}

func (n *notebook) run(code string) cell.Bundle {
	n.Helper()
	value, failure := n.try(n.Context(), code)
	if failure != nil {
		n.Fatal(strings.Join(failure.Traceback, "\n"))
	}
	return value
}

// A script checks itself with assertions. What it prints must be its .out file.
func TestScripts(t *testing.T) {
	paths, err := filepath.Glob("testdata/*/*.py")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			code, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want, _ := os.ReadFile(strings.TrimSuffix(path, ".py") + ".out")
			n := newNotebook(t)
			if n.run(string(code)); n.out.String() != strings.ReplaceAll(string(want), "\r\n", "\n") {
				t.Errorf("got\n%swant\n%s", n.out.String(), want)
			}
		})
	}
}

const scalePTX = `.version 7.0
.target sm_50
.address_size 64
.const .align 4 .f32 factor[1];
.visible .entry scale(.param .u64 out, .param .u64 src, .param .f32 bias) {
	.reg .b32 %r; .reg .b64 %rd<4>; .reg .f32 %f<3>;
	ld.param.u64 %rd0, [out];
	ld.param.u64 %rd1, [src];
	ld.param.f32 %f0, [bias];
	mov.u32 %r, %tid.x;
	mul.wide.u32 %rd2, %r, 4;
	add.u64 %rd0, %rd0, %rd2;
	add.u64 %rd1, %rd1, %rd2;
	ld.global.f32 %f1, [%rd1];
	ld.const.f32 %f2, [factor];
	fma.rn.f32 %f1, %f1, %f2, %f0;
	st.global.f32 [%rd0], %f1;
	ret;
}
`

func TestPTX(t *testing.T) {
	n := newNotebook(t)
	if err := os.WriteFile(filepath.Join(n.dir, "scale.ptx"), []byte(scalePTX), 0o600); err != nil {
		t.Fatal(err)
	}
	n.run("%%ptx\n" + scalePTX)
	n.run(`
for kernel, line in ((scale, 18), (load_ptx("scale.ptx")["scale"], 17)):
    kernel.module["factor"][0] = 10
    a = np.arange(8, dtype=np.float32)
    run = kernel[1, 4](a[4:], a, 0.5)
    assert a.tolist() == [0, 1, 2, 3, 0.5, 10.5, 20.5, 30.5] and run.lines[line]["global_store_requests"] == 1
assert list(scale.module) == ["scale"] and scale.mix["global memory"] == 2
raises(OutOfBounds, "out[4]", lambda: scale[1, 5](a[4:].copy(), a, 0))
raises(LaunchError, "takes 3 arguments", lambda: scale[1, 4](a, a))
raises(LaunchError, "float64", lambda: scale[1, 4](a, np.zeros(4), 0))
raises(LaunchError, "is a list", lambda: scale[1, 4](a, [1, 2], 0))
raises(KeyError, "scael", lambda: scale.module["scael"])
raises(FileNotFoundError, "none.ptx", lambda: load_ptx("none.ptx"))
raises(OSError, "", lambda: run.save("../outside.html"))
`)
	if text := n.run("%%ptx\nadd.f32 %f1, %f2, %f3;\nst.global.f32 [%rd1], %f1;")["text/plain"]; !strings.Contains(text, "1 arithmetic, 1 memory") {
		t.Errorf("a fragment shows as %q", text)
	}
	_, failure := n.try(t.Context(), "%%ptx\n"+strings.Replace(scalePTX, "fma.rn", "fmq.rn", 1))
	if failure == nil || failure.Name != "CompileError" || !strings.Contains(strings.Join(failure.Traceback, "\n"), "fmq.rn.f32 %f1") {
		t.Errorf("got %+v", failure)
	}
	if _, failure := n.try(t.Context(), "%%cuda\n__global__ void k() {}"); failure == nil || failure.Name != "PermissionError" {
		t.Errorf("without leave to run a compiler, got %+v", failure)
	}
}

func TestValuesDisplayThemselves(t *testing.T) {
	n := newNotebook(t)
	n.run(`gpu = GPU("k40"); run = gpu.run(Block(64, program=[load("shared", lambda t: 32 * t)]), 2)`)
	for _, code := range []string{
		"gpu", "gpu.shared_access(range(32))", "gpu.global_access(range(32))", "gpu.occupancy(64)", "run", "run.advice",
		"run.bank_timeline()", "sweep(lambda n: n * n, n=range(4))",
	} {
		if value := n.run(code); value["text/plain"] == "" || value["text/html"] == "" {
			t.Errorf("%s lacks a text or an HTML form", code)
		}
	}
}

func TestEveryNameIsDescribed(t *testing.T) {
	n := newNotebook(t)
	n.run(`gpu = GPU(); run = gpu.run(Block(32)); s = sweep(lambda n: n, n=[1]); o = run.occupancy`)
	for _, prefix := range []string{"run.", "s.", "o."} {
		for _, name := range n.Complete(prefix, len(prefix)).Matches {
			code := prefix + strings.TrimPrefix(name, prefix)
			if help := n.Inspect(code, len(code)); help == nil {
				t.Errorf("%s has no description", code)
			}
		}
	}
}

func TestAnInterruptEndsASweep(t *testing.T) {
	n := newNotebook(t)
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, failure := n.try(ctx, `sweep(lambda n: GPU().run(Block(32, program=[compute(10**8 + n)])), n=range(20))`)
	if failure == nil || failure.Name != "KeyboardInterrupt" {
		t.Fatalf("got %+v", failure)
	}
	n.run(`assert sweep(lambda n: GPU().run(Block(32, program=[compute(n)])).instructions, n=range(20))["value"] == list(range(20))`)
}

func TestATracebackNamesTheDeviceFunction(t *testing.T) {
	_, failure := newNotebook(t).try(t.Context(), `@cuda.jit(device=True)
def after(a, i):
    return a[i + 1]
@cuda.jit
def kernel(a):
    a[0] = after(a, cuda.grid(1))
kernel[1, 4](np.zeros(4))`)
	if failure == nil || !strings.Contains(strings.Join(failure.Traceback, "\n"), "line 3, in after") {
		t.Errorf("got %+v", failure)
	}
}
