package stdlib

import (
	"slices"

	"warplab/dsl/object"
)

func functoolsModule(t *thread) *module {
	cached := cacheClass(t)
	return object.NewModule("functools", "Tools that work on functions.", partialClass(), cachedPropertyClass(),
		object.Func("reduce(function, iterable, initial=..., /)", "Combines the items from the left, two at a time.", reduce),
		object.Func("wraps(wrapped)", "Makes a wrapper take on the name and docstring of the function it wraps.", func(_ *thread, a args) value {
			wrapped := a[0]
			return decorator(func(t *thread, wrapper value) value { return updateWrapper(t, wrapper, wrapped) })
		}),
		object.Func("update_wrapper(wrapper, wrapped)", "Is wraps without the decorator.", func(t *thread, a args) value { return updateWrapper(t, a[0], a[1]) }),
		object.Func("cache(function, /)", "Remembers all of a function's results.", func(t *thread, a args) value { return newCache(t, cached, a[0], object.None, false) }),
		object.Func("lru_cache(maxsize=128, typed=False)", "Remembers a function's most recently used results.", func(t *thread, a args) value {
			size, typed := a[0], t.Truth(a[1])
			if object.IsCallable(size) {
				return newCache(t, cached, size, object.Int(128), typed)
			}
			return decorator(func(t *thread, f value) value { return newCache(t, cached, f, size, typed) })
		}),
		object.Func("cmp_to_key(cmp)", "Turns a function that compares two items into a key for sorting.", func(_ *thread, a args) value {
			compare := a[0]
			return decorator(func(_ *thread, item value) value { return &comparisonKey{compare, item} })
		}),
		object.Func("total_ordering(cls, /)", "Derives a class's missing comparisons from __eq__ and one other.", totalOrdering),
	)
}

func reduce(t *thread, a args) value {
	result := a[2]
	for item := range t.Each(a[1]) {
		if result == nil {
			result = item
		} else {
			result = t.Call(a[0], result, item)
		}
	}
	if result == nil {
		panic(object.TypeError.Errorf("reduce() of empty iterable with no initial value"))
	}
	return result
}

func updateWrapper(t *thread, wrapper, wrapped value) value {
	for _, name := range []string{"__name__", "__qualname__", "__doc__"} {
		if v := t.LookupAttr(wrapped, name); v != nil {
			t.SetAttr(wrapper, name, v)
		}
	}
	for name, v := range object.OwnAttrs(wrapped).All() {
		t.SetAttr(wrapper, t.Text(name), v)
	}
	t.SetAttr(wrapper, "__wrapped__", wrapped)
	return wrapper
}

func partialClass() *class {
	return openClass("functools.partial", "A function with some of its arguments filled in.").Define(
		object.Method("__init__(func, /, *args, **keywords)", "Keeps the arguments.", func(_ *thread, p *object.Instance, a args) value {
			if !object.IsCallable(a[0]) {
				panic(object.TypeError.Errorf("the first argument must be callable"))
			}
			for i, name := range []string{"func", "args", "keywords"} {
				p.Attrs.SetStr(name, a[i])
			}
			return nil
		}),
		object.Method("__call__(*args, **keywords)", "Calls the function.", func(t *thread, p *object.Instance, a args) value {
			named := object.NewDict()
			named.Update(t, t.GetAttr(p, "keywords"))
			named.Update(t, a[1])
			return forward(t, t.GetAttr(p, "func"), slices.Concat(tuple(t.Items(t.GetAttr(p, "args"))), a[0].(tuple)), named)
		}),
	)
}

func cachedPropertyClass() *class {
	return openClass("functools.cached_property", "A property that is computed once for each instance.").Define(
		object.Method("__init__(func, /)", "Keeps the function.", func(_ *thread, p *object.Instance, a args) value { p.Attrs.SetStr("func", a[0]); return nil }),
		object.Method("__set_name__(owner, name, /)", "Keeps the name.", func(_ *thread, p *object.Instance, a args) value { p.Attrs.SetStr("attrname", a[1]); return nil }),
		object.Method("__get__(instance, owner=None, /)", "Computes the value.", func(t *thread, p *object.Instance, a args) value {
			if a[0] == object.None {
				return p
			}
			v := t.CallMethod(p, "func", a[0])
			t.SetItem(t.GetAttr(a[0], "__dict__"), t.GetAttr(p, "attrname"), v)
			return v
		}),
	)
}

// cache is a function wrapped by lru_cache. results is in order of use.
type cache struct {
	class          *class
	function, size value
	typed          bool
	results, attrs dict
	hits, misses   int
}

func cacheClass(t *thread) *class {
	info := newNamedTuple(t, "CacheInfo", []string{"hits", "misses", "maxsize", "currsize"}, nil)
	return object.NewType("functools._lru_cache_wrapper", "A function that remembers its results.").Define(
		object.Method("cache_info()", "Returns the hits, misses and size.", func(t *thread, c *cache, _ args) value {
			return t.Call(info, object.Int(c.hits), object.Int(c.misses), c.size, object.Int(c.results.Size()))
		}),
		object.Method("cache_clear()", "Forgets all results.", func(_ *thread, c *cache, _ args) value {
			c.results, c.hits, c.misses = dict{}, 0, 0
			return nil
		}),
	)
}

func newCache(t *thread, c *class, function, size value, typed bool) value {
	return updateWrapper(t, &cache{class: c, function: function, size: size, typed: typed}, function)
}

func (c *cache) Type() *class                      { return c.class }
func (c *cache) Attr(_ *thread, name string) value { return c.attrs.GetStr(name) }
func (c *cache) AttrNames() []string               { return nil }

func (c *cache) SetAttr(_ *thread, name string, v value) bool {
	c.attrs.SetStr(name, v)
	return true
}

func (c *cache) Bind(_ *thread, self value, _ *class) value { return bindTo(self, c) }

func (c *cache) key(positional []value, named []object.Keyword) value {
	if len(positional) == 1 && len(named) == 0 && (positional[0].Type() == object.IntType || positional[0].Type() == object.StrType) {
		return positional[0]
	}
	key := tuple(slices.Clone(positional))
	for _, kw := range named {
		key = append(key, c, str(kw.Name), kw.Value)
	}
	if c.typed {
		for _, v := range key {
			key = append(key, v.Type())
		}
	}
	return key
}

func (c *cache) Call(t *thread, positional []value, named []object.Keyword) value {
	key, bounded := c.key(positional, named), c.size != object.None
	result := c.results.Get(t, key)
	if result == nil {
		c.misses++
		result = t.CallKw(c.function, positional, named)
	} else if c.hits++; bounded {
		c.results.Delete(t, key)
	}
	if c.results.Set(t, key, result); bounded && c.results.Size() > t.Int(c.size) {
		c.results.Pop(false)
	}
	return result
}

type comparisonKey struct{ compare, item value }

var comparisonKeyType = object.NewType("functools.KeyWrapper", "An item that sorts as a comparison function says.")

func (*comparisonKey) Type() *class { return comparisonKeyType }

func (k *comparisonKey) Compare(t *thread, op object.Op, other value) value {
	if o, ok := other.(*comparisonKey); ok {
		return t.Compare(op, t.Call(k.compare, k.item, o.item), object.Int(0))
	}
	return nil
}

func userClass(v value) *class {
	c, ok := v.(*class)
	if !ok || !c.Mutable {
		panic(object.TypeError.Errorf("the decorator applies to a class of your own, not to a '%s' object", object.TypeName(v)))
	}
	return c
}

func specialName(op object.Op) string { return "__" + op.Name() + "__" }

var orderings = []object.Op{object.Lt, object.Le, object.Gt, object.Ge}

func totalOrdering(_ *thread, a args) value {
	c := userClass(a[0])
	i := slices.IndexFunc(orderings, func(op object.Op) bool { return c.Lookup(specialName(op)) != nil })
	if i < 0 {
		panic(object.ValueError.Errorf("must define at least one ordering operation: < > <= >="))
	}
	root := orderings[i]
	for _, op := range orderings {
		if c.Lookup(specialName(op)) != nil {
			continue
		}
		c.Define(object.Method(specialName(op)+"(other, /)", "Compares.", func(t *thread, self value, a args) value {
			result := t.CallMethod(self, specialName(root), a[0])
			if result == object.NotImplemented {
				return result
			}
			sign := 0
			if holds := t.Truth(result); holds != object.Ordered(root, 0, 0) || !t.Equal(self, a[0]) {
				if sign = 1; holds == object.Ordered(root, -1, 0) {
					sign = -1
				}
			}
			return object.Bool(object.Ordered(op, sign, 0))
		}))
	}
	return c
}
