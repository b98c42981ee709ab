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
	const mostTests = 3
	for tests := 0; tests < mostTests && f.rotate(tests > 0 && !f.kernel.Optimised); tests++ {
		f.analyse()
	}
}

// rotate moves the first test of each loop to its end, and reports whether there was any.
func (f *function) rotate(again bool) bool {
	rotated := slices.DeleteFunc(slices.Clone(f.loops), func(l *loop) bool { return !rotatable(l, again) })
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
	return len(rotated) > 0
}

func rotatable(l *loop, again bool) bool {
	h := l.header
	if h == l.latch || len(h.succs) != 2 || l.contains(h.succs[0]) == l.contains(h.succs[1]) {
		return false
	}
	// A loop that tests at its end already is left alone, but for the b of "while a and b".
	if len(l.latch.succs) == 2 && (!again || h.line != l.latch.line || !slices.Contains(h.succs, l.latch.other(h))) {
		return false
	}
	return len(h.code) <= longestRotatedTest && !slices.ContainsFunc(h.code, func(in ir.Instr) bool {
		reads := (in.Op == ir.OpLoad || in.Op == ir.OpRead) && !in.Is(ir.Volatile) && !formOf(&in).convergent()
		return !in.Op.Arithmetic() && in.Op != ir.OpCheck && !reads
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
