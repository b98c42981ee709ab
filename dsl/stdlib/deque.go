package stdlib

import (
	"fmt"
	"slices"

	"warplab/dsl/object"
)

// deque is a ring buffer.
type deque struct {
	class       *class
	ring        []value
	first, size int
	limit       value // None if there is none
	changes     int
}

func dequeClass() *class {
	c := object.NewType("collections.deque", "A list that grows and shrinks quickly at both ends.")
	c.Constructor("deque(iterable=(), maxlen=None)", func(t *thread, a args) value {
		if a[1] != object.None && t.Int(a[1]) < 0 {
			panic(object.ValueError.Errorf("maxlen must be non-negative"))
		}
		return (&deque{class: c, limit: a[1]}).extend(t, orElse(a[0], tuple{}), false)
	}).Define(
		object.Getter("maxlen", "The most items that it keeps, or None.", func(_ *thread, d *deque) value { return d.limit }),
		object.Method("clear()", "Removes all items.", func(_ *thread, d *deque, _ args) value { d.reset(nil); return nil }),
		object.Method("copy()", "Returns a shallow copy.", func(t *thread, d *deque, _ args) value { return t.Call(c, d, d.limit) }),
		object.Method("rotate(n=1, /)", "Moves n items from the end to the start.", rotate),
	)
	for _, side := range []struct {
		suffix, name string
		left         bool
	}{{"", "end", false}, {"left", "start", true}} {
		c.Define(
			object.Method("append"+side.suffix+"(item, /)", "Adds an item at the "+side.name+".",
				func(t *thread, d *deque, a args) value { d.push(t, a[0], side.left); return nil }),
			object.Method("extend"+side.suffix+"(iterable, /)", "Adds the items at the "+side.name+", one by one.",
				func(t *thread, d *deque, a args) value { d.extend(t, a[0], side.left); return nil }),
			object.Method("pop"+side.suffix+"()", "Removes and returns the item at the "+side.name+".",
				func(_ *thread, d *deque, _ args) value { return d.pop(side.left) }),
		)
	}
	for _, name := range []string{"count", "index", "insert", "remove", "reverse"} {
		c.Define(object.Method(name+"(*args)", "As list."+name+".", func(t *thread, d *deque, a args) (result value) {
			if name == "insert" && t.Equal(d.limit, object.Int(d.size)) {
				panic(object.IndexError.Errorf("deque already at its maximum size"))
			}
			d.asList(func(items *list) { result = t.CallMethod(items, name, a[0].(tuple)...) })
			return result
		}))
	}
	return c
}

func (d *deque) Type() *class    { return d.class }
func (d *deque) Len(*thread) int { return d.size }
func (d *deque) at(i int) *value { return &d.ring[(d.first+i)%len(d.ring)] }

func (d *deque) items() []value {
	items := make([]value, d.size)
	for i := range items {
		items[i] = *d.at(i)
	}
	return items
}

func (d *deque) reset(items []value) { d.ring, d.first, d.size = items, 0, len(items) }

// asList applies a list's operation, for those that take linear time anyway.
func (d *deque) asList(apply func(items *list)) {
	items := object.NewList(d.items()...)
	apply(items)
	d.reset(items.Items)
}

func (d *deque) push(t *thread, item value, left bool) {
	if d.size == len(d.ring) {
		t.ReserveItems(2*d.size + 4)
		d.ring, d.first = slices.Concat(d.items(), make([]value, d.size+4)), 0
	}
	if d.size, d.changes = d.size+1, d.changes+1; left {
		d.first = (d.first + len(d.ring) - 1) % len(d.ring)
		*d.at(0) = item
	} else {
		*d.at(d.size - 1) = item
	}
	if d.limit != object.None && d.size > t.Int(d.limit) {
		d.pop(!left)
	}
}

func (d *deque) pop(left bool) (item value) {
	if d.size == 0 {
		panic(object.IndexError.Errorf("pop from an empty deque"))
	}
	slot := d.at(d.size - 1)
	if left {
		slot, d.first = d.at(0), (d.first+1)%len(d.ring)
	}
	item, *slot = *slot, nil
	d.size, d.changes = d.size-1, d.changes+1
	return item
}

func (d *deque) extend(t *thread, source value, left bool) *deque {
	if source == value(d) {
		source = tuple(d.items())
	}
	for item := range t.Each(source) {
		d.push(t, item, left)
	}
	return d
}

func rotate(t *thread, d *deque, a args) value {
	for n := t.Int(a[0]) % max(d.size, 1); n != 0; n -= n / max(n, -n) {
		d.push(t, d.pop(n < 0), n > 0)
	}
	return nil
}

func (d *deque) GetItem(t *thread, key value) value { return *d.at(t.Position(key, d.size, "deque")) }
func (d *deque) SetItem(t *thread, key, v value)    { *d.at(t.Position(key, d.size, "deque")) = v }

func (d *deque) DelItem(t *thread, key value) {
	d.asList(func(items *list) { items.DelItem(t, t.Index(key)) })
}

func (d *deque) Iterate(*thread) next {
	changes, size := d.changes, d.size
	return object.Counted(size+1, func(i int) value {
		if d.changes != changes || d.size != size {
			panic(object.RuntimeError.Errorf("deque mutated during iteration"))
		} else if i == size {
			return nil
		}
		return *d.at(i)
	})
}

func (d *deque) InPlace(t *thread, op object.Op, other value) value {
	if op != object.Add {
		return nil
	}
	return d.extend(t, other, false)
}

func (d *deque) Compare(t *thread, op object.Op, other value) value {
	if o, ok := other.(*deque); ok {
		return t.CompareItems(op, d.items(), o.items())
	}
	return nil
}

func (d *deque) Repr(t *thread) string {
	return t.Nested(d, "[...]", func() string {
		if d.limit == object.None {
			return "deque([" + t.ReprItems(d.items()) + "])"
		}
		return fmt.Sprintf("deque([%s], maxlen=%d)", t.ReprItems(d.items()), t.Int(d.limit))
	})
}
