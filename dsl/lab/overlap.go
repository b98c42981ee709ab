package lab

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"

	"warplab/dsl/cell"
	"warplab/dsl/object"
	"warplab/engine"
	"warplab/engine/ir"
	"warplab/engine/profile"
)

// A sweep's points are coroutines: only one runs Python code at a time, and it
// hands over only when it has started a launch. They take turns in a fixed order,
// so neither the core count nor the launches' speed can change a result.
//
// A launch may overlap with other points only if they cannot see its arrays. The
// first point runs alone, and if it launches on an array that was there before
// it, so does every other.

const (
	sweepLabel   = "sweep"
	mostInFlight = 8
	// tracedPoints is how many of the runs that a sweep returns keep their traces, of some megabytes each.
	tracedPoints = 8
	// mostOverlapBytes bounds the arrays of a launch that overlaps. A larger one
	// has enough blocks to keep the cores busy by itself.
	mostOverlapBytes = 16 << 20
)

// relay runs the points of one sweep.
type relay struct {
	owners map[storage]int // by the point that first launched on it, or noPoint
	live   []*point        // the unfinished ones, oldest first
	serial bool            // no more points start while another is live
	cores  chan struct{}   // a token for each launch that is running
}

const noPoint = -1

// point is one call of a sweep's function.
type point struct {
	*relay
	index    int
	settings settings
	output   heldOutput
	resume   func() (struct{}, bool)
	stop     func()
	yield    func(struct{}) bool
}

func runPoints(t *object.Thread, f object.Value, calls [][]object.Keyword) []object.Value {
	r := &relay{owners: map[storage]int{}, cores: make(chan struct{}, min(runtime.GOMAXPROCS(0), mostInFlight, len(calls)))}
	r.claimExisting(t, f, calls)
	s := sessionOf(t)
	outer := *s
	r.serial = outer.point != nil
	ctx, cancel := context.WithCancel(t.Ctx)
	t.Out.Progress(sweepLabel, 0)
	defer func() {
		cancel()
		for _, p := range r.live {
			p.stop()
		}
		*s = outer
		t.Out.Progress(sweepLabel, 1)
	}()

	results, started, finished := make([]object.Value, len(calls)), 0, 0
	elapsed, start := 0.0, outer.settings
	for finished < len(calls) {
		for started < len(calls) && (len(r.live) == 0 || !r.serial && finished > 0 && len(r.live) < mostInFlight) {
			p := r.newPoint(ctx, t, started, start, f, calls[started], &results[started])
			p.output.from, p.output.share = float64(started)/float64(len(calls)), 1/float64(len(calls))
			r.live = append(r.live, p)
			started++
		}
		for _, p := range slices.Clone(r.live) {
			if t.Poll(); r.serial && p != r.live[0] {
				break
			}
			if p.takeTurn(s, t.Out) {
				finished++
				elapsed += p.settings.elapsed - start.elapsed
				t.Out.Progress(sweepLabel, float64(finished)/float64(len(calls)))
			}
		}
	}
	outer.elapsed += elapsed
	return results
}

func (r *relay) newPoint(ctx context.Context, t *object.Thread, index int, s settings, f object.Value, call []object.Keyword, result *object.Value) *point {
	p := &point{relay: r, index: index, settings: s}
	own := t.Fork()
	own.Ctx, own.Out = ctx, &p.output
	p.resume, p.stop = iter.Pull(func(yield func(struct{}) bool) {
		p.yield = yield
		raised := own.Try(func() { *result = own.CallKw(f, nil, call) })
		if run, ok := (*result).(*runValue); ok && index >= tracedPoints {
			run.dropTrace()
		}
		// Results, output and errors come in the order of the points.
		if p.awaitOlder() && raised != nil && ctx.Err() == nil {
			raised.Hint = strings.TrimSpace(raised.Hint + " The sweep was at " + describeCall(own, call) + ".")
			panic(raised)
		}
	})
	return p
}

func describeCall(t *object.Thread, call []object.Keyword) string {
	parts := make([]string, len(call))
	for i, kw := range call {
		parts[i] = fmt.Sprintf("%s=%.60s", kw.Name, t.Repr(kw.Value))
	}
	return strings.Join(parts, ", ")
}

// takeTurn runs the point until it hands over, and reports whether it has finished.
func (p *point) takeTurn(s *session, out cell.Output) (finished bool) {
	if p == p.live[0] {
		p.output.release(out)
	}
	s.point, s.settings = p, p.settings
	_, unfinished := p.resume()
	p.settings = s.settings
	if !unfinished {
		p.live = p.live[1:]
	}
	return !unfinished
}

// awaitOlder hands over until the point is the oldest. It reports false if the sweep has been abandoned.
func (p *point) awaitOlder() bool {
	for p != p.live[0] {
		if !p.yield(struct{}{}) {
			return false
		}
	}
	return true
}

func (p *point) simulate(t *object.Thread, l engine.Launch, m *Memory) (*profile.Run, error) {
	if !p.claim(m) || l.Pick != nil || hasModuleData(l.Program) {
		p.serial = true
	}
	if p.serial || p.index == 0 {
		if !p.awaitOlder() {
			return nil, context.Canceled
		}
		return runWithProgress(t, l)
	}

	var (
		run   *profile.Run
		err   error
		fault any
	)
	l.Workers = max(runtime.GOMAXPROCS(0)/cap(p.cores), 1)
	done := make(chan struct{})
	go func() {
		p.cores <- struct{}{}
		defer func() {
			fault = recover()
			<-p.cores
			close(done)
		}()
		run, err = engine.Run(t.Ctx, l)
	}()
	wanted := p.yield(struct{}{})
	<-done
	if fault != nil {
		panic(fault)
	}
	if !wanted {
		return nil, context.Canceled
	}
	return run, err
}

// hasModuleData reports whether a program uses variables that outlive a launch.
func hasModuleData(p *ir.Program) bool {
	return slices.ContainsFunc(p.Variables, func(v ir.Variable) bool {
		return len(v.Data) > 0 && (v.Space == ir.Global || p.Optimised) // the host can change PTX's constants too
	})
}

// claim reports whether a launch's arrays are the point's own, and small enough.
func (p *point) claim(m *Memory) bool {
	own, bytes := true, 0
	for _, a := range m.arrays() {
		s := storageOf(a)
		if _, known := p.owners[s]; !known {
			p.owners[s] = p.index
		}
		own = own && (len(a.Data) == 0 || p.owners[s] == p.index)
		bytes += len(a.Data)
	}
	return own && bytes <= mostOverlapBytes
}

// claimExisting marks the arrays that the sweep's function can reach before it starts.
func (r *relay) claimExisting(t *object.Thread, f object.Value, calls [][]object.Keyword) {
	seen := map[object.Value]bool{}
	todo := []object.Value{f, t.Globals}
	for _, call := range calls {
		for _, kw := range call {
			todo = append(todo, kw.Value)
		}
	}
	for len(todo) > 0 {
		t.Poll()
		v := object.Unwrap(todo[len(todo)-1])
		todo = todo[:len(todo)-1]
		if a := ArrayOf(v); a != nil {
			r.owners[storageOf(a)] = noPoint
		}
		switch v := v.(type) {
		case object.Tuple:
			todo = append(todo, v...)
		case *object.List, *object.Dict, *object.Instance, *object.Function, *object.BoundMethod, *object.Module:
			if !seen[v] {
				seen[v] = true
				todo = appendContents(todo, v)
			}
		}
	}
}

func appendContents(to []object.Value, v object.Value) []object.Value {
	switch v := v.(type) {
	case *object.List:
		to = append(to, v.Items...)
	case *object.Dict:
		for _, item := range v.All() {
			to = append(to, item)
		}
	case *object.Instance:
		to = append(to, &v.Attrs)
	case *object.BoundMethod:
		to = append(to, v.Self, v.Function)
	case *object.Function:
		to = append(to, v.Defaults...)
		for _, variable := range v.Closure {
			to = append(to, variable.Value)
		}
	case *object.Module:
		for _, name := range v.AttrNames() {
			to = append(to, v.Get(name))
		}
	}
	return to
}

// heldOutput keeps what a point shows until the points before it have finished.
type heldOutput struct {
	to   cell.Output
	held []func(cell.Output)
	// from and share place the point in the sweep's progress.
	from, share float64
}

func (h *heldOutput) release(to cell.Output) {
	for _, show := range h.held {
		show(to)
	}
	h.to, h.held = to, nil
}

func (h *heldOutput) show(f func(cell.Output)) {
	if h.to == nil {
		h.held = append(h.held, f)
	} else {
		f(h.to)
	}
}

func (h *heldOutput) Write(stream cell.Stream, text string) {
	h.show(func(out cell.Output) { out.Write(stream, text) })
}

func (h *heldOutput) Display(value cell.Bundle) { h.show(func(out cell.Output) { out.Display(value) }) }

func (h *heldOutput) Notice(value cell.Bundle, shownInReport bool) {
	h.show(func(out cell.Output) { out.Notice(value, shownInReport) })
}

// Progress moves the sweep's own bar through the oldest point's share of it.
func (h *heldOutput) Progress(_ string, fraction float64) {
	if h.to != nil && fraction < 1 {
		h.to.Progress(sweepLabel, h.from+fraction*h.share)
	}
}
