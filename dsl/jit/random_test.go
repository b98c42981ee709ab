package jit_test

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"warplab/dsl/jit/jittest"
)

var trials = flag.Int("trials", 100, "random kernels to try")

// grammar maps a capital letter to what it may become. B is an indented block of S.
type grammar map[string][]string

var symbol = regexp.MustCompile(`\b[A-Z]\b`)

func (g grammar) expand(random *rand.Rand, text string, depth int) string {
	return symbol.ReplaceAllStringFunc(text, func(name string) string {
		if name == "B" {
			block := g.expand(random, strings.Repeat("\nS", 1+random.IntN(2)), depth)
			return strings.ReplaceAll(block, "\n", "\n    ")
		}
		if g[name] == nil {
			return name
		}
		choice := g[name][random.IntN(len(g[name]))]
		for depth <= 0 && (strings.Contains(choice, ":B") || len(choice) > 1 && strings.Contains(choice, name)) {
			choice = g[name][random.IntN(len(g[name]))]
		}
		return g.expand(random, choice, depth-1)
	})
}

// exact makes code that means the same with Python's integers as with 64-bit
// ones: K keeps a value within 40 bits, and no divisor is zero.
var exact = grammar{
	"S": {
		"V = K", "V = K", "V, V = K, K", "V += E % 9", "row[I] = K", "row[I] += E % 5", "own[E % 4] = K", "p, q = q, p", "p[E % 4] = K",
		"if C:B", "if C:B\nelse:B", "if C:B\nelif C:B", "if E % 7 == 0:\n    return",
		"for i in range(R):B", "for i in range(R):B\n    if C: break\nelse:B", "for i in range(R):B\n    if C: continue\n    V = K",
		"for i, V in enumerate(row[E % 9 - 4::P]):\n    V = K", "n = E % 4\nwhile n > 0:\n    n -= 1\n    V = K",
	},
	"V": {"a", "b", "c"},
	"R": {"3", "E % 5", "-2, E % 4", "E % 7, -1, -2", "0, 9, E % 3 + 2", "4, E % 9, P"},
	"P": {"1", "2", "-1", "(t % 2 * 3 - 2)"},
	"I": {"0", "-1", "E % 8", "E % 16 - 8"},
	"K": {"E % 1000", "int32(E % 2**31 - 2**30)", "(E & 0xFFFFFFFFFF) - 2**39", "E // 4096", "min(max(E, -99), 99)"},
	"C": {"t & 1", "t < m", "E < E", "E == E % 3", "0 <= E < 50", "(C and C)", "(C or not C)", "E in (1, -1, m)"},
	"E": {
		"V", "V", "V", "t", "i", "m", "3", "-7", "x[t]", "x[-t]", "big[t]", "len(x)", "row[-3]", "own[1]",
		"(E + E)", "(E - E)", "(E % 4096 * (E >> 24))", "(E // D)", "(E % D)", "(E >> (E & 7))", "(E % 99 << (E & 31))",
		"(E & E)", "(E | E)", "(E ^ E)", "(-E)", "(~E)", "abs(E)", "min(E, E)", "max(E, E)", "(E if C else E)", "(E or E)",
		"row[I]", "q[E % 4]", "(3, a + 0, -1)[E % 3]", "collatz(E % 12)", "(E % 9 - 4) ** 3", "int(E / 4)",
	},
	"D": {"2", "8", "-4", "3", "-5", "(t + 1)", "(E % 5 + 1)", "(-1 - E % 3)", "m"},
}

// The same functions run as a kernel, and thread by thread on the host's interpreter, with lists for arrays.
const comparison = `
def define(decorate, int32):
    @decorate
    def collatz(n):
        for steps in range(6):
            if n <= 1:
                return steps
            n = 3 * n + 1 if n & 1 else n // 2
        return -n

    @decorate
    def thread(t, row, own, x, big, m):
        a, b, c, i, p, q = t, m, big[t], 0, own, row
        BODY
        row[0], row[1], row[2], row[3] = a, b, c, row[3] + own[0] - own[3]

    return thread

on_device = define(cuda.jit(device=True), int32)

@cuda.jit
def kernel(out, x, big, m):
    t = cuda.grid(1)
    own = cuda.local.array(4, int64)
    for i in range(4):
        own[i] = i
    on_device(t, out[t], own, x, big, m)

x = (np.arange(40) * 7919 % 201 - 100).astype(np.int32)
big = x.astype(np.int64) ** 5 * 77
got = np.zeros((40, 8), np.int64)
GPU("h100", sms=1).run(kernel, 1, 40, got, x, big, M, timing=False)

on_host = define(lambda f: f, int)
for t in range(40):
    want = [0] * 8
    on_host(t, want, list(range(4)), x.tolist(), big.tolist(), M)
    assert got[t].tolist() == want, (t, got[t].tolist(), want)
print("agree")
`

func TestRandomKernelsAgreeWithTheInterpreter(t *testing.T) {
	for seed := range uint64(*trials) {
		random := rand.New(rand.NewPCG(seed, 0))
		body := strings.ReplaceAll(exact.expand(random, "S\nS\nS\nS", 4), "\n", "\n        ")
		m := []string{"5", "-3", "2**33"}[seed%3]
		r := jittest.Run(t, strings.NewReplacer("BODY", body, " M", " "+m).Replace(comparison))
		if r.Stdout != "agree\n" {
			t.Errorf("seed %d, m = %s: %v\n        %s", seed, m, r.Error, body)
		}
	}
}
