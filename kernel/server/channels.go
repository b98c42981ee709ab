package server

import (
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/gorilla/websocket"

	"warplab/kernel"
	"warplab/kernel/host"
)

const (
	// writeTimeout frees a socket that nobody reads. Its session can reconnect.
	writeTimeout = time.Minute
	// pingInterval keeps proxies and tunnels from closing a quiet socket.
	pingInterval = 30 * time.Second
)

// channels carries all of a kernel's channels over one WebSocket, as JSON text.
func (s *Server) channels(w http.ResponseWriter, r *http.Request, k *host.Kernel) error {
	if !websocket.IsWebSocketUpgrade(r) {
		return refuse(http.StatusBadRequest, "this address takes a WebSocket")
	}
	received, err := strconv.Atoi(r.URL.Query().Get("received"))
	if err != nil {
		received = -1
	}
	connection, err := k.Connect(r.URL.Query().Get("session_id"), received)
	if err != nil {
		return refusal{http.StatusServiceUnavailable, err}
	}
	defer connection.Close()
	// ServeHTTP has checked the origin.
	upgrader := websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}
	socket, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return nil // Upgrade has answered
	}
	defer socket.Close()
	// Detach before agreeing to close, so that no message falls in between.
	socket.SetCloseHandler(func(int, string) error {
		connection.Close()
		return nil
	})
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer connection.Close()
		readRequests(socket, connection)
	}()
	go ping(socket, done)
	writeMessages(socket, connection)
	return nil
}

func readRequests(socket *websocket.Conn, connection *host.Connection) {
	socket.SetReadLimit(kernel.MaxRequest)
	for {
		_, text, err := socket.ReadMessage()
		if err != nil {
			return
		}
		// Whatever does not parse has no header to answer to.
		var message kernel.Message
		if json.Unmarshal(text, &message) == nil {
			connection.Send(message)
		}
	}
}

func writeMessages(socket *websocket.Conn, connection *host.Connection) {
	for text := connection.Next(); text != nil; text = connection.Next() {
		_ = socket.SetWriteDeadline(time.Now().Add(writeTimeout)) // always nil
		if socket.WriteMessage(websocket.TextMessage, text) != nil {
			return
		}
	}
	goodbye := websocket.FormatCloseMessage(websocket.CloseGoingAway, "")
	_ = socket.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(time.Second))
}

func ping(socket *websocket.Conn, done <-chan struct{}) {
	ticker := time.NewTicker(pingInterval)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			return
		case <-ticker.C:
			_ = socket.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTimeout))
		}
	}
}
