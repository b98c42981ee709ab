package jit

import (
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

func (c *compiler) block(body []ast.Stmt) {
	for _, s := range body {
		if c.reachable {
			c.attempt(func() { c.statement(s) })
		}
	}
}

func (c *compiler) statement(s ast.Stmt) {
	c.at(s)
	c.spend(1)
	switch s := s.(type) {
	case *ast.Pass, *ast.Global:
	case *ast.ExprStmt:
		c.expr(s.Value)
	case *ast.Assign:
		v := c.expr(s.Value)
		if isGroup(v, tupleKind) && !c.isSwap(s.Value) {
			v = notLiteral(v)
		}
		for _, target := range s.Targets {
			c.assign(target, v)
		}
	case *syntax.AnnAssign:
		if s.Value != nil {
			c.assign(s.Target, c.expr(s.Value))
		}
	case *ast.AugAssign:
		c.augment(s)
	case *ast.If:
		c.ifStatement(s)
	case *ast.While:
		c.whileLoop(s)
	case *ast.For:
		c.forLoop(s)
	case *ast.Break:
		c.jump(c.frame.loop.exit, nil)
	case *ast.Continue:
		c.jump(c.frame.loop.next, nil)
	case *ast.Return:
		c.returnStatement(s)
	case *ast.Assert:
		c.assert(s)
	case *ast.Raise:
		c.raiseStatement(s)
	case *ast.FunctionDef:
		if len(s.DecoratorList) > 0 {
			panic(c.refuse("a function inside a kernel takes no decorator: it is a device function already"))
		}
		c.frame.values[c.frame.slots[string(s.Name)]] = c.closure(string(s.Name), s, s.Args)
	default:
		panic(c.refuse("%s", unsupportedStatement(s)))
	}
}

// isSwap reports whether CPython assigns a tuple's items without building it,
// so that Numba still sees which of them are constants.
func (c *compiler) isSwap(e ast.Expr) bool {
	t, ok := e.(*ast.Tuple)
	return ok && len(t.Elts) <= 3 && slices.ContainsFunc(t.Elts, func(item ast.Expr) bool { return c.literal(item) == nil })
}

func unsupportedStatement(s ast.Stmt) string {
	switch s.(type) {
	case *ast.Try:
		return "a kernel cannot catch exceptions: test for the case with 'if'"
	case *ast.With:
		return "'with' is not available in a kernel"
	case *ast.Import, *ast.ImportFrom:
		return "a kernel cannot import: move the import above the kernel"
	case *ast.ClassDef:
		return "a kernel cannot define a class: group values in a tuple"
	case *ast.Delete:
		return "'del' is not available in a kernel: leave it out"
	case *ast.Nonlocal:
		return "'nonlocal' is not available in a kernel: return the new value, or store it in an array"
	}
	return "this statement is not available in a kernel"
}

func (c *compiler) assign(target ast.Expr, v value) {
	switch t := target.(type) {
	case *ast.Name:
		c.assignName(string(t.Id), v)
	case *ast.Subscript:
		c.setItem(c.subject(t.Value), c.subscript(t.Slice), v)
	case *ast.Tuple, *ast.List:
		targets := targetsIn(t)
		for i, item := range c.unpack(v, len(targets)) {
			c.assign(targets[i], item)
		}
	case *ast.Attribute:
		panic(c.refuse("a kernel cannot assign to '.%s': build a new value, or store into an array", t.Attr))
	default:
		panic(c.refuse("a kernel cannot unpack with '*': name every item"))
	}
}

func (c *compiler) assignName(name string, v value) {
	if c.frame.declaresGlobal(name) {
		panic(c.refuse("a kernel cannot assign to the global '%s': pass an array and store into that", name))
	}
	if a, ok := v.(*array); ok && a.name == "" {
		v = c.christen(a, name)
	}
	c.frame.values[c.frame.slots[name]] = v
}

func (f *frame) declaresGlobal(name string) bool {
	for _, s := range bodyOf(f.node) {
		if g, ok := s.(*ast.Global); ok {
			for _, id := range g.Names {
				if string(id) == name {
					return true
				}
			}
		}
	}
	return false
}

func (c *compiler) unpack(v value, n int) []value {
	switch v := c.present(v).(type) {
	case *group:
		if v.kind == tupleKind && len(v.items) == n {
			return v.items
		} else if v.kind == tupleKind {
			panic(c.refuse("cannot unpack %d values into %d names", len(v.items), n))
		}
	case *array:
		c.raiseIf(c.compare(object.Ne, c.length(v), integer(n)), "ValueError", "wrong number of values to unpack")
		items := make([]value, n)
		for i := range items {
			items[i] = c.getItem(v, integer(i))
		}
		return items
	}
	panic(c.refuse("cannot unpack one %s into %d names", describe(v), n))
}

func (c *compiler) augment(s *ast.AugAssign) {
	if t, ok := s.Target.(*ast.Subscript); ok {
		subject, index := c.subject(t.Value), c.subscript(t.Slice)
		old := c.getItem(subject, index)
		updated := c.binary(c.operator(s.Op), old, c.expr(s.Value))
		c.at(s)
		c.setItem(subject, index, updated)
		return
	}
	old := c.expr(s.Target)
	c.assign(s.Target, c.binary(c.operator(s.Op), old, c.expr(s.Value)))
}

func (c *compiler) ifStatement(s *ast.If) {
	otherwise, end := c.newJoin(), c.newJoin()
	c.branch(s.Test, false, otherwise)
	c.block(s.Body)
	if len(s.Orelse) > 0 {
		c.jump(end, nil)
	}
	c.arrive(otherwise, nil)
	c.block(s.Orelse)
	c.arrive(end, nil)
}

// branch jumps where the truth of e equals want, evaluating no more of e than Python would.
func (c *compiler) branch(e ast.Expr, want bool, to *join) {
	if !c.reachable {
		return
	}
	switch e := e.(type) {
	case *ast.UnaryOp:
		if e.Op == ast.Not {
			c.branch(e.Operand, !want, to)
			return
		}
	case *ast.BoolOp:
		decisive, skip := e.Op == ast.Or, c.newJoin()
		last := len(e.Values) - 1
		for _, operand := range e.Values[:last] {
			if decisive == want {
				c.branch(operand, decisive, to)
			} else {
				c.branch(operand, decisive, skip)
			}
		}
		c.branch(e.Values[last], want, to)
		c.arrive(skip, nil)
		return
	}
	// After an error both arms are still walked, for what they say of a loop's types.
	condition := truthValue(true)
	c.attempt(func() {
		if chain, ok := e.(*ast.Compare); ok && !want {
			condition = c.comparisons(chain, to, nil)
		} else {
			condition = c.truth(c.expr(e))
		}
	})
	c.jumpIf(condition, want, to, nil)
}

func (c *compiler) returnStatement(s *ast.Return) {
	var result value = none
	if s.Value != nil {
		result = c.expr(s.Value)
	}
	if c.frame.kernel && !isNone(result) {
		panic(c.refuse("a kernel cannot return a value: store it in an array argument, " +
			"or declare the function with @cuda.jit(device=True) and call it from a kernel"))
	}
	c.jump(c.frame.exit, result)
}

func (c *compiler) assert(s *ast.Assert) {
	holds := c.newJoin()
	c.branch(s.Test, true, holds)
	if c.reachable {
		c.raise("AssertionError", messageOf(s.Msg))
	}
	c.arrive(holds, nil)
}

func (c *compiler) raiseStatement(s *ast.Raise) {
	class, message := s.Exc, ""
	if call, ok := class.(*ast.Call); ok {
		class = call.Func
		if len(call.Args) > 0 {
			message = messageOf(call.Args[0])
		}
	}
	if class != nil {
		host, _ := c.expr(class).(static)
		if t, ok := host.Value.(*object.Type); ok && t.IsSubclass(object.BaseException) {
			c.raise(t.Name, message)
			return
		}
	}
	panic(c.refuse("'raise' in a kernel needs an exception class, as in raise ValueError(\"text\")"))
}

func messageOf(e ast.Expr) string {
	if text, ok := e.(*ast.Str); ok {
		return string(text.S)
	}
	return ""
}
