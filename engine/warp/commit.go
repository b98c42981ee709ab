package warp

import (
	"bytes"
	"slices"

	"warplab/engine/memory"
	"warplab/engine/warm"
)

// Writes reports whether the next commit may change a region.
func (c *Core) Writes(r *Region) bool { return (c.port.drafted|c.port.held)&r.bit() != 0 }

// CommitStores writes one shard of the cores' plain stores. Shards share no
// line. Where cores race, the highest SM wins.
func (m *Machine) CommitStores(cores []*Core, shard int) {
	var (
		drafts [32]*draft
		lines  [len(drafts)]*byte
	)
	for _, c := range cores {
		for batch := range slices.Chunk(c.port.shards[shard], len(drafts)) {
			for i, at := range batch {
				drafts[i] = &c.port.drafts[at]
				lines[i] = &m.lineOf(drafts[i])[0]
			}
			warm.Each(lines[:len(batch)])
			for _, d := range drafts[:len(batch)] {
				m.commit(d)
			}
		}
	}
}

// lineOf is a region from a draft's line on.
func (m *Machine) lineOf(d *draft) []byte {
	region := m.Regions[d.region]
	return region.Data[(d.line-region.FirstLine)*memory.LineBytes:]
}

func (m *Machine) commit(d *draft) {
	mem := m.lineOf(d)
	if !m.probe.running || m.probe.changed.Load() {
		d.apply(mem)
		return
	}
	mem = mem[:min(len(mem), memory.LineBytes)]
	before := bytes.Clone(mem)
	if d.apply(mem); !bytes.Equal(before, mem) {
		m.probe.changed.Store(true)
	}
}

// Pending reports whether the core has anything to commit.
func (c *Core) Pending() bool { return c.port.drafted|c.port.held != 0 }

// Settle ends a commit for this core: its deferred accesses get their results.
func (c *Core) Settle() {
	p := &c.port
	for _, d := range p.deferred {
		d.deliver()
	}
	p.spare, p.deferred = append(p.spare, p.deferred...), p.deferred[:0]
	if p.held != 0 {
		clear(p.heldLines[:])
	}
	if p.drafted != 0 {
		clear(p.heads[:])
		for i := range p.shards {
			p.shards[i] = p.shards[i][:0]
		}
	}
	p.lastDrafts, p.drafts, p.drafted, p.held = len(p.drafts), p.drafts[:0], 0, 0
}
