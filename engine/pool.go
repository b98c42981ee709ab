package engine

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// pool spreads short bursts of tasks over goroutines. The caller works too, and
// never waits for a helper that has not begun, so a small burst costs next to
// nothing. Each worker starts on its own share, which keeps an SM's registers in
// one processor's cache, and then takes from the others.
type pool struct {
	workers int
	current atomic.Pointer[burst]
	wake    chan struct{}
	failure atomic.Pointer[string]
}

type burst struct {
	task   func(worker, i int)
	shares []share
	left   atomic.Int64
	done   chan struct{}
}

type share struct {
	next atomic.Int64
	end  int64
	_    [48]byte // a cache line each
}

// spins is how often a goroutine looks before it sleeps: about as long as waking
// it would take. It does not yield in between, since it would then come back on
// another processor, with a cold cache.
const spins = 60_000

// timeParallel, if a benchmark sets it, brackets the work that can be shared out.
var timeParallel func() (stop func())

func newPool(workers int) *pool {
	p := &pool{workers: workers, wake: make(chan struct{}, workers-1)}
	for worker := 1; worker < workers; worker++ {
		go p.help(worker)
	}
	return p
}

func (p *pool) close() { close(p.wake) }

func (p *pool) help(worker int) {
	var done *burst
	for range p.wake {
		for looks := 0; looks < spins; looks++ {
			if b := p.current.Load(); b != done {
				p.work(b, worker)
				done, looks = b, 0
			}
		}
	}
}

// each runs task for 0 up to n, on one goroutine unless parallel is set.
func (p *pool) each(n int, parallel bool, task func(worker, i int)) {
	if parallel && timeParallel != nil {
		defer timeParallel()()
	}
	if !parallel || p.workers == 1 || n < 2 {
		for i := range n {
			task(0, i)
		}
		return
	}
	b := &burst{task: task, shares: make([]share, p.workers), done: make(chan struct{})}
	b.left.Store(int64(n))
	for i := range b.shares {
		b.shares[i].next.Store(int64(i * n / p.workers))
		b.shares[i].end = int64((i + 1) * n / p.workers)
	}
	p.current.Store(b)
	for len(p.wake) < cap(p.wake) {
		p.wake <- struct{}{}
	}
	p.work(b, 0)
	for looks := 0; b.left.Load() > 0; looks++ {
		if looks == spins {
			<-b.done
		}
	}
	if failure := p.failure.Load(); failure != nil {
		panic(*failure)
	}
}

func (p *pool) work(b *burst, worker int) {
	for k := range b.shares {
		s := &b.shares[(worker+k)%len(b.shares)]
		for i := s.next.Add(1) - 1; i < s.end; i = s.next.Add(1) - 1 {
			p.try(b, worker, int(i))
		}
	}
}

// try hands a task's panic to the caller of each, where it can be recovered.
func (p *pool) try(b *burst, worker, i int) {
	defer func() {
		if r := recover(); r != nil {
			p.failure.Store(new(fmt.Sprintf("%v\n%s", r, debug.Stack())))
		}
		if b.left.Add(-1) == 0 {
			close(b.done)
		}
	}()
	b.task(worker, i)
}
