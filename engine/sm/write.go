package sm

import (
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/memory"
	"warplab/engine/warp"
)

// write sends each line of a store or an atomic to L2. A packet has a flit for
// each sector, and one more if it needs byte masks.
func (s *SM) write(r *warp.Request, first uint32, cache *memory.L1, at int64) {
	sectors, lanes := int(r.Sectors()), bits.OnesCount32(r.Mask)
	whole := r.Kind == arch.Store && lanes*r.Bytes >= sectors*memory.SectorBytes
	combines, until := r.Kind == arch.Store && r.Deferred == nil && s.gpu.CombineDepth > 0, at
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
		case whole && cache != nil:
			cache.Line(t.Line).Sectors |= t.Sectors
		case !whole:
			p.Flits++
		}
		if !combines || !s.combine(&p, at, until) {
			s.send(p, at, int64(p.Flits)<<memory.TickBits, nil)
		}
	}
}

// openStores is a ring of the latest stores of this stretch.
type openStores struct {
	count int
	lines [32]uint32
	index [32]int32 // into sent
	until [32]int64 // it waits for others at least until this cycle
}

// combine merges a store into one of the latest, if that is to the same line
// and has not left yet. Otherwise the store becomes the latest.
func (s *SM) combine(p *memory.Packet, at, until int64) bool {
	open, depth := &s.stores, s.gpu.CombineDepth
	for i, line := range open.lines[:min(open.count, depth)] {
		if line != p.Line {
			continue
		}
		queued := s.packet(open.index[i])
		if max(queued.Sent, open.until[i]) <= at {
			continue
		}
		added := bits.OnesCount8(p.Sectors &^ queued.Sectors)
		s.out.take(at, int64(added)<<memory.TickBits)
		// As in L2, a second piece is taken to complete a sector.
		queued.Partial = added > 0 && (queued.Partial || p.Partial)
		queued.Sectors, queued.Flits = queued.Sectors|p.Sectors, queued.Flits+uint8(added)
		open.until[i], s.waits = until, append(s.waits, open.index[i])
		return true
	}
	i := open.count % depth
	open.lines[i], open.index[i], open.until[i] = p.Line, int32(len(s.sent)), until
	open.count++
	return false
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
