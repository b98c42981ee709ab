package grade

import (
	"context"
	"os"
	"time"
)

const (
	// patience is the wall time that a cell gets for each second of its processor time.
	// It ends a cell that sleeps, and spares one that waits its turn on a busy machine.
	patience = 10
	// grace is the processor time in which an interrupted cell must stop.
	grace = 3 * time.Second
	// exitStuck is the status of a worker whose cell did not.
	exitStuck = 87
)

// timer is a context that ends when a cell has had its time. It counts processor time,
// so that a mark does not depend on what else the machine is doing.
type timer struct {
	context.Context
	used func() time.Duration
	done chan struct{}
}

func startTimer(timeout time.Duration) timer {
	ctx, cancel := context.WithCancel(context.Background())
	wall, processor := time.Now(), processorTime()
	t := timer{ctx, func() time.Duration { return max(processorTime()-processor, time.Since(wall)/patience) }, make(chan struct{})}
	go func() {
		defer cancel()
		ticker := time.NewTicker(20 * time.Millisecond)
		defer ticker.Stop()
		for {
			select {
			case <-t.done:
				return
			case <-ticker.C:
			}
			if used := t.used(); used > timeout+grace {
				os.Exit(exitStuck)
			} else if used > timeout {
				cancel()
			}
		}
	}()
	return t
}

func (t timer) stop() (used time.Duration) {
	close(t.done)
	return t.used()
}
