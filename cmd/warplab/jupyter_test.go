//go:build integration

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"warplab/kernel/browsertest"
	"warplab/kernel/kerneltest"
)

func absolute(t testing.TB, path string) string {
	path, err := filepath.Abs(path)
	must(t, err)
	return path
}

// shell runs another program in the folder.
func (f folder) shell(program string, args ...string) string {
	f.t.Helper()
	command := exec.Command(program, args...)
	command.Dir = f.path
	return browsertest.Run(f.t, command)
}

// validate checks a file as it is; nbformat.read would repair it first.
func (f folder) validate(name string) {
	f.t.Helper()
	f.shell("python", "-W", "error", "-c", "import json, sys, nbformat; nbformat.validate(json.load(open(sys.argv[1], encoding='utf-8')))", name)
}

func TestJupyterKernelTest(t *testing.T) {
	browsertest.InstallKernel(t)
	printed := newFolder(t).shell("python", absolute(t, "testdata/conformance.py"))
	if !strings.Contains(printed, "Ran 15 tests") || strings.Contains(printed, "skipped") {
		t.Error(printed)
	}
}

func TestInstalledThroughGoRunAndRunByNbconvert(t *testing.T) {
	browsertest.Isolate(t)
	browsertest.Run(t, exec.Command("go", "run", ".", "install"))
	f := newFolder(t)
	f.writeNotebook("a.ipynb", "print(6 * 7)", "GPU('h100')")
	f.shell("jupyter", "nbconvert", "--to=notebook", "--execute", "a.ipynb", "--output=theirs.ipynb")
	contains(t, f.read("theirs.ipynb"), `"42\n"`, "text/html")

	f.writeNotebook("b.ipynb", "# Title", "print(n)", "display(GPU('h100'))", "n", "missing")
	f.run("run", "b.ipynb", "-p", "n=1", "-o", "ours.ipynb")
	f.validate("ours.ipynb")
}

func TestDoctor(t *testing.T) {
	browsertest.Isolate(t)
	f := newFolder(t)
	diagnose := func(wantStatus int, want ...string) {
		t.Helper()
		stdout, _, status := f.run("doctor")
		contains(t, fmt.Sprint(stdout, "status ", status), append(want, fmt.Sprint("status ", wantStatus))...)
	}
	diagnose(1, "none has kernels/warplab", "run `warplab install`")
	f.succeed("install")
	diagnose(0, "Jupyter lists the kernel")
	must(t, os.Remove(filepath.Join(os.Getenv("JUPYTER_DATA_DIR"), "kernels/warplab/warplab")))
	diagnose(1, "does not start")
	t.Setenv("PATH", f.path)
	diagnose(1, "no jupyter on PATH", "the kernelspec is in")
}

// scrollTo brings the nth element that matches a selector to the top of the window.
func scrollTo(page *browsertest.Page, selector string, n int) {
	page.Wait(fmt.Sprintf("(document.querySelectorAll(%q)[%d].scrollIntoView(), true)", selector, n))
}

const showsCharts = `[...document.querySelectorAll("canvas")].some((c) => c.width > 300)`

func TestTransposeInJupyterLab(t *testing.T) {
	f := newFolder(t)
	f.succeed("course", ".")
	f.write("settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings", `{"windowingMode": "none"}`)
	page := browsertest.NewPage(t)
	page.OpenInLab(browsertest.Lab(t, f.path, "--LabApp.user_settings_dir="+f.join("settings")), transposeNotebook)
	page.RunAllInLab()
	page.WaitText(".jp-OutputArea", "1,048,576")
	page.Wait(`!document.querySelector('[data-mime-type="application/vnd.jupyter.stderr"]')`)
	page.Wait(`[...document.querySelectorAll(".cm-content span")].some((s) => s.textContent == "def")`) // highlighted as Python
	scrollTo(page, ".jp-OutputArea .jp-RenderedHTML", 0)
	page.Screenshot("lab-report")
	page.Wait(`[...document.querySelectorAll(".jp-OutputArea img, .jp-OutputArea canvas")].some((e) => (e.scrollIntoView(), ` + showsCharts + `))`)
	page.Screenshot("lab-charts")
	if problems := page.Problems(); len(problems) > 0 {
		t.Error(problems)
	}

	// What JupyterLab saved comes back from our own save byte for byte.
	page.LabCommand("docmanager:save")
	kerneltest.Eventually(t, "JupyterLab has saved", func() bool { return strings.Contains(f.read(transposeNotebook), "text/html") })
	saved := f.read(transposeNotebook)
	ours := browsertest.Serve(t, browsertest.Build(t), f.path)
	page.Open(ours + "/?token=" + browsertest.Token + "&open=" + transposeNotebook)
	page.WaitText(".prose", "transpose")
	page.Keyboard.MustType(input.KeyB, input.KeyD, input.KeyD)
	page.WaitText("#save-state", "Saved")
	if f.read(transposeNotebook) != saved {
		t.Error("saving changed what JupyterLab wrote")
	}
}

func TestJupyterLabThroughTheGateway(t *testing.T) {
	browsertest.Isolate(t)
	f := newFolder(t)
	f.writeNotebook("a.ipynb", "print(GPU('h100').shared_access(lambda lane: 32 * lane).degree, 'ways')", endlessLaunch)
	gateway, _ := f.serve(".")
	lab := browsertest.BareLab(t, f.path, "--gateway-url="+gateway.Address, "--GatewayClient.auth_token="+gateway.Token)
	page := browsertest.NewPage(t)
	page.OpenInLab(lab, "a.ipynb")
	page.MustEval(`() => void window.jupyterapp.commands.execute("notebook:run-all-cells")`)
	page.WaitText(".jp-OutputArea", "32 ways")
	page.WaitText(".jp-OutputArea", "count [")
	page.Screenshot("gateway-progress")
	page.LabCommand("notebook:interrupt-kernel")
	page.WaitText(".jp-OutputArea", "KeyboardInterrupt")
	page.Wait(`![...document.querySelectorAll(".jp-OutputArea")].some((e) => e.textContent.includes("count [."))`)
	page.Screenshot("gateway-interrupted")
	if kernels := gateway.Call("GET", "/api/status", nil, 200)["kernels"]; kernels != 1.0 {
		t.Errorf("the gateway runs %v kernels", kernels)
	}
}

func TestTwoUsersOnJupyterHub(t *testing.T) {
	browsertest.Isolate(t)
	f := newFolder(t)
	f.shell(browsertest.Build(t), "install", "--prefix=everyone")
	users := []string{"one", "two"}
	for _, user := range users {
		f.writeNotebook(user+"/a.ipynb",
			fmt.Sprintf("name = %q\nrun = GPU('h100').run(Block(threads=64, program=[compute(10)]), 1)", user),
			"print(name, 'issued', run.instructions)",
			"try:\n    np.ones(100_000_000)\nexcept MemoryError:\n    print('800 MB is over the limit')")
	}
	ports := kerneltest.FreePorts(t, 3)
	address := fmt.Sprint("http://127.0.0.1:", ports[0])
	hub := exec.Command("jupyterhub", "-f", absolute(t, "testdata/hub_config.py"), "--url="+address)
	hub.Dir, hub.Env = f.path, append(os.Environ(),
		"CLASS_CONFIG="+absolute(t, "../../install/jupyterhub_config.py"), fmt.Sprint("HUB_PORTS=", ports[1], ports[2]),
		"JUPYTER_PATH="+f.join("everyone/share/jupyter"),
		"LAB_FLAGS=--LabApp.expose_app_in_browser=True "+strings.Join(browsertest.OfflineLabFlags, " "))
	kerneltest.Start(t, hub)
	browsertest.AwaitHTTP(t, address+"/hub/login")

	var pages []*browsertest.Page
	for _, user := range users {
		page := browsertest.NewPage(t)
		page.Open(address + "/hub/login?next=/hub/user-redirect/lab/tree/a.ipynb")
		page.MustElement("#username_input").MustInput(user).MustType(input.Enter)
		page.AwaitLabKernel()
		pages = append(pages, page)
	}
	for i, page := range pages {
		page.RunAllInLab()
		page.WaitText(".jp-OutputArea", users[i]+" issued 20")
		page.WaitText(".jp-OutputArea", "over the limit")
		page.Screenshot("hub-" + users[i])
	}
}
