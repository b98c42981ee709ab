package interp

import (
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

// routine is the compiled body of a def or lambda.
type routine struct {
	*unit
	code *object.Code
	body stmt
	// last is the value of a return statement that ends the body, which then lacks it.
	last      expr
	lastLine  int
	exactly   int  // the number of parameters if all are positional, or else -1
	resumable bool // a generator that needs no goroutine
	boxed     []int
	spare     *frame // the first of those that finished calls have left
}

func (c *compiler) parameters(args *ast.Arguments) object.Params {
	p := object.Params{
		Names:      each(syntax.Parameters(args), func(a *ast.Arg) string { return string(a.Arg) }),
		Positional: len(args.Args), PositionalOnly: c.tree.PositionalOnly[args], Star: -1, StarStar: -1,
	}
	if args.Vararg != nil {
		p.Star = len(args.Args)
	}
	if args.Kwarg != nil {
		p.StarStar = len(p.Names) - 1
	}
	return p
}

// defaults compiles the default values, with nil for each parameter that has none.
func (c *compiler) defaults(args *ast.Arguments) []expr {
	aligned := append(make([]ast.Expr, len(args.Args)-len(args.Defaults)), args.Defaults...)
	if args.Vararg != nil {
		aligned = append(aligned, nil)
	}
	return each(append(aligned, args.KwDefaults...), func(e ast.Expr) expr {
		if e == nil {
			return nil
		}
		return c.expr(e)
	})
}

// function compiles the expression that makes a function. Annotations are not evaluated.
func (c *compiler) function(node ast.Ast, args *ast.Arguments, body []ast.Stmt) expr {
	r := &routine{unit: c.scopes[node].unit}
	r.boxed = c.enter(node, func() { r.compile(c, body) })
	r.code = &object.Code{
		Params: c.parameters(args), Node: node, Source: c.tree.Source, Run: r.run, Compiled: r,
		Free: each(r.free, func(v *variable) string { return v.name }),
	}
	if r.exactly = len(r.code.Names); r.exactly != r.code.Positional {
		r.exactly = -1
	}
	defaults, closure, doc, globals := c.defaults(args), c.closure(r.unit), syntax.Docstring(body), c.globals
	return func(f *frame) value {
		function := &object.Function{
			Name: r.name, QualName: r.qualName, Doc: doc, Code: r.code, Globals: globals,
			Defaults: make([]value, len(r.code.Names)), Closure: closure(f),
		}
		for i, compute := range defaults {
			if compute != nil {
				function.Defaults[i] = compute(f)
			}
		}
		return function
	}
}

func (r *routine) compile(c *compiler, body []ast.Stmt) {
	if r.resumable = r.generator && isResumable(body); r.resumable {
		r.body = c.resumableBlock(body)
		return
	}
	final, ok := body[len(body)-1].(*ast.Return)
	if !ok || r.generator {
		r.body = c.block(body)
		return
	}
	if len(body) > 1 {
		r.body = c.block(body[:len(body)-1])
	}
	r.last, r.lastLine = c.optional(final.Value), final.Lineno
}

func (r *routine) takeFrame() *frame {
	f := r.spare
	if f == nil {
		return r.newFrame(r.code.Source)
	}
	r.spare = f.nextSpare
	return f
}

func (r *routine) run(t *object.Thread, function *object.Function, args []value, kwargs []object.Keyword) value {
	f := r.takeFrame()
	if p := &r.code.Params; len(kwargs) == 0 && r.exactly == len(args) {
		for i := len(args) - 1; i >= 0; i-- { // faster than copy for so few
			f.slots[i] = args[i]
		}
	} else {
		p.Bind(func() string { return function.QualName }, f.slots[:len(p.Names)], args, kwargs, function.Defaults)
	}
	return r.start(t, function, f)
}

// start runs the body in a frame that holds the arguments.
func (r *routine) start(t *object.Thread, function *object.Function, f *frame) value {
	f.closure = function.Closure
	if f.box(r.boxed); r.generator {
		return newGenerator(r, f)
	}
	f.push(t)
	r.enterDeep(t)
	result := object.None
	if r.body != nil && r.body(f) == returned {
		result, f.result = f.result, nil
	} else if r.last != nil {
		f.Line = r.lastLine
		result = r.last(f)
	}
	r.leaveDeep(t)
	f.pop()
	for i := len(f.slots) - 1; i >= 0; i-- { // faster than clear for so few
		f.slots[i] = nil
	}
	f.closure, f.nextSpare, r.spare = nil, r.spare, f
	return result
}

// nodesPerLevel is how much nesting in a function's source counts as one more
// level of recursion. That keeps the Go stack in proportion to the recursion limit.
const nodesPerLevel = 32

func (u *unit) enterDeep(t *object.Thread) {
	for range uint(u.depth) / nodesPerLevel {
		t.Enter()
	}
}

func (u *unit) leaveDeep(t *object.Thread) {
	for range uint(u.depth) / nodesPerLevel {
		t.Leave()
	}
}

// definition compiles the decoration and naming of what a def or class statement makes.
func (c *compiler) definition(name ast.Identifier, list []ast.Expr, define expr) stmt {
	decorators, assign := c.items(list), c.storeName(name)
	return func(f *frame) flow {
		applied := decorators(f)
		v := define(f)
		for i, decorator := range slices.Backward(applied) {
			v = f.call(decorator, []value{v}, nil, list[i].GetLineno())
		}
		assign(f, v)
		return onward
	}
}

func (c *compiler) class(x *ast.ClassDef) expr {
	if slices.ContainsFunc(x.Keywords, func(k *ast.Keyword) bool { return k.Arg == "metaclass" }) {
		panic(syntax.Errorf(x, "metaclasses are not supported; use a class decorator or __init_subclass__"))
	}
	bases, keywords := c.items(x.Bases), c.keywords(x.Keywords)
	var body stmt
	boxed := c.enter(x, func() { body = c.block(x.Body) })
	inner, source, self := c.scopes[x].unit, c.tree.Source, c.scopes[x].variables[classCell]
	closure := c.closure(inner)
	return func(outer *frame) value {
		t, f := outer.t, inner.newFrame(source)
		parents, options := bases(outer), keywords(outer)
		f.closure, f.namespace = closure(outer), object.NewDict()
		f.namespace.SetStr("__doc__", syntax.Docstring(x.Body))
		f.box(boxed)
		f.push(t)
		inner.enterDeep(t)
		body(f)
		inner.leaveDeep(t)
		f.pop()
		outer.Line = x.Lineno
		class := t.NewClass(inner.name, parents, f.namespace)
		if class.QualName = inner.qualName; self.captured {
			f.slots[self.slot].(*box).Value = class
		}
		return t.FinishClass(class, options)
	}
}
