package builtins

import (
	"strings"

	"warplab/dsl/object"
)

var inputOutput = []member{
	object.Func(`print(*values, sep=' ', end='\n', file=None, flush=False)`, "Writes the values as text.", printValues),
	object.Func("display(*values)", "Shows values as the end of a cell would: as tables or charts where they have such a form.",
		func(t *thread, a args) value {
			for _, v := range a[0].(object.Tuple) {
				t.Out.Display(t.Bundle(v))
			}
			return nil
		}),
	object.Func("help(object=..., /)", "Describes a function, class, module or value. In a notebook, name? does the same.",
		func(t *thread, a args) value {
			if a[0] == nil {
				t.Print(overview(t))
			} else {
				t.Print(Help(t, a[0]))
			}
			return nil
		}),
	Exit,
	object.Func("open(file, mode='r', buffering=-1, encoding=None, errors=None, newline=None)",
		"Opens a UTF-8 text file for reading ('r'), writing ('w'), creating ('x') or appending ('a').", openFile),
}

// Exit is exit and sys.exit.
var Exit = object.Func("exit(status=None, /)", "Ends the cell or script, as a failure unless the status is 0 or None.", func(_ *thread, a args) value {
	if a[0] == object.None {
		panic(object.SystemExit.With())
	}
	panic(object.SystemExit.With(a[0]))
})

func printValues(t *thread, a args) value {
	text := func(v value, name, fallback string) string {
		if v == object.None {
			return fallback
		} else if !t.IsInstance(v, object.StrType) {
			panic(object.TypeError.Errorf("%s must be None or a string, not %s", name, object.TypeName(v)))
		}
		return t.Text(v)
	}
	separator, end := text(a[1], "sep", " "), text(a[2], "end", "\n")
	var b strings.Builder
	for i, v := range a[0].(object.Tuple) {
		if i > 0 {
			t.Write(&b, separator)
		}
		t.Write(&b, t.Str(v))
	}
	t.Write(&b, end)
	if file := destination(t, a[3]); file != nil {
		t.CallMethod(file, "write", str(b.String()))
	} else {
		t.Print(b.String())
	}
	return nil
}

// Redirection holds the variable sys.stdout, once sys has been imported.
type Redirection struct{ Stdout *object.Var }

func destination(t *thread, file value) value {
	if file != object.None {
		return file
	}
	if stdout := t.State[Redirection]().Stdout; stdout != nil {
		return stdout.Value
	}
	return nil
}
