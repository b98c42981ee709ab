package notebooks_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warplab/dsl"
	"warplab/kernel/export"
	"warplab/kernel/notebook"
	"warplab/notebooks"
)

// lesson is one notebook of the course, as shipped.
type lesson struct {
	name string
	data []byte
}

func lessons(t testing.TB) []lesson {
	t.Helper()
	names, err := fs.Glob(notebooks.Course, "*.ipynb")
	if err != nil || len(names) == 0 {
		t.Fatal(names, err)
	}
	all := make([]lesson, len(names))
	for i, name := range names {
		data, err := notebooks.Course.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all[i] = lesson{name, data}
	}
	return all
}

func (l lesson) number() string { return l.name[:2] }

func (l lesson) open(t testing.TB) *notebook.Notebook {
	t.Helper()
	n, err := notebook.Parse(l.data)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// run runs every cell, and returns the executor so that more can follow.
func run(t testing.TB, n *notebook.Notebook, options dsl.Options) *notebook.Executor {
	t.Helper()
	options.Dir = t.TempDir()
	session := dsl.NewSession(options)
	t.Cleanup(session.Close)
	executor := &notebook.Executor{Evaluator: session}
	if err := executor.Run(t.Context(), n); err != nil {
		t.Fatal(err)
	}
	return executor
}

func cellWithID(t *testing.T, n *notebook.Notebook, id string) *notebook.Cell {
	t.Helper()
	i := slices.IndexFunc(n.Cells, func(c *notebook.Cell) bool { return c.ID == id })
	if i < 0 {
		t.Fatalf("there is no cell with the id %q", id)
	}
	return n.Cells[i]
}

func printed(c *notebook.Cell) string {
	var all strings.Builder
	for _, out := range c.Outputs {
		text, _ := out["text"].(string)
		all.WriteString(text)
	}
	return all.String()
}

// The cells' own assertions check the text. No compiler is allowed.
func TestLessonsRunAndTheirExercisesCanBeSolved(t *testing.T) {
	for _, l := range lessons(t) {
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			n := l.open(t)
			executor := run(t, n, dsl.Options{})
			exercise, check := cellWithID(t, n, "exercise"), cellWithID(t, n, "check")
			if got := printed(check); !strings.HasPrefix(got, "Not solved yet") {
				t.Errorf("as shipped, the check says %q", got)
			}

			solution, err := os.ReadFile(filepath.Join("testdata", "solutions", l.number()+".txt"))
			if err != nil {
				t.Fatal(err)
			}
			exercise.Source = string(solution)
			for _, c := range []*notebook.Cell{exercise, check} {
				if failure := executor.RunCell(t.Context(), c); failure != nil {
					t.Fatal(failure)
				}
			}
			if got := printed(check); !strings.HasPrefix(got, "Solved") {
				t.Errorf("with the solution, the check says %q", got)
			}
		})
	}
}

func TestLessonsShipCleanAndAreListed(t *testing.T) {
	list, err := os.ReadFile("../docs/course.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range lessons(t) {
		n := l.open(t)
		if slices.ContainsFunc(n.Cells, func(c *notebook.Cell) bool { return c.Count != 0 || len(c.Outputs) != 0 }) {
			t.Errorf("%s has outputs: clear them", l.name)
		}
		if n.Title() == "" || !bytes.Contains(list, []byte(l.name)) {
			t.Errorf("%s needs a title, and a row in docs/course.md", l.name)
		}
	}
}

// BenchmarkLesson times a lesson from its file to one HTML page, in a new session.
func BenchmarkLesson(b *testing.B) {
	for _, l := range lessons(b) {
		b.Run(l.number(), func(b *testing.B) {
			var size int
			for b.Loop() {
				n := l.open(b)
				run(b, n, dsl.Options{})
				page, err := export.HTML(n, export.Options{Name: l.name})
				if err != nil {
					b.Fatal(err)
				}
				size = len(page)
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/op")
			b.ReportMetric(float64(size)/1e6, "MB/page")
		})
	}
}
