package memory

import (
	"math/bits"

	"warplab/engine/warm"
)

const l1Ways = 8

// L1 is one SM's cache of sectored lines. It holds no data, only what decides
// a hit: which sectors are there, and when they arrive. Stores write through.
type L1 struct {
	sets  []l1Set
	epoch uint32 // counts invalidations
	uses  int    // look-ups since the last Cool
}

// l1Set fills two of the host's cache lines, and a plain hit needs only the first.
type l1Set struct {
	tags [l1Ways]uint32 // the line plus 1
	// newer has a byte for each way, with a bit for each way that was used before it.
	newer  uint64
	lines  [l1Ways]L1Line
	epoch  uint32
	cycles [l1Ways]int64
}

// L1Line is the sectors that a line has, and those of them that may still be on their way.
type L1Line struct{ Sectors, Filling uint8 }

// NewL1 makes a cache, or returns nil if it would hold nothing.
func NewL1(bytes int) *L1 {
	if bytes < LineBytes*l1Ways {
		return nil
	}
	return &L1{sets: warm.Make[l1Set](bytes / LineBytes / l1Ways)}
}

// set uses a multiplicative hash, which spreads any stride evenly.
func (c *L1) set(line uint32) *l1Set { return &c.sets[uint64(line*0x9E3779B1)*uint64(len(c.sets))>>32] }

// Line finds a line, or puts it in place of the least recently used one with no
// sectors. The line's cycle is the caller's: when the Filling sectors come, if there are any.
func (c *L1) Line(line uint32) (found *L1Line, cycle *int64) {
	const eachByte = 0x0101010101010101
	set := c.set(line)
	if c.uses++; c.uses == usesBeforeWarming {
		warm.Slice(c.sets)
	}
	if set.epoch != c.epoch {
		set.lines, set.epoch = [l1Ways]L1Line{}, c.epoch
	}
	way := uint(bits.TrailingZeros64((set.newer-eachByte)&^set.newer&(eachByte<<7))) / 8 // the first zero byte
	for other := range uint(l1Ways) {
		if set.tags[other] == line+1 {
			way = other
		}
	}
	way %= l1Ways
	set.newer = (set.newer | 0xff<<(8*way)) &^ (eachByte << way)
	if set.tags[way] != line+1 {
		set.tags[way], set.lines[way] = line+1, L1Line{}
	}
	return &set.lines[way], &set.cycles[way]
}

// Invalidate forgets every line, as a device-wide fence does.
func (c *L1) Invalidate() { c.epoch++ }

// usesBeforeWarming look-ups in a stretch show that fetching all the sets into the host's cache will pay.
const usesBeforeWarming = 6

// Cool notes that the host's cache has been used for other things.
func (c *L1) Cool() { c.uses = 0 }
