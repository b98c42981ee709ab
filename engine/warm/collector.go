package warm

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// headroom is how much a launch may allocate before the garbage collector runs.
const headroom = 192 << 20

var collector struct {
	sync.Mutex
	held, percent int
}

// HoldCollector puts off garbage collection until release is called, or the heap
// has grown a good deal. A launch builds its state at once and keeps it, so
// collecting would free nothing, and would take a processor from the SMs.
// A memory limit still holds.
func HoldCollector() (release func()) {
	collector.Lock()
	defer collector.Unlock()
	if collector.held++; collector.held == 1 {
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/gogc:percent"}}
		metrics.Read(samples)
		live := max(samples[0].Value.Uint64(), 4<<20)
		collector.percent = debug.SetGCPercent(max(int(samples[1].Value.Uint64()), int(100*headroom/live)))
	}
	return func() {
		collector.Lock()
		defer collector.Unlock()
		if collector.held--; collector.held == 0 {
			debug.SetGCPercent(collector.percent)
		}
	}
}
