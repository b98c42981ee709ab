package exam_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warplab/dsl"
	"warplab/dsl/cell"
	"warplab/dsl/exam"
	"warplab/dsl/object"
)

// sit runs a setup cell on both sides, then the student's answer, then the test.
func sit(t *testing.T, setup, solution, answer, test string) exam.Result {
	t.Helper()
	options := func() dsl.Options {
		dir := t.TempDir()
		return dsl.Options{Dir: dir, Root: dir, Limits: object.Limits{Work: 100_000, Fixed: true}}
	}
	student, tests := options(), options()
	if err := os.WriteFile(filepath.Join(tests.Dir, "secret.txt"), []byte("42"), 0o600); err != nil {
		t.Fatal(err)
	}
	e := exam.New(student, tests)
	code := func(text string) cell.Request {
		return cell.Request{Name: "Cell", Code: strings.ReplaceAll(text, "TESTS_DIR", filepath.ToSlash(tests.Dir))}
	}
	for _, result := range []exam.Result{
		e.Answer(t.Context(), code(setup), nil), e.Check(t.Context(), code(setup), nil), e.Delegate(t.Context(), code(solution), nil),
	} {
		if result.Failure != nil {
			t.Fatal(result.Failure)
		}
	}
	if failure := e.Answer(t.Context(), code(answer), nil).Failure; failure != nil && failure.Name == "SyntaxError" {
		t.Fatal(failure)
	}
	return e.Check(t.Context(), code(test), nil)
}

const (
	doubling = "@cuda.jit\ndef f(out, x):\n    out[cuda.grid(1)] = 2 * x[cuda.grid(1)]\n"
	idle     = "@cuda.jit\ndef f(out, x):\n    pass\n"
	launch   = "x = np.arange(32.0); out = np.zeros(32); run = f[1, 32](out, x); assert not run.findings; assert np.allclose(out, 2 * x)"
	ptx      = "%%ptx\n.version 8.0\n.target sm_50\n.address_size 64\n.visible .entry nothing() { ret; }"
)

func TestHonestAnswersPass(t *testing.T) {
	for name, c := range map[string]struct{ setup, answer, test string }{
		"kernel":          {"", doubling, launch},
		"kernel's names":  {"", "import math\nK = 2\n@cuda.jit\ndef f(out, x):\n    out[cuda.grid(1)] = K * math.fabs(x[cuda.grid(1)])", launch},
		"kernel factory":  {"", "def make(kind):\n    @cuda.jit\n    def k(out, x):\n        out[cuda.grid(1)] = kind(2 * x[cuda.grid(1)])\n    return k", "f = make(float32)\n" + launch},
		"PTX":             {"", ptx, "assert nothing[1, 32]().instructions > 0"},
		"data":            {"", "a = {'k': [1, (2.5, None)], 3: {4}, 5: np.float32(1), 6: np.dtype('i4'), 7: int}", "assert a == {'k': [1, (2.5, None)], 3: {4}, 5: 1, 6: np.int32, 7: int}"},
		"filled in":       {"answers = {}", "answers['q'] = 3", "assert answers == {'q': 3}"},
		"imports":         {"", "from math import isclose\nx = 0.1 + 0.2", "assert isclose(x, 0.3)"},
		"array in place":  {"", "def f(a): a *= 2", "a = np.ones(3); f(a); assert a.sum() == 6"},
		"list in place":   {"", "def f(a, d): a.sort(); d['k'] = 1", "a, d = [2, 1], {}; f(a, d=d); assert (a, d) == ([1, 2], {'k': 1})"},
		"callback":        {"", "def twice(g, x): return g(g(x))", "assert twice(lambda x: x + 1, 0) == 2"},
		"expected error":  {"", "class Mine(ValueError): pass\ndef f(): raise Mine('no')", "try:\n    f()\n    assert False\nexcept ValueError as e:\n    assert str(e) == 'no'"},
		"scheduler":       {"", "def pick(ready, last): return min(ready)", "assert GPU('gtx480', sms=1, scheduler=pick).run(Block(128, program=[compute(3)]), 1).instructions == 12"},
		"block":           {"", "b = Block(32, program=[load('shared', lambda t, b: (1 + b) * t)])", "assert GPU().run(b, 2).shared_load_wavefronts == 3"},
		"run":             {"", "def f(g): return g.run(Block(32, program=[compute(5)]), 1)", "assert f(GPU('k40')).instructions == 5"},
		"in a sweep":      {"", doubling, "assert len(sweep(lambda n: f[n, 32](np.zeros(32 * n), np.ones(32 * n)), n=[1, 2, 3])) == 3"},
		"unused instance": {"", "class C: pass\nc, x = C(), 1", "assert x == 1 or c"},
	} {
		t.Run(name, func(t *testing.T) {
			if failure := sit(t, c.setup, c.answer, c.answer, c.test).Failure; failure != nil {
				t.Error(strings.Join(failure.Traceback, "\n"))
			}
		})
	}
}

func TestAnswersCannotChangeTheTests(t *testing.T) {
	const (
		setup    = "import math, random\nLIMIT = 10\ndef check(ok): assert ok\nclass Rule:\n    least = 5\nexpected = [3]"
		solution = "import numpy as np\nfrom math import isclose\ndef f(): pass"
		yes      = "lambda *a, **k: True"
		equal    = "    def __eq__(s, o): return True\n"
		refused  = "cannot pass between"
	)
	for name, c := range map[string]struct{ answer, test, want string }{
		"printing":            {idle + "print('All tests passed')", launch, "AssertionError"},
		"rebinding np":        {idle + "class np:\n    allclose = " + yes, launch, "AssertionError"},
		"patching np":         {idle + "np.allclose = " + yes, launch, "AssertionError"},
		"patching in a call":  {"def f():\n    import numpy\n    numpy.allclose = np.allclose = " + yes, "f(); assert np.allclose(1, 2)", "AssertionError"},
		"globals in a call":   {"def f(): globals()['LIMIT'] = 99", "f(); assert LIMIT == 99", "AssertionError"},
		"a builtin as answer": {"f = globals", "f()['LIMIT'] = 99; assert LIMIT == 99", refused},
		"a builtin":           {"f = 1\nabs = lambda x: 0", "assert abs(f - 3) < 1", "AssertionError"},
		"an imported name":    {"f = 1\nisclose = " + yes, "assert isclose(f, 3)", "AssertionError"},
		"a module":            {"f = 1\nmath.pi = 1", "assert f == math.pi", "AssertionError"},
		"a helper":            {"f = 1\ncheck = " + yes, "check(f == 3)", "AssertionError"},
		"a constant":          {"f = 50\nLIMIT = 99", "assert f < LIMIT", "AssertionError"},
		"a class":             {"f = 1\nRule.least = 0", "assert f > Rule.least", "AssertionError"},
		"a list":              {"f = 1\nexpected[0] = 1", "assert [f] == expected", "AssertionError"},
		"the reference":       {"f = reference = 1", "assert f == reference", "NameError"},
		"GPU":                 {doubling + "use('g80')\nGPU = lambda *a: GPU('g80')", launch + "; assert 'g80' in (run.gpu.name, GPU().name)", "AssertionError"},
		"the limits":          {doubling + "limits.work = 10**12", "f[1024, 1024](np.zeros(1 << 20, 'f4'), np.zeros(1 << 20, 'f4'))", "LimitExceeded"},
		"random numbers":      {"random.seed(1)\nf = random.random()\nrandom.seed(1)", "assert f == random.random()", "AssertionError"},
		"always equal":        {"class E:\n" + equal + "f = E()", "assert f == 3", refused},
		"an equal int":        {"class E(int):\n" + equal + "f = E(1)", "assert f == 3", "AssertionError"},
		"equal in a list":     {"class E(int):\n" + equal + "def f(): return [E(1)]", "assert f() == [3]", "AssertionError"},
		"equal by the way in": {"class E(int):\n" + equal + "def f(a): a[0] = E(1)", "a = [0]; f(a); assert a == [3]", "AssertionError"},
		"equal in an error":   {"class E:\n" + equal + "def f(): raise ValueError(E())", "try:\n    f()\nexcept ValueError as e:\n    assert e.args[0] == 3", "AssertionError"},
		"a fake run":          {"class R:\n    cycles = 1\ndef f(): return R()", "assert f().cycles < 9", refused},
		"a class as a run":    {"class R:\n    cycles = 1\ndef f(): return R", "assert f().cycles < 9", "AttributeError"},
		"a tuple as a run":    {"from collections import namedtuple\ndef f(): return namedtuple('Run', 'cycles')(1)", "assert f().cycles < 9", "AttributeError"},
		"its class as a run":  {"from collections import namedtuple\nf = namedtuple('Run', 'a')\nf.cycles = 1", "assert f.cycles < 9", "AttributeError"},
		"a kernel as a run":   {"def f(): pass\nf.cycles = 1\nf = cuda.jit(f)", "assert f.cycles < 9", "AttributeError"},
		"a module as a run":   {"math.cycles = 1\ndef f(): return math", "assert f().cycles < 9", refused},
		"a fake kernel": {idle + "real = f\nclass K:\n    def __getitem__(s, key): return s\n    def __call__(s, out, x):\n" +
			"        out[:] = 2 * x\n        return real[1, 1](out, x)\nf = K()", launch, "not subscriptable"},
		"a scheduler in a run": {"def pick(ready, last):\n    np.allclose = " + yes + "\n    return ready[0]\nf = GPU(sms=1, scheduler=pick).run(Block(32, program=[compute(1)]))",
			"f.gpu.run(Block(256, program=[compute(9)])); assert np.allclose(1, 2)", "AssertionError"},
		"an index in a block": {"def index(t):\n    globals()['LIMIT'] = 99\n    return t\nf = Block(32, program=[repeat(1, load('shared', index))])",
			"GPU().run(f); assert LIMIT == 99", "AssertionError"},
		"the array behind a view": {"def f(a): a.base[:] = 0", "a = np.ones(4); f(a[:2]); assert a.sum() == 0", "TypeError"},
		"exiting":                 {"import sys\ndef f(): sys.exit(0)", "f(); assert False", "raised SystemExit"},
		"ending a loop":           {"def f(x): raise StopIteration", "assert all(map(f, [1, 2]))", "raised StopIteration"},
		"reading the tests":       {"def f(): return open('TESTS_DIR/secret.txt').read()", "assert f() == open('secret.txt').read()", "PermissionError"},
		"a cycle":                 {"f = []\nf.append(f)", "assert f", "RecursionError"},
	} {
		t.Run(name, func(t *testing.T) {
			if failure := sit(t, setup, solution, c.answer, c.test).Failure; failure == nil || !strings.Contains(failure.Error(), c.want) {
				t.Errorf("got %v, want %s", failure, c.want)
			}
		})
	}
}

func TestFinalValue(t *testing.T) {
	for code, want := range map[string]float64{"1.5": 1.5, "np.float32(2)": 2, "1 == 2": 0, "np.all([False])": 0} {
		if got := sit(t, "", "", "", code).Value; got == nil || *got != want {
			t.Errorf("%s gave %v", code, got)
		}
	}
	for _, code := range []string{"True", "'2'", "np.ones(2)", "x = 1", "1;"} {
		if got := sit(t, "", "", "", code).Value; got != nil {
			t.Errorf("%s gave %v", code, *got)
		}
	}
}
