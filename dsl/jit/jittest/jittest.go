// Package jittest runs scripts for the tests of kernels.
package jittest

import (
	"errors"
	"strings"
	"testing"

	"warplab/dsl"
	"warplab/dsl/cell"
	"warplab/dsl/object"
)

// Result is what a script showed.
type Result struct {
	Stdout  string
	Notices []string    // warnings and findings
	Error   *cell.Error // nil if it ran to its end
}

type output struct{ *Result }

func (o output) Write(_ cell.Stream, text string) { o.Stdout += text }
func (o output) Display(value cell.Bundle)        { o.Stdout += value["text/plain"] + "\n" }
func (o output) Notice(value cell.Bundle, _ bool) { o.Notices = append(o.Notices, value["text/plain"]) }
func (output) Progress(string, float64)           {}

// Run runs a script in a new session, under the default limits unless others are given.
func Run(t testing.TB, script string, limits ...object.Limits) *Result {
	t.Helper()
	session := dsl.NewSession(dsl.Options{Limits: append(limits, object.Limits{})[0]})
	defer session.Close()
	r := &Result{}
	_, err := session.Execute(t.Context(), cell.Request{Name: "script.py", Code: script, Script: true}, output{r})
	if err != nil && !errors.As(err, &r.Error) {
		t.Fatal(err)
	}
	return r
}

// Output runs a script that must succeed, and returns what it printed.
func Output(t testing.TB, script string) string {
	t.Helper()
	r := Run(t, script)
	if r.Error != nil {
		t.Fatalf("%s\nin:\n%s", strings.Join(r.Error.Traceback, "\n"), script)
	}
	return r.Stdout
}
