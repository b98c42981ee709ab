package passes

import (
	"slices"

	"warplab/engine/ir"
)

// The most instructions of an arm that ptxas predicates to save a branch. An if with an else has one less.
const (
	longestArm        = 8
	longestUniformArm = 6  // a branch that cannot split the warp is cheaper
	longestLoadingArm = 20 // its loads can then overlap others
)

// predicate replaces short branches with guarded instructions. Of nested branches, only the innermost goes.
func (f *function) predicate() {
	const sweeps = 2 // an inner branch that became a plain selection leaves no guard
	var varying []bool
	if slices.ContainsFunc(f.blocks, func(b *block) bool { return b.cond != nil }) {
		varying = f.findVarying()
	}
	varies := func(v *value) bool { return int(v.id) >= len(varying) || varying[v.maker().id] }
	for range sweeps {
		changed := false
		for _, b := range f.blocks {
			for f.predicateBranch(b, varies) {
				changed = true
			}
		}
		if !changed {
			return
		}
		f.resolve()
		f.analyse()
		f.deadCode()
	}
}

func (f *function) predicateBranch(b *block, varies func(*value) bool) bool {
	if b.cond == nil {
		return false
	}
	// ends are the blocks from which the two ways enter the join: an arm, or b itself.
	ends, targets := [2]*block{b, b}, [2]*block(b.succs)
	for i, s := range b.succs {
		if len(s.preds) == 1 && len(s.succs) == 1 && len(s.phis) == 0 && s.succs[0].index > s.index && s.loop == b.loop {
			ends[i], targets[i] = s, s.succs[0]
		}
	}
	join := targets[0]
	if join != targets[1] || join.index <= b.index || join.isHeader() {
		return false
	}
	if !f.worthPredicating(b, ends, join, varies(b.cond)) {
		return false
	}
	c := &cursor{function: f, block: b, line: b.line}
	cond := b.cond.current()
	for i, arm := range ends {
		if arm != b {
			b.guardAll(arm.values, cond, i == 1)
		}
	}
	merged := make([]*value, len(join.phis))
	for i, phi := range join.phis {
		merged[i] = c.mergeArms(cond, phi.along(ends[0]).current(), phi.along(ends[1]).current())
		merged[i].uses = max(merged[i].uses, phi.uses)
	}
	for _, end := range ends {
		join.dropPred(end)
		end.succs = nil
	}
	b.succs, b.cond = nil, nil
	link(b, join)
	for i, phi := range join.phis {
		phi.args = append(phi.args, merged[i])
	}
	if len(join.preds) == 1 {
		b.absorb(join)
	}
	return true
}

func (f *function) worthPredicating(b *block, ends [2]*block, join *block, varies bool) bool {
	var sizes [2]int
	loads := 0
	for i, arm := range ends {
		if arm == b {
			continue
		}
		for _, v := range arm.values {
			steps, _ := f.cost(v)
			sizes[i] += steps
			simple := v.op.Arithmetic() || v.op == ir.OpRead || v.op == ir.OpCheck || v.op.Memory() && v.op != ir.OpAtomic
			if !simple || v.guarded || v.convergent() || v.readsClock() || sizes[i] > longestLoadingArm || f.branchesInside(v) {
				return false
			}
			if v.waitsLong() {
				loads++
			}
		}
	}
	longest := longestUniformArm
	switch {
	case loads > 0 && b.overlapsLoads(join, loads):
		longest = longestLoadingArm
	case loads > 0 && len(join.phis) > 0: // a warp that skips the load then has no wait for it
		return false
	case varies:
		longest = longestArm
	}
	if sizes[0] > 0 && sizes[1] > 0 {
		longest--
	}
	return max(sizes[0], sizes[1]) <= longest
}

// waitsLong reports whether v is a load from beyond the SM that something needs.
func (v *value) waitsLong() bool { return v.slow() && !v.ghost }

// loadsGlobally reports whether there is a global or local load near the end of b.
func (b *block) loadsGlobally() bool {
	return slices.ContainsFunc(b.values[max(len(b.values)-lookahead, 0):], (*value).waitsLong)
}

// overlapsLoads reports whether the loads in the arms of b could be in flight together with others.
func (b *block) overlapsLoads(join *block, loads int) bool {
	if len(join.preds) > 2 { // what follows stays in a block of its own
		return b.loadsGlobally() && !b.cond.current().followsLoad(4)
	}
	return loads > 1 && b.loop != nil || b.loadsGlobally() || join.loadsGlobally() || slices.ContainsFunc(join.succs, func(s *block) bool {
		return len(s.preds) == 1 && len(s.succs) == 1 && s.loop == b.loop && s.loadsGlobally()
	})
}

func (v *value) followsLoad(depth int) bool {
	return v.maker().slow() || depth > 0 && v.op.Arithmetic() && slices.ContainsFunc(v.args, func(a *value) bool { return a.followsLoad(depth - 1) })
}

// guardAll appends values, to be skipped where cond equals skipWhen.
func (b *block) guardAll(values []*value, cond *value, skipWhen bool) {
	for _, v := range values {
		if !v.pure() || !v.free() {
			v.guardBy(cond, skipWhen)
		}
		b.add(v)
	}
}

// mergeArms picks each lane's value. That is free if a guarded instruction can
// write its result over the other value.
func (c *cursor) mergeArms(cond, yes, no *value) *value {
	if yes == no {
		return yes
	}
	what := form{op: ir.OpSelect, typ: typeOf(yes.class)}
	overwrites := func(v *value) bool {
		return v.undefined || v.block == c.block && (v.maker().guarded || v.op == ir.OpSelect && v.is(ir.Free))
	}
	if overwrites(yes) || overwrites(no) {
		what.flags = ir.Free
		inRegister := func(v *value) *value {
			if v.op == opConst && !v.undefined {
				return c.apply(ir.OpMov, v)
			}
			return v
		}
		yes, no = inRegister(yes), inRegister(no)
	}
	return c.make(what, yes.class, yes, no, cond)
}
