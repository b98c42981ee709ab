package warp

import "warplab/engine/ir"

// Buffer is one allocation of global memory. A launch changes Data in place,
// and puts it back as it was if the launch fails.
type Buffer struct {
	ir.Layout
	Data []byte
	// Phantom, if positive, is the size of a buffer that has no Data: its loads
	// give 0 and its stores are dropped, at the usual cost.
	Phantom int
	// Written has a bit for each byte that holds a value, or is nil if all do.
	// Launches keep it up to date, and may set it to nil.
	Written []uint64
	// Channels is how many elements one texture fetch reads; 0 means 1.
	Channels int
	// Serial, if positive, decides the buffer's address, which is then the same in
	// every launch. No two buffers of a launch may share one.
	Serial int
}

// Size is the buffer's length in bytes.
func (b *Buffer) Size() int { return max(len(b.Data), b.Phantom) }

// Region is a buffer as one launch sees it.
type Region struct {
	*Buffer
	Index     int // in Machine.Regions
	window    uint64
	FirstLine uint32 // where it starts in the caches' view of memory
}

// Buffers take windows of generic addresses: from firstWindow on in the order of
// the arguments, or by their serial numbers.
const (
	firstWindow  = 8
	serialWindow = 1 << 16
	serials      = 1 << 22
)

// Address is the generic address of the region's first byte.
func (r *Region) Address() uint64 { return r.window << ir.WindowBits }
