package host

import (
	"cmp"
	"errors"
	"slices"
	"uuid"

	"warplab/kernel"
)

const (
	// maxBacklog is how far a client may fall behind before it loses its oldest
	// messages. It exceeds what one cell can show.
	maxBacklog = 64 << 20
	// resendWindow is how much is kept after sending, in case it never arrived.
	resendWindow = 1 << 20
	// resendCount keeps that window from filling with small messages.
	resendCount = 64
	maxDetached = 8
	maxAttached = 64
)

// client is one session's place in a kernel's messages. It outlives a connection,
// so that the next one can carry on. The kernel's lock guards it.
type client struct {
	session    string
	connection *Connection // nil while detached

	messages [][]byte
	first    int // the number of messages[0] among all that this client has been given
	sent     int // how many of messages have been handed to a connection
	bytes    int
}

func (c *client) push(text []byte) {
	c.messages = append(c.messages, text)
	c.bytes += len(text)
	c.trim()
}

func (c *client) trim() {
	for c.bytes > maxBacklog || c.sent > resendCount || c.sent > 1 && c.bytes > resendWindow {
		if c.sent == 0 {
			c.connection = nil // a gap would pass unnoticed; a dropped connection does not
		}
		c.bytes -= len(c.messages[0])
		c.messages[0] = nil
		c.messages, c.first, c.sent = c.messages[1:], c.first+1, max(c.sent-1, 0)
	}
}

// Connection is a client's hold on a kernel.
type Connection struct {
	kernel *Kernel
	client *client
}

// Connect attaches a session, in place of any earlier connection it had. It gets
// the messages that it missed meanwhile. If received is not negative, it is how
// many messages the session has had in all, and the rest are sent again.
//
// A new session that finds nobody attached takes over from the last one to leave,
// as when a page is reloaded in mid-cell.
func (k *Kernel) Connect(session string, received int) (*Connection, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	at := slices.IndexFunc(k.clients, func(c *client) bool { return c.session == session })
	var c *client
	switch attached := k.attached(); {
	case at >= 0:
		c = k.clients[at]
		if received >= 0 {
			c.sent = max(0, min(received-c.first, c.sent))
		}
	case attached >= maxAttached:
		return nil, errors.New("too many clients are connected to this kernel")
	case attached == 0 && len(k.clients) > 0:
		c = k.clients[len(k.clients)-1]
	default:
		c = &client{}
		k.clients = append(k.clients, c)
	}
	if received >= 0 {
		c.first = received - c.sent
	}
	c.session = cmp.Or(session, uuid.New().String())
	c.connection = &Connection{kernel: k, client: c}
	k.changed.Broadcast()
	return c.connection, nil
}

func (k *Kernel) attached() int {
	count := 0
	for _, c := range k.clients {
		if c.connection != nil {
			count++
		}
	}
	return count
}

// Send passes a client's message to the kernel.
func (c *Connection) Send(message kernel.Message) {
	if message.Channel != kernel.Control {
		message.Channel = kernel.Shell
	}
	c.kernel.send(c.client, message)
}

// Next waits for the next message's JSON. It returns nil once the connection is
// closed or replaced, or the kernel has said its last.
func (c *Connection) Next() []byte {
	k, client := c.kernel, c.client
	k.mu.Lock()
	defer k.mu.Unlock()
	for client.connection == c {
		if client.sent < len(client.messages) {
			text := client.messages[client.sent]
			client.sent++
			client.trim()
			return text
		}
		if k.process == nil {
			break
		}
		k.changed.Wait()
	}
	return nil
}

// Close detaches the session. Its messages wait for it.
func (c *Connection) Close() {
	k := c.kernel
	k.mu.Lock()
	defer k.mu.Unlock()
	if c.client.connection != c {
		return
	}
	c.client.connection = nil
	k.clients = append(slices.DeleteFunc(k.clients, func(other *client) bool { return other == c.client }), c.client)
	for len(k.clients)-k.attached() > maxDetached {
		oldest := slices.IndexFunc(k.clients, func(other *client) bool { return other.connection == nil })
		k.clients = slices.Delete(k.clients, oldest, oldest+1)
	}
	k.changed.Broadcast()
}
