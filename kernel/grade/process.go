package grade

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"warplab/dsl/cell"
	"warplab/kernel/limits"
	"warplab/kernel/output"
)

// crashName is the error of a step whose process ended for no reason that we know.
const crashName = "ProcessDied"

// runPass runs a plan in a child process. Whatever the child does, every step gets an
// outcome; an error is a fault of this machine's, and no ground for a mark.
func (g *Grader) runPass(ctx context.Context, p plan, studentDir string) error {
	testsDir := g.Assignment.dir()
	input, err := json.Marshal(job{Steps: p.steps, StudentDir: studentDir, TestsDir: testsDir, Scratch: studentDir != testsDir, Caps: g.Caps})
	if err != nil {
		return err
	}
	var complaint bytes.Buffer
	child := g.Worker()
	child.Stdin, child.Stderr = bytes.NewReader(input), &complaint
	pipe, err := child.StdoutPipe()
	if err != nil {
		return err
	}
	if err := child.Start(); err != nil {
		return err
	}
	kill := func() { _ = child.Process.Kill() } // it may have gone already
	defer context.AfterFunc(ctx, kill)()

	// The worker times itself. This is for one that no longer can.
	longest := (g.Caps.Timeout + 2*grace) * patience
	watchdog := time.AfterFunc(longest, kill)
	decoder, done := json.NewDecoder(pipe), 0
	for ; done < len(p.steps) && decoder.Decode(p.into[done]) == nil; done++ {
		watchdog.Reset(longest)
	}
	_ = child.Wait() // its status is read below
	last := timedOut("")
	if status := child.ProcessState; watchdog.Stop() && status.ExitCode() != exitStuck {
		last = outcome{Failure: g.causeOfDeath(status, complaint.String())}
	}
	for _, o := range p.into[done:] {
		*o = last
	}
	return ctx.Err()
}

func (g *Grader) causeOfDeath(status *os.ProcessState, complaint string) *cell.Error {
	switch status.ExitCode() {
	case limits.ExitOutOfMemory:
		return output.NewError("MemoryError", "the process outgrew its "+limits.FormatSize(g.Caps.Memory))
	case exitDiskFull:
		return output.NewError("LimitExceeded", fmt.Sprintf("the code wrote more than %d files or %s", maxFiles, limits.FormatSize(maxFolderBytes)))
	}
	return output.NewError(crashName, fmt.Sprintf("the process ended (%s) %s", status, clip(strings.TrimSpace(complaint), 300)))
}
