package jit

import (
	"slices"

	"warplab/dsl/numpy"
	"warplab/dsl/object"
)

var (
	arrayAttributes = []string{"shape", "size", "ndim", "dtype", "strides", "itemsize", "nbytes", "T", "flat"}
	arrayMethods    = []string{"view", "reshape", "ravel", "fill", "sum"}
	componentNames  = map[groupKind][]string{
		vectorKind: {"x", "y", "z", "w"}, complexKind: {"real", "imag"}, rangeKind: {"start", "stop", "step"},
	}
)

func method(receiver value, name string) *group {
	return &group{kind: methodKind, items: []value{receiver}, fields: []string{name}}
}

func (c *compiler) attribute(subject value, name string) value {
	var known []string
	switch s := c.present(subject).(type) {
	case static:
		return c.hostAttribute(s.Value, name)
	case *array:
		if v := c.arrayAttribute(s, name); v != nil {
			return v
		}
		known = slices.Concat(arrayAttributes, arrayMethods)
	case *group:
		if known = s.fields; s.kind != tupleKind {
			known = componentNames[s.kind]
		}
		if i := slices.Index(known, name); i >= 0 && i < len(s.items) {
			return s.items[i]
		}
		if s.kind == complexKind && name == "conjugate" || s.kind == gridKind && name == "sync" {
			return method(s, name)
		}
	case scalar:
		switch name {
		case "real":
			return s
		case "imag":
			return typed(s.dtype, 0)
		case "view", "bit_count", "conjugate":
			return method(s, name)
		}
	}
	panic(c.refuse("%s has no attribute '%s' in a kernel", describe(subject), name).suggest(name, known))
}

func (c *compiler) arrayAttribute(a *array, name string) value {
	switch name {
	case "shape":
		return groupOf(tupleKind, a.shape)
	case "size":
		return c.product(a.shape)
	case "ndim":
		return c.length(groupOf(tupleKind, a.shape))
	case "itemsize":
		return integer(a.Size())
	case "nbytes":
		return c.scale(c.product(a.shape), integer(a.Size()))
	case "strides":
		return mapScalars(groupOf(tupleKind, a.strides), func(s scalar) scalar { return c.scale(s, integer(a.Size())) })
	case "T":
		return transposed(a)
	case "flat":
		return c.flatten(a, "flat")
	case "dtype":
		if a.Lanes == 0 {
			return static{numpy.NewDType(a.DType)}
		}
	}
	if slices.Contains(arrayMethods, name) {
		return method(a, name)
	}
	return nil
}

func (c *compiler) callMethod(receiver value, name string, args []value, keywords []keyword) value {
	var params []string
	switch name {
	case "view":
		params = []string{"dtype"}
	case "fill":
		params = []string{"value"}
	case "reshape":
		if len(keywords) == 0 {
			return c.reshape(receiver.(*array), args)
		}
	}
	args = c.bind(&routine{name: name, params: positional(params)}, args, keywords)
	switch name {
	case "view":
		return c.view(receiver, c.elementType(args[0]))
	case "ravel":
		c.unportable("write reshape(-1)")
		return c.flatten(receiver.(*array), "ravel()")
	case "sync":
		return c.syncGrid()
	case "bit_count":
		return c.popc(c.whole(receiver, "the receiver of bit_count()"))
	case "conjugate":
		if z, ok := receiver.(*group); ok {
			return c.library("complex_conjugate", z)
		}
		return receiver
	}
	return c.library("array_"+name, append([]value{receiver}, args...)...)
}

func (c *compiler) view(v value, e Element) value {
	s, ok := v.(scalar)
	if !ok {
		return c.viewAs(v.(*array), e)
	}
	if e.Lanes > 0 || e.Size() != s.dtype.Size() || e.DType == boolean || s.dtype == boolean {
		panic(c.refuse("view() of a number needs a type of the same size, but %s and %s differ", s.dtype, e))
	}
	return c.reinterpret(s, e.DType)
}

func (c *compiler) hostAttribute(owner object.Value, name string) value {
	switch owner.(type) {
	case object.Str, object.Bytes:
		panic(c.refuse(noText))
	}
	return c.fromHost(name, c.onHost(func() object.Value { return c.thread.GetAttr(owner, name) }))
}

// onHost evaluates something now, and makes its error the kernel's.
func (c *compiler) onHost(evaluate func() object.Value) (result object.Value) {
	if raised := c.thread.Try(func() { result = evaluate() }); raised != nil {
		c.thread.Poll()
		r := c.refuse("%s", c.thread.Str(raised))
		r.Hint = raised.Hint
		panic(r)
	}
	return result
}
