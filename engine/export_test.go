package engine

import "time"

// ParallelTime returns how much of work's time went on tasks that can be shared out.
func ParallelTime(work func()) (total time.Duration) {
	timeParallel = func() func() {
		start := time.Now()
		return func() { total += time.Since(start) }
	}
	defer func() { timeParallel = nil }()
	work()
	return total
}
