package host

import (
	"cmp"
	"errors"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
	"uuid"

	"warplab/dsl/cell"
	"warplab/kernel"
	"warplab/kernel/limits"
	"warplab/kernel/output"
	"warplab/kernel/pipe"
)

// Kernel is one kernel as clients know it. Its process is replaced at a restart,
// while its id and its clients stay.
type Kernel struct {
	ID      string
	command func() *exec.Cmd
	forget  func() // takes the kernel off its host's list

	mu           sync.Mutex
	changed      sync.Cond     // a client has a new message or lost its connection
	process      *pipe.Process // nil once shut down
	used         bool          // whether this process has been sent anything
	clients      []*client     // the most recently detached last
	pending      map[string]pending
	requests     int
	lastActivity time.Time
}

// pending is a request that awaits its reply.
type pending struct {
	order   int
	from    *client
	channel string
	header  kernel.Header
}

// Status is a kernel's state at one moment.
type Status struct {
	Busy         bool
	Connections  int
	LastActivity time.Time
}

// Status reports on the kernel.
func (k *Kernel) Status() Status {
	k.mu.Lock()
	defer k.mu.Unlock()
	status := Status{LastActivity: k.lastActivity, Connections: k.attached()}
	for _, request := range k.pending {
		status.Busy = status.Busy || request.header.Type == "execute_request"
	}
	return status
}

// launch starts a process. The caller holds the lock.
func (k *Kernel) launch() error {
	process, err := pipe.Start(k.command())
	if err != nil {
		return err
	}
	k.process, k.used, k.lastActivity = process, false, time.Now()
	go func() {
		err := process.Receive(func(message kernel.Message, text []byte) {
			k.mu.Lock()
			defer k.mu.Unlock()
			if k.process == process {
				k.route(message, text)
			}
		})
		if !k.revive(process, err) {
			k.Shutdown()
		}
	}()
	return nil
}

// route sends a broadcast to every client, and a reply to the one that asked.
func (k *Kernel) route(message kernel.Message, text []byte) {
	k.lastActivity = time.Now()
	if message.Channel == kernel.IOPub {
		for _, c := range k.clients {
			c.push(text)
		}
	} else if request, ok := k.pending[message.Parent.ID]; ok {
		delete(k.pending, message.Parent.ID)
		request.from.push(text)
	}
	k.changed.Broadcast()
}

// speak sends a message in the kernel's name.
func (k *Kernel) speak(channel, kind string, parent kernel.Header, content kernel.Content) {
	message := kernel.NewMessage(k.ID, channel, kind, parent, content)
	k.route(message, message.Encode())
}

func (k *Kernel) announce(parent kernel.Header, state string) {
	k.speak(kernel.IOPub, "status", parent, kernel.Content{"execution_state": state})
}

// failPending answers what a process that has gone never will, so that no client
// waits for ever. The oldest cell, which was running, shows the reason.
func (k *Kernel) failPending(failure *cell.Error) {
	shown := false
	for _, request := range slices.SortedFunc(maps.Values(k.pending), func(a, b pending) int { return cmp.Compare(a.order, b.order) }) {
		reply := kernel.ErrorReply(failure)
		if request.header.Type == "execute_request" {
			if shown {
				reply = kernel.Content{"status": "aborted"}
			} else {
				k.speak(kernel.IOPub, "error", request.header, kernel.ErrorContent(failure))
			}
			shown, reply["execution_count"] = true, nil
		}
		k.speak(request.channel, kernel.ReplyType(request.header), request.header, reply)
		k.announce(request.header, "idle")
	}
}

// revive replaces a process that ended by itself. It reports false if the kernel
// cannot go on: one that died before its first request would only die again.
func (k *Kernel) revive(ended *pipe.Process, cause error) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.process != ended {
		return true
	}
	reason := "the kernel stopped"
	if exit, ok := errors.AsType[*exec.ExitError](cause); ok && exit.ExitCode() == limits.ExitOutOfMemory {
		reason = "the kernel outgrew its memory cap, which `warplab serve --memory` sets"
	} else if cause != nil {
		reason += " (" + cause.Error() + ")"
	}
	k.failPending(output.NewError("KernelDied", reason+". Its variables are gone; run the cells again."))
	if !k.used {
		return false
	}
	k.announce(kernel.Header{}, "restarting")
	return k.launch() == nil
}

// Restart replaces the process, and with it every variable.
func (k *Kernel) Restart() error {
	k.mu.Lock()
	if k.process == nil {
		k.mu.Unlock()
		return errors.New("the kernel has shut down")
	}
	k.process.Kill()
	k.failPending(output.NewError("KernelRestarted", "the kernel was restarted"))
	err := k.launch()
	k.mu.Unlock()
	if err != nil {
		k.Shutdown()
	}
	return err
}

// Shutdown ends the kernel, and disconnects its clients once they have heard.
func (k *Kernel) Shutdown() {
	k.forget()
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.process == nil {
		return
	}
	k.process.Kill()
	k.process = nil
	k.failPending(output.NewError("KernelDied", "the kernel was shut down"))
	k.announce(kernel.Header{}, "dead")
}

// Interrupt stops the running cell.
func (k *Kernel) Interrupt() {
	k.send(nil, kernel.NewMessage(uuid.New().String(), kernel.Control, "interrupt_request", kernel.Header{}, nil))
}

// send passes a message to the process. A nil client wants no reply.
func (k *Kernel) send(from *client, message kernel.Message) {
	k.mu.Lock()
	process := k.process
	k.used, k.lastActivity = true, time.Now()
	if from != nil && strings.HasSuffix(message.Header.Type, "_request") {
		k.requests++
		k.pending[message.Header.ID] = pending{k.requests, from, message.Channel, message.Header}
	}
	k.mu.Unlock()
	if process != nil {
		_ = process.Send(message) // if the process is gone, revive answers
	}
}
