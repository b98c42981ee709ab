package memory

import (
	"math/bits"

	"warplab/engine/arch"
)

// Global memory moves in sectors, four to a line.
const (
	SectorBytes = 32
	LineBytes   = 128
	wholeLine   = 0b1111
	halfWarp    = arch.WarpSize / 2
)

// Transaction is a request for some sectors of one line.
type Transaction struct {
	Line    uint32 // the address over LineBytes
	Sectors uint8  // a mask of four
}

// SectorsIn counts those of a mask, by a table in the digits of a number.
func SectorsIn(mask uint8) int64 { return 0x4332322132212110 >> (mask & wholeLine * 4) & 7 }

// Coalesce appends the transactions of a global access to into[:0]. From CC 3.0
// there is one for each distinct line, and each of its sectors moves on its own.
func Coalesce(g *arch.GPU, a *arch.Access, into []Transaction) []Transaction {
	into = into[:0]
	if a.Mask == 0 {
		return into
	}
	switch g.Coalescing {
	case arch.CoalesceSectors:
		if quick, ok := quickSectors(a, into); ok {
			return quick
		}
		return Sectors(a, a.Mask, into)
	case arch.CoalesceLines:
		return lines(a, into)
	}
	for first := 0; first < arch.WarpSize; first += halfWarp {
		switch active := a.Mask & laneRange(first, halfWarp); {
		case active == 0:
		case g.Coalescing == arch.CoalesceStrict:
			into = strict(a, active, into)
		default:
			into = segments(a, active, into)
		}
	}
	return into
}

// TotalSectors counts the sectors that transactions move.
func TotalSectors(list []Transaction) (total int64) {
	for _, t := range list {
		total += SectorsIn(t.Sectors)
	}
	return total
}

// Traffic counts transactions as the GPU's profiler does, and the bytes that they move.
func Traffic(g *arch.GPU, list []Transaction) (transactions, bytes int) {
	moved := int(TotalSectors(list))
	if g.Coalescing == arch.CoalesceSectors {
		return moved, moved * SectorBytes
	}
	return len(list), moved * SectorBytes
}

func sectorOf(addr uint32) Transaction {
	return Transaction{addr / LineBytes, 1 << (addr / SectorBytes % 4)}
}

// Sectors is the rule from CC 3.0 on: it appends the sectors that some lanes touch.
func Sectors(a *arch.Access, active uint32, into []Transaction) []Transaction {
	if active == 0 {
		return into
	}
	if quick, ok := nearbySectors(a, active, into); ok {
		return quick
	}
	// Neighbouring lanes mostly share a line, and lines mostly rise.
	start := len(into)
	open := sectorOf(a.Addr[bits.TrailingZeros32(active)%arch.WarpSize])
	rising := true
	for rest := active; rest != 0; rest &= rest - 1 {
		t := sectorOf(a.Addr[bits.TrailingZeros32(rest)%arch.WarpSize])
		if t.Line == open.Line {
			open.Sectors |= t.Sectors
			continue
		}
		rising = rising && t.Line > open.Line
		into, open = append(into, open), t
	}
	into = append(into, open)
	if rising {
		return into
	}
	var seen laneSet
	merged := into[:start]
	for _, t := range into[start:] {
		if at, isNew := seen.add(t.Line); isNew {
			merged = append(merged, t)
		} else {
			merged[start+at].Sectors |= t.Sectors
		}
	}
	return merged
}

// lines is the rule of CC 2.x: whole lines, for as many lanes at a time as one
// line can fill.
func lines(a *arch.Access, into []Transaction) []Transaction {
	lanes := min(LineBytes/a.Bytes, arch.WarpSize)
	for first := 0; first < arch.WarpSize; first += lanes {
		into = Sectors(a, a.Mask&laneRange(first, lanes), into)
	}
	for i := range into {
		into[i].Sectors = wholeLine
	}
	return into
}

// segments is the rule of CC 1.2 and 1.3, for a half-warp: serve every lane in
// the lowest unserved lane's segment, and halve the segment while one half is unused.
func segments(a *arch.Access, active uint32, into []Transaction) []Transaction {
	size := uint32(min(SectorBytes*a.Bytes, LineBytes))
	for active != 0 {
		first := a.Addr[bits.TrailingZeros32(active)]
		t := sectorOf(first)
		for rest := active; rest != 0; rest &= rest - 1 {
			if lane := bits.TrailingZeros32(rest); a.Addr[lane]^first < size {
				t.Sectors |= sectorOf(a.Addr[lane]).Sectors
				active &^= 1 << lane
			}
		}
		if t.Sectors&0b0011 != 0 && t.Sectors&0b1100 != 0 {
			t.Sectors = wholeLine
		}
		into = append(into, t)
	}
	return into
}

// strict is the rule of CC 1.0 and 1.1, for a half-warp: it moves as one segment
// if lane k takes word k of it, and otherwise each lane goes alone.
func strict(a *arch.Access, active uint32, into []Transaction) []Transaction {
	size := uint32(a.Bytes * halfWarp)
	base := a.Addr[bits.TrailingZeros32(active)] &^ (size - 1)
	inOrder := a.Bytes >= 4
	for rest := active; rest != 0; rest &= rest - 1 {
		lane := bits.TrailingZeros32(rest)
		inOrder = inOrder && a.Addr[lane] == base+uint32(lane%halfWarp*a.Bytes)
	}
	switch t := sectorOf(base); {
	case !inOrder:
		for rest := active; rest != 0; rest &= rest - 1 {
			into = append(into, sectorOf(a.Addr[bits.TrailingZeros32(rest)]))
		}
		return into
	case a.Bytes == 4:
		return append(into, Transaction{t.Line, t.Sectors | t.Sectors<<1})
	case a.Bytes == 8:
		return append(into, Transaction{t.Line, wholeLine})
	default:
		return append(into, Transaction{t.Line, wholeLine}, Transaction{t.Line + 1, wholeLine})
	}
}
