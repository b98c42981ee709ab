package passes

import (
	"math/bits"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
)

// neighbours names the accesses that lie in one aligned group of widestAccess bytes, or a smaller one.
type neighbours struct {
	op    ir.Op
	space ir.Space
	size  int
	base  *value
	first int32 // the offset of the group
	line  int32
}

// group is such accesses, by their place in it.
type group struct {
	key     neighbours
	members [4]*value
	order   []*value
}

// mergeAccesses joins accesses to consecutive words of shared, local or constant
// memory into vector ones, where the alignment is known.
func (f *function) mergeAccesses() {
	if f.gpu.CC < 20 {
		return
	}
	zeros := f.findAlignments()
	openAtEnd := make([][]*group, len(f.blocks))
	for _, b := range f.blocks {
		var open, all, inherited []*group
		if len(b.preds) == 1 {
			inherited = slices.Clone(openAtEnd[b.preds[0].index])
		}
		keys := map[neighbours]*group{}
		for _, v := range b.values {
			key, place, ok := f.neighboursOf(v, zeros)
			if v.op.Memory() || v.orders() || v.op.Collective() {
				ended := func(g *group) bool { return f.ends(g, v) }
				open, inherited = slices.DeleteFunc(open, ended), slices.DeleteFunc(inherited, ended)
			}
			if !ok {
				continue
			}
			if slices.ContainsFunc(inherited, func(g *group) bool { return g.brings(key, place) }) {
				v.flags |= ir.Free
				continue
			}
			g := keys[key]
			if g == nil || !slices.Contains(open, g) || g.members[place] != nil {
				const mostOpen = 64
				g = &group{key: key}
				keys[key], all, open = g, append(all, g), append(open[max(len(open)-mostOpen, 0):], g)
			}
			g.members[place], g.order = v, append(g.order, v)
		}
		f.mergeGroups(b, all)
		openAtEnd[b.index] = open
	}
	f.resolve()
	f.deadCode()
}

func (f *function) neighboursOf(v *value, zeros alignments) (key neighbours, place int, ok bool) {
	if v.op != ir.OpLoad && v.op != ir.OpStore || v.space == ir.Global || v.space == ir.Generic || v.flags != 0 || v.guarded || v.ghost {
		return key, 0, false
	}
	base, offset := f.locate(v)
	span, size := widestAccess, v.typ.Size()
	if base != nil {
		span = 1 << min(zeros.of(base), bits.TrailingZeros(widestAccess))
	}
	if v.space == ir.Constant || v.space == ir.Shared && f.gpu.BankRule == arch.BanksFermi { // whose 16-byte accesses always conflict
		span = min(span, 8)
	}
	if v.space == ir.Local {
		span = min(span, f.localAlignment(base))
	}
	within := int(offset) & (span - 1)
	key = neighbours{op: v.op, space: v.space, size: size, base: base, first: offset - int32(within)}
	if !f.kernel.Optimised && v.space == ir.Shared { // so that a race names the right line
		key.line = v.line
	}
	if size < 4 || size >= span || v.bytes() != size || within%size != 0 {
		return key, 0, false
	}
	return key, within / size, true
}

// locate gives an access's address as a register, or nil, and a constant.
func (f *function) locate(v *value) (base *value, offset int32) {
	switch o := v.args[0].operand; {
	case o.Class != ir.Class32:
	case o.Kind == ir.KindImm:
		return nil, int32(o.Bits) + v.offset
	case o.Kind == ir.KindAddress:
		return nil, int32(f.offsets[o.Index]) + int32(o.Bits) + v.offset
	}
	return v.args[0], v.offset
}

// ends reports whether the group's accesses cannot move across v.
func (f *function) ends(g *group, v *value) bool {
	first := g.order[0]
	if first.op == ir.OpLoad {
		return v.changes(first.space)
	}
	if v.op == ir.OpStore && v.space == first.space && !v.orders() {
		return slices.ContainsFunc(g.order, func(m *value) bool { return f.mayOverlap(m, v) })
	}
	return v.changes(first.space) || v.op.Memory() && (v.space == first.space || v.space == ir.Generic)
}

// mayOverlap compares two accesses to one space.
func (f *function) mayOverlap(a, b *value) bool {
	aBase, aOffset := f.locate(a)
	bBase, bOffset := f.locate(b)
	return aBase != bBase || int64(aOffset) < int64(bOffset)+int64(b.bytes()) && int64(bOffset) < int64(aOffset)+int64(a.bytes())
}

func (f *function) mergeGroups(b *block, groups []*group) {
	// A merged load comes before the first of its members, and a merged store before the last.
	sets := map[*value][]*value{}
	for _, g := range groups {
		for _, set := range g.sets() {
			order := slices.DeleteFunc(slices.Clone(g.order), func(v *value) bool { return !slices.Contains(set, v) })
			if set[0].op == ir.OpLoad {
				sets[order[0]] = set
			} else {
				sets[order[len(order)-1]] = set
			}
		}
	}
	if len(sets) == 0 {
		return
	}
	old, checks := b.values, b.ownChecks()
	b.values = make([]*value, 0, len(old))
	for _, v := range old {
		v.block = nil
	}
	for _, v := range old {
		switch set := sets[v]; {
		case set == nil:
		case v.op == ir.OpStore:
			b.add(f.mergeStores(set))
		default:
			for _, member := range set {
				for _, check := range checks[member] {
					b.pull(check, 8)
				}
			}
			b.add(f.mergeLoads(set))
		}
		if v.block == nil {
			b.add(v)
		}
	}
}

// brings reports whether the group has loaded the shared word next to the one at a place. ptxas
// fetches such a pair at once, even if the second is needed only after a branch. Here that load
// stays where it is, at no cost, so that the checker sees no read that the source lacks.
func (g *group) brings(key neighbours, place int) bool {
	return g.key == key && key.op == ir.OpLoad && key.space == ir.Shared && key.base == nil && key.size == 4 &&
		g.members[place] == nil && g.members[place^1] != nil
}

// sets gives the members that fill a vector.
func (g *group) sets() [][]*value {
	if !slices.Contains(g.members[:], nil) {
		return [][]*value{g.members[:]}
	}
	return slices.DeleteFunc([][]*value{g.members[:2], g.members[2:]}, func(set []*value) bool { return slices.Contains(set, nil) })
}

// pull adds a check that is still to come, with the arithmetic that it needs, if it needs nothing else.
func (b *block) pull(v *value, depth int) bool {
	if v.op == opConst || v.maker().block != nil {
		return true
	}
	if depth == 0 || !v.pure() && v.op != ir.OpCheck || slices.ContainsFunc(v.args, func(a *value) bool { return !b.pull(a, depth-1) }) {
		return false
	}
	b.add(v)
	return true
}

func (f *function) mergeLoads(set []*value) *value {
	first := set[0]
	load := f.newValue(first.form, first.class, first.line, first.args[0])
	first.forward = load
	for _, v := range set[1:] {
		v.forward = f.addPart(load, v.class)
	}
	return load
}

func (f *function) mergeStores(set []*value) *value {
	store := f.newValue(set[0].form, 0, set[0].line, set[0].args[0])
	store.void = true
	for _, v := range set {
		store.args, v.forward = append(store.args, v.args[1]), store
	}
	return store
}
