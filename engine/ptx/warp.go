package ptx

import "warplab/engine/ir"

// members reads the mask of lanes that take part, which is the operand after the first n.
// The forms from before .sync have none, and use the lanes that are active.
func (l *lowerer) members(n int) ir.Operand {
	if l.has("sync") {
		l.takes(n + 1)
		return l.source(n, ir.U32)
	}
	l.takes(n)
	defer l.free()()
	mask := l.Reg(ir.U32)
	l.emit(ir.Instr{Op: ir.OpRead, Type: ir.U32, Mode: ir.ActiveMask, Dst: []ir.Operand{mask}})
	return mask
}

func (l *lowerer) shuffle() {
	modes := map[string]ir.Mode{"idx": ir.ShuffleIdx, "up": ir.ShuffleUp, "down": ir.ShuffleDown, "bfly": ir.ShuffleXor}
	t := l.typ(ir.U32)
	in := operation(ir.OpShuffle, t, l.source(1, t), l.source(2, t), l.source(3, t), l.members(4))
	in.Mode = l.require(modes, "a mode")
	l.results(l.pair(), []ir.Type{t, ir.Pred}, in)
}

var votes = map[string]ir.Mode{"any": ir.VoteAny, "all": ir.VoteAll, "uni": ir.VoteUniform, "ballot": ir.VoteBallot}

func (l *lowerer) vote() {
	mode, t := l.require(votes, "a mode"), ir.Pred
	if mode == ir.VoteBallot {
		t = ir.U32
	}
	l.result(l.typ(t), ir.Instr{Op: ir.OpVote, Type: t, Mode: mode, Src: []ir.Operand{l.source(1, ir.Pred), l.members(2)}})
}

func (l *lowerer) match() {
	mode, t := l.require(map[string]ir.Mode{"any": ir.VoteAny, "all": ir.VoteAll}, "a mode"), l.typ(ir.U32, ir.U64)
	to := l.pair()
	if mode == ir.VoteAny {
		to = l.in.operands[:1]
	}
	l.results(to, []ir.Type{ir.U32, ir.Pred}, ir.Instr{Op: ir.OpMatch, Type: t, Mode: mode, Src: []ir.Operand{l.source(1, t), l.members(2)}})
}

func (l *lowerer) reduce() {
	modes := map[string]ir.Mode{"add": ir.AtomAdd, "min": ir.AtomMin, "max": ir.AtomMax, "and": ir.AtomAnd, "or": ir.AtomOr, "xor": ir.AtomXor}
	mode, t := l.require(modes, "an operation"), l.typ(wordTypes...)
	l.result(t, ir.Instr{Op: ir.OpReduce, Type: t, Mode: mode, Src: []ir.Operand{l.source(1, t), l.members(2)}})
}

func (l *lowerer) activeMask() {
	l.takes(1)
	t := l.typ(ir.U32)
	l.result(t, ir.Instr{Op: ir.OpRead, Type: t, Mode: ir.ActiveMask})
}

// elect picks the lowest of the member lanes.
func (l *lowerer) elect() {
	to := l.vector(operand{kind: vectorOperand, items: l.pair()}, 2)
	members := l.members(1)
	l.emit(ir.Instr{Op: ir.OpSyncWarp, Src: []ir.Operand{members}})
	defer l.free()()
	leader := l.op(ir.OpClz, ir.U32, l.op(ir.OpBrev, ir.U32, members))
	l.move(to[0], ir.U32, leader)
	l.write(to[1], ir.Pred, comparison(ir.Eq, ir.U32, leader, l.readSpecial(ir.LaneID)))
}

func (l *lowerer) barrier() {
	l.ignore("cta", "aligned")
	if l.has("warp") {
		l.emit(ir.Instr{Op: ir.OpSyncWarp, Src: []ir.Operand{l.members(0)}})
		return
	}
	if !l.has("red") {
		l.takes(1, 2)
		mode := l.require(map[string]ir.Mode{"sync": ir.BarrierSync, "arrive": ir.BarrierArrive}, "one of .sync, .arrive and .red")
		l.emit(ir.Instr{Op: ir.OpBarrier, Mode: mode, Src: l.barrierOperands(l.in.operands)})
		return
	}
	l.takes(3, 4)
	mode, t := l.require(map[string]ir.Mode{"popc": ir.BarrierCount, "and": ir.BarrierAnd, "or": ir.BarrierOr}, "an operation"), ir.Pred
	if mode == ir.BarrierCount {
		t = ir.U32
	}
	last := len(l.in.operands) - 1
	src := append(l.barrierOperands(l.in.operands[1:last]), l.source(last, ir.Pred))
	l.result(l.typ(t), ir.Instr{Op: ir.OpBarrier, Type: t, Mode: mode, Src: src})
}

// barrierOperands reads a barrier's number and its optional count of threads.
func (l *lowerer) barrierOperands(given []operand) []ir.Operand {
	src := []ir.Operand{u32(0), u32(0)}
	for i, o := range given {
		src[i] = l.read(o, ir.U32)
	}
	if src[0].Kind == ir.KindImm && src[0].Bits > 15 || src[1].Kind == ir.KindImm && src[1].Bits%32 != 0 {
		panic(l.errorf("a barrier's number is from 0 to 15, and its count of threads a multiple of 32"))
	}
	return src
}
