package check

import (
	"math/bits"

	"warplab/engine/lanes"
)

// A phase is a block's use of shared memory between two of its barriers.
//
// In most phases no thread touches what another writes. That is quick to confirm:
// note each granule's writer as the stores come, and compare the reads with them
// at the end. Only a phase that fails this screening goes through the shadow.
type phase struct {
	screened []screened
	writers  []writer // by granule
	chunks   uint64   // which 64ths of them are set
	chunk    uint8    // log2 of a 64th

	exact  bool // the shadow has taken over
	shadow shadow
}

type screened struct {
	access
	chunks uint64
	at     lanes.Vec
}

// A writer is 0 for none, 1 + a thread's place in its block, or atomics.
type writer uint16

const atomics = ^writer(0)

// maxScreened bounds the accesses that all blocks together hold, to about 50 MB.
const maxScreened = 1 << 18

// screen takes in an access to a block's shared memory of the given size.
func (c *watcher) screen(b *blockState, a *access, addresses *lanes.Vec, size int) {
	p, granule := &b.phase, c.shared.granule
	if p.writers == nil {
		p.chunk = uint8(bits.Len(uint(size>>granule-1) / 64))
		p.writers = make([]writer, size>>granule)
	}
	if !p.exact && a.site.nearSyncWarp {
		c.goExact(p)
	}
	if !p.exact {
		low, high, _ := lanes.Bounds(addresses, a.lanes)
		from, to := low>>granule>>p.chunk, (high+uint32(a.site.bytes)-1)>>granule>>p.chunk
		chunks, clean := part(0, from, to+1), true
		if a.site.class&writes != 0 {
			p.chunks, clean = p.chunks|chunks, c.claim(p, a, addresses)
		}
		if clean && len(p.screened)*len(c.blocks)*len(c.watchers) < maxScreened {
			p.screened = append(p.screened, screened{})
			last := &p.screened[len(p.screened)-1]
			last.access, last.chunks, last.at = *a, chunks, *addresses
			return
		}
		c.goExact(p)
	}
	c.compareLanes(inShared)
	c.inspect(a, &p.shadow, inShared)
}

// writerOf is how an access's lane 0 appears among the writers, and what each
// further lane adds.
func (c *watcher) writerOf(a *access) (first, step writer) {
	if a.site.class&strong != 0 {
		return atomics, 0
	}
	return writer(c.thread(a.stamp).inBlock()) + 1, 1
}

// claim makes a write's lanes the writers of their granules, unless another is.
func (c *watcher) claim(p *phase, a *access, addresses *lanes.Vec) bool {
	first, step := c.writerOf(a)
	shift := c.shared.granule & 7
	for offset := range uint32(a.site.bytes >> shift) {
		for lane := range each(a.lanes) {
			w, me := &p.writers[addresses[lane]>>shift+offset], first+step*writer(lane)
			if *w != 0 && *w != me {
				return false
			}
			*w = me
		}
	}
	return true
}

// readsOwn reports whether a read's lanes find no other thread's writes.
func (c *watcher) readsOwn(p *phase, s *screened) bool {
	first, step := c.writerOf(&s.access)
	shift := c.shared.granule & 7
	for offset := range uint32(s.site.bytes >> shift) {
		for lane := range each(s.lanes) {
			if w := p.writers[s.at[lane]>>shift+offset]; w != 0 && w != first+step*writer(lane) {
				return false
			}
		}
	}
	return true
}

// goExact puts the accesses so far through the shadow. No two of their stores
// meet, so the values that they wrote are not needed.
func (c *watcher) goExact(p *phase) {
	if p.shadow.rows == nil {
		p.shadow = newShadow(len(p.writers)<<c.shared.granule, c.shared.granule)
		p.shadow.clears = true
	}
	for i := range p.screened {
		s := &p.screened[i]
		if !s.contiguous() {
			s.addresses = &s.at
		}
		c.inspect(&s.access, &p.shadow, inShared)
	}
	p.exact, p.screened = true, p.screened[:0]
}

// endPhase finishes checking a block's shared memory, all of whose accesses now
// happen before any that are to come.
func (c *watcher) endPhase(b *blockState) {
	p := &b.phase
	for i := range p.screened {
		if s := &p.screened[i]; s.site.class&writes == 0 && s.chunks&p.chunks != 0 && !c.readsOwn(p, s) {
			c.goExact(p)
			break
		}
	}
	if p.chunks != 0 {
		from, to := bits.TrailingZeros64(p.chunks)<<p.chunk, bits.Len64(p.chunks)<<p.chunk
		clear(p.writers[from:min(to, len(p.writers))])
	}
	p.shadow.forget()
	p.screened, p.chunks, p.exact = p.screened[:0], 0, false
}
