package passes

import (
	"slices"

	"warplab/engine/ir"
)

// The most words of local memory that ptxas keeps in registers though an index varies.
const mostIndexedWords = 64

// promoteIndexedLocals keeps a PTX kernel's local memory in registers even where an index varies,
// by comparing the index with that of every word. ptxas does so if that no more than doubles the work.
func (f *function) promoteIndexedLocals() {
	isLocal := func(v ir.Variable) bool { return v.Space == ir.Local }
	frame := slices.IndexFunc(f.kernel.Variables, isLocal)
	if !f.kernel.Optimised || frame < 0 || slices.ContainsFunc(f.kernel.Variables[frame+1:], isLocal) {
		return
	}
	size := f.kernel.Variables[frame].Bytes
	if size%4 != 0 || size > 4*mostIndexedWords || !f.onlyIndexesWords(size) || !f.worthComparing(size/4) {
		return
	}
	name := int32(len(f.program.Texts))
	f.program.Texts = append(slices.Clip(f.program.Texts), f.kernel.Variables[frame].Name)
	f.promote(func(p promoter, v *value) *value {
		base, offset := f.locate(v)
		if base == nil {
			return p.replace(v, cell{int32(frame), offset})
		}
		word := p.extend(ir.U32, p.shift(ir.OpShr, ir.U32, p.by(ir.OpAdd, base, int64(offset)), 2))
		p.make(form{op: ir.OpCheck, typ: ir.S64, flags: ir.Free, aux: name}, 0, word, p.number(ir.Class64, int64(size/4))).void = true
		var loaded *value
		for at := int32(0); int(at) < size; at += 4 {
			here, chosen := cell{int32(frame), at}, p.compare(ir.Eq, ir.S32, base, p.number(ir.Class32, int64(at-offset)))
			switch {
			case v.op == ir.OpStore:
				p.write(here, v.args[1], chosen)
				loaded = p.truth(true)
			case loaded == nil:
				loaded = p.read(here, v.typ, chosen)
			default:
				loaded = p.choose(chosen, p.read(here, v.typ, chosen), loaded)
			}
		}
		return loaded
	})
}

// onlyIndexesWords reports whether each access that may reach local memory is to
// constant words within size, or to one word by an index rather than by a stepped pointer.
func (f *function) onlyIndexesWords(size int) bool {
	zeros, only, indexed := f.findAlignments(), true, false
	f.each(func(v *value) {
		if v.op.Memory() && v.space == ir.Generic {
			only = false
		}
		if !v.op.Memory() || v.space != ir.Local {
			return
		}
		base, offset := f.locate(v)
		only = only && v.op != ir.OpAtomic && v.typ.Size() == 4 && v.flags == 0 && !v.guarded && offset%4 == 0
		if base == nil {
			only = only && offset >= 0 && int(offset)%v.bytes() == 0 && int(offset)+v.bytes() <= size
		} else {
			only, indexed = only && v.bytes() == 4 && base.op != opPhi && zeros.of(base) >= 2, true
		}
	})
	return only && indexed
}

// worthComparing weighs a comparison with each of so many words, at every varying index, against the kernel's own work.
func (f *function) worthComparing(words int) bool {
	balance := 0
	for _, b := range f.blocks {
		work := f.measure([]*block{b}).weight + loopControl
		for _, v := range b.values {
			if v.op.Memory() && v.space == ir.Local && v.args[0].op != opConst {
				work -= words
			}
		}
		balance += work * b.frequency()
	}
	return balance >= 0
}
