package engine_test

import (
	"fmt"
	"math"
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/measuredtest"
	"warplab/engine/profile"
)

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got/want-1) > tolerance {
		t.Errorf("%s: %.4g, and the H100 has %.4g", what, got, want)
	}
}

// runProbe simulates one of the launches that each load one part of the H100.
func runProbe(t *testing.T, name string) (*profile.Run, *measuredtest.Record) {
	t.Helper()
	m := measuredtest.Find(t, "testdata/mechanisms", name)
	return must(engine.Run(t.Context(), m.Launch(t, gpuOf("h100")))), m
}

// Each of these launches is bound by one mechanism.
func TestMechanismsMatchTheH100(t *testing.T) {
	for mechanism, name := range map[string]string{
		"the first wave takes no time to dispatch":    "empty/4224x32",
		"registers are read two at a time":            "rate_mul_logic3/512",
		"a float64 multiply-add reads six":            "rate_double3/512",
		"lanes that part take turns":                  "split/32_mask1",
		"L1 looks up four lines at a time":            "l1_read/stride33",
		"an SM sends a flit a cycle":                  "l2_write/1sm_stride32",
		"waiting stores join":                         "store_rows16/132x32",
		"atomics on a word take turns":                "l2_add/one_word",
		"part of a sector must be read to be written": "scatter/65536KiB",
		"the way to L2 holds a burst of atomics":      "l2_add/one_line",
	} {
		run, m := runProbe(t, name)
		wantNear(t, mechanism, float64(run.Cycles), float64(m.Measured.Cycles), 0.15)
	}
}

// L2 holds 50 MiB, yet DRAM gets all but about 20 MiB of a launch's stores.
func TestL2WritesBackBeforeItIsFull(t *testing.T) {
	for _, name := range []string{"stream_write/64MiB", "local_rewrite/264x1024_64words"} {
		run, m := runProbe(t, name)
		wantNear(t, name, float64(run.Memory.DRAMWriteBytes), float64(m.Measured.DRAMWriteBytes), 0.05)
	}
}

// probes/paths.cu: an SM stores a line in 4.05 cycles, but each of a group of six needs 6.85.
func TestSMsOfAGroupShareALink(t *testing.T) {
	for sms, want := range map[int]float64{2: 4.05, 6: 6.85} {
		cycles := func(turns int) int64 {
			l := snippet(gpuOf("h100", arch.Override{Key: "sms", Value: sms}, arch.Override{Key: "links", Value: 1}), sms, 1024, fmt.Sprintf(`
				mov.u32 %%x, 0;
				again: st.volatile.global.u32 [%%mine], %%x;
				add.u32 %%x, %%x, 1; setp.lt.u32 %%p, %%x, %d; @%%p bra again;`, turns))
			return must(engine.Run(t.Context(), l)).Cycles
		}
		wantNear(t, fmt.Sprintf("cycles a line with %d SMs", sms), float64(cycles(200)-cycles(100))/(100*32), want, 0.05)
	}
}

// A warp that waits for its turn still makes the whole pause that the compiler gave it.
// So Nsight Compute shows as much `wait` for each instruction with many warps as with few.
func TestPausesDoNotShrinkInABusyScheduler(t *testing.T) {
	for _, name := range []string{"matmul_tiled/256", "saxpy/1048576"} {
		m := findMeasured(t, name)
		run := must(engine.Run(t.Context(), m.launch(gpuOf("h100"))))
		wantNear(t, name, float64(run.Total.States[profile.Wait])/float64(run.Total.Count[profile.Instructions]), m.Measured.Stalls["wait"], 0.25)
	}
}

// A warp that could run ahead would fill the queue, and its stores would no longer meet those that they can join.
func TestALoopWaitsForItsStoresToReadTheirRegisters(t *testing.T) {
	run, m := runProbe(t, "store_rows4/132x512")
	wantNear(t, "cycles", float64(run.Cycles), float64(m.Measured.Cycles), 0.25)

	run, m = runProbe(t, "store_rows16/132x512")
	wantNear(t, "long_scoreboard", float64(run.Total.States[profile.LongScoreboard])/float64(run.Total.Count[profile.Instructions]), m.Measured.Stalls["long_scoreboard"], 0.25)
}
