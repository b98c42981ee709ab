// Package zmq carries a kernel's messages over ZeroMQ, as Jupyter expects.
//
// It takes only the handshake and the reader from zmq4. That library's sockets lose early
// broadcasts and let one silent client block the rest, so here each connection
// has its own goroutines and its own bounded queue.
package zmq

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net"
	"os"
	"strconv"
	"sync"

	"github.com/go-zeromq/zmq4"

	"warplab/kernel"
	"warplab/kernel/output"
)

// Connection is the file in which Jupyter tells a kernel where to listen.
type Connection struct {
	Transport       string `json:"transport"`
	IP              string `json:"ip"`
	ShellPort       int    `json:"shell_port"`
	ControlPort     int    `json:"control_port"`
	IOPubPort       int    `json:"iopub_port"`
	StdinPort       int    `json:"stdin_port"`
	HeartbeatPort   int    `json:"hb_port"`
	Key             string `json:"key"`
	SignatureScheme string `json:"signature_scheme"`
}

// ReadConnection reads a connection file.
func ReadConnection(path string) (Connection, error) {
	c := Connection{Transport: "tcp", IP: "127.0.0.1", SignatureScheme: "hmac-sha256"}
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("%s is not a Jupyter connection file: %w", path, err)
	}
	return c, nil
}

func (c Connection) listen(port int) (net.Listener, error) {
	if port == 0 {
		return nil, fmt.Errorf("the connection file lacks one of its five ports")
	}
	switch c.Transport {
	case "tcp":
		return net.Listen("tcp", net.JoinHostPort(c.IP, strconv.Itoa(port)))
	case "ipc":
		path := fmt.Sprintf("%s-%d", c.IP, port)
		if info, err := os.Lstat(path); err == nil && info.Mode().Type() == os.ModeSocket {
			_ = os.Remove(path) // left by the kernel that this one replaces
		}
		return net.Listen("unix", path)
	}
	return nil, fmt.Errorf("transport %q is not supported: use tcp or ipc", c.Transport)
}

// Server is a kernel with its five sockets.
type Server struct {
	*kernel.Kernel
	signer    signer
	listeners []net.Listener

	mu          sync.Mutex
	peers       map[*peer]struct{}
	subscribers map[*peer]struct{}
}

// Listen opens the sockets. Clients may connect from then on.
func Listen(c Connection, runner output.Runner) (*Server, error) {
	signer, err := newSigner(c.SignatureScheme, c.Key)
	if err != nil {
		return nil, err
	}
	s := &Server{signer: signer, peers: map[*peer]struct{}{}, subscribers: map[*peer]struct{}{}}
	s.Kernel = kernel.New(runner, s.publish)
	for _, socket := range []struct {
		port    int
		kind    zmq4.SocketType
		receive func(*peer, [][]byte)
	}{
		{c.IOPubPort, zmq4.XPub, s.subscribe},
		{c.ShellPort, zmq4.Router, s.requests(kernel.Shell)},
		{c.ControlPort, zmq4.Router, s.requests(kernel.Control)},
		{c.StdinPort, zmq4.Router, func(*peer, [][]byte) {}},
		{c.HeartbeatPort, zmq4.Rep, func(p *peer, ping [][]byte) { p.send(pack(ping)) }},
	} {
		listener, err := c.listen(socket.port)
		if err != nil {
			s.close()
			return nil, err
		}
		s.listeners = append(s.listeners, listener)
		go s.accept(listener, socket.kind, socket.receive)
	}
	return s, nil
}

// Run serves until a client asks for shutdown or ctx ends.
func (s *Server) Run(ctx context.Context) {
	defer s.close()
	s.Kernel.Run(ctx)
}

func (s *Server) close() {
	for _, listener := range s.listeners {
		listener.Close()
	}
	var closing sync.WaitGroup
	s.mu.Lock()
	for p := range s.peers {
		closing.Go(p.finish)
	}
	s.mu.Unlock()
	closing.Wait()
}

func (s *Server) accept(listener net.Listener, kind zmq4.SocketType, receive func(*peer, [][]byte)) {
	for {
		conn, ok := acceptPatiently(listener)
		if !ok {
			return
		}
		go s.serve(conn, kind, receive)
	}
}

func (s *Server) serve(conn net.Conn, kind zmq4.SocketType, receive func(*peer, [][]byte)) {
	p := newPeer(conn)
	s.mu.Lock()
	s.peers[p] = struct{}{}
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.peers, p)
		delete(s.subscribers, p)
	}()
	p.serve(kind, receive)
}

// requests returns the receiver for the shell or the control socket.
func (s *Server) requests(channel string) func(*peer, [][]byte) {
	return func(p *peer, frames [][]byte) {
		route, message, err := s.signer.decode(frames)
		if err != nil {
			p.complain.Do(func() { log.Printf("ignored a message on %s: %v", channel, err) })
			return
		}
		message.Channel = channel
		s.Submit(message, func(reply kernel.Message) { p.send(s.signer.encode(route, reply)) })
	}
}

// subscribe handles an XPUB subscription: a byte 1, then a topic. Everything
// goes to every subscriber, since ZeroMQ filters by topic at the receiving end too.
func (s *Server) subscribe(p *peer, frames [][]byte) {
	if len(frames[0]) == 0 || frames[0][0] != 1 {
		return
	}
	topic := frames[0][1:]
	s.mu.Lock()
	defer s.mu.Unlock()
	p.send(s.signer.encode([][]byte{topic}, s.Welcome(string(topic))))
	s.subscribers[p] = struct{}{}
}

func (s *Server) publish(message kernel.Message) {
	packed := s.signer.encode([][]byte{[]byte("kernel." + message.Header.Type)}, message)
	s.mu.Lock()
	defer s.mu.Unlock()
	for p := range s.subscribers {
		p.send(packed)
	}
}
