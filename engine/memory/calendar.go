package memory

import "math"

// Ticks measure how long something is busy, finely enough for rates that are
// not whole cycles.
const (
	TickBits      = 8
	TicksPerCycle = 1 << TickBits
)

// Hundredths gives hundredths of a cycle in ticks.
func Hundredths(n int) int64 { return int64(n) * TicksPerCycle / 100 }

const (
	pageBits  = 4
	pageTicks = TicksPerCycle << pageBits
)

// Calendar books time on something that serves one request at a time. Unlike a
// queue it takes bookings in any order, so a request that is known early but
// arrives late does not hold up the others. Each page covers a few cycles and
// records only how full it is.
type Calendar struct {
	first int64 // the page at booked[0]
	// booked is the ticks taken of each page. A full one has pageTicks, plus a
	// number of pages after it that are known to be full too.
	booked []uint16
	// Busy is all the ticks booked.
	Busy int64
}

// Book books ticks from cycle at or later, and returns the cycle at which they
// start. No later booking may be for a cycle before floor.
func (c *Calendar) Book(floor, at, ticks int64) (start int64) {
	c.Busy += ticks
	start = -1
	for page, before := at>>pageBits, int64(-1); ; {
		if page-c.first >= int64(len(c.booked)) {
			c.extend(floor>>pageBits, page)
		}
		booked := &c.booked[page-c.first]
		room := pageTicks - int64(*booked)
		if room > 0 {
			if start < 0 {
				start = max(at, page<<pageBits+int64(*booked>>TickBits))
			}
			if ticks < room {
				*booked += uint16(ticks)
				return start
			}
			*booked, ticks, room = pageTicks, ticks-room, 0
		}
		next := page + 1 - room
		if before >= 0 { // shorten the way for later bookings
			c.booked[before-c.first] = uint16(min(pageTicks+next-before-1, math.MaxUint16))
		}
		before, page = page, next
	}
}

// extend forgets the pages before floor, and makes room up to page and beyond.
func (c *Calendar) extend(floor, page int64) {
	kept := c.booked[min(max(floor-c.first, 0), int64(len(c.booked))):]
	c.first = max(floor, c.first)
	if need := int(page-c.first) + 1; 2*need > len(c.booked) {
		c.booked = make([]uint16, 4*need+64)
	}
	clear(c.booked[copy(c.booked, kept):])
}
