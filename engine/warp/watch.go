package warp

import (
	"warplab/engine/ir"
)

// Watcher sees what one core's threads do, in the order in which they do it,
// on the goroutine that runs the core. In each call w.PC is the instruction.
type Watcher interface {
	BlockStarted(b *Block)
	BlockEnded(b *Block)
	// Accessing comes just before an access that is in bounds.
	Accessing(w *Warp, r *Request)
	// ReadUnset reports lanes that read an element of a local array which lives in
	// registers, before they wrote it.
	ReadUnset(w *Warp, in *ir.Instr, mask uint32)
	Fenced(w *Warp, in *ir.Instr, mask uint32)
	// Joined reports a collective instruction. missing are the live lanes that
	// its mask named and that could never come, and absent those of present
	// that shuffled from a lane that did not take part.
	Joined(w *Warp, in *ir.Instr, present, missing, absent uint32)
	// Arrived reports lanes that reach a barrier.
	Arrived(w *Warp, in *ir.Instr, mask uint32)
	// Passed reports that a barrier lets these warps of the block go (a bit for
	// each). A grid sync is barrier GridBarrier, and passes between stretches.
	Passed(b *Block, barrier int, warps uint32)
	Exited(w *Warp, mask uint32)
}

// PointsInto is the region that a parameter or a variable's address points into, or nil.
func (m *Machine) PointsInto(o ir.Operand) *Region {
	if o.Kind != ir.KindParam && o.Kind != ir.KindAddress {
		return nil
	}
	return m.regionAt(m.value(o))
}

// Operand reads one lane of a source of the instruction that a warp is at.
func (m *Machine) Operand(w *Warp, source, lane int) uint64 {
	return w.source(&m.ops[w.PC], source, lane)
}
