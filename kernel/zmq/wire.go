package zmq

import (
	"bufio"
	"encoding/binary"
	"errors"
	"log"
	"net"

	"warplab/kernel"
)

// Framing: https://rfc.zeromq.org/spec/23/#framing
const (
	greetingSize = 64
	flagMore     = 1
	flagLong     = 2
	maxFrames    = 256
)

// pack lays a message out as it travels, once for all its receivers.
func pack(frames [][]byte) []byte {
	size := 0
	for _, frame := range frames {
		size += 9 + len(frame)
	}
	packed := make([]byte, 0, size)
	for i, frame := range frames {
		var flags byte
		if i < len(frames)-1 {
			flags = flagMore
		}
		if len(frame) > 255 {
			packed = binary.BigEndian.AppendUint64(append(packed, flags|flagLong), uint64(len(frame)))
		} else {
			packed = append(packed, flags, byte(len(frame)))
		}
		packed = append(packed, frame...)
	}
	return packed
}

// wire is the connection as zmq4 sees it. It refuses oversized messages, for
// which zmq4 would allocate whatever size the client claims. What zmq4 writes
// between two reads is sent as one piece, so that it cannot split a broadcast.
type wire struct {
	net.Conn
	send   func([]byte)
	unsent []byte

	in          *bufio.Reader
	frameLeft   int // bytes before the next frame's header
	messageSize uint64
	frames      int
}

func newWire(conn net.Conn, send func([]byte)) *wire {
	return &wire{Conn: conn, send: send, in: bufio.NewReader(conn), frameLeft: greetingSize}
}

func (w *wire) Write(p []byte) (int, error) {
	w.unsent = append(w.unsent, p...)
	return len(p), nil
}

// Read never crosses a frame's start without checking its size.
func (w *wire) Read(p []byte) (int, error) {
	if w.unsent != nil {
		w.send(w.unsent)
		w.unsent = nil
	}
	if w.frameLeft == 0 {
		if err := w.admitFrame(); err != nil {
			return 0, err
		}
	}
	n, err := w.in.Read(p[:min(len(p), w.frameLeft)])
	w.frameLeft -= n
	return n, err
}

func (w *wire) admitFrame() error {
	header, err := w.in.Peek(2)
	if err != nil {
		return err
	}
	body := uint64(header[1])
	if header[0]&flagLong != 0 {
		if header, err = w.in.Peek(9); err != nil {
			return err
		}
		body = binary.BigEndian.Uint64(header[1:])
	}
	if w.frames++; body > kernel.MaxRequest-w.messageSize || w.frames > maxFrames {
		log.Printf("dropped a client whose message is over %d MiB", kernel.MaxRequest>>20)
		return errors.New("message too large")
	}
	w.frameLeft = len(header) + int(body)
	w.messageSize += body
	if header[0]&flagMore == 0 {
		w.messageSize, w.frames = 0, 0
	}
	return nil
}
