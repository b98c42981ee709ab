//go:build unix

package cudac

import (
	"os/exec"
	"syscall"
)

// stopWithChildren makes cancelling reach the programs that nvcc starts.
func stopWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
