package interp

import (
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

// display compiles an expression that builds a container.
func (c *compiler) display(e ast.Expr) expr {
	switch x := e.(type) {
	case *ast.Tuple:
		if len(x.Elts) == 2 && !slices.ContainsFunc(x.Elts, isStarred) {
			first, second := c.expr(x.Elts[0]), c.expr(x.Elts[1])
			return func(f *frame) value { return object.Pair(first(f), second(f)) }
		}
		items := c.items(x.Elts)
		return func(f *frame) value { return object.Tuple(items(f)) }
	case *ast.List:
		items := c.items(x.Elts)
		return func(f *frame) value { return &object.List{Items: items(f)} }
	case *ast.Set:
		return c.set(x)
	case *ast.Dict:
		return c.dict(x)
	case *ast.ListComp:
		return c.collect(x, x.Generators, func() *object.List { return &object.List{} }, func() func(*frame, *object.List) {
			item := c.expr(x.Elt)
			return func(f *frame, list *object.List) { list.Append(f.t, item(f)) }
		})
	case *ast.SetComp:
		return c.collect(x, x.Generators, object.NewSet, func() func(*frame, *object.Set) {
			item := c.expr(x.Elt)
			return func(f *frame, set *object.Set) { set.Add(f.t, item(f)) }
		})
	case *ast.DictComp:
		return c.collect(x, x.Generators, object.NewDict, func() func(*frame, *object.Dict) { return c.entry(x.Key, x.Value) })
	case *ast.GeneratorExp:
		return c.generatorExpression(x)
	}
	panic(syntax.Errorf(e, "can't use starred expression here"))
}

func isStarred(e ast.Expr) bool {
	_, ok := e.(*ast.Starred)
	return ok
}

// items compiles expressions, some perhaps starred, into a new slice.
func (c *compiler) items(list []ast.Expr) func(f *frame) []value {
	if !slices.ContainsFunc(list, isStarred) {
		parts := each(list, c.expr)
		return func(f *frame) []value {
			items := make([]value, len(parts))
			for i, part := range parts {
				items[i] = part(f)
			}
			return items
		}
	}
	parts := each(list, c.appender)
	return func(f *frame) []value {
		var items object.List
		for _, part := range parts {
			part(f, &items)
		}
		return items.Items
	}
}

func (c *compiler) appender(e ast.Expr) func(f *frame, list *object.List) {
	if star, ok := e.(*ast.Starred); ok {
		source := c.expr(star.Value)
		return func(f *frame, list *object.List) { list.Extend(f.t, source(f)) }
	}
	item := c.expr(e)
	return func(f *frame, list *object.List) { list.Append(f.t, item(f)) }
}

// foldedSet compiles a set display of constants as CPython does, since that decides
// the order of iteration: into a set that is built twice. It returns nil for anything else.
func foldedSet(e ast.Expr) expr {
	x, ok := e.(*ast.Set)
	if !ok {
		return nil
	}
	items := each(x.Elts, constantOf)
	if slices.Contains(items, nil) {
		return nil
	}
	return func(f *frame) value {
		return object.SetOf(f.t, object.Tuple(f.t.Collect(object.SetOf(f.t, object.Tuple(items)))))
	}
}

func (c *compiler) set(x *ast.Set) expr {
	if folded := foldedSet(x); folded != nil && len(x.Elts) > 2 {
		return func(f *frame) value { return object.SetOf(f.t, folded(f)) }
	}
	items := c.items(x.Elts)
	return func(f *frame) value { return object.SetOf(f.t, object.Tuple(items(f))) }
}

// iterable compiles what follows the "in" of a loop.
func (c *compiler) iterable(e ast.Expr) expr {
	if folded := foldedSet(e); folded != nil {
		return folded
	}
	return c.expr(e)
}

func (c *compiler) dict(x *ast.Dict) expr {
	entries := make([]func(*frame, *object.Dict), len(x.Keys))
	for i, key := range x.Keys {
		entries[i] = c.entry(key, x.Values[i])
	}
	return func(f *frame) value {
		dict := object.NewDict()
		for _, add := range entries {
			add(f, dict)
		}
		return dict
	}
}

// entry compiles key: item, or **item if key is nil.
func (c *compiler) entry(key, item ast.Expr) func(f *frame, dict *object.Dict) {
	compute := c.expr(item)
	if key == nil {
		return func(f *frame, dict *object.Dict) { dict.Update(f.t, f.mapping(compute(f))) }
	}
	computeKey := c.expr(key)
	return func(f *frame, dict *object.Dict) { dict.Set(f.t, computeKey(f), compute(f)) }
}

func (f *frame) mapping(v value) value {
	if _, ok := v.(*object.Dict); !ok && f.t.LookupAttr(v, "keys") == nil {
		panic(object.TypeError.Errorf("'%s' object is not a mapping", object.TypeName(v)))
	}
	return v
}

// clause is one "for target in source if tests" of a comprehension.
type clause struct {
	source expr // nil in the first clause, whose source is evaluated outside
	target store
	tests  []condition
}

type clauses []clause

func (c *compiler) clauses(list []ast.Comprehension) clauses {
	compiled := make(clauses, len(list))
	for i, x := range list {
		if compiled[i] = (clause{target: c.target(x.Target), tests: each(x.Ifs, c.condition)}); i > 0 {
			compiled[i].source = c.iterable(x.Iter)
		}
	}
	return compiled
}

// advance binds the targets to their next combination. open holds the
// iterations under way, outermost first, and is empty at the end.
func (cs clauses) advance(f *frame, open []object.Next) []object.Next {
search:
	for len(open) > 0 {
		f.t.Poll()
		level := len(open) - 1
		item := open[level](f.t)
		if item == nil {
			open = open[:level]
			continue
		}
		cs[level].target(f, item)
		for _, test := range cs[level].tests {
			if !test(f) {
				continue search
			}
		}
		if len(open) == len(cs) {
			break
		}
		open = append(open, f.t.Iterate(cs[level+1].source(f)))
	}
	return open
}

// collect compiles a list, set or dict comprehension, which runs in the frame around it.
func (c *compiler) collect[T value](node ast.Ast, list []ast.Comprehension, empty func() T, compileAdd func() func(*frame, T)) expr {
	source, first := c.iterable(list[0].Iter), c.scope.unit.next
	var loops clauses
	var add func(*frame, T)
	boxed := c.enter(node, func() { loops, add = c.clauses(list), compileAdd() })
	end := first + len(c.scopes[node].ordered)
	return func(f *frame) value {
		result, open := empty(), []object.Next{f.t.Iterate(source(f))}
		clear(f.slots[first:end])
		f.box(boxed)
		for open = loops.advance(f, open); len(open) > 0; open = loops.advance(f, open) {
			add(f, result)
		}
		clear(f.slots[first:end])
		return result
	}
}

// generatorExpression needs no coroutine: its whole state is the open iterations.
func (c *compiler) generatorExpression(x *ast.GeneratorExp) expr {
	source := c.iterable(x.Generators[0].Iter)
	var loops clauses
	var item expr
	boxed := c.enter(x, func() { loops, item = c.clauses(x.Generators), c.expr(x.Elt) })
	inner, text := c.scopes[x].unit, c.tree.Source
	closure := c.closure(inner)
	return func(outer *frame) value {
		f, pending := inner.newFrame(text), []object.Next{outer.t.Iterate(source(outer))}
		f.closure = closure(outer)
		f.box(boxed)
		return &generator{name: inner.qualName, next: func(t *object.Thread) (v value) {
			open := pending
			pending, f.Line = nil, x.Lineno // an exception ends the generator
			f.push(t)
			inner.enterDeep(t)
			if open = loops.advance(f, open); len(open) > 0 {
				v = item(f)
			}
			inner.leaveDeep(t)
			f.pop()
			pending = open
			return v
		}}
	}
}
