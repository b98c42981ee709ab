package stdlib

import "warplab/dsl/object"

// manager is a context manager made of two Go functions.
type manager struct {
	enter func(t *thread) value
	exit  func(t *thread, raised *object.Exception) bool
}

var managerType = object.NewType("contextlib.ContextManager", "An object for a with statement.")

func (*manager) Type() *class                                    { return managerType }
func (m *manager) Enter(t *thread) value                         { return m.enter(t) }
func (m *manager) Exit(t *thread, raised *object.Exception) bool { return m.exit(t, raised) }

func contextlibModule(*thread) *module {
	passive := func(entered, swallowed value) value {
		return &manager{
			func(*thread) value { return entered },
			func(t *thread, raised *object.Exception) bool {
				return raised != nil && t.IsInstance(raised, swallowed)
			},
		}
	}
	return object.NewModule("contextlib", "Helpers for the with statement.",
		object.Func("suppress(*exceptions)", "Swallows the given exceptions.", func(_ *thread, a args) value { return passive(object.None, a[0]) }),
		object.Func("nullcontext(enter_result=None)", "Does nothing.", func(_ *thread, a args) value { return passive(a[0], tuple{}) }),
		object.Func("contextmanager(function, /)", "Makes a context manager of a generator that yields once.", func(_ *thread, a args) value {
			return &managerFactory{a[0]}
		}),
	)
}

func generatorManager(generator value) value {
	enter := func(t *thread) value {
		if item := t.Iterate(generator)(t); item != nil {
			return item
		}
		panic(object.RuntimeError.Errorf("generator didn't yield"))
	}
	return &manager{enter, func(t *thread, raised *object.Exception) bool {
		method, argument := "send", object.None
		if raised != nil {
			method, argument = "throw", raised
		}
		if !t.Catch(object.StopIteration, func() { t.CallMethod(generator, method, argument) }) {
			panic(object.RuntimeError.Errorf("generator didn't stop"))
		}
		return true
	}}
}

// managerFactory is a function under @contextmanager.
type managerFactory struct{ function value }

func (*managerFactory) Type() *class { return managerType }

func (f *managerFactory) Describe() (signature, doc string) { return object.Describe(f.function) }

func (f *managerFactory) Call(t *thread, positional []value, named []object.Keyword) value {
	return generatorManager(t.CallKw(f.function, positional, named))
}

func (f *managerFactory) Bind(_ *thread, self value, _ *class) value { return bindTo(self, f) }

// bindTo makes a callable act as a method. self is nil if it is read from the class.
func bindTo(self, callable value) value {
	if self == nil {
		return callable
	}
	return &object.BoundMethod{Self: self, Function: callable}
}
