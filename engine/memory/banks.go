// Package memory models what a warp's access costs: its passes over the banks
// of shared memory, its transactions with global memory, and the caches.
package memory

import (
	"math/bits"

	"warplab/engine/arch"
)

// BankCost is what one warp's access to shared memory costs.
//
// The warp is served in phases: all of it, or a half or a quarter at a time.
// A phase takes one pass over the banks, and more if its lanes conflict.
type BankCost struct {
	Degree     int // the most passes of any phase: the n of "n-way conflict"
	Wavefronts int // the passes of all phases
	Replays    int // the passes that conflicts add
	Cycles     int // for which the access holds the banks
}

// Banks gives the cost of an access to shared memory.
func Banks(g *arch.GPU, a *arch.Access) BankCost { return serve(g, a, nil) }

// BankPasses gives the lanes that each pass serves, in order. There are as many
// as Banks counts wavefronts.
func BankPasses(g *arch.GPU, a *arch.Access) []uint32 {
	var log []uint32
	serve(g, a, &log)
	return log
}

// BankOf gives the bank that holds a byte address.
func BankOf(g *arch.GPU, addr uint32) int { return int(addr / uint32(g.BankBytes) % uint32(g.Banks)) }

// serve takes the warp through its phases, and appends each pass to log unless that is nil.
func serve(g *arch.GPU, a *arch.Access, log *[]uint32) (cost BankCost) {
	if a.Mask == 0 {
		return cost
	}
	lanes, requests := PhaseLanes(g, a), 1
	if g.BankRule == arch.BanksTesla {
		requests = wordsPerElement(g, a) // a wide element is one request for each word
	}
	phases, known := 0, 0
	if log == nil {
		known = quickPasses(g, a, lanes)
	}
	for request := range requests {
		for first := 0; first < arch.WarpSize; first += lanes {
			phases++
			active := a.Mask & laneRange(first, lanes)
			if active == 0 {
				continue
			}
			n := known
			if n == 0 {
				n = passes(g, a, active, request, log)
			}
			cost.Degree = max(cost.Degree, n)
			cost.Wavefronts += n
			cost.Replays += n - 1
		}
	}
	// A phase with no active lane makes no pass, but still takes its turn.
	cost.Cycles = max(cost.Wavefronts, phases) * g.BankCycles
	return cost
}

// PhaseLanes is how many lanes are served together.
func PhaseLanes(g *arch.GPU, a *arch.Access) int {
	switch g.BankRule {
	case arch.BanksTesla:
		return arch.WarpSize / 2
	case arch.BanksKepler:
		return arch.WarpSize
	}
	words := wordsPerElement(g, a)
	lanes := arch.WarpSize >> log2(words)
	if g.BankRule == arch.BanksMaxwell && a.Kind == arch.Load && words > 1 && (paired(a, 1) || paired(a, 2)) {
		return 2 * lanes
	}
	return lanes
}

// paired reports whether every active lane l wants what lane l^flip wants, or
// that lane is idle. One reply then serves both.
func paired(a *arch.Access, flip uint) bool {
	lower := [...]uint32{1: 0x55555555, 2: 0x33333333}[flip] // the lower lane of each pair
	for both := a.Mask & (a.Mask >> flip) & lower; both != 0; both &= both - 1 {
		if l := uint(bits.TrailingZeros32(both)); a.Addr[l%arch.WarpSize] != a.Addr[(l^flip)%arch.WarpSize] {
			return false
		}
	}
	return true
}

// passes counts the passes of one phase.
func passes(g *arch.GPU, a *arch.Access, active uint32, request int, log *[]uint32) int {
	switch {
	case g.BankRule == arch.BanksTesla:
		return teslaPasses(g, a, active, request, log)
	case g.BankRule == arch.BanksFermi && wordsPerElement(g, a) == 4:
		// Fermi takes one pass more for 16-byte elements, conflict or not.
		n := rowPasses(g, a, active, log)
		if log != nil {
			*log = append(*log, active)
		}
		return n + 1
	}
	return rowPasses(g, a, active, log)
}

func wordsPerElement(g *arch.GPU, a *arch.Access) int { return max(a.Bytes>>log2(g.BankBytes), 1) }

func laneRange(first, lanes int) uint32 { return uint32((uint64(1)<<lanes - 1) << first) }

func log2(powerOfTwo int) uint { return uint(bits.TrailingZeros(uint(powerOfTwo))) & 31 }
