package passes

import (
	"slices"

	"warplab/engine/ir"
)

// cell is an element of a local array.
type cell struct {
	variable, offset int32
}

// promoter keeps cells in registers. Beside each goes a flag, 1 until it is written, that only a check reads.
type promoter struct {
	*cursor
	registers map[cell]int32
}

// promoteLocals keeps in registers each local array whose indices are all constants.
func (f *function) promoteLocals() {
	promotable := f.unescapedLocals()
	if !slices.Contains(promotable, true) {
		return
	}
	f.promote(func(p promoter, v *value) *value {
		o := v.args[0].operand
		if o.Kind != ir.KindAddress || !promotable[o.Index] {
			return nil
		}
		return p.replace(v, cell{o.Index, int32(o.Bits) + v.offset})
	})
}

// promote applies a rule to each local access.
func (f *function) promote(replace func(promoter, *value) *value) {
	registers := map[cell]int32{}
	f.rewrite(func(c *cursor, v *value) *value {
		if !v.op.Memory() || v.space != ir.Local {
			return nil
		}
		return replace(promoter{c, registers}, v)
	})
	entry := f.blocks[0]
	body := entry.values
	entry.values = nil
	for flag := int32(1); int(flag) < len(f.variables); flag += 2 {
		entry.add(f.newValue(form{op: opSet, aux: flag}, 0, 0, f.number(ir.Class32, 1)))
	}
	entry.values = append(entry.values, body...)
	f.eliminateVariables()
	f.deadCode()
	f.tidy()
	for _, b := range f.blocks {
		b.values = slices.DeleteFunc(b.values, func(v *value) bool {
			return v.op == ir.OpCheck && v.space == ir.Local && v.args[0] == f.number(ir.Class32, 0)
		})
	}
}

// replace does the access v on the registers of the cells from first on.
func (p promoter) replace(v *value, first cell) *value {
	at := func(i int) cell { return cell{first.variable, first.offset + int32(i*v.typ.Size())} }
	if v.op == ir.OpStore {
		for i, x := range v.args[1:] {
			p.write(at(i), x, nil)
		}
		return p.truth(true)
	}
	for i, part := range v.parts {
		part.forward = p.read(at(i+1), v.typ, nil)
	}
	return p.read(first, v.typ, nil)
}

func (p promoter) register(at cell, class ir.Class) int32 {
	if _, ok := p.registers[at]; !ok {
		p.registers[at], p.variables = int32(len(p.variables)), append(p.variables, class, ir.Class32)
	}
	return p.registers[at]
}

// write sets a cell in the lanes where a condition holds, or in all if that is nil.
func (p promoter) write(at cell, x, where *value) {
	register := p.register(at, x.class)
	for i, x := range [...]*value{x, p.number(ir.Class32, 0)} {
		if where != nil {
			x = p.choose(where, x, p.make(form{op: opGet, aux: register + int32(i)}, x.class))
		}
		p.make(form{op: opSet, aux: register + int32(i)}, 0, x)
	}
}

// read gives a cell's value, and checks that it has one where a condition holds, or everywhere if that is nil.
func (p promoter) read(at cell, t ir.Type, where *value) *value {
	register := p.register(at, t.Class())
	unset := p.make(form{op: opGet, aux: register + 1}, ir.Class32)
	if where != nil {
		unset = p.choose(where, unset, p.number(ir.Class32, 0))
	}
	check := form{op: ir.OpCheck, typ: ir.S32, space: ir.Local, flags: ir.Free, aux: at.variable, offset: at.offset}
	p.make(check, 0, unset, p.number(ir.Class32, 1)).void = true
	x := p.make(form{op: opGet, aux: register}, t.Class())
	if t.Size() < 4 {
		x = p.make(form{op: ir.OpConvert, typ: ir.S32, from: storedAs(t)}, ir.Class32, x)
	}
	return x
}

// storedAs is the integer type whose loads extend as those of t do.
func storedAs(t ir.Type) ir.Type {
	if t == ir.F16 || t == ir.BF16 {
		return ir.U16
	}
	return t
}

// unescapedLocals finds the local variables that are only loaded and stored in
// elements of one size, at constant places inside them.
func (f *function) unescapedLocals() []bool {
	variables := f.kernel.Variables
	sizes, escaped := make([]int, len(variables)), make([]bool, len(variables))
	f.each(func(v *value) {
		for i, a := range v.args {
			if a.operand.Kind != ir.KindAddress || variables[a.operand.Index].Space != ir.Local {
				continue
			}
			n := a.operand.Index
			if i > 0 || v.op != ir.OpLoad && v.op != ir.OpStore || v.space != ir.Local || v.guarded || v.is(ir.Volatile) {
				escaped[n] = true
				continue
			}
			size, at := v.typ.Size(), int(int32(a.operand.Bits)+v.offset)
			if sizes[n] != 0 && sizes[n] != size || at < 0 || at%size != 0 || at+v.bytes() > variables[n].Bytes {
				escaped[n] = true
			}
			sizes[n] = size
		}
	})
	unescaped := make([]bool, len(variables))
	for n := range unescaped {
		unescaped[n] = !escaped[n] && sizes[n] > 0
	}
	return unescaped
}

// bytes is how much each lane of a memory access reads or writes.
func (v *value) bytes() int {
	if v.op == ir.OpStore {
		return v.typ.Size() * (len(v.sources()) - 1)
	}
	return v.typ.Size() * (1 + len(v.parts))
}
