//go:build integration

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"warplab/kernel"
	"warplab/kernel/browsertest"
	"warplab/kernel/kerneltest"
)

// These benchmarks use the real binary, on loopback. The peer is ipykernel, behind
// Jupyter Server for WebSockets; it is measured in the same run by the same client.
//
//	go test -tags integration -run '^$' -bench . ./cmd/warplab

const defineTranspose = `
@cuda.jit
def transpose(out, src):
    tile = cuda.shared.array((32, 32), float32)
    tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
    x0, y0 = cuda.blockIdx.x * 32, cuda.blockIdx.y * 32
    for j in range(0, 32, 8):
        tile[ty + j, tx] = src[y0 + ty + j, x0 + tx]
    cuda.syncthreads()
    for j in range(0, 32, 8):
        out[x0 + ty + j, y0 + tx] = tile[tx, ty + j]

src = np.arange(256 * 256, dtype=np.float32).reshape(256, 256)
out = np.zeros_like(src)
`

type timings []time.Duration

func (t *timings) time(work func()) {
	start := time.Now()
	work()
	*t = append(*t, time.Since(start))
}

// ms returns the given quantile in milliseconds.
func (t timings) ms(quantile float64) float64 {
	return slices.Sorted(slices.Values(t))[int(quantile*float64(len(t)-1))].Seconds() * 1000
}

func reportMedians(b *testing.B, ours, peers timings) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.ms(0.5), "ms")
	if len(peers) > 0 {
		b.ReportMetric(peers.ms(0.5), "ipykernel-ms")
		b.ReportMetric(peers.ms(0.5)/ours.ms(0.5), "x-faster")
	}
}

// megabytes reads a figure such as "Rss" from Linux's account of a process. It is 0 elsewhere.
func megabytes(pid int, field string) float64 {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
	_, rest, _ := strings.Cut(string(text), "\n"+field+":")
	var kilobytes float64
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes * 1024 / 1e6
}

// cpuMilliseconds is the processor time that a process has had, on Linux.
func cpuMilliseconds(pid int) float64 {
	total := 0.0
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, thread := range threads {
		text, _ := os.ReadFile(thread)
		var nanoseconds float64
		_, _ = fmt.Sscan(string(text), &nanoseconds)
		total += nanoseconds / 1e6
	}
	return total
}

func children(pid int) []int {
	listed, _ := exec.Command("pgrep", "-P", strconv.Itoa(pid)).Output()
	var pids []int
	for field := range strings.FieldsSeq(string(listed)) {
		child, _ := strconv.Atoi(field)
		pids = append(pids, child)
	}
	return pids
}

var ipykernel = []string{"python", "-m", "ipykernel_launcher"}

// startOverZMQ returns once the kernel has run a first cell.
func startOverZMQ(b *testing.B, program []string) (*kerneltest.Client, *kerneltest.Process) {
	f := newFolder(b)
	connection := f.connectionFile()
	process := kerneltest.Start(b, exec.Command(program[0], slices.Concat(program[1:], []string{"-f", f.join("kernel.json")})...))
	c := kerneltest.DialZMQ(b, connection)
	c.Execute("1")
	return c, process
}

func startOverWebSocket(api kerneltest.API, name string) (*kerneltest.Client, string) {
	path := api.StartKernel(name)
	c := api.Connect(path, "session_id=bench")
	c.Execute("1")
	return c, path
}

func servers(b *testing.B, binary string) (ours, jupyter kerneltest.API) {
	ours = kerneltest.API{T: b, Token: browsertest.Token, Address: browsertest.Serve(b, binary, b.TempDir())}
	jupyter = kerneltest.API{T: b, Token: browsertest.Token, Address: browsertest.BareLab(b, b.TempDir(), "--ZMQChannelsWebsocketConnection.limit_rate=False")}
	return ours, jupyter
}

// BenchmarkStart times a new kernel from nothing to the end of its first cell.
func BenchmarkStart(b *testing.B) {
	browsertest.Isolate(b)
	binary := browsertest.Build(b)
	b.Run("ZeroMQ", func(b *testing.B) {
		var times [2]timings
		var idle [2]float64
		for b.Loop() {
			for i, program := range [][]string{{binary, "kernel"}, ipykernel} {
				var c *kerneltest.Client
				var process *kerneltest.Process
				times[i].time(func() { c, process = startOverZMQ(b, program) })
				idle[i] = megabytes(process.Pid, "Rss")
				c.Close()
				process.Stop()
			}
		}
		reportMedians(b, times[0], times[1])
		b.ReportMetric(idle[0], "idle-MB")
		b.ReportMetric(idle[1], "ipykernel-idle-MB")
	})
	b.Run("WebSocket", func(b *testing.B) {
		ours, jupyter := servers(b, binary)
		var times [2]timings
		for b.Loop() {
			for i, api := range []kerneltest.API{ours, jupyter} {
				var path string
				times[i].time(func() { _, path = startOverWebSocket(api, []string{kernel.Name, "python3"}[i]) })
				api.Call("DELETE", path, nil, 204)
			}
		}
		reportMedians(b, times[0], times[1])
	})
}

// BenchmarkRoundTrip times a cell from its request to its reply and idle status.
func BenchmarkRoundTrip(b *testing.B) {
	browsertest.Isolate(b)
	binary := browsertest.Build(b)
	b.Run("ZeroMQ", func(b *testing.B) {
		ours, _ := startOverZMQ(b, []string{binary, "kernel"})
		peer, _ := startOverZMQ(b, ipykernel)
		roundTrips(b, ours, peer)
	})
	b.Run("WebSocket", func(b *testing.B) {
		server, jupyter := servers(b, binary)
		ours, _ := startOverWebSocket(server, kernel.Name)
		peer, _ := startOverWebSocket(jupyter, "python3")
		roundTrips(b, ours, peer)
	})
}

func roundTrips(b *testing.B, ours, peer *kerneltest.Client) {
	ours.Execute(defineTranspose)
	for _, cell := range []struct {
		name, code string
		hasPeer    bool
	}{
		{"expression", "1 + 1", true},
		{"50000_prints", "for i in range(50000): print(i)", true},
		{"one_block", "run = transpose[1, (32, 8)](out, src)", false},
		{"one_block_with_report", "transpose[1, (32, 8)](out, src)", false},
	} {
		b.Run(cell.name, func(b *testing.B) {
			var ourTimes, peerTimes timings
			for b.Loop() {
				var done kerneltest.Exchange
				ourTimes.time(func() { done = ours.Execute(cell.code) })
				if done.Failure() != "" {
					b.Fatal(done.Failure())
				}
				if cell.hasPeer {
					peerTimes.time(func() { peer.Execute(cell.code) })
				}
			}
			reportMedians(b, ourTimes, peerTimes)
		})
	}
}

// BenchmarkInterrupt times from an interrupt request to the end of the cell.
func BenchmarkInterrupt(b *testing.B) {
	c, _ := startOverZMQ(b, []string{browsertest.Build(b), "kernel"})
	for name, code := range map[string]string{"loop": "while True: pass", "launch": endlessLaunch} {
		b.Run(name, func(b *testing.B) {
			var times timings
			for b.Loop() {
				id := c.Send(kernel.Shell, "execute_request", kernel.Content{"code": code, "stop_on_error": false})
				time.Sleep(100 * time.Millisecond)
				times.time(func() {
					interrupt := c.Send(kernel.Control, "interrupt_request", nil)
					contains(b, c.Collect(id).Failure(), "KeyboardInterrupt")
					c.Collect(interrupt)
				})
			}
			reportMedians(b, times, nil)
			b.ReportMetric(times.ms(1), "worst-ms")
		})
	}
}

// BenchmarkClass has 100 kernels on one `warplab serve` run a lab cell at the same
// moment: a 256 x 256 transpose with its report. It fails if a message is lost.
func BenchmarkClass(b *testing.B) {
	const students = 100
	const labCell = defineTranspose + "run = transpose[(8, 8), (32, 8)](out, src)\nprint(%d, (out == src.T).all())\nrun"
	address, server := kerneltest.Serve(b, exec.Command(browsertest.Build(b), "serve", b.TempDir(), "--port=0", "--token=secret"))
	api := kerneltest.API{T: b, Address: address, Token: "secret"}
	clients := make([]*kerneltest.Client, students)
	for i := range clients {
		clients[i], _ = startOverWebSocket(api, kernel.Name)
	}
	perKernel := func(measure func(pid int) float64) float64 {
		total := 0.0
		for _, pid := range children(server.Pid) {
			total += measure(pid)
		}
		return total / students
	}
	// Pss counts the binary's shared pages once over all processes.
	memory := func(pid int) float64 { return megabytes(pid, "Pss") }
	idleMemory, startCPU := perKernel(memory), perKernel(cpuMilliseconds)
	each := make([]timings, students)
	run := func(i int) {
		var done kerneltest.Exchange
		each[i].time(func() { done = clients[i].Execute(fmt.Sprintf(labCell, i)) })
		kinds := slices.DeleteFunc(done.Kinds(), func(kind string) bool { return strings.HasSuffix(kind, "display_data") }) // progress bars
		if got, want := fmt.Sprint(kinds, done.Printed()), fmt.Sprintf("[status execute_input stream execute_result status]%d True\n", i); got != want {
			b.Errorf("got %q %s, want %q", got, done.Failure(), want)
		}
	}
	b.ResetTimer()
	for range b.N {
		var class sync.WaitGroup
		for i := range students {
			class.Go(func() { run(i) })
		}
		class.Wait()
	}
	b.StopTimer()
	all := slices.Concat(each...)
	b.ReportMetric(all.ms(0.5), "median-ms")
	b.ReportMetric(all.ms(1), "worst-ms")
	b.ReportMetric((perKernel(cpuMilliseconds)-startCPU)/float64(b.N), "CPU-ms/cell")
	b.ReportMetric(idleMemory, "idle-MB/kernel")
	b.ReportMetric(perKernel(memory), "used-MB/kernel")
	b.ReportMetric(megabytes(server.Pid, "Rss"), "server-MB")
	run(0)
	b.ReportMetric(each[0][len(each[0])-1:].ms(1), "alone-ms")
}
