package kerneltest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"warplab/kernel"
)

// API calls a server that speaks Jupyter's REST and WebSocket API.
type API struct {
	T            testing.TB
	Address      string // such as "http://127.0.0.1:8888"
	Token        string
	ExtraHeaders map[string]string
}

// With returns an API that also sends the given header.
func (a API) With(name, value string) API {
	a.ExtraHeaders = map[string]string{name: value}
	return a
}

func (a API) headers() http.Header {
	headers := http.Header{}
	if a.Token != "" {
		headers.Set("Authorization", "token "+a.Token)
	}
	for name, value := range a.ExtraHeaders {
		headers.Set(name, value)
	}
	return headers
}

// Try makes a request with a JSON body, and returns the status and the answer.
func (a API) Try(method, path string, body any) (int, []byte, error) {
	text, err := json.Marshal(body)
	if err != nil {
		return 0, nil, err
	}
	request, err := http.NewRequest(method, a.Address+path, bytes.NewReader(text))
	if err != nil {
		return 0, nil, err
	}
	request.Header, request.Host = a.headers(), a.ExtraHeaders["Host"]
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return response.StatusCode, answer, err
}

// Call makes a request that must get the given status. It returns the answer if
// that is a JSON object.
func (a API) Call(method, path string, body any, want int) map[string]any {
	a.T.Helper()
	status, answer, err := a.Try(method, path, body)
	if err != nil || status != want {
		a.T.Fatalf("%s %s: got %d %.300s %v, want %d", method, path, status, answer, err, want)
	}
	var object map[string]any
	_ = json.Unmarshal(answer, &object)
	return object
}

// StartKernel returns the path of a new kernel, such as "/api/kernels/ID".
func (a API) StartKernel(name string) string {
	a.T.Helper()
	return "/api/kernels/" + a.Call(http.MethodPost, "/api/kernels", map[string]string{"name": name}, http.StatusCreated)["id"].(string)
}

// Socket opens a kernel's WebSocket. If it is refused, the status says how.
func (a API) Socket(kernelPath, query string) (*websocket.Conn, int) {
	a.T.Helper()
	address := strings.Replace(a.Address, "http", "ws", 1) + kernelPath + "/channels?" + query
	socket, response, err := (&websocket.Dialer{}).Dial(address, a.headers())
	if response == nil {
		a.T.Fatal(err)
		return nil, 0
	}
	response.Body.Close()
	if socket != nil {
		a.T.Cleanup(func() { socket.Close() })
	}
	return socket, response.StatusCode
}

// Connect returns a client of a kernel. The query may name a session_id.
func (a API) Connect(kernelPath, query string) *Client {
	a.T.Helper()
	socket, status := a.Socket(kernelPath, query)
	if socket == nil {
		a.T.Fatalf("the WebSocket was refused with status %d", status)
	}
	c := NewClient(a.T, func(message kernel.Message) {
		if err := socket.WriteMessage(websocket.TextMessage, message.Encode()); err != nil {
			a.T.Error(err)
		}
	})
	c.Close = func() { socket.Close() }
	go func() {
		for {
			var message kernel.Message
			if socket.ReadJSON(&message) != nil {
				return
			}
			c.Deliver(message)
		}
	}()
	return c
}
