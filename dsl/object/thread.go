package object

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"warplab/dsl/cell"
)

// Thread is one line of execution. Its methods need the session's interpreter
// lock, which every builtin holds when it is called.
type Thread struct {
	*Runtime
	// Ctx ends when the user interrupts the cell. Long Go calls pass it on, and
	// call Poll when they come back.
	Ctx context.Context
	// Out takes the cell's output. It needs no lock.
	Out cell.Output
	// Top is the innermost Python frame, or nil.
	Top *Frame
	// Handling is the exception that an except clause is handling, or nil.
	Handling *Exception

	attention *atomic.Bool // set when Poll has something to look at
	depth     int          // of Python calls and nested data together
	showing   []Value      // the containers that Repr is inside
	boxes     boxes
	outer     int // the depth at which this thread was forked or resumed
}

// Frame is one active call of Python code.
type Frame struct {
	Location
	Caller *Frame
}

// NewThread returns a thread for one cell. Call stop when the cell is over.
func (r *Runtime) NewThread(ctx context.Context, out cell.Output) (t *Thread, stop func()) {
	t = &Thread{Runtime: r, Ctx: ctx, Out: out, attention: new(atomic.Bool)}
	return t, t.watch()
}

// Fork returns a thread for another goroutine, which uses it through Run. Its
// fields Ctx and Out may be replaced before that.
func (t *Thread) Fork() *Thread {
	fork := &Thread{Top: t.Top}
	fork.Continue(t)
	return fork
}

// Continue makes t run on behalf of caller, as a generator's thread does for
// whichever thread asks it for an item.
func (t *Thread) Continue(caller *Thread) {
	t.Runtime, t.Ctx, t.Out, t.attention, t.outer = caller.Runtime, caller.Ctx, caller.Out, caller.attention, caller.outer+caller.depth
}

// Run takes the interpreter lock, runs f, and returns what it raised. Any other
// panic becomes a SystemError. Call it only without the lock: on a new
// goroutine, or inside Unlocked.
func (t *Thread) Run(f func()) (raised *Exception) {
	t.lock.Lock()
	defer t.lock.Unlock()
	return t.Try(func() {
		defer func() {
			if r := recover(); r != nil {
				panic(asException(r))
			}
		}()
		f()
	})
}

func asException(recovered any) *Exception {
	if e, ok := recovered.(*Exception); ok {
		return e
	}
	e := SystemError.Errorf("internal error: %v", recovered)
	e.Hint = "This is a fault in warplab, not in your code."
	return e
}

// Unlocked releases the interpreter lock while f runs, so that forked threads
// can. f touches Python values only through Run.
func (t *Thread) Unlocked(f func()) {
	t.lock.Unlock()
	defer t.lock.Lock()
	f()
}

// Try runs f and returns the exception that it raised, or nil. To raise it
// again, panic with it.
func (t *Thread) Try(f func()) (raised *Exception) {
	top, depth, showing, handling := t.Top, t.depth, len(t.showing), t.Handling
	finished := false
	defer func() {
		if finished {
			return
		}
		r := recover()
		if raised, _ = r.(*Exception); raised == nil {
			panic(r)
		}
		t.unwind(raised, top)
		t.Top, t.depth, t.showing, t.Handling = top, depth, t.showing[:showing], handling
	}()
	f()
	finished = true
	return nil
}

// unwind records the frames down to top in e. A panic pops no frames, so they
// still stand as they did when e was raised.
func (t *Thread) unwind(e *Exception, top *Frame) {
	if e.Context == nil && t.Handling != nil && !t.Handling.follows(e) {
		e.Context = t.Handling
	}
	for f := t.Top; f != nil; f = f.Caller {
		if f != e.located {
			e.Trace = append(e.Trace, f.Location)
		}
		if f == top {
			break
		}
	}
	e.located = top
}

// follows reports whether earlier is e or among the exceptions that led to it.
func (e *Exception) follows(earlier *Exception) bool {
	for ; e != nil; e = e.Context {
		if e == earlier {
			return true
		}
	}
	return false
}

// Catch runs f and reports whether it raised an exception of the class. Others pass through.
func (t *Thread) Catch(class *Type, f func()) bool {
	raised := t.Try(f)
	if raised != nil && !raised.Matches(class) {
		panic(raised)
	}
	return raised != nil
}

// Check raises err, if it is not nil. An *Exception in its chain is raised as it
// is, a cancelled context as KeyboardInterrupt, and anything else as the class.
func (t *Thread) Check(class *Type, err error) {
	if err == nil {
		return
	}
	if e, ok := errors.AsType[*Exception](err); ok {
		panic(e)
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		panic(KeyboardInterrupt.With())
	}
	panic(class.Errorf("%s", err))
}

// Poll raises KeyboardInterrupt if the cell was interrupted, and MemoryError if
// memory has passed its limit. It costs one load, so every long loop calls it.
func (t *Thread) Poll() {
	if t.attention.Load() {
		t.attend()
	}
}

func (t *Thread) attend() {
	if t.Ctx.Err() != nil {
		panic(KeyboardInterrupt.With())
	}
	t.attention.Store(false)
	t.checkMemory(0)
}

// Enter counts one level of recursion, and Leave ends it. Go code that descends
// into nested data calls them, without defer: Try restores the count.
func (t *Thread) Enter() {
	if t.depth++; t.outer+t.depth > t.Limits.Recursion || t.attention.Load() {
		t.enterSlowly()
	}
}

func (t *Thread) enterSlowly() {
	if t.outer+t.depth > t.Limits.Recursion {
		panic(RecursionError.Errorf("maximum recursion depth exceeded"))
	}
	t.attend()
}

// Leave undoes Enter.
func (t *Thread) Leave() { t.depth-- }

// Print writes to the cell's standard output.
func (t *Thread) Print(text string) { t.Out.Write(cell.Stdout, text) }

// Warn issues a warning of a class such as RuntimeWarning, subject to the
// filters of the warnings module.
func (t *Thread) Warn(class *Type, format string, args ...any) {
	t.Call(t.Import("warnings").Get("warn"), Str(fmt.Sprintf(format, args...)), class)
}
