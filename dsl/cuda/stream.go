package cuda

import (
	"warplab/dsl/lab"
	"warplab/dsl/object"
)

// A launch has finished when it returns, so there is never anything to wait
// for, and all streams are one.

type stream struct{ _ byte } // not empty, so that each has its own identity

type event struct {
	timing, recorded bool
	seconds          float64
}

var (
	streamType = object.NewType("numba.cuda.Stream", "A queue of work. Launches run one after another here, whatever their stream.")
	eventType  = object.NewType("numba.cuda.Event", "A mark on the simulated clock, which only launches advance.")
)

func (*stream) Type() *object.Type { return streamType }
func (*event) Type() *object.Type  { return eventType }

const finished = "Returns at once: every launch has finished by the time it returns."

func nothing[T object.Value](*object.Thread, T, object.Args) object.Value { return nil }

func init() {
	streamType.Define(
		object.Method("synchronize()", finished, nothing[*stream]),
		object.Method("auto_synchronize()", "Returns a context for a with statement, at whose end the stream's work is done.",
			func(_ *object.Thread, s *stream, _ object.Args) object.Value { return &scope{s} }),
	)
	eventType.Define(
		object.Method("record(stream=0)", "Notes the simulated time.", func(t *object.Thread, e *event, _ object.Args) object.Value {
			e.recorded, e.seconds = true, lab.Elapsed(t)
			return nil
		}),
		object.Method("synchronize()", finished, nothing[*event]),
		object.Method("wait(stream=0)", finished, nothing[*event]),
		object.Method("query()", "Returns True: all work before the event is done.",
			func(*object.Thread, *event, object.Args) object.Value { return object.True }),
		object.Method("elapsed_time(evtend)", "Returns the simulated milliseconds from this event to another.",
			func(_ *object.Thread, e *event, a object.Args) object.Value { return elapsed(e, a[0]) }),
	)
}

func elapsed(start, end object.Value) object.Value {
	return object.Float(1000 * (timeOf(end) - timeOf(start)))
}

func timeOf(v object.Value) float64 {
	e, ok := v.(*event)
	switch {
	case !ok:
		panic(object.TypeError.Errorf("elapsed time is measured between events, not %s", object.TypeName(v)))
	case !e.timing:
		panic(object.ValueError.Errorf("this event was made with timing=False"))
	case !e.recorded:
		panic(object.ValueError.Errorf("this event has no time yet: call its record() first"))
	}
	return e.seconds
}

func streamFuncs() []object.Member {
	newStream := func(*object.Thread, object.Args) object.Value { return &stream{} }
	defaultStream := func(t *object.Thread, _ object.Args) object.Value { return t.State[stream]() }
	const alwaysProfiled = "Changes nothing here: every launch returns its profile."
	const isDefault = "Returns the default stream."
	return []object.Member{
		object.Func("synchronize()", finished, func(*object.Thread, object.Args) object.Value { return nil }),
		object.Func("profile_start()", alwaysProfiled, func(*object.Thread, object.Args) object.Value { return nil }),
		object.Func("profile_stop()", alwaysProfiled, func(*object.Thread, object.Args) object.Value { return nil }),
		object.Func("profiling()", alwaysProfiled, func(*object.Thread, object.Args) object.Value { return &scope{object.None} }),
		object.Func("stream()", "Returns a new stream. Launches run one after another here, whatever their stream.", newStream),
		object.Func("default_stream()", isDefault, defaultStream),
		object.Func("legacy_default_stream()", isDefault, defaultStream),
		object.Func("per_thread_default_stream()", isDefault, defaultStream),
		object.Func("event(timing=True)", "Returns an event. Record one before and one after some launches to time them.",
			func(t *object.Thread, a object.Args) object.Value { return &event{timing: t.Truth(a[0])} }),
		object.Func("event_elapsed_time(evtstart, evtend)", "Returns the simulated milliseconds between two recorded events.",
			func(_ *object.Thread, a object.Args) object.Value { return elapsed(a[0], a[1]) }),
	}
}
