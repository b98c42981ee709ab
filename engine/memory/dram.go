package memory

import "math/bits"

// Each slice of L2 has a DRAM channel of its own.

// readTicks is how long a read holds its DRAM channel. Opening a row takes time,
// which is hidden only behind a whole line's worth of data.
func (l *L2) readTicks(s *slice, p *Packet, sectors int64) int64 {
	if row := p.Index / homeLines; row != s.openRow {
		s.openRow = row
		return min(sectors*l.scattered, LineBytes/SectorBytes*l.dram)
	}
	return sectors * l.dram
}

// dramLatency is what DRAM adds to a read. Closed rows and refreshes make some
// reads much slower than the rest, and a warp waits for its slowest. So on top
// of the least latency comes an exponential one, drawn from the line's hash.
func (l *L2) dramLatency(line uint32) int64 {
	const ln2 = 177 // in 256ths
	draw := mix(line+0x5bd1e995) | 1
	zeros := bits.LeadingZeros32(draw)
	minusLog2 := int64(zeros)<<8 + int64(^(draw<<zeros)>>23&255) // in 256ths
	return l.dramWait + int64(l.gpu.DRAMSpread)*minusLog2*ln2>>16
}

// limitDirty notes a line that has just become dirty. If too many are, it writes back
// the one that has been for longest, which stays cached. It returns when that starts.
func (l *L2) limitDirty(s *slice, index uint32, at, floor int64) int64 {
	if len(s.unclean) < l.maxDirty {
		s.unclean = append(s.unclean, index)
		return at
	}
	old := s.unclean[s.oldest]
	s.unclean[s.oldest], s.oldest = index, (s.oldest+1)%l.maxDirty
	return l.writeBack(s, s.line(old), at, floor)
}

func (l *L2) writeBack(s *slice, line *l2Line, at, floor int64) int64 {
	count := SectorsIn(line.dirty)
	if count == 0 {
		return at
	}
	s.traffic.DRAMWriteBytes += count * SectorBytes
	if l.capacity > 0 { // with no cache, DRAM's own byte masks are used
		s.traffic.DRAMReadBytes += SectorsIn(line.partial) * SectorBytes
		count += SectorsIn(line.partial) * int64(l.gpu.DRAMPartial-1)
	}
	line.dirty, line.partial = 0, 0
	return s.dram.Book(floor, at, count*l.dram)
}
