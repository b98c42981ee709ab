package passes

import (
	"errors"
	"fmt"
	"slices"

	"warplab/engine/ir"
)

// verify checks the rules of SSA form, which every pass must keep.
func (f *function) verify() error {
	place := map[*value]int{}
	f.each(func(v *value) { place[v] = len(place) })
	// available reports whether a may be used at the given place of b.
	available := func(a *value, b *block, before int) bool {
		at, placed := place[a.maker()]
		return a.forward == nil && (a.op == opConst || placed && !a.void && a.block.dominates(b) && (a.block != b || at < before))
	}
	var faults []error
	for i, b := range f.blocks {
		fail := func(format string, args ...any) {
			faults = append(faults, fmt.Errorf("block %d: "+format, append([]any{i}, args...)...))
		}
		if err := f.verifyEdges(i, b); err != nil {
			fail("%w", err)
		}
		if b.cond != nil && (b.cond.class != ir.ClassPred || !available(b.cond, b, len(place))) {
			fail("its condition is not a predicate at hand")
		}
		b.each(func(v *value) {
			if v.block != b || v.forward != nil || v.op == opPhi && len(v.args) != len(b.preds) {
				fail("v%d is misplaced", v.id)
				return
			}
			for j, a := range v.args {
				if v.op == opPhi && !available(a, b.preds[j], len(place)) || v.op != opPhi && !available(a, b, place[v]) {
					fail("v%d uses v%d, which is not at hand", v.id, a.id)
				}
				if want, fixed := v.classOfArg(j); fixed && a.class != want {
					fail("argument %d of v%d (operation %d) has the wrong width", j, v.id, v.op)
				}
			}
		})
	}
	return errors.Join(faults...)
}

func (f *function) verifyEdges(i int, b *block) error {
	if b.index != i || (len(b.succs) == 2) != (b.cond != nil) || len(b.succs) == 2 && b.succs[0] == b.succs[1] {
		return errors.New("it is malformed")
	}
	for _, s := range b.succs {
		if !slices.Contains(s.preds, b) {
			return errors.New("a successor does not know it")
		}
		if s.index <= i && !f.irreducible && (!s.isHeader() || s.loop.latch != b) {
			return errors.New("it branches back but is no latch")
		}
	}
	for _, p := range b.preds {
		if !slices.Contains(p.succs, b) {
			return errors.New("a predecessor does not know it")
		}
	}
	return nil
}

// classOfArg gives the width that v's i-th argument must have, if the operation fixes it.
func (v *value) classOfArg(i int) (class ir.Class, fixed bool) {
	switch {
	case v.op == opPhi:
		return v.class, true
	case i == len(v.sources()), i == 2 && (v.op == ir.OpSelect || v.op == ir.OpCompare):
		return ir.ClassPred, true
	case v.op.Memory() && i == 0:
		if v.space == ir.Global || v.space == ir.Generic {
			return ir.Class64, true
		}
		return ir.Class32, true
	case v.op == ir.OpConvert:
		return v.from.Class(), true
	case v.op == ir.OpLow, v.op == ir.OpHigh, v.op == ir.OpMadWide && i == 2:
		return ir.Class64, true
	case v.op == ir.OpPack, i == 1 && (v.op == ir.OpShl || v.op == ir.OpShr || v.op == ir.OpShlAdd || v.mode == ir.Ldexp):
		return ir.Class32, true
	}
	return v.typ.Class(), v.op.Arithmetic() || v.op == ir.OpStore
}
