package interp

import (
	"maps"
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
)

// box is what the slot of a captured variable holds.
type box struct{ object.Var }

// Type implements object.Value.
func (*box) Type() *object.Type { return object.ObjectType }

// enter gives the variables of a scope their slots and compiles inside it. It
// returns the slots that need a box when the scope starts.
func (c *compiler) enter(node ast.Ast, compile func()) (boxed []int) {
	outer, s := *c, c.scopes[node]
	if s.unit != c.scope.unit {
		c.loops, c.depth = 0, 0
	}
	c.scope = s
	first := s.unit.reserve(len(s.ordered))
	for i, v := range s.ordered {
		if v.slot = first + i; v.captured {
			boxed = append(boxed, v.slot)
		}
	}
	compile()
	s.unit.next = first
	*c = outer
	return boxed
}

func (f *frame) box(slots []int) {
	for _, slot := range slots {
		f.slots[slot] = &box{object.Var{Value: f.slots[slot]}}
	}
}

// shared compiles the way to a captured variable.
func (c *compiler) shared(v *variable) func(f *frame) *object.Var {
	if slot := v.slot; v.unit == c.scope.unit {
		return func(f *frame) *object.Var { return &f.slots[slot].(*box).Var }
	}
	i := c.scope.unit.freeIndex(v)
	return func(f *frame) *object.Var { return f.closure[i] }
}

// closure compiles the capture of all that an inner unit needs.
func (c *compiler) closure(inner *unit) func(f *frame) []*object.Var {
	var parts []func(*frame) *object.Var
	for _, v := range inner.free {
		parts = append(parts, c.shared(v))
	}
	return func(f *frame) []*object.Var {
		closure := make([]*object.Var, len(parts))
		for i, part := range parts {
			closure[i] = part(f)
		}
		return closure
	}
}

func (c *compiler) inNamespace(name string) bool {
	return c.scope.kind == classScope && c.scope.variables[name] != nil
}

func (c *compiler) load(name string, line int) expr {
	outside := c.loadVariable(name, line)
	if !c.inNamespace(name) {
		return outside
	}
	return func(f *frame) value {
		if v := f.namespace.GetStr(name); v != nil {
			return v
		}
		return outside(f)
	}
}

func (c *compiler) loadVariable(name string, line int) expr {
	v := c.scope.lookup(name)
	if v == nil {
		return c.loadGlobal(name, line)
	}
	local := v.unit == c.scope.unit
	if slot := v.slot; !v.captured {
		return func(f *frame) value {
			if x := f.slots[slot]; x != nil {
				return x
			}
			panic(f.unbound(name, line, local))
		}
	}
	shared := c.shared(v)
	return func(f *frame) value {
		if x := shared(f).Value; x != nil {
			return x
		}
		panic(f.unbound(name, line, local))
	}
}

func (f *frame) unbound(name string, line int, local bool) *object.Exception {
	if f.Line = line; local {
		return object.UnboundLocalError.Errorf("cannot access local variable '%s' where it is not associated with a value", name)
	}
	return object.NameError.Errorf("cannot access free variable '%s' where it is not associated with a value in enclosing scope", name)
}

func (c *compiler) loadGlobal(name string, line int) expr {
	global, s := c.globals.Var(name), c.scope
	var builtin value
	return func(f *frame) value {
		if global.Value != nil {
			return global.Value
		}
		if builtin == nil {
			if builtin = f.t.Builtin(name); builtin == nil {
				f.Line = line
				panic(undefined(f.t, name, s))
			}
		}
		return builtin
	}
}

// leftOut lists CPython's builtins that do not exist here.
var leftOut = []string{"aiter", "anext", "breakpoint", "bytearray", "compile", "eval", "exec", "input", "locals", "memoryview"}

func undefined(t *object.Thread, name string, s *scope) *object.Exception {
	e := object.NameError.Errorf("name '%s' is not defined", name)
	names := slices.Concat(t.Globals.AttrNames(), t.BuiltinNames())
	for ; s.kind != moduleScope; s = s.parent {
		names = slices.AppendSeq(names, maps.Keys(s.variables))
	}
	switch {
	case slices.Contains(t.ModuleNames(), name):
		e.Hint = "Did you forget to import '" + name + "'?"
	case slices.Contains(leftOut, name):
		e.Hint = "This Python has no " + name + "()."
	default:
		return e.Suggest(name, names)
	}
	return e
}

// storeName compiles an assignment to a name. Storing nil unbinds it.
func (c *compiler) storeName(id ast.Identifier) store {
	name := string(id)
	v := c.scope.lookup(name)
	switch {
	case c.inNamespace(name):
		return func(f *frame, x value) {
			if x == nil {
				f.namespace.Delete(f.t, object.Str(name))
			} else {
				f.namespace.SetStr(name, x)
			}
		}
	case v == nil:
		global := c.globals.Var(name)
		return func(_ *frame, x value) { global.Value = x }
	case v.captured:
		shared := c.shared(v)
		return func(f *frame, x value) { shared(f).Value = x }
	}
	slot := v.slot
	return func(f *frame, x value) { f.slots[slot] = x }
}
