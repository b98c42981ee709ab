//go:build !purego

package lanes

import (
	"math"

	"golang.org/x/sys/cpu"

	"warplab/engine/ir"
)

//go:generate go run -C avx2gen . -out ../avx2_amd64.s -pkg lanes

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// A form is all that decides what an instruction computes, with defaults left zero.
type form struct {
	op       ir.Op
	to, from ir.Type
	mode     ir.Mode
	round    ir.Round
	flags    ir.Flags
}

func formOf(in *ir.Instr) form {
	f := form{op: in.Op, to: in.Type, round: in.Round, flags: in.Flags & (ir.FlushToZero | ir.Saturate | ir.PropagateNaN)}
	usual := ir.Nearest
	switch in.Op {
	case ir.OpMath:
		f.mode = in.Mode
	case ir.OpConvert:
		if f.from = in.From; in.From.Float() && !in.Type.Float() {
			usual = ir.TowardZero
		}
	}
	if f.round == usual {
		f.round = ir.RoundDefault
	}
	return f
}

// accelerated returns a function that agrees with the portable one bit for bit, or nil.
func accelerated(in *ir.Instr) Func {
	switch {
	case !hasAVX2:
		return nil
	case in.Op == ir.OpCompare && !in.Is(ir.FlushToZero):
		return acceleratedCompare(in)
	case in.Op == ir.OpLop3 && (in.Type == ir.U32 || in.Type == ir.S32):
		table := (*[8]uint32)(newTruthTable[uint32](in.Aux))
		return func(d, a, b, c *Vec) { lop3AVX2(d, a, b, c, table) }
	}
	return avx2For(formOf(in))
}

func acceleratedCompare(in *ir.Instr) Func {
	switch in.Type {
	case ir.U32:
		return compare(in, lessU32AVX2, equalU32AVX2, nil)
	case ir.S32:
		return compare(in, lessS32AVX2, equalU32AVX2, nil)
	case ir.U64:
		return compare(in, lessU64AVX2, equalU64AVX2, nil)
	case ir.S64:
		return compare(in, lessS64AVX2, equalU64AVX2, nil)
	case ir.F32:
		return compare(in, lessF32AVX2, equalF32AVX2, lessEqualF32AVX2)
	case ir.F64:
		return compare(in, lessF64AVX2, equalF64AVX2, lessEqualF64AVX2)
	}
	return nil
}

func gatherable(mem []byte) bool { return hasAVX2 && len(mem) >= 4 && len(mem) <= math.MaxInt32 }
