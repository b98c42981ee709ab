package check

import (
	"math/bits"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/warp"
)

// plan is what the program's text tells before it runs. It decides how much has
// to be watched.
type plan struct {
	flow          *flow
	sites         []site // by PC
	regions       []use
	shared, local use

	meets           bool // the program has a barrier or a collective
	partialBarriers bool // and one that need not hold the whole block
	signalling      bool // order can pass through memory
	narrow          bool // some of it within a block only
	// nested is set if threads synchronise only in whole warps, blocks and grids.
	nested bool
	peers  int // see maxPeers
}

// site is a memory instruction.
type site struct {
	op          ir.Op
	class       class
	bytes, log2 uint8
	reach       reach
	reads       bool // it needs memory to hold a value
	returns     bool // it gives the thread that value

	signals, acquires, releases bool

	racesInShared bool // something that it clashes with can run between the same barriers
	nearSyncWarp  bool // and so can a syncwarp, whose order screening cannot see
	regions       regionSet
}

// classIn is the site's class in a region or in shared memory, which is all of one block.
func (s *site) classIn(region int) class {
	if region == inShared {
		return s.class &^ narrow
	}
	return s.class
}

// use is how a program accesses one memory.
type use struct {
	classes  uint8 // a bit for each that occurs
	clashing uint8 // a bit for each that clashes with one of those
	granule  uint8 // log2 of the narrowest access
	observed bool  // a strong access returns a value from it
}

func (u *use) add(s *site, c class) {
	if u.classes == 0 || s.log2 < u.granule {
		u.granule = s.log2
	}
	u.classes |= 1 << c
	u.observed = u.observed || s.signals && s.returns
	for other := range numClasses {
		if c.clashes(other, sameGrid) {
			u.clashing |= 1 << other
		}
	}
}

func (u *use) races(c class) bool { return u.clashing>>c&1 != 0 }
func (u *use) mayRace() bool      { return u.classes&u.clashing != 0 }

func newPlan(m *warp.Machine) plan {
	code := m.Program.Code
	p := plan{flow: &flow{code: code}, sites: make([]site, len(code)), regions: make([]use, len(m.Regions))}
	var fences, observes, partialWarps bool
	for pc, regions := range reachable(m) {
		in, s := &code[pc], &p.sites[pc]
		switch {
		case in.Op.Memory():
			*s = newSite(code, pc)
			p.place(m, s, in, regions)
		case in.Op == ir.OpBarrier:
			p.partialBarriers = p.partialBarriers || !wholeBlock(in)
		case in.Op == ir.OpSyncWarp:
			partialWarps = partialWarps || in.Src[0].Kind != ir.KindImm || uint32(in.Src[0].Bits) != arch.AllLanes
		}
		p.meets = p.meets || in.Op == ir.OpBarrier || in.Op == ir.OpGridSync || in.Op.Collective()
		p.narrow = p.narrow || (in.Op == ir.OpFence || s.signals) && in.Scope == ir.ScopeBlock
		fences, observes = fences || in.Op == ir.OpFence || s.releases, observes || s.signals && s.returns
	}
	p.signalling = fences && observes
	p.nested, p.peers = !p.signalling && !p.partialBarriers && !partialWarps, maxPeers
	if p.nested {
		p.peers = 2
	}
	p.flow.phases(p.markShared)
	return p
}

func newSite(code []ir.Instr, pc int) site {
	in := &code[pc]
	s := site{
		op: in.Op, bytes: uint8(in.Bytes()), reach: reachOf(in.Scope), returns: len(in.Dst) > 0,
		signals: in.Op == ir.OpAtomic || in.Is(ir.Volatile), acquires: in.Is(ir.Acquire) || takesTicket(in), releases: in.Is(ir.Release),
	}
	s.log2 = uint8(bits.TrailingZeros8(s.bytes))
	s.reads = in.Op != ir.OpStore && (in.Mode != ir.AtomExch || s.returns)
	if in.Op == ir.OpStore || in.Op == ir.OpAtomic {
		s.class = writes
	}
	if s.signals || in.Op == ir.OpLoad && guesses(code, pc) {
		s.class |= strong
	}
	if s.signals && s.reach == near {
		s.class |= narrow
	}
	return s
}

// takesTicket reports whether an atomic counts its thread in and tells it its
// place. The programming guide's sum, in which the block with the last ticket adds
// up, has no fence after that; so a ticket acquires by itself.
func takesTicket(in *ir.Instr) bool {
	if in.Op != ir.OpAtomic || in.Mode != ir.AtomAdd && in.Mode != ir.AtomInc && in.Mode != ir.AtomDec {
		return false
	}
	return in.Src[1].Kind != ir.KindImm || in.Src[1].Bits != 0 // adding 0 is a poll
}

// guesses reports whether a load gives a compare-and-swap its expected value. A
// stale guess only costs another turn of the loop, so the load is as good as atomic.
func guesses(code []ir.Instr, pc int) bool {
	const window = 64
	holders := slices.Clone(code[pc].Dst)
	for i := pc + 1; i < min(pc+window, len(code)) && len(holders) > 0; i++ {
		in := &code[i]
		if in.Op == ir.OpAtomic && in.Mode == ir.AtomCAS && slices.Contains(holders, in.Src[1]) {
			return true
		}
		copies := in.Op == ir.OpMov && slices.Contains(holders, in.Src[0])
		for _, dst := range in.Dst {
			holders = slices.DeleteFunc(holders, func(o ir.Operand) bool { return o.Index == dst.Index })
		}
		if copies {
			holders = append(holders, in.Dst[0])
		}
	}
	return false
}

// place adds a site to the use of each memory that it can reach.
func (p *plan) place(m *warp.Machine, s *site, in *ir.Instr, regions regionSet) {
	generic := in.Space == ir.Generic && in.Op != ir.OpTexture
	if in.Space == ir.Shared || generic {
		p.shared.add(s, s.classIn(inShared))
	}
	if in.Space == ir.Local || generic {
		p.local.add(s, s.class)
	}
	if in.Space != ir.Global && !generic && in.Op != ir.OpTexture {
		return
	}
	if regions == 0 {
		regions = ^regionSet(0)
	}
	for i, r := range m.Regions {
		if regions&bitOf(r) != 0 {
			p.regions[i].add(s, s.class)
		}
	}
	s.regions = regions
}

// markShared marks the shared accesses that can race within one phase.
func (p *plan) markShared(phase []int32) {
	var u use
	syncWarp := slices.ContainsFunc(phase, func(pc int32) bool { return p.flow.code[pc].Op == ir.OpSyncWarp })
	shared := func(pc int32) bool {
		in := &p.flow.code[pc]
		return in.Op.Memory() && (in.Space == ir.Shared || in.Space == ir.Generic)
	}
	for _, pc := range phase {
		if s := &p.sites[pc]; shared(pc) {
			u.add(s, s.classIn(inShared))
		}
	}
	for _, pc := range phase {
		if s := &p.sites[pc]; shared(pc) && u.races(s.classIn(inShared)) {
			s.racesInShared, s.nearSyncWarp = true, s.nearSyncWarp || syncWarp
		}
	}
}
