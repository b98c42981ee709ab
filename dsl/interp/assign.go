package interp

import (
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

func (c *compiler) assign(targets []ast.Expr, source ast.Expr) stmt {
	if parallel := c.parallelAssign(targets, source); parallel != nil {
		return parallel
	}
	compute, stores := c.expr(source), each(targets, c.target)
	if slot := c.localSlot(targets[0]); slot >= 0 && len(targets) == 1 {
		return func(f *frame) flow {
			f.slots[slot] = compute(f)
			return onward
		}
	}
	if assign := stores[0]; len(stores) == 1 {
		return func(f *frame) flow {
			assign(f, compute(f))
			return onward
		}
	}
	return func(f *frame) flow {
		v := compute(f)
		for _, assign := range stores {
			assign(f, v)
		}
		return onward
	}
}

// parallelAssign compiles a, b = x, y without a tuple, or returns nil for another form.
func (c *compiler) parallelAssign(targets []ast.Expr, source ast.Expr) stmt {
	left, ok := targets[0].(*ast.Tuple)
	right, both := source.(*ast.Tuple)
	if !ok || !both || len(targets) > 1 || len(left.Elts) != len(right.Elts) || slices.ContainsFunc(slices.Concat(left.Elts, right.Elts), isStarred) {
		return nil
	}
	first := c.scope.unit.reserve(len(left.Elts))
	values, stores := each(right.Elts, c.expr), each(left.Elts, c.target)
	c.scope.unit.next = first
	return func(f *frame) flow {
		held := f.slots[first:]
		for i, compute := range values {
			held[i] = compute(f)
		}
		for i, assign := range stores {
			assign(f, held[i])
			held[i] = nil
		}
		return onward
	}
}

func (c *compiler) target(e ast.Expr) store {
	switch x := e.(type) {
	case *ast.Name:
		return c.storeName(x.Id)
	case *ast.Attribute:
		owner, site := c.expr(x.Value), object.NewAttrSite(string(x.Attr))
		return func(f *frame, v value) { site.Set(f.t, owner(f), v) }
	case *ast.Subscript:
		container, key := c.expr(x.Value), c.keyOperand(x.Slice)
		return func(f *frame, v value) {
			owner := container(f)
			var at number
			if quick := key.quick(f); quick != nil {
				at = unbox(quick)
			} else {
				at = key.compute(f)
			}
			f.setItem(owner, at, v)
		}
	case *ast.Tuple:
		return c.unpack(x.Elts)
	case *ast.List:
		return c.unpack(x.Elts)
	case *ast.Starred:
		panic(syntax.Errorf(e, "starred assignment target must be in a list or tuple"))
	}
	panic(syntax.Errorf(e, "cannot assign to expression"))
}

func (c *compiler) unpack(targets []ast.Expr) store {
	star := slices.IndexFunc(targets, isStarred)
	if star >= 0 {
		targets = slices.Clone(targets)
		targets[star] = targets[star].(*ast.Starred).Value
	}
	stores := each(targets, c.target)
	return func(f *frame, v value) {
		items, ok := v.(object.Tuple)
		if !ok || star >= 0 || len(items) != len(stores) {
			items = spread(f.t, v, len(stores), star)
		}
		for i, assign := range stores {
			assign(f, items[i])
		}
	}
}

// spread returns the values for n targets, of which the one at star, if any, takes a list.
func spread(t *object.Thread, v value, n, star int) []value {
	next := t.TryIterate(v)
	if next == nil {
		panic(object.TypeError.Errorf("cannot unpack non-iterable %s object", object.TypeName(v)))
	}
	if star >= 0 {
		items := t.Collect(&object.Iterator{Next: next, Class: generatorType})
		if len(items) < n-1 {
			panic(object.ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)", n-1, len(items)))
		}
		end := len(items) - (n - 1 - star)
		return slices.Concat(items[:star], []value{object.NewList(items[star:end:end]...)}, items[end:])
	}
	items := make([]value, n)
	for i := range items {
		if items[i] = next(t); items[i] == nil {
			panic(object.ValueError.Errorf("not enough values to unpack (expected %d, got %d)", n, i))
		}
	}
	if next(t) != nil {
		panic(object.ValueError.Errorf("too many values to unpack (expected %d)", n))
	}
	return items
}

// update compiles target op= value. The target's owner and key are evaluated once.
func (c *compiler) update(x *ast.AugAssign) stmt {
	combine := func(old operand) *arithmetic {
		return &arithmetic{binaryOps[x.Op], old, c.operand(x.Value), x.Lineno, (*object.Thread).InPlace}
	}
	if name, ok := x.Target.(*ast.Name); ok {
		result, assign := combine(c.operand(name)), c.storeName(name.Id)
		if slot := result.left.slot; slot >= 0 {
			return func(f *frame) flow {
				f.slots[slot] = result.compute(f).box(f)
				return onward
			}
		}
		return func(f *frame) flow {
			assign(f, result.compute(f).box(f))
			return onward
		}
	}
	// arithmetic reads the old value before anything else can use its slot.
	slot := c.scope.unit.reserve(1)
	c.scope.unit.next = slot
	result := combine(operand{slot: -1, compute: func(f *frame) number {
		old := f.slots[slot]
		f.slots[slot] = nil
		return unbox(old)
	}})
	if target, ok := x.Target.(*ast.Attribute); ok {
		owner, site := c.expr(target.Value), object.NewAttrSite(string(target.Attr))
		return func(f *frame) flow {
			v := owner(f)
			f.slots[slot] = site.Get(f.t, v)
			site.Set(f.t, v, result.compute(f).box(f))
			return onward
		}
	}
	target := x.Target.(*ast.Subscript)
	container, key := c.expr(target.Value), c.key(target.Slice)
	return func(f *frame) flow {
		v, k := container(f), key(f)
		f.slots[slot] = f.getItem(v, k, x.Lineno)
		f.setItem(v, k, result.compute(f).box(f))
		return onward
	}
}

// annotated evaluates the annotation only in a class body, where dataclasses
// need it. One that cannot be evaluated, such as a forward reference, is kept as "...".
func (c *compiler) annotated(x *syntax.AnnAssign) stmt {
	var steps []stmt
	if x.Value != nil {
		steps = append(steps, c.assign([]ast.Expr{x.Target}, x.Value))
	}
	if name, ok := x.Target.(*ast.Name); ok && c.scope.kind == classScope {
		compute := c.expr(x.Annotation)
		steps = append(steps, func(f *frame) flow {
			if f.namespace.GetStr("__annotations__") == nil {
				f.namespace.SetStr("__annotations__", object.NewDict())
			}
			hint := object.Ellipsis
			f.t.Catch(object.ExceptionType, func() { hint = compute(f) })
			f.t.SetItem(f.namespace.GetStr("__annotations__"), object.Str(name.Id), hint)
			return onward
		})
	}
	return sequence(steps)
}

func (c *compiler) deleteAll(targets []ast.Expr) stmt { return sequence(each(targets, c.delete)) }

func (c *compiler) delete(e ast.Expr) stmt {
	var remove func(f *frame)
	switch x := e.(type) {
	case *ast.Tuple:
		return c.deleteAll(x.Elts)
	case *ast.List:
		return c.deleteAll(x.Elts)
	case *ast.Name:
		check, assign := c.expr(x), c.storeName(x.Id)
		remove = func(f *frame) {
			check(f)
			assign(f, nil)
		}
	case *ast.Attribute:
		owner := c.expr(x.Value)
		remove = func(f *frame) { f.t.SetAttr(owner(f), string(x.Attr), nil) }
	case *ast.Subscript:
		container, key := c.expr(x.Value), c.key(x.Slice)
		remove = func(f *frame) { f.t.DelItem(container(f), key(f).box(f)) }
	default:
		panic(syntax.Errorf(e, "cannot delete starred"))
	}
	return func(f *frame) flow {
		remove(f)
		return onward
	}
}
