package interp

import (
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
)

// toException returns the exception that "raise v" raises.
func toException(t *object.Thread, v value) *object.Exception {
	if class, ok := v.(*object.Type); ok && class.IsSubclass(object.BaseException) {
		v = t.Call(class)
	}
	e, ok := v.(*object.Exception)
	if !ok {
		panic(object.TypeError.Errorf("exceptions must derive from BaseException"))
	}
	return e
}

func (c *compiler) raise(x *ast.Raise) stmt {
	if x.Exc == nil {
		return func(f *frame) flow {
			if f.t.Handling == nil {
				panic(object.RuntimeError.Errorf("No active exception to reraise"))
			}
			panic(f.t.Handling)
		}
	}
	exception, cause := c.expr(x.Exc), c.optional(x.Cause)
	return func(f *frame) flow {
		e := toException(f.t, exception(f))
		if x.Cause != nil {
			e.Cause, e.SuppressContext = nil, true
			if v := cause(f); v != object.None {
				e.Cause = toException(f.t, v)
			}
		}
		f.Line = x.Lineno
		panic(e)
	}
}

func (c *compiler) assert(x *ast.Assert) stmt {
	test, message := c.condition(x.Test), c.optional(x.Msg)
	return func(f *frame) flow {
		if test(f) {
			return onward
		} else if x.Msg == nil {
			panic(object.AssertionError.With())
		}
		panic(object.AssertionError.With(message(f)))
	}
}

// attempt runs body and returns how it ended, or what it raised.
func (f *frame) attempt(body stmt) (how flow, raised *object.Exception) {
	raised = f.t.Try(func() { how = body(f) })
	return how, raised
}

// handling runs body while e is the exception being handled. If body raises,
// the next Try out restores the thread.
func (f *frame) handling(e *object.Exception, body stmt) flow {
	outer := f.t.Handling
	f.t.Handling = e
	how := body(f)
	f.t.Handling = outer
	return how
}

func (c *compiler) try(x *ast.Try) stmt {
	body := c.block(x.Body)
	if len(x.Handlers) > 0 {
		body = catching(body, each(x.Handlers, c.handler), c.block(x.Orelse))
	}
	if len(x.Finalbody) == 0 {
		return body
	}
	finally := c.block(x.Finalbody)
	return func(f *frame) flow {
		how, raised := f.attempt(body)
		if raised != nil {
			if how = f.handling(raised, finally); how == onward {
				panic(raised)
			}
			return how
		}
		result := f.result
		if last := finally(f); last != onward {
			if last != returned {
				f.result = object.None
			}
			return last
		}
		f.result = result
		return how
	}
}

type handler struct {
	line  int
	class expr  // nil for a bare except
	name  store // nil without "as"
	body  stmt
}

func (c *compiler) handler(x *ast.ExceptHandler) handler {
	h := handler{line: x.Lineno, body: c.block(x.Body)}
	if x.ExprType != nil {
		h.class = c.expr(x.ExprType)
	}
	if x.Name != "" {
		h.name = c.storeName(x.Name)
	}
	return h
}

func catching(body stmt, handlers []handler, orElse stmt) stmt {
	dispatch := func(f *frame) flow {
		raised := f.t.Handling
		for _, h := range handlers {
			if f.Line = h.line; h.class != nil && !catches(h.class(f), raised) {
				continue
			}
			if h.name == nil {
				return h.body(f)
			}
			h.name(f, raised)
			how, again := f.attempt(h.body)
			if h.name(f, nil); again != nil {
				panic(again)
			}
			return how
		}
		panic(raised)
	}
	return func(f *frame) flow {
		how, raised := f.attempt(body)
		if raised != nil {
			return f.handling(raised, dispatch)
		} else if how != onward {
			return how
		}
		return orElse(f)
	}
}

func catches(classes value, raised *object.Exception) bool {
	options, ok := classes.(object.Tuple)
	if !ok {
		options = object.Tuple{classes}
	}
	return slices.ContainsFunc(options, func(option value) bool {
		class, ok := option.(*object.Type)
		if !ok || !class.IsSubclass(object.BaseException) {
			panic(object.TypeError.Errorf("catching classes that do not inherit from BaseException is not allowed"))
		}
		return raised.Matches(class)
	})
}

// with compiles "with a, b:" as one statement inside another.
func (c *compiler) with(items []*ast.WithItem, statements []ast.Stmt) stmt {
	if len(items) == 0 {
		return c.block(statements)
	}
	defer c.descend()()
	item, assign := items[0], func(*frame, value) {}
	if item.OptionalVars != nil {
		assign = c.target(item.OptionalVars)
	}
	manager, body := c.expr(item.ContextExpr), c.with(items[1:], statements)
	return func(f *frame) flow {
		entered, exit := f.t.EnterContext(manager(f))
		how, raised := f.attempt(func(f *frame) flow {
			assign(f, entered)
			return body(f)
		})
		if f.Line = item.Lineno; raised == nil {
			exit(f.t, nil)
			return how
		}
		return f.handling(raised, func(f *frame) flow {
			if !exit(f.t, raised) {
				panic(raised)
			}
			return onward
		})
	}
}
