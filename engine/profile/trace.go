package profile

import "warplab/engine/arch"

// Window picks the part of a launch to trace: cycles From up to To on one SM.
// A To of 0 is the end of the launch.
type Window struct {
	SM       int
	From, To int64
}

// Trace is what one SM did in a window. Its size is capped: Spans and Shared
// stop early in a long window, while Overview always covers all of it.
type Trace struct {
	Window // To is never 0 here

	// Spans are in time order for each slot, and complete up to SpansTo.
	Spans   []Span
	SpansTo int64

	// Shared is in time order, and complete up to SharedTo.
	Shared   []SharedAccess
	SharedTo int64
	Patterns []arch.Access

	// Blocks are those alive in the window that had started by BlocksTo, in
	// the order of their start.
	Blocks   []Block
	BlocksTo int64
	KeptOut  []KeptOut

	// Samples holds, for each shared or global memory instruction, a few of the
	// different accesses that it made, from anywhere in the window. Global
	// addresses count from a multiple of 512 bytes.
	Samples map[int32][]arch.Access

	Overview Overview
}

// Span is a stretch of cycles in which the warp in one slot stayed in one state.
// Slot modulo the scheduler count is the warp's scheduler, unless the pool is shared.
type Span struct {
	Start  int64
	Cycles int32
	PC     int32 // an index into Program.Code
	// Cause is, for Issued, the mask of active lanes. For Wait and the two
	// scoreboards it is the PC that is waited for. For Barrier it is the slot
	// that came last, and for NotSelected the last slot that won. It is -1 if unknown.
	Cause     int32
	Slot      uint8
	Scheduler uint8
	State     State
}

// SharedAccess is one warp's turn on the banks.
type SharedAccess struct {
	Start   int64 // of its first pass
	PC      int32
	Pattern int32 // an index into Trace.Patterns
	Cycles  int32 // for which it holds the banks
	Passes  int16
	Replays int16
	Slot    uint8
}

// Block is one block's stay on the SM.
type Block struct {
	Index      int64 // in the grid, x fastest
	Slot       int   // which of the SM's block slots it held
	Start, End int64
	Warps      []Warp
	// WarpRegisters and SharedBytes are what it was given, after rounding.
	WarpRegisters, SharedBytes int
}

// Warp is one warp's life. Its slot and registers are free from Released on.
type Warp struct {
	Slot                 int
	Start, End, Released int64
}

// KeptOut is a stretch in which a resource kept the next block off the SM.
type KeptOut struct {
	Start, End int64
	Resource   arch.Resource
}

// Overview sums a window into at most OverviewBins bins of equal width, from
// Window.From on. A width is a power of two.
type Overview struct {
	Width int64
	// Slots[slot][bin] counts cycles by state. Rows may end early, or be empty.
	Slots  [][][NumStates]uint32
	Shared []SharedBin
}

// SharedBin counts the passes that accesses need anyway, and the replays.
type SharedBin = struct{ Passes, Replays uint32 }

// OverviewBins is the most bins in an Overview.
const OverviewBins = 512
