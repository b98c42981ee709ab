package warp

import (
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/warm"
)

// port holds what a core has done to global memory since the last commit.
//
// Plain stores gather in drafts, one for each line, which the core's own loads
// see at once. Atomics and volatile accesses are deferred: they take place at
// the commit, in the order of their cycles. So does any later access of this
// core to a line that they touch, which keeps each thread's accesses in order.
type port struct {
	drafts     []draft
	lastDrafts int                  // how many the last commit had
	heads      *[draftBuckets]int32 // 1 + the latest draft in each bucket
	shards     [][]int32            // the drafts, by who commits them
	// drafted and held have a bit for each region (modulo 64) with drafts, or
	// with deferred accesses.
	drafted, held uint64
	heldLines     [heldBits / 64]uint64 // a Bloom filter
	deferred      []*Deferred
	spare         []*Deferred
}

const (
	draftBuckets = 512
	heldBits     = 4096
)

// draft is the new bytes of one line.
type draft struct {
	line    uint32 // counted over all regions
	earlier int32  // 1 + the draft before it in its bucket
	region  int32
	filled  [memory.LineBytes / 64]uint64 // a bit for each byte
	data    [memory.LineBytes]byte
}

func hashLine(line uint32) uint32 { return line * 0x9E3779B1 >> 16 }

func (r *Region) bit() uint64 { return 1 << (r.Index & 63) }

// global carries out a request to global memory, now or at the commit.
func (c *Core) global(w *Warp, o *op, r *Request) {
	p := &c.port
	if r.Region.Data != nil && (r.Kind == arch.Atomic || o.Is(ir.Volatile) || p.holds(r)) {
		c.postpone(w, o, r)
	}
	if c.Watcher != nil {
		c.Watcher.Accessing(w, r)
	}
	switch {
	case r.Deferred != nil:
	case r.Region.Data == nil:
		for i, dst := range o.dst {
			c.scratch[0] = [arch.WarpSize]uint64{}
			blend(w.vec(dst), c.scratch[0].Vec(), o.Dst[i].Class, r.Mask)
		}
	case r.Kind == arch.Store:
		p.store(r)
	default:
		warmAround(r)
		w.load(o, r, r.Region.Data)
		if p.drafted&r.Region.bit() != 0 {
			p.forward(w, o, r)
		}
	}
}

// warmAround lets the host fetch a load's lines side by side. After a lone line
// it takes the following ones too, which the block's other warps tend to want.
func warmAround(r *Request) {
	const ahead = 8 * memory.LineBytes
	if data := r.Region.Data; len(r.Lines) <= 2 {
		from := int(r.Lines[0].Line) * memory.LineBytes &^ (ahead - 1)
		warm.Slice(data[from:min(from+ahead, len(data))])
	}
}

// holds reports whether a deferred access may touch one of the request's lines.
func (p *port) holds(r *Request) bool {
	if p.held&r.Region.bit() == 0 {
		return false
	}
	for _, t := range r.Lines {
		if h := hashLine(r.Region.FirstLine+t.Line) % heldBits; p.heldLines[h/64]>>(h%64)&1 != 0 {
			return true
		}
	}
	return false
}

func (p *port) hold(r *Request) {
	p.held |= r.Region.bit()
	for _, t := range r.Lines {
		h := hashLine(r.Region.FirstLine+t.Line) % heldBits
		p.heldLines[h/64] |= 1 << (h % 64)
	}
}

func (p *port) find(line uint32) *draft {
	for at := p.heads[hashLine(line)%draftBuckets]; at != 0; at = p.drafts[at-1].earlier {
		if p.drafts[at-1].line == line {
			return &p.drafts[at-1]
		}
	}
	return nil
}

// draftAt gives the draft of the line that holds an offset into a region.
func (p *port) draftAt(region *Region, offset uint32) *draft {
	line := region.FirstLine + offset/memory.LineBytes
	if d := p.find(line); d != nil {
		return d
	}
	n := len(p.drafts)
	if n == cap(p.drafts) {
		p.drafts = append(p.drafts, draft{})
	}
	p.drafts = p.drafts[:n+1]
	d, head := &p.drafts[n], &p.heads[hashLine(line)%draftBuckets]
	d.line, d.earlier, d.region, d.filled = line, *head, int32(region.Index), [2]uint64{}
	*head = int32(n + 1)
	shard := &p.shards[int(line>>4)&(len(p.shards)-1)]
	*shard = append(*shard, int32(n))
	return d
}

func (p *port) store(r *Request) {
	p.drafted |= r.Region.bit()
	if r.Contiguous {
		for addr, stored := r.Addr[0], r.Stored; len(stored) > 0; {
			n := p.draftAt(r.Region, addr).write(addr%memory.LineBytes, stored)
			addr, stored = addr+n, stored[n:]
		}
		return
	}
	var d *draft
	line, covered := ^uint32(0), uint64(1)<<r.Bytes-1
	for rest := r.Mask; rest != 0; rest &= rest - 1 {
		lane := bits.TrailingZeros32(rest) & 31
		addr := r.Addr[lane]
		if addr/memory.LineBytes != line {
			line, d = addr/memory.LineBytes, p.draftAt(r.Region, addr)
		}
		at := addr % memory.LineBytes
		d.filled[at/64] |= covered << (at % 64)
		storeLane(d.data[:], at, r.Stored, lane, r.Bytes)
	}
}

// forward corrects a load for the core's own uncommitted stores.
func (p *port) forward(w *Warp, o *op, r *Request) {
	for _, t := range r.Lines {
		d := p.find(r.Region.FirstLine + t.Line)
		if d == nil {
			continue
		}
		var line [memory.LineBytes]byte
		copy(line[:], r.Region.Data[t.Line*memory.LineBytes:])
		d.apply(line[:])
		for lane := range each(r.Mask) {
			if r.Addr[lane]/memory.LineBytes != t.Line {
				continue
			}
			for i := range o.dst {
				w.setResult(o, i, lane, readValue(line[int(r.Addr[lane]%memory.LineBytes)+i*o.Type.Size():], o.Type))
			}
		}
	}
}

// write takes as many bytes as fit from an offset in the line on, and counts them.
func (d *draft) write(at uint32, data []byte) uint32 {
	n := uint32(copy(d.data[at:], data))
	for half := range uint32(len(d.filled)) {
		below := func(end uint32) uint64 { return 1<<(max(end, 64*half)-64*half) - 1 }
		d.filled[half] |= below(at+n) &^ below(at)
	}
	return n
}

// apply writes the draft's bytes over the line that starts mem.
func (d *draft) apply(mem []byte) {
	if d.filled[0]&d.filled[1] == ^uint64(0) {
		*(*[memory.LineBytes]byte)(mem) = d.data
		return
	}
	for half, filled := range d.filled {
		for filled != 0 {
			from := bits.TrailingZeros64(filled)
			n := bits.TrailingZeros64(^(filled >> from))
			filled &^= (1<<n - 1) << from
			from += 64 * half
			if n == 4 { // a lone word is common, and not worth a call
				*(*[4]byte)(mem[from:]) = [4]byte(d.data[from:])
			} else {
				copy(mem[from:from+n], d.data[from:])
			}
		}
	}
}
