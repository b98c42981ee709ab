package sm

import (
	"math/bits"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/warp"
)

// write sends each line of a store or an atomic to L2. A packet has a flit for
// each sector, and one more if it needs byte masks.
func (s *SM) write(r *warp.Request, first uint32, cache *memory.L1, at int64) {
	sectors, lanes := int(r.Sectors), bits.OnesCount32(r.Mask)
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
		flits, waiting := uint8(memory.SectorsIn(t.Sectors)), turns[i%len(turns)]
		switch {
		case r.Kind == arch.Atomic && (flits > 1 || lanes > sectors):
			flits += 1 + waiting.all + waiting.most
		case r.Kind == arch.Store && !whole:
			flits++
		}
		joined := combines && s.combine(t, !whole, at, until)
		if !joined {
			p := s.send(t, flits, at, int64(flits)<<memory.TickBits, nil)
			p.Kind, p.Partial, p.Turns, p.Float = r.Kind, !whole, waiting.all, r.Instr.Type.Float()
		}
		if cache != nil && (whole || r.Space == ir.Local) {
			if !whole && r.Bytes < 4 {
				t.Sectors = 0
			}
			s.keep(cache, t, whole, joined, at)
		}
	}
}

// keep puts a store's sectors in L1. That takes whole ones, except in local memory,
// where whole words do: a thread reads only the words that it wrote.
//
// A line is locked while an earlier store waits to be read out of it. A store that
// cannot join that one gets a fresh line, and what the old one held must come from L2.
func (s *SM) keep(cache *memory.L1, t memory.Transaction, whole, joined bool, at int64) {
	line, locked := cache.Line(t.Line)
	if joined || line.Filling != 0 {
		line.Sectors |= t.Sectors
		return
	}
	switch {
	case line.Sectors == 0 || *locked <= at:
		line.Sectors |= t.Sectors
	case whole:
		line.Sectors = t.Sectors
	default:
		line.Sectors = 0
	}
	*locked = s.out.free>>memory.TickBits + int64(s.gpu.StoreLock)
}

// openStore is a store of this stretch that later ones might join.
type openStore struct {
	line  uint32
	index int32 // into sent
	until int64 // it has left by this cycle
}

// combine merges a store into an earlier one to the same line, if that has not
// left yet. A line has one place among the open stores, and takes it from any other.
func (s *SM) combine(t memory.Transaction, partial bool, at, until int64) bool {
	open := &s.stores[t.Line&uint32(s.gpu.CombineLines-1)%uint32(len(s.stores))]
	if open.line != t.Line || open.until <= at {
		*open = openStore{t.Line, int32(len(s.sent)), max(until, s.out.free>>memory.TickBits)}
		return false
	}
	queued := s.packet(open.index)
	added := memory.SectorsIn(t.Sectors &^ queued.Sectors)
	s.out.take(at, added<<memory.TickBits)
	s.flits += added
	queued.Partial = added > 0 && (queued.Partial || partial) // as in L2, a second piece is taken to complete a sector
	queued.Sectors, queued.Flits = queued.Sectors|t.Sectors, queued.Flits+uint8(added)
	open.until, s.waits = max(open.until, until), append(s.waits, open.index)
	return true
}

// lineTurns is how an atomic's lanes collide in one line. A sector serves one
// lane for each of its addresses at a time.
type lineTurns struct {
	onSector  [memory.LineBytes / memory.SectorBytes]uint8 // the further turns that each needs
	all, most uint8
}

func countTurns(r *warp.Request, turns *[arch.WarpSize]lineTurns) {
	for addr, lanes := range memory.Contended(&r.Access) {
		at := slices.IndexFunc(r.Lines, func(t memory.Transaction) bool { return t.Line == addr/memory.LineBytes })
		line := &turns[at%len(turns)]
		sector := &line.onSector[addr%memory.LineBytes/memory.SectorBytes]
		if further := uint8(lanes - 1); further > *sector {
			line.all, line.most, *sector = line.all+further-*sector, max(line.most, further), further
		}
	}
}
