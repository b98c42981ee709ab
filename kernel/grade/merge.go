package grade

import (
	"slices"
	"strings"

	"warplab/kernel"
	"warplab/kernel/notebook"
)

// row is one cell of the notebook that is graded: the instructor's, with the student's
// answers put in and the student's other code between.
type row struct {
	part       *part          // nil for a cell of the student's own
	submitted  *notebook.Cell // for an answer or a cell of the student's own; nil if it is missing
	number     int            // of a code cell, as feedback shows it
	unanswered bool

	// What the visible pass made of the row in the student's session and in the tests'.
	answer, check outcome
	hidden        *outcome // of a test's hidden pass, if it had one
}

func (r *row) is(want role) bool { return r.part != nil && r.part.role == want }

// code is what the student wrote to be run.
func (r *row) code() string {
	if r.submitted == nil || r.submitted.Type != notebook.Code || r.submitted.HasTag("skip-execution") {
		return ""
	}
	return r.submitted.Source
}

// merge takes nothing from the submission but the text of its answers and of its own
// code cells, each of which stays behind the marked cell that it followed.
func (a *Assignment) merge(submission *notebook.Notebook) []*row {
	answers, own := a.sortCells(submission)
	var rows []*row
	waiting := own[""]
	for i := range a.parts {
		p := &a.parts[i]
		r := &row{part: p}
		if p.isAnswer() {
			r.submitted = answers[p.id]
			r.unanswered = r.submitted == nil || strings.TrimSpace(r.submitted.Source) == "" ||
				slices.Equal(strings.Fields(r.submitted.Source), strings.Fields(p.public))
		}
		switch {
		case p.role != plain:
			rows, waiting = append(rows, waiting...), own[p.id]
		case p.Type == notebook.Code && len(waiting) > 0: // most likely the student's copy of this cell
			rows, waiting = append(rows, waiting[0]), waiting[1:]
		}
		rows = append(rows, r)
	}
	rows = append(rows, waiting...)
	number := 0
	for _, r := range rows {
		if r.part == nil || r.part.Type == notebook.Code && r.part.role != plain {
			number++
			r.number = number
		}
	}
	return rows
}

// sortCells finds the first cell with each grade_id, and the other code cells by the
// grade_id that they follow.
func (a *Assignment) sortCells(submission *notebook.Notebook) (marked map[string]*notebook.Cell, own map[string][]*row) {
	marked, own = map[string]*notebook.Cell{}, map[string][]*row{}
	last := ""
	for _, c := range submission.Cells {
		id := gradeID(c)
		if id != "" && marked[id] == nil && slices.ContainsFunc(a.parts, func(p part) bool { return p.id == id }) {
			marked[id], last = c, id
		} else if r := (&row{submitted: c}); strings.TrimSpace(r.code()) != "" {
			own[last] = append(own[last], r)
		}
	}
	return marked, own
}

// plan is the steps of one pass, with the place to keep each one's outcome.
type plan struct {
	steps []step
	into  []*outcome
}

func (p *plan) add(r *row, kind stepKind, code string, into *outcome) {
	name := kernel.CellName(r.number)
	if r.number == 0 || kind == delegateStep {
		name = "Cell of the instructor's"
	}
	p.steps, p.into = append(p.steps, step{Kind: kind, Name: name, Code: code}), append(p.into, into)
}

// planPass lists what to run, up to the last test that the pass can change.
func planPass(rows []*row, hidden bool) (p plan) {
	end := 0
	for _, r := range rows {
		answer, check := &r.answer, &r.check
		if hidden {
			answer, check = new(outcome), new(outcome)
		}
		switch {
		case r.part == nil:
			p.add(r, extraStep, r.code(), answer)
		case r.part.Type != notebook.Code:
		case r.part.isAnswer():
			p.add(r, answerStep, r.code(), answer)
			p.add(r, delegateStep, r.part.Source, check)
		case r.is(test) && hidden && r.check.Failure == nil && r.part.public != r.part.Source:
			r.hidden = check
			p.add(r, checkStep, r.part.Source, check)
			end = len(p.steps)
			p.add(r, echoStep, r.part.public, answer)
		case r.is(test) && hidden && (r.check.TimedOut || reasonFor(r.check) == TooMuchWork): // once was enough
		case r.is(test):
			if p.add(r, checkStep, r.part.public, check); !hidden {
				end = len(p.steps)
			}
			p.add(r, echoStep, r.part.public, answer)
		case r.is(plain):
			p.add(r, checkStep, r.part.public, check) // the student's copy is among the student's own cells
		default:
			p.add(r, answerStep, r.part.public, answer)
			p.add(r, checkStep, r.part.public, check)
		}
	}
	return plan{p.steps[:end], p.into[:end]}
}
