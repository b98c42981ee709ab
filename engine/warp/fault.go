package warp

import (
	"fmt"
	"math/bits"
	"strings"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/lanes"
)

// Thread names a thread and its block for a message.
func (m *Machine) Thread(block int64, thread int) string {
	return fmt.Sprintf("thread %s of block %s", point(m.Block, int64(thread)), point(m.Grid, block))
}

// point writes the i-th point of a shape with as many axes as the shape uses.
func point(shape ir.Dim, i int64) string {
	switch at := shape.At(i); {
	case shape[2] > 1:
		return fmt.Sprintf("(%d, %d, %d)", at[0], at[1], at[2])
	case shape[1] > 1:
		return fmt.Sprintf("(%d, %d)", at[0], at[1])
	}
	return fmt.Sprint(i)
}

// Element names the element of an array that holds a byte, such as "tile[3, 4]".
func Element(array *ir.Layout, offset int64) string {
	size := int64(max(array.Element.Size(), 1))
	flat := offset / size
	if offset%size < 0 {
		flat--
	}
	index := make([]int64, max(len(array.Shape), 1))
	for axis := len(index) - 1; axis > 0 && flat > 0; axis-- {
		extent := int64(max(array.Shape[axis], 1))
		index[axis], flat = flat%extent, flat/extent
	}
	index[0] = flat
	if flat < 0 {
		index = index[:1]
	}
	return fmt.Sprintf("%s[%s]", array.Name, Commas(index))
}

// Commas lists numbers for a message.
func Commas[T int | int64](values []T) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", ", ")
}

func tuple[T int | int64](values []T) string {
	if len(values) == 1 {
		return fmt.Sprintf("(%d,)", values[0])
	}
	return "(" + Commas(values) + ")"
}

// VariableAt is the last variable of a space that starts at or before an
// offset, or else its first, or nil.
func (m *Machine) VariableAt(space ir.Space, offset int64) (found *ir.Variable) {
	for i := range m.Program.Variables {
		v := &m.Program.Variables[i]
		if v.Space != space {
			continue
		}
		if found == nil || int64(v.Offset) <= offset && v.Offset > found.Offset || int64(found.Offset) > offset && v.Offset < found.Offset {
			found = v
		}
	}
	return found
}

func (c *Core) fail(w *Warp, lane int, kind ir.ErrorKind, format string, args ...any) Event {
	thread := c.m.Thread(w.Block.Index, w.Index*arch.WarpSize+lane)
	c.Err = ir.Errorf(kind, c.m.LineOf(w.PC), "%s, in %s", fmt.Sprintf(format, args...), thread)
	return Failed
}

var below = [...]lanes.Func{ir.Class32: unsignedLess(ir.U32), ir.Class64: unsignedLess(ir.U64)}

func unsignedLess(t ir.Type) lanes.Func {
	less, err := lanes.For(&ir.Instr{Op: ir.OpCompare, Mode: ir.Lt, Type: t, Src: make([]ir.Operand, 2)})
	if err != nil {
		panic(err)
	}
	return less
}

// check fails if a lane's index is outside an array on any axis.
func (c *Core) check(w *Warp, o *op, mask uint32) Event {
	inside, doubtful := c.scratch[0].Vec(), uint32(0)
	for axis := 0; axis < len(o.src); axis += 2 {
		below[o.Src[axis].Class](inside, w.vec(o.src[axis]), w.vec(o.src[axis+1]), nil)
		doubtful |= mask &^ inside[0]
	}
	if o.Space == ir.Local {
		if doubtful != 0 && c.Watcher != nil {
			c.Watcher.ReadUnset(w, o.Instr, doubtful)
		}
		return Computed
	}
	signed := func(i, lane int) int64 {
		if o.Src[i].Class == ir.Class64 {
			return int64(w.source(o, i, lane))
		}
		return int64(int32(w.source(o, i, lane)))
	}
	for lane := range each(doubtful) { // a negative index may count from the end
		for axis := 0; axis < len(o.src); axis += 2 {
			if i, n := signed(axis, lane), signed(axis+1, lane); i >= -n && i < n {
				continue
			}
			var index, shape []int64
			for i := 0; i < len(o.src); i += 2 {
				index, shape = append(index, signed(i, lane)), append(shape, signed(i+1, lane))
			}
			return c.fail(w, lane, ir.OutOfBounds, "%s[%s] is out of bounds on axis %d of shape %s",
				c.m.Program.Texts[o.Aux], Commas(index), axis/2, tuple(shape))
		}
	}
	return Computed
}

// badAddress explains why one of a request's lanes cannot access a space of size bytes.
func (c *Core) badAddress(w *Warp, r *Request, size int) Event {
	lane := 0
	for lane = range each(r.Mask) {
		if at := int64(r.Addr[lane]); at%int64(r.Bytes) != 0 || at+int64(r.Bytes) > int64(size) {
			break
		}
	}
	offset := int64(r.Addr[lane])
	if r.Region != nil {
		return c.badOffset(w, lane, r, &r.Region.Layout, offset, size)
	}
	offset = int64(int32(offset))
	v := c.m.VariableAt(r.Space, offset)
	if v == nil {
		return c.fail(w, lane, ir.OutOfBounds, "a %v of byte %d is outside the kernel's %d bytes of %v memory", r.Kind, offset, size, r.Space)
	}
	if !v.Dynamic {
		return c.badOffset(w, lane, r, &v.Layout, offset-int64(v.Offset), v.Bytes)
	}
	c.badOffset(w, lane, r, &v.Layout, offset-int64(v.Offset), c.m.Dynamic)
	c.Err.Message += fmt.Sprintf(" (the launch gave %d bytes of dynamic shared memory)", c.m.Dynamic)
	return Failed
}

func (c *Core) badOffset(w *Warp, lane int, r *Request, array *ir.Layout, offset int64, size int) Event {
	if offset >= 0 && offset+int64(r.Bytes) <= int64(size) {
		return c.fail(w, lane, ir.OutOfBounds, "misaligned %v of %s: byte %d of the array is not a multiple of the %d bytes accessed (shape %s)",
			r.Kind, Element(array, offset), offset, r.Bytes, shapeOf(array, size))
	}
	return c.fail(w, lane, ir.OutOfBounds, "%s is out of bounds for shape %s (a %v of %d bytes at byte %d of %d)",
		Element(array, offset), shapeOf(array, size), r.Kind, r.Bytes, offset, size)
}

func shapeOf(array *ir.Layout, size int) string {
	if array.Shape == nil {
		return tuple([]int{size / max(array.Element.Size(), 1)})
	}
	return tuple(array.Shape)
}

// badPointer explains a generic address that is far from any memory.
func (c *Core) badPointer(w *Warp, r *Request, lane int, address uint64) Event {
	const halfWindow = 1 << (ir.WindowBits - 1)
	if near := c.m.regionAt(address + halfWindow); near != nil {
		return c.badOffset(w, lane, r, &near.Layout, int64(address-near.Address()), near.Size())
	}
	if bits.Len64(address) < 16 {
		return c.fail(w, lane, ir.OutOfBounds, "a %v through a null pointer (address %#x)", r.Kind, address)
	}
	return c.fail(w, lane, ir.OutOfBounds, "a %v at address %#x, which is in no array that this launch was given", r.Kind, address)
}
