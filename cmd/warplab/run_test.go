package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"warplab/kernel/kerneltest"
	"warplab/kernel/notebook"
)

const transposeNotebook = "07-coalescing-and-the-transpose.ipynb"

func TestScriptPrintsOnlyWhatItPrints(t *testing.T) {
	f := newFolder(t)
	for name, source := range map[string]string{
		"plain.py":   "for i in range(2):\n    print(i, '银行')\n'not shown'\n",
		"notepad.py": "\ufefffor i in range(2):\r\n\tprint(i, '银行')\r\n'not shown'",
	} {
		f.write(name, source)
		if got := f.succeed("run", name); got != "0 银行\n1 银行\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestScriptErrorNamesItsLine(t *testing.T) {
	f := newFolder(t)
	f.write("bad.py", "print('before')\n1 / 0\n")
	stdout, stderr, status := f.run("run", "bad.py")
	if stdout != "before\n" || status != 1 {
		t.Errorf("got %q and status %d", stdout, status)
	}
	contains(t, stderr, `"bad.py", line 2`, "ZeroDivisionError: division by zero\n")
}

func TestScriptChoosesItsExitStatus(t *testing.T) {
	f := newFolder(t)
	for argument, want := range map[string]string{"": "0 ", "3": "3 ", "'no data'": "1 no data\n"} {
		f.write("exit.py", "raise SystemExit("+argument+")")
		if _, stderr, status := f.run("run", "exit.py"); fmt.Sprint(status, " ", stderr) != want {
			t.Errorf("%s: got %d %q", argument, status, stderr)
		}
	}
}

func TestCtrlCStopsAScript(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C")
	}
	f := newFolder(t)
	f.write("spin.py", "print('started')\nwhile True: pass\n")
	command := f.command("run", "spin.py")
	process := kerneltest.Start(t, command)
	kerneltest.Eventually(t, "the script prints", func() bool { return process.Printed() != "" })
	must(t, process.Signal(os.Interrupt))
	<-process.Done
	contains(t, process.Printed(), "KeyboardInterrupt")
	if status := command.ProcessState.ExitCode(); status != 130 {
		t.Errorf("status %d", status)
	}
}

func TestMistakesOnTheCommandLine(t *testing.T) {
	f := newFolder(t)
	f.write("a.py", "print(1)")
	f.write("latin.py", "x = 1\nprint('\xe9')")
	f.write("broken.ipynb", "{")
	f.writeNotebook("a.ipynb", "print(1)")
	for args, want := range map[string]string{
		"run": "give one script", "run missing.py": "missing.py", "run latin.py": "latin.py: line 2 is not UTF-8",
		"run a.py -o a.html": "for notebooks", "run a.ipynb -o a.pdf": ".ipynb or .html", "run a.ipynb -p n=1": "no cell uses it",
		"run broken.ipynb": "broken.ipynb: the notebook is cut short", "run a.py --memory=512": "too small",
		"kernel": "connection file", "kernel -f a.py": "not a Jupyter connection file", "serve a.py": "not a folder",
	} {
		stdout, stderr, status := f.run(strings.Fields(args)...)
		if stdout != "" || status != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%s: got %q, %q and status %d, want %q", args, stdout, stderr, status, want)
		}
	}
}

func TestNotebookRunsInItsFolderWithParameters(t *testing.T) {
	f := newFolder(t)
	f.writeNotebook("labs/a.ipynb", "# Title", "np.save('made.npy', np.arange(n))\nprint(n + 1)", "name")
	if got := f.succeed("run", "labs/a.ipynb", "-p", "n=2", "-p", "name=h100"); got != "3\n'h100'\n" {
		t.Errorf("got %q", got)
	}
	contains(t, f.read("labs/made.npy"), "NUMPY")
}

func TestFailedNotebookIsStillWritten(t *testing.T) {
	f := newFolder(t)
	f.writeNotebook("a.ipynb", "print('first')", "x = 1\nmissing", "print('third')")
	before := f.read("a.ipynb")
	stdout, stderr, status := f.run("run", "a.ipynb", "-o", "out/b.ipynb")
	if stdout != "" || status != 1 || f.read("a.ipynb") != before {
		t.Errorf("got %q and status %d", stdout, status)
	}
	contains(t, stderr, "cell 2 failed", "line 2", "NameError")
	n, err := notebook.ReadFile(f.join("out/b.ipynb"))
	must(t, err)
	if n.Cells[0].Outputs[0]["text"] != "first\n" || n.Cells[1].Outputs[0]["ename"] != "NameError" || n.Cells[2].Count != 0 {
		t.Error(f.read("out/b.ipynb"))
	}
}

func TestOutputLimitCanBeSet(t *testing.T) {
	f := newFolder(t)
	f.writeNotebook("a.ipynb", "print('x' * 5000)")
	t.Setenv("WARPLAB_MAX_OUTPUT", "1K")
	f.succeed("run", "a.ipynb", "-o", "a.html")
	contains(t, f.read("a.html"), "Output cut", "may print 1.0 KiB")
}

// The wavefront counts are a real H100's. The notebook itself asserts that the
// arrays are right and that padding is faster.
func TestShippedTransposeRunsIntoOnePage(t *testing.T) {
	f := newFolder(t)
	f.succeed("course", "course")
	f.succeed("run", "course/"+transposeNotebook, "-o", "transpose.html")
	contains(t, strings.ToLower(f.read("transpose.html")), "1,048,576", "32,768", "warp issue", "block residency", "replays")
}
