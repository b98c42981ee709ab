package advice_test

import (
	"strings"
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/measuredtest"
	"warplab/engine/profile"
	"warplab/plots/advice"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func launch(t *testing.T, name string) *profile.Run {
	record := measuredtest.Find(t, "../../engine/testdata/h100", name)
	return must(engine.Run(t.Context(), record.Launch(t, must(arch.Preset("h100")))))
}

// Each slow kernel has a twin that a real H100 runs faster, and that differs in one thing.
func TestFirstAdviceNamesWhatTheFastTwinCures(t *testing.T) {
	for _, c := range []struct{ slow, fast, kind, words string }{
		{"transpose_naive/1024", "transpose_padded/1024", "uncoalesced", "Neighbouring lanes are 4,096 bytes apart"},
		{"transpose_tile/1024", "transpose_padded/1024", "bank_conflict", "a row of 32 elements takes 33"},
		{"reduce_divergent/65536", "reduce_sequential/65536", "divergence", "t % k == 0"},
		{"reduce_strided/65536", "reduce_sequential/65536", "bank_conflict", "an 8-way conflict"},
		{"scan_tree/pad0", "scan_tree/pad1", "bank_conflict", "i + (i >> 5). On the recorded addresses that removes every conflict"},
		{"histogram_global/256bins", "histogram_shared/256bins", "atomic_contention", "in shared memory first"},
		{"histogram_global/8bins", "histogram_shared/8bins", "atomic_contention", "in shared memory first"},
	} {
		t.Run(c.slow, func(t *testing.T) {
			t.Parallel()
			items := advice.For(launch(t, c.slow))
			if len(items) == 0 || items[0].Kind != c.kind || items[0].Line.Number == 0 || !strings.Contains(items[0].String(), c.words) {
				t.Errorf("want %s with %q first, got %v", c.kind, c.words, items)
			}
			for _, item := range advice.For(launch(t, c.fast)) {
				if strings.Contains(item.String(), c.words) {
					t.Errorf("%s gets the same advice: %v", c.fast, item)
				}
			}
		})
	}
}

// The expected shapes are worked out from the H100's allocation units.
func TestLiftNamesTheNearestChange(t *testing.T) {
	gpu := must(arch.Preset("h100"))
	for _, c := range []struct {
		threads, registers, shared int
		want                       string
	}{
		{256, 64, 0, "With at most 48 registers a thread, an SM would hold 40 warps (63%)."},
		{256, 32, 100_000, "With at most 76,800 bytes of shared memory a block, an SM would hold 24 warps (38%)."},
		{32, 16, 0, "With 64 threads a block, an SM would hold 64 warps (100%)."},
		{256, 32, 0, ""},
	} {
		if got := advice.Lift(gpu, c.threads, c.registers, c.shared); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
