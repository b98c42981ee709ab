package grade

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"warplab/kernel/atomicfile"
	"warplab/kernel/notebook"
)

// What stands in for a solution. These are nbgrader's defaults.
const (
	codeStub = "# YOUR CODE HERE\nraise NotImplementedError()"
	textStub = "YOUR ANSWER HERE"
)

// WriteStudentVersion saves StudentVersion, though never over an instructor's notebook.
func (a *Assignment) WriteStudentVersion(path string) error {
	if !isNotebook(path) {
		return fmt.Errorf("%s should end in .ipynb", path)
	}
	there, _ := os.ReadFile(path) // a file that is not there has nothing to lose
	if bytes.Contains(there, []byte("BEGIN SOLUTION")) || bytes.Contains(there, []byte("BEGIN HIDDEN TESTS")) || isSameFile(path, a.path) {
		return fmt.Errorf("%s is an instructor's notebook, and its solutions would be lost", path)
	}
	data, err := a.StudentVersion()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o666)
}

// StudentVersion returns the notebook to hand out: no solutions, hidden tests, mark
// schemes or outputs.
func (a *Assignment) StudentVersion() ([]byte, error) {
	data, err := a.source.Encode()
	if err != nil {
		return nil, err
	}
	n, err := notebook.Parse(data)
	if err != nil {
		return nil, err
	}
	delete(n.Metadata, "celltoolbar")
	delete(n.Metadata, "widgets") // their saved state is output
	for i, c := range n.Cells {
		p := a.parts[i]
		c.Source, c.Count, c.Outputs = p.public, 0, nil
		if p.role != plain {
			c.Metadata["deletable"] = false
		}
		if p.role != plain && !p.isAnswer() {
			c.Metadata["editable"] = false
		}
	}
	return n.Encode()
}

func publicSource(p part) (string, error) {
	stub := textStub
	if p.Type == notebook.Code {
		stub = codeStub
	}
	source := p.Source
	for _, region := range []struct {
		marker, stub string
		allowed      bool
		home         string
	}{
		{"HIDDEN TESTS", "", p.role == test || p.role == manual, `a test cell ("grade": true)`},
		{"MARK SCHEME", "", p.role == task || p.role == manual, "a manually graded cell"},
		{"SOLUTION", stub, p.isAnswer(), `an answer cell ("solution": true)`},
	} {
		cut, found, err := replaceRegions(source, region.marker, region.stub)
		switch {
		case err != nil:
			return "", err
		case found && !region.allowed:
			return "", fmt.Errorf("BEGIN %s belongs in %s", region.marker, region.home)
		case !found && region.allowed && region.stub != "":
			cut = stub // an answer with no markers is all solution
		}
		source = cut
	}
	return source, nil
}

// replaceRegions puts the stub, if any, in place of the lines from each one that holds
// "BEGIN marker" to the next that holds "END marker".
func replaceRegions(source, marker, stub string) (result string, found bool, err error) {
	var kept []string
	inside := false
	for line := range strings.SplitSeq(source, "\n") {
		begins, ends := strings.Contains(line, "BEGIN "+marker), strings.Contains(line, "END "+marker)
		switch {
		case begins && inside:
			return "", false, fmt.Errorf("BEGIN %s comes twice with no END %[1]s between", marker)
		case begins:
			inside, found = true, true
			indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
			for stubLine := range strings.Lines(stub) {
				kept = append(kept, indent+strings.TrimSuffix(stubLine, "\n"))
			}
		case ends && !inside: // a misspelt BEGIN would hand the region to students
			return "", false, fmt.Errorf("END %s has no BEGIN %[1]s", marker)
		case ends:
			inside = false
		case !inside:
			kept = append(kept, line)
		}
	}
	if inside {
		return "", false, fmt.Errorf("BEGIN %s has no END %[1]s", marker)
	}
	return strings.Join(kept, "\n"), found, nil
}
