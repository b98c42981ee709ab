package lab

import (
	"cmp"
	"slices"
	"weak"

	"warplab/dsl/ndarray"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
	"warplab/engine"
)

// DeviceArray is an array that lives on the GPU.
type DeviceArray interface {
	object.Value
	// Device gives the array and the allocation that it is a view of. They share their Data.
	Device() (view *ndarray.Array, allocation *engine.Buffer)
}

// ArrayOf gives the elements of a host or device array, or nil for any other value.
func ArrayOf(v object.Value) *ndarray.Array {
	switch v := v.(type) {
	case DeviceArray:
		view, _ := v.Device()
		return view
	case *numpy.Array:
		return v.Array
	}
	return nil
}

// Memory hands one launch's arrays to the engine, which works on them in place.
type Memory struct {
	bindings []*binding
	copies   []hostCopy
}

// hostCopy is an array that the kernel works on in place of the user's.
type hostCopy struct{ original, working *ndarray.Array }

// binding is the bytes lo to hi of an array's Data, as a buffer.
type binding struct {
	buffer *engine.Buffer
	view   *ndarray.Array
	lo, hi int
	device *engine.Buffer
}

// Bind gives the address of the first element of a host or device array. The
// others lie where the array's strides say.
func (m *Memory) Bind(name string, v object.Value) engine.Arg {
	b := &binding{view: ArrayOf(v)}
	if d, ok := v.(DeviceArray); ok {
		_, b.device = d.Device()
	}
	view := b.view
	b.lo, b.hi = view.Span()
	offset := view.Offset - b.lo
	switch {
	case view.Size() == 0:
		offset, b.device = 0, nil
	case b.device != nil:
		offset, b.lo, b.hi = view.Offset, 0, len(view.Data)
	}
	b.buffer = &engine.Buffer{Name: name, Element: view.DType.InMemory(), Data: view.Data[b.lo:b.hi:b.hi]}
	if view.IsContiguous() && view.Size()*view.DType.Size() == b.hi-b.lo {
		b.buffer.Shape = view.Shape
	}
	switch {
	case b.device != nil:
		b.buffer.Written, b.buffer.Channels = b.device.Written, b.device.Channels
	case view.ReadOnly: // as in Numba, the kernel gets a copy that never comes back
		b.buffer.Data = slices.Clone(b.buffer.Data)
		return engine.Arg{Buffer: b.buffer, Bits: uint64(offset)}
	}
	m.bindings = append(m.bindings, b)
	return engine.Arg{Buffer: b.buffer, Bits: uint64(offset)}
}

// BindCopy is Bind for a copy of a host array, in C order. The copies go back
// after the launch, in the order of the calls.
func (m *Memory) BindCopy(t *object.Thread, name string, v object.Value) engine.Arg {
	original := ArrayOf(v)
	t.ReserveArray(int64(original.Size()) * int64(original.DType.Size()))
	working := original.Copy()
	if !original.ReadOnly {
		m.copies = append(m.copies, hostCopy{original, working})
	}
	return m.Bind(name, numpy.Wrap(working))
}

// arrays lists the user's arrays that the launch may change.
func (m *Memory) arrays() (all []*ndarray.Array) {
	for _, b := range m.bindings {
		all = append(all, b.view)
	}
	for _, c := range m.copies {
		all = append(all, c.original)
	}
	return all
}

// merge gives arguments that overlap one buffer, so that the checker and the
// caches know them for the same memory.
func (m *Memory) merge(args []engine.Arg) {
	slices.SortStableFunc(m.bindings, func(a, b *binding) int { return cmp.Compare(a.lo, b.lo) })
	var kept []*binding
	for _, b := range m.bindings {
		i := slices.IndexFunc(kept, func(k *binding) bool { return k.view.SameBuffer(b.view) && b.lo < k.hi })
		if i < 0 {
			kept = append(kept, b)
			continue
		}
		into := kept[i]
		// A wider element must stay aligned within the buffer.
		lo := into.lo - into.lo%b.view.DType.Size()
		if lo != into.lo || b.hi > into.hi {
			rebase(args, into.buffer, into.buffer, into.lo-lo)
			into.lo, into.hi = lo, max(into.hi, b.hi)
			into.buffer.Data, into.buffer.Shape = into.view.Data[into.lo:into.hi:into.hi], nil
		}
		rebase(args, b.buffer, into.buffer, b.lo-into.lo)
		b.buffer = into.buffer
	}
}

// finish returns a successful launch's copies, and tells device arrays which of their bytes it wrote.
func (m *Memory) finish(t *object.Thread) {
	for _, c := range m.copies {
		t.Check(object.ValueError, c.original.Assign(c.working))
	}
	for _, b := range m.bindings {
		if b.device != nil {
			b.device.Written = b.buffer.Written
		}
	}
}

func rebase(args []engine.Arg, from, to *engine.Buffer, shift int) {
	for i, arg := range args {
		if arg.Buffer == from {
			args[i] = engine.Arg{Buffer: to, Bits: arg.Bits + uint64(shift)}
		}
	}
}

// storage identifies the memory behind an array and all its views, without keeping it alive.
type storage = weak.Pointer[byte]

func storageOf(a *ndarray.Array) storage { return storageAt(a.Data) }

func storageAt(data []byte) storage {
	if len(data) == 0 {
		return storage{}
	}
	return weak.Make(&data[0])
}
