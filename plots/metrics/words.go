package metrics

import (
	"fmt"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/plots/format"
)

// StateWords says a warp's state four ways.
type StateWords struct {
	Plain  string // for a legend
	Cause  string // completes "waits for ...", in a narrow column
	Nsight string // Nsight Compute's name
	Doing  string // completes "warps spend their cycles ..."
}

// Words describes a state.
func Words(s profile.State) StateWords {
	return [profile.NumStates]StateWords{
		profile.Issued:           {"issues", "nothing", "Selected", "issuing"},
		profile.NotSelected:      {"ready, not picked", "its turn", "Not Selected", "ready while another warp issues"},
		profile.Wait:             {"waits for arithmetic", "arithmetic", "Wait", "waiting for the result of earlier arithmetic"},
		profile.ShortScoreboard:  {"waits for shared memory or SFU", "shared, SFU", "Short Scoreboard", "waiting for shared memory, a shuffle or a special function"},
		profile.LongScoreboard:   {"waits for global memory", "global load", "Long Scoreboard", "waiting for global memory"},
		profile.MathPipeThrottle: {"arithmetic unit busy", "a busy unit", "Math Pipe Throttle", "waiting for a busy arithmetic unit"},
		profile.MIOThrottle:      {"on-chip queue full", "on-chip queue", "MIO Throttle", "waiting to join the queue for shared memory, constants, shuffles and special registers"},
		profile.LGThrottle:       {"global queue full", "global queue", "LG Throttle", "waiting to join the queue to global memory"},
		profile.Barrier:          {"at a barrier", "a barrier", "Barrier", "waiting at barriers"},
		profile.BranchResolving:  {"branching", "a branch", "Branch Resolving", "waiting for branches to take effect"},
		profile.Sleeping:         {"asleep", "its timer", "Sleeping", "asleep"},
		profile.Membar:           {"at a fence", "a fence", "Membar", "waiting at fences"},
		profile.Drain:            {"exiting", "its exit", "Drain", "exiting, which includes waiting for any last stores to leave"},
		profile.NoInstruction:    {"fetching code", "its code", "No Instruction", "starting up or fetching code"},
	}[s]
}

// ResourceName is a resource in plain words.
func ResourceName(r arch.Resource) string {
	return [arch.NumResources]string{"warp slots", "block slots", "registers", "shared memory"}[r]
}

func unitName(u arch.Unit) string {
	return [arch.NumUnits]string{
		arch.UnitFP32: "the float32 unit", arch.UnitInt: "the integer unit", arch.UnitIntMul: "the integer multiplier",
		arch.UnitFP64: "the float64 unit", arch.UnitHalf: "the float16 unit", arch.UnitSpecial: "the special function unit",
		arch.UnitUniform: "the uniform datapath", arch.UnitControl: "the branch unit", arch.UnitRead: "the special registers",
		arch.UnitMemory: "the pipe to shared memory and L1",
	}[u]
}

// LineOf is the source line of an instruction. Its Number is 0 if it has none.
func LineOf(p *ir.Program, pc int) ir.Line {
	if pc < 0 || pc >= len(p.Code) || int(p.Code[pc].Line) >= len(p.Lines) {
		return ir.Line{}
	}
	return p.Lines[p.Code[pc].Line]
}

// Quote is a line with its number: "line 12: x = y".
func Quote(line ir.Line) string {
	if line.Number == 0 {
		return format.Code(line.Text)
	}
	return fmt.Sprintf("line %d: %s", line.Number, format.Code(line.Text))
}

// Shape writes the dimensions that a grid or a block uses: "32 × 8".
func Shape(d ir.Dim) string {
	switch {
	case d[2] > 1:
		return fmt.Sprintf("%d × %d × %d", d[0], d[1], d[2])
	case d[1] > 1:
		return fmt.Sprintf("%d × %d", d[0], d[1])
	}
	return format.Count(d[0])
}
