package lab

import (
	"math"
	"slices"
	"strings"

	"warplab/dsl/object"
)

// integer reads an argument that must be a whole number.
func integer(t *object.Thread, what string, v object.Value) int {
	switch n := t.TryIndex(v).(type) {
	case object.Int:
		return int(n)
	case nil:
		e := object.TypeError.Errorf("%s must be an integer, not %s", what, object.TypeName(v))
		if _, ok := object.Unwrap(v).(object.Float); ok {
			e.Hint = "Divide with // to get an integer."
		}
		panic(e)
	}
	panic(object.OverflowError.Errorf("%s is too large for 64 bits", what))
}

// integerIn reads an argument that must be a whole number from low to top.
func integerIn(t *object.Thread, what string, v object.Value, low, top int) int {
	n := integer(t, what, v)
	if n < low || n > top {
		panic(object.ValueError.Errorf("%s must be from %d to %d, not %d", what, low, top, n))
	}
	return n
}

// size reads a count of threads, registers or bytes. What a GPU allows is checked later.
func size(t *object.Thread, what string, v object.Value, low int) int {
	return integerIn(t, what, v, low, math.MaxInt32)
}

// choice reads an argument that must be one of some words, and gives its place among them.
func choice(t *object.Thread, what string, v object.Value, words ...string) int {
	word, _ := object.Unwrap(v).(object.Str)
	i := slices.Index(words, string(word))
	if i < 0 {
		panic(object.ValueError.Errorf("%s must be one of '%s', not %s", what, strings.Join(words, "', '"), t.Repr(v)).Suggest(string(word), words))
	}
	return i
}

// elementBytes reads the size of what each lane accesses.
func elementBytes(t *object.Thread, v object.Value) int {
	n := integer(t, "bytes", v)
	if !slices.Contains([]int{1, 2, 4, 8, 16}, n) {
		panic(object.ValueError.Errorf("bytes must be 1, 2, 4, 8 or 16, not %d", n))
	}
	return n
}

func optionalText(t *object.Thread, v object.Value) string {
	if !object.Given(v) {
		return ""
	}
	return t.Str(v)
}

// figure is one named, documented result of values of type T. A list of them
// gives a class both its attributes and its to_dict.
type figure[T object.Value] struct {
	name, doc string
	get       func(*object.Thread, T) object.Value
}

func intFigure[T object.Value, N int | int64](name, doc string, get func(T) N) figure[T] {
	return figure[T]{name, doc, func(_ *object.Thread, v T) object.Value { return object.Int(get(v)) }}
}

func floatFigure[T object.Value](name, doc string, get func(T) float64) figure[T] {
	return figure[T]{name, doc, func(_ *object.Thread, v T) object.Value { return object.Float(get(v)) }}
}

func textFigure[T object.Value](name, doc string, get func(T) string) figure[T] {
	return figure[T]{name, doc, func(_ *object.Thread, v T) object.Value { return object.Str(get(v)) }}
}

// record is a value that has figures.
type record interface {
	object.Value
	figures(*object.Thread) *object.Dict
}

func defineFigures[T record](class *object.Type, figures []figure[T]) {
	for _, f := range figures {
		class.Define(object.Getter(f.name, f.doc, f.get))
	}
	class.Define(object.Method("to_dict()", "Returns all figures, ready for json.dumps.",
		func(t *object.Thread, self T, _ object.Args) object.Value { return self.figures(t) }))
}

func dictOf[T object.Value](t *object.Thread, self T, figures []figure[T]) *object.Dict {
	d := object.NewDict()
	for _, f := range figures {
		d.SetStr(f.name, plain(t, f.get(t, self)))
	}
	return d
}

// plain replaces the records in a figure with dicts.
func plain(t *object.Thread, v object.Value) object.Value {
	if r, ok := v.(record); ok {
		return r.figures(t)
	}
	if v.Type() == adviceType {
		return &v.(*object.Instance).Attrs
	}
	if list, ok := object.Unwrap(v).(*object.List); ok {
		return object.NewList(object.Values(list.Items, func(item object.Value) object.Value { return plain(t, item) })...)
	}
	return v
}

// recordRepr spells a record as Class(name=value, ...).
func recordRepr(t *object.Thread, r record) string {
	var parts []string
	for name, value := range r.figures(t).All() {
		parts = append(parts, t.Str(name)+"="+t.Repr(value))
	}
	return object.TypeName(r) + "(" + strings.Join(parts, ", ") + ")"
}
