// Package ir is the instruction set that declared blocks, Python kernels and
// PTX all lower to.
//
// A front end builds a [Kernel]: straight code with branches, over any number
// of virtual registers that may be assigned many times, with every call already
// inlined. The passes turn it into a [Program], which the engine runs.
package ir

// Type is how an instruction reads its operands.
//
// Integers under 32 bits appear only in memory accesses and in [OpConvert].
// They live in 32-bit registers: a result is extended by its sign, and a source
// is truncated.
type Type uint8

// The types. A lone F16 or BF16 sits in the low half of a register.
const (
	NoType Type = iota
	Pred
	U8
	S8
	U16
	S16
	U32
	S32
	U64
	S64
	F16
	BF16
	F16x2
	BF16x2
	F32
	F64
)

var typeNames = [...]string{"", "pred", "u8", "s8", "u16", "s16", "u32", "s32", "u64", "s64", "f16", "bf16", "f16x2", "bf16x2", "f32", "f64"}
var typeSizes = [...]int{0, 1, 1, 1, 2, 2, 4, 4, 8, 8, 2, 2, 4, 4, 4, 8}

func (t Type) String() string { return typeNames[t] }

// Size is the type's bytes in memory.
func (t Type) Size() int { return typeSizes[t] }

// Float reports whether t is a floating-point type.
func (t Type) Float() bool { return t >= F16 }

// Signed reports whether t is a signed integer.
func (t Type) Signed() bool { return t == S8 || t == S16 || t == S32 || t == S64 }

// Class is the kind of register that holds t.
func (t Type) Class() Class {
	switch {
	case t == Pred:
		return ClassPred
	case t.Size() == 8:
		return Class64
	}
	return Class32
}

// Class is a register's width. Registers are otherwise untyped.
type Class uint8

// The classes.
const (
	Class32 Class = iota
	Class64
	ClassPred
)

// Slots is how many consecutive slots of a Program a register of the class takes.
func (c Class) Slots() int {
	if c == Class64 {
		return 2
	}
	return 1
}

// Space is an address space. Shared, Local and Constant addresses are 32-bit
// offsets; Global and Generic addresses have 64 bits.
type Space uint8

// The spaces.
const (
	Global Space = iota
	Shared
	Local
	Constant
	Generic
)

func (s Space) String() string {
	return [...]string{"global", "shared", "local", "constant", "generic"}[s]
}

// WindowBits is the size of one window of generic addresses. Each space has a
// window, and so does each global buffer, so a stray pointer never lands in a
// neighbour.
const WindowBits = 40

// Window is the generic address of the space's offset 0. A global address is
// already generic.
func (s Space) Window() uint64 { return uint64(s) << WindowBits }

// Dim is the shape of a grid or a block, x first.
type Dim [3]int

// Count is the number of points.
func (d Dim) Count() int64 { return int64(d[0]) * int64(d[1]) * int64(d[2]) }

// At gives the coordinates of the i-th point; x varies fastest.
func (d Dim) At(i int64) Dim {
	x, y := int64(d[0]), int64(d[1])
	return Dim{int(i % x), int(i / x % y), int(i / x / y)}
}
