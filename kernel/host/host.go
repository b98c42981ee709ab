// Package host runs kernels as child processes, and passes messages between each
// kernel and its clients. It knows nothing of HTTP.
package host

import (
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
	"uuid"
)

// ErrFull is the refusal to start one kernel more than Options.MaxKernels.
var ErrFull = errors.New("too many kernels are running: shut one down, or raise --max-kernels")

// Options configure a Host.
type Options struct {
	// Command makes the process, which must call pipe.Serve, for a kernel that
	// works in the given folder.
	Command    func(folder string) *exec.Cmd
	MaxKernels int
	// IdleTimeout shuts down a kernel that has had nothing to do for so long.
	// Zero means never.
	IdleTimeout time.Duration
}

// Host is a set of running kernels.
type Host struct {
	options Options
	closed  chan struct{}

	mu      sync.Mutex
	kernels map[string]*Kernel
}

// New makes an empty host. Close it when done.
func New(options Options) *Host {
	h := &Host{options: options, closed: make(chan struct{}), kernels: map[string]*Kernel{}}
	if options.IdleTimeout > 0 {
		go h.cull()
	}
	return h
}

// Start starts a kernel. It takes requests at once.
func (h *Host) Start(folder string) (*Kernel, error) {
	k := &Kernel{ID: uuid.New().String(), command: func() *exec.Cmd { return h.options.Command(folder) }, pending: map[string]pending{}}
	k.changed.L = &k.mu
	k.forget = func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.kernels, k.ID)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.kernels) >= h.options.MaxKernels {
		return nil, ErrFull
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := k.launch(); err != nil {
		return nil, fmt.Errorf("cannot start a kernel: %w", err)
	}
	h.kernels[k.ID] = k
	return k, nil
}

// Find returns the kernel with the given id, or nil.
func (h *Host) Find(id string) *Kernel {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.kernels[id]
}

// Kernels lists the running kernels by id.
func (h *Host) Kernels() []*Kernel {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.SortedFunc(maps.Values(h.kernels), func(a, b *Kernel) int { return strings.Compare(a.ID, b.ID) })
}

// Close shuts every kernel down.
func (h *Host) Close() {
	close(h.closed)
	for _, k := range h.Kernels() {
		k.Shutdown()
	}
}

// cull takes no account of open connections, since JupyterLab leaves them behind.
func (h *Host) cull() {
	ticker := time.NewTicker(max(min(h.options.IdleTimeout/4, time.Minute), time.Millisecond))
	defer ticker.Stop()
	for {
		select {
		case <-h.closed:
			return
		case <-ticker.C:
		}
		for _, k := range h.Kernels() {
			if status := k.Status(); !status.Busy && time.Since(status.LastActivity) > h.options.IdleTimeout {
				k.Shutdown()
			}
		}
	}
}
