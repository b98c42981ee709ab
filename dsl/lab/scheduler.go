package lab

import (
	"slices"

	"warplab/dsl/object"
	"warplab/engine"
)

// warpValue is what a scheduling function sees of a warp at one cycle.
type warpValue struct{ engine.Candidate }

var warpType = object.NewType("Warp", "A warp as a scheduling function sees it. A warp equals itself from call to call, and an older one sorts first.")

var warpFigures = []figure[*warpValue]{
	intFigure("sm", "Its SM.", func(w *warpValue) int { return w.SM }),
	intFigure("scheduler", "The scheduler that is choosing.", func(w *warpValue) int { return w.Scheduler }),
	intFigure("slot", "Its warp slot on the SM.", func(w *warpValue) int { return w.Slot }),
	intFigure("block", "Its block's index in the grid.", func(w *warpValue) int64 { return w.Block }),
	intFigure("warp", "Its index in the block.", func(w *warpValue) int { return w.Warp }),
	intFigure("age", "Its place in the order of arrival on the SM: lower is older.", func(w *warpValue) int64 { return w.Age }),
	intFigure("last_issue", "The cycle of its last issue, or -1.", func(w *warpValue) int64 { return w.LastIssue }),
	intFigure("issued", "The instructions that it has issued.", func(w *warpValue) int64 { return w.Issued }),
	intFigure("line", "The source line of its next instruction.", func(w *warpValue) int { return w.Line }),
	intFigure("cycle", "The present cycle.", func(w *warpValue) int64 { return w.Cycle }),
}

func init() { defineFigures(warpType, warpFigures) }

func (*warpValue) Type() *object.Type                      { return warpType }
func (w *warpValue) figures(t *object.Thread) *object.Dict { return dictOf(t, w, warpFigures) }
func (w *warpValue) Repr(t *object.Thread) string          { return recordRepr(t, w) }

// identity orders warps by age, and tells apart those of different SMs.
func (w *warpValue) identity() object.Int {
	const smBits = 16
	return object.Int(w.Age<<smBits | int64(w.SM))
}

func (w *warpValue) Hash(t *object.Thread) int64 { return t.Hash(w.identity()) }

func (w *warpValue) Compare(t *object.Thread, op object.Op, other object.Value) object.Value {
	if o, ok := other.(*warpValue); ok {
		return t.Compare(op, w.identity(), o.identity())
	}
	return nil
}

// policy adapts a function pick(ready, last) to the engine.
func policy(t *object.Thread, pick object.Value) func([]engine.Candidate, *engine.Candidate) (int, error) {
	choose := func(ready []engine.Candidate, last *engine.Candidate) int {
		t.Poll()
		warps := object.Values(ready, func(c engine.Candidate) object.Value { return &warpValue{c} })
		previous := object.None
		if last != nil {
			previous = &warpValue{*last}
			if i := indexOfWarp(ready, previous); i >= 0 {
				previous = warps[i] // so that "w is last" works too
			}
		}
		chosen := t.Call(pick, object.NewList(warps...), previous)
		i := indexOfWarp(ready, chosen)
		if i < 0 {
			panic(object.ValueError.Errorf("the scheduler function must return one of the ready warps, and it returned %s", t.Repr(chosen)))
		}
		return i
	}
	return func(ready []engine.Candidate, last *engine.Candidate) (i int, err error) {
		// A launch that the function makes must not hand over to another point of a sweep.
		s := sessionOf(t)
		defer func(p *point) { s.point = p }(s.point)
		s.point = nil
		if raised := t.Try(func() { i = choose(ready, last) }); raised != nil {
			return 0, raised
		}
		return i, nil
	}
}

func indexOfWarp(ready []engine.Candidate, v object.Value) int {
	w, ok := v.(*warpValue)
	return slices.IndexFunc(ready, func(c engine.Candidate) bool { return ok && c.SM == w.SM && c.Age == w.Age })
}
