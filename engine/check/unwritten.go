package check

import (
	"math/bits"

	"warplab/engine/ir"
	"warplab/engine/lanes"
	"warplab/engine/warp"
)

// A bitmap has a bit for each granule of a memory that holds a value.
type bitmap []uint64

func newBitmap(granules int) bitmap { return make(bitmap, granules/64+1) }

// part is the bits of one word that lie from from up to to.
func part(word, from, to uint32) uint64 {
	return ^uint64(0) << (max(from, word*64) - word*64) & (^uint64(0) >> (word*64 + 64 - min(to, word*64+64)))
}

func (b bitmap) all(from, to uint32) bool {
	for word := from / 64; word*64 < to; word++ {
		if part(word, from, to)&^b[word] != 0 {
			return false
		}
	}
	return true
}

// missing is the lanes that access a granule which holds no value.
func (b bitmap) missing(addresses *lanes.Vec, mask uint32, bytes, granule uint8) (missing uint32) {
	if mask == 0 {
		return 0
	}
	const quickBits = 32 * 64
	low, high, _ := lanes.Bounds(addresses, mask)
	if from, to := low>>granule, (high+uint32(bytes))>>granule; to-from <= quickBits && b.all(from, to) {
		return 0
	}
	need := uint64(1)<<(bytes>>granule) - 1
	for lane := range each(mask) {
		if at := addresses[lane] >> granule; b[at/64]>>(at%64)&need != need {
			missing |= 1 << lane
		}
	}
	return missing
}

// mark records a write.
func (b bitmap) mark(addresses *lanes.Vec, mask uint32, bytes, granule uint8, contiguous bool) {
	if contiguous {
		from, to := addresses[0]>>granule, (addresses[len(addresses)-1]+uint32(bytes))>>granule
		for word := from / 64; word*64 < to; word++ {
			b[word] |= part(word, from, to)
		}
		return
	}
	filled := uint64(1)<<(bytes>>granule) - 1
	for lane := range each(mask) {
		at := addresses[lane] >> granule
		b[at/64] |= filled << (at % 64)
	}
}

// noteUnwritten notes the lanes of a warp that read what nothing wrote.
func (in *inspector) noteUnwritten(first thread, pc int32, region int, addresses *lanes.Vec, mask uint32) {
	for lane := range each(mask) {
		reader := first + thread(lane)
		in.notes.add(topic{unwritten, pc, pc, int32(region)}, example{addresses[lane], reader, reader}, 1).starts.add(addresses[lane], 1)
	}
}

// apartFrom leaves in an unwritten note only the reads of bytes that no race is about, and
// reports whether there are any. A read that lost a race finds nothing there, but the race is the bug.
func (n *note) apartFrom(raced *addressSet, bytes uint32) bool {
	lowest, left, lost := ^uint32(0), int64(0), false
	for address := range n.starts.all() {
		if raced.touches(address, bytes) {
			lost = true
		} else {
			lowest, left = min(lowest, address), left+1
		}
	}
	if lost {
		n.count = left
	}
	if raced.touches(n.example.address, bytes) {
		n.example = example{lowest, anyone, anyone}
	}
	return left > 0
}

// accessLocal keeps, for each granule of the frame, the lanes that have written it.
func (c *watcher) accessLocal(w *warp.Warp, r *warp.Request, s *site) {
	if r.Instr.Is(ir.Spill) {
		return
	}
	_, state := stateOf(w)
	granule, addresses := c.local.granule, (*lanes.Vec)(&r.Addr)
	if state.local == nil {
		state.local = make([]uint32, c.m.FrameBytes()>>granule)
	}
	var missing uint32
	alike := lanes.Affine(addresses, r.Mask, 0)
	for rest := r.Mask; rest != 0; {
		group := rest & -rest
		if alike {
			group = rest
		}
		from := addresses[bits.TrailingZeros32(rest)] >> granule
		for at := from; at < from+uint32(s.bytes>>granule); at++ {
			if s.reads {
				missing |= group &^ state.local[at]
			}
			if s.class&writes != 0 {
				state.local[at] |= group
			}
		}
		rest &^= group
	}
	c.noteUnwritten(state.first, w.PC, inLocal, addresses, missing)
}

// ReadUnset implements [warp.Watcher].
func (c *watcher) ReadUnset(w *warp.Warp, in *ir.Instr, mask uint32) {
	var offsets lanes.Vec
	lanes.Fill(&offsets, uint32(in.Offset))
	c.noteUnwritten(threadOf(w.Block.Index, w.Index, 0), w.PC, inRegisters, &offsets, mask)
}
