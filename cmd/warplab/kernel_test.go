package main

import (
	"fmt"
	"testing"

	"warplab/kernel"
	"warplab/kernel/kerneltest"
)

const endlessLaunch = `
@cuda.jit
def count(total):
    while total[0] >= 0:
        cuda.atomic.add(total, 0, 1)
count[256, 256](np.zeros(1, np.int64))`

func (f folder) startKernel(args ...string) (*kerneltest.Client, *kerneltest.Process) {
	connection := f.connectionFile()
	process := kerneltest.Start(f.t, f.command(append([]string{"kernel", "-f", "kernel.json"}, args...)...))
	return kerneltest.DialZMQ(f.t, connection), process
}

func TestInterruptKeepsTheVariables(t *testing.T) {
	c, process := newFolder(t).startKernel()
	c.Execute("kept = 42")
	// A loop shows that it is running by its print, and a launch by its progress bar.
	for code, sign := range map[string]string{"print('go')\nwhile True: pass": "stream", endlessLaunch: "display_data"} {
		id := c.Submit(code)
		c.Await(sign)
		c.Collect(c.Send(kernel.Control, "interrupt_request", nil))
		contains(t, c.Collect(id).Failure(), "KeyboardInterrupt")
		contains(t, c.Execute("print(kept)").Printed(), "42")
	}
	c.Collect(c.Send(kernel.Control, "shutdown_request", nil))
	<-process.Done
}

func TestMistakesNameTheirLineAndTheKernelLivesOn(t *testing.T) {
	c, _ := newFolder(t).startKernel()
	const fill = "@cuda.jit\ndef fill(a):\n    a[cuda.grid(1)] = 1\n"
	for code, want := range map[string][]string{
		"x = 1\ny = = 2":                    {"line 2", "SyntaxError"},
		fill + "fill[1, 32](np.zeros(8))":   {"line 3", "OutOfBounds"},
		fill + "fill[1, 4096](np.zeros(8))": {"line 4", "LaunchError", "4096"},
	} {
		contains(t, fmt.Sprint(c.Execute(code).Reply["traceback"]), want...)
		contains(t, c.Execute("print('alive')").Printed(), "alive")
	}
}

func TestKernelKeepsToJupyterHubsMemoryLimit(t *testing.T) {
	t.Setenv("MEM_LIMIT", "268435456")
	c, _ := newFolder(t).startKernel()
	contains(t, c.Execute("held = []\nfor i in range(100):\n    held.append(np.ones(1_000_000))").Failure(), "MemoryError")
	contains(t, c.Execute("del held\nprint(np.ones(1_000_000).sum())").Printed(), "1000000.0")
}
