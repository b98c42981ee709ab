package isa

import (
	"warplab/engine/arch"
	"warplab/engine/ir"
)

// The sequences here follow the SASS of CUDA 13.0 for CC 9.0, along the path
// that ordinary numbers take.

// reciprocal is the part of an integer division that depends on the divisor alone.
const reciprocal = "SiiSISmMM"

func integerRecipe(g *arch.GPU, in *ir.Instr) recipe {
	switch in.Op {
	case ir.OpMul, ir.OpMad, ir.OpMulHi, ir.OpDot4:
		return multiplyRecipe(g)
	case ir.OpMadWide:
		if g.CC >= 70 || g.CC < 20 {
			return "M"
		}
		return "MM"
	case ir.OpDiv, ir.OpRem:
		return divideRecipe(in)
	case ir.OpPopc, ir.OpBrev:
		return "S"
	case ir.OpClz:
		return "SI"
	case ir.OpAdd, ir.OpSub, ir.OpShl, ir.OpShlAdd, ir.OpNeg, ir.OpSelect:
		if in.Is(ir.OnMultiplier) {
			return "M"
		}
	}
	return "I"
}

// multiplyRecipe is a 32-bit multiply. Tesla, Maxwell and Pascal build it from 16-bit ones.
func multiplyRecipe(g *arch.GPU) recipe {
	switch {
	case g.CC < 20:
		return "MMIM"
	case g.CC >= 50 && g.CC < 70:
		return "MmM"
	}
	return "M"
}

func divideRecipe(in *ir.Instr) recipe {
	prepare, finish := reciprocal, "MIMIPiIPI"
	if in.Op == ir.OpRem {
		finish = "MIMIPIPI"
	}
	if in.Type.Signed() {
		prepare, finish = "I"+prepare, "iii"+finish+"I"
	}
	if in.Aux == Prepared {
		return finish
	}
	return prepare + finish
}

// longRecipe is 64-bit integer work, which a GPU does in 32-bit halves.
func longRecipe(g *arch.GPU, in *ir.Instr) recipe {
	switch in.Op {
	case ir.OpAdd, ir.OpSub, ir.OpNeg, ir.OpAdd3, ir.OpShlAdd:
		if g.CC < 20 && in.Op == ir.OpAdd {
			return "I" // nearly always an address, and those had 32 bits
		}
		return "IM"
	case ir.OpCompare:
		return "II"
	case ir.OpMul, ir.OpMad:
		return "MmMI"
	case ir.OpMulHi:
		return "MMMimM"
	case ir.OpDiv, ir.OpRem:
		if in.Aux == Long {
			return longDivideRecipe(in)
		}
		return "bIIG" + reciprocal + "MIMIPiIPiiB" // the short way, for operands that fit 32 bits
	case ir.OpMin, ir.OpMax:
		return "IIIi"
	case ir.OpAbs:
		return "IiMIi"
	case ir.OpPopc:
		return "SsI"
	case ir.OpClz:
		return "IISII"
	case ir.OpBrev:
		return "Ss"
	}
	return "Ii"
}

// longDivideRecipe is a call to a routine that refines a reciprocal twice, multiplies by it, and corrects the result twice.
func longDivideRecipe(in *ir.Instr) recipe {
	const refine, multiply, correct = "MmImMmMmMmIi", "MiMmMmImI", "IiIiIiii"
	routine := "SSIS" + refine + refine + "mi" + multiply + "MmImM" + correct + correct + "mmiiIIi"
	if in.Type.Signed() {
		routine = "IiMIiiimii" + routine + "iIi"
	}
	return "iB" + routine + "Bmm"
}

func singleRecipe(g *arch.GPU, in *ir.Instr) recipe {
	fast := in.Is(ir.Approx) || g.CC < 20
	switch in.Op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpMad, ir.OpNeg, ir.OpAbs:
		return "F"
	case ir.OpRound:
		return "S"
	case ir.OpDiv:
		if fast {
			return scaled(in, "SF", "IPfSF")
		}
		return "bSsFFFFFGB"
	case ir.OpRcp:
		if fast {
			return scaled(in, "S", "IiIIFSF")
		}
		return "bIIIGSFFFB"
	case ir.OpSqrt:
		if fast {
			return scaled(in, "S", "IPSF")
		}
		return "bIsIGFfFFG"
	case ir.OpRem:
		return singleLibrary[ir.Remainder].recipe('F')
	case ir.OpMath:
		return singleMath(in)
	}
	return "I"
}

// scaled picks a special function's bare form, or the one that scales denormal numbers.
func scaled(in *ir.Instr, bare, careful recipe) recipe {
	if in.Is(ir.FlushToZero) {
		return bare
	}
	return careful
}

func singleMath(in *ir.Instr) recipe {
	if in.Is(ir.Approx) {
		switch in.Mode {
		case ir.Sin, ir.Cos:
			return "FS"
		case ir.Tanh:
			return "S"
		case ir.Exp2, ir.Log2, ir.Rsqrt:
			return scaled(in, "S", "IPSF")
		case ir.Exp, ir.Log, ir.Log10:
			return scaled(in, "FS", "FIPSF")
		case ir.Tan:
			return "FSsIFfSF"
		case ir.Pow:
			return "IFSFFIFSF"
		}
	}
	return singleLibrary[in.Mode].recipe('F')
}

func doubleRecipe(in *ir.Instr) recipe {
	switch in.Op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpMad, ir.OpNeg, ir.OpAbs, ir.OpCompare:
		return "D"
	case ir.OpMin, ir.OpMax:
		return "mDmIiI"
	case ir.OpRound:
		return "S"
	case ir.OpCopySign:
		return "I"
	case ir.OpDiv:
		return "mbiSDDDDDDDDFIGB"
	case ir.OpRcp:
		if in.Is(ir.Approx) {
			return "S"
		}
		return "biiSDDDDDGB"
	case ir.OpSqrt:
		return "mmbiiSDDDDDDimDDGB"
	case ir.OpRem:
		return doubleLibrary[ir.Remainder].recipe('D')
	case ir.OpMath:
		if in.Is(ir.FlushToZero) {
			return "S"
		}
		return doubleLibrary[in.Mode].recipe('D')
	}
	return "Ii"
}

func halfRecipe(g *arch.GPU, in *ir.Instr) recipe {
	switch {
	case in.Op == ir.OpMath && in.Is(ir.Approx):
		return "S"
	case in.Op == ir.OpMath || in.Op == ir.OpDiv || in.Op == ir.OpRem || in.Op == ir.OpSqrt || in.Op == ir.OpRcp || in.Op == ir.OpRound:
		return "HFSFI" // by way of float32
	case in.Op == ir.OpSelect || in.Op == ir.OpCopySign:
		return "I"
	case g.CC < 53:
		return "SFS"
	}
	return "H"
}
