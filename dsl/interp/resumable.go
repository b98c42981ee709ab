package interp

import (
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

// Most generators yield only in statements of their own, inside loops and ifs.
// They need no goroutine. A yield ends each statement around it as paused, and
// each leaves a bookmark on the way out, which it takes back on the way in.

// A bookmark is where a statement paused: at which step or branch, or in which iteration.
type bookmark struct {
	index int
	next  object.Next
}

func (c *coroutine) pause(at bookmark) flow {
	c.bookmarks = append(c.bookmarks, at)
	return paused
}

func (c *coroutine) reopen() (at bookmark, resuming bool) {
	last := len(c.bookmarks) - 1
	if last < 0 {
		return bookmark{}, false
	}
	at, c.bookmarks = c.bookmarks[last], c.bookmarks[:last]
	return at, true
}

// proceed runs a resumable body up to its next yield.
func (c *coroutine) proceed() (item value, more bool) {
	c.raised = c.thread.Try(func() {
		if len(c.bookmarks) == 0 {
			c.begin()
		}
		more = c.routine.body(c.frame) == paused
	})
	item, c.yielded = c.yielded, nil
	return item, more
}

func hasYield(node ast.Ast) (found bool) {
	syntax.Walk(node, func(n ast.Ast) bool {
		switch n.(type) {
		case *ast.Yield, *ast.YieldFrom:
			found = true
		}
		return !found
	})
	return found
}

// isResumable reports whether each yield in a body is one that can leave bookmarks.
func isResumable(body []ast.Stmt) bool {
	return !slices.ContainsFunc(body, func(s ast.Stmt) bool {
		switch x := s.(type) {
		case *ast.ExprStmt:
			if y, ok := x.Value.(*ast.Yield); ok {
				return y.Value != nil && hasYield(y.Value)
			}
		case *ast.If:
			return hasYield(x.Test) || !isResumable(x.Body) || !isResumable(x.Orelse)
		case *ast.While:
			return hasYield(x.Test) || !isResumable(x.Body) || len(x.Orelse) > 0
		case *ast.For:
			return hasYield(x.Iter) || hasYield(x.Target) || !isResumable(x.Body) || len(x.Orelse) > 0
		}
		return hasYield(s)
	})
}

func (c *compiler) resumableBlock(body []ast.Stmt) stmt {
	steps := each(body, func(s ast.Stmt) step { return step{s.GetLineno(), c.resumableStmt(s)} })
	return func(f *frame) flow {
		at, _ := f.generator.reopen()
		for i := at.index; i < len(steps); i++ {
			f.Line = steps[i].line
			if how := steps[i].run(f); how == paused {
				return f.generator.pause(bookmark{index: i})
			} else if how != onward {
				return how
			}
		}
		return onward
	}
}

func (c *compiler) resumableStmt(s ast.Stmt) stmt {
	if !hasYield(s) {
		return c.stmt(s)
	}
	defer c.descend()()
	switch x := s.(type) {
	case *ast.If:
		return c.resumableBranch(x)
	case *ast.While:
		test := c.condition(x.Test)
		return c.resumableLoop(x, x.Body, func(*frame) object.Next { return nil }, func(f *frame, _ object.Next) bool { return test(f) })
	case *ast.For:
		source, target := c.iterable(x.Iter), c.target(x.Target)
		return c.resumableLoop(x, x.Body, func(f *frame) object.Next { return f.t.Iterate(source(f)) }, func(f *frame, next object.Next) bool {
			item := next(f.t)
			if item != nil {
				target(f, item)
			}
			return item != nil
		})
	}
	item := c.optional(s.(*ast.ExprStmt).Value.(*ast.Yield).Value)
	return func(f *frame) flow {
		g := f.generator
		if _, resuming := g.reopen(); !resuming {
			g.yielded = item(f)
			return g.pause(bookmark{})
		} else if g.raised != nil {
			panic(g.raised)
		}
		return onward
	}
}

func (c *compiler) resumableBranch(x *ast.If) stmt {
	test, branches := c.condition(x.Test), [...]stmt{c.resumableBlock(x.Body), c.resumableBlock(x.Orelse)}
	return func(f *frame) flow {
		at, resuming := f.generator.reopen()
		if !resuming && !test(f) {
			at.index = 1
		}
		if how := branches[at.index](f); how != paused {
			return how
		}
		return f.generator.pause(at)
	}
}

// resumableLoop compiles a loop that calls begin once, and again before each turn.
func (c *compiler) resumableLoop(loop ast.Stmt, statements []ast.Stmt, begin func(*frame) object.Next, again func(*frame, object.Next) bool) stmt {
	c.loops++
	body, line := c.resumableBlock(statements), loop.GetLineno()
	c.loops--
	return func(f *frame) flow {
		at, resuming := f.generator.reopen()
		if !resuming {
			at.next = begin(f)
		}
		for ; resuming || again(f, at.next); resuming, f.Line = false, line {
			f.t.Poll()
			if how := body(f); how == paused {
				return f.generator.pause(at)
			} else if how.leavesLoop() {
				return how.afterLoop()
			}
		}
		return onward
	}
}
