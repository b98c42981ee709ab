//go:build integration

package main

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"warplab/kernel/browsertest"
)

// BenchmarkNumbaSimulator runs one script here, with timing and checking, and in
// Numba's CUDA simulator, which has neither. The script times its own launch,
// compilation included.
func BenchmarkNumbaSimulator(b *testing.B) {
	const script = "testdata/matmul.py"
	binary := browsertest.Build(b)
	seconds := func(command *exec.Cmd) float64 {
		command.Env = append(os.Environ(), "NUMBA_ENABLE_CUDASIM=1")
		output, err := command.Output()
		if err != nil {
			b.Fatal(command, err)
		}
		took, err := strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
		if err != nil {
			b.Fatal(err)
		}
		return took
	}
	var ours, peers float64
	for b.Loop() {
		ours += seconds(exec.Command(binary, "run", script))
		peers += seconds(exec.Command("python", script))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*ours/float64(b.N), "ms")
	b.ReportMetric(1000*peers/float64(b.N), "numba-ms")
	b.ReportMetric(peers/ours, "x-faster")
}
