package grade

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"warplab/dsl/exam"
	"warplab/kernel/limits"
	"warplab/kernel/output"
)

// crashName is the error of a step whose process ended for no reason that we know.
const crashName = "ProcessDied"

// runPass runs a plan in a child process. Whatever the child does, every step gets an
// outcome; an error is a fault of this machine's, and no ground for a mark.
func (g *Grader) runPass(ctx context.Context, p plan, studentDir string) error {
	input, err := json.Marshal(job{Steps: p.steps, StudentDir: studentDir, TestsDir: g.Assignment.dir(), Caps: g.Caps})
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
	last := outcome{Result: exam.Result{Failure: output.NewError(crashName, fmt.Sprintf(
		"the process ended (%s) %s", child.ProcessState, clip(strings.TrimSpace(complaint.String()), 300)))}}
	if status := child.ProcessState.ExitCode(); !watchdog.Stop() || status == exitStuck {
		last = timedOut("")
	} else if status == limits.ExitOutOfMemory {
		last.Failure = output.NewError("MemoryError", "the process outgrew its "+limits.FormatSize(g.Caps.Memory))
	}
	for _, o := range p.into[done:] {
		*o = last
	}
	return ctx.Err()
}
