//go:build unix

package grade

import (
	"syscall"
	"time"
)

// processorTime is what this process has used so far.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
