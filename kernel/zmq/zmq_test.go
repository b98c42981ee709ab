package zmq_test

import (
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"

	"warplab/kernel"
	"warplab/kernel/kerneltest"
	"warplab/kernel/output"
	"warplab/kernel/zmq"
)

func start(t *testing.T) zmq.Connection {
	connection := kerneltest.NewConnection(t)
	server, err := zmq.Listen(connection, output.Runner{Evaluator: kerneltest.Fake{}})
	if err != nil {
		t.Fatal(err)
	}
	go server.Run(t.Context())
	return connection
}

func dial(t *testing.T, port int) net.Conn {
	conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	if err := conn.SetDeadline(time.Now().Add(kerneltest.Patience)); err != nil {
		t.Fatal(err)
	}
	return conn
}

// open shakes hands, and then reads only when told to.
func open(t *testing.T, port int, kind zmq4.SocketType) *zmq4.Conn {
	conn, err := zmq4.Open(dial(t, port), null.Security(), kind, nil, false, nil)
	if err != nil {
		t.Fatal(err)
	}
	return conn
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func stillWorks(t *testing.T, c *kerneltest.Client) {
	t.Helper()
	if got := c.Execute("print alive").Printed(); got != "alive\n" {
		t.Errorf("got %q", got)
	}
}

func TestNoBroadcastIsLostAfterTheWelcome(t *testing.T) {
	connection := start(t)
	for range 30 {
		c := kerneltest.DialZMQ(t, connection)
		if got := fmt.Sprint(c.Execute("print a").Kinds()); got != "[status execute_input stream status]" {
			t.Fatal(got)
		}
		c.Close()
	}
}

func TestBroadcastsReachAllAndRepliesOnlyTheSender(t *testing.T) {
	connection := start(t)
	asker, listener := kerneltest.DialZMQ(t, connection), kerneltest.DialZMQ(t, connection)
	asker.Execute("print a")
	listener.Ask("kernel_info_request", nil)
	// The welcome, then busy, input, stream and idle.
	if listener.Await("stream")["text"] != "a\n" || listener.Unread() != 5 {
		t.Errorf("the listener has %d messages", listener.Unread())
	}
}

func TestShutdownIsAnswered(t *testing.T) {
	c := kerneltest.DialZMQ(t, start(t))
	if reply := c.Collect(c.Send(kernel.Control, "shutdown_request", nil)).Reply; reply["status"] != "ok" {
		t.Error(reply)
	}
}

func TestHeartbeatEchoes(t *testing.T) {
	socket := kerneltest.Dial(t, zmq4.NewReq, start(t).HeartbeatPort)
	must(t, socket.Send(zmq4.NewMsgString("ping")))
	if echo, err := socket.Recv(); err != nil || string(echo.Bytes()) != "ping" {
		t.Error(echo, err)
	}
}

func TestSilentConnectionsBlockNobody(t *testing.T) {
	connection := start(t)
	for _, port := range []int{connection.ShellPort, connection.ControlPort, connection.IOPubPort} {
		dial(t, port)
	}
	stillWorks(t, kerneltest.DialZMQ(t, connection))
}

func TestStalledSubscriberIsDroppedAndBlocksNobody(t *testing.T) {
	connection := start(t)
	stalled := open(t, connection.IOPubPort, zmq4.Sub)
	must(t, stalled.SendMsg(zmq4.NewMsg([]byte{1})))
	c := kerneltest.DialZMQ(t, connection)
	for range 12 {
		if got := c.Execute(fmt.Sprint("big ", 8<<20)).Kinds(); len(got) != 4 {
			t.Fatal(got)
		}
	}
	for received := 0; ; received++ {
		if _, err := stalled.RecvMsg(); err != nil {
			break
		}
		if received > 40 {
			t.Fatal("the kernel kept everything for a client that did not read")
		}
	}
}

func TestBadMessagesAreIgnored(t *testing.T) {
	connection := start(t)
	shell := open(t, connection.ShellPort, zmq4.Dealer)
	request := func(key, id, content string) zmq4.Msg {
		return kerneltest.Signed(key, []byte(`{"msg_id":"`+id+`","msg_type":"execute_request"}`), []byte("{}"), []byte("{}"), []byte(content))
	}
	must(t, shell.SendCmd(zmq4.CmdPing, []byte{0, 0}))
	if pong, err := shell.RecvCmd(); err != nil || pong.Name != zmq4.CmdPong {
		t.Fatal(pong, err)
	}
	for _, message := range []zmq4.Msg{
		request("wrong key", "unsigned", `{"code":"print no"}`),
		request(connection.Key, `broken"`, `{"code":"print no"}`),
		zmq4.NewMsgFromString([]string{"<IDS|MSG>", "", "{}"}),
		zmq4.NewMsgString(""),
		request(connection.Key, "cut", `{"code":`),
		request(connection.Key, "good", `{"code":"print yes"}`),
	} {
		must(t, shell.SendMsg(message))
	}
	for _, want := range []string{`"ename":"BadRequest"`, `"execution_count":1`} {
		if reply, err := shell.RecvMsg(); err != nil || !strings.Contains(string(reply.Bytes()), want) {
			t.Errorf("got %s %v, want %s", reply.Bytes(), err, want)
		}
	}
}

func TestMalformedFramesEndOnlyTheirOwnConnection(t *testing.T) {
	connection := start(t)
	c := kerneltest.DialZMQ(t, connection)
	greeting := "\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL" + strings.Repeat("\x00", 48)
	ready := greeting + "\x04\x1c\x05READY\x0bSocket-Type\x00\x00\x00\x06DEALER"
	for name, text := range map[string]string{
		"not ZeroMQ":               strings.Repeat("GET / HTTP/1.1\r\n", 4),
		"metadata past its end":    greeting + "\x04\x08\x05READY\xffx",
		"a terabyte in handshake":  greeting + "\x06\x00\x00\x01\x00\x00\x00\x00\x00",
		"a terabyte in a message":  ready + "\x02\x00\x00\x01\x00\x00\x00\x00\x00",
		"frames that never finish": ready + strings.Repeat("\x01\x00", 1000),
	} {
		conn := dial(t, connection.ShellPort)
		_, err := io.WriteString(conn, text)
		must(t, err)
		if _, err := io.ReadAll(conn); err != nil && strings.Contains(err.Error(), "timeout") {
			t.Errorf("%s: the connection stayed open", name)
		}
		stillWorks(t, c)
	}
}
