// Package kernel answers Jupyter's messages for an evaluator. It knows no
// transport: kernel/zmq and kernel/pipe carry the messages.
package kernel

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"uuid"

	"warplab/dsl/cell"
	"warplab/kernel/output"
	"warplab/kernel/version"
)

// Name is the kernelspec's name.
const Name = "warplab"

// DisplayName is what Jupyter's launcher shows.
const DisplayName = "warplab"

// maxQueued is more than "Run All" sends for any real notebook.
const maxQueued = 4096

// Kernel runs shell requests one at a time, in order, and answers control
// requests at once.
type Kernel struct {
	runner  output.Runner
	publish func(Message)
	session string
	queue   chan request

	stopped context.Context
	stop    context.CancelFunc

	mu        sync.Mutex
	interrupt context.CancelFunc // of the latest cell

	// Only the goroutine in Run touches these.
	count    int
	history  []historyEntry
	deferred []request // taken from the queue while aborting cells, and still to answer
}

// request is a message with the way back to its sender.
type request struct {
	Message
	reply func(Message)
	abort bool // a cell before it failed
}

// New makes a kernel that broadcasts through publish, which must be safe for
// concurrent use.
func New(runner output.Runner, publish func(Message)) *Kernel {
	k := &Kernel{
		runner: runner, publish: publish, session: uuid.New().String(),
		queue: make(chan request, maxQueued), interrupt: func() {},
	}
	k.stopped, k.stop = context.WithCancel(context.Background())
	return k
}

// Submit hands over a client's message, and never waits for a cell. The answer,
// if the message calls for one, goes to reply.
func (k *Kernel) Submit(message Message, reply func(Message)) {
	r := request{Message: message, reply: reply}
	switch {
	case !strings.HasSuffix(message.Header.Type, "_request"):
		// Comm and stdin traffic: this kernel opens no comms and asks for no input.
	case message.Channel == Control:
		k.dispatch(r, controlHandlers)
	default:
		select {
		case k.queue <- r:
		default:
			k.answer(r, ErrorReply(output.NewError("KernelBusy", fmt.Sprintf("%d requests are already waiting", maxQueued))))
		}
	}
}

// Run answers shell requests until a client asks for shutdown or ctx ends.
func (k *Kernel) Run(ctx context.Context) {
	defer context.AfterFunc(ctx, k.stop)()
	for k.stopped.Err() == nil {
		if len(k.deferred) > 0 {
			r := k.deferred[0]
			k.deferred = k.deferred[1:]
			k.dispatch(r, shellHandlers)
			continue
		}
		select {
		case r := <-k.queue:
			k.dispatch(r, shellHandlers)
		case <-k.stopped.Done():
		}
	}
}

// Interrupt raises KeyboardInterrupt in the running cell, if there is one.
func (k *Kernel) Interrupt() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.interrupt()
}

// Welcome greets a new subscriber, which then knows that it will miss nothing.
func (k *Kernel) Welcome(subscription string) Message {
	return NewMessage(k.session, IOPub, "iopub_welcome", Header{}, Content{"subscription": subscription})
}

// A handler returns the content of its request's reply.
type handler func(*Kernel, Message) (Content, error)

var controlHandlers = map[string]handler{
	"kernel_info_request": (*Kernel).kernelInfo,
	"interrupt_request":   (*Kernel).interruptCell,
	"shutdown_request":    (*Kernel).shutdown,
}

var shellHandlers = map[string]handler{
	"kernel_info_request": (*Kernel).kernelInfo,
	"execute_request":     (*Kernel).execute,
	"complete_request":    (*Kernel).complete,
	"inspect_request":     (*Kernel).inspect,
	"is_complete_request": (*Kernel).isComplete,
	"history_request":     (*Kernel).searchHistory,
	"comm_info_request":   (*Kernel).commInfo,
	"shutdown_request":    (*Kernel).shutdown,
}

func (k *Kernel) dispatch(r request, handlers map[string]handler) {
	k.status(r.Header, "busy")
	if r.abort {
		k.answer(r, Content{"status": "aborted"})
		return
	}
	content, err := k.handle(r.Message, handlers[r.Header.Type])
	if err != nil {
		content = ErrorReply(output.NewError("BadRequest", fmt.Sprintf("%s: %v", r.Header.Type, err)))
	}
	k.answer(r, content)
	if r.Header.Type == "shutdown_request" && err == nil {
		k.stop()
	}
}

func (k *Kernel) handle(message Message, handle handler) (content Content, err error) {
	if handle == nil {
		return nil, fmt.Errorf("not supported on the %s channel", message.Channel)
	}
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("internal error: %v", p)
		}
	}()
	return handle(k, message)
}

// answer ends a request: its reply, then the idle status.
func (k *Kernel) answer(r request, content Content) {
	r.reply(NewMessage(k.session, r.Channel, ReplyType(r.Header), r.Header, content))
	k.status(r.Header, "idle")
}

func (k *Kernel) status(parent Header, state string) {
	k.broadcast("status", parent, Content{"execution_state": state})
}

func (k *Kernel) broadcast(kind string, parent Header, content Content) {
	k.publish(NewMessage(k.session, IOPub, kind, parent, content))
}

// ReplyType names the answer to a request.
func ReplyType(request Header) string {
	return strings.TrimSuffix(request.Type, "_request") + "_reply"
}

// ErrorContent is the body of an error output.
func ErrorContent(failure *cell.Error) Content {
	return Content{"ename": failure.Name, "evalue": failure.Value, "traceback": append([]string{}, failure.Traceback...)}
}

// ErrorReply is the body of a failed request's reply.
func ErrorReply(failure *cell.Error) Content {
	content := ErrorContent(failure)
	content["status"] = "error"
	return content
}

// LanguageInfo tells front ends to treat cells as Python.
func LanguageInfo() map[string]any {
	return map[string]any{
		"name": "python", "version": "3.12", "mimetype": "text/x-python", "file_extension": ".py",
		"pygments_lexer": "python3", "codemirror_mode": "python",
	}
}

func (k *Kernel) kernelInfo(Message) (Content, error) {
	return Content{
		"status": "ok", "protocol_version": ProtocolVersion,
		"implementation": Name, "implementation_version": version.Number,
		"language_info": LanguageInfo(),
		"banner":        "warplab " + version.Number + ": see why a GPU kernel is slow, with no GPU.",
		"debugger":      false, "help_links": []any{}, "supported_features": []string{},
	}, nil
}

func (k *Kernel) interruptCell(Message) (Content, error) {
	k.Interrupt()
	return Content{"status": "ok"}, nil
}

func (k *Kernel) shutdown(message Message) (Content, error) {
	var ask struct{ Restart bool }
	err := json.Unmarshal(message.Content, &ask)
	return Content{"status": "ok", "restart": ask.Restart}, err
}

func (k *Kernel) commInfo(Message) (Content, error) {
	return Content{"status": "ok", "comms": Content{}}, nil
}
