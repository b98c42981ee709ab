package interp

import (
	"strings"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

// step is one statement of a block.
type step struct {
	line int
	run  stmt
}

func (c *compiler) block(body []ast.Stmt) stmt {
	steps := each(body, func(s ast.Stmt) step { return step{s.GetLineno(), c.stmt(s)} })
	if len(steps) == 1 {
		only := steps[0]
		return func(f *frame) flow {
			f.Line = only.line
			return only.run(f)
		}
	}
	return func(f *frame) flow {
		for i := range steps {
			f.Line = steps[i].line
			if how := steps[i].run(f); how != onward {
				return how
			}
		}
		return onward
	}
}

func always(how flow) stmt { return func(*frame) flow { return how } }

func (c *compiler) stmt(s ast.Stmt) stmt {
	defer c.descend()()
	switch x := s.(type) {
	case *ast.ExprStmt:
		compute := c.expr(x.Value)
		return func(f *frame) flow {
			compute(f)
			return onward
		}
	case *cellValue:
		return c.result(x.Value)
	case *ast.Return:
		if c.scope.kind != functionScope {
			panic(syntax.Errorf(x, "'return' outside function"))
		}
		return c.result(x.Value)
	case *ast.Assign:
		return c.assign(x.Targets, x.Value)
	case *ast.AugAssign:
		return c.update(x)
	case *syntax.AnnAssign:
		return c.annotated(x)
	case *ast.Delete:
		return c.deleteAll(x.Targets)
	case *ast.FunctionDef:
		return c.definition(x.Name, x.DecoratorList, c.function(x, x.Args, x.Body))
	case *ast.ClassDef:
		return c.definition(x.Name, x.DecoratorList, c.class(x))
	case *ast.Import:
		return sequence(each(x.Names, c.importModule))
	case *ast.ImportFrom:
		return c.importFrom(x)
	}
	return c.control(s)
}

func (c *compiler) control(s ast.Stmt) stmt {
	switch x := s.(type) {
	case *ast.If:
		return c.branch(x)
	case *ast.While:
		return c.while(x)
	case *ast.For:
		return c.loop(x)
	case *ast.Break:
		return c.jump(x, broke, "'break' outside loop")
	case *ast.Continue:
		return c.jump(x, continued, "'continue' not properly in loop")
	case *ast.Try:
		return c.try(x)
	case *ast.With:
		return c.with(x.Items, x.Body)
	case *ast.Raise:
		return c.raise(x)
	case *ast.Assert:
		return c.assert(x)
	}
	return always(onward) // pass, global and nonlocal
}

func sequence(steps []stmt) stmt {
	return func(f *frame) flow {
		for _, step := range steps {
			step(f)
		}
		return onward
	}
}

func (c *compiler) result(e ast.Expr) stmt {
	compute := c.optional(e)
	return func(f *frame) flow {
		f.result = compute(f)
		return returned
	}
}

func (c *compiler) jump(at ast.Ast, how flow, complaint string) stmt {
	if c.loops == 0 {
		panic(syntax.Errorf(at, "%s", complaint))
	}
	return always(how)
}

func (c *compiler) branch(x *ast.If) stmt {
	test, yes, no, hasElse := c.condition(x.Test), c.block(x.Body), c.block(x.Orelse), len(x.Orelse) > 0
	return func(f *frame) flow {
		if test(f) {
			return yes(f)
		} else if hasElse {
			return no(f)
		}
		return onward
	}
}

func (c *compiler) loopBody(body []ast.Stmt) stmt {
	c.loops++
	defer func() { c.loops-- }()
	return c.block(body)
}

// leavesLoop reports whether a loop is over once its body has ended this way.
func (how flow) leavesLoop() bool { return how == broke || how == returned }

// afterLoop is how the loop statement itself then ends.
func (how flow) afterLoop() flow {
	if how == broke {
		return onward
	}
	return how
}

func (c *compiler) while(x *ast.While) stmt {
	test, body, orElse, line := c.condition(x.Test), c.loopBody(x.Body), c.block(x.Orelse), x.Lineno
	return func(f *frame) flow {
		for ; test(f); f.Line = line {
			f.t.Poll()
			if how := body(f); how.leavesLoop() {
				return how.afterLoop()
			}
		}
		return orElse(f)
	}
}

func (c *compiler) loop(x *ast.For) stmt {
	source, target, body, orElse, line := c.iterable(x.Iter), c.target(x.Target), c.loopBody(x.Body), c.block(x.Orelse), x.Lineno
	slot := c.localSlot(x.Target)
	return func(f *frame) flow {
		next := f.t.Iterate(source(f))
		for item := next(f.t); item != nil; item = next(f.t) {
			if f.t.Poll(); slot >= 0 {
				f.slots[slot] = item
			} else {
				target(f, item)
			}
			if how := body(f); how.leavesLoop() {
				return how.afterLoop()
			}
			f.Line = line
		}
		return orElse(f)
	}
}

// boundName returns the name that an import binds.
func boundName(alias *ast.Alias) ast.Identifier {
	if alias.AsName != "" {
		return alias.AsName
	}
	root, _, _ := strings.Cut(string(alias.Name), ".")
	return ast.Identifier(root)
}

func (c *compiler) importModule(alias *ast.Alias) stmt {
	assign := c.storeName(boundName(alias))
	return func(f *frame) flow {
		module := f.t.Import(string(alias.Name))
		if alias.AsName == "" {
			module = f.t.Import(string(boundName(alias)))
		}
		assign(f, module)
		return onward
	}
}

func (c *compiler) importFrom(x *ast.ImportFrom) stmt {
	name := strings.Repeat(".", x.Level) + string(x.Module)
	if x.Names[0].Name == "*" {
		return c.importAll(x, name)
	}
	return sequence(each(x.Names, func(alias *ast.Alias) stmt {
		assign, wanted := c.storeName(boundName(alias)), string(alias.Name)
		return func(f *frame) flow {
			assign(f, importedMember(f.t, name, wanted))
			return onward
		}
	}))
}

func importedMember(t *object.Thread, from, name string) value {
	module := t.Import(from)
	if member := module.Attr(t, name); member != nil {
		return member
	}
	if inner := t.FindModule(from + "." + name); inner != nil {
		return inner
	}
	panic(object.ImportError.Errorf("cannot import name '%s' from '%s'", name, from).Suggest(name, module.AttrNames()))
}

func (c *compiler) importAll(at ast.Ast, from string) stmt {
	if c.scope.kind != moduleScope {
		panic(syntax.Errorf(at, "import * only allowed at module level"))
	}
	globals := c.globals
	return func(f *frame) flow {
		module := f.t.Import(from)
		for _, name := range module.AttrNames() {
			if !strings.HasPrefix(name, "_") {
				globals.Set(name, module.Attr(f.t, name))
			}
		}
		return onward
	}
}
