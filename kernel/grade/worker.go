package grade

import (
	"encoding/json"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"warplab/dsl"
	"warplab/dsl/cell"
	"warplab/dsl/exam"
	"warplab/dsl/object"
	"warplab/kernel/limits"
	"warplab/kernel/output"
)

type stepKind int

const (
	answerStep   stepKind = iota // an answer or a locked cell, in the student's session
	extraStep                    // any other cell of the student's
	echoStep                     // a visible test in the student's session, if later cells use its variables
	delegateStep                 // the instructor's solution, for its names
	checkStep                    // the instructor's code, in the tests' session
)

type step struct {
	Kind       stepKind
	Name, Code string
}

// job is one pass over one submission, as a worker reads it.
type job struct {
	Steps                []step
	StudentDir, TestsDir string
	Scratch              bool // StudentDir is a copy, whose growth is capped
	Caps                 Caps
}

// outcome is what a worker writes after each step.
type outcome struct {
	exam.Result
	Output   string
	TimedOut bool
}

const (
	// extraTimeouts is how many timeouts the student's extra cells share.
	extraTimeouts = 3
	// maxText bounds a cell's output, and each line of its error.
	maxText = 8 << 10
)

// Work is the child process: it reads a job, and writes each step's outcome at once,
// so that a crash loses only the steps that were still to come.
func Work(in io.Reader, out io.Writer) error {
	var j job
	if err := json.NewDecoder(in).Decode(&j); err != nil {
		return err
	}
	granted := limits.Limits{Memory: j.Caps.Memory, CPUs: 1}
	granted.Enforce()
	if j.Scratch {
		go watchDisk(j.StudentDir)
	}
	session := func(dir string) dsl.Options {
		return dsl.Options{
			Dir: dir, Root: dir, AllowCompiler: j.Caps.AllowCompiler,
			Limits: object.Limits{Memory: granted.ForValues(), Work: j.Caps.Work, Fixed: true},
		}
	}
	w := worker{exam.New(session(j.StudentDir), session(j.TestsDir)), j.Caps.Timeout, extraTimeouts * j.Caps.Timeout}
	encoder := json.NewEncoder(out)
	for i, s := range j.Steps {
		var o outcome
		if s.Kind != echoStep || isUsedLater(s, j.Steps[i+1:]) {
			o = w.run(s)
		}
		if err := encoder.Encode(o); err != nil {
			return err
		}
	}
	return nil
}

// isUsedLater reports whether the student's cells need a variable that a test leaves.
func isUsedLater(test step, later []step) bool {
	_, bound := exam.Names(test.Code)
	return slices.ContainsFunc(later, func(s step) bool {
		if s.Kind != answerStep && s.Kind != extraStep {
			return false
		}
		mentioned, _ := exam.Names(s.Code)
		return slices.ContainsFunc(slices.Collect(maps.Keys(bound)), func(name string) bool { return mentioned[name] })
	})
}

type worker struct {
	*exam.Exam
	timeout, extraLeft time.Duration
}

func (w *worker) run(s step) outcome {
	run, timeout := w.Answer, w.timeout
	switch s.Kind {
	case delegateStep:
		run = w.Delegate
	case checkStep:
		run = w.Check
	case extraStep:
		timeout = min(timeout, w.extraLeft)
	}
	if timeout <= 0 {
		return timedOut("")
	}
	timer := startTimer(timeout)
	var shown transcript
	result := run(timer, cell.Request{Name: s.Name, Code: s.Code}, &shown)
	expired := timer.Err() != nil
	if used := timer.stop(); s.Kind == extraStep {
		w.extraLeft -= used
	}
	if expired {
		return timedOut(shown.String())
	}
	return outcome{Result: sendable(result), Output: shown.String()}
}

func timedOut(shown string) outcome {
	failure := output.NewError("TimeoutError", "the cell used up its time")
	return outcome{Failure: failure, Output: shown, TimedOut: true}
}

// sendable keeps a result small, and within what JSON can spell.
func sendable(result exam.Result) exam.Result {
	if v := result.Value; v != nil && (math.IsNaN(*v) || math.IsInf(*v, 0)) {
		result.Value, result.Failure = nil, output.NewError("ValueError", "the test's value is not a finite number of points")
	}
	if f := result.Failure; f != nil {
		f.Name, f.Value = clip(f.Name, maxText), clip(f.Value, maxText)
		f.Traceback = f.Traceback[max(0, len(f.Traceback)-40):]
		for i, line := range f.Traceback {
			f.Traceback[i] = clip(line, maxText)
		}
	}
	return result
}

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + " [cut]"
}

// transcript keeps the start of a cell's output as plain text. A student's HTML could
// run in the browser of whoever opens the feedback.
type transcript struct{ text strings.Builder }

func (t *transcript) String() string { return clip(t.text.String(), maxText) }

func (t *transcript) Write(_ cell.Stream, text string) {
	t.text.WriteString(text[:min(len(text), maxText+1-t.text.Len())])
}

func (t *transcript) Display(value cell.Bundle) {
	t.Write(cell.Stdout, strings.TrimRight(value["text/plain"], "\n")+"\n")
}

func (t *transcript) Notice(value cell.Bundle, _ bool) { t.Display(value) }
func (*transcript) Progress(string, float64)           {}
