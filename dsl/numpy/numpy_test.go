package numpy_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warplab/dsl"
	"warplab/dsl/cell"
)

// transcript collects what a cell prints.
type transcript struct{ stdout, stderr strings.Builder }

func (o *transcript) Write(stream cell.Stream, text string) {
	if stream == cell.Stdout {
		o.stdout.WriteString(text)
	} else {
		o.stderr.WriteString(text)
	}
}
func (o *transcript) Notice(value cell.Bundle, _ bool) { o.stderr.WriteString(value["text/plain"]) }
func (*transcript) Display(cell.Bundle)                {}
func (*transcript) Progress(string, float64)           {}

func newSession(tb testing.TB) cell.Evaluator { return dsl.NewSession(dsl.Options{Dir: tb.TempDir()}) }

// show runs code and returns what testdata/record.py would record for it.
func show(ctx context.Context, session cell.Evaluator, code string) string {
	var out transcript
	result, err := session.Execute(ctx, cell.Request{Name: "snippet", Code: code}, &out)
	text := out.stdout.String()
	if raised, ok := errors.AsType[*cell.Error](err); ok {
		text += raised.Name[strings.LastIndexByte(raised.Name, '.')+1:]
		if !strings.HasSuffix(code, "# class") {
			text += ": " + raised.Value
		}
		return text + "\n"
	}
	if result != nil {
		text += result["text/plain"] + "\n"
	}
	return text
}

func TestSnippetsPrintAsInNumPy(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatal("no snippets", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			session := newSession(t)
			for _, entry := range strings.Split("\n"+strings.TrimSuffix(string(text), "\n"), "\n>>> ")[1:] {
				code, want, _ := strings.Cut(entry+"\n", "\n")
				for strings.HasPrefix(want, "... ") {
					line, rest, _ := strings.Cut(want[len("... "):], "\n")
					code, want = code+"\n"+line, rest
				}
				if got := show(t.Context(), session, code); got != want {
					t.Errorf(">>> %s\ngot:\n%swant:\n%s", code, got, want)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	session := newSession(t)
	for code, want := range map[string]string{
		"np.zeros(10**10)":                              "MemoryError: Unable to allocate",
		"np.zeros((2**40, 2**40))":                      "ValueError: array is too big",
		"np.arange(1e12)":                               "MemoryError",
		"np.ones((10**5, 1)) + np.ones(10**5)":          "MemoryError",
		"np.ones((10**5, 1)) @ np.ones((1, 10**5))":     "MemoryError",
		"np.broadcast_to(1, (10**6, 10**6)).sum()":      "MemoryError",
		"np.tile([1], 10**11)":                          "MemoryError",
		"np.repeat([1, 2], [1, 10**11])":                "MemoryError",
		"np.bincount([2**62])":                          "ValueError: array is too big",
		"np.ones((1, 10**5))[np.zeros(10**5, int)]":     "MemoryError",
		"np.random.rand(10**6, 10**6)":                  "MemoryError",
		"np.array([[[0] * 10**4] * 10**4] * 10**4)":     "MemoryError",
		"x = []; x.append(x); np.array(x)":              "ValueError: setting an array element with a sequence",
		"np.array(['a'])":                               "TypeError: an array cannot hold a value of type 'str'",
		"np.array([1j])":                                "TypeError: an array cannot hold a value of type 'complex'",
		"np.array([2**64])":                             "OverflowError",
		"np.fft":                                        "AttributeError: module 'numpy' has no attribute 'fft'",
		"np.zeros(2, complex)":                          "TypeError: data type",
		"np.sum([1], where=[True])":                     "TypeError: sum() got an unexpected keyword argument 'where'",
		"np.pad([1], 1, 'mean')":                        "ValueError: mode must be one of",
		"np.random.binomial(1000, 0.5)":                 "ValueError: binomial needs",
		"np.zeros(9).tofile('raw'); np.load('raw')":     "ValueError: cannot load 'raw': this is not a .npy file",
		"np.int8([80, 75]).tofile('pk'); np.load('pk')": "ValueError: cannot load 'pk'",
	} {
		if got := show(t.Context(), session, code); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

// interrupter cancels a cell as soon as it prints.
type interrupter struct {
	transcript
	cancel func()
}

func (o *interrupter) Write(cell.Stream, string) { o.cancel() }

func TestLongOperationsCanBeInterrupted(t *testing.T) {
	for _, slow := range []string{"a @ a", "np.convolve(a.ravel(), a.ravel())"} {
		ctx, cancel := context.WithCancel(t.Context())
		code := "a = np.ones((2500, 2500), np.int32)\nprint()\n" + slow
		_, err := newSession(t).Execute(ctx, cell.Request{Name: "slow", Code: code}, &interrupter{cancel: cancel})
		cancel()
		if err == nil || !strings.HasPrefix(err.Error(), "KeyboardInterrupt") {
			t.Errorf("%s: got %v", slow, err)
		}
	}
}

func TestFaultsWarnUnlessIgnored(t *testing.T) {
	for code, want := range map[string]string{
		"np.ones(2) / 0":          "divide by zero encountered in divide",
		"np.int32(2**31 - 1) + 1": "overflow encountered in scalar add",
		"with np.errstate(all='ignore'): np.log(np.arange(-1, 2))": "",
	} {
		var out transcript
		_, err := newSession(t).Execute(t.Context(), cell.Request{Name: "fault", Code: code}, &out)
		if got := out.stderr.String(); err != nil || !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: warned %q, %v", code, got, err)
		}
	}
}

// TestNoArgumentCrashes calls every function and method with odd arguments. Any exception will do but the
// one that stands for a Go panic.
func TestNoArgumentCrashes(t *testing.T) {
	const code = `
import warnings
warnings.simplefilter("ignore")
chance = np.random.default_rng(1)
def pick(items):
    return items[chance.integers(len(items))]
def odd():
    return [
        None, True, 0, 0, 1, 1, 2, -1, -3, 2**62, -2**63, 2**70, 0.5, np.nan, "C", "ij", (), (1, 0), (2, -1), [], [[]], [1, 0], [[2, 1], [0, 5]],
        slice(None), np.float16, np.uint64(3), np.array(2), np.zeros((0, 3)), np.zeros((2, 0), int), np.ones(3, bool),
        np.arange(6.).reshape(2, 3).T, np.arange(8, dtype=np.int8).reshape(2, 2, 2)[::-1], np.arange(4)]
class Syntax:
    def get(self, x, *key): return np.array(x)[key], np.array(x).flat[key[0]]
    def set(self, x, v, *key): np.array(x)[key] = v
    def operate(self, x, y): x = np.array(x); return x ** y, y // x, x < y, y in x, x @ y
    def update(self, x, y): x = np.array(x); x <<= y; x.shape = y
for owner in [np, np.linalg, np.testing, np.random, np.random.default_rng(0), np.lib.stride_tricks, np.add, np.logical_and,
              np.arange(6).reshape(2, 3), np.zeros((0, 2)), np.array(1.5), np.float32(2)] + [Syntax()] * 10:
    for name in dir(owner):
        f, values = getattr(owner, name), odd()
        if callable(f) and name[0] != "_" and "print" not in name and "err" not in name:
            for _ in range(ROUNDS):
                args = [pick(values) for _ in range(pick([1, 1, 2, 2, 2, 3, 3, 4, 5]))]
                try:
                    repr(f(*args))
                except Exception as e:
                    assert not isinstance(e, SystemError)
`
	session := newSession(t)
	if got := show(t.Context(), session, "ROUNDS = 50"+code); got != "" {
		t.Error(got, show(t.Context(), session, "name, args"))
	}
}
