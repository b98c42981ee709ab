package passes

import (
	"maps"
	"slices"

	"warplab/engine/ir"
)

// changes reports whether v may change what a load of the space sees.
func (v *value) changes(space ir.Space) bool {
	if v.op == ir.OpStore || v.op == ir.OpAtomic {
		if v.space == space || v.space == ir.Generic || space == ir.Generic {
			return true
		}
	}
	return space != ir.Constant && (v.orders() || v.op == ir.OpAtomic || v.op.Collective())
}

// shareLoads reuses a loaded value while nothing can have changed it. The repeated
// load stays as a ghost, so that a race still names its line.
func (f *function) shareLoads() {
	if f.kernel.Optimised {
		return
	}
	type loads = [ir.Generic + 1]map[expression]*value
	const mostInherited = 64
	atEnd := make([]loads, len(f.blocks))
	for _, b := range f.blocks {
		known := &atEnd[b.index]
		if len(b.preds) == 1 && b.preds[0].loop == b.loop {
			for space, inherited := range atEnd[b.preds[0].index] {
				if len(inherited) <= mostInherited {
					known[space] = maps.Clone(inherited)
				}
			}
		}
		for _, v := range b.values {
			if v.op != ir.OpLoad || !v.plainLoad() || v.guarded || len(v.parts) > 0 {
				for space := range known {
					if known[space] != nil && v.changes(ir.Space(space)) {
						known[space] = nil
					}
				}
				continue
			}
			key := v.expression()
			if known[v.space] == nil {
				known[v.space] = map[expression]*value{}
			}
			if v.forward = known[v.space][key]; v.forward == nil {
				known[v.space][key] = v
			}
		}
	}
	for _, b := range f.blocks {
		for i, v := range b.values {
			if v.forward != nil {
				b.values[i] = f.newValue(v.form, v.class, v.line, v.args...)
				b.values[i].block = b
			}
		}
	}
	f.resolve()
	f.deadCode()
}

// shareAddresses computes an address once, ahead of the branches that each compute it.
func (f *function) shareAddresses() {
	if f.kernel.Optimised {
		return
	}
	first := map[expression]*value{}
	moved := false
	for _, b := range f.dominance {
		for _, access := range b.values {
			if !access.op.Memory() || access.args[0].block != b || !access.args[0].pure() {
				continue
			}
			v := access.args[0]
			w := first[v.expression()]
			if w == nil || w.block.loop != b.loop {
				first[v.expression()] = v
				continue
			}
			// Both read the same arguments, so those are at hand where the two ways part.
			if to := commonDominator(w.block, b); to != w.block && to.loop == b.loop {
				to.add(w)
				moved = true
			}
		}
	}
	if moved {
		for _, b := range f.blocks {
			b.values = slices.DeleteFunc(b.values, func(v *value) bool { return v.block != b })
		}
		f.tidy()
	}
}

// mostHoisted bounds the registers that one loop's invariants may take.
const mostHoisted = 48

// hoist moves what does not change out of each loop.
func (f *function) hoist() {
	for _, l := range f.loops {
		steady := f.steadySpaces(l)
		loads := 0
		for _, b := range f.blocksOf(l) {
			if b.loop != l {
				continue
			}
			// A load or a check can fail, so it moves only if it is sure to run, and in order.
			certain := b == l.header
			b.values = slices.DeleteFunc(b.values, func(v *value) bool {
				moves := !slices.ContainsFunc(v.args, func(a *value) bool { return l.contains(a.block) })
				switch {
				case v.class == ir.ClassPred && f.kernel.Optimised: // there are too few predicates to hold them
					moves = false
				case v.pure():
					steps, _ := f.cost(v)
					moves = moves && (steps <= longestSpeculation || b.dominates(l.latch))
				case v.op == ir.OpCheck:
					moves = moves && certain
				case v.op == ir.OpLoad && v.plainLoad():
					if moves = moves && certain && steady[v.space] && loads < mostHoisted; moves {
						loads++
					}
				default:
					moves, certain = false, certain && v.op == ir.OpStore
				}
				if moves {
					l.preheader.add(v)
				}
				return moves
			})
		}
	}
	f.rewrite(simplify)
	f.deadCode()
}

// steadySpaces finds the spaces that keep their contents through a loop. A loop that
// could be waiting for another thread has none but constant memory.
func (f *function) steadySpaces(l *loop) (steady [ir.Generic + 1]bool) {
	steady[ir.Constant] = true
	if _, counted := l.counter(); !counted || f.kernel.Optimised || f.hasSideExit(l) {
		return steady
	}
	for space := range steady {
		steady[space] = !f.loopHas(l, func(v *value) bool { return v.changes(ir.Space(space)) })
	}
	return steady
}

func (f *function) loopHas(l *loop, match func(*value) bool) bool {
	return slices.ContainsFunc(f.blocksOf(l), func(b *block) bool { return slices.ContainsFunc(b.values, match) })
}

func (f *function) hasSideExit(l *loop) bool {
	return slices.ContainsFunc(f.blocksOf(l), func(b *block) bool {
		return b != l.latch && slices.ContainsFunc(b.succs, func(s *block) bool { return !l.contains(s) })
	})
}
