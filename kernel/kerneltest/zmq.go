package kerneltest

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"slices"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"

	"warplab/kernel"
	"warplab/kernel/zmq"
)

// NewConnection picks ports for a kernel.
func NewConnection(t testing.TB) zmq.Connection {
	ports := FreePorts(t, 5)
	return zmq.Connection{
		Transport: "tcp", IP: "127.0.0.1", Key: "key for tests", SignatureScheme: "hmac-sha256",
		ShellPort: ports[0], ControlPort: ports[1], IOPubPort: ports[2], StdinPort: ports[3], HeartbeatPort: ports[4],
	}
}

// Dial connects one of zmq4's stock sockets to a loopback port.
func Dial(t testing.TB, newSocket func(context.Context, ...zmq4.Option) zmq4.Socket, port int) zmq4.Socket {
	t.Helper()
	socket := newSocket(context.Background(), zmq4.WithLogger(log.New(io.Discard, "", 0)),
		zmq4.WithDialerRetry(time.Millisecond), zmq4.WithDialerMaxRetries(int(Patience/time.Millisecond)))
	t.Cleanup(func() { socket.Close() })
	if err := socket.Dial(fmt.Sprintf("tcp://127.0.0.1:%d", port)); err != nil {
		t.Fatal(err)
	}
	return socket
}

// Signed frames a message's four parts, written from the protocol's description
// and not with the kernel's own code.
func Signed(key string, parts ...[]byte) zmq4.Msg {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write(slices.Concat(parts...))
	return zmq4.NewMsgFrom(append([][]byte{[]byte("<IDS|MSG>"), hex.AppendEncode(nil, mac.Sum(nil))}, parts...)...)
}

// DialZMQ connects to a kernel, which may still be starting, and waits for its welcome.
func DialZMQ(t testing.TB, connection zmq.Connection) *Client {
	t.Helper()
	sockets := map[string]zmq4.Socket{
		kernel.IOPub:   Dial(t, zmq4.NewSub, connection.IOPubPort),
		kernel.Shell:   Dial(t, zmq4.NewDealer, connection.ShellPort),
		kernel.Control: Dial(t, zmq4.NewDealer, connection.ControlPort),
	}
	c := NewClient(t, func(message kernel.Message) {
		header, _ := json.Marshal(message.Header)
		if err := sockets[message.Channel].SendMulti(Signed(connection.Key, header, []byte("{}"), []byte("{}"), message.Content)); err != nil {
			t.Error(err)
		}
	})
	c.Close = func() {
		for _, socket := range sockets {
			socket.Close()
		}
	}
	for channel, socket := range sockets {
		go c.receiveZMQ(channel, socket, connection.Key)
	}
	if err := sockets[kernel.IOPub].SetOption(zmq4.OptionSubscribe, ""); err != nil {
		t.Fatal(err)
	}
	c.Await("iopub_welcome")
	return c
}

// receiveZMQ ignores what is badly signed, so a test that expects it fails.
func (c *Client) receiveZMQ(channel string, socket zmq4.Socket, key string) {
	for {
		raw, err := socket.Recv()
		if err != nil {
			return
		}
		if len(raw.Frames) < 6 {
			continue
		}
		frames := raw.Frames[len(raw.Frames)-5:]
		message := kernel.Message{Channel: channel, Content: frames[4]}
		if hmac.Equal(frames[0], Signed(key, frames[1:]...).Frames[1]) &&
			json.Unmarshal(frames[1], &message.Header) == nil && json.Unmarshal(frames[2], &message.Parent) == nil {
			c.Deliver(message)
		}
	}
}
