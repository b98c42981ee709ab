package engine_test

import (
	"testing"
	"time"

	"warplab/engine"
)

// BenchmarkChecking reports how many times as long each measured launch takes
// with the checker as without. All of them are free of findings.
func BenchmarkChecking(b *testing.B) {
	for _, m := range loadMeasured(b, "h100") {
		b.Run(m.Name, func(b *testing.B) {
			took := map[bool]time.Duration{}
			for b.Loop() {
				for _, check := range []bool{false, true} {
					l := m.launch(gpuOf("h100"))
					l.Check = check
					start := time.Now()
					run := must(engine.Run(b.Context(), l))
					took[check] += time.Since(start)
					if len(run.Findings) > 0 {
						b.Fatal(run.Findings)
					}
				}
			}
			b.ReportMetric(float64(took[true])/float64(took[false]), "checked/unchecked")
		})
	}
}
