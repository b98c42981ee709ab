package kerneltest

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Patience is how long a test waits for what should happen at once. It is long,
// because it only ever matters on a busy machine or in a test that is failing.
const Patience = 90 * time.Second

// Eventually waits until a condition holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(Patience)
	for pause := time.Millisecond; !holds(); pause = min(2*pause, 100*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
		time.Sleep(pause)
	}
}

// FreePorts returns distinct loopback ports that nothing was listening on.
func FreePorts(t testing.TB, n int) []int {
	t.Helper()
	ports := make([]int, n)
	for i := range ports {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		ports[i] = listener.Addr().(*net.TCPAddr).Port
	}
	return ports
}

// Process is a program that runs in the background of a test.
type Process struct {
	*os.Process
	// Done is closed when the program has ended.
	Done chan struct{}

	mu      sync.Mutex
	printed bytes.Buffer
}

// Start starts a program, and stops it when the test ends. If the test failed, it
// logs what the program printed.
func Start(t testing.TB, command *exec.Cmd) *Process {
	t.Helper()
	p := &Process{Done: make(chan struct{})}
	command.Stdout, command.Stderr, command.WaitDelay = p, p, time.Second
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	p.Process = command.Process
	go func() {
		_ = command.Wait() // command.ProcessState has the outcome
		close(p.Done)
	}()
	t.Cleanup(func() {
		p.Stop()
		if t.Failed() {
			t.Logf("%s printed:\n%s", command, p.Printed())
		}
	})
	return p
}

// Stop asks the program to end, so that it can end its children, and then insists.
func (p *Process) Stop() {
	if p.Signal(syscall.SIGTERM) == nil {
		select {
		case <-p.Done:
		case <-time.After(15 * time.Second):
		}
	}
	_ = p.Kill()
	<-p.Done
}

func (p *Process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.Write(text)
}

// Printed returns the program's standard output and standard error so far.
func (p *Process) Printed() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.String()
}

// Serve starts a `warplab serve` command, and returns the address that it printed,
// without the token.
func Serve(t testing.TB, command *exec.Cmd) (string, *Process) {
	t.Helper()
	p, pattern := Start(t, command), regexp.MustCompile(`(http://\S+)/\?token=\S+\n`)
	Eventually(t, "the server prints its address", func() bool { return pattern.MatchString(p.Printed()) })
	return pattern.FindStringSubmatch(p.Printed())[1], p
}
