package kernel

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"slices"
	"time"
	"uuid"
)

// ProtocolVersion is the version of Jupyter's messaging protocol spoken here:
// https://jupyter-client.readthedocs.io/en/stable/messaging.html
const ProtocolVersion = "5.5"

// MaxRequest is the size of the largest message that a transport accepts.
const MaxRequest = 10 << 20

// The channels that a message can travel on.
const (
	Shell   = "shell"
	Control = "control"
	IOPub   = "iopub"
)

// Header identifies a message. The zero Header stands for "no parent".
type Header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// MarshalJSON writes the zero Header as the empty object that clients expect.
func (h Header) MarshalJSON() ([]byte, error) {
	if h == (Header{}) {
		return []byte("{}"), nil
	}
	type plain Header
	return mustMarshal(plain(h)), nil
}

// Message is a Jupyter message, whatever its transport. Its JSON form is the one
// that Jupyter Server sends over a WebSocket.
type Message struct {
	Channel string         `json:"channel"`
	Header  Header         `json:"header"`
	Parent  Header         `json:"parent_header"`
	Content jsontext.Value `json:"content"`
}

// Content is the body of an outgoing message.
type Content map[string]any

// NewMessage makes a message from the given session, in answer to parent.
func NewMessage(session, channel, kind string, parent Header, content Content) Message {
	if content == nil {
		content = Content{}
	}
	return Message{
		Channel: channel,
		Header: Header{
			ID: uuid.New().String(), Type: kind, Session: session,
			Username: "warplab", Date: Timestamp(time.Now()), Version: ProtocolVersion,
		},
		Parent:  parent,
		Content: mustMarshal(content),
	}
}

// contentKey cannot occur inside a JSON string, where quotes are escaped.
const contentKey = `,"content":`

// Encode returns the message as one line of JSON, without the newline. The content
// comes last and is not parsed again: a report is half a megabyte.
func (m Message) Encode() []byte {
	head := mustMarshal(map[string]any{
		"channel": m.Channel, "header": m.Header, "parent_header": m.Parent,
		"msg_id": m.Header.ID, "msg_type": m.Header.Type, "metadata": Content{}, "buffers": []any{},
	})
	content := []byte("{}")
	if len(m.Content) > 0 {
		content = m.Content
	}
	if bytes.IndexByte(content, '\n') >= 0 { // only ever between the tokens of a client's JSON
		content = bytes.ReplaceAll(content, []byte("\n"), []byte(" "))
	}
	return slices.Concat(head[:len(head)-1], []byte(contentKey), content, []byte("}"))
}

// Decode reads a line that Encode wrote.
func Decode(line []byte) (Message, error) {
	var m Message
	head, rest, ok := bytes.Cut(line, []byte(contentKey))
	content, closed := bytes.CutSuffix(rest, []byte("}"))
	if !ok || !closed {
		return m, errors.New("not a message")
	}
	err := json.Unmarshal(append(slices.Clip(head), '}'), &m)
	m.Content = content
	return m, err
}

// Timestamp formats a time in the only form that Jupyter Server parses.
func Timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000000Z") }

// mustMarshal is for values that we built. A kernel's printf can put any bytes in their strings.
func mustMarshal(v any) []byte {
	text, err := json.Marshal(v, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err)
	}
	return text
}
