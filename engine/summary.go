package engine

import (
	"fmt"
	"strings"

	"warplab/engine/ir"
	"warplab/engine/isa"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// summarise makes the record of a launch that has stopped.
func (s *simulation) summarise(how stepper, partial bool) *profile.Run {
	run := &profile.Run{
		GPU: s.GPU, Program: s.Program, Grid: s.Grid, Block: s.Block,
		Registers: s.Registers, SharedBytes: s.Program.SharedBytes + s.Shared, Occupancy: s.occupancy,
		Timed: s.Timing, Checked: s.checker != nil, Partial: partial,
		ByInstr: make([]profile.Counters, len(s.Program.Code)), Findings: s.checker.findings(), Work: s.work,
	}
	how.finish(run)
	for pc, runs := range warp.SumRuns(s.tallies) {
		counters := &run.ByInstr[pc]
		for _, tally := range s.tallies {
			counters.Add(&tally.Counters[pc])
		}
		s.countRuns(&counters.Count, &s.Program.Code[pc], runs)
		run.Total.Add(counters)
	}
	run.Printed = string(s.printed)
	if len(run.Printed) > warp.MaxPrinted {
		run.Printed = run.Printed[:strings.LastIndexByte(run.Printed[:warp.MaxPrinted], '\n')+1] +
			fmt.Sprintf("[the kernel printed more than %d bytes; the rest is dropped]\n", warp.MaxPrinted)
	}
	return run
}

// countRuns derives the counters that follow from how often an instruction ran.
func (s *simulation) countRuns(count *[profile.NumCounters]int64, in *ir.Instr, runs warp.Runs) {
	steps := int64(len(isa.Steps(s.GPU, in)))
	if steps == 0 {
		count[profile.DivergentBranches] = 0
		return
	}
	count[profile.Instructions], count[profile.ThreadInstructions] = steps*runs.Warps, steps*runs.Lanes
	count[profile.IdleInstructions] = steps * runs.Idle
	flops := runs.Lanes
	switch in.Op {
	case ir.OpBranch:
		count[profile.Branches] = runs.Warps
		return
	case ir.OpMad:
		flops *= 2
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpSqrt, ir.OpRcp, ir.OpMath:
	default:
		return
	}
	switch in.Type {
	case ir.F32:
		count[profile.Flops32] = flops
	case ir.F64:
		count[profile.Flops64] = flops
	}
}
