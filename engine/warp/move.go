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

// element is a type that memory holds.
type element interface {
	uint8 | int8 | uint16 | int16 | uint32 | uint64
}

// elementAt views the value at an offset, which the caller knows to lie inside mem.
func elementAt[T element](mem []byte, offset uint32) *T { return (*T)(unsafe.Pointer(&mem[offset])) }

func (w *Warp) load(o *op, r *Request, mem []byte) {
	size := o.Type.Size()
	if r.Contiguous && size >= 4 && r.Bytes == size { // one whole register, as it lies
		copy(bytesOf(w.vec(o.d), size), mem[r.Addr[0]:])
		return
	}
	for i, dst := range o.dst {
		switch d, part := w.vec(dst), mem[i*size:]; {
		case size == 4 && r.same:
			lanes.Fill(d, binary.LittleEndian.Uint32(part[r.Addr[0]:]))
		case size == 4:
			lanes.Gather(d, part, r.addresses(), r.Mask)
		case size == 8:
			gather[uint64](lanes.View[uint64](d), part, r)
		case o.Type == ir.S16:
			gather[int16](lanes.View[uint32](d), part, r)
		case size == 2:
			gather[uint16](lanes.View[uint32](d), part, r)
		case o.Type == ir.S8:
			gather[int8](lanes.View[uint32](d), part, r)
		default:
			gather[uint8](lanes.View[uint32](d), part, r)
		}
	}
}

func gather[From element, To uint32 | uint64](d *[arch.WarpSize]To, mem []byte, r *Request) {
	if r.Mask == arch.AllLanes {
		for lane := range d {
			d[lane] = To(*elementAt[From](mem, r.Addr[lane]))
		}
		return
	}
	for lane := range each(r.Mask) {
		d[lane] = To(*elementAt[From](mem, r.Addr[lane]))
	}
}

// storedBytes gives what a store writes, lane after lane.
// It is a view of a register or of scratch.
func (w *Warp) storedBytes(o *op, scratch *[16 * arch.WarpSize]byte) []byte {
	size, bytes := o.Type.Size(), uint32(o.bytes)
	if size >= 4 && size == int(bytes) {
		return bytesOf(w.vec(o.b), size)
	}
	for i, src := range o.src[1:] {
		switch v, part := w.vec(src), scratch[i*size:]; size {
		case 1:
			spread[uint8](part, bytes, lanes.View[uint32](v))
		case 2:
			spread[uint16](part, bytes, lanes.View[uint32](v))
		case 4:
			spread[uint32](part, bytes, lanes.View[uint32](v))
		default:
			spread[uint64](part, bytes, lanes.View[uint64](v))
		}
	}
	return scratch[:bytes*arch.WarpSize]
}

func spread[To element, From uint32 | uint64](mem []byte, stride uint32, v *[arch.WarpSize]From) {
	for lane, value := range v {
		*elementAt[To](mem, uint32(lane)*stride) = To(value)
	}
}

// storeLane copies one lane's part of the stored bytes to an offset in mem.
func storeLane(mem []byte, offset uint32, stored []byte, lane, bytes int) {
	if bytes == 4 {
		*elementAt[uint32](mem, offset) = *elementAt[uint32](stored, uint32(4*lane))
	} else {
		copy(mem[offset:], stored[lane*bytes:][:bytes])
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
		c.update(w, o, r, mem)
	case r.Contiguous:
		copy(mem[r.Addr[0]:], r.Stored)
	default:
		for lane := range each(r.Mask) { // where lanes collide the highest wins
			storeLane(mem, r.Addr[lane], r.Stored, lane, r.Bytes)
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
