package passes

import (
	"slices"

	"warplab/engine/ir"
)

// longestRotatedTest is the most instructions of a loop's test that are worth copying.
const longestRotatedTest = 60

// rotateLoops turns "while c { body }" into "if c { do { body } while c }", which
// takes one branch for each turn. It runs before SSA form, where code is easy to copy.
func (f *function) rotateLoops() {
	f.bypassEmptyBlocks()
	f.analyse()
	for _, l := range f.loops {
		if l.header.hint == nil {
			l.header.hint = f.newHint(l.latch.line, 0)
		}
	}
	rotated := slices.DeleteFunc(slices.Clone(f.loops), func(l *loop) bool { return !rotatable(l) })
	for _, l := range rotated {
		test, guard := l.header, l.preheader
		body := test.succs[0]
		if !l.contains(body) {
			body = test.succs[1]
		}
		unlink(guard, test)
		guard.code = slices.Concat(guard.code, test.code)
		guard.test, guard.line = test.test, test.line
		link(guard, test.succs...)
		body.hint, test.hint, test.position = test.hint, nil, l.latch.position
	}
	f.analyse()
}

func rotatable(l *loop) bool {
	h := l.header
	if len(l.latch.succs) == 2 || len(h.succs) != 2 || l.contains(h.succs[0]) == l.contains(h.succs[1]) {
		return false
	}
	return len(h.code) <= longestRotatedTest && !slices.ContainsFunc(h.code, func(in ir.Instr) bool {
		return !in.Op.Arithmetic() && in.Op != ir.OpCheck && (in.Op != ir.OpLoad && in.Op != ir.OpRead || in.Is(ir.Volatile) || formOf(&in).convergent())
	})
}

// bypassEmptyBlocks joins the blocks that a front end's spare labels and jumps have cut up.
func (f *function) bypassEmptyBlocks() {
	f.sortBlocks()
	for _, b := range f.blocks {
		b.code = slices.Clip(b.code) // so that appending leaves the kernel alone
		for len(b.succs) == 1 && len(b.succs[0].preds) == 1 && b.succs[0] != b {
			b.code = append(b.code, b.succs[0].code...)
			b.absorb(b.succs[0])
		}
	}
	for _, b := range f.blocks[1:] {
		if len(b.code) == 0 && b.hint == nil {
			b.bypass()
		}
	}
}
