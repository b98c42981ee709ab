package memory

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
	first            int64 // the page at booked[0]
	booked           []uint16
	fullFrom, fullTo int64 // pages known to be full
	// Busy is all the ticks booked.
	Busy int64
}

// Book books ticks from cycle at or later, and returns the cycle at which they
// start. No later booking may be for a cycle before floor.
func (c *Calendar) Book(floor, at, ticks int64) (start int64) {
	c.Busy += ticks
	from := at >> pageBits
	page := from
	if page >= c.fullFrom && page <= c.fullTo {
		from, page = c.fullFrom, c.fullTo
	}
	for start = -1; ; page++ {
		if page-c.first >= int64(len(c.booked)) {
			c.extend(floor>>pageBits, page)
		}
		booked := &c.booked[page-c.first]
		room := int64(pageTicks - *booked)
		if start < 0 && room > 0 {
			start = max(at, page<<pageBits+int64(*booked>>TickBits))
		}
		if ticks < room {
			*booked += uint16(ticks)
			break
		}
		*booked, ticks = pageTicks, ticks-room
	}
	if page > from && page >= c.fullTo {
		c.fullFrom, c.fullTo = from, page
	}
	return start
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
