package declared

import (
	"slices"

	"warplab/engine/ir"
)

// longestRun is the most instructions of a Compute step that are written out in a row.
const longestRun = 32

var zero = ir.Int(ir.U32, 0)

// emitter writes a block's code. What it emits is Free, except through issue.
type emitter struct {
	ir.Builder
	block          *Block
	global, tables ir.Operand
	thread, cta    ir.Operand

	// Loads of one space and size share their registers, and the engine's
	// scoreboard makes a reader wait for all of them.
	loaded map[loadKind][]ir.Operand
	// pending holds the registers of loads that nothing may have waited for yet.
	pending []ir.Operand
	// chain holds the result of the last computation, for each class that the block uses.
	chain [2]ir.Operand
	// hoisted holds the numbers that were looked up before the outermost loop.
	hoisted map[*node]number
	scratch number

	turn ir.Operand // of the innermost loop
}

type loadKind struct {
	space string
	bytes int
}

// number is where a thread has its entry of a table.
type number struct {
	value  ir.Operand
	wide   ir.Operand // the global address
	active ir.Operand
}

func newEmitter(b *Block, nodes []node) *emitter {
	e := &emitter{block: b, loaded: map[loadKind][]ir.Operand{}, hoisted: map[*node]number{}}
	e.Name, e.Declared, e.Lines, e.Flags = "block", true, sourceLines(b, nodes), ir.Free
	e.global = e.Param(ir.Param{Name: "global", Type: ir.U64, Pointer: true})
	e.tables = e.Param(ir.Param{Name: "tables", Type: ir.U64, Pointer: true})
	return e
}

func (e *emitter) program(nodes []node) *ir.Kernel {
	e.at(e.block.Line)
	e.thread = e.Value(ir.U32, ir.Instr{Op: ir.OpRead, Type: ir.U32, Mode: ir.ThreadX})
	e.cta = e.Value(ir.U32, ir.Instr{Op: ir.OpRead, Type: ir.U32, Mode: ir.BlockX})
	e.scratch = e.newNumber()
	walk(nodes, func(n *node) {
		if t := operationOf(n).instr.Type; n.Kind == Compute && !e.chain[t.Class()].Valid() {
			e.chain[t.Class()] = e.Op(ir.OpMov, t, ir.Imm(t, 0))
		}
	})
	e.steps(nodes)
	if len(e.pending) > 0 { // a sleep of no cycles, so that the warp ends after its loads
		e.Emit(ir.Instr{Op: ir.OpSleep, Type: ir.U32, Src: []ir.Operand{e.awaitLoads()}})
	}
	return e.Finish()
}

func (e *emitter) at(line ir.Line) {
	i, _ := slices.BinarySearchFunc(e.Lines, line, compareLines)
	e.Line = int32(i)
}

// issue adds an instruction that costs what it costs on the GPU.
func (e *emitter) issue(in ir.Instr) {
	e.Flags = 0
	e.Emit(in)
	e.Flags = ir.Free
}

func (e *emitter) set(dst ir.Operand, op ir.Op, t ir.Type, src ...ir.Operand) {
	e.Emit(ir.Instr{Op: op, Type: t, Dst: []ir.Operand{dst}, Src: src})
}

func (e *emitter) steps(nodes []node) {
	for i := range nodes {
		n := &nodes[i]
		e.at(n.Line)
		switch {
		case n.Kind == Load || n.Kind == Store:
			e.access(n)
		case n.Kind == Barrier:
			e.issue(ir.Instr{Op: ir.OpBarrier, Mode: ir.BarrierSync, Src: []ir.Operand{zero, zero}})
		case n.most == 0:
		case n.Kind == Wait:
			e.Emit(ir.Instr{Op: ir.OpSleep, Type: ir.U32, Src: []ir.Operand{e.number(n, e.scratch).value}})
		case n.Kind == Compute:
			e.compute(n)
		default:
			e.repeat(n)
		}
	}
}

func (e *emitter) newNumber() number {
	return number{e.Reg(ir.U32), e.Reg(ir.U64), e.Reg(ir.Pred)}
}

// number looks up the thread's entry of n's table, into the given registers.
func (e *emitter) number(n *node, into number) number {
	if found, ok := e.hoisted[n]; ok {
		return found
	}
	if n.constant() {
		into.value = ir.Int(ir.U32, n.most)
	} else {
		threads, entry := int64(e.block.Threads), e.thread
		if n.turns > 1 {
			e.set(into.value, ir.OpMad, ir.U32, e.turn, ir.Int(ir.U32, threads), entry)
			entry = into.value
		}
		if n.blocks > 1 {
			e.set(into.value, ir.OpMad, ir.U32, e.cta, ir.Int(ir.U32, threads*int64(n.turns)), entry)
			entry = into.value
		}
		e.set(into.wide, ir.OpMadWide, ir.U32, entry, ir.Int(ir.U32, 4), e.tables)
		e.Emit(ir.Instr{Op: ir.OpLoad, Type: ir.U32, Offset: int32(4 * n.start), Dst: []ir.Operand{into.value}, Src: []ir.Operand{into.wide}})
	}
	if n.Space == "global" || n.Space == "texture" {
		e.set(into.wide, ir.OpMadWide, ir.U32, into.value, ir.Int(ir.U32, 1), e.global)
	}
	if n.someIdle {
		e.Emit(ir.Instr{Op: ir.OpCompare, Type: ir.U32, Mode: ir.Ne, Dst: []ir.Operand{into.active}, Src: []ir.Operand{into.value, ir.Int(ir.U32, idle)}})
	} else {
		into.active = ir.Operand{}
	}
	return into
}

func (e *emitter) access(n *node) {
	in := ir.Instr{Op: ir.OpLoad, Type: map[int]ir.Type{1: ir.U8, 2: ir.U16, 4: ir.U32, 8: ir.U32, 16: ir.U32}[n.Bytes]}
	at := e.number(n, e.scratch)
	in.Guard, in.Src = at.active, []ir.Operand{at.wide}
	switch n.Space {
	case "shared":
		in.Space, in.Src[0] = ir.Shared, at.value
	case "constant":
		in.Space, in.Src[0] = ir.Constant, at.value
	case "texture":
		in.Path = ir.PathTexture
	}
	if n.Kind == Load {
		in.Dst = e.expectLoad(n)
	} else {
		in.Op = ir.OpStore
		in.Src = append(in.Src, slices.Repeat([]ir.Operand{e.awaitLoads()}, max(n.Bytes/4, 1))...)
	}
	e.issue(in)
}

// expectLoad gives the registers that a load fills, and notes them as pending.
func (e *emitter) expectLoad(n *node) []ir.Operand {
	kind := loadKind{n.Space, n.Bytes}
	for len(e.loaded[kind]) < max(n.Bytes/4, 1) {
		e.loaded[kind] = append(e.loaded[kind], e.Reg(ir.U32))
	}
	e.expect(e.loaded[kind][0])
	return e.loaded[kind]
}

func (e *emitter) expect(registers ...ir.Operand) {
	for _, r := range registers {
		if !slices.Contains(e.pending, r) {
			e.pending = append(e.pending, r)
		}
	}
}

// awaitLoads gives a zero that is ready when all pending loads are.
func (e *emitter) awaitLoads() ir.Operand {
	all := zero
	for _, r := range e.pending {
		all = e.Op(ir.OpAnd, ir.U32, all, r)
	}
	e.pending = nil
	return all
}

func operationOf(n *node) operation {
	return operations[max(slices.IndexFunc(operations, func(op operation) bool { return op.name == n.Op }), 0)]
}

func (e *emitter) compute(n *node) {
	op := operationOf(n)
	t := op.instr.Type
	result, nothing := e.chain[t.Class()], ir.Imm(t, 0)
	previous := nothing
	if n.Dependent {
		previous = result
	}
	// write adds instructions, of which the first reads source.
	write := func(count int64, source ir.Operand) {
		for range count {
			in := op.instr
			in.Dst, in.Src = []ir.Operand{result}, []ir.Operand{source, nothing, nothing}[:op.arity]
			e.issue(in)
			source = previous
		}
	}
	if !n.constant() {
		before := slices.Clone(e.pending)
		e.loop(e.number(n, e.scratch).value, true, func() { write(1, e.input(n, t)) })
		e.expect(before...) // a warp with no instruction to issue has not waited
		return
	}
	first := (n.most-1)%longestRun + 1
	write(first, e.input(n, t))
	if n.most > first {
		e.loop(ir.Int(ir.U32, (n.most-first)/longestRun), false, func() { write(longestRun, previous) })
	}
}

// input gives a value of type t that is ready when a Compute step may start.
func (e *emitter) input(n *node, t ir.Type) ir.Operand {
	ready := e.awaitLoads()
	if n.Dependent {
		narrow, wide := e.chain[ir.Class32], e.chain[ir.Class64]
		if wide.Valid() {
			ready = e.Op(ir.OpAnd, ir.U32, ready, e.Value(ir.U32, ir.Instr{Op: ir.OpLow, Type: ir.U64, Src: []ir.Operand{wide}}))
		}
		if narrow.Valid() && ready == zero {
			ready = narrow
		} else if narrow.Valid() {
			ready = e.Op(ir.OpAnd, ir.U32, ready, narrow)
		}
	}
	if t.Class() == ir.Class64 {
		return e.Value(ir.U64, ir.Instr{Op: ir.OpPack, Type: ir.U64, Src: []ir.Operand{ready, zero}})
	}
	return ready
}

func (e *emitter) repeat(n *node) {
	if !e.turn.Valid() {
		walk(n.body, func(inner *node) {
			if inner.turns == 1 && inner.Kind != Barrier {
				e.hoisted[inner] = e.number(inner, e.newNumber())
			}
		})
	}
	before := slices.Clone(e.pending)
	walk(n.body, func(inner *node) { // a turn waits for the loads that end the turn before
		if inner.Kind == Load {
			e.expectLoad(inner)
		}
	})
	e.loop(e.number(n, e.newNumber()).value, !n.constant(), func() {
		e.steps(n.body)
		e.at(n.Line)
	})
	if !n.constant() {
		e.expect(before...)
	}
}

// loop runs body count times. The count is positive unless it is uneven.
func (e *emitter) loop(count ir.Operand, uneven bool, body func()) {
	outer := e.turn
	e.turn = e.Op(ir.OpMov, ir.U32, zero)
	top, end := e.NewLabel(), e.NewLabel()
	if uneven {
		e.JumpIf(e.Compare(ir.Eq, ir.U32, count, zero), true, end)
	}
	e.Place(top)
	body()
	e.set(e.turn, ir.OpAdd, ir.U32, e.turn, ir.Int(ir.U32, 1))
	e.JumpIf(e.Compare(ir.Lt, ir.U32, e.turn, count), true, top)
	e.Place(end)
	e.turn = outer
}
