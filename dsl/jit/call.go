package jit

import (
	"fmt"
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
)

type keyword struct {
	name  string
	value value
}

func (c *compiler) callExpr(e *ast.Call) value {
	callee := c.expr(e.Func)
	line := c.Line
	args := c.exprs(e.Args)
	var keywords []keyword
	for _, k := range e.Keywords {
		if k.Arg == "" {
			panic(c.refuse("a kernel cannot pass arguments with '**': write each one out"))
		}
		keywords = append(keywords, keyword{string(k.Arg), c.expr(k.Value)})
	}
	c.Line, c.callSite = line, e
	return c.call(callee, args, keywords)
}

func (c *compiler) call(callee value, args []value, keywords []keyword) value {
	switch f := callee.(type) {
	case *routine:
		return c.inline(f, c.bind(f, args, keywords))
	case *group:
		if f.kind == methodKind {
			return c.callMethod(f.items[0], f.fields[0], args, keywords)
		}
	case static:
		return c.callHost(f.Value, args, keywords)
	}
	panic(c.refuse("%s is not callable", describe(callee)))
}

func (c *compiler) callHost(callee object.Value, args []value, keywords []keyword) value {
	if f, ok := callee.(Callee); ok {
		return c.callDevice(f.DeviceFunction(), args, keywords)
	}
	if in := c.intrinsicFor(callee); in != nil {
		return in.invoke(c, args, keywords)
	}
	if e, ok := c.elementOf(callee); ok && len(keywords) == 0 && object.IsCallable(callee) {
		return c.construct(e, args)
	}
	if fields := fieldsOf(c.thread, callee); fields != nil {
		r := &routine{name: c.nameOf(callee), params: positional(fields)}
		return &group{kind: tupleKind, fields: fields, items: c.bind(r, args, keywords)}
	}
	panic(c.refuseCall(callee))
}

func (c *compiler) callDevice(f *Function, args []value, keywords []keyword) value {
	defer func(was bool) { c.options.FastMath = was }(c.options.FastMath)
	c.options.FastMath = c.options.FastMath || f.FastMath
	r := routineOf(f)
	args = c.bind(r, args, keywords)
	for i, arg := range args {
		args[i] = notLiteral(arg)
	}
	if len(f.Signatures) == 0 {
		return notLiteral(c.inline(r, args))
	}
	signature := Match(f.Signatures, typesOf(args))
	if signature == nil {
		panic(c.refuse("%s() is declared for %s, but is given %s", r.name, TypeList(f.Signatures[0].Args), TypeList(typesOf(args))))
	}
	for i, t := range signature.Args {
		args[i] = c.convert(args[i], t)
	}
	result := c.inline(r, args)
	if signature.Result != nil {
		result = c.convert(result, *signature.Result)
	}
	return notLiteral(result)
}

func notLiteral(v value) value {
	return mapScalars(v, func(s scalar) scalar {
		return scalar{dtype: s.dtype, op: s.op, passed: (s.literal || s.passed) && s.dtype == i64}
	})
}

// convert casts v to a type that a signature declares.
func (c *compiler) convert(v value, to Type) value {
	if to.Kind != Static {
		v = c.present(v)
	}
	switch {
	case typeCost(typeOf(v), to) == impossible:
		panic(c.refuse("the signature says %s, but the value is %s", to, describe(v)))
	case to.Kind == Number:
		return c.toElement(v, to.Element)
	case to.Kind == Tuple:
		out := newGroup(tupleKind)
		for i, item := range v.(*group).items {
			out.items = append(out.items, c.convert(item, to.Items[i]))
		}
		return out
	}
	return v
}

func positional(names []string) object.Params {
	return object.Params{Names: names, Positional: len(names), Star: -1, StarStar: -1}
}

// bind matches arguments to parameters.
func (c *compiler) bind(r *routine, args []value, keywords []keyword) []value {
	p := r.params
	if p.StarStar >= 0 {
		panic(c.refuse("%s() cannot take **%s on the GPU: name each parameter", r.name, p.Names[p.StarStar]))
	}
	slots := make([]value, len(p.Names))
	n := copy(slots[:p.Positional], args)
	if p.Star >= 0 {
		slots[p.Star] = newGroup(tupleKind, args[n:]...)
	} else if n < len(args) {
		panic(c.refuse("%s() takes %s, but is given %d", r.name, object.Count(p.Positional, "argument"), len(args)))
	}
	for _, k := range keywords {
		i := slices.Index(p.Names, k.name)
		if i < 0 {
			panic(c.refuse("%s() has no parameter '%s'", r.name, k.name).suggest(k.name, p.Names))
		} else if slots[i] != nil {
			panic(c.refuse("%s() is given two values for '%s'", r.name, k.name))
		}
		slots[i] = k.value
	}
	for i := range slots {
		if slots[i] == nil {
			slots[i] = c.defaultOf(r, i)
		}
	}
	return slots
}

func (c *compiler) defaultOf(r *routine, i int) value {
	name := r.params.Names[i]
	if r.defaults != nil && r.defaults[i] != nil {
		return r.defaults[i]
	}
	if r.defaults == nil && r.owner != nil && r.owner.Python.Defaults[i] != nil {
		return c.fromHost(name, r.owner.Python.Defaults[i])
	}
	panic(c.refuse("%s() is missing its argument '%s'", r.name, name))
}

func (c *compiler) inline(r *routine, args []value) value {
	caller, line := c.frame, c.Line
	for f := caller; f != nil; f = f.caller {
		if f.node == r.node && f.owner == r.owner && !r.library || caller.depth >= maxCallDepth {
			panic(c.refuse("%s() is recursive, and calls are inlined here: write it as a loop, "+
				"with a cuda.local.array for a stack if it needs one", r.name))
		}
	}
	c.frame = c.newFrame(r, caller)
	c.at(r.node)
	result := c.run(args)
	c.frame, c.Line = caller, line
	c.mustBeReachable()
	if bad, ok := result.(conflict); ok {
		panic(c.refuse("%s() returns %s on one path and %s on another: return the same kind of value on each", r.name, bad.first, bad.second))
	}
	return result
}

// run compiles the current frame's function, and returns its result.
func (c *compiler) run(args []value) value {
	f := c.frame
	copy(f.values, args)
	f.types = describeAll(args)
	for i, arg := range args {
		if s, ok := arg.(scalar); ok && s.passed {
			f.types += fmt.Sprint(";", i, "=", s.op.Bits)
		}
	}
	if f.enclosing != nil {
		f.types += f.enclosing.types
	}
	f.exit = &join{label: c.NewLabel(), leaving: true}
	c.block(bodyOf(f.node))
	return c.arrive(f.exit, none)
}

// closure makes a function that is defined inside another.
func (c *compiler) closure(name string, node ast.Ast, args *ast.Arguments) *routine {
	if args.Vararg != nil || args.Kwarg != nil || len(args.Kwonlyargs) > 0 {
		panic(c.refuse("a function inside a kernel takes only plain parameters: move it out, under @cuda.jit(device=True)"))
	}
	r := &routine{name: name, node: node, params: ParamsOf(args), owner: c.frame.owner, enclosing: c.frame, library: c.frame.library}
	r.defaults = append(make([]value, len(args.Args)-len(args.Defaults)), c.exprs(args.Defaults)...)
	return r
}

// ParamsOf reads a parameter list that has only plain parameters.
func ParamsOf(args *ast.Arguments) object.Params {
	names := make([]string, len(args.Args))
	for i, arg := range args.Args {
		names[i] = string(arg.Arg)
	}
	return positional(names)
}
