package stdlib

import (
	"time"

	"warplab/dsl/object"
)

func timeModule(*thread) *module {
	m := object.NewModule("time", "The host's clocks. They measure the simulator; a run's cycles measure the GPU.",
		object.Func("sleep(seconds, /)", "Waits.", sleep))
	start := time.Now()
	elapsed := func() int64 { return int64(time.Since(start)) }
	for _, clock := range []struct {
		name, what string
		read       func() int64
	}{
		{"time", "since 1970", func() int64 { return time.Now().UnixNano() }},
		{"perf_counter", "since some fixed moment", elapsed},
		{"monotonic", "since some fixed moment", elapsed},
	} {
		m.Define(
			object.Func(clock.name+"()", "Returns the seconds "+clock.what+".", func(*thread, args) value { return object.Float(float64(clock.read()) / 1e9) }),
			object.Func(clock.name+"_ns()", "Returns the nanoseconds "+clock.what+".", func(*thread, args) value { return object.Int(clock.read()) }),
		)
	}
	return m
}

func sleep(t *thread, a args) value {
	seconds := t.Float(a[0])
	if !(seconds >= 0) {
		panic(object.ValueError.Errorf("sleep length must be non-negative"))
	}
	t.Unlocked(func() {
		select {
		case <-time.After(time.Duration(min(seconds, 1e9) * float64(time.Second))):
		case <-t.Ctx.Done():
		}
	})
	t.Check(object.KeyboardInterrupt, t.Ctx.Err())
	return nil
}

func timeitModule(t *thread) *module {
	measure := func(t *thread, function, number value) value {
		if !object.IsCallable(function) {
			panic(object.NotImplementedError.Errorf("timeit takes a function here, not a string: write lambda: ..."))
		}
		start := time.Now()
		for range t.Int(number) {
			t.Poll()
			t.Call(function)
		}
		return object.Float(time.Since(start).Seconds())
	}
	return object.NewModule("timeit", "Times functions on the host's clock.",
		object.Func("timeit(stmt, *, number=1000000)", "Returns the seconds that so many calls of a function take.",
			func(t *thread, a args) value { return measure(t, a[0], a[1]) }),
		object.Func("repeat(stmt, *, repeat=5, number=1000000)", "Returns several results of timeit.", func(t *thread, a args) value {
			times := &list{}
			for range t.Int(a[1]) {
				t.Poll()
				times.Append(t, measure(t, a[0], a[2]))
			}
			return times
		}),
	).Set("default_timer", t.Import("time").Get("perf_counter"))
}
