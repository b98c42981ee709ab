package sm

import (
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/isa"
	"warplab/engine/memory"
	"warplab/engine/profile"
)

// An exact float division is a short sequence that is right for ordinary numbers,
// and a call to a long one for the rest. Of those, only 0 is common.

func (m *Model) hasSlowPath(in *ir.Instr) bool {
	return in.Op == ir.OpDiv && in.Type.Float() && !m.machine.Program.Declared && isa.Branches(m.gpu, in)
}

// slowPath holds the warp and the integer unit, if a lane has just divided 0.
func (s *SM) slowPath(sch *scheduler, sl *slot, now int64) {
	const unit, busyShare = gate(arch.UnitInt), 5
	o := sl.op
	if !s.Core.GaveZero(sl.warp, o.pc) {
		return
	}
	cycles := int64(s.gpu.SlowDivideLatency * (1 + o.Type.Class().Slots()) / 2)
	s.close(sch, unit, max(sch.units[unit].free, now<<memory.TickBits)+cycles/busyShare<<memory.TickBits)
	s.stall(sl, now+cycles, profile.BranchResolving, o.pc, -1)
}
