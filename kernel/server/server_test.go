package server_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"warplab/kernel/host"
	"warplab/kernel/kerneltest"
	"warplab/kernel/output"
	"warplab/kernel/pipe"
	"warplab/kernel/server"
)

// The test binary doubles as the kernel process.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "kernel" {
		pipe.Serve(context.Background(), output.Runner{Evaluator: kerneltest.Fake{}}, os.Stdin, os.Stdout)
		return
	}
	m.Run()
}

type fixture struct {
	kerneltest.API
	server *server.Server
	dir    string
}

func start(t *testing.T, adjust ...func(*server.Options)) fixture {
	dir := filepath.Join(t.TempDir(), "served")
	must(t, os.Mkdir(dir, 0o700))
	program, err := os.Executable()
	must(t, err)
	options := server.Options{Dir: dir, Token: "secret", Kernels: host.Options{
		MaxKernels: 4, Command: func(string) *exec.Cmd { return exec.Command(program, "kernel") },
	}}
	for _, change := range adjust {
		change(&options)
	}
	s, err := server.New(options)
	must(t, err)
	web := httptest.NewServer(s)
	t.Cleanup(func() {
		s.Close()
		web.Close()
	})
	return fixture{kerneltest.API{T: t, Address: web.URL, Token: options.Token}, s, dir}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s: got %.300v, want %s", what, got, want)
	}
}

func (f fixture) write(name, content string) {
	must(f.T, os.WriteFile(filepath.Join(f.dir, name), []byte(content), 0o600))
}

func (f fixture) read(name string) string {
	data, err := os.ReadFile(filepath.Join(f.dir, name))
	must(f.T, err)
	return string(data)
}

type object = map[string]any

func TestTokenIsRequired(t *testing.T) {
	f := start(t)
	f.write("a.ipynb", "{}")
	k := f.StartKernel("")
	for _, token := range []string{"", "wrong", "secre"} {
		stranger := f.API
		stranger.Token = token
		for _, path := range []string{"/api/kernels", "/api/kernelspecs", "/api/sessions", "/api/contents", "/nbconvert/html/a.ipynb", k} {
			stranger.Call("GET", path, nil, http.StatusForbidden)
		}
		stranger.Call("POST", "/api/kernels", nil, http.StatusForbidden)
		stranger.Call("DELETE", "/api/contents/a.ipynb", nil, http.StatusForbidden)
		_, status := stranger.Socket(k, "")
		expect(t, "WebSocket", status, "403")
	}
	f.Token = ""
	f.Call("GET", "/api/kernels?token=secret", nil, http.StatusOK)
	f.With("Authorization", "Bearer secret").Call("GET", "/api/status", nil, http.StatusOK)
	f.Call("GET", "/tree?", nil, http.StatusNotFound) // VS Code would otherwise ask for a password
}

func TestLaunchCodeWorksOnce(t *testing.T) {
	f := start(t)
	f.Token = ""
	f.Call("POST", "/api/launch", object{"code": ""}, http.StatusForbidden)
	code := object{"code": f.server.NewLaunchCode()}
	expect(t, "token", f.Call("POST", "/api/launch", code, http.StatusOK)["token"], "secret")
	f.Call("POST", "/api/launch", code, http.StatusForbidden)
}

// These names are only header values: every request goes to the test's own server.
func TestForeignOriginAndHostAreRefused(t *testing.T) {
	f := start(t, func(o *server.Options) { o.Hosts, o.Origins = []string{"lab.test"}, []string{"https://book.test"} })
	k := f.StartKernel("")
	for _, test := range []struct {
		header, value string
		want          int
	}{
		{"Origin", "http://other.test", 403}, {"Origin", "null", 403}, {"Origin", "http://127.0.0.1:1", 403},
		{"Origin", f.Address, 200}, {"Origin", "https://book.test", 200},
		{"Host", "other.test", 403}, {"Host", "localhost.other.test", 403},
		{"Host", "localhost:1", 200}, {"Host", "[::1]:1", 200}, {"Host", "LAB.test:1", 200},
	} {
		api := f.With(test.header, test.value)
		api.Call("GET", "/api/contents", nil, test.want)
		api.Call("GET", "/", nil, test.want)
		if socket, _ := api.Socket(k, ""); (socket != nil) != (test.want == 200) {
			t.Errorf("%v: the WebSocket disagrees", test)
		}
	}
}

func TestOversizedRequestsAreRefused(t *testing.T) {
	f := start(t)
	f.Call("POST", "/api/kernels", object{"name": strings.Repeat("x", 1<<20)}, http.StatusRequestEntityTooLarge)
	k := f.StartKernel("")
	socket, _ := f.Socket(k, "")
	_ = socket.WriteMessage(1, make([]byte, 11<<20)) // the server may hang up first
	if _, _, err := socket.ReadMessage(); err == nil {
		t.Error("the socket stayed open")
	}
	expect(t, "another client", f.Connect(k, "").Execute("print alive").Printed(), "alive\n")
}

func TestPageAndFrameCarryTheirPolicies(t *testing.T) {
	f := start(t)
	for path, want := range map[string]string{
		"/": "script-src 'self';", "/static/dist/frame.html": "sandbox allow-scripts allow-downloads;",
		"/static/dist/editor.js": "sandbox;", "/static/logo.svg": "sandbox;", "/static/notebook.css": "sandbox;",
	} {
		response, err := http.Get(f.Address + path)
		must(t, err)
		response.Body.Close()
		if policy := response.Header.Get("Content-Security-Policy"); response.StatusCode != http.StatusOK || !strings.Contains(policy, want) {
			t.Errorf("%s: got %s with %q", path, response.Status, policy)
		}
	}
}
