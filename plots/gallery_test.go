package plots_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"html"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"warplab/dsl"
	"warplab/dsl/cell"
)

const hostile = "</script><b id=x>$a$ __f__1+1__f__ 转置"

// gallery is a session that has run testdata/gallery.py.
type gallery struct {
	t       testing.TB
	session *dsl.Session
	dir     string
	printed strings.Builder
}

func (g *gallery) Write(_ cell.Stream, text string) { g.printed.WriteString(text) }
func (*gallery) Display(cell.Bundle)                {}
func (*gallery) Notice(cell.Bundle, bool)           {}
func (*gallery) Progress(string, float64)           {}

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func newGallery(t testing.TB) *gallery {
	g := &gallery{t: t, dir: t.TempDir()}
	g.session = dsl.NewSession(dsl.Options{Dir: g.dir})
	t.Cleanup(g.session.Close)
	g.show(string(read(t, "testdata/gallery.py")))
	return g
}

func (g *gallery) try(code string) (cell.Bundle, error) {
	return g.session.Execute(g.t.Context(), cell.Request{Name: "Cell", Code: code}, g)
}

func (g *gallery) show(code string) cell.Bundle {
	g.t.Helper()
	bundle, err := g.try(code)
	if err != nil {
		g.t.Fatalf("%s: %v", code, err)
	}
	return bundle
}

// entry shows one display of the gallery, and leaves its value in x.
func (g *gallery) entry(name string) cell.Bundle {
	g.t.Helper()
	return g.show(fmt.Sprintf("x = gallery[%q]()\nx", name))
}

func (g *gallery) print(expression string) string {
	g.t.Helper()
	g.printed.Reset()
	g.show("print(" + expression + ")")
	return g.printed.String()
}

func (g *gallery) names() []string { return strings.Fields(g.print("*gallery")) }

func (g *gallery) saved(name string) []byte {
	g.t.Helper()
	g.show(fmt.Sprintf("x.save(%q)", name))
	return read(g.t, filepath.Join(g.dir, name))
}

func encodedSize(t testing.TB, bundle cell.Bundle) int {
	encoded, err := json.Marshal(bundle)
	if err != nil {
		t.Fatal(err)
	}
	return len(encoded)
}

func TestEveryDisplayIsSmallAndSelfContained(t *testing.T) {
	t.Parallel()
	g, external := newGallery(t), regexp.MustCompile(`(src|href)="(https?:)?//`)
	for _, name := range g.names() {
		bundle := g.entry(name)
		page := bundle["text/html"]
		if size := encodedSize(t, bundle); size > 1_500_000 {
			t.Errorf("%s takes %d bytes", name, size)
		}
		if page == "" || len(bundle["text/plain"]) < 50 || external.MatchString(page) {
			t.Errorf("%s lacks a form, or needs the network: %s", name, bundle["text/plain"])
		}
		if charts := strings.Count(page, `class="wl-chart"><img`); charts > 0 {
			if _, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(bundle["image/png"]))); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		if strings.Contains(bundle["text/plain"], "%!") || strings.Contains(page, "%!") {
			t.Errorf("%s has a bad format string: %s", name, bundle["text/plain"])
		}
	}
}

func TestHostileTextShowsAsTyped(t *testing.T) {
	t.Parallel()
	g := newGallery(t)
	for _, name := range []string{"hostile", "compare", "line", "bars_long"} {
		bundle := g.entry(name)
		if page := bundle["text/html"]; strings.Contains(page, "<b id=x>") || !strings.Contains(page, html.EscapeString(hostile)) {
			t.Errorf("%s: the HTML does not hold the text as text", name)
		}
		if !strings.Contains(bundle["text/plain"], hostile) {
			t.Errorf("%s: the text form lacks the text:\n%s", name, bundle["text/plain"])
		}
		var svg struct {
			Texts []string `xml:"text"`
		}
		if err := xml.Unmarshal(g.saved("x.svg"), &svg); err != nil || !strings.Contains(strings.Join(svg.Texts, " "), hostile) {
			t.Errorf("%s: the SVG lacks the text: %v", name, err)
		}
	}
}

func TestSaveFollowsTheExtension(t *testing.T) {
	g := newGallery(t)
	g.entry("small")
	if picture, err := png.Decode(bytes.NewReader(g.saved("x.PNG"))); err != nil || picture.Bounds().Dx() != 1800 {
		t.Errorf("the PNG: %v", err)
	}
	if page := g.saved("x.html"); !bytes.HasPrefix(page, []byte("<!doctype html>")) || !bytes.Equal(page, g.saved("y.html")) {
		t.Error("the page is not whole, or differs from one save to the next")
	}
	if _, err := g.try("x.save('x.jpg')"); err == nil || !strings.Contains(err.Error(), ".html, .svg, .png or .txt") {
		t.Errorf("got %v", err)
	}
}

func TestPartialViewsSaySo(t *testing.T) {
	t.Parallel()
	g := newGallery(t)
	if text := g.entry("window")["text/plain"]; !strings.Contains(text, "SM 3 only, one of the 132 that ran blocks; only cycles 900 to 1,000") {
		t.Errorf("got %s", text)
	}
	if page := g.entry("huge")["text/html"]; !strings.Contains(page, "the dashed line this chart shows averages over") {
		t.Error("a long run does not say where its detail stops")
	}
	if page := g.entry("small")["text/html"]; strings.Contains(page, "the dashed line") {
		t.Error("a short run lacks some detail")
	}
}

func TestBadWindowsAreRefusedWithTheCause(t *testing.T) {
	g := newGallery(t)
	g.entry("small")
	for code, want := range map[string]string{
		"x.issue_timeline(sm=1)":                    "SM 1 ran no block",
		"x.bank_timeline(cycles=(10**9, 10**10))":   "but the run ends at",
		"gallery['untimed']().residency_timeline()": "timing=True",
	} {
		if _, err := g.try(code); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", code, err, want)
		}
	}
}

func TestReportsOfUnusualRunsStayWholeAndSmall(t *testing.T) {
	t.Parallel()
	g := newGallery(t)
	g.show(string(read(t, "testdata/unusual.py")))
	for name := range strings.FieldsSeq(g.print("*unusual")) {
		bundle := g.show(fmt.Sprintf("x = unusual[%q]()\nx", name))
		text := bundle["text/plain"] + string(g.saved("x.svg"))
		if size := encodedSize(t, bundle); size > 1_500_000 || !strings.Contains(text, "Warp issue") || strings.Contains(text, "NaN") {
			t.Errorf("%s takes %d bytes: %s", name, size, bundle["text/plain"])
		}
	}
}

func TestPerfettoTraceAddsUpToTheRun(t *testing.T) {
	g := newGallery(t)
	g.entry("small")
	g.show("x.save_trace('x.json')")
	var trace struct {
		TraceEvents []struct {
			Ph                string
			Pid, Tid, TS, Dur int
			Args              map[string]any
		}
	}
	if err := json.Unmarshal(read(t, filepath.Join(g.dir, "x.json")), &trace); err != nil {
		t.Fatal(err)
	}
	issues, replays, ends := 0, 0.0, map[int]int{}
	for _, e := range trace.TraceEvents {
		if e.Ph != "X" {
			continue
		}
		if e.TS < ends[e.Tid] {
			t.Fatalf("slices overlap on track %d at %d", e.Tid, e.TS)
		}
		ends[e.Tid] = e.TS + e.Dur
		if e.Args["active lanes"] != nil {
			issues += e.Dur
		}
		if n, shared := e.Args["replays"].(float64); shared {
			replays += n
		}
	}
	if got, want := fmt.Sprintln(issues, replays), g.print("x.instructions, x.shared_replays"); got != want {
		t.Errorf("the trace has %s issues and replays, and the run %s", got, want)
	}
}

func TestAdviceFindsEachCause(t *testing.T) {
	t.Parallel()
	g := newGallery(t)
	g.show(string(read(t, "testdata/faults.py")))
	for kind := range strings.FieldsSeq(g.print("*faults")) {
		g.show(fmt.Sprintf("run, words = faults[%q]()", kind))
		if got := g.print("run.advice and run.advice[0].kind, run.advice and words in run.advice[0]"); got != kind+" True\n" {
			t.Errorf("%s: got %s", kind, g.print("run.advice"))
		}
	}
}

// BenchmarkReport builds a run's bundle: its HTML, its PNG and its text.
func BenchmarkReport(b *testing.B) {
	for _, name := range []string{"small", "transpose", "huge"} {
		b.Run(name, func(b *testing.B) {
			g := newGallery(b)
			bundle := g.entry(name)
			for b.Loop() {
				g.show("x")
			}
			b.ReportMetric(float64(encodedSize(b, bundle))/1000, "kB")
		})
	}
}
