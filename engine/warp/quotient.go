package warp

import "warplab/engine/ir"

// GaveZero reports whether the float instruction that a warp has just run gave 0 in any active lane.
func (c *Core) GaveZero(w *Warp, pc int32) bool {
	o := &c.ops[pc]
	var zeros uint32
	if result := w.vec(o.d); o.class == ir.Class64 {
		for lane, value := range result.Wide() {
			if value<<1 == 0 {
				zeros |= 1 << lane
			}
		}
	} else {
		for lane, value := range result {
			if value<<1 == 0 {
				zeros |= 1 << lane
			}
		}
	}
	return zeros&w.Mask&(w.vec(o.guard)[0]^o.flip) != 0
}
