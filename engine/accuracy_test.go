package engine_test

import (
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/profile"
	"warplab/plots/chart"
	"warplab/plots/page"
)

var plotPath = flag.String("plot", "", "write simulated against measured cycles to this SVG file")

// misses are relative errors, one for each launch.
type misses []float64

func (m *misses) add(got, want int64) {
	if want > 0 {
		*m = append(*m, math.Abs(float64(got)/float64(want)-1))
	}
}

func (m misses) mean() (mean float64) {
	for _, miss := range m {
		mean += miss / float64(len(m))
	}
	return mean
}

func (m misses) over(bound float64) int {
	return len(slices.DeleteFunc(slices.Clone(m), func(miss float64) bool { return miss <= bound }))
}

func TestAgreesWithTheH100(t *testing.T) {
	gpu := must(arch.Preset("h100"))
	series := []chart.Series{{Name: "equal", Color: chart.Palette(7), Stroke: chart.Dashed, X: []float64{2000, 200_000}, Y: []float64{2000, 200_000}}}
	for i, set := range []struct {
		name, folder string
		mean         float64
		outliers     int // launches that may be over 25% off
	}{
		{"teaching kernels, tuned on", "h100", 0.08, 0},
		{"further kernels, tuned on", "tuning/h100", 0.08, 4},
		{"held out", "heldout/h100", 0.08, 0},
	} {
		var cycles, instructions, registers, wavefronts misses
		points := chart.Series{Name: set.name, Color: chart.Palette(i), Stroke: chart.Marker}
		for _, m := range loadMeasured(t, set.folder) {
			l := m.launch(gpu)
			run := must(engine.Run(t.Context(), l))
			if !m.rightOutput(l.Args[0].Buffer) {
				t.Errorf("%s: wrong output", m.Name)
			}
			count, want := &run.Total.Count, &m.Measured
			cycles.add(run.Cycles, want.Cycles)
			instructions.add(count[profile.Instructions], want.Instructions)
			registers.add(int64(l.Program.Registers), int64(m.Registers))
			wavefronts.add(count[profile.SharedLoadWavefronts], want.SharedLoads)
			points.X, points.Y = append(points.X, float64(want.Cycles)), append(points.Y, float64(run.Cycles))

			var sectors misses
			sectors.add(count[profile.GlobalLoadSectors], want.LoadSectors)
			sectors.add(count[profile.GlobalStoreSectors], want.StoreSectors)
			if spins := m.Kernel == "compact_chained"; sectors.over(0.01) > 0 && !spins {
				t.Errorf("%s: %d load and %d store sectors, and the H100 has %d and %d", m.Name,
					count[profile.GlobalLoadSectors], count[profile.GlobalStoreSectors], want.LoadSectors, want.StoreSectors)
			}
			if cycles[len(cycles)-1] > 0.25 {
				t.Logf("%s: %d cycles, and the H100 takes %d", m.Name, run.Cycles, want.Cycles)
			}
		}
		series = append(series, points)
		t.Logf("%s, %d launches: cycles mean %.1f%%, median %.1f%%, worst %.1f%%; mean instructions %.1f%%, registers %.1f%%, shared wavefronts %.1f%% (worst %.1f%%)",
			set.name, len(cycles), 100*cycles.mean(), 100*slices.Sorted(slices.Values(cycles))[len(cycles)/2], 100*slices.Max(cycles),
			100*instructions.mean(), 100*registers.mean(), 100*wavefronts.mean(), 100*slices.Max(wavefronts))
		if cycles.mean() > set.mean || cycles.over(0.25) > set.outliers || instructions.mean() > 0.10 || registers.mean() > 0.25 || wavefronts.mean() > 0.10 {
			t.Errorf("%s: less accurate than docs/accuracy.md says", set.name)
		}
	}
	if *plotPath != "" {
		figure := page.Figure{Title: "Simulated against measured cycles on an H100", Legend: chart.Legend(series), Chart: &chart.Lines{
			X: chart.Axis{Name: "measured cycles", Log: true}, Y: chart.Axis{Name: "simulated cycles", Log: true}, Series: series, Height: 520,
		}}
		if err := os.WriteFile(*plotPath, page.Stack{figure}.Picture().SVG(figure.Title), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
