package passes

import (
	"slices"

	"warplab/engine/ir"
)

// emit writes the blocks out in order, with the branches that the order needs.
func (f *function) emit() {
	p := f.program
	blocks := slices.DeleteFunc(slices.Clone(f.blocks), func(b *block) bool { return b.index > 0 && (b.passesOn() || b.onlyExits()) })
	starts := make([]int32, len(f.blocks))
	size := 0
	for _, b := range blocks {
		size += len(b.code) + 1
	}
	p.Code = make([]ir.Instr, 0, size)
	for i, b := range blocks {
		starts[b.index] = int32(len(p.Code))
		var next *block
		if i+1 < len(blocks) {
			next = blocks[i+1]
		}
		p.Code = append(append(p.Code, b.code...), b.ending(next)...)
	}
	for i := range p.Code {
		in := &p.Code[i]
		if in.Flags &^= ghostly; in.Op == ir.OpBranch {
			in.Target = starts[in.Target]
		}
	}
	for _, l := range slices.Backward(f.loops) {
		p.Loops = append(p.Loops, ir.Loop{Header: starts[l.header.index], Line: l.latch.line})
	}
}

// passesOn reports whether b is empty, and branches to it can go straight to its successor.
func (b *block) passesOn() bool {
	if len(b.code) > 0 || len(b.succs) != 1 || b.isHeader() {
		return false
	}
	// A loop keeps its one back edge, at its end.
	return b.succs[0].index > b.index || len(b.preds) == 1 && b.preds[0].index == b.index-1 && len(b.preds[0].succs) == 2 && b.succs[0].isHeader()
}

// ending is the branches and exits that take b's lanes to its successors.
func (b *block) ending(next *block) []ir.Instr {
	var targets []*block
	for _, s := range b.succs {
		for s.passesOn() {
			s = s.succs[0]
		}
		targets = append(targets, s)
	}
	goTo := func(s *block) ir.Instr {
		if s == nil || s.onlyExits() {
			in := ir.Instr{Op: ir.OpExit, Line: b.line, Flags: b.flags}
			if s != nil {
				in.Flags = s.flags
			}
			return in
		}
		return ir.Instr{Op: ir.OpBranch, Target: int32(s.index), Line: b.line, Flags: b.flags}
	}
	var code []ir.Instr
	if len(targets) == 0 {
		return append(code, goTo(nil))
	}
	if len(targets) == 2 && targets[0] != targets[1] {
		// The guarded branch takes the back edge, or else the way that does not follow.
		i := 0
		if targets[0].index > b.index && (targets[0] == next || targets[1].index <= b.index || targets[1].onlyExits()) {
			i = 1
		}
		in := goTo(targets[i])
		in.Guard, in.GuardNot = b.test, i == 1
		code, targets[0] = append(code, in), targets[1-i]
	}
	if targets[0] != next {
		code = append(code, goTo(targets[0]))
	}
	return code
}
