package engine_test

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"warplab/engine"
	"warplab/engine/arch"
)

var modes = []struct {
	name          string
	check, timing bool
}{{"default", true, true}, {"unchecked", false, true}, {"untimed", false, false}}

func seconds(b *testing.B, l engine.Launch) float64 {
	b.Helper()
	runtime.GC()
	start := time.Now()
	must(engine.Run(b.Context(), l))
	return time.Since(start).Seconds()
}

func geometricMean(values []float64) float64 {
	var sum float64
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}

// BenchmarkLaunches reports millions of the H100's warp instructions a second:
// the geometric mean over a set of measured launches, and the slowest of them.
func BenchmarkLaunches(b *testing.B) {
	gpu := must(arch.Preset("h100"))
	for _, folder := range []string{"h100", "heldout/h100"} {
		for _, mode := range modes {
			b.Run(strings.TrimSuffix(folder, "/h100")+"/"+mode.name, func(b *testing.B) {
				var rates []float64
				for b.Loop() {
					for _, m := range loadMeasured(b, folder) {
						l := m.launch(gpu)
						l.Check, l.Timing = mode.check, mode.timing
						rates = append(rates, float64(m.Measured.Instructions)/seconds(b, l)/1e6)
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(geometricMean(rates), "M/s")
				b.ReportMetric(slices.Min(rates), "slowest-M/s")
			})
		}
	}
}

// BenchmarkScaling reports what all cores gain over one, and the share of one
// core's time that no more cores could shorten.
func BenchmarkScaling(b *testing.B) {
	gpu := must(arch.Preset("h100"))
	for _, name := range []string{"matmul_tiled/512", "saxpy/8388608", "transpose_tile/2048", "reduce_sequential/1048576", "histogram_global/256bins"} {
		b.Run(name, func(b *testing.B) {
			m := findMeasured(b, name)
			var one, all, parallel float64
			for b.Loop() {
				l := m.launch(gpu)
				l.Check = true
				all += seconds(b, l)
				l = m.launch(gpu)
				l.Check, l.Workers = true, 1
				parallel += engine.ParallelTime(func() { one += seconds(b, l) }).Seconds()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(one/all, "x-one-core")
			b.ReportMetric(100*(1-parallel/one), "serial-%")
		})
	}
}

// BenchmarkTenTimesLarger reports how the time for each instruction changes with
// ten times the blocks.
func BenchmarkTenTimesLarger(b *testing.B) {
	gpu := must(arch.Preset("h100"))
	for _, name := range []string{"saxpy/1048576", "reduce_sequential/1048576"} {
		b.Run(name, func(b *testing.B) {
			var took [2]float64
			for b.Loop() {
				for i, factor := range []int{1, 10} {
					m := findMeasured(b, name)
					m.Grid[0] *= factor
					for j := range m.Args {
						if m.Args[j].N *= factor; m.Args[j].DType == "int32" && m.Args[j].Value != nil {
							*m.Args[j].Value *= float64(factor)
						}
					}
					l := m.launch(gpu)
					l.Check = true
					took[i] += seconds(b, l) / float64(factor)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(took[1]/took[0], "x-time-per-instruction")
		})
	}
}
