// Package warp computes what instructions do, 32 lanes at a time. It knows
// nothing of when they do it.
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
}
