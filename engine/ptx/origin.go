package ptx

import "warplab/engine/ir"

// Some instructions need to know while lowering what a register points to: a
// format string, a texture, a field of a parameter. Compilers write each such
// register once, so it is enough to follow copies and constant offsets.

// An origin is a parameter, a variable's address or a constant, plus an offset.
type origin struct {
	root   ir.Operand
	offset uint64
	writes int
	// relied says that lowering has acted on this origin.
	relied bool
	via    []int32 // the register that it was copied from
	name   register
}

// origins is indexed by register.
type origins []origin

// A register names one of the program's registers in a way that outlives one attempt at lowering.
type register struct {
	declaration *declaration
	name        string
}

func (l *lowerer) originOf(r ir.Operand) *origin {
	for len(l.origins) < len(l.Regs) {
		l.origins = append(l.origins, origin{})
	}
	return &l.origins[r.Index]
}

// define notes that an instruction writes d.
func (l *lowerer) define(d ir.Operand, in *ir.Instr) {
	o := l.originOf(d)
	if o.writes++; o.writes > 1 || l.facts.reassigned[o.name] {
		if o.relied && o.name.declaration != nil {
			l.facts.learn(l.facts.reassigned, o.name)
		}
		o.root = ir.Operand{}
		return
	}
	switch {
	case in.Op == ir.OpAdd && in.Src[1].Kind == ir.KindImm && !in.Type.Float():
		o.offset = in.Src[1].Bits
	case in.Op == ir.OpConvert && in.Type == ir.U64 && in.From == ir.U32:
	case in.Op != ir.OpMov && in.Op != ir.OpLow:
		return
	}
	if o.root = in.Src[0]; o.root.Kind == ir.KindReg {
		from := l.originOf(o.root)
		o.via, o.root, o.offset = []int32{o.root.Index}, from.root, o.offset+from.offset
	}
}

// trace gives what x is known to hold, as a root that is no register and the
// low 32 bits of an offset, or else an invalid root.
func (l *lowerer) trace(x ir.Operand) (root ir.Operand, offset int) {
	var sum uint64
	if x.Kind == ir.KindReg {
		o := l.originOf(x)
		for step := o; o.root.Valid() && !step.relied; step = &l.origins[step.via[0]] {
			step.relied = true
			if step.writes > 1 && step.name.declaration != nil {
				l.facts.learn(l.facts.reassigned, step.name)
			}
			if step.via == nil {
				break
			}
		}
		x, sum = o.root, o.offset
	}
	return x, int(int32(sum + x.Bits))
}
