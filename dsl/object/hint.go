package object

import "strings"

// TypeHint is the value of an annotation such as list[int] or int | None.
type TypeHint struct {
	Name      string // such as "list" or "typing.Optional"; "" for a union
	Origin    *Type  // the class that calling the hint makes, or nil
	Arguments Tuple
}

var typeHintType = NewType("types.GenericAlias", "A type annotation.")

// Type implements Value.
func (*TypeHint) Type() *Type { return typeHintType }

func isTypeLike(v Value) bool {
	return v == None || v.Type() == TypeType || v.Type() == typeHintType
}

func alternatives(v Value) Tuple {
	if h, ok := v.(*TypeHint); ok && h.Name == "" {
		return h.Arguments
	}
	return Tuple{v}
}

// GetItem implements ItemGetter.
func (h *TypeHint) GetItem(_ *Thread, key Value) Value {
	arguments, ok := key.(Tuple)
	if !ok {
		arguments = Tuple{key}
	}
	return &TypeHint{h.Name, h.Origin, arguments}
}

// Call implements Callable.
func (h *TypeHint) Call(t *Thread, args []Value, kwargs []Keyword) Value {
	if h.Origin == nil {
		panic(TypeError.Errorf("Cannot instantiate %s", h.Repr(t)))
	}
	return h.Origin.Call(t, args, kwargs)
}

// HasInstance implements Classifier.
func (h *TypeHint) HasInstance(t *Thread, v Value) bool {
	if h.Origin != nil && h.Arguments == nil {
		return t.IsInstance(v, h.Origin)
	}
	if h.Name != "" {
		panic(TypeError.Errorf("isinstance() argument 2 cannot be a parameterized generic"))
	}
	for _, option := range h.Arguments {
		if option == None && v == None || option != None && t.IsInstance(v, option) {
			return true
		}
	}
	return false
}

// Compare implements Comparer.
func (h *TypeHint) Compare(t *Thread, op Op, other Value) Value {
	if o, ok := other.(*TypeHint); ok && h.Name == o.Name && (op == Eq || op == Ne) {
		return t.CompareItems(op, h.Arguments, o.Arguments)
	}
	return nil
}

// Hash implements Hasher.
func (h *TypeHint) Hash(*Thread) int64 { return hashString(h.Name) }

// Repr implements Reprer.
func (h *TypeHint) Repr(t *Thread) string {
	parts := make([]string, len(h.Arguments))
	for i, argument := range h.Arguments {
		if class, ok := argument.(*Type); ok {
			parts[i] = class.FullName()
		} else if parts[i] = t.Repr(argument); argument == Ellipsis {
			parts[i] = "..."
		}
	}
	switch {
	case h.Name == "":
		return t.Join(parts, " | ")
	case len(parts) == 0:
		return h.Name
	}
	return strings.Join([]string{h.Name, "[", t.Join(parts, ", "), "]"}, "")
}
