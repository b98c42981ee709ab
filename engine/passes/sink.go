package passes

import "slices"

// crowd is how many values, all made ahead of the branch that needs them, are worth sinking in PTX.
const crowd = 24

// sink moves arithmetic down into the branch that needs it.
func (f *function) sink() {
	if f.irreducible {
		return
	}
	// needed is the last block that dominates all of a value's uses.
	needed := make([]*block, f.count)
	use := func(v *value, b *block) {
		if v.block != nil && needed[v.id] != v.block {
			needed[v.id] = commonDominator(needed[v.id], b)
		}
	}
	for _, b := range f.blocks {
		for _, phi := range b.phis {
			for i, a := range phi.args {
				use(a, b.preds[i])
			}
		}
	}
	arrivals := make([][]*value, len(f.blocks))
	for _, b := range slices.Backward(f.blocks) {
		if b.cond != nil {
			use(b.cond, b)
		}
		for _, v := range slices.Backward(b.values) {
			to := b
			// Only into the next branch: further on, the arguments would stay alive for too long.
			for s := needed[v.id]; v.pure() && s != nil && s != b; s = s.idom {
				if s.loop == b.loop && len(s.preds) == 1 && s.idom.cond != nil {
					to = s
				}
			}
			if v.block = to; to != b {
				arrivals[to.index] = append(arrivals[to.index], v)
			}
			for _, a := range v.args {
				use(a, to)
			}
		}
	}
	crowded := slices.ContainsFunc(arrivals, func(values []*value) bool { return len(values) > crowd })
	for _, b := range f.blocks {
		if f.kernel.Optimised && !crowded {
			for _, v := range b.values {
				v.block = b
			}
			continue
		}
		slices.Reverse(arrivals[b.index])
		b.values = append(arrivals[b.index], slices.DeleteFunc(b.values, func(v *value) bool { return v.block != b })...)
		if len(arrivals[b.index]) > crowd {
			b.values = justInTime(b.values)
		}
	}
}

// justInTime puts arithmetic off until something else needs it, so that few results are alive at once.
func justInTime(values []*value) (ordered []*value) {
	waiting := map[*value]bool{}
	var place func(v *value)
	place = func(v *value) {
		delete(waiting, v)
		for _, a := range v.args {
			if waiting[a] {
				place(a)
			}
		}
		ordered = append(ordered, v)
	}
	for _, v := range values {
		if waiting[v] = v.pure() && len(v.parts) == 0 && v.maker() == v; !waiting[v] {
			place(v)
		}
	}
	for _, v := range values {
		if waiting[v] {
			place(v)
		}
	}
	return ordered
}
