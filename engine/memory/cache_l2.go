package memory

import (
	"slices"

	"warplab/engine/arch"
	"warplab/engine/profile"
	"warplab/engine/warm"
)

// Packet is one SM's request to L2 for some sectors of a line.
type Packet struct {
	Sent int64 // when it leaves the SM
	// Taken is when a slice starts on it, and Done when the answer is back.
	Taken, Done int64
	Transaction
	Place
	Kind arch.AccessKind
	// Flits is its length on the way out, in pieces of a sector's size.
	Flits uint8
	// Turns counts an atomic's lanes that must wait for another on their address,
	// summed over its sectors.
	Turns   uint8
	Float   bool  // the atomic is
	Partial bool  // the store leaves gaps in its sectors
	Side    uint8 // of L2, that the SM is on
}

// Place is where L2 keeps a line.
type Place struct{ Slice, Index uint32 }

// L2 is the cache that all SMs share, with DRAM behind it.
//
// Lines are dealt out to slices by a hash, and each slice has a DRAM channel of
// its own, so slices can be served side by side. A large L2 has two sides. A
// line's home is on one of them, and an SM on the other side reads it through
// a copy on its own, which the first read makes and writes keep up to date. A slice here is the pair,
// with its share of the bridge that carries those reads and all writes across.
type L2 struct {
	gpu      *arch.GPU
	slices   []slice
	capacity int // lines per slice, copies included
	maxDirty int // of those

	request, read, repeat, flit, atomic, turn, floatTurn, dram int64 // ticks
	stored, scattered                                          int64 // ticks for a sector
	dramWait                                                   int64
	burst                                                      [16]uint8 // the sectors that DRAM gives for those asked
}

type slice struct {
	sides        [2]Calendar
	bridge, dram Calendar
	pages        []*[linesPerPage]l2Line
	// resident is a queue of lines, each twice its index plus its side. One
	// that was used again gets a second chance when it reaches the front.
	resident []uint32
	front    int
	// unclean is a queue of the indices of lines, in the order in which they became dirty.
	unclean []uint32
	oldest  int
	openRow uint32
	traffic profile.Memory
	_       [64]byte // neighbours are served by other goroutines
}

const linesPerPage = 128

type l2Line struct {
	arrives        [2]int64  // by side: when the last sectors asked for are there
	wait           [2]uint16 // how long they took
	sectors        [2]uint8
	asked          [2]uint16 // the low bits of the cycle of the last request
	reused         uint8     // a bit for each side
	dirty, partial uint8
}

// NewL2 makes a cold cache.
func NewL2(g *arch.GPU) *L2 {
	l := &L2{
		gpu: g, slices: make([]slice, g.L2Slices), capacity: g.L2Bytes / LineBytes / g.L2Slices,
		request: Hundredths(g.SliceRequest), read: Hundredths(g.SliceSector), repeat: Hundredths(g.SliceRepeat), flit: Hundredths(g.BridgeFlit),
		atomic: Hundredths(g.SliceAtomic), turn: Hundredths(g.SliceTurn), floatTurn: Hundredths(g.SliceFloatTurn),
		dramWait: int64(max(g.DRAMLatency-g.L2Latency-g.FarLatency/2-g.DRAMSpread, 0)),
	}
	l.dram = SectorBytes * TicksPerCycle * int64(g.L2Slices) * int64(g.ClockMHz) / (10 * int64(g.DRAMGBps) * int64(g.DRAMEfficiency))
	l.stored, l.scattered = Hundredths(g.BridgeStore), l.dram*int64(100+g.DRAMScattered)/100
	l.maxDirty = max(l.capacity*g.L2Dirty/100, 1)
	perBurst := g.DRAMBurst / SectorBytes
	for asked := range l.burst {
		for group := 1<<perBurst - 1; group < len(l.burst); group <<= perBurst {
			if asked&group != 0 {
				l.burst[asked] |= uint8(group)
			}
		}
	}
	return l
}

// homeLines is how many lines of each KiB share a slice: two pairs.
const homeLines = 4

// Locate finds a line's place. Each run of as many homes as there are slices
// covers them all, starting from a hashed one.
func (l *L2) Locate(line uint32) Place {
	line = line&^6 | line&2<<1 | line&4>>1
	n, home := uint32(len(l.slices)), line/homeLines
	run := home / n
	slice := home - run*n + mix(run)>>16*n>>16
	return Place{min(slice, slice-n), run*homeLines + line%homeLines}
}

func mix(x uint32) uint32 {
	x = (x ^ x>>15) * 0x2C1B3C6D
	return (x ^ x>>12) * 0x297A2D39
}

// Serve answers packets in order. Those for different slices may be served at
// once. None that is still to come was sent before floor.
func (l *L2) Serve(packets []*Packet, floor int64) {
	// Finding a batch's lines first lets the host fetch them side by side.
	var lines [64]*l2Line
	for batch := range slices.Chunk(packets, len(lines)) {
		for i, p := range batch {
			lines[i] = l.slices[p.Slice].line(p.Index)
		}
		warm.Each(lines[:len(batch)])
		for i, p := range batch {
			l.serve(p, lines[i], floor)
		}
	}
}

func (l *L2) serve(p *Packet, line *l2Line, floor int64) {
	s := &l.slices[p.Slice]
	near, home := 0, 0
	if l.gpu.FarLatency > 0 {
		run := p.Index / homeLines // each two runs have a slice's homes on both sides
		near, home = int(p.Side&1), int((run+mix(run/2+1)>>31+p.Slice+p.Slice/2)&1)
	}
	if p.Kind == arch.Load {
		p.Taken = s.sides[near].Book(floor, p.Sent, l.ticks(p, line, near))
		p.Done = l.fetch(s, p, line, near, home, p.Taken, floor) + int64(l.gpu.L2Latency)
		return
	}
	ticks := l.ticks(p, line, home)
	if p.Taken = p.Sent; near != home {
		p.Taken = s.bridge.Book(floor, p.Sent, max(int64(p.Flits)*l.flit, SectorsIn(p.Sectors)*l.stored))
	}
	p.Taken = s.sides[home].Book(floor, p.Taken, ticks)
	p.Done = l.store(s, p, line, home, floor) + ticks>>TickBits + int64(l.gpu.L2Latency)
	if near != home {
		p.Done += int64(l.gpu.FarLatency)
	}
}

// A line stays at hand in its slice for some cycles, and an atomic is at work on it for fewer.
const (
	atHandCycles = 64
	atWorkCycles = 16
)

// ticks is how long a packet holds one side of its slice.
func (l *L2) ticks(p *Packet, line *l2Line, side int) int64 {
	since := int16(uint16(p.Sent) - line.asked[side])
	since = max(since, -since)
	line.asked[side] = uint16(p.Sent)
	sectors := SectorsIn(p.Sectors)
	switch {
	case p.Kind == arch.Load && line.sectors[side]&p.Sectors == p.Sectors && uint16(since) < atHandCycles:
		return l.repeat
	case p.Kind != arch.Atomic:
		return max(l.request, sectors*l.read)
	}
	// Lanes on one address take turns, also with those of the atomic before. A
	// float's turn is longer, but other sectors can be served meanwhile.
	work, turns := max(sectors*l.atomic+int64(p.Turns)*l.turn, l.request), int64(p.Turns)/sectors
	if sectors == 1 && uint16(since) < atWorkCycles {
		work, turns = max(work, l.turn), turns+1
	}
	if p.Float {
		return max(work, turns*l.floatTurn)
	}
	return work
}

// fetch returns when one side has the packet's sectors, if asked at a cycle.
func (l *L2) fetch(s *slice, p *Packet, line *l2Line, side, home int, at, floor int64) int64 {
	if side == home && p.Sectors&line.partial != 0 { // the rest of a sector that was partly written
		line.sectors[side], line.partial = line.sectors[side]&^(p.Sectors&line.partial), line.partial&^p.Sectors
	}
	missing := p.Sectors &^ line.sectors[side]
	if side == home || missing == 0 {
		s.traffic.L2Hits += SectorsIn(p.Sectors &^ missing)
	}
	if missing == 0 {
		line.reused |= 1 << side
		// Packets are not served in order of time: this one may have come first.
		return max(at, min(line.arrives[side], at+int64(line.wait[side])))
	}
	var ready int64
	if side != home {
		count := SectorsIn(missing)
		there := l.fetch(s, p, line, home, home, s.sides[home].Book(floor, at, max(l.request, count*l.read)), floor)
		ready = s.bridge.Book(floor, there, count*l.flit) + int64(l.gpu.FarLatency)
	} else {
		s.traffic.L2Misses += SectorsIn(missing)
		missing = l.burst[missing] &^ line.sectors[side]
		count := SectorsIn(missing)
		s.traffic.DRAMReadBytes += count * SectorBytes
		ready = s.dram.Book(floor, at, l.readTicks(s, p, count)) + l.dramLatency(p.Line)
	}
	line.arrives[side], line.wait[side] = ready, uint16(min(ready-at, 1<<16-1))
	l.fill(s, line, p.Index, side, missing, at, floor)
	return ready
}

// store applies a store or an atomic at the line's home, and returns when it can start.
func (l *L2) store(s *slice, p *Packet, line *l2Line, home int, floor int64) int64 {
	ready := p.Taken
	if p.Kind == arch.Atomic {
		ready = l.fetch(s, p, line, home, home, ready, floor)
	} else {
		s.traffic.L2Hits += SectorsIn(p.Sectors)
	}
	wasClean := line.dirty == 0
	if line.dirty |= p.Sectors; p.Partial {
		line.partial |= p.Sectors &^ line.sectors[home]
	}
	if !p.Partial || line.sectors[home]&p.Sectors == p.Sectors {
		line.partial &^= p.Sectors // a second piece is taken to complete the sector
	}
	if l.capacity == 0 {
		p.Taken = l.writeBack(s, line, ready, floor)
		return p.Taken
	}
	room := l.fill(s, line, p.Index, home, p.Sectors, ready, floor)
	if wasClean {
		room = max(room, l.limitDirty(s, p.Index, ready, floor))
	}
	// Write-backs queue up, so a store waits for one only when DRAM is far behind.
	if room -= int64(l.gpu.DRAMLatency); room > ready {
		p.Taken, ready = room, room
	}
	return ready
}

// fill adds sectors to a line, which may push another line out, and returns when there is room.
func (l *L2) fill(s *slice, line *l2Line, index uint32, side int, sectors uint8, at, floor int64) int64 {
	if l.capacity == 0 {
		return at
	}
	had := line.sectors[side]
	if line.sectors[side] |= sectors; had != 0 {
		return at
	}
	entry := index<<1 | uint32(side)
	if len(s.resident) < l.capacity {
		s.resident = append(s.resident, entry)
		return at
	}
	for {
		front := &s.resident[s.front]
		if s.front++; s.front == l.capacity {
			s.front = 0
		}
		old, oldSide := s.line(*front>>1), *front&1
		if old.reused>>oldSide&1 != 0 {
			old.reused &^= 1 << oldSide
			continue
		}
		old.sectors[oldSide], *front = 0, entry
		return l.writeBack(s, old, at, floor)
	}
}

func (s *slice) line(index uint32) *l2Line {
	if page := int(index / linesPerPage); page < len(s.pages) {
		if lines := s.pages[page]; lines != nil {
			return &lines[index%linesPerPage]
		}
	}
	return s.newLine(index)
}

func (s *slice) newLine(index uint32) *l2Line {
	page := int(index / linesPerPage)
	s.pages = append(s.pages, make([]*[linesPerPage]l2Line, max(page+1-len(s.pages), 0))...)
	s.pages[page] = (*[linesPerPage]l2Line)(warm.Make[l2Line](linesPerPage))
	return &s.pages[page][index%linesPerPage]
}

// Traffic sums up what the cache and DRAM have done.
func (l *L2) Traffic() (all profile.Memory) {
	for i := range l.slices {
		s := &l.slices[i]
		all.L2Hits += s.traffic.L2Hits
		all.L2Misses += s.traffic.L2Misses
		all.DRAMReadBytes += s.traffic.DRAMReadBytes
		all.DRAMWriteBytes += s.traffic.DRAMWriteBytes
		all.BusiestSliceCycles = max(all.BusiestSliceCycles, max(s.sides[0].Busy, s.sides[1].Busy, s.bridge.Busy)>>TickBits)
	}
	return all
}
