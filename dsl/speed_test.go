package dsl_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"warplab/dsl"
)

// cpython runs a script and returns its output and its seconds, start-up left out.
func cpython(b *testing.B, path string) (output string, seconds float64) {
	const timed = "import runpy, sys, time, random, collections, pkgutil\n" +
		"start = time.perf_counter()\nrunpy.run_path(sys.argv[1])\nprint(time.perf_counter() - start, end='')"
	printed, err := exec.CommandContext(b.Context(), "python3", "-c", timed, path).Output()
	if err != nil {
		b.Skipf("no CPython to compare with: %v", err)
	}
	last := strings.LastIndexByte(string(printed), '\n') + 1
	seconds, _ = strconv.ParseFloat(string(printed[last:]), 64)
	return strings.ReplaceAll(string(printed[:last]), "\r", ""), seconds
}

// BenchmarkHost reports each script's time as a multiple of that of the python3 on PATH.
func BenchmarkHost(b *testing.B) {
	paths, _ := filepath.Glob("testdata/speed/*.py")
	for _, path := range paths {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".py"), func(b *testing.B) {
			code, err := os.ReadFile(path)
			if err != nil {
				b.Fatal(err)
			}
			peer := 0.0
			for b.Loop() {
				got, failure := runCell(b.Context(), dsl.NewSession(dsl.Options{}), string(code))
				b.StopTimer()
				want, seconds := cpython(b, path)
				if peer += seconds; got != want {
					b.Fatalf("got %q (%v), want %q", got, failure, want)
				}
				b.StartTimer()
			}
			b.ReportMetric(b.Elapsed().Seconds()/peer, "x-CPython")
		})
	}
}

func BenchmarkNewSession(b *testing.B) {
	for b.Loop() {
		if got, failure := runCell(b.Context(), dsl.NewSession(dsl.Options{}), "1 + 1"); got != "2" {
			b.Fatal(got, failure)
		}
	}
}
