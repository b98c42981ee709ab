//go:build integration

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"warplab/kernel/browsertest"
)

// Each way of getting the program must run a notebook far from the source.
func TestPackages(t *testing.T) {
	browsertest.Isolate(t)
	source := folder{t, absolute(t, "../..")}
	built := strings.Fields(source.shell("go", "run", "./install/release", "-target=host", "-out="+t.TempDir()))
	wheel, archive := built[len(built)-2], built[len(built)-1]

	scratch := func(t *testing.T) folder {
		f := newFolder(t)
		f.writeNotebook("a.ipynb", "print(GPU('h100').run(Block(threads=64, program=[compute(10)]), 1).instructions, 'instructions')")
		return f
	}
	runs := func(f folder, program string) {
		f.shell(program, "run", "a.ipynb", "-o", "a.html")
		contains(f.t, f.read("a.html"), "20 instructions")
		contains(f.t, f.shell(program, "course", "course"), "added")
	}
	// The environment is not activated, so nothing can depend on PATH.
	withPip := func(t *testing.T, requirement string) {
		f := scratch(t)
		f.shell("python", "-m", "venv", "--system-site-packages", "--without-pip", "venv")
		f.shell(f.join("venv/bin/python"), "-m", "pip", "install", "--no-index", "--no-cache-dir", "--disable-pip-version-check", requirement)
		runs(f, f.join("venv/bin/warplab"))
		f.shell(f.join("venv/bin/python"), "-m", "nbconvert", "--to=notebook", "--execute", "--inplace", "a.ipynb")
		contains(t, f.read("a.ipynb"), `"20 instructions\n"`)
	}

	t.Run("archive", func(t *testing.T) {
		f := scratch(t)
		f.shell("tar", "-xf", archive, "--strip-components=1")
		runs(f, f.join("warplab"))
		contains(t, f.read("THIRD-PARTY-LICENSES.txt"), "==== Go", "gorilla/websocket", "@codemirror/view", "echarts")
		if runtime.GOOS == "linux" {
			if printed, err := exec.Command("ldd", f.join("warplab")).CombinedOutput(); err == nil {
				t.Errorf("the binary is not static:\n%s", printed)
			}
		}
	})
	t.Run("wheel", func(t *testing.T) { withPip(t, wheel) })
	url := "file://" + filepath.ToSlash(source.path)
	t.Run("pip from git", func(t *testing.T) { withPip(t, "git+"+url) })
	t.Run("go install from git", func(t *testing.T) {
		f := scratch(t)
		t.Setenv("GOBIN", f.join("bin"))
		t.Setenv("CGO_ENABLED", "0") // with -trimpath, reuses what the release compiled
		f.shell("git", "clone", "--quiet", url, "clone")
		f.shell("go", "install", "-C", "clone", "-trimpath", "./cmd/warplab")
		must(t, os.RemoveAll(f.join("clone")))
		runs(f, f.join("bin/warplab"))
	})
}
