package server_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"warplab/kernel/kerneltest"
	"warplab/kernel/limits"
	"warplab/kernel/server"
)

func (f fixture) awaitKernel(path, field, want string) {
	kerneltest.Eventually(f.T, field+" is "+want, func() bool { return fmt.Sprint(f.Call("GET", path, nil, 200)[field]) == want })
}

func TestKernelFromStartToShutdown(t *testing.T) {
	f := start(t)
	expect(t, "default", f.Call("GET", "/api/kernelspecs", nil, 200)["default"], "warplab")
	f.Call("GET", "/kernelspecs/warplab/logo-svg.svg", nil, 200)
	f.Call("POST", "/api/kernels", object{"name": "python3"}, 404)

	k := f.StartKernel("warplab")
	if _, err := time.Parse("2006-01-02T15:04:05.000000Z", f.Call("GET", k, nil, 200)["last_activity"].(string)); err != nil {
		t.Error(err)
	}
	c := f.Connect(k, "session_id=a")
	id := c.Submit("await never")
	c.Await("execute_input")
	f.awaitKernel(k, "execution_state", "busy")
	f.Call("POST", k+"/interrupt", nil, 204)
	expect(t, "interrupted", c.Collect(id).Reply["ename"], "KeyboardInterrupt")

	id = c.Submit("await never")
	c.Await("execute_input")
	f.Call("POST", k+"/restart", nil, 200)
	expect(t, "restarted", c.Collect(id).Reply["ename"], "KernelRestarted")
	expect(t, "count starts again", c.Execute("").Reply["execution_count"], "1")

	watcher := f.Connect(k, "session_id=b")
	f.Call("DELETE", k, nil, 204)
	expect(t, "last word", watcher.Await("status")["execution_state"], "dead")
	f.Call("GET", k, nil, 404)
}

func TestRepliesGoOnlyToTheSender(t *testing.T) {
	f := start(t)
	k := f.StartKernel("")
	asker, listener := f.Connect(k, "session_id=a"), f.Connect(k, "session_id=b")
	asker.Execute("print a")
	listener.Ask("kernel_info_request", nil)
	expect(t, "busy, input, stream and idle", listener.Unread(), "4")
}

func TestReconnectingInMidCellGetsTheRest(t *testing.T) {
	for name, again := range map[string]string{"same session": "session_id=a", "reloaded page": "session_id=b", "no session": ""} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			k := f.StartKernel("")
			first := f.Connect(k, "session_id=a")
			id := first.Submit("print before\nawait " + filepath.Join(f.dir, "gate") + "\nprint after")
			first.Await("stream")
			first.Close()
			f.awaitKernel(k, "connections", "0")
			f.write("gate", "")
			f.awaitKernel(k, "execution_state", "idle")
			e := f.Connect(k, again).Collect(id)
			expect(t, "the rest", e.Printed()+fmt.Sprint(e.Reply["status"]), "after\nok")
		})
	}
}

func TestMessagesLostOnTheWayAreSentAgain(t *testing.T) {
	f := start(t)
	k := f.StartKernel("")
	first := f.Connect(k, "session_id=a&received=0")
	id := first.Submit("print a\ndisplay b")
	first.Collect(id)
	// As if only busy, input and the stream had arrived.
	expect(t, "sent again", f.Connect(k, "session_id=a&received=3").Collect(id).Kinds(), "[display_data status]")
}

func TestBadClientsDisturbNoOther(t *testing.T) {
	f := start(t)
	k := f.StartKernel("")
	stalled, _ := f.Socket(k, "session_id=stalled")
	for _, text := range []string{"", "not JSON", "[]", `{"header":7}`, `{"header":{"msg_type":"execute_request"}}`, "{\n}"} {
		must(t, stalled.WriteMessage(1, []byte(text)))
	}
	c := f.Connect(k, "session_id=a")
	for range 6 { // far more than the stalled client's socket can buffer
		expect(t, "broadcasts", c.Execute(fmt.Sprint("big ", 2<<20)).Kinds(), "[status execute_input display_data status]")
	}
}

func TestIndentedRequestIsUnderstood(t *testing.T) {
	f := start(t)
	socket, _ := f.Socket(f.StartKernel(""), "")
	must(t, socket.WriteMessage(1, []byte(`{"content": {
		"code": "print a,\"content\":b"
	}, "header": {"msg_id": ",\"content\":", "msg_type": "execute_request"}}`)))
	var message struct{ Content struct{ Text string } }
	for message.Content.Text == "" {
		must(t, socket.ReadJSON(&message))
	}
	expect(t, "printed", message.Content.Text, "a,\"content\":b\n")
}

func TestDeadKernelIsExplainedAndReplaced(t *testing.T) {
	f := start(t)
	k := f.StartKernel("")
	c := f.Connect(k, "")
	dying := c.Submit(fmt.Sprint("await ", filepath.Join(f.dir, "gate"), "\nexit ", limits.ExitOutOfMemory))
	queued := c.Submit("print never")
	c.Await("display_data") // the progress bar: by now both requests have arrived
	f.write("gate", "")
	if e := c.Collect(dying); !strings.Contains(e.Failure(), "--memory") || len(e.Of("error")) != 1 {
		t.Errorf("got %q after %v", e.Failure(), e.Kinds())
	}
	expect(t, "queued cell", c.Collect(queued).Reply["status"], "aborted")
	expect(t, "announcement", c.Await("status")["execution_state"], "restarting")
	expect(t, "next cell", c.Execute("print alive").Printed(), "alive\n")
}

func TestOnlyIdleKernelsAreCulled(t *testing.T) {
	f := start(t, func(o *server.Options) { o.Kernels.IdleTimeout = time.Second })
	busy := f.StartKernel("")
	f.Connect(busy, "").Submit("await never")
	idle := f.StartKernel("")
	kerneltest.Eventually(t, "the idle kernel is gone", func() bool {
		status, _, _ := f.Try("GET", idle, nil)
		return status == http.StatusNotFound
	})
	f.Call("GET", busy, nil, 200)
}

func TestKernelsAreLimitedInNumber(t *testing.T) {
	f := start(t, func(o *server.Options) { o.Kernels.MaxKernels = 1 })
	k := f.StartKernel("")
	f.Call("POST", "/api/kernels", nil, http.StatusServiceUnavailable)
	f.Call("DELETE", k, nil, 204)
	f.StartKernel("")
}

func TestSessionKeepsItsKernel(t *testing.T) {
	f := start(t)
	open := func(path string) (session, kernel string) {
		model := f.Call("POST", "/api/sessions", object{"path": path, "kernel": object{"name": "warplab"}}, 201)
		return fmt.Sprint("/api/sessions/", model["id"]), fmt.Sprint("/api/kernels/", model["kernel"].(object)["id"])
	}
	session, first := open("elsewhere/a.ipynb")
	f.Call("PATCH", session, object{"path": "b.ipynb"}, 200)
	_, again := open("b.ipynb")
	expect(t, "after a rename", again, first)
	f.Call("DELETE", session, nil, 204)
	f.Call("GET", first, nil, 404)
	f.Call("GET", session, nil, 404)
	f.Call("POST", "/api/sessions", object{"path": "../a.ipynb"}, 403)
}
