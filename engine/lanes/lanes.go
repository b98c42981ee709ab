// Package lanes does one instruction's arithmetic for all 32 lanes of a warp.
package lanes

import "unsafe"

// Vec is one register slot: a 32-bit value for each lane.
//
// A predicate is a Vec whose first word has a bit for each lane; the other
// words mean nothing. A 64-bit register is two consecutive Vecs, read as one Wide.
type Vec [32]uint32

// Wide is a 64-bit value for each lane.
type Wide [32]uint64

// Wide views the 64-bit register that starts at v.
func (v *Vec) Wide() *Wide { return (*Wide)(unsafe.Pointer(v)) }

// Func computes all 32 lanes of d, whatever idle lanes hold. Sources that the
// operation lacks are ignored, and may be nil. d may be the same register as a
// source of its own class, but overlaps no source otherwise.
type Func func(d, a, b, c *Vec)
