// Package profile holds what a launch leaves behind: counters, traces and findings.
package profile

// State is what a warp does in a cycle: it issues, or it stalls for one reason.
type State uint8

// The states, named as in Nsight Compute.
const (
	Issued           State = iota
	NotSelected            // ready, but another warp won the slot
	Wait                   // for the result of fixed-latency arithmetic
	ShortScoreboard        // for shared or constant memory, a shuffle or a special function
	LongScoreboard         // for global, local or texture memory
	MathPipeThrottle       // the arithmetic unit is busy
	MIOThrottle            // the queue to shared memory is full
	LGThrottle             // the queue to global memory is full
	Barrier                // for other warps to arrive
	BranchResolving        // for a branch to take effect
	Sleeping               // asked to
	Membar                 // for a fence
	Drain                  // exited, but its stores are still on their way
	NoInstruction          // starting up, or fetching code
	NumStates
)

func (s State) String() string {
	return [...]string{
		"issued", "not_selected", "wait", "short_scoreboard", "long_scoreboard", "math_pipe_throttle", "mio_throttle",
		"lg_throttle", "barrier", "branch_resolving", "sleeping", "membar", "drain", "no_instruction",
	}[s]
}
