package passes

import (
	"slices"

	"warplab/engine/ir"
)

// simplifyBranches removes branches whose way is known, and blocks that need not
// be separate. It reports whether it changed anything.
func (f *function) simplifyBranches() bool {
	changed := false
	for _, b := range f.blocks {
		changed = b.foldBranch() || changed
	}
	if changed {
		f.analyse()
	}
	joined := false
	for _, b := range f.blocks {
		for len(b.succs) == 1 && len(b.succs[0].preds) == 1 {
			b.absorb(b.succs[0])
			joined = true
		}
	}
	for _, b := range slices.Backward(f.blocks[1:]) {
		joined = b.exitEarly() || joined
		if len(b.phis)+len(b.values) == 0 && len(b.succs) == 1 && !b.shapesLoop() {
			joined = b.bypass() || joined
		}
	}
	if joined {
		f.resolve()
		f.analyse()
	}
	return changed || joined
}

// shapesLoop reports whether a block with one successor is needed as a header, preheader or latch.
func (b *block) shapesLoop() bool {
	s := b.succs[0]
	spareLatch := b.loop == s.loop && len(b.preds) == 1 && b.preds[0].loop == b.loop
	return b.isHeader() || s.isHeader() && !spareLatch
}

func (b *block) foldBranch() bool {
	if b.cond == nil {
		return false
	}
	for b.cond.op == ir.OpNot {
		b.cond, b.succs[0], b.succs[1] = b.cond.args[0], b.succs[1], b.succs[0]
	}
	n, known := b.cond.immediate()
	if known {
		unlink(b, b.succs[n&1])
	}
	return known
}

// absorb appends s, whose only predecessor b leads nowhere else.
func (b *block) absorb(s *block) {
	for _, phi := range s.phis {
		phi.forward = phi.args[0]
	}
	for _, v := range s.values {
		b.add(v)
	}
	b.succs, b.cond, b.test, b.line, b.flags = s.succs, s.cond, s.test, s.line, s.flags
	for _, next := range b.succs {
		replaceBlock(next.preds, s, b)
	}
	s.preds, s.succs, s.phis, s.values, s.cond = nil, nil, nil, nil, nil
}

// exitEarly turns a jump to an exit into an exit, so that no lanes wait for others there.
func (b *block) exitEarly() bool {
	if len(b.succs) == 0 || !b.succs[0].onlyExits() || !b.succs[len(b.succs)-1].onlyExits() {
		return false
	}
	for len(b.succs) > 0 {
		unlink(b, b.succs[0])
	}
	return true
}

// bypass sends the predecessors of an empty block straight to its successor,
// where that keeps what the successor's phis are given.
func (b *block) bypass() bool {
	if len(b.succs) != 1 || b.succs[0] == b {
		return false
	}
	s, changed := b.succs[0], false
	for _, p := range slices.Clone(b.preds) {
		switch {
		case !slices.Contains(p.succs, s):
			replaceBlock(p.succs, b, s)
			s.addPred(p, b, unchanged)
			b.dropPred(p)
		case s.agrees(p, b):
			unlink(p, b)
		default:
			continue
		}
		changed = true
	}
	if len(b.preds) == 0 {
		unlink(b, s)
	}
	return changed
}

// agrees reports whether b's phis get the same from both predecessors.
func (b *block) agrees(p, q *block) bool {
	return !slices.ContainsFunc(b.phis, func(phi *value) bool { return phi.along(p).current() != phi.along(q).current() })
}

// longestSpeculation is the most instructions that run needlessly to save a branch.
const longestSpeculation = 4

// mergeConditions turns the two branches of "a and b" or "a or b" into one, if b is cheap.
func (f *function) mergeConditions() {
	for _, first := range f.blocks {
		for f.mergeCondition(first) {
		}
	}
	f.analyse()
	f.tidy()
}

func (f *function) mergeCondition(first *block) bool {
	if first.cond == nil {
		return false
	}
	for _, second := range first.succs {
		common := first.other(second)
		if second.cond == nil || len(second.preds) != 1 || len(second.phis) > 0 || second.loop != first.loop || !f.cheap(second) {
			continue
		}
		i := slices.IndexFunc(second.succs, func(s *block) bool { return s == common || s.onlyExits() && common.onlyExits() })
		if i < 0 || second.succs[i] == common && !common.agrees(first, second) {
			continue
		}
		cond, toCommon := first.cond, first.succs[0] == common
		unlink(first, common)
		first.absorb(second)
		c := f.at(first, first.line)
		if i == 0 {
			first.cond = c.apply(ir.OpOr, c.holds(cond, toCommon), first.cond)
		} else {
			first.cond = c.apply(ir.OpAnd, c.holds(cond, !toCommon), first.cond)
		}
		return true
	}
	return false
}

func (f *function) cheap(b *block) bool {
	total := 0
	for _, v := range b.values {
		steps, _ := f.cost(v)
		if total += steps; !v.pure() || total > longestSpeculation {
			return false
		}
	}
	return true
}

// tidy simplifies values and branches until neither gives the other more to do.
func (f *function) tidy() {
	const rounds = 8
	for range rounds {
		f.rewrite(simplify)
		f.deadCode()
		if !f.simplifyBranches() && !f.hasNeedlessPhi() {
			return
		}
	}
	f.rewrite(simplify)
	f.deadCode()
}

func (f *function) hasNeedlessPhi() bool {
	return slices.ContainsFunc(f.blocks, func(b *block) bool {
		return slices.ContainsFunc(b.phis, func(phi *value) bool { return soleArgument(phi) != nil })
	})
}
