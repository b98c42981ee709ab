package ptx

import (
	"strings"

	"warplab/engine/ir"
)

// specials holds the special registers whose names are not simply those of a Mode.
var specials = map[string]ir.Operand{
	"%nwarpid": u32(64), "%gridid": ir.Int(ir.U64, 1),
	"%tid.w": u32(0), "%ntid.w": u32(0), "%ctaid.w": u32(0), "%nctaid.w": u32(0),
}

// special reads a special register, if the operand names one.
func (l *lowerer) special(o operand) (ir.Operand, bool) {
	if o.name[0] != '%' {
		return ir.Operand{}, false
	}
	name := strings.TrimSuffix(o.name+"."+o.component, ".")
	for mode := ir.BlockDimX; mode <= ir.Nanoseconds; mode++ {
		if name[1:] == mode.String() {
			return l.readSpecial(mode), true
		}
	}
	switch name {
	case "%clock_hi":
		return l.op(ir.OpHigh, ir.U32, l.readSpecial(ir.Clock64)), true
	case "%globaltimer_lo":
		return l.op(ir.OpLow, ir.U32, l.readSpecial(ir.Nanoseconds)), true
	case "%globaltimer_hi":
		return l.op(ir.OpHigh, ir.U32, l.readSpecial(ir.Nanoseconds)), true
	case "%envreg1":
		return l.op(ir.OpHigh, ir.U32, l.lent("grid barrier", ir.Global, 8)), true
	case "%envreg2":
		return l.op(ir.OpLow, ir.U32, l.lent("grid barrier", ir.Global, 8)), true
	case "%reserved_smem_offset_1":
		return l.lent("tile scratch", ir.Shared, 512), true
	}
	if strings.Contains(name, "cluster") && !l.lenient {
		panic(l.errorf("%s is not supported: %s", name, clusters))
	}
	for _, prefix := range []string{"%pm", "%envreg", "%reserved_smem", "%total_smem", "%aggr_smem", "%current_graph"} {
		if strings.HasPrefix(name, prefix) && !l.lenient {
			panic(l.errorf("the special register %s is not supported", name))
		}
	}
	x, ok := specials[name]
	return x, ok
}

func (l *lowerer) readSpecial(mode ir.Mode) ir.Operand {
	switch {
	case mode <= ir.DynamicShared:
		return ir.Launch(mode)
	case mode >= ir.Clock64:
		return l.value(ir.Instr{Op: ir.OpRead, Type: ir.U64, Mode: mode})
	}
	return l.value(ir.Instr{Op: ir.OpRead, Type: ir.U32, Mode: mode})
}

// lent gives memory that the driver lends to cooperative groups, through special registers.
func (l *lowerer) lent(name string, space ir.Space, bytes int) ir.Operand {
	if !l.loans[space].Valid() {
		v := ir.Variable{Name: name, Element: ir.U32, Space: space, Bytes: bytes, Align: 8}
		if space == ir.Global {
			v.Data = make([]byte, bytes)
		}
		l.loans[space] = l.Variable(v)
	}
	return l.loans[space]
}
