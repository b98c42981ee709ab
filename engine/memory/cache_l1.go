package memory

import (
	"warplab/engine/warm"
)

const l1Ways = 8

// L1 is one SM's cache of sectored lines. It holds no data, only what decides
// a hit: which sectors are there, and when they arrive. Stores write through.
type L1 struct {
	sets   []l1Set
	clock  uint32 // counts look-ups, to find the least recently used line
	warmed uint32 // the clock at the last Warm
	valid  uint32 // lines last used before this are gone
}

type l1Set struct {
	tags  [l1Ways]uint32 // the line plus 1
	lines [l1Ways]L1Line
}

// L1Line is the state of one line.
type L1Line struct {
	// Arrives is the cycle at which the Filling sectors come. While L2 has yet
	// to say, it is the complement of the request's index.
	Arrives          int64
	used             uint32
	Sectors, Filling uint8
}

// NewL1 makes a cache, or returns nil if it would hold nothing.
func NewL1(bytes int) *L1 {
	if bytes < LineBytes*l1Ways {
		return nil
	}
	return &L1{sets: warm.Make[l1Set](bytes / LineBytes / l1Ways)}
}

// set uses a multiplicative hash, which spreads any stride evenly.
func (c *L1) set(line uint32) *l1Set { return &c.sets[uint64(line*0x9E3779B1)*uint64(len(c.sets))>>32] }

// Line finds a line, or makes room for it with no sectors.
func (c *L1) Line(line uint32) (found *L1Line) {
	set := c.set(line)
	c.clock++
	for way, tag := range set.tags {
		if tag == line+1 {
			if found = &set.lines[way]; found.used < c.valid {
				found.Sectors = 0
			}
			found.used = c.clock
			return found
		}
	}
	oldest := 0
	for way := 1; way < l1Ways; way++ {
		if set.lines[way].used < set.lines[oldest].used {
			oldest = way
		}
	}
	found = &set.lines[oldest]
	set.tags[oldest], *found = line+1, L1Line{used: c.clock}
	return found
}

// Invalidate forgets every line, as a device-wide fence does.
func (c *L1) Invalidate() { c.valid = c.clock + 1 }

// Warm readies the host's cache, if this one has been busy since the last time.
func (c *L1) Warm() {
	if int(c.clock-c.warmed) > len(c.sets)/32 {
		warm.Slice(c.sets)
	}
	c.warmed = c.clock
}
