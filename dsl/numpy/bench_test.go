package numpy_test

import (
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

const benchmarkSetup = `
import numpy as np
r = np.random.default_rng(0)
x, y = r.random(10**6), r.random(10**6)
f, k = x.astype(np.float32), r.integers(0, 10**6, 10**6)
m = r.random((512, 512))
m32, mi, grid, small = m.astype(np.float32), (m * 100).astype(np.int32), x.reshape(1000, 1000), np.arange(32.0)
items = x[:10**5].tolist()
np.save("x.npy", x)
def elements():
    total = 0.0
    for i in range(100):
        for j in range(100):
            total += m[i, j] * x[j]
def small_arrays():
    for i in range(1000):
        (small[1:] + small[:-1] * 2).sum()
`

// BenchmarkAgainstNumPy reports each expression's time as a multiple of NumPy's, if python3 on PATH has NumPy.
func BenchmarkAgainstNumPy(b *testing.B) {
	session := newSession(b)
	if text := show(b.Context(), session, benchmarkSetup); text != "" {
		b.Fatal(text)
	}
	for _, c := range [][2]string{
		{"expression", "2 * x + y * y - 1"}, {"float32", "f * 2 + f"}, {"exp", "np.exp(x)"}, {"sin32", "np.sin(f)"},
		{"modulo", "k % 7"}, {"stencil", "grid[:-2] + grid[2:] + grid[1:-1, ::-1]"}, {"transpose", "grid.T.copy()"},
		{"sum", "x.sum()"}, {"sum_rows", "grid.sum(0)"}, {"argmax", "x.argmax()"}, {"cumsum", "x.cumsum()"},
		{"mask", "x[x > 0.5]"}, {"gather", "x[k]"}, {"where", "np.where(x > y, x, 0)"}, {"allclose", "np.allclose(x, y)"},
		{"sort", "np.sort(x)"}, {"argsort", "np.argsort(f)"}, {"unique", "np.unique(k)"}, {"bincount", "np.bincount(k)"},
		{"matmul64", "m @ m"}, {"matmul32", "m32 @ m32"}, {"matmul_int", "mi @ mi"},
		{"rand", "np.random.rand(10**6)"}, {"normal", "r.normal(size=10**6)"}, {"integers", "r.integers(0, 9, 10**6)"},
		{"load", "np.load('x.npy')"}, {"from_list", "np.array(items)"}, {"elements", "elements()"}, {"small_arrays", "small_arrays()"},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				if text := show(b.Context(), session, "_ = "+c[1]); text != "" {
					b.Fatal(text)
				}
			}
			if peer, ok := numpySeconds(b, c[1], b.N); ok {
				b.ReportMetric(b.Elapsed().Seconds()/peer, "x-numpy")
			}
		})
	}
}

func numpySeconds(b *testing.B, expression string, n int) (float64, bool) {
	script := benchmarkSetup + "import sys, timeit\nprint(timeit.timeit(sys.argv[1], number=int(sys.argv[2]), globals=globals()))"
	python := exec.CommandContext(b.Context(), "python3", "-c", script, expression, strconv.Itoa(n))
	python.Dir = b.TempDir()
	output, err := python.Output()
	if err != nil {
		return 0, false
	}
	seconds, err := strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
	return seconds, err == nil
}
