package interp

import (
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
)

func isBareSuper(x *ast.Call) bool {
	name, ok := x.Func.(*ast.Name)
	return ok && name.Id == "super" && len(x.Args)+len(x.Keywords) == 0
}

func isPlainCall(x *ast.Call) bool { return !isBareSuper(x) && !slices.ContainsFunc(x.Args, isStarred) }

func (c *compiler) call(x *ast.Call) expr {
	if isPlainCall(x) {
		site := c.callSite(x)
		return func(f *frame) value { return site.call(f) }
	} else if isBareSuper(x) {
		return c.super(x.Lineno)
	}
	callee, args, keywords := c.expr(x.Func), c.items(x.Args), c.keywords(x.Keywords)
	return func(f *frame) value { return f.call(callee(f), args(f), keywords(f), x.Lineno) }
}

func (c *compiler) callSite(x *ast.Call) *callSite {
	site := &callSite{line: x.Lineno}
	site.callee, site.method = c.callee(x.Func)
	site.first = c.scope.unit.reserve(1 + len(x.Args))
	if site.args = each(x.Args, c.expr); len(x.Keywords) > 0 {
		site.keywords = c.keywords(x.Keywords)
	}
	c.scope.unit.next = site.first
	return site
}

// callSite is a call without a starred argument. Its positional arguments go
// straight into the callee's frame if they need no matching. Otherwise they wait in
// slots of the caller's frame, after one that is kept for a method's receiver.
type callSite struct {
	callee   expr
	method   *object.AttrSite // if not nil, callee gives the object that has the method
	args     []expr
	keywords func(f *frame) []object.Keyword // nil if there are none
	first    int                             // the slot before those for the arguments
	line     int
}

func (s *callSite) call(f *frame) value {
	function := s.callee(f)
	var self value
	if s.method != nil {
		var unbound bool
		owner := function
		f.Line = s.line
		if function, unbound = s.method.Method(f.t, owner); unbound {
			self = owner
		}
	}
	python, ok := function.(*object.Function)
	if !ok {
		return s.callAny(f, function, self)
	}
	r, skip := python.Code.Compiled.(*routine), 0
	if self != nil {
		skip = 1
	}
	if s.keywords != nil || r.exactly != skip+len(s.args) {
		return s.callAny(f, function, self)
	}
	inner := r.takeFrame()
	if self != nil {
		inner.slots[0] = self
	}
	for i, arg := range s.args {
		inner.slots[skip+i] = arg(f)
	}
	f.Line = s.line
	return r.start(f.t, python, inner)
}

func (s *callSite) callAny(f *frame, function, self value) value {
	if class, ok := function.(*object.Type); ok {
		if instance, initialise := class.Blank(); instance != nil {
			object.CheckInitResult(s.callAny(f, initialise, instance))
			return instance
		}
	}
	end := s.first + 1 + len(s.args)
	slots := f.slots[s.first:end:end]
	for i, arg := range s.args {
		slots[i+1] = arg(f)
	}
	var kwargs []object.Keyword
	if s.keywords != nil {
		kwargs = s.keywords(f)
	}
	if slots[0] = self; self == nil {
		slots = slots[1:]
	}
	result := f.call(function, slots, kwargs, s.line)
	for i := len(slots) - 1; i >= 0; i-- {
		slots[i] = nil
	}
	return result
}

func (f *frame) call(function value, args []value, kwargs []object.Keyword, line int) value {
	f.Line = line
	if builtin, ok := function.(*object.Builtin); ok {
		return builtin.Call(f.t, args, kwargs)
	}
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
