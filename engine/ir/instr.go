package ir

import "math"

// Kind says where an operand's value comes from.
type Kind uint8

// The kinds of operand.
const (
	KindNone    Kind = iota
	KindReg          // register Index: virtual in a Kernel, a slot in a Program
	KindImm          // Bits, zero-extended from the class's width; 0 or 1 for a predicate
	KindParam        // Kernel.Params[Index], read from the constant bank
	KindAddress      // the address of Kernel.Variables[Index] in its own space, plus Bits
	KindLaunch       // the special register Mode(Index), which is fixed for the launch
)

// Operand is a source or a destination. The zero value is no operand.
type Operand struct {
	Kind  Kind
	Class Class
	Index int32
	Bits  uint64
}

// Valid reports whether there is an operand.
func (o Operand) Valid() bool { return o.Kind != KindNone }

// Imm is the constant of type t with the given bits.
func Imm(t Type, bits uint64) Operand {
	if t.Class() != Class64 {
		bits &= math.MaxUint32
	}
	return Operand{Kind: KindImm, Class: t.Class(), Bits: bits}
}

// Int is an integer constant of type t.
func Int(t Type, v int64) Operand { return Imm(t, uint64(v)) }

// Float is a constant of type F32 or F64.
func Float(t Type, v float64) Operand {
	if t == F32 {
		return Imm(t, uint64(math.Float32bits(float32(v))))
	}
	return Imm(t, math.Float64bits(v))
}

// Launch is a special register that is fixed for the launch, such as BlockDimX.
func Launch(m Mode) Operand { return Operand{Kind: KindLaunch, Index: int32(m)} }

// Instr is one instruction. An operand's class always fits its use: widths
// change only through OpConvert, OpPack, OpLow and OpHigh.
type Instr struct {
	Op    Op
	Type  Type
	From  Type // the source type of OpConvert
	Mode  Mode
	Round Round
	Space Space
	Path  Path
	Scope Scope
	Flags Flags

	// Guard, if valid, is a predicate register. Lanes where it is false (true,
	// with GuardNot) skip the instruction and keep their registers.
	Guard    Operand
	GuardNot bool

	Dst []Operand
	Src []Operand

	Offset int32 // added to a memory address
	Target int32 // a branch's destination, as an index into Code
	Aux    int32 // see the operation
	Line   int32 // an index into Kernel.Lines
}

// Is reports whether the instruction has any of the flags.
func (in *Instr) Is(f Flags) bool { return in.Flags&f != 0 }

// Bytes is how much each lane of a memory instruction reads or writes.
func (in *Instr) Bytes() int {
	switch in.Op {
	case OpLoad, OpTexture:
		return in.Type.Size() * len(in.Dst)
	case OpStore:
		return in.Type.Size() * (len(in.Src) - 1)
	}
	return in.Type.Size()
}
