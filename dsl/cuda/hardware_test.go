package cuda_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warplab/dsl/jit/jittest"
	"warplab/engine/measuredtest"
)

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// Each program's .out file is what it printed on an H100.
func TestPrograms(t *testing.T) {
	paths, _ := filepath.Glob("testdata/programs/*.py")
	if len(paths) == 0 {
		t.Fatal("no programs")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := read(t, strings.TrimSuffix(path, ".py")+".out")
			r := jittest.Run(t, read(t, path))
			if r.Stdout != want || r.Error != nil || len(r.Notices) > 0 {
				t.Errorf("got:\n%s\nwant:\n%s\nerror: %v\nnotices: %q", r.Stdout, want, r.Error, r.Notices)
			}
		})
	}
}

// sections splits a file at its lines "# %% name".
func sections(t *testing.T, path string) (preamble string, names, bodies []string) {
	parts := strings.Split(read(t, path), "# %% ")
	for _, part := range parts[1:] {
		name, body, _ := strings.Cut(part, "\n")
		names, bodies = append(names, name), append(bodies, body)
	}
	return parts[0], names, bodies
}

// additions are the cases that Numba refuses, and that run here with no warning.
var additions = []string{
	"view as vectors", "vectors", "scalar arguments", "a function as an argument", "a strided host argument",
	"a variable is read above its assignment", "a variable starts as None", "the walrus", "a view is returned",
	"a kernel's default argument", "prange",
}

// refusedOnlyHere are the cases that Numba runs, with the error that they get here.
var refusedOnlyHere = map[string]string{
	"an array that does not fit the signature": "TypeError", // Numba reads its bytes as the declared type
	"a ufunc with an output":                   "CompileError",
}

func TestAgreesWithNumbaOnAnH100(t *testing.T) {
	for _, file := range []string{"operators", "functions", "flow", "features"} {
		preamble, names, cases := sections(t, "testdata/h100/"+file+".py")
		_, measured, outputs := sections(t, "testdata/h100/"+file+".out")
		if !slices.Equal(names, measured) {
			t.Fatalf("the cases of %s.py are not those that were measured", file)
		}
		for i, name := range names {
			t.Run(file+"/"+name, func(t *testing.T) {
				r := jittest.Run(t, preamble+cases[i])
				want, class, raised := strings.Cut(outputs[i], "raised: ")
				class = strings.TrimSpace(class)
				warned := strings.Contains(strings.Join(r.Notices, ""), "Numba would refuse")
				var ok bool
				switch {
				case refusedOnlyHere[name] != "":
					ok = r.Error != nil && r.Error.Name == refusedOnlyHere[name]
				case slices.Contains(additions, name):
					ok = r.Error == nil
				case !raised:
					ok = r.Error == nil && !warned && r.Stdout == want
				case r.Error == nil:
					ok = warned
				default:
					ok = r.Error.Name == class || r.Error.Name == "CompileError"
				}
				if !ok {
					t.Errorf("%s\ngot:\n%swant:\n%serror: %v\nnotices: %q", cases[i], r.Stdout, outputs[i], r.Error, r.Notices)
				}
			})
		}
	}
}

func TestTwinsCostWhatTheCKernelsCost(t *testing.T) {
	const folder, tolerance = "../../engine/testdata/h100/", 0.15
	wanted := []string{
		"saxpy/1048576", "transpose_padded/1024", "matmul_tiled/256", "reduce_sequential/65536",
		"scan_naive/1048576", "histogram_shared/256bins",
	}
	for _, name := range wanted {
		t.Run(name, func(t *testing.T) {
			launch := measuredtest.Find(t, folder, name)
			script := read(t, folder+"inputs.py") + read(t, "testdata/twins.py") +
				fmt.Sprintf("import json\nlaunch(json.loads(%q), make, checksum)\n", launch.JSON)
			var cycles, instructions, checksum float64
			if _, err := fmt.Sscan(jittest.Output(t, script), &cycles, &instructions, &checksum); err != nil {
				t.Fatal(err)
			}
			off := cycles/float64(launch.Measured.Cycles) - 1
			t.Logf("cycles %+.1f%%, instructions %+.1f%%", 100*off, 100*(instructions/float64(launch.Measured.Instructions)-1))
			if checksum != launch.Checksum || math.Abs(off) > tolerance {
				t.Errorf("%v cycles and checksum %v; the H100 had %v and %v", cycles, checksum, launch.Measured.Cycles, launch.Checksum)
			}
		})
	}
}
