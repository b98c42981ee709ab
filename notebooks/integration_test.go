//go:build integration

package notebooks_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"warplab/dsl"
	"warplab/kernel/browsertest"
	"warplab/kernel/export"
)

func TestLessonsAreValidNbformat(t *testing.T) {
	const validate = `
import glob, json, nbformat
for name in glob.glob("*.ipynb"):
    nbformat.validate(json.load(open(name, encoding="utf-8")), version=4)
`
	browsertest.Run(t, exec.Command("python", "-W", "error", "-c", validate))
}

// The last lesson says that its CUDA C can stand in for its PTX.
func TestTheCUDASourceCanReplaceThePTX(t *testing.T) {
	all := lessons(t)
	n := all[len(all)-1].open(t)
	_, source, _ := strings.Cut(n.Cells[0].Source, "```cpp\n")
	source, _, found := strings.Cut(source, "```")
	if !found {
		t.Fatal("the first cell has no CUDA C")
	}
	cellWithID(t, n, "ptx").Source = source
	run(t, n, dsl.Options{AllowCompiler: true})
}

// With WARPLAB_SCREENSHOTS set, this leaves a picture of each lesson there.
func TestLessonsRenderInABrowser(t *testing.T) {
	page := browsertest.NewPage(t)
	for _, l := range lessons(t) {
		n := l.open(t)
		run(t, n, dsl.Options{})
		html, err := export.HTML(n, export.Options{Name: l.name})
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(t.TempDir(), "lesson.html")
		if err := os.WriteFile(path, html, 0o600); err != nil {
			t.Fatal(err)
		}
		page.Open(path)
		page.WaitText("body", "Not solved yet")
		// A chart comes to life when it is in view, so make the window as tall as the page.
		page.MustSetViewport(1100, 800, 1, false)
		page.MustSetViewport(1100, page.MustEval("() => document.documentElement.scrollHeight").Int(), 1, false)
		page.MustWaitIdle()
		page.MustWaitDOMStable()
		page.Screenshot("lesson-" + l.number())
	}
	if problems := page.Problems(); len(problems) > 0 {
		t.Error(problems)
	}
}
