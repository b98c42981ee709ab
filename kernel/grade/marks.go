package grade

import (
	"fmt"
	"math"
	"strings"

	"warplab/dsl/cell"
)

// Reason says in a word why a cell got its mark.
type Reason string

// The reasons. The three for findings are spelled as the checker's kinds.
const (
	Passed        Reason = "passed"
	Partial       Reason = "partial"
	Wrong         Reason = "wrong"
	Race          Reason = "race"
	Uninitialised Reason = "uninitialised"
	Barrier       Reason = "barrier"
	Deadlock      Reason = "deadlock"
	Failed        Reason = "error"
	OutOfTime     Reason = "time"
	OutOfMemory   Reason = "memory"
	TooMuchWork   Reason = "work"
	Crashed       Reason = "crash"
	Unanswered    Reason = "unanswered"
	ByHand        Reason = "manual"
	Empty         Reason = "empty"
	Unreadable    Reason = "unreadable"
)

var phrases = map[Reason]string{
	Passed:        "passed",
	Partial:       "earned part of the points",
	Wrong:         "an assertion failed",
	Race:          "the kernel has a data race",
	Uninitialised: "the kernel reads memory that nothing has written",
	Barrier:       "the kernel misuses a barrier",
	Deadlock:      "the kernel deadlocks",
	Failed:        "the code raised an error",
	OutOfTime:     "the code ran out of time",
	OutOfMemory:   "the code ran out of memory",
	TooMuchWork:   "the code went past a limit, such as that on simulated work",
	Crashed:       "the process that ran the code ended early",
	Unanswered:    "not answered",
	ByHand:        "to be marked by hand",
	Empty:         "nothing was handed in",
	Unreadable:    "the submission cannot be read",
}

// Mark is one graded cell's result.
type Mark struct {
	ID     string  `json:"id"`
	Score  float64 `json:"score"`
	Points float64 `json:"points"`
	Reason Reason  `json:"reason"`
	// Hidden says that the visible tests passed, and a hidden one did not.
	Hidden bool `json:"hidden,omitempty"`
	// Detail is the traceback, for the instructor alone: it may quote hidden tests.
	Detail string `json:"detail,omitempty"`
}

// Result is one student's marks.
type Result struct {
	Student string  `json:"student"`
	Score   float64 `json:"score"`
	// Reason is that of the first cell that lost points, or else Passed.
	Reason Reason `json:"reason"`
	// Problem says why an empty or unreadable submission was not run.
	Problem string `json:"problem,omitempty"`
	Marks   []Mark `json:"marks"`
}

func reasonFor(o outcome) Reason {
	switch {
	case o.Failure == nil:
		return Passed
	case o.TimedOut:
		return OutOfTime
	case o.Failure.Name == "AssertionError" && o.Finding != "":
		return Reason(o.Finding)
	}
	reason, known := map[string]Reason{
		"AssertionError": Wrong, "MemoryError": OutOfMemory, "LimitExceeded": TooMuchWork, "Deadlock": Deadlock, crashName: Crashed,
	}[o.Failure.Name]
	if !known {
		return Failed
	}
	return reason
}

func tally(student string, rows []*row) Result {
	result := Result{Student: student, Reason: Passed}
	var answer *row // the latest
	for _, r := range rows {
		if r.is(solution) {
			answer = r
		}
		if r.part == nil || !r.part.isGraded() {
			continue
		}
		m := markOf(r, answer)
		if result.Reason == Passed && m.Reason != ByHand {
			result.Reason = m.Reason
		}
		result.Score, result.Marks = sum(result.Score, m.Score), append(result.Marks, m)
	}
	return result
}

// sum keeps 0.1 + 0.2 at 0.3.
func sum(a, b float64) float64 { return math.Round((a+b)*1e9) / 1e9 }

func markOf(r, answer *row) Mark {
	m := Mark{ID: r.part.id, Points: r.part.points, Reason: ByHand}
	if !r.is(test) {
		if r.unanswered {
			m.Reason = Unanswered
		}
		return m
	}
	o := r.check
	if r.hidden != nil {
		o = *r.hidden
	}
	switch {
	case o.Failure != nil:
		m.Reason, m.Detail, m.Hidden = reasonFor(o), traceback(o.Failure), r.hidden != nil
		if answer != nil && !m.Hidden {
			m.blame(answer, o)
		}
	case o.Value == nil || *o.Value == m.Points:
		m.Reason, m.Score = Passed, m.Points
	case *o.Value < 0 || *o.Value > m.Points:
		m.Reason, m.Detail = Failed, fmt.Sprintf("the cell ends in %v, which is not a mark from 0 to %v", *o.Value, m.Points)
	case *o.Value == 0:
		m.Reason = Wrong
	default:
		m.Reason, m.Score = Partial, *o.Value
	}
	return m
}

// blame gives a failed test the reason of its answer, where that is the real cause.
func (m *Mark) blame(answer *row, test outcome) {
	switch {
	case answer.submitted != nil && answer.unanswered, answer.submitted == nil && test.Failure.Name == "NameError":
		m.Reason = Unanswered
	case answer.answer.Failure != nil && test.Failure.Name == "NameError":
		m.Reason, m.Detail = reasonFor(answer.answer), traceback(answer.answer.Failure)
	}
}

func traceback(failure *cell.Error) string { return strings.Join(failure.Traceback, "\n") }

// notRun is the result of a submission that has nothing to run.
func (a *Assignment) notRun(student string, reason Reason, problem string) Result {
	result := Result{Student: student, Reason: reason, Problem: problem}
	for _, p := range a.parts {
		if p.isGraded() {
			result.Marks = append(result.Marks, Mark{ID: p.id, Points: p.points, Reason: reason})
		}
	}
	return result
}

// Points is what the tests can give, and what is left to be given by hand.
func (a *Assignment) Points() (tested, byHand float64) {
	for _, p := range a.parts {
		if p.role == test {
			tested = sum(tested, p.points)
		} else {
			byHand = sum(byHand, p.points)
		}
	}
	return tested, byHand
}
