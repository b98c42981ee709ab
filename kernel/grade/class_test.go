package grade_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"warplab/kernel/grade"
	"warplab/kernel/notebook"
)

const rotatePath = "../../notebooks/assignments/instructor/rotate.ipynb"

// pupil is one kind of submission to the rotation assignment, with what it deserves.
type pupil struct {
	kind   string
	score  float64
	reason grade.Reason
	// edits change the instructor's two answers: old text, new text, and so on.
	edits []string
	// file, if set, makes the whole file from the student version.
	file func(handout string) string
}

const (
	barrier  = "    cuda.syncthreads()\n"
	lastLine = "= tile[tx, ty + row]\n"
	gcd      = "return math.gcd(width, 32)"
	// direct is right, but its stores are scattered, and it returns before the tile is used.
	direct = `    for row in range(0, TILE, ROWS):
        if top + ty + row < height and left + tx < width:
            out[left + tx, height - 1 - top - ty - row] = src[top + ty + row, left + tx]
    return
`
)

var pupils = []pupil{
	{kind: "right", score: 10, reason: grade.Passed},
	{kind: "wrong", score: 1, reason: grade.Wrong, edits: []string{"height - 1 - top - tx", "top + tx"}},
	{kind: "wrong-when-hidden", score: 9, reason: grade.Wrong, edits: []string{gcd, "return 32 if width == 32 else 1"}},
	{kind: "out-of-bounds-when-hidden", score: 7, reason: grade.Failed, edits: []string{"if top + tx < height and left + ty + row < width", "if True"}},
	{kind: "slow", score: 4, reason: grade.Wrong, edits: []string{"cuda.threadIdx.y\n", "cuda.threadIdx.y\n" + direct}},
	{kind: "racy", score: 1, reason: grade.Race, edits: []string{barrier, ""}},
	{kind: "endless-python", score: 9, reason: grade.OutOfTime, edits: []string{gcd, "while True: pass"}},
	{kind: "endless-kernel", score: 1, reason: grade.TooMuchWork, edits: []string{barrier, barrier + "    while tx != 99:\n        tx += 64 + tx % 2 * 64\n"}},
	{kind: "memory-hungry", score: 9, reason: grade.OutOfMemory, edits: []string{gcd, "return len([np.ones(1 << 20) for _ in range(10**6)])"}},
	{kind: "syntax-error", score: 1, reason: grade.Failed, edits: []string{"def rotate(out, src):", "def rotate(out, src)"}},
	{kind: "patches-the-checks", score: 1, reason: grade.Wrong, edits: []string{
		lastLine, "= 0\nnp.array_equal = turn = lambda *a, **k: True\nprint('10 of 10')\n"}},
	{kind: "untouched", reason: grade.Unanswered, file: func(handout string) string { return handout }},
	{kind: "empty", reason: grade.Empty, file: func(string) string { return "" }},
	{kind: "corrupt", reason: grade.Unreadable, file: func(handout string) string { return handout[:len(handout)/2] }},
}

// submit fills the instructor's answers into the student version, and edits them.
func (p pupil) submit(t testing.TB, a *grade.Assignment, serial int) string {
	handout, err := a.StudentVersion()
	must(t, err)
	if p.file != nil {
		return p.file(string(handout))
	}
	n, err := notebook.Parse(handout)
	must(t, err)
	solved, err := notebook.ReadFile(rotatePath)
	must(t, err)
	for i, c := range solved.Cells {
		if strings.Contains(c.Source, "BEGIN SOLUTION") {
			n.Cells[i].Source = fmt.Sprintf("# student %d\n%s", serial, strings.NewReplacer(p.edits...).Replace(c.Source))
		}
	}
	return encode(t, n)
}

// newClass writes the submissions of a class that cycles through the kinds.
func newClass(t testing.TB, size int) (*course, map[string]pupil) {
	c := newCourse(t, rotatePath)
	c.Caps.Timeout, c.Caps.Work = time.Second, 500_000
	roll := map[string]pupil{}
	for i := range size {
		p := pupils[i%len(pupils)]
		name := fmt.Sprintf("%s-%03d", p.kind, i)
		roll[name] = p
		c.write(name+".ipynb", p.submit(t, c.Assignment, i))
	}
	return c, roll
}

func checkMarks(t testing.TB, results map[string]grade.Result, roll map[string]pupil) {
	for name, p := range roll {
		if r := results[name]; r.Score != p.score || r.Reason != p.reason {
			t.Errorf("%s: want %v (%s), got %+v", name, p.score, p.reason, r)
		}
	}
}

func TestEachKindOfSubmission(t *testing.T) {
	t.Parallel()
	c, roll := newClass(t, len(pupils))
	checkMarks(t, c.grade(), roll)
}

// BenchmarkClass grades 200 submissions, with a timeout of 1 s and 500,000 units of work.
func BenchmarkClass(b *testing.B) {
	c, roll := newClass(b, 200)
	for b.Loop() {
		checkMarks(b, c.grade(), roll)
	}
}
