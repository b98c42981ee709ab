package exam

import (
	"slices"

	"warplab/dsl/jit"
	"warplab/dsl/lab"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
)

// crossing carries values from one session to the other. It runs no Python code, and
// nothing that it delivers can: what is not known to be safe is refused.
type crossing struct {
	from, to *object.Runtime
	inward   bool // towards the tests
}

func (c crossing) back() crossing { return crossing{c.to, c.from, !c.inward} }

func (c crossing) value(t *object.Thread, v object.Value) object.Value {
	t.Enter()
	moved := c.convert(t, v)
	t.Leave()
	if moved == nil {
		e := object.TypeError.Errorf("a '%s' object cannot pass between an answer and its tests", object.TypeName(v))
		e.Hint = "Numbers, text, containers, arrays, functions, kernels, GPUs, blocks and runs can."
		panic(e)
	}
	return moved
}

func (c crossing) values(t *object.Thread, items []object.Value) []object.Value {
	t.ReserveItems(len(items))
	return object.Values(items, func(v object.Value) object.Value { return c.value(t, v) })
}

func (c crossing) convert(t *object.Thread, v object.Value) object.Value {
	if v == object.None || v.Type() == numpy.DTypeType {
		return v
	}
	// A subclass of int or list leaves its methods behind, an __eq__ among them.
	if data := c.data(t, object.Unwrap(v)); data != nil {
		return data
	}
	if moved := lab.Transfer(v, func(inner object.Value) object.Value { return c.value(t, inner) }); moved != nil {
		return moved
	}
	switch v := v.(type) {
	case *remoteFunction:
		return v.target // there are only two sessions, so it is going home
	case *remoteKernel:
		return v.target
	case lab.Kernel:
		return &remoteKernel{remote{c, v}}
	case *object.Type:
		if !v.Mutable {
			return v
		}
	}
	if object.IsCallable(v) {
		return &remoteFunction{remote{c, v}}
	}
	return nil
}

func (c crossing) data(t *object.Thread, v object.Value) object.Value {
	switch v := v.(type) {
	case object.Bool, object.Int, *object.BigInt, object.Float, object.Complex, object.Str, object.Bytes, object.Range,
		numpy.Scalar, lab.DeviceArray, jit.TypeValue:
		return v
	case object.Tuple:
		return object.Tuple(c.values(t, v))
	case *object.List:
		return object.NewList(c.values(t, v.Items)...)
	case *object.Dict:
		copied := object.NewDict()
		for key, item := range v.All() {
			copied.Set(t, c.value(t, key), c.value(t, item))
		}
		return copied
	case *object.Set:
		return t.Call(v.Type(), object.Tuple(c.values(t, slices.Collect(v.All()))))
	case *numpy.Array:
		return c.array(t, v)
	}
	return nil
}

// array copies a student's array. A test's array shares its elements with the
// student's code, which is to fill it in, but not its shape, flags or base.
func (c crossing) array(t *object.Thread, a *numpy.Array) object.Value {
	if c.inward {
		t.ReserveArray(int64(a.Size()) * int64(a.DType.Size()))
		return numpy.Wrap(a.Copy())
	}
	view := *a.Array
	view.Shape, view.Strides = slices.Clone(a.Shape), slices.Clone(a.Strides)
	return numpy.Wrap(&view)
}

// exception makes a plain exception of the nearest built-in class. It runs on the
// thread that raised, since the message may come from a __str__.
func (c crossing) exception(t *object.Thread, raised *object.Exception) *object.Exception {
	class := raised.Class.MRO[slices.IndexFunc(raised.Class.MRO, func(base *object.Type) bool {
		return !base.Mutable && base.IsSubclass(object.BaseException)
	})]
	message := ""
	_ = t.Try(func() { message = t.Str(raised) }) // a broken __str__ leaves it empty
	// These would end a test, or one of its loops, as if all were well.
	if !class.IsSubclass(object.ExceptionType) || class == object.StopIteration {
		class, message = object.RuntimeError, "the function raised "+class.Name
	}
	plain := class.With(object.Str(message))
	plain.Hint, plain.Trace, plain.Column = raised.Hint, slices.Clone(raised.Trace), raised.Column
	return plain
}
