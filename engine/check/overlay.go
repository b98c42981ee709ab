package check

import (
	"warplab/engine/ir"
	"warplab/engine/warm"
)

// overlay is global memory as a shard's stores so far would leave it. It is built
// only when two stores meet and their values must be compared, which is rare.
type overlay struct {
	pieces map[place]*[pieceBytes]byte
	last   *[pieceBytes]byte
	lastAt place
	spare  arena[[pieceBytes]byte]
	// The stores before logged[core]'s at index have been applied.
	core, index int
}

// pieceBytes is enough for the widest access.
const pieceBytes = 16

func (o *overlay) reset() {
	clear(o.pieces)
	o.core, o.index, o.spare.taken, o.last = 0, 0, 0, nil
}

// changes implements [memory] for global memory.
func (s *shard) changes(lane int, address, bytes uint32) bool {
	if s.changed != nil {
		return *s.changed>>lane&1 != 0
	}
	s.catchUp()
	l, e := s.logEntry(s.core, s.index)
	return differs(l.values[e.values:], e.site, lane, address, s.bytesAt(e.region, address)[:bytes])
}

func (s *shard) logEntry(core, index int) (*log, *entry) {
	l := &s.logged[core].log
	return l, l.shards[s.shard][index]
}

// catchUp applies the stores that come before the one being checked.
func (s *shard) catchUp() {
	for o := &s.overlay; o.core < s.core || o.index < s.index; {
		if o.index == len(s.logged[o.core].log.shards[s.shard]) {
			o.core, o.index = o.core+1, 0
			continue
		}
		l, e := s.logEntry(o.core, o.index)
		if o.index++; e.site.op != ir.OpStore {
			continue
		}
		addresses, mine := s.share(e)
		for lane := range each(mine) {
			size := int(e.site.bytes)
			copy(s.bytesAt(e.region, addresses[lane]), l.values[int(e.values)+lane*size:][:size])
		}
	}
}

// bytesAt is the overlay from an address to the end of its piece.
func (s *shard) bytesAt(region int32, address uint32) []byte {
	o, at := &s.overlay, place{region, address &^ (pieceBytes - 1)}
	if o.last != nil && o.lastAt == at {
		return o.last[address%pieceBytes:]
	}
	piece := o.pieces[at]
	if piece == nil {
		if o.pieces == nil {
			o.pieces = map[place]*[pieceBytes]byte{}
		}
		piece = o.spare.take()
		copy(piece[:], s.m.Regions[region].Data[at.address:])
		o.pieces[at] = piece
	}
	o.last, o.lastAt = piece, at
	return piece[address%pieceBytes:]
}

// warm has the host fetch an entry's rows, side by side with those of the next.
func (s *shard) warm(e *entry) {
	if !e.races {
		return
	}
	shadow := &s.global[e.region]
	if e.contiguous() {
		warm.Value(&shadow.rows[e.start>>shadow.granule/rowGranules])
		return
	}
	last := ^uint32(0)
	for lane := range each(e.lanes) {
		if row := (e.start + e.addresses[lane]) >> shadow.granule / rowGranules; row != last {
			last = row
			warm.Value(&shadow.rows[row])
		}
	}
}
