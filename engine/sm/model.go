package sm

import (
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/isa"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// Model is what all the SMs of a launch share and never change.
type Model struct {
	// Pick, if set, replaces the GPU's scheduling policy.
	Pick Picker
	// MaxWork stops a warp that loops for ever in instructions that take no time.
	MaxWork int64

	gpu        *arch.GPU
	machine    *warp.Machine
	l2         *memory.L2
	occupancy  arch.Occupancy
	policy     policy
	sharedPool bool
	code       []instr
	chunks     int
}

// instr is what timing needs to know of an instruction.
type instr struct {
	// reads and guard are scoreboard entries. The unused ones point to a spare
	// entry that is always ready.
	reads     [3]int32
	guard     int32
	chunk     int32
	latency   int64
	first     *step // nil if the instruction is free
	moreReads []int32
	writes    []int32
	// stall is the state of a warp that waits for its result.
	stall profile.State
	steps int
	// See registerfile.go.
	threeRegisters, reuses bool
	*ir.Instr
}

// step is one machine instruction.
type step struct {
	gate  gateID
	ticks int64 // for which it holds the gate
	wait  int64 // since the step before
	next  *step
}

// NewModel decodes a program's timing.
func NewModel(machine *warp.Machine, l2 *memory.L2, occupancy arch.Occupancy) *Model {
	g, program := machine.GPU, machine.Program
	m := &Model{
		gpu: g, machine: machine, l2: l2, occupancy: occupancy, policy: policies[g.Scheduler],
		sharedPool: g.WarpPool == "shared", code: make([]instr, len(program.Code)),
	}
	position := 0
	for pc := range m.code {
		in := &m.code[pc]
		m.decodeOperands(in, &program.Code[pc])
		m.decodeSteps(in)
		if !program.Declared {
			in.chunk = int32(position / g.CodeChunk)
		}
		position += in.steps
	}
	if !program.Declared {
		m.findBankConflicts()
	}
	m.chunks = position/g.CodeChunk + 1
	return m
}

func (m *Model) scoreboardSize() int { return m.machine.Program.Slots + 1 }

func (m *Model) decodeOperands(in *instr, source *ir.Instr) {
	idle := int32(m.scoreboardSize() - 1)
	*in = instr{Instr: source, reads: [3]int32{idle, idle, idle}, guard: idle}
	if source.Guard.Kind == ir.KindReg {
		in.guard = source.Guard.Index
	}
	var reads []int32
	for _, o := range source.Src {
		if o.Kind == ir.KindReg && !slices.Contains(reads, o.Index) {
			reads = append(reads, o.Index)
		}
	}
	in.moreReads = reads[copy(in.reads[:], reads):]
	for _, o := range source.Dst {
		in.writes = append(in.writes, o.Index)
	}
}

func (m *Model) decodeSteps(in *instr) {
	g := m.gpu
	listed := isa.Steps(g, in.Instr)
	if in.steps = len(listed); in.steps == 0 {
		return
	}
	steps := make([]step, len(listed))
	for i, from := range listed {
		steps[i] = step{
			gate: gateID(from.Unit), wait: int64(from.Wait),
			ticks: int64(arch.WarpSize * g.Schedulers * memory.TicksPerCycle / g.Units[from.Unit].Lanes),
		}
		if i > 0 {
			steps[i-1].next = &steps[i]
		}
	}
	unit := listed[len(listed)-1].Unit
	in.first, in.latency, in.stall = &steps[0], int64(g.Units[unit].Latency), profile.Wait
	switch {
	case in.Op.Memory() && in.Space != ir.Shared && in.Space != ir.Constant:
		in.stall, steps[len(steps)-1].gate = profile.LongScoreboard, gateGlobal
	case unit == arch.UnitMemory || unit == arch.UnitSpecial || unit == arch.UnitRead:
		in.stall = profile.ShortScoreboard
	}
}
