package warp

import (
	"bytes"
	"encoding/binary"
	"unsafe"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/lanes"
)

// Moving data between registers and memory, which is little-endian as every
// supported host is.

// readValue reads a value of type t, extended by its sign.
func readValue(mem []byte, t ir.Type) uint64 {
	switch t {
	case ir.U8:
		return uint64(mem[0])
	case ir.S8:
		return uint64(int8(mem[0]))
	case ir.S16:
		return uint64(int16(binary.LittleEndian.Uint16(mem)))
	case ir.U16, ir.F16, ir.BF16:
		return uint64(binary.LittleEndian.Uint16(mem))
	case ir.U64, ir.S64, ir.F64:
		return binary.LittleEndian.Uint64(mem)
	}
	return uint64(binary.LittleEndian.Uint32(mem))
}

func writeValue(mem []byte, size int, value uint64) {
	switch size {
	case 1:
		mem[0] = byte(value)
	case 2:
		binary.LittleEndian.PutUint16(mem, uint16(value))
	case 4:
		binary.LittleEndian.PutUint32(mem, uint32(value))
	default:
		binary.LittleEndian.PutUint64(mem, value)
	}
}

// bytesOf views a register as memory: its lanes' values one after another.
func bytesOf(v *lanes.Vec, size int) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(v)), size*arch.WarpSize)
}

// whole reports whether a request moves one whole register as it lies.
func whole(o *op, r *Request) bool { return r.Contiguous && r.Bytes >= 4 && r.Bytes == o.Type.Size() }

func (w *Warp) load(o *op, r *Request, mem []byte) {
	size := o.Type.Size()
	if whole(o, r) {
		copy(bytesOf(w.vec(o.d), size), mem[r.Addr[0]:])
		return
	}
	for i, dst := range o.dst {
		switch d, part := w.vec(dst), mem[i*size:]; size {
		case 4:
			if r.same {
				lanes.Fill(d, binary.LittleEndian.Uint32(part[r.Addr[0]:]))
			} else {
				lanes.Gather(d, part, r.addresses(), r.Mask)
			}
		case 8:
			for lane := range each(r.Mask) {
				d.Wide()[lane] = binary.LittleEndian.Uint64(part[r.Addr[lane]:])
			}
		default:
			for lane := range each(r.Mask) {
				d[lane] = uint32(readValue(part[r.Addr[lane]:], o.Type))
			}
		}
	}
}

// store writes one lane's values at the start of mem.
func (w *Warp) store(o *op, lane int, mem []byte) {
	if o.storesWord {
		binary.LittleEndian.PutUint32(mem, w.vec(o.b)[lane&31])
		return
	}
	w.storeAny(o, lane, mem)
}

func (w *Warp) storeAny(o *op, lane int, mem []byte) {
	size := o.Type.Size()
	for i := range o.src[1:] {
		writeValue(mem[i*size:], size, w.source(o, i+1, lane))
	}
}

// inPlace carries out a request on memory that only this core can reach.
func (c *Core) inPlace(w *Warp, o *op, r *Request, mem []byte) {
	if r.Kind == arch.Load {
		w.load(o, r, mem)
		return
	}
	var before []byte
	if c.m.probe.running && !c.changed {
		before = touched(r, mem)
	}
	switch {
	case r.Kind == arch.Atomic:
		w.update(o, r, mem)
	case whole(o, r):
		copy(mem[r.Addr[0]:], bytesOf(w.vec(o.b), r.Bytes))
	default:
		for lane := range each(r.Mask) { // where lanes collide the highest wins
			w.store(o, lane, mem[r.Addr[lane]:])
		}
	}
	if before != nil && !bytes.Equal(before, touched(r, mem)) {
		c.changed = true
	}
}

// touched copies the bytes that a request covers.
func touched(r *Request, mem []byte) (all []byte) {
	for lane := range each(r.Mask) {
		all = append(all, mem[r.Addr[lane]:][:r.Bytes]...)
	}
	return all
}

// update runs an atomic for each lane in turn, lowest first.
func (w *Warp) update(o *op, r *Request, mem []byte) {
	for lane := range each(r.Mask) {
		old, _ := o.atomically(mem[r.Addr[lane]:], w.source(o, 1, lane), w.source(o, len(o.src)-1, lane))
		if len(o.dst) > 0 {
			w.setResult(o, 0, lane, old)
		}
	}
}

func (o *op) atomically(mem []byte, operand, swap uint64) (old uint64, changed bool) {
	old = readValue(mem, o.Type)
	updated := o.update(old, operand, swap)
	writeValue(mem, int(o.bytes), updated)
	return old, (old^updated)<<(64-8*o.bytes) != 0
}
