package passes

import (
	"slices"

	"warplab/engine/ir"
)

// promoteLocals keeps in registers each local array whose indices are all constants.
// Beside each element goes a flag, 1 until it is written, that only a check reads.
func (f *function) promoteLocals() {
	type cell struct {
		variable, offset int32
	}
	promotable := f.unescapedLocals()
	cellOf := func(v *value, i int) (cell, bool) {
		if !v.op.Memory() || v.space != ir.Local {
			return cell{}, false
		}
		o := v.args[0].operand
		return cell{o.Index, int32(o.Bits) + v.offset + int32(i*v.typ.Size())}, o.Kind == ir.KindAddress && promotable[o.Index]
	}
	if !slices.Contains(promotable, true) {
		return
	}
	registers := map[cell]int32{}
	variable := func(v *value, i int) int32 {
		at, _ := cellOf(v, i)
		if _, ok := registers[at]; !ok {
			registers[at], f.variables = int32(len(f.variables)), append(f.variables, v.typ.Class(), ir.Class32)
		}
		return registers[at]
	}
	f.rewrite(func(c *cursor, v *value) *value {
		if _, ok := cellOf(v, 0); !ok {
			return nil
		}
		if v.op == ir.OpStore {
			for i, x := range v.args[1:] {
				c.make(form{op: opSet, aux: variable(v, i)}, 0, x)
				c.make(form{op: opSet, aux: variable(v, i) + 1}, 0, c.number(ir.Class32, 0))
			}
			return c.truth(true)
		}
		read := func(i int) *value {
			at, _ := cellOf(v, i)
			unset := c.make(form{op: opGet, aux: variable(v, i) + 1}, ir.Class32)
			check := form{op: ir.OpCheck, typ: ir.S32, space: ir.Local, flags: ir.Free, aux: at.variable, offset: at.offset}
			c.make(check, 0, unset, c.number(ir.Class32, 1)).void = true
			x := c.make(form{op: opGet, aux: variable(v, i)}, v.class)
			if v.typ.Size() < 4 {
				x = c.make(form{op: ir.OpConvert, typ: ir.S32, from: storedAs(v.typ)}, ir.Class32, x)
			}
			return x
		}
		for i, part := range v.parts {
			part.forward = read(i + 1)
		}
		return read(0)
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
