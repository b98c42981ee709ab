package memory

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The plain rule: go from page to page, and take what room each has.
func TestCalendarFollowsThePlainRule(t *testing.T) {
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 1))
		var c Calendar
		taken, floor := map[int64]int64{}, int64(0)
		for range 2000 {
			floor += r.Int64N(3)
			at, ticks := floor+r.Int64N(1<<(seed%12)), 1+r.Int64N(TicksPerCycle<<(seed%6))
			page := at >> pageBits
			for taken[page] == pageTicks {
				page++
			}
			want := max(at, page<<pageBits+taken[page]>>TickBits)
			for left := ticks; left > 0; page++ {
				part := min(left, pageTicks-taken[page])
				taken[page], left = taken[page]+part, left-part
			}
			if got := c.Book(floor, at, ticks); got != want {
				t.Fatalf("seed %d: a booking for cycle %d starts at %d, want %d", seed, at, got, want)
			}
		}
	}
}

func TestL1DropsTheLeastRecentlyUsedLine(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	oneSet := NewL1(l1Ways * LineBytes)
	var byUse []uint32
	for range 5000 {
		wanted := r.Uint32N(12)
		at := slices.Index(byUse, wanted)
		line, _ := oneSet.Line(wanted)
		if hit := line.Sectors != 0; hit != (at >= 0) {
			t.Fatalf("line %d hits: %v, after the uses %v", wanted, hit, byUse)
		}
		if line.Sectors = 1; at >= 0 {
			byUse = slices.Delete(byUse, at, at+1)
		}
		byUse = append(byUse, wanted)
		byUse = byUse[max(len(byUse)-l1Ways, 0):]
	}
}
