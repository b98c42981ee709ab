package passes

import (
	"math"
	"slices"

	"warplab/engine/ir"
)

// translator turns a block's code into values. A register is a variable only
// where its value crosses from one block to another.
type translator struct {
	cursor
	latest  []*value // by register
	written []*block // the block in which latest holds
	dirty   []int32  // the registers that this block has written
	shared  []bool   // some block reads it before writing it
	params  []*value
}

func (f *function) buildSSA() {
	regs := f.kernel.Regs
	f.variables = slices.Clone(regs)
	t := translator{
		function: f, block: f.blocks[0],
		latest: make([]*value, len(regs)), written: make([]*block, len(regs)), shared: make([]bool, len(regs)),
	}
	t.readParams()
	type write struct {
		block    *block
		register int32
		value    *value
	}
	var writes []write
	for _, b := range f.blocks {
		t.block, t.dirty = b, t.dirty[:0]
		for i := range b.code {
			t.translate(&b.code[i])
		}
		if len(b.succs) == 2 {
			b.cond = t.read(b.test)
		}
		for _, r := range t.dirty {
			writes = append(writes, write{b, r, t.latest[r]})
		}
		b.code, b.test = nil, ir.Operand{}
	}
	for _, w := range writes {
		if t.shared[w.register] {
			w.block.add(f.newValue(form{op: opSet, aux: w.register}, 0, 0, w.value))
		}
	}
	f.eliminateVariables()
}

// readParams reads a 64-bit parameter that is known to be small by its low half.
func (t *translator) readParams() {
	for i, p := range t.kernel.Params {
		o := ir.Operand{Kind: ir.KindParam, Class: p.Type.Class(), Index: int32(i)}
		v := t.constant(o)
		if o.Class == ir.Class64 && p.Bounded && p.Min >= math.MinInt32 && p.Max <= math.MaxInt32 {
			o.Class = ir.Class32
			v = t.extend(ir.S32, t.constant(o))
		}
		t.params = append(t.params, v)
	}
}

func (t *translator) read(o ir.Operand) *value {
	switch {
	case o.Kind == ir.KindParam && o.Class == t.params[o.Index].class:
		return t.params[o.Index]
	case o.Kind != ir.KindReg:
		return t.constant(o)
	case t.written[o.Index] == t.block:
		return t.latest[o.Index]
	}
	t.shared[o.Index] = true
	return t.block.add(t.newValue(form{op: opGet, aux: o.Index}, o.Class, 0))
}

func (t *translator) write(in *ir.Instr, dst ir.Operand, v *value) {
	if dst.Kind != ir.KindReg {
		return
	}
	if in.Guard.Valid() {
		yes, no := v, t.read(dst)
		if in.GuardNot {
			yes, no = no, yes
		}
		v = t.choose(t.read(in.Guard), yes, no)
	}
	if t.written[dst.Index] != t.block {
		t.dirty = append(t.dirty, dst.Index)
	}
	t.latest[dst.Index], t.written[dst.Index] = v, t.block
}

func (t *translator) translate(in *ir.Instr) {
	t.line = in.Line
	if in.Op == ir.OpMov {
		t.write(in, in.Dst[0], t.read(in.Src[0]))
		return
	}
	args := make([]*value, len(in.Src), len(in.Src)+1)
	for i, s := range in.Src {
		args[i] = t.read(s)
	}
	v := t.newValue(formOf(in), 0, in.Line, args...)
	if in.Op != ir.OpMadWide {
		v.flags &^= ir.NoWrap
	}
	if in.Guard.Valid() && !v.pure() {
		v.args, v.guarded, v.skipWhen = append(v.args, t.read(in.Guard)), true, in.GuardNot
	}
	v.void = len(in.Dst) == 0
	t.block.add(v)
	for i, d := range in.Dst {
		if i == 0 {
			v.class = d.Class
			t.write(in, d, v)
		} else {
			t.write(in, d, t.addPart(v, d.Class))
		}
	}
}

// eliminateVariables replaces every opGet and opSet, with phis where values meet.
func (f *function) eliminateVariables() {
	f.placePhis()
	held := make([]*value, len(f.variables))
	read := func(variable int32) *value {
		if held[variable] == nil {
			return f.undefined(f.variables[variable])
		}
		return held[variable]
	}
	type saved struct {
		variable int32
		value    *value
	}
	var log []saved
	f.walkDominance(func(b *block) func() {
		mark := len(log)
		b.each(func(v *value) {
			switch {
			case v.op == opGet:
				v.forward = read(v.aux)
			case v.op == opSet:
				log = append(log, saved{v.aux, held[v.aux]})
				held[v.aux], v.forward = v.args[0], v.args[0]
			case v.is(unfinished):
				log = append(log, saved{v.aux, held[v.aux]})
				held[v.aux] = v
			}
		})
		for _, s := range b.succs {
			for _, phi := range s.phis {
				if phi.is(unfinished) {
					phi.args[slices.Index(s.preds, b)] = read(phi.aux)
				}
			}
		}
		return func() {
			for _, s := range slices.Backward(log[mark:]) {
				held[s.variable] = s.value
			}
			log = log[:mark]
		}
	})
	for _, b := range f.blocks {
		for _, phi := range b.phis {
			phi.form = form{op: opPhi}
		}
	}
	f.variables = nil
	f.resolve()
}

// unfinished marks a phi of the variable aux, whose arguments are still to be found.
const unfinished ir.Flags = 1 << 15

// placePhis puts phis on the iterated dominance frontier of each variable's writes.
func (f *function) placePhis() {
	frontier := make([][]*block, len(f.blocks))
	writers := make([][]*block, len(f.variables))
	for _, b := range f.blocks {
		for _, p := range b.preds {
			for ; p != b.idom && !endsWith(frontier[p.index], b); p = p.idom {
				frontier[p.index] = append(frontier[p.index], b)
			}
		}
		for _, v := range b.values {
			if v.op == opSet && !endsWith(writers[v.aux], b) {
				writers[v.aux] = append(writers[v.aux], b)
			}
		}
	}
	placed := make([]int, len(f.blocks))
	for variable, work := range writers {
		for i := 0; i < len(work); i++ {
			for _, b := range frontier[work[i].index] {
				if placed[b.index] != variable+1 {
					placed[b.index] = variable + 1
					phi := f.newPhi(b, f.variables[variable], make([]*value, len(b.preds))...)
					phi.aux, phi.flags = int32(variable), unfinished
					work = append(work, b)
				}
			}
		}
	}
}

func endsWith[T comparable](list []T, last T) bool { return len(list) > 0 && list[len(list)-1] == last }
