package check_test

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"

	"warplab/dsl"
	"warplab/dsl/cell"
	"warplab/dsl/jit/jittest"
)

func read(path string) string { return string(must(os.ReadFile(path))) }

func TestRules(t *testing.T) {
	for _, name := range []string{"races", "unwritten", "barriers"} {
		t.Run(name, func(t *testing.T) {
			jittest.Output(t, read("testdata/harness.py")+read("testdata/"+name+".py"))
		})
	}
}

// These programs print on an H100 what they print here, and each of their
// barriers and fences is needed.
func TestProgramsAreCleanUntilABarrierGoes(t *testing.T) {
	orders, removed := regexp.MustCompile(`cuda\.(syncthreads|threadfence)\(\)`), 0
	for _, path := range must(filepath.Glob("../../dsl/cuda/testdata/programs/*.py")) {
		source := read(path)
		if found := jittest.Run(t, source).Notices; len(found) > 0 {
			t.Errorf("%s: %v", path, found)
		}
		for _, at := range orders.FindAllStringIndex(source, -1) {
			removed++
			if len(jittest.Run(t, source[:at[0]]+"pass"+source[at[1]:]).Notices) == 0 {
				t.Errorf("%s has no finding without the call at byte %d", path, at[0])
			}
		}
	}
	if removed == 0 {
		t.Error("no program has a barrier")
	}
}

func TestAThousandLaunchesKeepMemoryFlat(t *testing.T) {
	session := dsl.NewSession(dsl.Options{})
	defer session.Close()
	heapAfter := func(code string) int64 {
		must(session.Execute(t.Context(), cell.Request{Name: "soak", Code: code}, silence{}))
		runtime.GC()
		runtime.GC() // the second empties pools
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	warm := heapAfter(`
@cuda.jit
def reverse(a, done):
    s = cuda.shared.array(64, int32)
    t = cuda.threadIdx.x
    s[t] = a[cuda.grid(1)]
    cuda.syncthreads()
    a[cuda.grid(1)] = s[63 - t]
    cuda.threadfence()
    done[1] = cuda.atomic.add(done, 0, 1)

def launch(times):
    for _ in range(times):
        assert reverse[2, 64](np.zeros(128, np.int32), np.zeros(2, np.int32)).findings

launch(50)`)
	// Keeping just the arrays of each launch would add twice this.
	if grown := heapAfter("launch(1000)") - warm; grown > 1000*256 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
}

type silence struct{}

func (silence) Write(cell.Stream, string) {}
func (silence) Display(cell.Bundle)       {}
func (silence) Notice(cell.Bundle, bool)  {}
func (silence) Progress(string, float64)  {}
