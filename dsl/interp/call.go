package interp

import (
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
)

// call compiles a call. Plain positional arguments are passed in slots of the
// caller's frame, after one that is kept for a method's receiver.
func (c *compiler) call(x *ast.Call) expr {
	if name, ok := x.Func.(*ast.Name); ok && name.Id == "super" && len(x.Args)+len(x.Keywords) == 0 {
		return c.super(x.Lineno)
	}
	if slices.ContainsFunc(x.Args, isStarred) {
		callee, args, keywords := c.expr(x.Func), c.items(x.Args), c.keywords(x.Keywords)
		return func(f *frame) value { return f.call(callee(f), args(f), keywords(f), x.Lineno) }
	}
	callee, site := c.callee(x.Func)
	first := c.scope.unit.reserve(1 + len(x.Args))
	args, keywords, line := each(x.Args, c.expr), c.keywords(x.Keywords), x.Lineno
	hasKeywords := len(x.Keywords) > 0
	c.scope.unit.next = first
	return func(f *frame) value {
		function, slots := callee(f), f.slots[first:first+1+len(args):first+1+len(args)]
		passed := slots[1:]
		if site != nil {
			var unbound bool
			slots[0], f.Line = function, line
			if function, unbound = site.Method(f.t, function); unbound {
				passed = slots
			}
		}
		for i, arg := range args {
			slots[i+1] = arg(f)
		}
		var kwargs []object.Keyword
		if hasKeywords {
			kwargs = keywords(f)
		}
		result := f.call(function, passed, kwargs, line)
		for i := len(slots) - 1; i >= 0; i-- { // faster than clear for so few
			slots[i] = nil
		}
		return result
	}
}

func (f *frame) call(function value, args []value, kwargs []object.Keyword, line int) value {
	f.Line = line
	return f.t.CallKw(function, args, kwargs)
}

// callee compiles what is called or, with a site, the object whose method is.
func (c *compiler) callee(e ast.Expr) (expr, *object.AttrSite) {
	if method, ok := e.(*ast.Attribute); ok {
		return c.expr(method.Value), object.NewAttrSite(string(method.Attr))
	}
	return c.expr(e), nil
}

func (c *compiler) keywords(list []*ast.Keyword) func(f *frame) []object.Keyword {
	values := each(list, func(k *ast.Keyword) expr { return c.expr(k.Value) })
	if slices.ContainsFunc(list, func(k *ast.Keyword) bool { return k.Arg == "" }) {
		return func(f *frame) []object.Keyword { return f.mergeKeywords(list, values) }
	}
	return func(f *frame) []object.Keyword {
		kwargs := make([]object.Keyword, len(list))
		for i, k := range list {
			kwargs[i] = object.Keyword{Name: string(k.Arg), Value: values[i](f)}
		}
		return kwargs
	}
}

func (f *frame) mergeKeywords(list []*ast.Keyword, values []expr) []object.Keyword {
	all := object.NewDict()
	for i, k := range list {
		var more object.Dict
		if k.Arg != "" {
			more.SetStr(string(k.Arg), values[i](f))
		} else {
			more.Update(f.t, f.mapping(values[i](f)))
		}
		for key, v := range more.All() {
			if all.Get(f.t, key) != nil {
				panic(object.TypeError.Errorf("got multiple values for keyword argument %s", f.t.Repr(key)))
			}
			all.Set(f.t, key, v)
		}
	}
	return all.Keywords()
}

// super compiles super() as super(__class__, self).
func (c *compiler) super(line int) expr {
	callee, receiver := c.load("super", line), c.scope.unit.receiver
	if c.scope.lookup(classCell) == nil || receiver == "" {
		return func(f *frame) value { return f.call(callee(f), nil, nil, line) }
	}
	class, self := c.load(classCell, line), c.load(receiver, line)
	return func(f *frame) value { return f.call(callee(f), []value{class(f), self(f)}, nil, line) }
}
