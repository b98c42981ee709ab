package zmq

import (
	"errors"
	"log"
	"net"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const (
	handshakeTimeout = 10 * time.Second
	finishTimeout    = 250 * time.Millisecond
	// maxBacklog is how far a client may fall behind before it is dropped. It
	// exceeds what one cell can show, and ZeroMQ reconnects by itself.
	maxBacklog = 64 << 20
)

// peer is one client's connection to one socket.
type peer struct {
	conn     net.Conn
	complain sync.Once // one line in the log for each misbehaving client

	mu      sync.Mutex
	changed sync.Cond
	queue   net.Buffers
	backlog int // bytes queued or being written
	closed  bool
}

// acceptPatiently outlasts passing failures, such as running out of file
// descriptors. It gives up only when the listener is closed.
func acceptPatiently(listener net.Listener) (net.Conn, bool) {
	for {
		conn, err := listener.Accept()
		if err == nil || errors.Is(err, net.ErrClosed) {
			return conn, err == nil
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func newPeer(conn net.Conn) *peer {
	p := &peer{conn: conn}
	p.changed.L = &p.mu
	return p
}

// serve shakes hands, then passes on what the client sends until it goes away.
func (p *peer) serve(kind zmq4.SocketType, receive func(*peer, [][]byte)) {
	defer p.close()
	// zmq4 indexes past the end of some malformed handshakes and commands.
	defer func() {
		if failure := recover(); failure != nil {
			log.Printf("dropped a client that does not speak ZeroMQ: %v", failure)
		}
	}()
	go p.write()
	silent := time.AfterFunc(handshakeTimeout, p.close)
	zmtp, err := zmq4.Open(newWire(p.conn, p.send), null.Security(), kind, nil, false, nil)
	silent.Stop()
	for err == nil {
		var message zmq4.Msg
		// A command is a PING, which zmq4 has already answered.
		if message, err = zmtp.RecvMsg(); err == nil && message.Type != zmq4.CmdMsg {
			receive(p, message.Frames)
		}
	}
}

// send queues a message, and never waits for the client.
func (p *peer) send(message []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return
	}
	if p.backlog > maxBacklog {
		log.Printf("dropped a client that stopped reading")
		p.closeLocked()
		return
	}
	p.queue = append(p.queue, message)
	p.backlog += len(message)
	p.changed.Broadcast()
}

func (p *peer) write() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.closed {
		if len(p.queue) == 0 {
			p.changed.Wait()
			continue
		}
		batch := p.queue
		p.queue = nil
		p.mu.Unlock()
		written, err := batch.WriteTo(p.conn)
		p.mu.Lock()
		if err != nil {
			p.closeLocked()
		}
		p.backlog -= int(written)
		p.changed.Broadcast()
	}
}

// finish gives queued messages, such as the reply to a shutdown, a moment to leave.
func (p *peer) finish() {
	defer time.AfterFunc(finishTimeout, p.close).Stop()
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.backlog > 0 && !p.closed {
		p.changed.Wait()
	}
	p.closeLocked()
}

func (p *peer) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closeLocked()
}

func (p *peer) closeLocked() {
	p.closed, p.queue = true, nil
	p.conn.Close()
	p.changed.Broadcast()
}
