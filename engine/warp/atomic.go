package warp

import (
	"warplab/engine/arch"
	"warplab/engine/lanes"
)

// update runs an atomic on memory that only this core can reach.
func (c *Core) update(w *Warp, o *op, r *Request, mem []byte) {
	old, operands, swaps := c.scratch[0].Vec(), w.vec(o.b), w.vec(o.src[len(o.src)-1])
	if len(o.dst) > 0 {
		old = w.vec(o.d)
	}
	if o.bytes == 8 {
		atomically(o, mem, &r.Access, lanes.View[uint64](old), lanes.View[uint64](operands), lanes.View[uint64](swaps))
	} else {
		atomically(o, mem, &r.Access, lanes.View[uint32](old), lanes.View[uint32](operands), lanes.View[uint32](swaps))
	}
}

// atomically runs an atomic for each lane in turn, lowest first, and returns the lanes that
// changed memory. What each lane found goes to old, which may be one of the operands.
func atomically[V uint32 | uint64](o *op, mem []byte, a *arch.Access, old, operands, swaps *[arch.WarpSize]V) (changed uint32) {
	switch o.bytes {
	case 2:
		return updateLanes[uint16](o.update, mem, a, old, operands, swaps)
	case 4:
		return updateLanes[uint32](o.update, mem, a, old, operands, swaps)
	}
	return updateLanes[uint64](o.update, mem, a, old, operands, swaps)
}

func updateLanes[T element, V uint32 | uint64](update lanes.Update, mem []byte, a *arch.Access, old, operands, swaps *[arch.WarpSize]V) (changed uint32) {
	for lane := range each(a.Mask) {
		place := elementAt[T](mem, a.Addr[lane])
		before := *place
		after := T(update(uint64(before), uint64(operands[lane]), uint64(swaps[lane])))
		*place, old[lane] = after, V(before)
		changed |= uint32(bit(after != before)) << lane
	}
	return changed
}
