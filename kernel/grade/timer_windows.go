package grade

import (
	"time"

	"golang.org/x/sys/windows"
)

// processorTime is what this process has used so far.
func processorTime() time.Duration {
	var created, exited, system, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &system, &user) // it fails only for a bad handle
	const tick = 100 * time.Nanosecond
	ticks := func(f windows.Filetime) time.Duration {
		return time.Duration(f.HighDateTime)<<32 | time.Duration(f.LowDateTime)
	}
	return (ticks(system) + ticks(user)) * tick
}
