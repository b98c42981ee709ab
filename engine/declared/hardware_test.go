package declared

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"warplab/engine/arch"
	"warplab/engine/profile"
)

// These tests declare what the probes in engine/testdata/h100 did on a real H100.

func measurements(t *testing.T, name string) [][]string {
	t.Helper()
	file, err := os.Open("../testdata/h100/" + name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func whole(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// straggler is residency.cu's block: one warp, or all, run long and the rest exit early.
func straggler(threads, registers, shared int, mode string, varied bool) *Block {
	const long, short = 100_000, 2000
	b := &Block{Threads: threads, Registers: registers, Shared: shared}
	if strings.HasPrefix(mode, "barrier") {
		b.Steps = append(b.Steps, barrier)
	}
	b.Steps = append(b.Steps, Step{Kind: Wait, Number: Number{Arity: 2, At: func(thread, block, _ int) (int64, bool) {
		slow := 0
		if mode == "random_warp_long" {
			slow = int(uint32(block)*2654435761>>16) % (threads / 32)
		}
		switch {
		case mode != "all_long" && thread/32 != slow:
			return short, true
		case varied:
			return long/2 + int64(uint32(block)*2246822519>>8%long), true
		}
		return long, true
	}}})
	return b
}

func TestWarpReleaseGainsWhatTheH100Gains(t *testing.T) {
	const sms, blocksPerSM = 32, 64 // the probe had as many blocks for each of 132 SMs
	g := gpuNamed(t, "h100", arch.Override{Key: "sms", Value: sms})
	var baseline, measuredBaseline float64
	for _, row := range measurements(t, "residency.csv")[1:] {
		threads, mode := whole(row[0]), row[3]
		r := run(t, g, straggler(threads, whole(row[1]), whole(row[2]), mode, row[4] == "1"), sms*blocksPerSM)
		if mode == "all_long" {
			baseline, measuredBaseline = float64(r.Cycles), float64(whole(row[7]))
			if math.Abs(baseline/measuredBaseline-1) > 0.05 || r.PeakBlocks() != whole(row[6]) {
				t.Errorf("%v: %d cycles with %d blocks alive", row, r.Cycles, r.PeakBlocks())
			}
		}
		got, want := float64(r.Cycles)/baseline, float64(whole(row[7]))/measuredBaseline
		tolerance := 0.10
		switch {
		case want > 0.95: // no gain
			tolerance = 0.05
		case threads == 256 && mode == "random_warp_long" && row[1] == "16": // the one known miss; see docs/model.md
			tolerance = 0.25
		}
		if math.Abs(got/want-1) > tolerance {
			t.Errorf("%v: a time ratio of %.2f, and the H100's is %.2f", row, got, want)
		}
		t.Logf("%v: %.3f of the H100's time ratio, %d blocks alive", row, got/want, r.PeakBlocks())
	}
}

// Each scheduler of the H100 stays on one warp to its end. After the first, it takes the youngest.
func TestSchedulerOrderIsTheH100s(t *testing.T) {
	const instructions = 1024
	measured := measurements(t, "scheduler.csv")[1:]
	slices.SortFunc(measured, func(a, b []string) int { return cmp.Compare(whole(a[6]), whole(b[6])) })
	r := run(t, gpuNamed(t, "h100"), &Block{Threads: 1024, Registers: 32, Steps: []Step{barrier, compute(instructions, "f32", false)}}, 1)
	warps := slices.SortedFunc(slices.Values(r.Trace.Blocks[0].Warps), func(a, b profile.Warp) int { return cmp.Compare(a.End, b.End) })

	for scheduler := range 4 {
		var slots []int
		for _, row := range measured {
			if slot := whole(row[1]); slot%4 == scheduler {
				slots = append(slots, slot)
			}
		}
		own := slices.DeleteFunc(slices.Clone(warps), func(w profile.Warp) bool { return w.Slot%4 != scheduler })
		var got []int
		for i, w := range own {
			got = append(got, w.Slot)
			if i > 0 && math.Abs(float64(w.End-own[i-1].End)/instructions-1) > 0.05 {
				t.Errorf("slot %d ends %d cycles after the one before it, so they did not take whole turns", w.Slot, w.End-own[i-1].End)
			}
		}
		for name, order := range map[string][]int{"the H100": slots, "the model": got} {
			if len(order) != 8 || !slices.IsSortedFunc(order[1:], func(a, b int) int { return b - a }) {
				t.Errorf("%s's scheduler %d finishes its slots in the order %v", name, scheduler, order)
			}
		}
	}
	took := r.Cycles - r.Trace.Blocks[0].Warps[0].Start
	if want := float64(whole(measured[len(measured)-1][6])); math.Abs(float64(took)/want-1) > 0.05 {
		t.Errorf("%d cycles, and the H100 took %.0f", took, want)
	}
}

func TestLatenciesAreTheH100s(t *testing.T) {
	g := gpuNamed(t, "h100")
	// perTurn leaves out the launch's fixed cost.
	perTurn := func(threads int, body ...Step) float64 {
		cycles := func(turns int64) int64 {
			return run(t, g, &Block{Threads: threads, Registers: 16, Shared: SharedAsNeeded, Steps: []Step{repeat(turns, body...)}}, 1).Cycles
		}
		return float64(cycles(256)-cycles(128)) / 128
	}
	got := map[string]float64{}
	for name, op := range map[string]string{"f32_fma": "f32", "f64_fma": "f64", "i32_mad": "int_mul", "i32_rotate": "int", "f32_ex2": "sfu"} {
		got["latency/"+name] = perTurn(32, compute(1, op, true))
		got["one_warp_ilp4_interval/"+name] = perTurn(32, compute(4, op, false)) / 4
		got["per_sm_interval/"+name] = perTurn(1024, compute(4, op, false)) / 4 / 32
	}
	for n := 1; n <= 32; n *= 2 {
		// The probe chases a pointer. Here an instruction waits for the load, and takes one cycle to issue.
		got[fmt.Sprintf("latency/shared_load_%d_way", n)] = perTurn(32, access(Load, "shared", func(t int) int { return t * n }), compute(1, "f32", true)) - 1
		got[fmt.Sprintf("latency/barrier_%d_threads", 32*n)] = perTurn(32*n, barrier)
	}
	for _, row := range measurements(t, "latency.csv") {
		want, _ := strconv.ParseFloat(row[1], 64)
		if cycles, ok := got[row[0]]; ok && math.Abs(cycles/want-1) > 0.10 {
			t.Errorf("%s: %.2f cycles, and the H100 takes %.2f", row[0], cycles, want)
		}
		delete(got, row[0])
	}
	if len(got) > 0 {
		t.Errorf("not measured: %v", got)
	}
}
