package jit

import (
	"fmt"
	"slices"

	"warplab/dsl/object"
)

// refusal is the panic that abandons a statement which cannot be compiled.
type refusal struct{ *object.Exception }

// deadEnd is the panic that abandons a statement which no thread can finish.
type deadEnd struct{}

// exception makes a CompileError at the current line, with the calls that led there.
func (c *compiler) exception(format string, args ...any) *object.Exception {
	e := object.CompileError.Errorf("line %d: %s", c.frame.user().line, fmt.Sprintf(format, args...))
	for f := c.frame; f != nil; f = f.caller {
		if !f.library {
			e = e.At(f.owner.Python.Code.Source, f.line, f.name)
		}
	}
	return e
}

// refuse returns the error to panic with.
func (c *compiler) refuse(format string, args ...any) refusal {
	return refusal{c.exception(format, args...)}
}

func (r refusal) suggest(wrong string, names []string) refusal {
	return refusal{r.Suggest(wrong, names)}
}

// unportable warns of something whose meaning is plain, but which Numba does not compile.
func (c *compiler) unportable(advice string) {
	text := fmt.Sprintf("line %d: this runs here, but Numba would refuse it: %s", c.frame.user().line, advice)
	if !slices.Contains(c.warnings, text) {
		c.warnings = append(c.warnings, text)
	}
}

// attempt runs f, and notes the first error instead of stopping. The error may
// come from a guess that the rest of the loop will correct: a variable can be
// None when the loop starts, and a number on later turns.
func (c *compiler) attempt(f func()) {
	frame, loops, flags := c.frame, c.frame.loop, c.Flags
	defer func() {
		switch r := recover().(type) {
		case nil:
			return
		case deadEnd:
		case refusal:
			if frame.library {
				panic(r)
			}
			c.spend(100)
			if c.failure == nil {
				c.failure = r.Exception
			}
		default:
			panic(r)
		}
		c.frame, frame.loop, c.Flags = frame, loops, flags
	}()
	f()
}

func (c *compiler) mustBeReachable() {
	if !c.reachable {
		panic(deadEnd{})
	}
}
