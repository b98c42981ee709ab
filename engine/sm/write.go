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
		if r.Deferred != nil || !s.combine(&p, at) {
			s.send(p, at, int64(p.Flits)<<memory.TickBits, nil)
		}
	}
}

// combine merges a store into one of the latest packets, if that is a store to
// the same sectors and has not left yet.
func (s *SM) combine(p *memory.Packet, at int64) bool {
	for i := len(s.sent) - 1; i >= max(len(s.sent)-s.gpu.CombineDepth, 0); i-- {
		if s.sent[i].line != p.Line {
			continue
		}
		queued := s.packet(int32(i))
		if queued.Kind != arch.Store || queued.Sent <= at || p.Sectors&^queued.Sectors != 0 {
			return false
		}
		s.waits = append(s.waits, int32(i))
		return true
	}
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
