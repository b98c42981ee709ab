package kerneltest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"uuid"

	"warplab/kernel"
)

// Client talks to a kernel over any transport. Use it from one goroutine.
type Client struct {
	// Close drops the connection. The end of the test does so too.
	Close func()

	t        testing.TB
	session  string
	send     func(kernel.Message)
	incoming chan kernel.Message
	unread   []kernel.Message
}

// NewClient makes a client that sends with the given function. The transport
// passes what arrives to Deliver.
func NewClient(t testing.TB, send func(kernel.Message)) *Client {
	return &Client{t: t, session: uuid.New().String(), send: send, incoming: make(chan kernel.Message, 4096)}
}

// Deliver takes in a message from the kernel.
func (c *Client) Deliver(message kernel.Message) { c.incoming <- message }

// Send sends a request, and returns its id.
func (c *Client) Send(channel, kind string, content kernel.Content) string {
	message := kernel.NewMessage(c.session, channel, kind, kernel.Header{}, content)
	c.send(message)
	return message.Header.ID
}

// Submit sends a cell, and returns the request's id.
func (c *Client) Submit(code string) string {
	return c.Send(kernel.Shell, "execute_request", kernel.Content{"code": code, "silent": false})
}

// Execute runs a cell to its end.
func (c *Client) Execute(code string) Exchange {
	c.t.Helper()
	return c.Collect(c.Submit(code))
}

// Ask sends a shell request, and returns its reply.
func (c *Client) Ask(kind string, content kernel.Content) kernel.Content {
	c.t.Helper()
	return c.Collect(c.Send(kernel.Shell, kind, content)).Reply
}

// Await returns the first unread message of a kind, and leaves it unread.
func (c *Client) Await(kind string) kernel.Content {
	c.t.Helper()
	for i := 0; ; i++ {
		if message := c.peek(i, kind); message.Header.Type == kind {
			return decode(message)
		}
	}
}

// Unread is how many messages have been looked at and not collected.
func (c *Client) Unread() int { return len(c.unread) }

func (c *Client) peek(i int, awaited string) kernel.Message {
	c.t.Helper()
	if i == len(c.unread) {
		select {
		case message := <-c.incoming:
			c.unread = append(c.unread, message)
		case <-time.After(Patience):
			c.t.Fatalf("timed out waiting for %s", awaited)
		}
	}
	return c.unread[i]
}

// Exchange is all that one request caused.
type Exchange struct {
	Reply      kernel.Content
	Broadcasts []kernel.Message
}

// Collect waits for a request's reply and its idle status.
func (c *Client) Collect(id string) Exchange {
	c.t.Helper()
	var e Exchange
	for i, idle := 0, false; e.Reply == nil || !idle; i++ {
		message := c.peek(i, "the end of a request")
		switch {
		case message.Parent.ID != id:
		case message.Channel == kernel.IOPub:
			e.Broadcasts = append(e.Broadcasts, message)
			idle = message.Header.Type == "status" && decode(message)["execution_state"] == "idle"
		default:
			e.Reply = decode(message)
		}
	}
	c.unread = slices.DeleteFunc(c.unread, func(message kernel.Message) bool { return message.Parent.ID == id })
	return e
}

// Kinds lists the broadcasts' types in order.
func (e Exchange) Kinds() []string {
	var kinds []string
	for _, message := range e.Broadcasts {
		kinds = append(kinds, message.Header.Type)
	}
	return kinds
}

// Of returns the content of each broadcast of a kind.
func (e Exchange) Of(kind string) []kernel.Content {
	var contents []kernel.Content
	for _, message := range e.Broadcasts {
		if message.Header.Type == kind {
			contents = append(contents, decode(message))
		}
	}
	return contents
}

// Printed joins the text of both streams.
func (e Exchange) Printed() string {
	var text strings.Builder
	for _, content := range e.Of("stream") {
		text.WriteString(fmt.Sprint(content["text"]))
	}
	return text.String()
}

// Failure is "Name: message" for a request that failed, and otherwise "".
func (e Exchange) Failure() string {
	if e.Reply["status"] != "error" {
		return ""
	}
	return fmt.Sprint(e.Reply["ename"], ": ", e.Reply["evalue"])
}

func decode(message kernel.Message) kernel.Content {
	var content kernel.Content
	if err := json.Unmarshal(message.Content, &content); err != nil {
		panic(err)
	}
	return content
}
