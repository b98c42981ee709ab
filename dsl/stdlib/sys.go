package stdlib

import (
	"math"

	"warplab/dsl/builtins"
	"warplab/dsl/cell"
	"warplab/dsl/object"
)

// stream is sys.stdout or sys.stderr.
type stream struct {
	class *class
	name  cell.Stream
}

func (s *stream) Type() *class { return s.class }

func sysModule(t *thread) *module {
	c := object.NewType("sys.Stream", "One of the cell's two text outputs.").Define(
		object.Method("write(text, /)", "Writes text, and returns its length.", func(t *thread, s *stream, a args) value {
			t.Out.Write(s.name, t.Text(a[0]))
			return object.Int(t.Len(a[0]))
		}),
		object.Method("flush()", "Does nothing, as output is sent promptly anyway.", func(*thread, *stream, args) value { return nil }),
	)
	m := object.NewModule("sys", "The interpreter's streams and settings.",
		builtins.Exit,
		object.Func("getrecursionlimit()", "Returns limits.recursion.", func(t *thread, _ args) value { return object.Int(t.Limits.Recursion) }),
		object.Func("setrecursionlimit(limit, /)", "Sets limits.recursion, or as near as it can go.", func(t *thread, a args) value {
			t.SetAttr(t.Builtin("limits"), "recursion", object.Int(min(t.Int(a[0]), builtins.MaxRecursion)))
			return nil
		}),
	)
	version := newNamedTuple(t, "version_info", []string{"major", "minor", "micro", "releaselevel", "serial"}, nil)
	floats := newNamedTuple(t, "float_info", []string{"max", "min", "dig", "mant_dig", "epsilon"}, nil)
	m.Set("stdout", &stream{c, cell.Stdout}).Set("stderr", &stream{c, cell.Stderr}).
		Set("argv", object.NewList(str(""))).Set("maxsize", object.Int(math.MaxInt64)).Set("byteorder", str("little")).
		Set("version", str("3.12.0 (warplab's subset)")).
		Set("version_info", t.Call(version, object.Int(3), object.Int(12), object.Int(0), str("final"), object.Int(0))).
		Set("float_info", t.Call(floats, object.Float(math.MaxFloat64), object.Float(0x1p-1022), object.Int(15), object.Int(53), object.Float(0x1p-52)))
	t.State[builtins.Redirection]().Stdout = m.Var("stdout")
	return m
}

func futureModule(*thread) *module {
	m := object.NewModule("__future__", "Features that are always on here.")
	for _, name := range []string{"absolute_import", "annotations", "division", "generator_stop", "print_function", "unicode_literals", "with_statement"} {
		m.Set(name, object.True)
	}
	return m
}

func stringModule(*thread) *module {
	const (
		lower, upper, digits = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
		punctuation, space   = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", " \t\n\r\v\f"
	)
	return object.NewModule("string", "Sets of characters.").
		Set("ascii_lowercase", str(lower)).Set("ascii_uppercase", str(upper)).Set("ascii_letters", str(lower+upper)).
		Set("digits", str(digits)).Set("hexdigits", str(digits+"abcdefABCDEF")).Set("octdigits", str(digits[:8])).
		Set("punctuation", str(punctuation)).Set("whitespace", str(space)).Set("printable", str(digits+lower+upper+punctuation+space))
}
