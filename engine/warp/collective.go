package warp

import (
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/ir"
)

// A collective joins lanes of one warp: a shuffle, a vote, a match, a reduction
// or a syncwarp. From CC 7.0 it waits for every live lane that its mask names,
// and those may come from different instructions of the same kind.

func (c *Core) collective(w *Warp, o *op, mask uint32) Event {
	if c.m.GPU.IndependentLanes() && mask != w.Live && w.named(o, mask)&^mask != 0 {
		w.block(mask, atCollective)
		return c.switchPath(w)
	}
	c.join(w, []path{{pc: w.PC, mask: mask}}, 0)
	w.next()
	if o.Op == ir.OpShuffle {
		return Shuffled
	}
	return Computed
}

// named is the live lanes that the lanes in mask expect at a collective.
func (w *Warp) named(o *op, mask uint32) (all uint32) {
	masks := w.vec(o.src[len(o.src)-1])
	for lane := range each(mask) {
		all |= masks[lane]
	}
	return all & w.Live
}

// retryCollectives runs a collective whose lanes have all come. If no lane of
// the warp can run, the rest never will come: on hardware that is undefined, and
// here the collective goes ahead without them, and the watcher is told.
func (c *Core) retryCollectives(w *Warp) {
	stuck := w.lowest(runnable, len(w.stack)) < 0 && w.lowest(gaveWay, len(w.stack)) < 0
	for _, force := range [2]bool{false, true} {
		for _, p := range w.stack {
			if p.state != atCollective || force && !stuck {
				continue
			}
			if group, missing := c.gather(w, p); missing == 0 || force {
				c.release(w, group, missing)
				return
			}
		}
	}
}

// gather finds the blocked lanes that take part in the same collective as first.
func (c *Core) gather(w *Warp, first path) (group []path, missing uint32) {
	o := &c.ops[first.pc]
	group, missing = []path{first}, w.named(o, first.mask)&^first.mask
	for _, p := range w.stack {
		other := &c.ops[p.pc]
		alike := p.state == atCollective && other.Op == o.Op && other.Mode == o.Mode
		if alike && p.mask&missing != 0 && w.named(other, p.mask)&first.mask != 0 {
			group, missing = append(group, p), missing&^p.mask
		}
	}
	return group, missing
}

func (c *Core) release(w *Warp, group []path, missing uint32) {
	w.PC = group[0].pc
	c.join(w, group, missing)
	for _, p := range group {
		for at := range w.stack {
			if w.stack[at] == p {
				w.stack = append(w.stack[:at], w.stack[at+1:]...)
				break
			}
		}
		w.push(path{pc: p.pc + 1, mask: p.mask})
	}
}

// join computes a collective for a group of paths.
func (c *Core) join(w *Warp, group []path, missing uint32) {
	// Every lane's value is read before any result is written.
	values := c.scratch[0].Vec()
	var present, absent uint32
	for i, p := range group {
		o := &c.ops[p.pc]
		present |= p.mask
		if i == 0 {
			blend(values, w.vec(o.a), o.Src[0].Class, arch.AllLanes)
		} else {
			blend(values, w.vec(o.a), o.Src[0].Class, p.mask)
		}
	}
	for _, p := range group {
		switch o := &c.ops[p.pc]; o.Op {
		case ir.OpShuffle:
			absent |= c.shuffle(w, o, p.mask, present)
		case ir.OpVote, ir.OpMatch, ir.OpReduce:
			c.poll(w, o, p.mask, present)
		}
	}
	if c.Watcher != nil {
		c.Watcher.Joined(w, c.ops[w.PC].Instr, present, missing, absent)
	}
}

// shuffle follows the PTX ISA's description of shfl.sync. It returns the lanes
// that read from a lane that is not present.
func (c *Core) shuffle(w *Warp, o *op, mask, present uint32) (absent uint32) {
	values, offsets, clamps, result := c.scratch[0].Vec(), w.vec(o.b), w.vec(o.c), c.scratch[1].Vec()
	var inRange uint32
	for lane := range each(mask) {
		offset, segment := int(offsets[lane]&31), int(clamps[lane]>>8&31)
		bound := lane&segment | int(clamps[lane]&31)&^segment
		var from int
		switch o.Mode {
		case ir.ShuffleUp:
			from = lane - offset
		case ir.ShuffleDown:
			from = lane + offset
		case ir.ShuffleXor:
			from = lane ^ offset
		default:
			from = lane&segment | offset&^segment
		}
		if o.Mode == ir.ShuffleUp && from >= bound || o.Mode != ir.ShuffleUp && from <= bound {
			inRange |= 1 << lane
		} else {
			from = lane
		}
		result[lane] = values[from&31]
		absent |= ^present >> (from & 31) & 1 << lane
	}
	for lane := range each(absent) {
		result[lane] = 0 // undefined; an H100 gives 0
	}
	blend(w.vec(o.d), result, ir.Class32, mask)
	if len(o.dst) > 1 {
		result[0] = inRange
		blend(w.vec(o.dst[1]), result, ir.ClassPred, mask)
	}
	return absent
}

// poll gives each lane in mask one result over the present lanes that it names.
func (c *Core) poll(w *Warp, o *op, mask, present uint32) {
	values, masks := c.scratch[0].Vec(), w.vec(o.src[len(o.src)-1])
	value := func(lane int) uint64 {
		if o.Src[0].Class == ir.Class64 {
			return values.Wide()[lane]
		}
		return uint64(values[lane])
	}
	var result uint64
	var last uint32
	for lane := range each(mask) {
		members := present & (masks[lane] | 1<<lane)
		switch {
		case o.Op == ir.OpMatch:
			result = 0
			for other := range each(members) {
				result |= bit(value(other) == value(lane)) << other
			}
			if all := uint32(result) == members; o.Mode == ir.VoteAll {
				result *= bit(all)
			}
		case members == last:
		case o.Op == ir.OpVote:
			result = vote(o.Mode, values[0]&members, members)
		default:
			result = value(bits.TrailingZeros32(members))
			for other := range each(members & (members - 1)) {
				result = o.update(result, value(other), 0)
			}
		}
		last = members
		w.setResult(o, 0, lane, result)
		if len(o.dst) > 1 {
			w.setResult(o, 1, lane, bit(result != 0))
		}
	}
}

func vote(how ir.Mode, ayes, members uint32) uint64 {
	switch how {
	case ir.VoteAny:
		return bit(ayes != 0)
	case ir.VoteAll:
		return bit(ayes == members)
	case ir.VoteUniform:
		return bit(ayes == 0 || ayes == members)
	}
	return uint64(ayes)
}
