package check

import (
	"slices"

	"warplab/engine/ir"
	"warplab/engine/warp"
)

// regionSet has a bit for each region, modulo 64.
type regionSet = uint64

func bitOf(r *warp.Region) regionSet { return 1 << (r.Index & 63) }

// origins follows pointers from the parameters through the registers, to learn
// which regions each memory instruction can reach. Most of a kernel's arrays are
// only read, and need no shadow.
type origins struct {
	m         *warp.Machine
	slots     []regionSet           // what each register may point into
	atTarget  map[int32][]regionSet // the same where branches arrive
	stored    regionSet             // pointers that were written to memory, and may be read back
	addresses []regionSet           // by PC
	grew      bool
}

// reachable gives the regions of each instruction's address, or none if that
// comes from no argument.
func reachable(m *warp.Machine) []regionSet {
	code := m.Program.Code
	o := origins{
		m: m, slots: make([]regionSet, m.Program.Slots+1), atTarget: map[int32][]regionSet{},
		addresses: make([]regionSet, len(code)), grew: true,
	}
	for o.grew {
		o.grew = false
		clear(o.slots)
		for pc := range code {
			for i, set := range o.atTarget[int32(pc)] {
				o.slots[i] |= set
			}
			o.step(int32(pc), &code[pc])
		}
	}
	return o.addresses
}

func (o *origins) of(operands []ir.Operand) (set regionSet) {
	for _, operand := range operands {
		if operand.Kind == ir.KindReg {
			set |= o.slots[operand.Index]
		} else if r := o.m.PointsInto(operand); r != nil {
			set |= bitOf(r)
		}
	}
	return set
}

func (o *origins) step(pc int32, in *ir.Instr) {
	result := o.of(in.Src)
	switch {
	case in.Op == ir.OpBranch:
		o.jump(in.Target, in.Target <= pc)
	case in.Op.Memory():
		o.addresses[pc] = o.of(in.Src[:1])
		if values := o.of(in.Src[1:]); values&^o.stored != 0 {
			o.stored, o.grew = o.stored|values, true
		}
		result = o.stored
	}
	for _, dst := range in.Dst {
		switch {
		case dst.Kind != ir.KindReg:
		case in.Guard.Valid():
			o.slots[dst.Index] |= result
		case dst.Class == ir.ClassPred:
			o.slots[dst.Index] = 0
		default:
			o.slots[dst.Index] = result
		}
	}
	if !fallsThrough(in) {
		clear(o.slots)
	}
}

func (o *origins) jump(target int32, back bool) {
	there := o.atTarget[target]
	if there == nil {
		o.atTarget[target], o.grew = slices.Clone(o.slots), o.grew || back
		return
	}
	for i, set := range o.slots {
		if set&^there[i] != 0 {
			there[i], o.grew = there[i]|set, o.grew || back
		}
	}
}
