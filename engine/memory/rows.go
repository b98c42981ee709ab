package memory

import (
	"math/bits"

	"warplab/engine/arch"
)

const (
	maxBanks = 64
	maxWords = 4 * arch.WarpSize // in one access
)

// rowPasses counts a phase's passes from CC 2.0 on. A bank delivers one row in
// a pass, to all the lanes that want it, so the phase takes as many passes as
// the most distinct rows in one bank. The lanes of an atomic share nothing.
//
// A row of a bank is one word, except in Kepler's 32-bit mode, where it is two:
// words 0 and 32 are both in row 0 of bank 0.
func rowPasses(g *arch.GPU, a *arch.Access, active uint32, log *[]uint32) int {
	banks, words := uint32(g.Banks), uint32(wordsPerElement(g, a))
	wordShift := log2(g.BankBytes)
	rowShift := uint(0)
	if g.BankRule == arch.BanksKepler && g.BankBytes == 4 {
		rowShift = 1
	}
	regular := banks&(banks-1) == 0 && banks >= words
	if regular {
		if log == nil && rowShift == 0 {
			if n := countPasses(a, active, wordShift, log2(g.Banks)); n > 0 {
				return n
			}
		}
		words = 1 // aligned elements share all of their banks or none, so the first word decides
	}

	var (
		queues bankQueues
		served [maxWords]uint32
		count  int
	)
	for rest := active; rest != 0; rest &= rest - 1 {
		lane := bits.TrailingZeros32(rest) % arch.WarpSize
		for w := range words {
			word := a.Addr[lane]>>wordShift + w
			bank, row := word&(banks-1), word>>log2(g.Banks)
			if !regular {
				bank, row = word%banks, word/banks
			}
			row >>= rowShift
			if a.Kind == arch.Atomic {
				row = uint32(queues.length[bank%maxBanks]) // a new one for every lane
			}
			pass := queues.place(bank%maxBanks, row)
			served[pass%maxWords] |= 1 << lane
			count = max(count, int(pass)+1)
		}
	}
	if log != nil {
		*log = append(*log, served[:count]...)
	}
	return count
}

// countPasses is the usual case of rowPasses, when only the count is wanted. A
// bank's rows are the bits of one word, so it gives up, with 0, if the lanes
// span more than 64 rows.
func countPasses(a *arch.Access, active uint32, wordShift, bankShift uint) int {
	var rows [maxBanks]uint64
	var passes [maxBanks]uint8
	var most uint8
	lowest, highest := ^uint32(0), uint32(0)
	bankMask, atomic := uint32(1)<<(bankShift&31)-1, a.Kind == arch.Atomic
	for rest := active; rest != 0; rest &= rest - 1 {
		word := a.Addr[bits.TrailingZeros32(rest)%arch.WarpSize] >> (wordShift & 31)
		bank, row := word&bankMask%maxBanks, word>>(bankShift&31)
		lowest, highest = min(lowest, row), max(highest, row)
		passes[bank] += uint8(^rows[bank] >> (row % 64) & 1)
		if most = max(most, passes[bank]); !atomic { // an atomic's lanes never share a pass
			rows[bank] |= 1 << (row % 64)
		}
	}
	if highest-lowest >= 64 && !atomic {
		return 0
	}
	return int(most)
}

// bankQueues holds the distinct rows that each bank has been asked for, as
// lists through one pool, newest first.
type bankQueues struct {
	length, newest [maxBanks]uint8
	above          [maxBanks]uint32 // one more than the bank's highest row
	row            [maxWords]uint32
	older          [maxWords]uint8
	used           uint8
}

// place gives a row's position in its bank's queue, which is the pass that delivers it.
func (q *bankQueues) place(bank, row uint32) uint8 {
	if row < q.above[bank] { // addresses mostly rise with the lane, and then there is no search
		at := q.newest[bank]
		for position := q.length[bank]; position > 0; position-- {
			if q.row[at%maxWords] == row {
				return position - 1
			}
			at = q.older[at%maxWords]
		}
	} else {
		q.above[bank] = row + 1
	}
	q.row[q.used%maxWords], q.older[q.used%maxWords] = row, q.newest[bank]
	q.newest[bank] = q.used
	q.used++
	q.length[bank]++
	return q.length[bank] - 1
}
