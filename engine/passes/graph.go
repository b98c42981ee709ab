package passes

import (
	"slices"

	"warplab/engine/ir"
)

// newFunction cuts a kernel's code into blocks.
func newFunction(k *ir.Kernel) *function {
	f := &function{kernel: k, program: &ir.Program{Kernel: *k}, constants: map[ir.Operand]*value{}}
	f.program.Regs, f.program.Loops = nil, nil
	placeVariables(f.program)
	for _, v := range f.program.Variables {
		f.offsets = append(f.offsets, v.Offset)
	}
	end := len(k.Code)
	starts := make([]*block, end+1)
	start := func(pc int) *block {
		if starts[pc] == nil {
			starts[pc] = &block{position: pc}
		}
		return starts[pc]
	}
	for pc := range k.Code {
		switch in := &k.Code[pc]; in.Op {
		case ir.OpBranch:
			start(int(in.Target))
			fallthrough
		case ir.OpExit:
			start(pc + 1)
		}
	}
	for _, l := range k.Loops {
		if l.Header >= 0 && start(int(l.Header)).hint == nil {
			start(int(l.Header)).hint = f.newHint(l.Line, l.Unroll)
		}
	}

	// The entry is a block of its own, so that it is never a loop's header.
	b := &block{position: -1}
	f.blocks = append(f.blocks, b)
	start(0)
	for pc, open := 0, true; pc <= end; pc++ {
		if next := starts[pc]; next != nil {
			if open {
				link(b, next)
			}
			next.line = b.line
			b = next
			f.blocks = append(f.blocks, b)
		}
		if pc == end {
			break
		}
		in := &k.Code[pc]
		b.line, b.flags = in.Line, in.Flags&ir.Free
		if open = in.Op != ir.OpBranch && in.Op != ir.OpExit; open {
			b.code = k.Code[b.position : pc+1 : pc+1]
		} else {
			f.endBlock(b, in, starts, pc)
		}
	}
	return f
}

func (f *function) endBlock(b *block, in *ir.Instr, starts []*block, pc int) {
	var taken *block
	switch {
	case in.Op == ir.OpBranch:
		taken = starts[in.Target]
	case !in.Guard.Valid():
		return
	default:
		taken = f.newBlock(b)
	}
	switch next := starts[pc+1]; {
	case !in.Guard.Valid() || taken == next:
		link(b, taken)
	case in.GuardNot:
		b.test = in.Guard
		link(b, next, taken)
	default:
		b.test = in.Guard
		link(b, taken, next)
	}
}

// link adds edges. The caller gives the targets' phis their arguments.
func link(from *block, targets ...*block) {
	for _, to := range targets {
		from.succs, to.preds = append(from.succs, to), append(to.preds, from)
	}
}

// dropPred forgets the edge from p, on b's side only.
func (b *block) dropPred(p *block) {
	i, last := slices.Index(b.preds, p), len(b.preds)-1
	b.preds[i], b.preds = b.preds[last], b.preds[:last]
	for _, phi := range b.phis {
		phi.args[i], phi.args = phi.args[last], phi.args[:last]
	}
}

// addPred adds an edge from p, on b's side only. The phis get what they get from
// like, passed through rename.
func (b *block) addPred(p, like *block, rename func(*value) *value) {
	if len(b.phis) > 0 {
		i := slices.Index(b.preds, like)
		for _, phi := range b.phis {
			phi.args = append(phi.args, rename(phi.args[i]))
		}
	}
	b.preds = append(b.preds, p)
}

func unchanged(v *value) *value { return v }

// unlink removes an edge, so that a branch becomes a jump and a jump an exit.
func unlink(from, to *block) {
	to.dropPred(from)
	i := slices.Index(from.succs, to)
	from.succs, from.cond, from.test = slices.Delete(from.succs, i, i+1), nil, ir.Operand{}
}

func replaceBlock(list []*block, old, with *block) { list[slices.Index(list, old)] = with }

// other is the successor of a branch that is not s.
func (b *block) other(s *block) *block {
	if b.succs[0] == s {
		return b.succs[1]
	}
	return b.succs[0]
}

// along is the argument that a phi gets from the predecessor p.
func (v *value) along(p *block) *value { return v.args[slices.Index(v.block.preds, p)] }

// interpose puts a new block on the edges from preds to b.
func (f *function) interpose(b *block, preds ...*block) *block {
	mid := f.newBlock(preds[len(preds)-1])
	merged := make([]*value, len(b.phis))
	for i, phi := range b.phis {
		if merged[i] = phi.along(preds[0]); len(preds) > 1 {
			merged[i] = f.newPhi(mid, phi.class)
			for _, p := range preds {
				merged[i].args = append(merged[i].args, phi.along(p))
			}
		}
	}
	for _, p := range preds {
		b.dropPred(p)
		replaceBlock(p.succs, b, mid)
	}
	mid.preds = slices.Clone(preds)
	link(mid, b)
	for i, phi := range b.phis {
		phi.args = append(phi.args, merged[i])
	}
	return mid
}
