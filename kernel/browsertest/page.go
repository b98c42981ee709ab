//go:build integration

package browsertest

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"warplab/kernel/kerneltest"
)

// Page is a browser tab. The embedded page's Must methods fail the test.
type Page struct {
	*rod.Page
	t testing.TB

	mu       sync.Mutex
	problems []string
}

// NewPage starts Chromium, from $WARPLAB_CHROMIUM or PATH, and returns a blank tab.
// The browser can resolve no name but localhost.
func NewPage(t testing.TB) *Page {
	t.Helper()
	program, err := exec.LookPath(cmp.Or(os.Getenv("WARPLAB_CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatal(err)
	}
	start := launcher.New().Bin(program).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").Set("no-proxy-server").
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost").
		Append("disable-features", "IsolateSandboxedIframes") // so that tests can look inside them
	address, err := start.Launch()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		start.Kill()
		start.Cleanup()
	})
	fail := func(problem any) { t.Helper(); t.Fatal(problem) }
	return newTab(t, rod.New().WithPanic(fail).ControlURL(address).NoDefaultDevice().MustConnect())
}

// NewTab opens another tab in the same browser.
func (p *Page) NewTab() *Page { return newTab(p.t, p.Browser()) }

func newTab(t testing.TB, browser *rod.Browser) *Page {
	const testTimeout = 8 * time.Minute
	p := &Page{Page: browser.MustPage().Timeout(testTimeout).MustSetWindow(0, 0, 1400, 1200).MustSetViewport(1400, 1000, 1, false), t: t}
	left := false // from a page's farewell until the next page arrives
	go p.EachEvent(func(e *proto.RuntimeConsoleAPICalled) {
		left = left || len(e.Args) == 1 && e.Args[0].Value.Str() == farewell
	}, func(e *proto.PageFrameNavigated) {
		left = left && e.Frame.ParentID != ""
	}, func(e *proto.RuntimeExceptionThrown) {
		if !left {
			p.note("uncaught: " + e.ExceptionDetails.Text + " " + cmp.Or(e.ExceptionDetails.Exception, &proto.RuntimeRemoteObject{}).Description)
		}
	}, func(e *proto.NetworkRequestWillBeSent) {
		if u, err := url.Parse(e.Request.URL); err == nil && strings.HasPrefix(u.Scheme, "http") && u.Hostname() != "127.0.0.1" {
			p.note("tried the network: " + e.Request.URL)
		}
	}, func(*proto.PageJavascriptDialogOpening) {
		_ = proto.PageHandleJavaScriptDialog{Accept: true, PromptText: PromptAnswer}.Call(p)
	})()
	t.Cleanup(func() {
		if t.Failed() && screenshotDir() != "" {
			if picture, err := p.Page.Timeout(5*time.Second).Screenshot(false, nil); err == nil {
				p.keep("failed-"+strings.ReplaceAll(t.Name(), "/", "-"), picture)
			}
		}
	})
	return p
}

// PromptAnswer is typed into any prompt. Every dialog is accepted.
const PromptAnswer = "typed answer"

func (p *Page) note(problem string) {
	// JupyterLab 4.6 throws this after each cell of a kernel that has no debugger.
	if strings.Contains(problem, "No active debugger session") {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.problems = append(p.problems, problem)
}

// Problems lists uncaught exceptions and attempts to reach the network so far.
func (p *Page) Problems() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.problems)
}

// farewell is logged in a page that is about to be left. Leaving cancels the page's requests, so what it
// throws from then on is no problem. As a console message, it reaches us in order with the exceptions.
const farewell = "browsertest: leaving"

// Open loads an address, or a file by its absolute path.
func (p *Page) Open(address string) {
	if filepath.IsAbs(address) {
		address = (&url.URL{Scheme: "file", Path: filepath.ToSlash(address)}).String()
	}
	p.MustEval("(text) => console.debug(text)", farewell)
	p.MustNavigate(address).MustWaitLoad()
}

// Wait waits until a JavaScript expression is truthy.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	kerneltest.Eventually(p.t, expression, func() bool {
		result, err := p.Eval("() => Boolean(" + expression + ")")
		return err == nil && result.Value.Bool()
	})
}

// WaitText waits until some element that matches the selector contains the text.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("[...document.querySelectorAll(%q)].some((e) => e.textContent.includes(%q))", selector, text))
}

// Screenshot saves the window as NAME.png in $WARPLAB_SCREENSHOTS, if that is set.
func (p *Page) Screenshot(name string) {
	if screenshotDir() != "" {
		p.keep(name, p.MustScreenshot())
	}
}

func (p *Page) keep(name string, picture []byte) {
	err := os.MkdirAll(screenshotDir(), 0o777)
	if err == nil {
		err = os.WriteFile(filepath.Join(screenshotDir(), name+".png"), picture, 0o666)
	}
	if err != nil {
		p.t.Error(err)
	}
}

// OpenInLab opens a notebook in JupyterLab, and waits for its kernel.
func (p *Page) OpenInLab(lab, notebook string) {
	p.t.Helper()
	p.Open(lab + "/lab/tree/" + url.PathEscape(notebook) + "?token=" + Token)
	p.AwaitLabKernel()
}

// AwaitLabKernel waits until the open notebook's kernel is idle.
func (p *Page) AwaitLabKernel() {
	p.t.Helper()
	p.Wait("window.jupyterapp.shell.currentWidget.sessionContext.session.kernel.status == 'idle'")
}

// LabCommand runs one of JupyterLab's commands, such as "docmanager:save", to its end.
func (p *Page) LabCommand(id string) {
	p.MustEval("async (id) => void (await window.jupyterapp.commands.execute(id))", id)
}

// RunAllInLab runs every cell of the open notebook, and waits for the last.
func (p *Page) RunAllInLab() {
	p.t.Helper()
	p.LabCommand("notebook:run-all-cells")
	p.AwaitLabKernel()
}
