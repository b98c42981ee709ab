package ptx

import (
	"math"

	"warplab/engine/ir"
)

// A place is where a memory instruction reaches.
type place struct {
	space  ir.Space
	base   ir.Operand
	offset int32
}

func (p place) access(op ir.Op, t ir.Type, values ...ir.Operand) ir.Instr {
	return ir.Instr{Op: op, Type: t, Space: p.space, Offset: p.offset, Src: append([]ir.Operand{p.base}, values...)}
}

func (p place) plus(bytes int) place {
	p.offset += int32(bytes)
	return p
}

func addressType(space ir.Space) ir.Type {
	if space == ir.Global || space == ir.Generic {
		return ir.U64
	}
	return ir.U32
}

// space takes a memory instruction's state space.
func (l *lowerer) space() ir.Space {
	if space, named := l.choose(spaces); named {
		return space
	}
	return ir.Generic
}

// inner gives what is inside an address's brackets.
func (l *lowerer) inner(o operand) operand {
	if o.indexed {
		return o
	}
	if o.kind != addressOperand || len(o.items) != 1 || o.items[0].kind > numberOperand {
		panic(l.errorf("%s needs an address in square brackets", l.in))
	}
	return o.items[0]
}

func (l *lowerer) displacement(o operand) int32 {
	n := int64(o.value.bits)
	if o.value.typ.Float() || n < math.MinInt32 || n > math.MaxUint32 {
		panic(l.errorf("the offset of an address must be a 32-bit integer"))
	}
	return int32(n)
}

// place reads an address in a space.
func (l *lowerer) place(o operand, space ir.Space) place {
	o = l.inner(o)
	if o.kind == numberOperand {
		return place{space: space, base: ir.Imm(addressType(space), o.value.bits)}
	}
	p := place{space: space, offset: l.displacement(o)}
	sym := l.lookup(o.name)
	if sym != nil && sym.kind == variableSymbol {
		if own := spaces[sym.declaration.space]; space != own && space != ir.Generic {
			panic(l.errorf("%s is in %s memory, not %s", o.name, own, space))
		}
		p.space, p.base = spaces[sym.declaration.space], l.element(l.addressOf(sym), sym.declaration, o)
		return p
	}
	if sym == nil && l.lenient {
		p.base = l.Reg(addressType(space))
		return p
	}
	o.value = constant{}
	p.base = l.pointer(o, space)
	return p
}

func (l *lowerer) displaced(address ir.Operand, bytes uint64) ir.Operand {
	if address.Kind == ir.KindReg {
		return l.op(ir.OpAdd, ir.U32, address, ir.Imm(ir.U32, bytes))
	}
	address.Bits = ir.Imm(storedAs(address), address.Bits+bytes).Bits
	return address
}

// element applies the index of name[index] to a variable's address.
func (l *lowerer) element(address ir.Operand, d *declaration, o operand) ir.Operand {
	if !o.indexed {
		return address
	}
	t, size, index := addressType(spaces[d.space]), d.typ.Size()*d.vector, o.items[0]
	address = l.displaced(address, index.value.bits*uint64(size))
	if index.kind == numberOperand {
		return address
	}
	index.value = constant{}
	return l.op(ir.OpMad, t, l.resize(l.integerRegister(index), t), ir.Int(t, int64(size)), address)
}

func (l *lowerer) integerRegister(o operand) ir.Operand {
	x := l.register(o, ir.U64)
	if x.Class == ir.ClassPred {
		panic(l.errorf("%s is a predicate, not an address", o.name))
	}
	return x
}

// pointer reads a register as an address in a space.
func (l *lowerer) pointer(o operand, space ir.Space) ir.Operand {
	x := l.integerRegister(o)
	if x.Class == ir.Class32 && addressType(space) == ir.U64 {
		return l.expand(x)
	}
	return l.resize(x, addressType(space))
}

// addressValue is the value of a name that is not a register.
func (l *lowerer) addressValue(sym *symbol, o operand, t ir.Type) ir.Operand {
	var x ir.Operand
	switch sym.kind {
	case variableSymbol:
		x = l.element(l.displaced(l.addressOf(sym), o.value.bits), sym.declaration, o)
	case slotSymbol:
		x = l.displaced(l.slotAddress(sym.slot), o.value.bits)
	case textureSymbol:
		x = l.textureHandle(sym)
	default:
		panic(l.errorf("the address of the label %s cannot be taken", o.name))
	}
	if x.Class == ir.Class64 && t.Size() < 8 {
		return l.compress(x)
	}
	return l.resize(x, t)
}

// Code for a 32-bit host keeps pointers in one register, where ours do not fit.
// Such a pointer has its window's number in its top bits and the offset below,
// and is expanded at no cost for each access.
const (
	narrowOffsetBits = 27
	narrowBytes      = 120 << 20
	// These share the windows that have a number below 32.
	narrowArrays, narrowVariables = 16, 8
)

// checkNarrowVariables refuses .global variables that a 32-bit pointer could not reach.
func (l *lowerer) checkNarrowVariables() {
	count := 0
	for _, v := range l.Variables {
		if v.Space == ir.Global && l.facts.narrowPointers {
			if count++; count > narrowVariables || v.Bytes > narrowBytes {
				panic(l.errorf("with 32-bit pointers, a kernel can use %d .global variables of %d MiB", narrowVariables, narrowBytes>>20))
			}
		}
	}
}

func (l *lowerer) compress(x ir.Operand) ir.Operand {
	defer l.free()()
	l.usesNarrowPointers()
	window := l.op(ir.OpShl, ir.U32, l.op(ir.OpHigh, ir.U32, x), u32(narrowOffsetBits-(ir.WindowBits-32)))
	return l.op(ir.OpAdd, ir.U32, l.op(ir.OpLow, ir.U32, x), window)
}

func (l *lowerer) expand(x ir.Operand) ir.Operand {
	defer l.free()()
	l.usesNarrowPointers()
	// An address a little below a window belongs to it: the instruction's own offset may bring it inside.
	const margin = 1 << 20
	window := l.op(ir.OpShr, ir.U32, l.op(ir.OpAdd, ir.U32, x, u32(margin)), u32(narrowOffsetBits))
	offset := l.op(ir.OpSub, ir.S32, x, l.op(ir.OpShl, ir.U32, window, u32(narrowOffsetBits)))
	start := l.op(ir.OpPack, ir.U64, u32(0), l.op(ir.OpShl, ir.U32, window, u32(ir.WindowBits-32)))
	return l.op(ir.OpAdd, ir.U64, start, l.value(conversion(ir.S64, ir.S32, offset)))
}

func (l *lowerer) usesNarrowPointers() {
	l.NarrowPointers = true
	if !l.facts.narrowPointers {
		l.facts.narrowPointers, l.facts.changed = true, true
	}
}

// window is where a space starts among generic addresses of type t.
func window(space ir.Space, t ir.Type) ir.Operand {
	if t.Size() == 4 {
		return u32(int(space) << narrowOffsetBits)
	}
	return ir.Imm(t, space.Window())
}

// convertAddress lowers cvta, between a space's own addresses and generic ones.
func (l *lowerer) convertAddress() {
	op, t := ir.OpAdd, l.typ(ir.U32, ir.U64)
	if l.has("to") {
		op = ir.OpSub
	}
	x, space := l.sources(t)[0], ir.Local
	if l.has("param") || l.has("param::entry") {
		l.spillAddressed()
	} else {
		space = l.require(spaces, "a state space")
	}
	if space == ir.Global {
		l.move(l.operand(0), t, x)
		return
	}
	l.result(t, operation(op, t, x, window(space, t)))
}

func (l *lowerer) inSpace() {
	space := l.require(spaces, "a state space")
	l.takes(2)
	address := l.pointer(l.operand(1), ir.Generic)
	window := l.op(ir.OpShr, ir.U32, l.op(ir.OpHigh, ir.U32, address), u32(ir.WindowBits-32))
	if space == ir.Global {
		l.result(ir.Pred, comparison(ir.Ge, ir.U32, l.op(ir.OpSub, ir.U32, window, u32(int(ir.Shared))), u32(int(ir.Generic-ir.Shared))))
		return
	}
	l.result(ir.Pred, comparison(ir.Eq, ir.U32, window, u32(int(space))))
}
