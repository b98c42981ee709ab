// Package pipe runs a kernel in a child process, with one JSON message a line on
// its standard input and output. The kernel ends when its input does, so it never
// outlives its parent.
package pipe

import (
	"bufio"
	"context"
	"io"
	"os/exec"
	"sync"

	"warplab/kernel"
	"warplab/kernel/output"
)

// Serve is the child's side. It returns after a shutdown request or the end of in.
func Serve(ctx context.Context, runner output.Runner, in io.Reader, out io.Writer) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var mu sync.Mutex
	send := func(message kernel.Message) {
		line := append(message.Encode(), '\n')
		mu.Lock()
		defer mu.Unlock()
		if _, err := out.Write(line); err != nil {
			cancel()
		}
	}
	k := kernel.New(runner, send)
	go func() {
		defer cancel()
		read(in, func(message kernel.Message, _ []byte) { k.Submit(message, send) })
	}()
	k.Run(ctx)
}

// read passes on each message with its text, and skips lines that are not one.
func read(in io.Reader, receive func(kernel.Message, []byte)) {
	lines := bufio.NewReaderSize(in, 16<<10)
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return
		}
		line = line[:len(line)-1]
		if message, err := kernel.Decode(line); err == nil {
			receive(message, line)
		}
	}
}

// Process is the parent's handle on a child that runs Serve.
type Process struct {
	command *exec.Cmd
	out     io.Reader

	mu sync.Mutex
	in io.Writer
}

// Start starts the command. The caller must then call Receive.
func Start(command *exec.Cmd) (*Process, error) {
	in, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &Process{command: command, in: in, out: out}, command.Start()
}

// Send writes a request to the kernel.
func (p *Process) Send(message kernel.Message) error {
	line := append(message.Encode(), '\n')
	p.mu.Lock()
	defer p.mu.Unlock()
	_, err := p.in.Write(line)
	return err
}

// Receive passes on the kernel's messages, each with its JSON text, until the
// process ends. It returns what exec.Cmd.Wait does.
func (p *Process) Receive(receive func(message kernel.Message, text []byte)) error {
	read(p.out, receive)
	return p.command.Wait()
}

// Kill ends the process at once. A kernel has nothing to save.
func (p *Process) Kill() {
	_ = p.command.Process.Kill() // fails only if it has already ended
}
