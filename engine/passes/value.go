package passes

import (
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/isa"
)

// sources are the arguments without the guard.
func (v *value) sources() []*value {
	if v.guarded {
		return v.args[:len(v.args)-1]
	}
	return v.args
}

func (v *value) guard() *value { return v.args[len(v.args)-1] }

func (v *value) guardBy(cond *value, skipWhen bool) {
	v.args, v.guarded, v.skipWhen = append(slices.Clip(v.args), cond), true, skipWhen
}

// maker is the instruction that gives v.
func (v *value) maker() *value {
	if v.op == opPart {
		return v.args[0]
	}
	return v
}

// pure reports whether v depends on its arguments and its thread alone, so that
// it can be computed anywhere.
func (v *value) pure() bool {
	return !v.guarded && (v.op.Arithmetic() || v.op == ir.OpRead && v.mode < ir.ActiveMask)
}

// plainLoad reports whether v reads memory with no promise about order.
func (v *value) plainLoad() bool {
	return (v.op == ir.OpLoad || v.op == ir.OpTexture) && !v.is(ir.Volatile|ir.Acquire)
}

// orders reports whether no memory access may move across v.
func (v *value) orders() bool {
	switch v.op {
	case ir.OpFence, ir.OpSyncWarp, ir.OpBarrier, ir.OpGridSync, ir.OpSleep, ir.OpTrap, ir.OpPrint:
		return true
	}
	return v.readsClock() || v.op.Memory() && v.is(ir.Volatile|ir.Acquire|ir.Release)
}

func (v *value) readsClock() bool { return v.op == ir.OpRead && v.mode >= ir.Clock }

// convergent reports whether it matters which lanes reach v together.
func (f form) convergent() bool {
	return f.op.Collective() || f.op == ir.OpBarrier || f.op == ir.OpGridSync || f.op == ir.OpRead && f.mode == ir.ActiveMask
}

// slow reports whether v's result comes from beyond the SM.
func (v *value) slow() bool {
	return v.op.Memory() && !v.void && v.space != ir.Shared && v.space != ir.Constant
}

// free reports whether v takes no issue slot.
func (v *value) free() bool { return v.ghost || v.is(ir.Free) }

// integer reports whether v is unguarded, wrapping integer arithmetic with the operation op.
func (v *value) integer(op ir.Op) bool {
	return v.op == op && !v.guarded && !v.typ.Float() && v.typ != ir.Pred && !v.is(ir.Saturate)
}

// immediate gives a constant's value, extended by its sign.
func (v *value) immediate() (int64, bool) {
	if v.operand.Kind != ir.KindImm {
		return 0, false
	}
	return wrap(v.class, int64(v.operand.Bits)), true
}

func (v *value) equals(n int64) bool {
	m, ok := v.immediate()
	return ok && m == n
}

// withImmediate matches the integer operation op on a value and a number.
func (v *value) withImmediate(op ir.Op) (x *value, n int64, ok bool) {
	if !v.integer(op) {
		return nil, 0, false
	}
	n, ok = v.args[1].immediate()
	return v.args[0], n, ok
}

// scaled matches a multiplication by a number, or the shift that stands for one.
func (v *value) scaled() (x *value, factor int64, ok bool) {
	if x, n, ok := v.withImmediate(ir.OpShl); ok && n >= 0 && n < width(v.class) {
		return x, wrap(v.class, 1<<n), true
	}
	return v.withImmediate(ir.OpMul)
}

// extends reports whether v widens a 32-bit integer of the type from to 64 bits.
func (v *value) extends(from ir.Type) bool {
	return v.integer(ir.OpConvert) && v.from == from && v.class == ir.Class64
}

func (v *value) extension() bool { return v.extends(ir.S32) || v.extends(ir.U32) }

func width(c ir.Class) int64 { return 32 * int64(c.Slots()) }

// wrap cuts n to a register's width.
func wrap(c ir.Class, n int64) int64 {
	if c == ir.Class64 {
		return n
	}
	return int64(int32(n))
}

// cost gives v's machine instructions and the cycles to its result, memory aside.
func (f *function) cost(v *value) (steps, cycles int) {
	if v.free() {
		return 0, 0
	}
	var operand [1]ir.Operand
	in := v.outline(&operand)
	return isa.Cost(f.gpu, &in)
}

// unit is where v's first step runs.
func (f *function) unit(v *value) arch.Unit {
	var operand [1]ir.Operand
	in := v.outline(&operand)
	return isa.Steps(f.gpu, &in)[0].Unit
}

// outline is as much of v's instruction as its cost depends on.
func (v *value) outline(first *[1]ir.Operand) ir.Instr {
	in := v.instr()
	if len(v.args) > 0 {
		first[0] = v.args[0].register()
	}
	if in.Src = first[:]; !v.void {
		in.Dst = first[:]
	}
	return in
}
