package main

import (
	"os"
	"testing"
)

// withAssignment copies an instructor's notebook into a new folder.
func withAssignment(t *testing.T, name, as string) folder {
	data, err := os.ReadFile("../../notebooks/assignments/instructor/" + name)
	must(t, err)
	f := newFolder(t)
	f.write(as, string(data))
	return f
}

func TestGrade(t *testing.T) {
	f := withAssignment(t, "row-maximum.ipynb", "lab.ipynb")
	f.succeed("course", "course")
	f.succeed("grade", "lab.ipynb", "--student", "submitted/bo/lab.ipynb")
	if f.read("submitted/bo/lab.ipynb") != f.read("course/assignments/row-maximum.ipynb") {
		t.Error("the course holds another student version")
	}
	f.write("submitted/al.ipynb", f.read("lab.ipynb"))
	contains(t, f.succeed("grade", "lab.ipynb", "submitted"), "Graded 2 submissions")
	contains(t, f.read("grades/grades.csv"), "al,10,10,passed,1,3,2,2,2,warplab", "bo,0,10,unanswered")
	contains(t, f.read("grades/feedback/al.html"), "al: 10 of 10 points")

	for want, args := range map[string][]string{
		"solutions would be lost": {"--student", "lab.ipynb"},
		"does not pass its own":   {"submitted", "--work=100"},
		"--memory must be":        {"--memory=1M"},
		"other than that of":      {"submitted", "-o", "submitted"},
		"nowhere":                 {"nowhere"},
	} {
		_, stderr, status := f.run(append([]string{"grade", "lab.ipynb"}, args...)...)
		if contains(t, stderr, want); status != 1 {
			t.Errorf("%v exited with %d", args, status)
		}
	}
}
