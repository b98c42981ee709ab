package warp

import "warplab/engine/ir"

// RunAlone runs up to n of a warp's instructions with no regard to time, and
// reports whether it ran any. It stops where the warp must wait for other warps
// or for a commit, and takes the warp back if it exits.
func (c *Core) RunAlone(w *Warp, n int) (ran bool) {
	if w.AtBarrier || w.Awaits > 0 || w.fencedAt == c.Now {
		return false
	}
	for ; n > 0; n-- {
		pc := w.PC
		switch c.Step(w) {
		case Accessed:
			if w.Awaits > 0 {
				return true
			}
		case Fenced:
			if c.ops[pc].Scope != ir.ScopeBlock && c.Pending() {
				w.fencedAt = c.Now
				return true
			}
		case Arrived:
			if w.AtBarrier {
				return true
			}
		case Exited:
			c.Recycle(w)
			return true
		case Failed:
			return true
		}
	}
	return true
}
