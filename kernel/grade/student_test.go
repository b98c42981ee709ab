package grade_test

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warplab/kernel/grade"
	"warplab/kernel/notebook"
	"warplab/notebooks/assignments"
)

func load(t *testing.T, cells ...string) (*grade.Assignment, error) {
	return grade.Load(save(t, filepath.Join(t.TempDir(), "lab.ipynb"), book(t, cells...)))
}

func TestStudentVersion(t *testing.T) {
	a, err := load(t, "@answer f\ndef f():\r\n\t### BEGIN SOLUTION\r\n\treturn 1\r\n\t### END SOLUTION", "@answer x\nx = 1", squareTest,
		"@essay why 1\nWhy?\n=== BEGIN SOLUTION ===\nSo.\n=== END SOLUTION ===\n=== BEGIN MARK SCHEME ===\nAny.\n=== END MARK SCHEME ===")
	must(t, err)
	data, err := a.StudentVersion()
	must(t, err)
	n, err := notebook.Parse(data)
	must(t, err)
	var sources []string
	for _, c := range n.Cells {
		sources = append(sources, c.Source)
	}
	if !slices.Equal(sources, []string{
		"def f():\n\t# YOUR CODE HERE\n\traise NotImplementedError()", "# YOUR CODE HERE\nraise NotImplementedError()",
		"assert f(2) == 4", "Why?\nYOUR ANSWER HERE",
	}) || n.Cells[2].Metadata["editable"] != false || n.Cells[0].Metadata["editable"] != nil {
		t.Errorf("%s", data)
	}
	other := save(t, filepath.Join(t.TempDir(), "other.ipynb"), book(t, squareTest))
	if err := a.WriteStudentVersion(other); err == nil {
		t.Error("an instructor's notebook was overwritten")
	}
}

func TestMistakesInMarkupAreRefused(t *testing.T) {
	for cell, want := range map[string]string{
		"@answer a\n### BEGIN SOLUTION":                           "cell 2: BEGIN SOLUTION has no END",
		"@test u 1\n### BEGIN HIDDEN TEST\n### END HIDDEN TESTS":  "has no BEGIN",
		"@answer a\n# BEGIN SOLUTION\n# BEGIN SOLUTION":           "comes twice",
		"### BEGIN SOLUTION\n### END SOLUTION":                    "belongs in an answer cell",
		"@answer a\n### BEGIN HIDDEN TESTS\n### END HIDDEN TESTS": "belongs in a test cell",
		"@test t 1\npass":              `grade_id "t" too`,
		"@test u -1\npass":             "points",
		"@test u 1\n### AUTOTEST f(2)": "not supported",
	} {
		if _, err := load(t, squareTest, cell); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", cell, err)
		}
	}
	if _, err := load(t, "pass"); err == nil {
		t.Error("a notebook with no graded cell was accepted")
	}
}

func TestShippedAssignments(t *testing.T) {
	t.Parallel()
	shipped, err := fs.Glob(assignments.Student(), "*")
	must(t, err)
	sources, err := filepath.Glob(filepath.Join(filepath.Dir(rotatePath), "*.ipynb"))
	must(t, err)
	if len(shipped) != 3 || len(sources) != 3 {
		t.Fatalf("%v from %v", shipped, sources)
	}
	for _, source := range sources {
		c := newCourse(t, source)
		written, err := c.Assignment.StudentVersion()
		must(t, err)
		embedded, err := fs.ReadFile(assignments.Student(), filepath.Base(source))
		must(t, err)
		if strings.ReplaceAll(string(embedded), "\r\n", "\n") != string(written) {
			t.Errorf("the student version of %s is stale: run go generate ./notebooks/assignments", source)
		}
		if strings.Contains(string(embedded), "BEGIN") || strings.Contains(string(embedded), "def reference") {
			t.Errorf("the student version of %s gives something away", source)
		}
		c.write("untouched.ipynb", string(embedded))
		c.expect(map[string]string{"untouched": "0 unanswered"}) // which first checks the solutions
	}
}
