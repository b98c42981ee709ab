// Package isa says what an IR instruction becomes on a real GPU.
package isa

import (
	"strings"
	"unicode"

	"warplab/engine/arch"
	"warplab/engine/ir"
)

// Step is one machine instruction.
type Step struct {
	Unit arch.Unit
	// Wait is the fewest cycles since the previous step's issue: 1, or more if it
	// needs an earlier step's result. The first step has none.
	Wait int
}

// The values of Aux by which the passes say how an instruction is carried out.
const (
	// Aggregated marks an OpAtomic whose lanes all have one address. The warp
	// combines their operands, and one lane goes to memory.
	Aggregated = 1
	// Prepared marks an integer division whose divisor's reciprocal is at hand.
	Prepared = 1
	// Long marks a 64-bit division whose operands do not fit 32 bits.
	Long = 2
)

// A recipe spells a sequence of machine instructions, a letter for each one's unit.
// The capitals form a chain, each waiting for the result of the one before. P is an
// integer instruction that this result guards, and G is a branch that it guards.
type recipe = string

var letterUnits = [...]arch.Unit{
	'F': arch.UnitFP32, 'I': arch.UnitInt, 'M': arch.UnitIntMul, 'D': arch.UnitFP64, 'H': arch.UnitHalf,
	'S': arch.UnitSpecial, 'U': arch.UnitUniform, 'B': arch.UnitControl, 'R': arch.UnitRead, 'X': arch.UnitMemory,
	'P': arch.UnitInt, 'G': arch.UnitControl,
}

// Steps lists the machine instructions that in costs: one for most, two for a
// 64-bit add, dozens for a division or a sine, and none if it is Free. The
// sources are needed at the first step, and the result is ready one latency of
// its unit after the last. For a memory or control instruction, the last step
// is the access or the transfer itself.
func Steps(g *arch.GPU, in *ir.Instr) []Step {
	var steps []Step
	recipeSteps(g, recipeOf(g, in), func(s Step) { steps = append(steps, s) })
	return steps
}

// Cost is the number of in's steps, and the cycles from the first one's issue
// to the result. Memory latency is left out.
func Cost(g *arch.GPU, in *ir.Instr) (steps, cycles int) {
	latency := 0
	recipeSteps(g, recipeOf(g, in), func(s Step) { steps, cycles, latency = steps+1, cycles+s.Wait, g.Units[s.Unit].Latency })
	return steps, cycles + latency
}

// Branches reports whether a branch is among in's steps.
func Branches(g *arch.GPU, in *ir.Instr) bool { return strings.ContainsAny(recipeOf(g, in), "bBG") }

func recipeSteps(g *arch.GPU, r recipe, visit func(Step)) {
	pending := 0 // cycles until the chain's latest result
	for i, letter := range r {
		step, chained := Step{Unit: letterUnits[unicode.ToUpper(letter)]}, unicode.IsUpper(letter)
		switch {
		case i == 0:
		case letter == 'P' || letter == 'G':
			step.Wait = max(pending, 1) + g.GuardLatency
		case chained:
			step.Wait = max(pending, 1)
		default:
			step.Wait = 1
		}
		switch pending -= step.Wait; {
		case chained && step.Unit == arch.UnitControl:
			pending = g.BranchLatency
		case chained:
			pending = g.Units[step.Unit].Latency
		}
		visit(step)
	}
}

func recipeOf(g *arch.GPU, in *ir.Instr) recipe {
	switch {
	case in.Is(ir.Free):
		return ""
	case in.Op == ir.OpNop:
		return overheads[in.Aux].recipe
	case !in.Op.Arithmetic():
		return effectRecipe(g, in)
	case in.Is(ir.Uniform):
		return "U"
	case in.Op == ir.OpMov:
		return moveRecipe(g, in)
	case in.Op == ir.OpConvert:
		return convertRecipe(g, in)
	case in.Op == ir.OpPack || in.Op == ir.OpLow || in.Op == ir.OpHigh:
		return "I"
	case in.Type == ir.F32:
		return singleRecipe(g, in)
	case in.Type == ir.F64:
		return doubleRecipe(in)
	case in.Type.Float():
		return halfRecipe(g, in)
	case in.Type.Class() == ir.Class64:
		return longRecipe(g, in)
	}
	return integerRecipe(g, in)
}

func effectRecipe(g *arch.GPU, in *ir.Instr) recipe {
	switch in.Op {
	case ir.OpAtomic:
		return atomicRecipe(g, in)
	case ir.OpLoad, ir.OpStore:
		// Bytes and halves travel packed in words, and each takes an instruction to put in or get out.
		if size := in.Type.Size(); size < 4 && in.Bytes() > size {
			return strings.Repeat("i", in.Bytes()/size-max(len(in.Src)-1, 0)/4) + "X"
		}
		return "X"
	case ir.OpTexture, ir.OpShuffle:
		return "X"
	case ir.OpVote:
		return "I"
	case ir.OpMatch, ir.OpReduce:
		return "S"
	case ir.OpRead:
		if in.Mode == ir.ActiveMask || in.Mode == ir.Clock || in.Mode == ir.Clock64 || g.CC < 20 {
			return "I"
		}
		return "R"
	}
	return "B"
}

func atomicRecipe(g *arch.GPU, in *ir.Instr) recipe {
	switch {
	case in.Aux == Aggregated && len(in.Dst) > 0:
		return "riSsrisiiIX" // elect a lane; afterwards each lane works out its own old value
	case in.Aux == Aggregated && in.Is(ir.Elected):
		return "sMX"
	case in.Aux == Aggregated:
		return "riUsiIX"
	case in.Space == ir.Shared && (in.Type.Float() || g.CC < 50):
		return "brFibbX" // one turn of a loop that loads, adds and swaps
	}
	return "X"
}

func moveRecipe(g *arch.GPU, in *ir.Instr) recipe {
	fromBank := in.Src[0].Kind == ir.KindParam || in.Src[0].Kind == ir.KindLaunch
	switch {
	case fromBank && g.CC >= 90:
		return "R" // LDC, which is about as slow as a special register
	case in.Src[0].Class == ir.Class64 && (in.Src[0].Kind != ir.KindImm || in.Src[0].Bits != 0):
		return "Mi"
	case g.CC >= 70:
		return "M"
	}
	return "I"
}

func convertRecipe(g *arch.GPU, in *ir.Instr) recipe {
	to, from := in.Type, in.From
	switch {
	case !to.Float() && !from.Float():
		return "I"
	case to == from && to == ir.F32:
		return "F"
	case to == ir.F32 && from == ir.F16 && g.CC >= 53:
		return "H"
	case to == ir.F32 && from == ir.BF16:
		return "I"
	case g.CC >= 86 && to == ir.F32 && !from.Float() && from.Size() <= 4 && in.Round <= ir.TowardZero:
		return "I"
	case g.CC >= 80 && from == ir.F32 && to.Float() && to != ir.F64:
		return "I"
	}
	return "S"
}
