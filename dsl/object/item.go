package object

import (
	"math"
	"slices"
	"strings"
)

// Len implements len(v).
func (t *Thread) Len(v Value) int {
	switch x := v.(type) {
	case *List:
		return len(x.Items)
	case Tuple:
		return len(x)
	case Str:
		return t.indexed(x).length
	case Bytes:
		return len(x)
	case *Dict:
		return x.size
	case Sized:
		return x.Len(t)
	}
	if method := special(v, "__len__"); method != nil {
		n := t.Int(t.callAsMethod(method, v))
		if n < 0 {
			panic(ValueError.Errorf("__len__() should return >= 0"))
		}
		return n
	}
	if base := payload(v); base != nil {
		return t.Len(base)
	}
	panic(TypeError.Errorf("object of type '%s' has no len()", TypeName(v)))
}

// Contains implements "item in container".
func (t *Thread) Contains(container, item Value) bool {
	switch x := container.(type) {
	case *Dict:
		return x.Get(t, item) != nil
	case *List, Tuple:
		return t.Find(t.Items(x), item) >= 0
	case Str:
		part, ok := Unwrap(item).(Str)
		if !ok {
			panic(TypeError.Errorf("'in <string>' requires string as left operand, not %s", TypeName(item)))
		}
		return strings.Contains(string(x), string(part))
	case Bytes:
		if part, ok := item.(Bytes); ok {
			return strings.Contains(string(x), string(part))
		}
		item = t.Index(item)
	case Container:
		return x.Contains(t, item)
	}
	if method := special(container, "__contains__"); method != nil {
		return t.Truth(t.callAsMethod(method, container, item))
	}
	if base := payload(container); base != nil {
		return t.Contains(base, item)
	}
	return t.search(container, item)
}

// SliceIndices resolves a slice against a length: it selects start + i*step for i below count.
func (t *Thread) SliceIndices(s Slice, length int) (start, step, count int) {
	start, stop, step := t.SliceBounds(s, length)
	return start, step, int(Range{int64(start), int64(stop), int64(step)}.Count())
}

// SliceBounds implements slice.indices.
func (t *Thread) SliceBounds(s Slice, length int) (start, stop, step int) {
	if step = t.sliceBound(s.Step, 1); step == 0 {
		panic(ValueError.Errorf("slice step cannot be zero"))
	}
	clamp := func(v Value, fallback, low int) int {
		i := t.sliceBound(v, fallback)
		if i < 0 {
			i += length
		}
		return min(max(i, low), length+low)
	}
	if step > 0 {
		return clamp(s.Start, 0, 0), clamp(s.Stop, length, 0), step
	}
	return clamp(s.Start, length, -1), clamp(s.Stop, -math.MaxInt, -1), step
}

func (t *Thread) sliceBound(v Value, fallback int) int {
	if !Given(v) {
		return fallback
	}
	switch n := t.TryIndex(v).(type) {
	case Int:
		return max(int(n), -math.MaxInt)
	case *BigInt:
		return n.Sign() * math.MaxInt
	}
	panic(TypeError.Errorf("slice indices must be integers or None or have an __index__ method"))
}

// Position resolves an index into a sequence. what names the sequence in an
// error, as in "list" or "list assignment".
func (t *Thread) Position(key Value, length int, what string) int {
	index := t.TryIndex(key)
	if kind, _, _ := strings.Cut(what, " "); index == nil && kind == "string" {
		panic(TypeError.Errorf("string indices must be integers, not '%s'", TypeName(key)))
	} else if index == nil {
		panic(TypeError.Errorf("%s indices must be integers or slices, not %s", kind, TypeName(key)))
	}
	i, small := index.(Int)
	if i < 0 {
		i += Int(length)
	}
	if !small || i < 0 || int(i) >= length {
		panic(IndexError.Errorf("%s index out of range", what))
	}
	return int(i)
}

func pick[T any](t *Thread, items []T, s Slice) []T {
	start, step, count := t.SliceIndices(s, len(items))
	t.Reserve(int64(count) * valueBytes)
	if step == 1 {
		return slices.Clone(items[start : start+count])
	}
	picked := make([]T, count)
	for i := range picked {
		picked[i] = items[start+i*step]
	}
	return picked
}

// GetItem implements v[key].
func (t *Thread) GetItem(v, key Value) Value {
	slice, sliced := key.(Slice)
	switch x := v.(type) {
	case *List:
		if sliced {
			return &List{pick(t, x.Items, slice)}
		}
		return x.Items[t.Position(key, len(x.Items), "list")]
	case Tuple:
		if sliced {
			return Tuple(pick(t, x, slice))
		}
		return x[t.Position(key, len(x), "tuple")]
	case Str:
		if sliced {
			return t.sliceText(x, slice)
		}
		text := t.indexed(x)
		return Char(text.at(t.Position(key, text.length, "string")))
	case Bytes:
		if sliced {
			return Bytes(pick(t, []byte(x), slice))
		}
		return Int(x[t.Position(key, len(x), "byte")])
	case *Dict:
		if value := x.Get(t, key); value != nil {
			return value
		}
		panic(KeyError.With(key))
	case ItemGetter:
		return x.GetItem(t, key)
	}
	return t.instanceItem(v, key)
}

func (t *Thread) instanceItem(v, key Value) Value {
	if method := special(v, "__getitem__"); method != nil {
		return t.callAsMethod(method, v, key)
	}
	return t.inheritedItem(v, key)
}

func (t *Thread) inheritedItem(v, key Value) Value {
	base := payload(v)
	if base == nil {
		panic(TypeError.Errorf("'%s' object is not subscriptable", TypeName(v)))
	}
	if d, ok := base.(*Dict); ok {
		if value := d.Get(t, key); value != nil {
			return value
		} else if method := special(v, "__missing__"); method != nil {
			return t.callAsMethod(method, v, key)
		}
	}
	return t.GetItem(base, key)
}

// GetItem implements ItemGetter.
func (r Range) GetItem(t *Thread, key Value) Value {
	if slice, ok := key.(Slice); ok {
		start, stop, step := t.SliceBounds(slice, r.Len(t))
		return Range{r.Start + int64(start)*r.Step, r.Start + int64(stop)*r.Step, t.Int64(t.Binary(Mul, Int(step), Int(r.Step)))}
	}
	return Int(r.Start + int64(t.Position(key, r.Len(t), "range object"))*r.Step)
}

// SetItem implements v[key] = value.
func (t *Thread) SetItem(v, key, value Value) {
	switch x := v.(type) {
	case *Dict:
		x.Set(t, key, value)
	case ItemSetter:
		x.SetItem(t, key, value)
	default:
		if method := special(v, "__setitem__"); method != nil {
			t.callAsMethod(method, v, key, value)
		} else if base := payload(v); base != nil && !isImmutable(base) {
			t.SetItem(base, key, value)
		} else {
			panic(TypeError.Errorf("'%s' object does not support item assignment", TypeName(v)))
		}
	}
}

// SetItem implements ItemSetter.
func (l *List) SetItem(t *Thread, key, value Value) {
	slice, ok := key.(Slice)
	if !ok {
		l.Items[t.Position(key, len(l.Items), "list assignment")] = value
		return
	}
	items := t.Collect(value)
	start, step, count := t.SliceIndices(slice, len(l.Items))
	if step == 1 {
		l.Grow(t, max(len(items)-count, 0))
		l.splice(start, count, items)
		return
	}
	if len(items) != count {
		panic(ValueError.Errorf("attempt to assign sequence of size %d to extended slice of size %d", len(items), count))
	}
	for i, item := range items {
		l.Items[start+i*step] = item
	}
}

func (l *List) splice(start, count int, items []Value) {
	size := len(l.Items)
	l.Items = slices.Replace(l.Items, start, start+count, items...)
	l.fillTo(size)
}

// Truncate keeps the first n items.
func (l *List) Truncate(n int) {
	size := len(l.Items)
	l.Items = l.Items[:n]
	l.fillTo(size)
}

// fillTo drops the references past the end. It leaves None there rather than nil,
// for Go code that is ranging over the old slice while Python code shrinks the list.
func (l *List) fillTo(size int) {
	for i := len(l.Items); i < size; i++ {
		l.Items[:size][i] = None
	}
}

// DelItem implements del v[key].
func (t *Thread) DelItem(v, key Value) {
	switch x := v.(type) {
	case *Dict:
		if x.Delete(t, key) == nil {
			panic(KeyError.With(key))
		}
	case ItemDeleter:
		x.DelItem(t, key)
	default:
		if method := special(v, "__delitem__"); method != nil {
			t.callAsMethod(method, v, key)
		} else if base := payload(v); base != nil {
			t.DelItem(base, key)
		} else {
			panic(TypeError.Errorf("'%s' object doesn't support item deletion", TypeName(v)))
		}
	}
}

// DelItem implements ItemDeleter.
func (l *List) DelItem(t *Thread, key Value) {
	slice, ok := key.(Slice)
	if !ok {
		l.splice(t.Position(key, len(l.Items), "list assignment"), 1, nil)
		return
	}
	start, step, count := t.SliceIndices(slice, len(l.Items))
	for i := range count {
		l.Items[start+i*step] = nil
	}
	kept := len(slices.DeleteFunc(l.Items, func(v Value) bool { return v == nil }))
	l.Truncate(kept)
}
