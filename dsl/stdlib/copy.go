package stdlib

import "warplab/dsl/object"

func copyModule(*thread) *module {
	return object.NewModule("copy", "Copies of objects.",
		object.Func("copy(x)", "Returns a copy that shares what is inside.", func(t *thread, a args) value { return (&copier{t: t}).copy(a[0]) }),
		object.Func("deepcopy(x, memo=None)", "Returns a copy with copies of all that is inside.",
			func(t *thread, a args) value { return (&copier{t: t, deep: true}).copy(a[0]) }),
	)
}

type copier struct {
	t      *thread
	deep   bool
	copies map[value]value // keeps shared and cyclic parts so in the copy
}

func (c *copier) inner(v value) value {
	if !c.deep {
		return v
	}
	c.t.Enter()
	v = c.copy(v)
	c.t.Leave()
	return v
}

func (c *copier) remember(original, duplicate value) {
	if c.copies == nil {
		c.copies = map[value]value{}
	}
	c.copies[original] = duplicate
}

func (c *copier) copy(v value) value {
	switch x := v.(type) {
	case tuple:
		return tuple(object.Values(x, c.inner))
	case object.Int, object.Float, str, object.Slice, *class, *module, *object.Function:
		return v
	}
	if c.copies[v] == nil {
		c.remember(v, c.duplicate(v))
	}
	return c.copies[v]
}

func (c *copier) duplicate(v value) value {
	t := c.t
	switch x := v.(type) {
	case *list:
		duplicate := &list{}
		c.remember(v, duplicate)
		t.ReserveItems(len(x.Items))
		duplicate.Items = object.Values(x.Items, c.inner)
		return duplicate
	case *dict:
		duplicate := object.NewDict()
		c.remember(v, duplicate)
		c.entries(duplicate, x)
		return duplicate
	case *object.Set:
		return t.Call(x.Type(), tuple(object.Values(t.Collect(x), c.inner)))
	case *deque:
		return t.Call(x.class, tuple(object.Values(x.items(), c.inner)), x.limit)
	case *object.Instance:
		return c.instance(x)
	}
	if t.LookupAttr(v, "copy") != nil { // an array
		return t.CallMethod(v, "copy")
	} else if _, mutable := v.(object.ItemSetter); mutable || t.AsNext(v) != nil {
		panic(object.TypeError.Errorf("cannot copy '%s' object", object.TypeName(v)))
	}
	return v
}

func (c *copier) entries(to, from *dict) {
	for key, item := range from.All() {
		to.Set(c.t, c.inner(key), c.inner(item))
	}
}

func (c *copier) instance(x *object.Instance) value {
	hook, arguments := "__copy__", []value(nil)
	if c.deep {
		hook, arguments = "__deepcopy__", []value{object.NewDict()}
	}
	if custom := c.t.CallSpecial(x, hook, arguments...); custom != nil {
		return custom
	}
	duplicate := &object.Instance{Class: x.Class}
	if c.remember(x, duplicate); x.Base != nil {
		duplicate.Base = c.copy(x.Base)
	}
	c.entries(&duplicate.Attrs, &x.Attrs)
	return duplicate
}
