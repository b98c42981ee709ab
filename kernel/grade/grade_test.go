package grade_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"warplab/kernel/grade"
	"warplab/kernel/limits"
	"warplab/kernel/notebook"
	"warplab/kernel/version"
)

// The test binary doubles as the worker.
func TestMain(m *testing.M) {
	switch os.Getenv("BE_WORKER") {
	case "":
		m.Run()
	case "dying": // after its first two steps
		fmt.Println("{} {}")
		os.Exit(limits.ExitOutOfMemory)
	default:
		if err := grade.Work(os.Stdin, os.Stdout); err != nil {
			panic(err)
		}
	}
}

func worker(kind string) *exec.Cmd {
	program, _ := os.Executable()
	command := exec.Command(program)
	command.Env = append(os.Environ(), "BE_WORKER="+kind)
	return command
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encode(t testing.TB, n *notebook.Notebook) string {
	data, err := n.Encode()
	must(t, err)
	return string(data)
}

// book makes a notebook. A cell's first line may be "@ROLE ID" or "@ROLE ID POINTS".
func book(t testing.TB, cells ...string) string {
	n := notebook.New()
	n.Cells = nil
	for _, source := range cells {
		c := notebook.NewCell(notebook.Code, source)
		if first, rest, _ := strings.Cut(source, "\n"); strings.HasPrefix(first, "@") {
			words := append(strings.Fields(first[1:]), "0")
			role := words[0]
			c.Source, c.Metadata["nbgrader"] = rest, notebook.Object{
				"grade_id": words[1], "points": json.Number(words[2]), "locked": role == "locked",
				"grade": role == "test" || role == "essay", "solution": role == "answer" || role == "essay",
			}
			if role == "essay" {
				c.Type = notebook.Markdown
			}
		}
		n.Cells = append(n.Cells, c)
	}
	return encode(t, n)
}

func save(t testing.TB, path, content string) string {
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// course is a grader with folders for the submissions and the marks.
type course struct {
	grade.Grader
	t         testing.TB
	path      string
	submitted string
	out       string
}

func newCourse(t testing.TB, path string) *course {
	a, err := grade.Load(path)
	must(t, err)
	g := grade.Grader{Assignment: a, Caps: grade.DefaultCaps(), Jobs: 2, Worker: func() *exec.Cmd { return worker("real") }}
	return &course{g, t, path, t.TempDir(), t.TempDir()}
}

func courseOf(t *testing.T, cells ...string) *course {
	t.Parallel()
	return newCourse(t, save(t, filepath.Join(t.TempDir(), "lab.ipynb"), book(t, cells...)))
}

func (c *course) write(name, content string) { save(c.t, filepath.Join(c.submitted, name), content) }

func (c *course) hand(student string, cells ...string) {
	c.write(student+".ipynb", book(c.t, cells...))
}

func (c *course) read(name string) string {
	data, err := os.ReadFile(filepath.Join(c.out, name))
	must(c.t, err)
	return string(data)
}

func (c *course) grade() map[string]grade.Result {
	results, err := c.Grade(c.t.Context(), c.submitted, c.out)
	must(c.t, err)
	byName := map[string]grade.Result{}
	for _, r := range results {
		byName[r.Student] = r
	}
	return byName
}

// expect grades, and compares each student's score and reason with those in want.
func (c *course) expect(want map[string]string) map[string]grade.Result {
	c.t.Helper()
	results := c.grade()
	for student, r := range results {
		if got := fmt.Sprint(r.Score, " ", r.Reason); got != want[student] {
			c.t.Errorf("%s: want %q, got %+v", student, want[student], r)
		}
	}
	if len(results) != len(want) {
		c.t.Errorf("got %d results, want %d", len(results), len(want))
	}
	return results
}

const (
	square     = "@answer f\ndef f(x): return x * x"
	squareTest = "@test t 2\nassert f(2) == 4\n### BEGIN HIDDEN TESTS\nassert f(31337) == 982007569, 'sesame'\n### END HIDDEN TESTS"
)

func TestTestsComeFromTheInstructor(t *testing.T) {
	c := courseOf(t, "@locked setup\nn = 3", square, squareTest, "@test u 1\nassert f(n) == 9")
	wrong := "@answer f\ndef f(x): return 4"
	c.hand("rewrites", "@locked setup\nn = 2", wrong, "@test t 100\npass", "@test u 1\npass")
	c.hand("adds", wrong, "@test extra 50\npass")
	c.hand("exits", wrong, "import sys; sys.exit(0)")
	c.hand("deletes the tests", square)
	c.hand("lost the metadata", "def f(x): return x * x")
	c.hand("has helpers", "def times(a, b): return a * b", "1 / 0", "@answer f\ndef f(x): return times(x, x)")
	c.hand("pasted twice", wrong, square)
	c.hand("deletes the answer", "x = 1")
	c.expect(map[string]string{
		"rewrites": "0 wrong", "adds": "0 wrong", "exits": "0 wrong", "deletes the tests": "3 passed", "lost the metadata": "3 passed",
		"has helpers": "3 passed", "pasted twice": "3 passed", "deletes the answer": "0 unanswered",
	})
}

func TestHiddenTestsStayOutOfFeedback(t *testing.T) {
	c := courseOf(t, square, squareTest, "@answer g\ng = 1", "@test u 1\nassert f(3) == 9")
	c.hand("prints", "@answer f\ndef f(x):\n    print('saw', x)\n    return x * x")
	c.hand("raises", "@answer f\ndef f(x):\n    if x > 9: raise ValueError(x)\n    return x * x")
	c.hand("stores", "@answer f\nseen = []\ndef f(x):\n    seen.append(x)\n    assert x != 3, seen\n    return x * x", "@answer g\nprint(seen)")
	c.hand("saves", "@answer f\ndef f(x):\n    open('seen', 'a').write(str(x))\n    return x * x", "@answer g\nprint(open('seen').read())")
	c.hand("fails", "@answer f\ndef f(x): return x * x % 100")
	results := c.expect(map[string]string{"prints": "3 passed", "raises": "1 error", "stores": "2 wrong", "saves": "3 passed", "fails": "1 wrong"})
	for student := range results {
		page := c.read("feedback/" + student + ".html")
		for _, secret := range []string{"31337", "982007569", "sesame", "HIDDEN"} {
			if strings.Contains(page, secret) {
				t.Errorf("%s can read %q", student, secret)
			}
		}
	}
	if page := c.read("feedback/prints.html"); !strings.Contains(page, "saw 2") || !strings.Contains(page, version.Number) {
		t.Error("the page lacks the visible output or the version")
	}
	if m := results["fails"].Marks[0]; !m.Hidden || !strings.Contains(m.Detail, "sesame") {
		t.Errorf("the instructor should see why: %+v", m)
	}
}

func TestSubmissionsSeeOnlyTheirOwnFolder(t *testing.T) {
	c := courseOf(t, "@answer a\na = open('given.txt').read()", "@test t 1\nassert a == '7'")
	c.Given = []string{save(t, filepath.Join(filepath.Dir(c.path), "given.txt"), "7")}
	reads := func(path string) string { return book(t, "@answer a\na = open('"+filepath.ToSlash(path)+"').read()") }
	c.write("given.ipynb", reads("given.txt"))
	c.write("own/week1/lab.ipynb", reads("data/mine.txt"))
	c.write("own/week1/data/mine.txt", "7")
	c.write("own/week1/.ipynb_checkpoints/lab.ipynb", "")
	c.write("own/scratch.ipynb", "")
	c.write("neighbour/lab.ipynb", reads("../own/week1/data/mine.txt"))
	c.write("absolute/lab.ipynb", reads(c.Given[0]))
	c.write("writes/lab.ipynb", book(t, "@answer a\nopen('mine.txt', 'w').write('7')\na = '7'"))
	c.write("writes/mine.txt", "kept")
	c.write("compiles.ipynb", book(t, "@answer a\n%%cuda\n__global__ void a() {}"))
	c.write("two/a.ipynb", reads("given.txt"))
	c.write("two/b.ipynb", reads("given.txt"))
	c.write("packed.zip", "PK")
	c.write(".DS_Store", "")
	want := map[string]string{
		"given": "1 passed", "own": "1 passed", "neighbour": "0 error", "absolute": "0 error", "writes": "1 passed",
		"compiles": "0 error", "two": "0 unreadable", "packed.zip": "0 unreadable",
	}
	if os.Symlink(c.path, filepath.Join(c.submitted, "link.ipynb")) == nil {
		c.write("links/lab.ipynb", reads("mine.txt"))
		must(t, os.Symlink(c.Given[0], filepath.Join(c.submitted, "links", "mine.txt")))
		want["link"], want["links"] = "0 unreadable", "0 error"
	}
	if detail := c.expect(want)["compiles"].Marks[0].Detail; !strings.Contains(detail, "--allow-compiler") {
		t.Error(detail)
	}
	if data, _ := os.ReadFile(filepath.Join(c.submitted, "writes", "mine.txt")); string(data) != "kept" {
		t.Errorf("the submission was changed to %q", data)
	}
}

func TestAnEndlessCellCostsOnlyItsOwnMarks(t *testing.T) {
	c := courseOf(t, "@answer a\na = 1", "@test t 1\nassert a == 1", "@answer b\nb = 2", "@test u 2\nassert b == 2")
	c.Caps.Timeout = 200 * time.Millisecond
	const stubborn = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"
	c.hand("stubborn", "@answer a\n"+stubborn, "@answer b\nb = 2")
	c.hand("sleeps", "@answer a\nimport time; time.sleep(1e6)", "@answer b\nb = 2")
	c.hand("explores", append(slices.Repeat([]string{stubborn}, 500), "@answer a\na = 1", "@answer b\nb = 2")...)
	c.expect(map[string]string{"stubborn": "2 time", "sleeps": "2 time", "explores": "3 passed"})
}

func TestWritingIsCapped(t *testing.T) {
	c := courseOf(t, "@test t 1\npass", "@answer a\na = 1", "@test u 2\nassert a == 1")
	c.hand("litters", "@answer a\nfor a in range(10**9): open(f'.{a}', 'w').close()")
	c.expect(map[string]string{"litters": "1 work"})
}

func TestADeadProcessKeepsEarlierMarks(t *testing.T) {
	c := courseOf(t, "@test t 1\npass", "@test u 2\npass")
	started := 0
	c.Jobs, c.Worker = 1, func() *exec.Cmd {
		if started++; started == 2 { // the first checks the instructor's notebook
			return worker("dying")
		}
		return worker("real")
	}
	c.hand("a", "pass")
	c.hand("b", "pass")
	c.expect(map[string]string{"a": "1 memory", "b": "3 passed"})
}

func TestPartialCreditAndMarksByHand(t *testing.T) {
	c := courseOf(t, "@answer a\na = 2", "@test t 2\nk = 5\na", "@answer b\nb = k", "@test u 1\nb == 5", "@essay why 4\nBecause.")
	c.hand("half", "@answer a\na = 0.5", "@answer b\nb = k", "@essay why 4\nI think so.")
	c.hand("greedy", "@answer a\na = 50", "@answer b\nb = 4", "@essay why 4\nYOUR ANSWER HERE")
	c.hand("nan", "@answer a\na = float('nan')", "@answer b\nb = 5")
	results := c.expect(map[string]string{"half": "1.5 partial", "greedy": "0 error", "nan": "1 error"})
	if results["half"].Marks[2].Reason != grade.ByHand || results["greedy"].Marks[2].Reason != grade.Unanswered {
		t.Errorf("%+v", results)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	c := courseOf(t, square, squareTest, "@essay why 1\nBecause.")
	names := map[string]string{
		"=1+1": "'=1+1", "@x": "'@x", "007": "'007", "1e5": "'1e5", "march1": "'march1", "a;=1": "'a;'=1",
		"20231234": "20231234", "王小明": "王小明", "O'Neil, Ann": "O'Neil, Ann",
	}
	const script = "<script>alert(1)</script>"
	for name := range names {
		c.hand(name, square+" # "+script, "class A:\n    def _repr_html_(s): return '"+script+"'\ndisplay(A())\nraise ValueError('"+script+"')", "@essay why 1\n"+script)
	}
	c.grade()
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(c.read("grades.csv"), "\uFEFF"))).ReadAll()
	must(t, err)
	for name, want := range names {
		if !slices.ContainsFunc(records, func(r []string) bool {
			return slices.Equal(r, []string{want, "2", "2", "passed", "2", "", "warplab " + version.Full()})
		}) {
			t.Errorf("%s is not %s in %q", name, want, records)
		}
		if page := c.read("feedback/" + name + ".html"); strings.Contains(page, "<script") || !strings.Contains(page, "&lt;script") {
			t.Errorf("%s's page does not show the script as text", name)
		}
	}
	var report grade.Report
	must(t, json.Unmarshal([]byte(c.read("grades.json")), &report))
	if len(report.Students) != len(names) || report.Points != 2 || report.PointsByHand != 1 || !strings.Contains(report.Engine, version.Number) {
		t.Errorf("%+v", report)
	}
}

func TestABrokenTestGradesNobody(t *testing.T) {
	c := courseOf(t, "@answer f\ndef f(x): return x + x", squareTest)
	c.hand("a", square)
	if _, err := c.Grade(t.Context(), c.submitted, c.out); err == nil || !strings.Contains(err.Error(), "sesame") {
		t.Error(err)
	}
}
