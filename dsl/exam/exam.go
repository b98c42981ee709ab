// Package exam runs an instructor's tests on a student's answers, so that the
// answers cannot change what the tests mean.
//
// Each side has a session of its own: its own variables, modules, limits, files and
// current GPU. The tests get only the names that the instructor's solution cells
// define, and only as values that hold none of the student's behaviour (cross.go).
// A student's function, when a test calls it, runs in the student's session (remote.go).
package exam

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"warplab/dsl"
	"warplab/dsl/cell"
	"warplab/dsl/interp"
	"warplab/dsl/lab"
	"warplab/dsl/object"
)

// Exam is one student's session and the session that tests it.
type Exam struct {
	student, tests *dsl.Session
	answers        map[string]bool // the names whose values come from the student
	wanted         map[string]bool // the names that the tests have mentioned so far
	kernelText     string          // the %%ptx and %%cuda solutions, whose names only a compiler knows
}

// New starts both sessions.
func New(student, tests dsl.Options) *Exam {
	return &Exam{
		student: dsl.NewSession(student), tests: dsl.NewSession(tests),
		answers: map[string]bool{}, wanted: map[string]bool{},
	}
}

// Result is what a cell came to.
type Result struct {
	Failure *cell.Error
	// Value is a test's final expression, if that is a number. False counts as 0.
	Value *float64
	// Finding is the kind of the first bug that the checker saw in the cell, or "".
	Finding string
}

// Answer runs a cell in the student's session.
func (e *Exam) Answer(ctx context.Context, request cell.Request, out cell.Output) Result {
	request.Script = !isMagic(request.Code) // no one reads the final value, and a report is slow to draw
	_, err := e.student.Execute(ctx, request, out)
	return e.conclude(Result{}, err)
}

// Delegate takes the instructor's version of a solution cell, without running it.
// From here on, the names that it defines are the student's to define. Its imports
// are not: the tests make those themselves.
func (e *Exam) Delegate(ctx context.Context, request cell.Request, out cell.Output) Result {
	if isMagic(request.Code) {
		e.kernelText += request.Code
		return Result{}
	}
	return e.conclude(Result{}, e.tests.Do(ctx, out, func(t *object.Thread) {
		tree := parse(request)
		imports := takeImports(tree)
		maps.Copy(e.answers, definedBy(tree))
		_, imported := globalsOf(imports)
		maps.DeleteFunc(e.answers, func(name string, _ bool) bool { return imported[name] })
		interp.Run(t, imports, false)
	}))
}

// Check runs one of the instructor's cells in the tests' session.
func (e *Exam) Check(ctx context.Context, request cell.Request, out cell.Output) Result {
	var result Result
	if isMagic(request.Code) {
		_, err := e.tests.Execute(ctx, request, out)
		return e.conclude(result, err)
	}
	err := e.tests.Do(ctx, out, func(t *object.Thread) {
		tree := parse(request)
		mentioned, bound := globalsOf(tree)
		maps.Copy(e.wanted, mentioned)
		refused := e.fetchAnswers(t)
		maps.DeleteFunc(e.answers, func(name string, _ bool) bool { return bound[name] })
		raised := t.Try(func() {
			result.Value = numberIn(t, interp.Run(t, tree, !strings.HasSuffix(strings.TrimSpace(request.Code), ";")))
		})
		if raised != nil {
			panic(explainMissing(raised, refused))
		}
	})
	return e.conclude(result, err)
}

// fetchAnswers gives the tests the student's present values. One that cannot cross
// stays undefined, so that it fails only the tests that use it.
func (e *Exam) fetchAnswers(t *object.Thread) (refused map[string]*object.Exception) {
	refused = map[string]*object.Exception{}
	inward := crossing{from: e.student.Runtime(), to: e.tests.Runtime(), inward: true}
	for _, name := range slices.Sorted(maps.Keys(e.wanted)) {
		v := e.student.Get(name)
		if _, kernel := v.(lab.Kernel); kernel && strings.Contains(e.kernelText, name) && e.tests.Get(name) == nil && t.Builtin(name) == nil {
			e.answers[name] = true
		}
		if !e.answers[name] {
			continue
		}
		if e.tests.Set(name, nil); v != nil {
			refused[name] = t.Try(func() { e.tests.Set(name, inward.value(t, v)) })
		}
	}
	return refused
}

// explainMissing replaces the NameError for an answer that was refused by the reason.
func explainMissing(raised *object.Exception, refused map[string]*object.Exception) *object.Exception {
	for name, reason := range refused {
		if reason != nil && raised.Error() == "NameError: name '"+name+"' is not defined" {
			reason.Trace = raised.Trace
			return reason
		}
	}
	return raised
}

func numberIn(t *object.Thread, v object.Value) *float64 {
	if lab.ArrayOf(v) != nil {
		return nil
	}
	if scalar, ok := v.(object.Number); ok {
		v = scalar.Number(t)
	}
	switch v := v.(type) {
	case object.Int:
		return new(float64(v))
	case object.Float:
		return new(float64(v))
	case object.Bool:
		if !v {
			return new(0.0)
		}
	}
	return nil
}

func (e *Exam) conclude(result Result, err error) Result {
	result.Failure, _ = errors.AsType[*cell.Error](err)
	for _, session := range []*dsl.Session{e.student, e.tests} {
		_ = session.Do(context.Background(), nil, func(t *object.Thread) { // it raises nothing
			if kind := lab.TakeFinding(t); kind != "" {
				result.Finding = kind
			}
		})
	}
	return result
}
