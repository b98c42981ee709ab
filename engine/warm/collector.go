package warm

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// A large launch builds its state at once and keeps it. Collecting garbage
// meanwhile would free nothing, and would take a processor from the SMs.

// headroom is how much may be allocated while the collector is held.
const headroom = 128 << 20

var collector struct {
	sync.Mutex
	held    bool
	percent int    // the setting to go back to
	until   uint64 // the total of allocated bytes at which the hold ends
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// HoldCollector puts off garbage collection. A memory limit still holds.
func HoldCollector() {
	const rarely = 100_000 // percent; turning it off would wait for a collection that is under way
	collector.Lock()
	defer collector.Unlock()
	if !collector.held {
		collector.held, collector.percent, collector.until = true, debug.SetGCPercent(rarely), allocated()+headroom
	}
}

// ReleaseCollector ends the hold, whoever began it.
func ReleaseCollector() { release(func() bool { return true }) }

// CheckCollector ends the hold if its headroom is used up.
func CheckCollector() { release(func() bool { return allocated() > collector.until }) }

func release(due func() bool) {
	collector.Lock()
	defer collector.Unlock()
	if collector.held && due() {
		collector.held = false
		debug.SetGCPercent(collector.percent)
	}
}
