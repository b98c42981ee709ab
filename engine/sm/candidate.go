// Package sm models when a streaming multiprocessor's warps issue.
package sm

// Candidate is what a user's scheduling policy sees of a warp.
type Candidate struct {
	SM, Scheduler int
	Slot          int
	Block         int64 // its block's index in the grid
	Warp          int   // its index in the block
	Age           int64 // its place in the order of arrival on this SM: lower is older
	LastIssue     int64 // the cycle of its last issue, or -1
	Issued        int64 // instructions so far
	Line          int   // the source line of its next instruction
	Cycle         int64 // now
}
