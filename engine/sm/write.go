package sm

import (
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/warp"
)

// write sends each line of a store or an atomic to L2. A packet has a flit for
// each sector, and one more if it needs byte masks.
func (s *SM) write(r *warp.Request, first uint32, cache *memory.L1, at int64) {
	sectors, lanes := int(r.Sectors()), bits.OnesCount32(r.Mask)
	whole := r.Kind == arch.Store && lanes*r.Bytes >= sectors*memory.SectorBytes
	combines, until := r.Kind == arch.Store && r.Deferred == nil && s.gpu.CombineLines > 0, at
	if 2*lanes*r.Bytes < len(r.Lines)*memory.LineBytes {
		until += int64(s.gpu.CombineWait)
	}
	var turns [arch.WarpSize]lineTurns
	if r.Kind == arch.Atomic && r.Turns > 1 {
		countTurns(r, &turns)
	}
	for i, t := range r.Lines {
		t.Line += first
		p := memory.Packet{Transaction: t, Kind: r.Kind, Flits: uint8(bits.OnesCount8(t.Sectors)), Partial: !whole}
		switch {
		case r.Kind == arch.Atomic:
			line := turns[i%len(turns)]
			if p.Turns, p.Float = line.waiting, r.Instr.Type.Float(); p.Flits > 1 || lanes > sectors {
				p.Flits += 1 + line.waiting + line.rounds
			}
		case !whole:
			p.Flits++
		}
		if cache != nil && (whole || r.Space == ir.Local) { // a thread reads only the local bytes that it wrote
			cache.Line(t.Line).Sectors |= t.Sectors
		}
		if !combines || !s.combine(&p, at, until) {
			s.send(p, at, int64(p.Flits)<<memory.TickBits, nil)
		}
	}
}

// openStore is a store of this stretch that later ones might join.
type openStore struct {
	line  uint32
	index int32 // into sent
	until int64 // it has left by this cycle
}

// combine merges a store into an earlier one to the same line, if that has not
// left yet. A line has one place among the open stores, and takes it from any other.
func (s *SM) combine(p *memory.Packet, at, until int64) bool {
	open := &s.stores[p.Line&uint32(s.gpu.CombineLines-1)%uint32(len(s.stores))]
	if open.line != p.Line || open.until <= at {
		*open = openStore{p.Line, int32(len(s.sent)), max(until, s.out.free>>memory.TickBits)}
		return false
	}
	queued := s.packet(open.index)
	added := bits.OnesCount8(p.Sectors &^ queued.Sectors)
	s.out.take(at, int64(added)<<memory.TickBits)
	s.flits += int64(added)
	queued.Partial = added > 0 && (queued.Partial || p.Partial) // as in L2, a second piece is taken to complete a sector
	queued.Sectors, queued.Flits = queued.Sectors|p.Sectors, queued.Flits+uint8(added)
	open.until, s.waits = max(open.until, until), append(s.waits, open.index)
	return true
}

// lineTurns is how an atomic's lanes collide in one line. A sector serves one
// lane for each of its addresses at a time.
type lineTurns struct {
	waiting uint8 // the further turns, summed over the sectors
	rounds  uint8 // the most that any sector needs
}

func countTurns(r *warp.Request, turns *[arch.WarpSize]lineTurns) {
	const wordsPerSector = memory.SectorBytes / 4
	rest := r.Mask
	for i, t := range r.Lines[:min(len(r.Lines), len(turns))] {
		var onWord [memory.LineBytes / 4]uint8
		var onSector [memory.LineBytes / memory.SectorBytes]uint8
		for mask := rest; mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros32(mask) & 31
			if word := r.Addr[lane] % memory.LineBytes / 4; r.Addr[lane]/memory.LineBytes == t.Line {
				onSector[word/wordsPerSector] = max(onSector[word/wordsPerSector], onWord[word])
				onWord[word]++
				rest &^= 1 << lane
			}
		}
		for _, further := range onSector {
			turns[i].waiting += further
			turns[i].rounds = max(turns[i].rounds, further)
		}
	}
}
