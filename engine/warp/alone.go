package warp

// RunAlone runs about n of a warp's instructions with no regard to time, and
// reports whether it ran any. It stops where the warp must wait for other warps
// or for a commit, and takes the warp back if it exits.
func (c *Core) RunAlone(w *Warp, n int) (ran bool) {
	if w.AtBarrier || w.Awaits > 0 || w.fencedAt == c.Now {
		return false
	}
	for limit := c.Work + int64(n); c.Work < limit; {
		switch c.Steps(w, c.ops[w.PC].row) {
		case Accessed:
			if w.Awaits > 0 || c.Full() {
				return true
			}
		case Fenced:
			if c.Pending() {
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

// Full reports whether the core holds so many writes that it is time to commit them.
func (c *Core) Full() bool { return len(c.port.drafts)+len(c.port.deferred) >= 2*draftBuckets }
