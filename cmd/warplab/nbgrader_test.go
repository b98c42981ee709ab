//go:build integration

package main

import (
	"os"
	"strings"
	"testing"

	"warplab/kernel/browsertest"
)

// withClass hands in the rotation assignment solved, racy and untouched.
func withClass(t *testing.T) folder {
	f := withAssignment(t, "rotate.ipynb", "source/week1/rotate.ipynb")
	f.succeed("grade", "source/week1/rotate.ipynb", "--student", "submitted/untouched/week1/rotate.ipynb")
	solved := f.read("source/week1/rotate.ipynb")
	f.write("submitted/solved/week1/rotate.ipynb", solved)
	f.write("submitted/racy/week1/rotate.ipynb", strings.Replace(solved, "cuda.syncthreads()", "pass", 1))
	f.succeed("grade", "source/week1/rotate.ipynb", "submitted")
	return f
}

func TestNbgraderAgrees(t *testing.T) {
	browsertest.InstallKernel(t)
	f := withClass(t)
	guide, err := os.ReadFile("../../docs/instructors.md")
	must(t, err)
	_, configuration, _ := strings.Cut(string(guide), "`nbgrader_config.py`:\n\n```python\n")
	configuration, _, _ = strings.Cut(configuration, "```")
	contains(t, configuration, "get_config")
	f.write("nbgrader_config.py", configuration)

	f.shell("nbgrader", "generate_assignment", "week1")
	f.shell("python", "-c", `import nbformat, sys
theirs, ours = ([(c.source, c.metadata.get("editable"), c.metadata.get("deletable")) for c in nbformat.read(path, 4).cells] for path in sys.argv[1:])
assert theirs == ours`, "release/week1/rotate.ipynb", "submitted/untouched/week1/rotate.ipynb")
	f.shell("nbgrader", "autograde", "week1")
	theirs := f.shell("python", "-c", `from nbgrader.api import Gradebook
for s in Gradebook("sqlite:///gradebook.db").assignment_submissions("week1"):
    print(f"{s.student.id},{s.score:g},{s.max_score:g}")`)
	for _, marks := range []string{theirs, f.read("grades/grades.csv")} {
		contains(t, marks, "solved,10,10", "racy,1,10", "untouched,0,10")
	}
}

func TestFeedbackInABrowser(t *testing.T) {
	page := browsertest.NewPage(t)
	page.Open(withClass(t).join("grades/feedback/racy.html"))
	page.WaitText("h1", "racy: 1 of 10 points")
	page.WaitText("table", "the kernel has a data race")
	page.Screenshot("feedback")
	if problems := page.Problems(); len(problems) > 0 {
		t.Error(problems)
	}
}
