package kernel_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warplab/kernel"
	"warplab/kernel/kerneltest"
	"warplab/kernel/output"
)

// start runs a kernel with no transport. done is closed when it stops.
func start(t *testing.T) (c *kerneltest.Client, done chan struct{}) {
	var k *kernel.Kernel
	c = kerneltest.NewClient(t, func(m kernel.Message) { k.Submit(m, c.Deliver) })
	k = kernel.New(output.Runner{Evaluator: kerneltest.Fake{}}, c.Deliver)
	done = make(chan struct{})
	go func() {
		k.Run(t.Context())
		close(done)
	}()
	return c, done
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s: got %v, want %s", what, got, want)
	}
}

func TestCellIsBracketedByBusyAndIdle(t *testing.T) {
	c, _ := start(t)
	e := c.Execute("print a\ndisplay b\neprint c\nresult d")
	expect(t, "broadcasts", e.Kinds(), "[status execute_input stream display_data stream execute_result status]")
	expect(t, "states", e.Of("status"), "[map[execution_state:busy] map[execution_state:idle]]")
	expect(t, "result", e.Of("execute_result")[0], "map[data:map[text/plain:d] execution_count:1 metadata:map[]]")
	expect(t, "count", c.Execute("").Reply["execution_count"], "2")
}

func TestSilentCellShowsNothingAndIsNotCounted(t *testing.T) {
	c, _ := start(t)
	e := c.Collect(c.Send(kernel.Shell, "execute_request", kernel.Content{
		"code": "print a\nresult b", "silent": true, "user_expressions": map[string]string{"good": "result 1", "bad": "fail no"},
	}))
	expect(t, "broadcasts", e.Kinds(), "[status status]")
	expect(t, "count", e.Reply["execution_count"], "0")
	values := e.Reply["user_expressions"].(map[string]any)
	expect(t, "good", values["good"], "map[data:map[text/plain:1] metadata:map[] status:ok]")
	expect(t, "bad", values["bad"].(map[string]any)["ename"], "ValueError")
}

func TestHelpGoesToThePager(t *testing.T) {
	c, _ := start(t)
	e := c.Execute("GPU?")
	expect(t, "payload", e.Reply["payload"], "[map[data:map[text/plain:help on GPU?] source:page start:0]]")
	expect(t, "results", e.Of("execute_result"), "[]")
	expect(t, "a comment is no query", len(c.Execute("result 1 # why?").Of("execute_result")), "1")
}

func TestFailureAbortsOnlyTheCellsAlreadySent(t *testing.T) {
	c, _ := start(t)
	gate := filepath.Join(t.TempDir(), "gate")
	failing, skipped := c.Submit("await "+gate+"\nfail first"), c.Submit("print never")
	info := c.Send(kernel.Shell, "kernel_info_request", nil)
	if err := os.WriteFile(gate, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	expect(t, "traceback", c.Collect(failing).Of("error")[0]["traceback"], "[Cell In[1] ValueError: first]")
	expect(t, "queued cell", c.Collect(skipped).Reply, "map[status:aborted]")
	expect(t, "queued question", c.Collect(info).Reply["status"], "ok")
	expect(t, "later cell", c.Execute("print yes").Printed(), "yes\n")
}

func TestStopOnErrorCanBeTurnedOff(t *testing.T) {
	c, _ := start(t)
	c.Send(kernel.Shell, "execute_request", kernel.Content{"code": "fail first", "stop_on_error": false})
	expect(t, "next cell", c.Execute("print yes").Printed(), "yes\n")
}

func TestInterruptStopsACellThatShowsItsProgress(t *testing.T) {
	c, _ := start(t)
	id := c.Submit("print started\nawait never")
	expect(t, "text arrives in mid-cell", c.Await("stream")["text"], "started\n")
	bar := c.Await("display_data")
	expect(t, "bar", bar["data"], "map[text/plain:waiting [###############...............] 50%]")
	expect(t, "reply", c.Collect(c.Send(kernel.Control, "interrupt_request", nil)).Reply["status"], "ok")
	e := c.Collect(id)
	expect(t, "failure", e.Reply["ename"], "KeyboardInterrupt")
	updates := e.Of("update_display_data")
	expect(t, "bar is emptied", updates[len(updates)-1], fmt.Sprintf("map[data:map[] metadata:map[] transient:%v]", bar["transient"]))

	c.Collect(c.Send(kernel.Control, "interrupt_request", nil))
	expect(t, "an interrupt while idle is forgotten", c.Execute("await .").Failure(), "")
}

func TestShutdownStopsARunningCell(t *testing.T) {
	c, done := start(t)
	c.Submit("await never")
	c.Await("execute_input")
	reply := c.Collect(c.Send(kernel.Control, "shutdown_request", kernel.Content{"restart": true})).Reply
	expect(t, "reply", reply, "map[restart:true status:ok]")
	<-done
}

func TestBadRequestsAndPanicsGetErrors(t *testing.T) {
	c, _ := start(t)
	expect(t, "panic in a cell", c.Execute("panic oops").Failure(), "InternalError: oops")
	for kind, content := range map[string]kernel.Content{
		"execute_request": {"code": 7},
		"inspect_request": {"code": "panic"},
		"history_request": {"hist_access_type": "sideways"},
		"debug_request":   {},
	} {
		expect(t, kind, c.Ask(kind, content)["ename"], "BadRequest")
	}
	expect(t, "next cell", c.Execute("print alive").Printed(), "alive\n")
}

func TestQuestionsAboutCode(t *testing.T) {
	c, _ := start(t)
	expect(t, "cursor in code points", c.Ask("complete_request", kernel.Content{"code": "😀银x", "cursor_pos": 2})["matches"], "[😀银😀银]")
	expect(t, "cursor past the end", c.Ask("complete_request", kernel.Content{"code": "a", "cursor_pos": 99})["cursor_end"], "1")
	expect(t, "inspect", c.Ask("inspect_request", kernel.Content{"code": "a"}), "map[data:map[] found:false metadata:map[] status:ok]")
	expect(t, "is_complete", c.Ask("is_complete_request", kernel.Content{"code": "if a:"}), "map[indent:     status:incomplete]")
}

func TestHistory(t *testing.T) {
	c, _ := start(t)
	for _, code := range []string{"result a", "print b", "result a", "result c.d"} {
		c.Execute(code)
	}
	for _, test := range []struct {
		ask  kernel.Content
		want string
	}{
		{kernel.Content{"hist_access_type": "tail", "n": 1, "output": true}, "[[1 4 [result c.d c.d]]]"},
		{kernel.Content{"hist_access_type": "range", "start": 2, "stop": 4}, "[[1 2 print b] [1 3 result a]]"},
		{kernel.Content{"hist_access_type": "range", "session": -1}, "[]"},
		{kernel.Content{"hist_access_type": "search", "pattern": "res* ?", "unique": true}, "[[1 3 result a]]"},
		{kernel.Content{"hist_access_type": "search", "pattern": "*.*"}, "[[1 4 result c.d]]"},
	} {
		expect(t, fmt.Sprint(test.ask), c.Ask("history_request", test.ask)["history"], test.want)
	}
}

func TestManyPrintsBecomeFewMessages(t *testing.T) {
	c, _ := start(t)
	e := c.Execute("count 100000")
	lines := strings.Fields(e.Printed())
	if len(lines) != 100000 || slices.Index(lines, "99999") != 99999 {
		t.Errorf("got %d lines", len(lines))
	}
	// JupyterLab drops output beyond 1,000 messages a second.
	if len(e.Broadcasts) > 1000 {
		t.Errorf("got %d messages", len(e.Broadcasts))
	}
}
