package interp

import (
	"fmt"
	"iter"
	"runtime"

	"warplab/dsl/object"
)

// generator is the result of a generator expression, which has next, or of a
// generator function, which has a coroutine.
type generator struct {
	name      string
	next      object.Next
	coroutine *coroutine
}

// coroutine runs a function's body in turns with its caller, on a goroutine unless
// the body is resumable. It has its own thread, since callers come and go between yields.
type coroutine struct {
	routine *routine
	frame   *frame
	thread  object.Thread
	resume  func() (value, bool)
	suspend func(value) bool
	release func() // cancels the cleanup that would stop the goroutine
	sent    value
	// raised is what the pending yield is to raise and, at the end, what the body raised.
	raised            *object.Exception
	running, finished bool

	bookmarks []bookmark // of a resumable body, innermost first
	yielded   value
}

// abandoned unwinds the goroutine of a generator that was garbage collected.
// It is no *object.Exception, so no Python code runs on the way.
type abandoned struct{}

var generatorType = object.NewType("generator", "An iterator that computes each item when it is asked for.")

func init() {
	generatorType.Define(
		object.Method("send(value, /)", "Resumes the generator with value as the result of its yield.",
			func(t *object.Thread, g *generator, a object.Args) value { return g.orStop(g.resume(t, a[0], nil)) }),
		object.Method("throw(exception, /)", "Raises an exception at the generator's yield.",
			func(t *object.Thread, g *generator, a object.Args) value {
				return g.orStop(g.resume(t, nil, toException(t, a[0])))
			}),
		object.Method("close()", "Ends the generator, running its finally clauses.",
			func(t *object.Thread, g *generator, _ object.Args) value {
				t.Catch(object.GeneratorExit, func() {
					if g.resume(t, nil, object.GeneratorExit.With()) != nil {
						panic(object.RuntimeError.Errorf("generator ignored GeneratorExit"))
					}
				})
				return object.None
			}),
	)
}

func newGenerator(r *routine, f *frame) *generator {
	f.generator, f.result = &coroutine{routine: r, frame: f}, object.None
	return &generator{name: r.qualName, coroutine: f.generator}
}

// Type implements object.Value.
func (*generator) Type() *object.Type { return generatorType }

// Repr implements object.Reprer.
func (g *generator) Repr(t *object.Thread) string {
	return fmt.Sprintf("<generator object %s at %#x>", g.name, t.ID(g))
}

// Iterate implements object.Iterable.
func (g *generator) Iterate(*object.Thread) object.Next { return g.Step }

// Step implements object.Stepper.
func (g *generator) Step(t *object.Thread) value { return g.resume(t, object.None, nil) }

// Stop returns the exception that reports the generator's end, with its return value.
func (g *generator) Stop() *object.Exception {
	if result := g.takeResult(); result != object.None {
		return object.StopIteration.With(result)
	}
	return object.StopIteration.With()
}

func (g *generator) takeResult() (result value) {
	if g.coroutine == nil {
		return object.None
	}
	result, g.coroutine.frame.result = g.coroutine.frame.result, object.None
	return result
}

func (g *generator) orStop(item value) value {
	if item == nil {
		panic(g.Stop())
	}
	return item
}

// resume runs up to the next yield and returns its item, or nil at the end.
func (g *generator) resume(t *object.Thread, sent value, thrown *object.Exception) value {
	c := g.coroutine
	switch {
	case c != nil && c.running:
		panic(object.ValueError.Errorf("generator already executing"))
	case thrown != nil && (c == nil || c.resume == nil || c.finished):
		g.coroutine, g.next = nil, func(*object.Thread) value { return nil }
		panic(thrown)
	case c == nil:
		return g.next(t)
	case c.finished:
		return nil
	case c.resume == nil && sent != object.None:
		panic(object.TypeError.Errorf("can't send non-None value to a just-started generator"))
	case c.resume == nil && c.routine.resumable:
		c.resume, c.release = c.proceed, func() {}
	case c.resume == nil:
		var stop func()
		c.resume, stop = iter.Pull(c.run)
		cleanup := runtime.AddCleanup(g, func(stop func()) { stop() }, stop)
		c.release = cleanup.Stop
	}
	item := c.switchTo(t, sent, thrown)
	runtime.KeepAlive(g)
	return item
}

func (c *coroutine) switchTo(t *object.Thread, sent value, thrown *object.Exception) value {
	t.Enter()
	c.thread.Continue(t)
	c.sent, c.raised, c.running = sent, thrown, true
	item, more := c.resume()
	c.running, c.finished = false, !more
	if t.Leave(); more {
		return item
	}
	c.release()
	clear(c.frame.slots)
	if c.raised != nil && c.raised.Matches(object.StopIteration) {
		e := object.RuntimeError.Errorf("generator raised StopIteration")
		e.Cause = c.raised
		panic(e)
	} else if c.raised != nil {
		panic(c.raised)
	}
	return nil
}

func (c *coroutine) begin() {
	c.frame.t, c.thread.Top = &c.thread, &c.frame.Frame
	c.routine.enterDeep(&c.thread)
}

func (c *coroutine) run(suspend func(value) bool) {
	defer func() {
		if r := recover(); r != nil && r != (abandoned{}) {
			panic(r)
		}
	}()
	c.suspend = suspend
	c.raised = c.thread.Try(func() {
		c.begin()
		c.routine.body(c.frame)
	})
}

func (c *coroutine) yield(item value) value {
	if !c.suspend(item) {
		panic(abandoned{})
	}
	if c.raised != nil {
		panic(c.raised)
	}
	return c.sent
}

// yieldFrom passes what is sent or thrown on to source, if that is a generator too.
func (f *frame) yieldFrom(source value) value {
	inner, ok := source.(*generator)
	if !ok {
		for item := range f.t.Each(source) {
			f.generator.yield(item)
		}
		return object.None
	}
	var sent value
	var thrown *object.Exception
	for item := inner.Step(f.t); item != nil; item = inner.resume(f.t, sent, thrown) {
		if !f.generator.suspend(item) {
			panic(abandoned{})
		}
		sent, thrown = f.generator.sent, f.generator.raised
	}
	if thrown != nil && thrown.Matches(object.GeneratorExit) {
		panic(thrown)
	}
	return inner.takeResult()
}
