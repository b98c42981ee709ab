package lab

import (
	"cmp"
	"errors"
	"strings"

	"warplab/dsl/object"
	"warplab/engine/ir"
)

// Check raises err, unless it is nil. An *ir.Error becomes the class of its
// kind, with the kernel's line in the traceback under the function's name.
func Check(t *object.Thread, err error, function string) {
	if e := exceptionOf(err, function); e != nil {
		panic(e)
	}
	t.Check(object.RuntimeError, err)
}

// exceptionOf gives nil for any error but an *ir.Error.
func exceptionOf(err error, function string) *object.Exception {
	failure, ok := errors.AsType[*ir.Error](err)
	if !ok {
		return nil
	}
	class, described := exceptionNamed(string(failure.Kind)), *failure
	// A failed assert or a raise in a kernel names its own class.
	if name, message, found := strings.Cut(failure.Message, ": "); found && exceptionNamed(name) != nil {
		class, described.Message = exceptionNamed(name), message
	}
	e := class.Errorf("%s", described.Error())
	if line := failure.Line; line.Number > 0 {
		return e.At(sourceOf(line), line.Number, cmp.Or(line.Function, function))
	}
	return e
}

func exceptionNamed(name string) *object.Type {
	for _, class := range object.Exceptions {
		if class.Name == name {
			return class
		}
	}
	return nil
}

// sourceOf makes a source that has just the one line.
func sourceOf(line ir.Line) *object.Source {
	const mostLines = 1 << 20 // PTX can claim any line number
	source := &object.Source{Name: line.File}
	if line.Number <= mostLines {
		source.Lines = append(make([]string, line.Number-1), line.Text)
	}
	return source
}
