package memory

import (
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/lanes"
)

// These shortcuts answer for the usual patterns without a look at each lane.
// They change no result.

// quickPasses gives the passes that every phase with an active lane takes, or 0
// if it cannot tell.
func quickPasses(g *arch.GPU, a *arch.Access, phaseLanes int) int {
	if g.BankRule == arch.BanksTesla || g.BankRule == arch.BanksFermi && a.Bytes == 16 {
		return 0
	}
	addr, wordShift := (*lanes.Vec)(&a.Addr), log2(g.BankBytes)
	lo, hi, _ := lanes.Bounds(addr, a.Mask)
	if a.Kind != arch.Atomic && (hi+uint32(a.Bytes)-1)>>wordShift-lo>>wordShift < uint32(g.Banks) {
		return 1 // all the words lie within one turn of the banks
	}

	// Lanes a fixed number of words apart come back to a bank every so many lanes.
	stride := a.Addr[1] - a.Addr[0]
	oneWordRows := g.BankRule != arch.BanksKepler || g.BankBytes == 8
	if a.Mask != arch.AllLanes || stride == 0 || stride&uint32(g.BankBytes-1) != 0 || uint64(hi-lo) != uint64(stride)*(arch.WarpSize-1) ||
		g.Banks&(g.Banks-1) != 0 || g.Banks < 4 || !oneWordRows || !lanes.Affine(addr, a.Mask, stride) {
		return 0
	}
	periodShift := log2(g.Banks) - min(log2(g.Banks), log2(int(stride>>wordShift)))
	return max(phaseLanes>>periodShift, 1)
}

// quickSectors handles neighbouring lanes that leave no sector out between the first and the last.
func quickSectors(a *arch.Access, into []Transaction) ([]Transaction, bool) {
	addr := (*lanes.Vec)(&a.Addr)
	lo, hi, _ := lanes.Bounds(addr, a.Mask)
	first, last := lo/SectorBytes, hi/SectorBytes
	if last-first > 1 {
		neighbours := a.Mask >> bits.TrailingZeros32(a.Mask)
		if neighbours&(neighbours+1) != 0 || hi-lo >= uint32(arch.WarpSize*a.Bytes) || !lanes.Affine(addr, a.Mask, uint32(a.Bytes)) {
			return into, false
		}
	}
	touched := (uint32(1)<<(last-first+1) - 1) << (first % 4)
	for line := first / 4; touched != 0; line, touched = line+1, touched>>4 {
		into = append(into, Transaction{line, uint8(touched & wholeLine)})
	}
	return into, true
}

// nearbySectors handles lanes in any order within a few lines, as in a look-up in a table.
func nearbySectors(a *arch.Access, active uint32, into []Transaction) ([]Transaction, bool) {
	const span = 256 // lines
	lo, hi, _ := lanes.Bounds((*lanes.Vec)(&a.Addr), active)
	first := lo / LineBytes
	if hi/LineBytes-first >= span {
		return into, false
	}
	var (
		touched [span]uint8
		order   [arch.WarpSize]uint8
		n       uint
	)
	for rest := active; rest != 0; rest &= rest - 1 {
		t := sectorOf(a.Addr[bits.TrailingZeros32(rest)%arch.WarpSize])
		line := uint8(t.Line - first)
		order[n%arch.WarpSize] = line
		n += (uint(touched[line]) - 1) >> (bits.UintSize - 1) // 1 for a new line, with no branch to guess
		touched[line] |= t.Sectors
	}
	for _, line := range order[:n] {
		into = append(into, Transaction{first + uint32(line), touched[line]})
	}
	return into, true
}
