package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"warplab/kernel/kerneltest"
	"warplab/kernel/notebook"
	"warplab/kernel/version"
	"warplab/kernel/zmq"
)

// The test binary doubles as the program, so these tests run it as users do.
func TestMain(m *testing.M) {
	if os.Getenv("BE_WARPLAB") != "" {
		main()
		return
	}
	m.Run()
}

// folder is a scratch directory in which to run the program.
type folder struct {
	t    testing.TB
	path string
}

func newFolder(t testing.TB) folder { return folder{t, t.TempDir()} }

func (f folder) command(args ...string) *exec.Cmd {
	program, err := os.Executable()
	must(f.t, err)
	command := exec.Command(program, args...)
	command.Dir = f.path
	command.Env = append(os.Environ(), "BE_WARPLAB=1", "HOME="+f.join("home"), "USERPROFILE="+f.join("home"))
	return command
}

func (f folder) run(args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	command := f.command(args...)
	command.Stdout, command.Stderr = &out, &errs
	if err := command.Run(); command.ProcessState == nil {
		f.t.Fatal(err)
	}
	return out.String(), errs.String(), command.ProcessState.ExitCode()
}

func (f folder) succeed(args ...string) string {
	f.t.Helper()
	stdout, stderr, status := f.run(args...)
	if status != 0 || stderr != "" {
		f.t.Fatalf("warplab %v exited with %d:\n%s", args, status, stderr)
	}
	return stdout
}

func (f folder) join(name string) string { return filepath.Join(f.path, name) }

func (f folder) write(name, content string) {
	must(f.t, os.MkdirAll(filepath.Dir(f.join(name)), 0o755))
	must(f.t, os.WriteFile(f.join(name), []byte(content), 0o644))
}

func (f folder) read(name string) string {
	data, err := os.ReadFile(f.join(name))
	must(f.t, err)
	return string(data)
}

// writeNotebook makes a cell of each source. One that starts with "# " is Markdown.
func (f folder) writeNotebook(name string, sources ...string) {
	n := notebook.New()
	n.Cells = nil
	for _, source := range sources {
		kind := notebook.Code
		if strings.HasPrefix(source, "# ") {
			kind = notebook.Markdown
		}
		n.Cells = append(n.Cells, notebook.NewCell(kind, source))
	}
	data, err := n.Encode()
	must(f.t, err)
	f.write(name, string(data))
}

// connectionFile writes kernel.json for `kernel -f`.
func (f folder) connectionFile() zmq.Connection {
	connection := kerneltest.NewConnection(f.t)
	data, err := json.Marshal(connection)
	must(f.t, err)
	f.write("kernel.json", string(data))
	return connection
}

func (f folder) serve(args ...string) (kerneltest.API, *kerneltest.Process) {
	address, process := kerneltest.Serve(f.t, f.command(append([]string{"serve", "--port=0", "--token=secret"}, args...)...))
	return kerneltest.API{T: f.t, Address: address, Token: "secret"}, process
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%.2000s", want, text)
		}
	}
}

func TestVersionAndHelp(t *testing.T) {
	f := newFolder(t)
	contains(t, f.succeed("--version"), "warplab "+version.Number)
	overview := f.succeed("--help")
	for _, command := range newRoot().Commands() {
		contains(t, overview, command.Short)
	}
	if _, stderr, status := f.run("serv"); status != 1 || !strings.Contains(stderr, "serve") {
		t.Errorf("a misspelt command: %d %s", status, stderr)
	}
}

func TestInstallAndUninstall(t *testing.T) {
	f := newFolder(t)
	t.Setenv("JUPYTER_DATA_DIR", f.join("user"))
	t.Setenv("VIRTUAL_ENV", f.join("venv"))
	for flag, dataDir := range map[string]string{"--user": "user", "--sys-prefix": "venv/share/jupyter", "--prefix=p": "p/share/jupyter"} {
		f.succeed("install", flag, "--memory=1G")
		contains(t, f.read(dataDir+"/kernels/warplab/kernel.json"), "--memory=1073741824")
		f.succeed("uninstall", flag)
		if _, err := os.Stat(f.join(dataDir + "/kernels/warplab")); err == nil {
			t.Errorf("%s: the kernelspec is still there", flag)
		}
	}
}
