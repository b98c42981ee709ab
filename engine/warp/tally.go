package warp

import (
	"slices"

	"warplab/engine/arch"
	"warplab/engine/profile"
)

// Tally is one goroutine's share of the counters, by PC.
type Tally struct {
	Counters   []profile.Counters
	rows       []rowTally
	lastShapes []*shape
	shapes     [1 << shapeBits]shape
	stored     [16 * arch.WarpSize]byte // scratch
}

// rowTally counts the rows that began at an instruction, and what its own guard held back.
type rowTally struct {
	length           int32
	warps, lanes     int64
	guardedOff, idle int64
}

// NewTally makes an empty tally.
func (m *Machine) NewTally() *Tally {
	// The padding keeps two goroutines' counts out of one cache line.
	t := &Tally{rows: make([]rowTally, len(m.ops), len(m.ops)+4), Counters: make([]profile.Counters, len(m.ops))}
	t.lastShapes = slices.Repeat([]*shape{&t.shapes[0]}, len(m.ops)+8)
	return t
}

// Runs counts how often an instruction ran, in how many lanes, and how often in none.
type Runs struct{ Warps, Lanes, Idle int64 }

// SumRuns gives the counts of a launch's tallies, by PC.
func SumRuns(tallies []*Tally) []Runs {
	all := make([]Runs, len(tallies[0].rows))
	for _, t := range tallies {
		for first, row := range t.rows {
			all[first].Lanes -= row.guardedOff
			all[first].Idle += row.idle
			for pc := first; pc < first+int(row.length); pc++ {
				all[pc].Warps += row.warps
				all[pc].Lanes += row.lanes
			}
		}
	}
	return all
}
