package warm

import (
	"runtime/debug"
	"testing"
)

var kept []byte

func TestTheHoldEndsWhenItsHeadroomIsUsedUp(t *testing.T) {
	const usual = 77
	defer debug.SetGCPercent(debug.SetGCPercent(usual))
	setting := func() int {
		percent := debug.SetGCPercent(usual)
		debug.SetGCPercent(percent)
		return percent
	}
	HoldCollector()
	HoldCollector()
	if CheckCollector(); setting() <= usual {
		t.Error("the collector is not held")
	}
	kept = make([]byte, 2*headroom)
	if CheckCollector(); setting() != usual {
		t.Errorf("the setting is %d after a large allocation, want %d", setting(), usual)
	}
}
