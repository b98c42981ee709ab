package sm

import (
	"warplab/engine/arch"
	"warplab/engine/memory"
)

// Link is the way to L2 that a group of neighbouring SMs share. It carries their
// flits in order, and its buffers are theirs in equal parts. So when L2 is the
// limit every group gets the same rate, and an SM of a large group gets less.
type Link struct {
	sms  []*SM
	flit int64 // ticks
	free int64 // the tick from which it has nothing to carry
}

// groupsPerSide is how many groups in a row are on one side of L2.
const groupsPerSide = 3

// place is where on the chip the i-th of a launch's n SMs is. The first few are
// side by side, and the rest are spread evenly.
func place(g *arch.GPU, i, n int) int {
	if i < g.PackedSMs {
		return i
	}
	return g.PackedSMs + (i-g.PackedSMs+1)*(g.SMs-g.PackedSMs)/(n-g.PackedSMs) - 1
}

// Connect places a launch's SMs, and returns their links.
// SMs come in pairs, and the groups have as near the same number of pairs as can be.
func Connect(g *arch.GPU, sms []*SM) []Link {
	pairs := (g.SMs + 1) / 2
	links := make([]Link, min(g.Links, pairs))
	groupOf := func(sm int) int { return sm / 2 * len(links) / pairs }
	sizes := make([]int, len(links))
	for sm := range g.SMs {
		sizes[groupOf(sm)]++
	}
	for i, s := range sms {
		group := groupOf(place(g, i, len(sms)))
		s.side, s.window = uint8(group/groupsPerSide&1), g.Window*g.SMs/len(links)/sizes[group]
		links[group].sms, links[group].flit = append(links[group].sms, s), memory.Hundredths(g.LinkFlit)
	}
	return links
}

// Carry takes what the SMs sent in the stretch that began at a cycle. Each SM's
// flits are spread over the time that all of them need.
func (l *Link) Carry(from int64) {
	var flits int64
	for _, s := range l.sms {
		flits += s.flits
	}
	start := max(l.free, from<<memory.TickBits)
	l.free = start + flits*l.flit
	for _, s := range l.sms {
		s.carried, s.pace, s.flits = start, flits*l.flit/max(s.flits, 1), 0
	}
}
