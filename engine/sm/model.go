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
	// MaxWork stops a warp that loops for ever in instructions that take no time.
	MaxWork int64

	gpu         *arch.GPU
	machine     *warp.Machine
	l2          *memory.L2
	occupancy   arch.Occupancy
	policy      policy
	issueCycles int64
	dualIssue   bool
	sharedPool  bool
	// The table's hundredths of a cycle, in ticks.
	slotTicks, missTicks, sectorTicks int64
	passLatency                       int64 // that each further cycle on the banks adds to a load from L1
	portTicks                         int64 // for a sector on its way in

	ops       []op
	entries   []*op // by PC: the instruction's first op
	chunks    int
	usedGates []gate
}

// op is one machine instruction, or one free instruction. An instruction of the
// program may be many: the first reads its operands, and the last writes its result.
type op struct {
	// then is the next op to issue, if only the pause lies between them.
	then *op
	// pause is the least cycles to the warp's next issue. In it the instruction at
	// waiter waits for the one at awaited.
	pause, waiter, awaited int32
	index                  int32
	holds                  [2]hold
	pc                     int32
	gate                   gate
	free                   bool
	// stall is the state of a warp that waits for its result.
	stall profile.State
	// unhindered is set if it takes an issue slot, and never waits for the scoreboard.
	unhindered bool
	// wide is set if moreReads or writes matter.
	wide bool

	fallPause int32 // the pause of a branch, which holds only if no lane takes it
	// reads, guard and write are scoreboard entries. Unused ones are spare.
	reads        [3]int32
	guard, write int32
	chunk        int32
	// result is the stamp of what it writes, had it issued in cycle 0.
	result     stamp
	guardDelay stamp
	// runs is how many of the program's instructions take effect when this op
	// issues. Arithmetic touches only the warp's own registers, so a row of it
	// can wait, and be done in one go.
	runs int32
	// slow is set at the end of a division that may take its slow path.
	slow bool

	next              *op
	moreReads, writes []int32
	*ir.Instr
}

// hold is for how many ticks an op holds its unit, and the banks of registers.
type hold struct{ unit, banks int32 }

// An op has a hold for when another warp issued last, and one for when the same did.
const (
	switched = iota
	again
)

// Three scoreboard entries follow the program's slots.
const (
	neverWritten = iota
	neverRead
	betweenSteps
	spareEntries
)

// NewModel decodes a program's timing. pick, if set, replaces the GPU's policy.
func NewModel(machine *warp.Machine, l2 *memory.L2, occupancy arch.Occupancy, pick Picker) *Model {
	g, program := machine.GPU, machine.Program
	m := &Model{
		gpu: g, machine: machine, l2: l2, occupancy: occupancy, policy: policies[g.Scheduler],
		issueCycles: int64(g.IssueCycles), dualIssue: g.Dispatch > 1, sharedPool: g.WarpPool == "shared",
		slotTicks: memory.Hundredths(g.PipeSlot), missTicks: memory.Hundredths(g.L1Miss), sectorTicks: memory.Hundredths(g.L1Sector),
		portTicks: memory.SectorBytes * memory.TicksPerCycle / int64(g.PortBytes),
	}
	if m.passLatency = int64(g.BankCycles); g.CC >= 70 { // L1 is shared memory's twin
		m.passLatency = int64(g.ReplayLatency)
	}
	if pick != nil {
		m.policy = pick.ask
	}
	starts := make([]int, len(program.Code))
	for pc := range program.Code {
		starts[pc] = len(m.ops)
		m.decode(int32(pc), &program.Code[pc])
	}
	position := 0
	for i := range m.ops {
		o := &m.ops[i]
		o.index, o.next, o.pause, o.waiter = int32(i), &m.ops[min(i+1, len(m.ops)-1)], int32(g.IssueCycles), o.pc
		if !program.Declared {
			o.chunk = int32(position / g.CodeChunk)
		}
		if !o.free {
			position++
			if !slices.Contains(m.usedGates, o.gate) {
				m.usedGates = append(m.usedGates, o.gate)
			}
		}
	}
	for _, start := range starts {
		m.entries = append(m.entries, &m.ops[start])
	}
	m.chunks = position/g.CodeChunk + 1
	if !program.Declared {
		m.delayForwarding()
		m.shareCounters()
		if g.RegisterBanks > 0 && !m.dualIssue {
			m.chargeRegisterReads()
		}
	}
	m.findRuns()
	if !program.Declared && g.CC >= 70 && !m.dualIssue {
		m.planPauses()
		m.findUnhindered()
	}
	return m
}

func (m *Model) scoreboardSize() int { return m.machine.Program.Slots + spareEntries }

func (m *Model) decode(pc int32, in *ir.Instr) {
	g, spare := m.gpu, int32(m.machine.Program.Slots)
	idle := spare + neverWritten
	o := op{Instr: in, pc: pc, reads: [3]int32{idle, idle, idle}, guard: idle, write: spare + neverRead, stall: profile.Wait}
	var reads []int32
	for _, operand := range in.Src {
		if operand.Kind == ir.KindReg && !slices.Contains(reads, operand.Index) {
			reads = append(reads, operand.Index)
		}
	}
	o.moreReads = reads[copy(o.reads[:], reads):]
	for _, operand := range in.Dst {
		o.writes, o.write = append(o.writes, operand.Index), operand.Index
	}
	o.wide = len(o.moreReads) > 0 || len(o.writes) > 1
	steps := isa.Steps(g, in)
	if o.free = len(steps) == 0; in.Guard.Kind == ir.KindReg {
		if o.guard = in.Guard.Index; !o.free {
			o.guardDelay = stampOf(int64(g.GuardLatency), 0)
		}
	}
	if o.free {
		m.ops = append(m.ops, o)
	}
	owed := overlap(in, steps)
	for i, step := range steps {
		if step.Unit == arch.UnitMemory && in.Op.Memory() && in.Space == ir.Constant {
			step.Unit = arch.UnitRead // constants and special registers come by one way
		}
		part, latency := o, g.Units[step.Unit].Latency+owed
		part.gate = gate(step.Unit)
		ticks := int32(arch.WarpSize * g.Schedulers * memory.TicksPerCycle / g.Units[step.Unit].Lanes)
		if g.CC >= 70 && step.Unit == arch.UnitIntMul && (in.Op == ir.OpMadWide || in.Op == ir.OpMulHi) {
			ticks *= 2 // working out 64 bits takes two passes
		}
		part.holds = [2]hold{{unit: ticks}, {unit: ticks}}
		if i > 0 {
			part.reads, part.moreReads, part.guard, part.guardDelay = [3]int32{spare + betweenSteps, idle, idle}, nil, idle, 0
		}
		switch {
		case i < len(steps)-1:
			part.write, part.writes, latency = spare+betweenSteps, nil, steps[i+1].Wait
		case in.Op.Memory() && in.Space != ir.Shared && in.Space != ir.Constant:
			part.stall, part.gate = profile.LongScoreboard, gateGlobal
		case step.Unit == arch.UnitMemory || step.Unit == arch.UnitSpecial || step.Unit == arch.UnitRead:
			part.stall = profile.ShortScoreboard
		}
		part.result = stampOf(int64(latency), int32(len(m.ops)))
		m.ops = append(m.ops, part)
	}
}

// overlap moves the waits within a sequence of arithmetic to its end, and returns
// them. The compiler fills such waits with other work, so only a reader of the
// result feels them. It cannot do that across a branch, as in a float division.
func overlap(in *ir.Instr, steps []isa.Step) (moved int) {
	if !in.Op.Arithmetic() || slices.ContainsFunc(steps, func(s isa.Step) bool { return s.Unit == arch.UnitControl }) {
		return 0
	}
	for i := 1; i < len(steps); i++ {
		moved, steps[i].Wait = moved+steps[i].Wait-1, 1
	}
	return moved
}

// findRuns decides at which ops instructions take effect. That is at the end of
// each row, and also before a guard that the row itself sets, since
// a trace shows the lanes of each issue.
func (m *Model) findRuns() {
	code := m.machine.Program.Code
	rowStart, setAt := 0, make([]int, m.machine.Program.Slots) // 1 + the PC of a slot's last write
	for pc := range code {
		in, last := &code[pc], len(m.ops)-1
		for _, operand := range in.Dst {
			setAt[operand.Index] = pc + 1
		}
		if pc+1 < len(code) {
			last = int(m.entries[pc+1].index) - 1
			next := &code[pc+1]
			m.ops[last].slow = m.hasSlowPath(in)
			if !m.machine.EndsRow(pc) && !m.ops[last].slow && (next.Guard.Kind != ir.KindReg || setAt[next.Guard.Index] <= rowStart) {
				continue
			}
		}
		m.ops[last].runs, rowStart = int32(pc+1-rowStart), pc+1
	}
}
