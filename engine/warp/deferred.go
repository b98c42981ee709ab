package warp

import (
	"cmp"
	"math/bits"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/lanes"
)

// Deferred is an access to global memory that takes place at a commit.
type Deferred struct {
	arch.Access
	Region *Region
	Cycle  int64
	SM     int
	PC     int32
	// Changed is the lanes whose write changed memory, once it has taken place.
	Changed uint32
	// Watched is the Watcher's own.
	Watched any

	warp *Warp // nil if there is no result
	op   *op
	// values holds the operands on the way out, and the results on the way back.
	values []lanes.Wide
}

func (c *Core) postpone(w *Warp, o *op, r *Request) {
	d := take(&c.port.spare)
	if d == nil {
		d = &Deferred{}
	}
	n := max(len(o.dst), len(o.src)-1)
	d.values = slices.Grow(d.values[:0], n)[:n]
	d.Access, d.Region, d.Cycle, d.SM, d.PC, d.op, d.warp = r.Access, r.Region, c.Now, c.SM, w.PC, o, nil
	for i := range o.src[1:] {
		if o.Src[i+1].Class == ir.Class64 {
			d.values[i] = *w.vec(o.src[i+1]).Wide()
			continue
		}
		for lane, value := range w.vec(o.src[i+1]) {
			d.values[i][lane] = uint64(value)
		}
	}
	if len(o.dst) > 0 {
		d.warp = w
		w.Awaits++
	}
	r.Deferred = d
	c.port.deferred = append(c.port.deferred, d)
	c.port.hold(r)
	c.Work += int64(bits.OnesCount32(r.Mask) * deferredWork)
}

// CommitDeferred carries out the cores' deferred accesses by cycle, and then by
// SM. It comes after CommitStores, and returns them in that order.
func (m *Machine) CommitDeferred(cores []*Core) []*Deferred {
	m.order = m.order[:0]
	for _, c := range cores {
		m.order = append(m.order, c.port.deferred...)
	}
	slices.SortStableFunc(m.order, func(a, b *Deferred) int { return cmp.Compare(a.Cycle, b.Cycle) })
	var changed uint32
	for _, d := range m.order {
		d.carryOut()
		changed |= d.Changed
	}
	if changed != 0 {
		m.probe.changed.Store(true)
	}
	return m.order
}

func (d *Deferred) carryOut() {
	o, size := d.op, d.op.Type.Size()
	if o.Op == ir.OpAtomic {
		operands, swaps := (*[arch.WarpSize]uint64)(&d.values[0]), (*[arch.WarpSize]uint64)(&d.values[len(d.values)-1])
		d.Changed = atomically(o, d.Region.Data, &d.Access, operands, operands, swaps)
		return
	}
	d.Changed = 0
	for lane := range each(d.Mask) {
		mem, changed := d.Region.Data[d.Addr[lane]:], false
		if o.Op == ir.OpLoad {
			for i := range d.values {
				d.values[i][lane] = readValue(mem[i*size:], o.Type)
			}
		} else {
			for i := range d.values {
				changed = changed || (readValue(mem[i*size:], o.Type)^d.values[i][lane])<<(64-8*size) != 0
				writeValue(mem[i*size:], size, d.values[i][lane])
			}
		}
		d.Changed |= uint32(bit(changed)) << lane
	}
}

func (d *Deferred) deliver() {
	if d.warp == nil {
		return
	}
	for i := range d.op.dst {
		for lane := range each(d.Mask) {
			d.warp.setResult(d.op, i, lane, d.values[i][lane])
		}
	}
	d.warp.Awaits--
}
