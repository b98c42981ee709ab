package ptx

import (
	"slices"

	"warplab/engine/ir"
)

// takes checks that the instruction has one of these numbers of operands.
func (l *lowerer) takes(counts ...int) {
	if n := len(l.in.operands); !slices.Contains(counts, n) {
		panic(l.errorf("%s takes %d operands, not %d", l.in, counts[0], n))
	}
}

func (l *lowerer) operand(i int) operand {
	if i >= len(l.in.operands) {
		panic(l.errorf("%s needs more operands", l.in))
	}
	return l.in.operands[i]
}

// source reads the i-th operand as t.
func (l *lowerer) source(i int, t ir.Type) ir.Operand { return l.read(l.operand(i), t) }

// sources reads the operands after the first, one for each type, and checks that there are no more.
func (l *lowerer) sources(ts ...ir.Type) []ir.Operand {
	l.takes(len(ts) + 1)
	values := make([]ir.Operand, len(ts))
	for i, t := range ts {
		values[i] = l.source(i+1, t)
	}
	return values
}

// uniform is sources for n operands of one type.
func (l *lowerer) uniform(n int, t ir.Type) []ir.Operand {
	return l.sources(slices.Repeat([]ir.Type{t}, n)...)
}

// read gives an operand's value in the class that holds t.
func (l *lowerer) read(o operand, t ir.Type) ir.Operand {
	switch {
	case o.kind == numberOperand:
		return ir.Imm(t, o.value.as(t))
	case o.kind == vectorOperand && len(o.items) == 1:
		return l.read(o.items[0], t)
	case o.kind != nameOperand:
		panic(l.errorf("%s needs a register or a number here", l.in))
	}
	sym := l.lookup(o.name)
	if sym == nil && t != ir.Pred {
		if x, ok := l.special(o); ok {
			return l.resize(x, t)
		}
		if f := l.unit.functions[o.name]; f != nil {
			return ir.Int(t, int64(f.id))
		}
	}
	if sym != nil && sym.kind != registerSymbol && t != ir.Pred {
		return l.addressValue(sym, o, t)
	}
	if sym == nil && l.lenient {
		return l.Reg(t)
	}
	if addend := o.value; addend.bits != 0 && !t.Float() && t != ir.Pred {
		o.value = constant{}
		return l.op(ir.OpAdd, registerType(t), l.read(o, t), ir.Imm(t, addend.bits))
	}
	x := l.register(o, t)
	switch {
	case x.Class == ir.Class64 && t.Class() == ir.Class32 && l.mixesWidths():
		return l.resize(x, t)
	case x.Class != t.Class(), o.not && t != ir.Pred:
		panic(l.mismatch(o, t))
	case o.not:
		return l.op(ir.OpNot, ir.Pred, x)
	}
	return x
}

// mixesWidths reports whether the instruction may use registers that are wider than its type.
func (l *lowerer) mixesWidths() bool {
	return slices.Contains([]string{"ld", "ldu", "st", "cvt"}, l.in.opcode)
}

func (l *lowerer) mismatch(o operand, t ir.Type) *ir.Error {
	return l.errorf("%s needs a .%s here, which %s cannot hold", l.in, t, o.name)
}

// resize cuts or zero-extends x to the class of t. Hardware pairs registers, so neither costs anything by itself.
func (l *lowerer) resize(x ir.Operand, t ir.Type) ir.Operand {
	switch {
	case x.Class == t.Class():
		return x
	case x.Kind == ir.KindImm:
		return ir.Imm(t, x.Bits)
	case x.Class == ir.Class64:
		return l.op(ir.OpLow, ir.U32, x)
	}
	return l.value(conversion(ir.U64, ir.U32, x))
}

// literal reads an operand that must be a constant.
func (l *lowerer) literal(i int) int {
	if o := l.operand(i); o.kind == numberOperand && !o.value.typ.Float() {
		return int(int32(o.value.bits))
	}
	panic(l.errorf("operand %d of %s must be a whole number", i+1, l.in))
}

// pair splits the first operand, which may be d or d|p.
func (l *lowerer) pair() []operand {
	if o := l.operand(0); o.kind == pairOperand {
		return o.items
	}
	return l.in.operands[:1]
}

// has takes a modifier, if the instruction has it.
func (l *lowerer) has(modifier string) bool {
	i := slices.Index(l.rest, modifier)
	if i >= 0 {
		l.rest = slices.Delete(l.rest, i, i+1)
	}
	return i >= 0
}

// choose takes the first modifier that is in the table.
func (l *lowerer) choose[T any](table map[string]T) (value T, found bool) {
	for _, m := range l.rest {
		if value, found = table[m]; found {
			l.has(m)
			break
		}
	}
	return value, found
}

// require is choose for a modifier that must be there.
func (l *lowerer) require[T any](table map[string]T, what string) T {
	value, found := l.choose(table)
	if !found && len(l.rest) > 0 {
		panic(l.errorf("%s is not supported: .%s is not %s that it can have here", l.in, l.rest[len(l.rest)-1], what))
	}
	if !found {
		panic(l.errorf("%s needs %s", l.in, what))
	}
	return value
}

// ignore takes modifiers that change nothing here.
func (l *lowerer) ignore(modifiers ...string) {
	l.rest = slices.DeleteFunc(l.rest, func(m string) bool { return slices.Contains(modifiers, m) })
}

// typ takes the next type. If some are given, it must be one of them.
func (l *lowerer) typ(allowed ...ir.Type) ir.Type {
	t := l.require(types, "a type")
	if len(allowed) > 0 && !slices.Contains(allowed, t) {
		panic(l.errorf("%s is not supported: the operation is not defined for this type", l.in))
	}
	return t
}

// number takes a type other than .pred.
func (l *lowerer) number() ir.Type {
	t := l.typ()
	if t == ir.Pred {
		panic(l.errorf("%s is not supported: the operation is not defined for predicates", l.in))
	}
	return t
}

var (
	wordTypes    = []ir.Type{ir.U32, ir.S32}
	longTypes    = []ir.Type{ir.U32, ir.S32, ir.U64, ir.S64}
	integerTypes = []ir.Type{ir.U16, ir.S16, ir.U32, ir.S32, ir.U64, ir.S64}
	floatTypes   = []ir.Type{ir.F16, ir.BF16, ir.F16x2, ir.BF16x2, ir.F32, ir.F64}
)
