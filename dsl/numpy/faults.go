package numpy

import (
	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

var faultKinds = [...]struct {
	name, text string
	fault      nd.Faults
}{{"divide", "divide by zero", nd.DivideByZero}, {"over", "overflow", nd.Overflow}, {"under", "", 0}, {"invalid", "invalid value", nd.Invalid}}

// faultModes is what np.seterr sets for each of faultKinds. "" is the default.
type faultModes [len(faultKinds)]string

func (m *faultModes) mode(i int) string {
	switch {
	case m[i] != "":
		return m[i]
	case faultKinds[i].fault == 0:
		return "ignore"
	}
	return "warn"
}

func report(t *thread, faults nd.Faults, operation string) {
	if faults == 0 {
		return
	}
	require(faults&nd.NegativePower == 0, "Integers to negative integer powers are not allowed.")
	for i, kind := range faultKinds {
		if faults&kind.fault == 0 {
			continue
		}
		switch t.State[faultModes]().mode(i) {
		case "warn":
			t.Warn(object.RuntimeWarning, "%s encountered in %s", kind.text, operation)
		case "raise":
			panic(object.FloatingPointError.Errorf("%s encountered in %s", kind.text, operation))
		}
	}
}

func faultFunctions() members {
	const parameters = "(all=None, divide=None, over=None, under=None, invalid=None)"
	change := func(t *thread, a args) faultModes {
		modes := *t.State[faultModes]()
		for i := range modes {
			for _, v := range []value{a[0], a[i+1]} {
				if object.Given(v) {
					modes[i] = choice(t, faultKinds[i].name, v, "ignore", "warn", "raise")
				}
			}
		}
		if object.Given(a[3]) && a[3] != object.Str("ignore") {
			panic(unsupported("reporting underflow"))
		}
		return modes
	}
	return members{
		object.Func("seterr"+parameters, "Sets arithmetic faults to 'ignore', 'warn' or 'raise', and returns the old settings.", func(t *thread, a args) value {
			old, modes := object.NewDict(), t.State[faultModes]()
			for i, kind := range faultKinds {
				old.SetStr(kind.name, object.Str(modes.mode(i)))
			}
			*modes = change(t, a)
			return old
		}),
		object.Func("errstate"+parameters, "Is seterr for the length of a with statement.", func(t *thread, a args) value {
			return &setting[faultModes]{inside: change(t, a)}
		}),
	}
}

// A setting is a context manager that replaces the session's state of type T for a while.
type setting[T any] struct{ inside, outside T }

var settingType = object.NewType("numpy.setting", "A setting that lasts for a with statement.")

func (*setting[T]) Type() *object.Type { return settingType }

func (s *setting[T]) Enter(t *thread) value {
	state := t.State[T]()
	s.outside, *state = *state, s.inside
	return object.None
}

func (s *setting[T]) Exit(t *thread, _ *object.Exception) bool {
	*t.State[T]() = s.outside
	return false
}
