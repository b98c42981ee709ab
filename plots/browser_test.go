//go:build integration

package plots_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"warplab/kernel/browsertest"
	"warplab/kernel/notebook"
)

// painted is true once every chart in sight has replaced its still picture.
const painted = `[...document.querySelectorAll(".wl-chart")].every((c) => !c.offsetWidth || c.querySelector("canvas, svg"))`

func write(t testing.TB, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// pageOf puts one display of the gallery in a page of its own.
func (g *gallery) pageOf(name string) string {
	head := `<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark"><body style="margin:20px">`
	return write(g.t, filepath.Join(g.dir, name+".html"), []byte(head+g.entry(name)["text/html"]))
}

func checkQuiet(t testing.TB, page *browsertest.Page) {
	t.Helper()
	for _, problem := range page.Problems() {
		// The widgets extension, if it is installed, throws on any notebook that has no kernel.
		if !strings.Contains(problem, "/lab/extensions/@jupyter-widgets/") {
			t.Error(problem)
		}
	}
}

// spills lists what sticks out of a display, or out of its own box.
const spills = `() => {
	const root = document.querySelector(".warplab"), edge = root.getBoundingClientRect().right + 1;
	return [...root.querySelectorAll("div")]
		.filter((e) => e.offsetWidth && (e.getBoundingClientRect().right > edge || e.scrollWidth > e.clientWidth + 1))
		.map((e) => e.className).join(" ");
}`

func TestGalleryFitsEveryWidthAndTheme(t *testing.T) {
	g, page := newGallery(t), browsertest.NewPage(t)
	for _, name := range g.names() {
		page.Open(g.pageOf(name))
		for _, look := range []struct {
			width int
			theme string
		}{{900, "light"}, {900, "dark"}, {1400, "dark"}, {1400, "light"}} {
			media := proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: look.theme}}}
			if err := media.Call(page); err != nil {
				t.Fatal(err)
			}
			for tab := range max(len(page.MustElements("[role=tab]")), 1) {
				page.MustSetViewport(look.width, 4000, 1, false)
				page.MustEval(`(i) => document.querySelectorAll("[role=tab]")[i]?.click()`, tab)
				page.Wait(painted)
				page.MustSetViewport(look.width, page.MustEval(`() => document.body.offsetHeight + 60`).Int(), 1, false)
				page.MustEval(`() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))`)
				if found := page.MustEval(spills).Str(); found != "" {
					t.Errorf("%s, tab %d, at %d pixels: %s", name, tab, look.width, found)
				}
				page.Screenshot(fmt.Sprintf("%s-%d-%d-%s", name, tab, look.width, look.theme))
			}
		}
		if page.MustHas("#x") {
			t.Errorf("%s: text became markup", name)
		}
	}
	checkQuiet(t, page)
}

// tooltips moves over a grid of points on a chart, and gathers what it says.
const tooltips = `(host) => {
	const box = host.getBoundingClientRect(), said = new Set();
	for (let y = 2; y < box.height; y += 10) {
		for (let x = 150; x < box.width; x += 3) {
			host.dispatchEvent(new MouseEvent("mousemove", { clientX: box.left + x, clientY: box.top + y }));
			said.add(host.querySelector(".wl-tip").textContent);
		}
	}
	return [...said].join("\n");
}`

func TestHoverGivesEachCause(t *testing.T) {
	g, page := newGallery(t), browsertest.NewPage(t)
	g.show(`gallery["busy"] = lambda: GPU("h100", schedulers=1).run(Block(threads=128, program=[
    load("global", lambda t: t), compute(60, dependent=False), barrier(), load("shared", lambda t: 8 * t), compute(1)]), 1)`)
	page.Open(g.pageOf("busy"))
	page.Wait(painted)
	for chart, wanted := range [][]string{
		{"Instruction:line ", "32 of 32 lanes are active", "It needs the result of:line ", "ld.global", "is the last to arrive", "won the issue slot"},
		{"block slot 0 · block 0", "warps running: 4 of 4 warps", "of 65,536 registers"},
		{"takes 8 passes: an 8-way conflict", "lanebankpasses"},
	} {
		said := page.MustEval(`(i) => (`+tooltips+`)(document.querySelectorAll(".wl-chart")[i])`, chart).Str()
		for _, want := range wanted {
			if !strings.Contains(said, want) {
				t.Errorf("no tooltip of chart %d has %q", chart, want)
			}
		}
	}
	checkQuiet(t, page)
}

func TestHoverNamesTheStoreThatALoopWaitsFor(t *testing.T) {
	g, page := newGallery(t), browsertest.NewPage(t)
	g.show(`@cuda.jit
def scatter(out, n):
    for i in range(cuda.threadIdx.x, n, cuda.blockDim.x):
        out[32 * i] = i
gallery["stores"] = lambda: scatter[1, 128](np.zeros(32 * 4096, np.int32), 4096)`)
	page.Open(g.pageOf("stores"))
	page.Wait(painted)
	said := page.MustEval(`() => (` + tooltips + `)(document.querySelector(".wl-chart"))`).Str()
	if !strings.Contains(said, "It reuses the registers of:line 4: out[32 * i] = i") {
		t.Errorf("the tooltips do not blame the store's registers:\n%.2000s", said)
	}
}

// use hovers, zooms and switches views in the last report on the page, with a real mouse and keyboard.
func use(t *testing.T, page *browsertest.Page) {
	t.Helper()
	const last = `[...document.querySelectorAll(".warplab")].at(-1)`
	page.Wait(last + `.textContent.includes("转置") && ` + last + `.querySelector("[role=tab]")`)
	report := page.MustElementByJS(`() => ` + last)
	chart := report.MustElement(".wl-chart")
	chart.MustEval(`() => this.scrollIntoView({ block: "center" })`)
	page.Wait(last + `.querySelector("canvas")`)
	box := chart.MustShape().Box()
	page.Mouse.MustMoveTo(box.X+0.6*box.Width, box.Y+16)
	page.WaitText(".wl-tip:not([hidden])", "warp 0")

	whole := chart.MustEval(`() => this.querySelector("canvas").toDataURL()`).Str()
	ranges := `[...` + last + `.querySelectorAll(".wl-range")].map((e) => e.textContent)`
	for _, zoom := range []func(){
		func() { _ = page.Mouse.Click(proto.InputMouseButtonLeft, 2) },
		func() { page.Mouse.MustScroll(0, -120) },
		func() {
			page.Keyboard.MustType(input.Equal, input.Equal, input.Equal, input.Equal, input.Equal, input.Equal)
		},
	} {
		before := page.MustEval(`() => ` + ranges + `[0]`).Str()
		zoom()
		page.Wait(fmt.Sprintf(`%s.every((r, _, all) => r == all[0] && r != %q && r.startsWith("Showing"))`, ranges, before))
	}
	page.Wait(`((from, to) => to - from == 15)(...` + ranges + `[2].replaceAll(",", "").match(/\d+/g))`)
	if chart.MustEval(`() => this.querySelector("canvas").toDataURL()`).Str() == whole {
		t.Error("zooming changed no pixel")
	}

	report.MustElementR("button", "Reset").MustClick()
	report.MustElementR("[role=tab]", "Source").MustClick()
	page.WaitText(".wl-tab:not([hidden]) td", hostile)
	report.MustElementR("[role=tab]", "Roofline").MustClick()
	page.Wait(last + `.querySelector("[data-name=Roofline] canvas")`)
	report.MustElementR("[role=tab]", "Timelines").MustClick()
	if page.MustHas("#x") || page.MustHas(".warplab mjx-container") {
		t.Error("text became markup")
	}
	checkQuiet(t, page)
}

func TestReportsInJupyterLab(t *testing.T) {
	dir, book := t.TempDir(), notebook.New()
	book.Cells = []*notebook.Cell{
		notebook.NewCell("code", string(read(t, "testdata/gallery.py"))),
		notebook.NewCell("code", `gallery["small"]()`),
		notebook.NewCell("code", `gallery["hostile"]()`),
	}
	book.Cells[0].Metadata = notebook.Object{"jupyter": notebook.Object{"source_hidden": true}}
	encoded, err := book.Encode()
	if err != nil {
		t.Fatal(err)
	}
	path := write(t, filepath.Join(dir, "live.ipynb"), encoded)
	binary := browsertest.InstallKernel(t)
	lab, page := browsertest.BareLab(t, dir), browsertest.NewPage(t)
	const current = "window.jupyterapp.shell.currentWidget"
	// reopen loads a notebook into a fresh page, and starts no kernel for it.
	reopen := func(name string) {
		page.MustEval(`async () => void (await ` + current + `.sessionContext.shutdown())`)
		page.LabCommand("application:close-all")
		page.Open(lab + "/lab?reset&token=" + browsertest.Token)
		page.Wait(current)
		page.MustEval(`async (path) => void (await window.jupyterapp.commands.execute("docmanager:open",
			{ path, kernelPreference: { shouldStart: false, canStart: false } }))`, name)
		page.Wait(current + `.context.isReady && !` + current + `.sessionContext.session`)
		page.MustEval(`() => ` + current + `.content.scrollToItem(2)`)
	}

	t.Log("live")
	page.OpenInLab(lab, "live.ipynb")
	page.RunAllInLab()
	use(t, page)
	page.Screenshot("lab-live")
	page.MustEval(`() => void window.jupyterapp.commands.execute("apputils:change-theme", { theme: "JupyterLab Dark" })`)
	page.Wait(`document.querySelector(".warplab.wl-dark canvas") && !document.querySelector("#jupyterlab-splash")`)
	page.Screenshot("lab-dark")

	t.Log("reopened with no kernel, after the first output was cleared")
	page.MustEval(`() => ` + current + `.content.model.cells.get(1).outputs.clear()`)
	use(t, page)
	page.LabCommand("docmanager:save")
	reopen("live.ipynb")
	use(t, page)

	t.Log("untrusted")
	browsertest.Run(t, exec.Command(binary, "run", path, "-o", filepath.Join(dir, "untrusted.ipynb")))
	reopen("untrusted.ipynb")
	page.WaitText(".warplab td", hostile)
	page.Wait(`[...document.querySelectorAll(".wl-chart")].every((c) => c.querySelector("img").naturalWidth > 800)`)
	if page.MustHas(".warplab canvas") {
		t.Error("an untrusted output ran its script")
	}
	page.Screenshot("lab-untrusted")

	t.Log("exported by warplab and by nbconvert")
	browsertest.Run(t, exec.Command(binary, "run", path, "-o", filepath.Join(dir, "export.html")))
	page.Open(filepath.Join(dir, "export.html"))
	use(t, page)
	browsertest.Run(t, exec.Command("jupyter", "nbconvert", "--to=html", "--HTMLExporter.require_js_url=", "--HTMLExporter.mathjax_url=",
		"--HTMLExporter.mermaid_js_url=", filepath.Join(dir, "untrusted.ipynb")))
	page.Open(filepath.Join(dir, "untrusted.html"))
	use(t, page)
}

// BenchmarkBrowser times a page from its start until its timelines are painted,
// and the slowest of the zooms from the whole run down to single cycles. It gives
// the CPU time of the page's thread too, which a busy machine changes less.
func BenchmarkBrowser(b *testing.B) {
	const frame = `new Promise((done) => requestAnimationFrame(() => setTimeout(done)))`
	for _, name := range []string{"small", "transpose", "huge"} {
		b.Run(name, func(b *testing.B) {
			path, page := newGallery(b).pageOf(name), browsertest.NewPage(b)
			totals := map[string]float64{}
			for b.Loop() {
				page.Open("about:blank")
				start := threadTime(b, page)
				page.Open(path)
				totals["ms/paint"] += page.MustEval(`async () => {
					while (!(` + painted + `)) await ` + frame + `;
					await ` + frame + `;
					return performance.now();
				}`).Num()
				totals["CPU-ms/paint"] += threadTime(b, page) - start
				var wall, cpu float64
				for _, label := range append(slices.Repeat([]string{"Zoom in"}, 10), "Show every cycle") {
					start := threadTime(b, page)
					wall = max(wall, page.MustEval(`async (label) => {
						const start = performance.now();
						document.querySelector("[aria-label='" + label + "']").click();
						await `+frame+`;
						return performance.now() - start;
					}`, label).Num())
					cpu = max(cpu, threadTime(b, page)-start)
				}
				totals["ms/zoom"] += wall
				totals["CPU-ms/zoom"] += cpu
			}
			for unit, total := range totals {
				b.ReportMetric(total/float64(b.N), unit)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// threadTime is the CPU time, in milliseconds, that the page's thread has used.
func threadTime(b *testing.B, page *browsertest.Page) float64 {
	if err := (proto.PerformanceEnable{}).Call(page); err != nil {
		b.Fatal(err)
	}
	result, err := proto.PerformanceGetMetrics{}.Call(page)
	if err != nil {
		b.Fatal(err)
	}
	return 1000 * result.Metrics[slices.IndexFunc(result.Metrics, func(m *proto.PerformanceMetric) bool { return m.Name == "ThreadTime" })].Value
}
