package ir

// Op is an operation. Unless its comment says otherwise it means what the PTX
// instruction of that name means, its sources a, b and c and its result all
// have the instruction's Type, and it never traps.
type Op uint8

// Arithmetic: each lane's result depends on that lane's sources alone.
const (
	OpMov      Op = iota
	OpAdd         // a + b
	OpSub         // a - b
	OpMul         // a * b; the low half for integers
	OpMad         // a * b + c; fused for floats
	OpMulHi       // the high half of a * b
	OpMadWide     // a * b + c with 32-bit a and b of Type, and 64-bit c and result
	OpAdd3        // a + b + c
	OpShlAdd      // (a << b) + c; b is U32
	OpDiv         // integers truncate, and dividing by 0 gives all ones
	OpRem         // the sign of a, as in C; fmod for floats
	OpNeg         // -a
	OpAbs         // |a|
	OpMin         // a NaN loses to a number, unless the flag is PropagateNaN
	OpMax         // likewise
	OpCopySign    // |a| with the sign of b
	OpAnd         // also for Pred
	OpOr          // also for Pred
	OpXor         // also for Pred
	OpNot         // also for Pred
	OpLop3        // any function of three bits, with the truth table in Aux; also for Pred
	OpShl         // b is U32; shifts past the width are clamped
	OpShr         // likewise; arithmetic if Type is signed
	OpFunnelL     // the high word of b:a << c; c wraps at 32, or clamps with Saturate
	OpFunnelR     // the low word of b:a >> c; likewise
	OpPermute     // bytes of b:a chosen by the nibbles of c
	OpPopc        // set bits; the result is U32
	OpClz         // leading zeros; the result is U32
	OpBrev        // bits reversed
	OpDot4        // c + the dot product of a's bytes (signed if Type is) and b's (signed if From is)
	OpCompare     // (a Mode b), and also the predicate c if there is one; the result is Pred
	OpSelect      // c ? a : b with a predicate c; also for Pred
	OpConvert     // from From to Type, by Round; floats saturate into integers
	OpRound       // a float rounded to a whole number, by Round
	OpPack        // 64 bits from the 32-bit halves a (low) and b (high)
	OpLow         // the low 32 bits of the 64-bit a
	OpHigh        // its high 32 bits
	OpSqrt        // correctly rounded unless Approx
	OpRcp         // 1 / a, likewise
	OpMath        // the library function Mode of a, or of a and b; with Approx, the hardware's fast form

	opArithmeticEnd
)

// Memory. Src[0] + Offset is the address. A vector access has 2 or 4 values.
const (
	OpLoad    = opArithmeticEnd + iota // Dst = the values
	OpStore                            // Src[1:] = the values
	OpAtomic                           // Mode is the operation; Src[1] the operand, or the expected value and Src[2] the new one; Dst may be empty
	OpTexture                          // Dst (1 to 4) = the channels of element Src[1] (S32) of the buffer that Src[0] points into; 0 outside it
	OpFence                            // orders this thread's accesses within Scope

	// The warp's lanes together. The last source is the 32-bit mask of lanes
	// that must take part. Before CC 7.0 the active lanes take part regardless.

	OpShuffle  // Src = value (32 bits), lane, PTX's clamp word, mask; Dst = value and, optionally, whether the lane was in range
	OpVote     // Src = predicate, mask; the result is U32 for VoteBallot, else Pred
	OpMatch    // Src = value, mask; Mode is VoteAny or VoteAll; Dst = U32 and, optionally for VoteAll, a predicate
	OpReduce   // Src = value, mask; Mode is an atomic operation
	OpSyncWarp // Src = mask

	// Control.

	OpRead     // Dst = the special register Mode; U64 for Clock64 and Nanoseconds, else U32
	OpBranch   // lanes that pass the guard go to Target
	OpExit     // lanes that pass the guard end
	OpBarrier  // Src = barrier number, thread count (0 for the block) and, for the reducing modes, a predicate
	OpGridSync // a barrier for every thread of the grid
	OpSleep    // the warp issues nothing for its active lanes' largest Src[0] (U32) cycles; nanoseconds with Approx
	OpNop      // takes an issue slot and does nothing

	// Diagnosis. An OpCheck of Local space never fails: it tells the checker of a
	// read of byte Offset of Variables[Aux], kept in a register, before its write.

	OpCheck // Src = index, extent for each axis (S32 or S64); fails unless -extent <= index < extent. Aux picks the array's name in Kernel.Texts
	OpTrap  // fails the launch with Kernel.Texts[Aux]
	OpPrint // prints Kernel.Prints[Aux] of Src

	NumOps
)

var opNames = [NumOps]string{
	"mov", "add", "sub", "mul", "mad", "mul.hi", "mad.wide", "add3", "shl.add", "div", "rem", "neg", "abs", "min", "max",
	"copysign", "and", "or", "xor", "not", "lop3", "shl", "shr", "shf.l", "shf.r", "prmt", "popc", "clz", "brev", "dp4a",
	"setp", "selp", "cvt", "round", "pack", "low", "high", "sqrt", "rcp", "math",
	"ld", "st", "atom", "tex", "fence", "shfl", "vote", "match", "redux", "syncwarp",
	"read", "bra", "exit", "bar", "gridsync", "sleep", "nop", "check", "trap", "print",
}

func (op Op) String() string { return opNames[op] }

// Arithmetic reports whether op is a pure function of each lane's sources.
func (op Op) Arithmetic() bool { return op < opArithmeticEnd }

// Memory reports whether op reads or writes memory.
func (op Op) Memory() bool { return op >= OpLoad && op <= OpTexture }

// Collective reports whether op joins the lanes named by its last source.
func (op Op) Collective() bool { return op >= OpShuffle && op <= OpSyncWarp }

// ResultClass is the class of an arithmetic instruction's result.
func (in *Instr) ResultClass() Class {
	switch in.Op {
	case OpCompare:
		return ClassPred
	case OpMadWide, OpPack:
		return Class64
	case OpLow, OpHigh, OpPopc, OpClz:
		return Class32
	}
	return in.Type.Class()
}
