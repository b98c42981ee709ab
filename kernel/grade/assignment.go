// Package grade marks a class's notebooks against an instructor's tests. It reads
// nbgrader's cell metadata and markers: https://nbgrader.readthedocs.io
//
// A submission runs twice, each time in a new process. The first pass has only the
// tests that students see, and is the source of all that their feedback quotes. The
// second adds the hidden tests, and yields nothing but marks and fixed phrases. So no
// code that has seen a hidden input can write to its author.
package grade

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"warplab/kernel/notebook"
)

// role is what a cell is for, in nbgrader's terms.
type role int

const (
	plain    role = iota // students may change their copy
	locked               // "Read-only"
	solution             // "Autograded answer"
	test                 // "Autograder tests"
	manual               // "Manually graded answer"
	task                 // "Manually graded task"
)

// part is one cell of the instructor's notebook.
type part struct {
	*notebook.Cell
	role   role
	id     string
	points float64
	public string // the source that students get
}

func (p part) isAnswer() bool { return p.role == solution || p.role == manual }
func (p part) isGraded() bool { return p.role == test || p.role == manual || p.role == task }

// Assignment is an instructor's notebook.
type Assignment struct {
	path   string
	source *notebook.Notebook
	parts  []part
}

// Load reads an instructor's notebook, and refuses one whose markup has a mistake.
func Load(path string) (*Assignment, error) {
	n, err := notebook.ReadFile(path)
	if err != nil {
		return nil, err
	}
	a := &Assignment{source: n}
	if a.path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	for i, c := range n.Cells {
		p, err := readPart(c)
		if err == nil && p.id != "" && slices.ContainsFunc(a.parts, func(other part) bool { return other.id == p.id }) {
			err = fmt.Errorf("an earlier cell has the grade_id %q too", p.id)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: cell %d: %w", path, i+1, err)
		}
		a.parts = append(a.parts, p)
	}
	if !slices.ContainsFunc(a.parts, part.isGraded) {
		return nil, fmt.Errorf(`%s has no graded cell: a test needs the metadata "nbgrader": {"grade": true, "grade_id": "a-name", "points": 1}`, path)
	}
	return a, nil
}

// Name is the notebook's file name without its extension.
func (a *Assignment) Name() string { return stem(filepath.Base(a.path)) }

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

func markup(c *notebook.Cell) notebook.Object {
	fields, _ := c.Metadata["nbgrader"].(notebook.Object)
	return fields
}

func gradeID(c *notebook.Cell) string {
	id, _ := markup(c)["grade_id"].(string)
	return id
}

func roleOf(c *notebook.Cell) role {
	is := func(key string) bool { return markup(c)[key] == true }
	switch {
	case is("task"), is("grade") && !is("solution") && c.Type != notebook.Code:
		return task
	case is("grade") && is("solution"):
		return manual
	case is("grade"):
		return test
	case is("solution"):
		return solution
	case is("locked"):
		return locked
	}
	return plain
}

var autotest = regexp.MustCompile(`(?m)^\s*#+ *(HASHED )?AUTOTEST\b`)

func readPart(c *notebook.Cell) (p part, err error) {
	c.Source = unixLines(c.Source)
	if p = (part{Cell: c, role: roleOf(c)}); p.role != plain {
		if p.id = gradeID(c); p.id == "" {
			return p, errors.New("its nbgrader metadata has no grade_id")
		}
	}
	if p.isGraded() {
		p.points, err = strconv.ParseFloat(fmt.Sprint(markup(c)["points"]), 64)
		if err != nil || !(p.points >= 0) || math.IsInf(p.points, 0) {
			return p, errors.New(`its nbgrader metadata needs "points", a number from 0 up`)
		}
	}
	if p.role == test && autotest.MatchString(c.Source) {
		return p, errors.New("AUTOTEST lines are not supported: write them as assert statements")
	}
	p.public, err = publicSource(p)
	return p, err
}

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

func (a *Assignment) dir() string { return filepath.Dir(a.path) }
