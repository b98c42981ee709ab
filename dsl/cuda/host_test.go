package cuda_test

import (
	"strings"
	"testing"

	"warplab/dsl"
	"warplab/dsl/jit/jittest"
	"warplab/dsl/object"
)

const copyKernel = `
@cuda.jit
def copy(out, x):
    "Copies."
    i = cuda.grid(1)
    if i < len(out):
        out[i] = x[i]
`

func TestHostSide(t *testing.T) {
	for _, c := range []struct{ name, script, want string }{
		{"strided and reversed host views are updated in place", `
a = np.zeros((3, 4), np.int16)
copy[1, 4](a[:, 1], np.arange(6)[::-2])
print(a.tolist())`, "[[0, 5, 0, 0], [0, 3, 0, 0], [0, 1, 0, 0]]"},
		{"empty arrays", `
copy[1, 4](np.zeros(0), cuda.device_array(0))
print(copy.forall(0)(np.zeros(0), np.zeros(0)))`, "None"},
		{"only the written part of a device array holds values", `
d, out = cuda.device_array(8, np.float32), np.zeros(4)
d[:3] = 1
copy[1, 4](d[4:], np.ones(4))
moved = cuda.device_array_like(d)
moved.copy_to_device(d)
for x in (d[:4], d[4:], moved[:4], moved[4:]):
    print([f.kind for f in copy[1, 4](out, x).findings], end="")
d[3] = 1
print(copy[1, 4](out, d).findings)`, "['uninitialised'][]['uninitialised'][][]"},
		{"events measure the launches between them", `
x = cuda.to_device(np.ones(4096))
copy[32, 128](x, x)
start, end = cuda.event(), cuda.event()
start.record()
run = copy[32, 128, cuda.stream()](x, x)
end.record()
khz = cuda.get_current_device().CLOCK_RATE
print(round(start.elapsed_time(end) * khz) == run.cycles)`, "True"},
		{"one signature for each combination of types", `
for n in (1, 0, 9):
    copy[1, 1](np.zeros(n), np.zeros(n))
copy[1, 1](np.zeros(1), np.zeros(1, np.int8))
print([[str(t) for t in s] for s in copy.signatures], copy.__name__, copy.__doc__)`,
			"[['array(float64, 1d, C)', 'array(float64, 1d, C)'], ['array(float64, 1d, C)', 'array(int8, 1d, C)']] copy Copies."},
		{"a failed compilation freezes nothing", `
SCALE = [2]
@cuda.jit
def k(out):
    out[0] = SCALE
out = np.zeros(1)
try:
    k[1, 1](out)
except CompileError:
    SCALE = 2
k[1, 1](out)
print(out)`, "[2.]"},
		{"resources", `
@cuda.jit(launch_bounds=128)
def k(out):
    s = cuda.shared.array((3, 8), float64)
    s[0, cuda.threadIdx.x % 8] = 1
    out[0] = s[0, 0] * cuda.blockDim.x
out = np.zeros(1)
k.forall(1000)(out)
print(k.specialize(out).get_shared_mem_per_block(), out)`, "192 [128.]"},
		{"a grid sync allows the blocks that fit at once", `
use(GPU("v100", sms=2))
types = (float32[::1], float32[::1])
print(cuda.jit(types)(copy).overloads[types].max_cooperative_grid_blocks((32, 8)))`, "16"},
		{"the device follows use()", `
use("gtx480")
print(cuda.get_current_device().compute_capability == (2, 0), len(cuda.gpus))`, "True 1"},
		{"texture fetches give zero outside", `
@cuda.jit
def k(out, image):
    t = cuda.threadIdx.x
    out[t] = cuda.tex1Dfetch(image[1], t - 1) + 100 * cuda.tex2Dfetch(image, 1, t) + 1000 * cuda.ldg(image, (0, 0))
out = np.zeros(4, np.int32)
k[1, 4](out, np.array([[1, 2], [3, 4]], np.int32))
print(out)`, "[1200 1403 1004 1000]"},
		{"a vector is one wide access", `
@cuda.jit
def k(out, x):
    t = cuda.threadIdx.x
    tile = cuda.shared.array(32, cuda.float32x4)
    tile[t] = x.view(cuda.float32x4)[t]
    cuda.syncthreads()
    out.view(cuda.float32x4)[t] = tile[31 - t]
x = np.arange(128, dtype=np.float32)
out = np.zeros_like(x)
run = k[1, 32](out, x)
print(out[:5], run.shared_store_wavefronts, run.global_load_sectors)`, "[124. 125. 126. 127. 120.] 4 16"},
		{"unrolling keeps the result and drops the loop", `
def make(factor):
    @cuda.jit
    def k(out, x):
        total = 0
        for i in unroll(range(9), factor):
            total += x[i]
        out[0] = total
    out = np.zeros(1)
    return k[1, 1](out, np.arange(9)).instructions, out[0]
(rolled, a), (unrolled, b) = make(1), make(None)
print(a, b, unrolled < rolled)`, "36.0 36.0 True"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := jittest.Output(t, copyKernel+c.script); got != c.want+"\n" {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestHostMistakes(t *testing.T) {
	for script, want := range map[string]string{
		"copy(1, 2)":                               "ValueError: Kernel launch configuration",
		"copy[1, 1](np.zeros(1))":                  "TypeError: copy(out, x) takes 2 arguments, but is given 1",
		"copy[1, 1](np.zeros(1), [1])":             "make it an array with np.array(x)",
		"copy[1, 1](np.zeros(1), 2**70)":           "does not fit in 64 bits",
		"copy[1, 4](np.zeros(4), np.zeros(3))":     "OutOfBounds: line 7",
		"copy.inspect_asm()":                       "display(copy)",
		"cuda.grid(1)":                             "cuda.grid() exists only inside a kernel",
		"cuda.jit(lambda x: x, device=True)(1)":    "is a device function",
		"cuda.jit('void(float[:)')":                "is not a signature",
		"cuda.jit('int32(int32)')(lambda x: x)":    "must have void return type",
		"cuda.jit(max_registers=0)":                "max_registers must be positive",
		"cuda.to_device(np.ones(3)) + 1":           "copy_to_host()",
		"cuda.to_device(np.ones(3))[[0, 1]]":       "allows only views",
		"cuda.device_array(2).copy_to_device([1])": "needs an array",
		"cuda.device_array(-1)":                    "ValueError",
		"cuda.event().elapsed_time(cuda.event())":  "call its record() first",
		"from numba import guvectorize":            "write a kernel with @cuda.jit",
	} {
		if r := jittest.Run(t, copyKernel+script); r.Error == nil || !strings.Contains(r.Error.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, r.Error, want)
		}
	}
}

func TestEveryNameIsDocumented(t *testing.T) {
	session := dsl.NewSession(dsl.Options{})
	defer session.Close()
	var check func(path string, m *object.Module)
	check = func(path string, m *object.Module) {
		for _, name := range m.AttrNames() {
			if d, ok := m.Get(name).(object.Documented); ok {
				if _, doc := d.Describe(); doc == "" {
					t.Errorf("%s.%s has no description", path, name)
				}
			} else if path != "numba.config" && name != "__version__" {
				t.Errorf("%s.%s cannot describe itself", path, name)
			}
			if inner, ok := m.Get(name).(*object.Module); ok {
				check(path+"."+name, inner)
			}
		}
	}
	if err := session.Do(t.Context(), nil, func(t *object.Thread) { check("numba", t.Import("numba")) }); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyLostWritesWarn(t *testing.T) {
	const script = "a = np.ones(4)\ncuda.jit(lambda x, y: put(%s))[1, 1](a, a)"
	const put = "@cuda.jit(device=True)\ndef put(v):\n    v[1:][0] = 2\n"
	for target, want := range map[string]int{"x": 1, "y": 0} {
		if r := jittest.Run(t, put+strings.Replace(script, "%s", target, 1)); r.Error != nil || len(r.Notices) != want {
			t.Errorf("storing into %s: error %v, notices %q", target, r.Error, r.Notices)
		}
	}
}
