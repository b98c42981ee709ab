package jit_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"warplab/dsl/jit/jittest"
	"warplab/dsl/object"
)

// mustNotCrash allows a kernel's body any outcome but a fault in the compiler or the engine.
func mustNotCrash(t *testing.T, body string) {
	limits := object.Limits{Work: 20_000, ArrayBytes: 1 << 20}
	if r := jittest.Run(t, kernelScript(body), limits); r.Error != nil && r.Error.Name == "SystemError" {
		t.Errorf("%s\n%v", body, r.Error)
	}
}

// nonsense makes code that parses, with no regard for types.
var nonsense = grammar{
	"S": {
		"V = E", "V = E", "V, V = E", "V += E", "out[t] = E", "V[I] = E", "E", "print(E, E)", "return", "assert E",
		"if E:B", "if E:B\nelse:B", "while E:B\n    break", "for V in E:B", "for V in range(E):B\n    if E: continue", "def f(a, b=E):B\n    return E",
	},
	"V": {"a", "b", "c"},
	"I": {"E", "E", "E, E", "E:", ":, E", "::E", "E:E", "..., None"},
	"E": {
		"V", "V", "V", "t", "n", "out", "grid", "0", "1", "-2", "0.5", "None", "True", "2j", "'s'", "()", "TABLE", "float32", "out[t]", "2**63",
		"(E O E)", "(E O E)", "(E, E)", "(-E)", "(~E)", "(not E)", "(E if E else E)", "(E < E <= E)", "(E)[I]", "(E).A", "(E).M",
		"F(E)", "F(E)", "F(E, E)", "F(E, E, E)", "F(*E)", "(lambda a: E)", "(c := E)", "cuda.shared.array(4, Y)", "cuda.local.array((2, 2), Y)", "Y(E)",
	},
	"O": strings.Fields("+ - * / // % ** << >> & | ^ == != < in is and or"),
	"A": strings.Fields("shape size T ndim dtype x real strides start"),
	"M": {"view(Y)", "reshape(E)", "sum()", "fill(E)", "conjugate()", "bit_count()", "ravel()"},
	"Y": strings.Fields("int8 uint16 uint32 int64 float16 float64 boolean cuda.float32x2 np.float32"),
	"F": strings.Fields("a f abs min max len range zip enumerate round int float bool complex sum divmod isinstance twice unroll " +
		"math.sin math.floor math.pow math.frexp math.ldexp math.modf np.maximum np.sum cuda.popc cuda.clz cuda.ffs cuda.brev cuda.selp cuda.fma cuda.grid " +
		"cuda.atomic.add cuda.atomic.max cuda.atomic.compare_and_swap cuda.shfl_sync cuda.ballot_sync cuda.match_all_sync cuda.syncthreads_or " +
		"cuda.tex1Dfetch cuda.ldg cuda.local.array cuda.float32x2 cuda.fp16.hadd"),
}

func nonsenseBody(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 1))
	return "a, b, c = out, t, 0.5\n" + nonsense.expand(random, "S\nS", 4)
}

func TestNonsenseNeverCrashes(t *testing.T) {
	for seed := range uint64(*trials * 10) {
		mustNotCrash(t, nonsenseBody(seed))
	}
}

// FuzzCompile mutates a kernel's body as text, and draws another from the grammar.
func FuzzCompile(f *testing.F) {
	for i, c := range refusals {
		f.Add(c[0], uint64(i))
		f.Add(nonsenseBody(uint64(i)), uint64(i))
	}
	f.Fuzz(func(t *testing.T, body string, seed uint64) {
		mustNotCrash(t, body)
		mustNotCrash(t, nonsenseBody(seed))
	})
}
