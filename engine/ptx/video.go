package ptx

import (
	"strings"

	"warplab/engine/ir"
)

// The video instructions work on bytes and halves of registers. Most GPUs build
// them from several ordinary instructions, as these functions do.

var videoOperations = map[string]ir.Op{
	"vadd": ir.OpAdd, "vsub": ir.OpSub, "vabsdiff": ir.OpAbs, "vmin": ir.OpMin, "vmax": ir.OpMax,
	"vshl": ir.OpShl, "vshr": ir.OpShr, "vset": ir.OpCompare, "vavrg": ir.OpMad,
}

// A videoForm is what the modifiers of a video instruction say.
type videoForm struct {
	op       ir.Op
	how      ir.Mode
	d, a, b  ir.Type
	saturate bool
}

func (l *lowerer) videoForm(name string) videoForm {
	f := videoForm{op: videoOperations[name], d: ir.U32}
	if f.op == ir.OpCompare {
		f.how = l.require(comparisons, "a comparison")
	} else {
		f.d = l.typ(wordTypes...)
	}
	f.a, f.b, f.saturate = l.typ(wordTypes...), l.typ(wordTypes...), l.has("sat")
	return f
}

// videoValue computes one result in t, which is wide enough never to overflow, for a field of so many bits.
func (l *lowerer) videoValue(f videoForm, t ir.Type, a, b ir.Operand, bits int) ir.Operand {
	var x ir.Operand
	switch f.op {
	case ir.OpAbs:
		x = l.op(ir.OpAbs, t, l.op(ir.OpSub, t, a, b))
	case ir.OpCompare:
		x = l.op(ir.OpSelect, t, ir.Int(t, 1), ir.Int(t, 0), l.test(f.how, t, a, b))
	case ir.OpMad: // the average, rounded away from zero
		x = l.op(ir.OpAdd, t, a, b)
		up := l.op(ir.OpSelect, t, ir.Int(t, 1), ir.Int(t, 0), l.test(ir.Ge, t, x, ir.Int(t, 0)))
		x = l.op(ir.OpShr, t, l.op(ir.OpAdd, t, x, up), u32(1))
	case ir.OpShl, ir.OpShr:
		count := []ir.Operand{l.resize(b, ir.U32)}
		l.wrapped(count)
		x = l.op(f.op, t, a, l.op(ir.OpMin, ir.U32, count[0], u32(32)))
	default:
		x = l.op(f.op, t, a, b)
	}
	if !f.saturate {
		return x
	}
	lowest, highest := int64(0), int64(1)<<bits-1
	if f.d.Signed() {
		lowest, highest = -1<<(bits-1), highest/2
	}
	return l.op(ir.OpMax, t, l.op(ir.OpMin, t, x, ir.Int(t, highest)), ir.Int(t, lowest))
}

// selector reads a suffix such as .b3 or .h10, and gives the operand without it.
func (l *lowerer) selector(o operand) (bare operand, bits int, indices []int) {
	bare, bare.component = o, ""
	if o.component == "" {
		return bare, 32, nil
	}
	bits = map[byte]int{'b': 8, 'h': 16}[o.component[0]]
	for i := len(o.component) - 1; i > 0; i-- {
		indices = append(indices, int(o.component[i]-'0'))
	}
	for _, index := range append(indices, 0) {
		if bits == 0 || len(indices) == 0 || index >= 64/bits {
			panic(l.errorf(".%s does not select bytes or halves", o.component))
		}
	}
	return bare, bits, indices
}

// video lowers the scalar forms.
func (l *lowerer) video() {
	f := l.videoForm(l.in.opcode)
	part := func(i int) (o operand, start, bits int) {
		o, bits, indices := l.selector(l.operand(i))
		if len(indices) > 0 {
			start = indices[0] * bits % 32
		}
		return o, start, bits
	}
	read := func(i int, t ir.Type) ir.Operand {
		o, start, bits := part(i)
		return l.value(conversion(ir.S64, t, l.field(l.read(o, t), t, start, bits)))
	}
	to, start, bits := part(0)
	x := l.videoValue(f, ir.S64, read(1, f.a), read(2, f.b), bits)
	if second, found := l.choose(map[string]ir.Op{"add": ir.OpAdd, "min": ir.OpMin, "max": ir.OpMax}); found {
		x = l.op(second, ir.S64, x, l.value(conversion(ir.S64, f.d, l.source(3, f.d))))
	}
	if x = l.resize(x, ir.U32); bits < 32 {
		x = l.mergeField(l.source(3, ir.U32), x, start, bits)
	}
	l.move(to, ir.U32, x)
}

func (l *lowerer) mergeField(into, x ir.Operand, start, bits int) ir.Operand {
	merged := operation(ir.OpLop3, ir.U32, u32((1<<bits-1)<<start), l.op(ir.OpShl, ir.U32, x, u32(start)), into)
	merged.Aux = 0xca // a ? b : c
	return l.value(merged)
}

// videoSIMD lowers the forms that work on two halves or four bytes at once.
func (l *lowerer) videoSIMD() {
	name := strings.TrimRight(l.in.opcode, "24")
	n := int(l.in.opcode[len(name)] - '0')
	f, bits, accumulate := l.videoForm(name), 32/n, l.has("add")
	l.takes(4)
	// selected gives an operand's fields, by default n of them in order from first.
	selected := func(i, first int) (operand, []int) {
		o, width, indices := l.selector(l.operand(i))
		if indices == nil {
			return o, []int{first, first + 1, first + 2, first + 3}[:n]
		}
		if width != bits || i > 0 && len(indices) != n {
			panic(l.errorf(".%s does not fit %s", l.operand(i).component, l.in))
		}
		return o, indices
	}
	to, written := selected(0, 0)
	a, fromA := selected(1, 0)
	b, fromB := selected(2, n)
	pool, x := [2]ir.Operand{l.read(a, ir.U32), l.read(b, ir.U32)}, l.source(3, ir.U32)
	restore := func() {}
	if l.in.opcode == "vabsdiff4" { // the one that every GPU since Kepler has
		restore = l.free()
	}
	for _, i := range written {
		i %= n
		value := l.videoValue(f, ir.S32, l.field(pool[fromA[i]/n], f.a, fromA[i]%n*bits, bits), l.field(pool[fromB[i]/n], f.b, fromB[i]%n*bits, bits), bits)
		if accumulate {
			x = l.op(ir.OpAdd, ir.U32, x, value)
		} else {
			x = l.mergeField(x, value, i*bits, bits)
		}
	}
	l.Code[len(l.Code)-1].Flags &^= ir.Free
	restore()
	l.move(to, ir.U32, x)
}
