//go:build integration

// Package browsertest is the harness for tests that drive real programs: warplab,
// Jupyter and headless Chromium, all offline. It finds them on PATH.
//
//	dir := t.TempDir()                        // put lab.ipynb in it
//	page := browsertest.NewPage(t)
//	page.OpenInLab(browsertest.Lab(t, dir), "lab.ipynb")
//	page.RunAllInLab()
//	page.Wait(`document.querySelectorAll("canvas").length == 3`)
//	page.Screenshot("lab")
package browsertest

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"warplab/kernel/kerneltest"
)

// Token is the token of every server started here.
const Token = "token-for-tests"

// Build compiles warplab, and returns the binary's path.
func Build(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	Run(t, exec.Command("go", "build", "-o", dir, "warplab/cmd/warplab"))
	binary, err := exec.LookPath(filepath.Join(dir, "warplab")) // adds .exe on Windows
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// Run runs a command that must succeed, and returns all that it printed.
func Run(t testing.TB, command *exec.Cmd) string {
	t.Helper()
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, printed)
	}
	return string(printed)
}

// Isolate gives every Jupyter that the test starts empty settings and no kernels
// but its own.
func Isolate(t testing.TB) {
	home := t.TempDir()
	for _, name := range []string{"JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"} {
		t.Setenv(name, filepath.Join(home, name))
	}
}

// InstallKernel builds warplab and installs it in an isolated Jupyter. It returns
// the binary's path.
func InstallKernel(t testing.TB) string {
	t.Helper()
	Isolate(t)
	binary := Build(t)
	Run(t, exec.Command(binary, "install"))
	return binary
}

// Lab starts JupyterLab on a folder with the kernel installed, and returns its address.
func Lab(t testing.TB, dir string, args ...string) string {
	t.Helper()
	InstallKernel(t)
	return BareLab(t, dir, args...)
}

// BareLab is Lab for a test that has called Isolate or InstallKernel itself.
func BareLab(t testing.TB, dir string, args ...string) string {
	t.Helper()
	port := kerneltest.FreePorts(t, 1)[0]
	kerneltest.Start(t, exec.Command("jupyter-lab", slices.Concat([]string{
		"--no-browser", "--allow-root", "--ip=127.0.0.1", fmt.Sprint("--port=", port), "--ServerApp.port_retries=0",
		"--ServerApp.root_dir=" + dir, "--IdentityProvider.token=" + Token, "--expose-app-in-browser",
	}, OfflineLabFlags, args)...))
	address := fmt.Sprintf("http://127.0.0.1:%d", port)
	AwaitHTTP(t, address+"/api")
	return address
}

// OfflineLabFlags keep JupyterLab from looking for news, updates and extensions.
var OfflineLabFlags = []string{
	"--LabApp.news_url=None", "--LabApp.extension_manager=readonly",
	"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
}

// Serve starts `warplab serve` on a folder, and returns its address.
func Serve(t testing.TB, binary, dir string, args ...string) string {
	t.Helper()
	address, _ := kerneltest.Serve(t, exec.Command(binary, slices.Concat([]string{"serve", dir, "--port=0", "--token=" + Token}, args)...))
	return address
}

// AwaitHTTP waits until an address answers 200.
func AwaitHTTP(t testing.TB, address string) {
	t.Helper()
	kerneltest.Eventually(t, address+" answers", func() bool {
		response, err := http.Get(address)
		if err != nil {
			return false
		}
		response.Body.Close()
		return response.StatusCode == http.StatusOK
	})
}

// screenshotDir is where to keep screenshots for a person to look at, or "".
func screenshotDir() string { return os.Getenv("WARPLAB_SCREENSHOTS") }
