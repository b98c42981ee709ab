//go:build !unix

package cudac

import (
	"os/exec"
	"strconv"
)

// stopWithChildren makes cancelling reach the programs that nvcc starts.
func stopWithChildren(cmd *exec.Cmd) {
	cmd.Cancel = func() error { return exec.Command("taskkill", "/F", "/T", "/PID", strconv.Itoa(cmd.Process.Pid)).Run() }
}
