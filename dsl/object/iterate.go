package object

import (
	"iter"
	"math"
	"slices"
	"unicode/utf8"
)

// Iterate starts an iteration over v, or raises TypeError.
func (t *Thread) Iterate(v Value) Next {
	if next := t.TryIterate(v); next != nil {
		return next
	}
	panic(TypeError.Errorf("'%s' object is not iterable", TypeName(v)))
}

// TryIterate starts an iteration over v, or returns nil if v is not iterable.
func (t *Thread) TryIterate(v Value) Next {
	switch x := v.(type) {
	case Iterable:
		return x.Iterate(t)
	case Bytes:
		return Counted(len(x), func(i int) Value { return Int(x[i]) })
	}
	if method := special(v, "__iter__"); method != nil {
		iterator := t.callAsMethod(method, v)
		if next := t.AsNext(iterator); next != nil {
			return next
		}
		panic(TypeError.Errorf("iter() returned non-iterator of type '%s'", TypeName(iterator)))
	}
	if base := payload(v); base != nil {
		return t.TryIterate(base)
	}
	if special(v, "__getitem__") == nil {
		return nil
	}
	i := Int(-1)
	return func(t *Thread) (item Value) {
		i++
		t.Catch(IndexError, func() { item = t.GetItem(v, i) })
		return item
	}
}

// Stepper is an iterator: next(x) works on it.
type Stepper interface {
	Step(t *Thread) Value
}

// Step implements Stepper. Iterators can be stacked without bound, so it counts as recursion.
func (it *Iterator) Step(t *Thread) Value {
	t.Enter()
	item := it.Next(t)
	t.Leave()
	return item
}

// AsNext returns the Next of an iterator, or nil if v is not one.
func (t *Thread) AsNext(v Value) Next {
	if x, ok := v.(Stepper); ok {
		return x.Step
	}
	method := special(v, "__next__")
	if method == nil {
		return nil
	}
	return func(t *Thread) (item Value) {
		t.Catch(StopIteration, func() { item = t.callAsMethod(method, v) })
		return item
	}
}

// Counted iterates over item(0) to item(n-1).
func Counted(n int, item func(i int) Value) Next {
	i := 0
	return func(*Thread) Value {
		if i >= n {
			return nil
		}
		i++
		return item(i - 1)
	}
}

// Each ranges over an iterable, and polls for an interrupt.
func (t *Thread) Each(v Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		next := t.Iterate(v)
		for item := next(t); item != nil && yield(item); item = next(t) {
			t.Poll()
		}
	}
}

// Collect returns the items of an iterable in a new slice.
func (t *Thread) Collect(v Value) []Value {
	var list List
	list.Extend(t, v)
	return list.Items
}

// Items is Collect without the copy for a list or tuple. Do not modify the result.
func (t *Thread) Items(v Value) []Value {
	switch x := v.(type) {
	case Tuple:
		return x
	case *List:
		return x.Items
	}
	return t.Collect(v)
}

// Grow makes room for n more items.
func (l *List) Grow(t *Thread, n int) {
	if need := len(l.Items) + n; need > cap(l.Items) || need < 0 {
		t.CheckItems(need)
		room := min(max(need, 2*cap(l.Items), 4), t.Limits.Items)
		t.ReserveItems(room)
		l.Items = append(make([]Value, 0, room), l.Items...)
	}
}

// Append adds an item within the limits.
func (l *List) Append(t *Thread, item Value) {
	if len(l.Items) == cap(l.Items) {
		l.Grow(t, 1)
	}
	l.Items = append(l.Items, item)
}

// Extend adds the items of an iterable within the limits.
func (l *List) Extend(t *Thread, v Value) {
	switch x := v.(type) {
	case Tuple, *List:
		items := t.Items(v)
		l.Grow(t, len(items))
		l.Items = append(l.Items, items...)
		return
	case Range:
		l.Grow(t, x.Len(t))
	}
	for item := range t.Each(v) {
		l.Append(t, item)
	}
}

// Iterate implements Iterable.
func (l *List) Iterate(*Thread) Next {
	i := 0
	return func(*Thread) Value {
		if i >= len(l.Items) {
			i = math.MaxInt
			return nil
		}
		i++
		return l.Items[i-1]
	}
}

// Iterate implements Iterable.
func (x Tuple) Iterate(t *Thread) Next { return (&List{x}).Iterate(t) }

// Iterate implements Iterable.
func (s Str) Iterate(*Thread) Next {
	return func(*Thread) Value {
		if s == "" {
			return nil
		}
		c, size := utf8.DecodeRuneInString(string(s))
		s = s[size:]
		return Char(c)
	}
}

// Count returns the number of items, which may not fit in an int.
func (r Range) Count() uint64 {
	switch {
	case r.Step > 0 && r.Start < r.Stop:
		return (uint64(r.Stop-r.Start)-1)/uint64(r.Step) + 1
	case r.Step < 0 && r.Start > r.Stop:
		return (uint64(r.Start-r.Stop)-1)/uint64(-r.Step) + 1
	}
	return 0
}

// Len implements Sized.
func (r Range) Len(*Thread) int {
	if r.Count() > math.MaxInt {
		panic(OverflowError.Errorf("the range has too many items"))
	}
	return int(r.Count())
}

// Iterate implements Iterable.
func (r Range) Iterate(*Thread) Next {
	n, left := r.Start, r.Count()
	return func(t *Thread) Value {
		if left == 0 {
			return nil
		}
		n, left = n+r.Step, left-1
		return t.BoxInt(n - r.Step)
	}
}

// Contains implements Container.
func (r Range) Contains(t *Thread, item Value) bool {
	n, ok := t.TryIndex(item).(Int)
	if !ok {
		return t.search(r, item)
	}
	if r.Step > 0 {
		return r.Start <= int64(n) && int64(n) < r.Stop && uint64(int64(n)-r.Start)%uint64(r.Step) == 0
	}
	return r.Stop < int64(n) && int64(n) <= r.Start && uint64(r.Start-int64(n))%uint64(-r.Step) == 0
}

// Find returns the position of the first item that is the same as wanted, or -1.
func (t *Thread) Find(items []Value, wanted Value) int {
	return slices.IndexFunc(items, func(item Value) bool { return t.Same(item, wanted) })
}

func (t *Thread) search(iterable, wanted Value) bool {
	next := t.TryIterate(iterable)
	if next == nil {
		panic(TypeError.Errorf("argument of type '%s' is not iterable", TypeName(iterable)))
	}
	for item := next(t); item != nil; item = next(t) {
		if t.Poll(); t.Same(item, wanted) {
			return true
		}
	}
	return false
}
