package numpy

import (
	"math"
	"strings"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/ndarray/printing"
	"warplab/dsl/object"
)

// printState is what np.set_printoptions has set in a session.
type printState struct {
	options      *printing.Options // nil for the defaults
	formatter    *object.Dict
	plainScalars bool // legacy='1.25': repr(np.int32(1)) is 1
}

func printOptions(t *thread) *printing.Options { return t.State[printState]().bind(t) }

// bind returns a copy of the options whose callbacks run on t.
func (s printState) bind(t *thread) *printing.Options {
	o := printing.Defaults()
	if s.options != nil {
		o = *s.options
	}
	o.Check = func(bytes int) {
		t.Poll()
		t.CheckString(bytes)
	}
	for d := range nd.DType(nd.NumDTypes) {
		o.Custom[d] = nil
		kind := strings.TrimPrefix(strings.TrimRight(d.String(), "0123456789"), "u")
		for _, key := range []string{"all", kind + "_kind", kind} {
			if s.formatter == nil {
				break
			}
			if f := s.formatter.GetStr(key); object.Given(f) {
				o.Custom[d] = func(x nd.Scalar) string { return t.Text(t.Call(f, Scalar{x})) }
			}
		}
	}
	return &o
}

const printParameters = "(precision=None, threshold=None, edgeitems=None, linewidth=None, suppress=None, *, formatter=None, floatmode=None, legacy=None)"

// changed returns the session's state with the arguments of printParameters applied.
func changed(t *thread, a args) printState {
	s := *t.State[printState]()
	s.options, s.formatter = s.bind(t), nil
	o := s.options
	for i, setting := range []*int{&o.Precision, &o.Threshold, &o.EdgeItems, &o.LineWidth} {
		if object.Given(a[i]) {
			n := t.Float(a[i])
			require(n >= 0, "print options cannot be negative")
			*setting = int(math.Min(n, 1<<60))
		}
	}
	o.Precision = min(o.Precision, 1100) // past every digit of a float64
	if object.Given(a[4]) {
		o.Suppress = t.Truth(a[4])
	}
	if object.Given(a[5]) {
		s.formatter = t.Call(object.DictType, a[5]).(*object.Dict)
	}
	if object.Given(a[6]) {
		o.Fixed = choice(t, "floatmode", a[6], "maxprec", "fixed") == "fixed"
	}
	if object.Given(a[7]) {
		s.plainScalars = a[7] != object.False && choice(t, "legacy", a[7], "1.25") != ""
	}
	return s
}

func printFunctions() members {
	return members{
		object.Func("set_printoptions"+printParameters, "Sets how arrays print.", func(t *thread, a args) value {
			*t.State[printState]() = changed(t, a)
			return nil
		}),
		object.Func("printoptions"+printParameters, "Is set_printoptions for the length of a with statement.", func(t *thread, a args) value {
			return &setting[printState]{inside: changed(t, a)}
		}),
		object.Func("array2string(a, max_line_width=None, precision=None, suppress_small=None, separator=' ', prefix='', *, formatter=None, threshold=None, edgeitems=None)",
			"Returns an array's elements as text.", func(t *thread, a args) value {
				s := changed(t, args{a[2], a[7], a[8], a[1], a[3], a[6], nil, nil})
				if s.formatter == nil {
					s.formatter = t.State[printState]().formatter
				}
				return object.Str(s.bind(t).Body(AsArray(t, a[0]), t.Text(a[4]), t.Len(a[5]), 0))
			}),
		object.Func("binary_repr(num, width=None)", "Returns an integer in binary: in two's complement if a width is given.", func(t *thread, a args) value {
			n := t.Index(a[0])
			if !object.Given(a[1]) {
				return object.Str(t.Format(n, "b"))
			}
			width, needed := t.Int(a[1]), object.BigOf(n).BitLen()
			if object.BigOf(n).Sign() < 0 {
				needed = object.BigOf(t.Unary(object.Invert, n)).BitLen() + 1
				n = t.Binary(object.Add, n, t.Binary(object.LShift, object.Int(1), object.Int(width)))
			}
			require(width >= needed, "Insufficient bit width=%d provided for binwidth=%d", width, needed)
			return object.Str(t.Format(n, "0"+t.Str(object.Int(width))+"b"))
		}),
	}
}
