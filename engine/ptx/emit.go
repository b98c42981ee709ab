package ptx

import (
	"warplab/engine/ir"
	"warplab/engine/lanes"
)

// One PTX instruction may become several of ours. Those that only feed the next
// go to fresh registers and run in every lane; the guard is on those that write
// the program's own registers or have an effect.

// emit adds an instruction under the current guard.
func (l *lowerer) emit(in ir.Instr) {
	if l.guard.Valid() {
		in.Guard, in.GuardNot = l.guard, l.not
	}
	l.add(in)
}

func (l *lowerer) add(in ir.Instr) {
	if in.Op.Arithmetic() && in.Op != ir.OpMov && !defined(&in) {
		panic(l.errorf("%s is not supported: the operation is not defined for this type", l.in))
	}
	l.spend(0)
	for _, d := range in.Dst {
		l.define(d, &in)
	}
	l.Emit(in)
}

// Place puts a label at the next instruction, and remembers where that is.
func (l *lowerer) Place(label ir.Label) {
	l.places[label] = len(l.Code)
	l.Builder.Place(label)
}

func defined(in *ir.Instr) bool {
	_, err := lanes.For(in)
	return err == nil
}

// value computes arithmetic, or reads a special register, into a fresh register.
func (l *lowerer) value(in ir.Instr) ir.Operand {
	d := l.Reg([...]ir.Type{ir.Class32: ir.U32, ir.Class64: ir.U64, ir.ClassPred: ir.Pred}[in.ResultClass()])
	in.Dst = []ir.Operand{d}
	l.add(in)
	return d
}

func operation(op ir.Op, t ir.Type, src ...ir.Operand) ir.Instr {
	return ir.Instr{Op: op, Type: t, Src: src}
}

func conversion(to, from ir.Type, x ir.Operand) ir.Instr {
	return ir.Instr{Op: ir.OpConvert, Type: to, From: from, Src: []ir.Operand{x}}
}

func comparison(how ir.Mode, t ir.Type, x, y ir.Operand) ir.Instr {
	return ir.Instr{Op: ir.OpCompare, Type: t, Mode: how, Src: []ir.Operand{x, y}}
}

func (l *lowerer) op(op ir.Op, t ir.Type, src ...ir.Operand) ir.Operand {
	return l.value(operation(op, t, src...))
}

func (l *lowerer) test(how ir.Mode, t ir.Type, x, y ir.Operand) ir.Operand {
	return l.value(comparison(how, t, x, y))
}

func u32(v int) ir.Operand { return ir.Int(ir.U32, int64(v)) }

// free makes what is emitted cost nothing, until the function that it returns is
// called. It is for work that hardware does inside another instruction.
func (l *lowerer) free() (restore func()) {
	flags := l.Flags
	l.Flags |= ir.Free
	return func() { l.Flags = flags }
}

// unguarded branches around whatever is emitted until the function that it returns is called.
func (l *lowerer) unguarded() (rejoin func()) {
	if !l.guard.Valid() {
		return func() {}
	}
	skip := l.NewLabel()
	l.JumpIf(l.guard, l.not, skip)
	l.guard = ir.Operand{}
	return func() { l.Place(skip) }
}

// result emits an instruction whose one result, of type t, goes to the first operand.
func (l *lowerer) result(t ir.Type, in ir.Instr) { l.write(l.operand(0), t, in) }

func (l *lowerer) write(to operand, t ir.Type, in ir.Instr) {
	d, finish := l.destination(to, t)
	in.Dst = []ir.Operand{d}
	l.emit(in)
	finish()
}

func (l *lowerer) move(to operand, t ir.Type, x ir.Operand) {
	l.write(to, t, operation(ir.OpMov, registerType(t), x))
}

// destination gives the register for a result of type t. Call finish after writing it:
// a load or a conversion may name a wider register, and then extends its result.
func (l *lowerer) destination(to operand, t ir.Type) (d ir.Operand, finish func()) {
	if to.sink() {
		return l.Reg(t), func() {}
	}
	named := l.register(to, t)
	switch {
	case named.Class == t.Class():
		return named, func() {}
	case named.Class != ir.Class64 || t == ir.Pred || !l.mixesWidths():
		panic(l.mismatch(to, t))
	}
	d = l.Reg(t)
	return d, func() {
		widen := conversion(ir.U64, ir.U32, d)
		if t.Signed() {
			widen = conversion(ir.S64, ir.S32, d)
		}
		widen.Dst = []ir.Operand{named}
		l.emit(widen)
	}
}

// results emits an instruction with a destination for each of to.
func (l *lowerer) results(to []operand, ts []ir.Type, in ir.Instr) {
	var finishes []func()
	for i, o := range to {
		d, finish := l.destination(o, ts[min(i, len(ts)-1)])
		in.Dst, finishes = append(in.Dst, d), append(finishes, finish)
	}
	l.emit(in)
	for _, finish := range finishes {
		finish()
	}
}

// registerType is the type in which a register holds t.
func registerType(t ir.Type) ir.Type {
	switch t {
	case ir.U8, ir.U16:
		return ir.U32
	case ir.S8, ir.S16:
		return ir.S32
	}
	return t
}

func unsigned(bytes int) ir.Type {
	return map[int]ir.Type{1: ir.U8, 2: ir.U16, 4: ir.U32, 8: ir.U64}[bytes]
}

// extend fills the top of a register that holds a short integer. Nothing else
// relies on those bits, so arithmetic that ignores them need not tidy them.
func (l *lowerer) extend(x ir.Operand, t ir.Type) ir.Operand {
	if registerType(t) == t {
		return x
	}
	if x.Kind == ir.KindImm {
		spare := 32 - 8*t.Size()
		if t.Signed() {
			return ir.Int(ir.S32, int64(int32(x.Bits<<spare)>>spare))
		}
		return ir.Imm(ir.U32, uint64(uint32(x.Bits<<spare)>>spare))
	}
	if l.unit.early() { // those GPUs had 16-bit registers
		defer l.free()()
	}
	return l.value(conversion(registerType(t), t, x))
}

// early reports whether the module is for compute capability 1.x.
func (u *unit) early() bool { return u.target > 0 && u.target < 20 }
