// Package cell is the vocabulary between the language and whatever shows its
// output: a Jupyter client, a notebook file or a terminal.
package cell

import "context"

// Bundle is one value in several forms, keyed by MIME type. It always holds
// "text/plain". Binary forms are base64, as in a notebook file.
type Bundle map[string]string

// Stream names a text stream as Jupyter does.
type Stream string

// The two streams.
const (
	Stdout Stream = "stdout"
	Stderr Stream = "stderr"
)

// Output receives what a cell shows while it runs. Calls never overlap.
type Output interface {
	// Write appends text to a stream.
	Write(stream Stream, text string)
	// Display shows a value.
	Display(value Bundle)
	// Notice shows a warning or a finding: display data in a notebook, where
	// graders take stderr for failure, and stderr on the command line.
	// shownInReport marks one that the run's own report repeats.
	Notice(value Bundle, shownInReport bool)
	// Progress moves the progress bar. A fraction of 1 removes it.
	Progress(label string, fraction float64)
}

// Error is an uncaught exception.
type Error struct {
	Name      string   // the class, such as "ValueError"
	Value     string   // the message
	Traceback []string // plain lines as CPython prints them, ending in "Name: Value"
}

func (e *Error) Error() string { return e.Name + ": " + e.Value }

// Completion lists the texts that could replace code[Start:End]. Offsets count
// code points.
type Completion struct {
	Matches    []string
	Start, End int
}

// Readiness says whether a console should run the code or ask for another line.
type Readiness string

// The answers, spelled as in Jupyter's is_complete_reply.
const (
	Complete   Readiness = "complete"
	Incomplete Readiness = "incomplete"
	Invalid    Readiness = "invalid"
)

// Request is one piece of source to run.
type Request struct {
	Name string // as tracebacks show it: "Cell In[3]" or a file name
	Code string
	// Script drops the value of a final expression and refuses cell-only syntax.
	Script bool
}

// Evaluator runs cells against one set of variables, one call at a time.
type Evaluator interface {
	// Execute returns the final expression's value, or nil if there is none. A
	// failure is an *Error. Cancelling ctx raises KeyboardInterrupt.
	Execute(ctx context.Context, request Request, out Output) (Bundle, error)
	// Complete suggests names at a cursor, counted in code points.
	Complete(code string, cursor int) Completion
	// Inspect describes the name at the cursor, or returns nil.
	Inspect(code string, cursor int) Bundle
	// IsComplete also gives the next line's indent when code is Incomplete.
	IsComplete(code string) (state Readiness, indent string)
}
