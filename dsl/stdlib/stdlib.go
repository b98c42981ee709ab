// Package stdlib holds the modules of Python's standard library that cells can
// import, one to a file. None of them reaches a shell or the network.
package stdlib

import "warplab/dsl/object"

type (
	value  = object.Value
	thread = object.Thread
	args   = object.Args
	member = object.Member
	module = object.Module
	class  = object.Type
	str    = object.Str
	tuple  = object.Tuple
	list   = object.List
	dict   = object.Dict
)

// Register makes the modules importable.
func Register(r *object.Runtime) {
	for name, build := range map[string]func(*thread) *module{
		"__future__": futureModule, "abc": abcModule, "bisect": bisectModule, "collections": collectionsModule,
		"collections.abc": containerHintsModule, "contextlib": contextlibModule, "copy": copyModule,
		"dataclasses": dataclassesModule, "functools": functoolsModule, "heapq": heapqModule, "itertools": itertoolsModule,
		"json": jsonModule, "math": mathModule, "operator": operatorModule, "random": randomModule,
		"statistics": statisticsModule, "string": stringModule, "sys": sysModule, "time": timeModule,
		"timeit": timeitModule, "typing": typingModule, "warnings": warningsModule,
	} {
		r.RegisterModule(name, build)
	}
}

func orElse(v, fallback value) value {
	if v == nil {
		return fallback
	}
	return v
}

// openClass returns a class whose instances are *object.Instance values, and which users may derive from.
func openClass(name, doc string, base ...*class) *class {
	c := object.NewType(name, doc, base...)
	c.Dynamic = true
	return c
}

// forward calls f with the *args and **kwargs of a builtin.
func forward(t *thread, f, positional, named value) value {
	return t.CallKw(f, positional.(tuple), named.(*dict).Keywords())
}

// decorator returns a function of one argument, for use after "@".
func decorator(apply func(t *thread, target value) value) value {
	return object.Func("decorate(target, /)", "Applies the decorator.", func(t *thread, a args) value { return apply(t, a[0]) })
}
