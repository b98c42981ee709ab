package warp

import (
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/lanes"
	"warplab/engine/memory"
)

// Request is a warp's access to one space, or to one buffer of global memory.
// Its addresses count from the start of that space or buffer.
type Request struct {
	arch.Access
	Instr  *ir.Instr
	Space  ir.Space
	Region *Region // if the space is global
	// Contiguous is set if each active lane's bytes follow those of the lane before.
	Contiguous bool
	same       bool // all 32 lanes have one address
	// Stored is what a store writes, lane after lane. It lasts only while the store runs.
	Stored []byte

	Banks   memory.BankCost      // of a shared access, or of a timed global one that spans lines
	Lines   []memory.Transaction // of a global or local one; local lines count from the warp's first
	Sectors int64                // of those lines
	// Turns is the passes of a constant load, or the most lanes of an atomic on one address.
	Turns     int
	conflicts int // an atomic's lanes that share an address with a lower one
	// Deferred is set if the access takes place at the next commit.
	Deferred *Deferred
}

func (r *Request) addresses() *lanes.Vec { return (*lanes.Vec)(&r.Addr) }

// request starts the instruction's next request.
func (c *Core) request(o *op, space ir.Space, mask uint32) *Request {
	n := len(c.Requests)
	if n == cap(c.Requests) {
		c.Requests = append(c.Requests, Request{})
	}
	c.Requests = c.Requests[:n+1]
	r := &c.Requests[n]
	r.Instr, r.Space, r.Region, r.Deferred = o.Instr, space, nil, nil
	r.Mask, r.Bytes, r.Kind = mask, int(o.bytes), arch.Load
	switch o.Op {
	case ir.OpStore:
		r.Kind = arch.Store
	case ir.OpAtomic:
		r.Kind = arch.Atomic
	}
	return r
}

// access runs a load, a store or an atomic.
func (c *Core) access(w *Warp, o *op, mask uint32) Event {
	c.Requests = c.Requests[:0]
	if o.Space != ir.Global && o.Space != ir.Generic {
		r := c.request(o, o.Space, mask)
		lanes.AddScalar(r.addresses(), w.vec(o.a), uint32(o.Offset))
		return c.perform(w, o, r)
	}
	// All requests are made first, since a load may overwrite its own address.
	pointers, offset := w.vec(o.a).Wide(), uint64(int64(o.Offset))
	for rest := mask; rest != 0; {
		first := bits.TrailingZeros32(rest)
		window := (pointers[first] + offset) >> ir.WindowBits
		r := c.request(o, ir.Global, rest)
		if !lanes.Narrow(r.addresses(), pointers, window<<ir.WindowBits-offset, rest) {
			for lane := range each(rest) {
				if address := pointers[lane] + offset; address>>ir.WindowBits != window {
					r.Mask &^= 1 << lane
				} else if address<<(64-ir.WindowBits)>>(96-ir.WindowBits) != 0 {
					return c.badPointer(w, r, lane, address)
				}
			}
		}
		if r.Region = c.m.regionAt(pointers[first] + offset); r.Region == nil {
			if o.Space != ir.Generic || window == 0 || window > uint64(ir.Constant) {
				return c.badPointer(w, r, first, pointers[first]+offset)
			}
			r.Space = ir.Space(window)
		}
		rest &^= r.Mask
	}
	for i := range c.Requests {
		if c.perform(w, o, &c.Requests[i]) == Failed {
			return Failed
		}
	}
	if o.Is(ir.Free) {
		return Computed
	}
	return Accessed
}

// perform checks a request, counts it and carries it out.
func (c *Core) perform(w *Warp, o *op, r *Request) Event {
	var mem []byte
	var size int
	switch r.Space {
	case ir.Shared:
		mem, size = w.Block.Shared, len(w.Block.Shared)
	case ir.Local:
		mem, size = w.local, c.m.Program.LocalBytes
	case ir.Constant:
		if mem, size = c.m.constant, len(c.m.constant); r.Kind != arch.Load {
			return c.fail(w, bits.TrailingZeros32(r.Mask), ir.LaunchError, "a kernel cannot write to constant memory")
		}
	default:
		mem, size = r.Region.Data, r.Region.Size()
	}
	if !c.measure(o, w.PC, r, size) {
		return c.badAddress(w, r, size)
	}
	if o.Is(ir.Free) {
		if c.Watcher != nil {
			c.Watcher.Accessing(w, r)
		}
		w.load(o, r, mem)
		return Computed
	}
	if r.Kind == arch.Store {
		r.Stored = w.storedBytes(o, &c.Tally.stored)
	}
	if c.count(r, w.PC); r.Space == ir.Global {
		c.global(w, o, r)
		return Accessed
	}
	if c.Watcher != nil {
		c.Watcher.Accessing(w, r)
	}
	if r.Space == ir.Local {
		r.Contiguous, r.same = false, false
		for lane := range r.Addr {
			r.Addr[lane] += uint32(lane * c.m.frame)
		}
	}
	c.inPlace(w, o, r, mem)
	return Accessed
}

// texture runs a fetch, which gives 0 outside its buffer.
func (c *Core) texture(w *Warp, o *op, mask uint32) Event {
	c.Requests = c.Requests[:0]
	first := bits.TrailingZeros32(mask)
	handle := w.source(o, 0, first)
	region := c.m.regionAt(handle)
	if region == nil {
		return c.fail(w, first, ir.LaunchError, "the texture is bound to no array")
	}
	element := region.Element
	if element.Size() > 4 || element == ir.NoType {
		element = o.Type
	}
	channels := max(region.Channels, 1)
	r := c.request(o, ir.Global, 0)
	r.Region, r.Bytes, r.Contiguous = region, element.Size()*channels, false
	for lane := range each(mask) {
		if w.source(o, 0, lane) != handle {
			return c.fail(w, lane, ir.LaunchError, "the lanes of a warp must fetch from one texture")
		}
		at := int64(handle-region.Address()) + int64(int32(w.source(o, 1, lane)))*int64(r.Bytes)
		if at >= 0 && at+int64(r.Bytes) <= int64(region.Size()) {
			r.Addr[lane], r.Mask = uint32(at), r.Mask|1<<lane
		}
	}
	if r.Mask != 0 {
		r.Lines, r.Banks = memory.Coalesce(c.m.GPU, &r.Access, r.Lines), memory.BankCost{}
		r.Sectors = memory.TotalSectors(r.Lines)
		c.count(r, w.PC)
		if c.Watcher != nil {
			c.Watcher.Accessing(w, r)
		}
	}
	for lane := range each(mask) {
		for channel := range o.dst {
			var value uint64
			if r.Mask>>lane&1 != 0 && channel < channels && region.Data != nil {
				value = readValue(region.Data[int(r.Addr[lane])+channel*element.Size():], element)
			}
			w.setResult(o, channel, lane, value)
		}
	}
	if r.Mask == 0 {
		return Computed
	}
	return Accessed
}
