package object

import (
	"strconv"
	"strings"
	"sync"
)

// Args holds one value for each parameter in a builtin's signature, in order.
// It is valid only during the call.
type Args []Value

// Builtin is a function or method written in Go.
type Builtin struct {
	Name      string
	Signature string
	Doc       string

	function func(t *Thread, a Args) Value
	method   func(t *Thread, self Value, a Args) Value
	shortcut func(t *Thread, args []Value) Value
	owner    *Type
	parse    sync.Once
	params   Params
	defaults []Value
}

// Func declares a function. Its signature is written as in Python and both
// binds the arguments and documents them:
//
//	Func("zeros(shape, dtype=float64, *, order='C')", "Returns an array of zeros.", ...)
//
// An argument left out gets its default if that is None, True, False, a number
// or a quoted string. With any other default, such as float64 or ..., it is nil.
// *args arrives as a Tuple and **kwargs as a *Dict. A nil result means None.
func Func(signature, doc string, fn func(t *Thread, a Args) Value) *Builtin {
	name, _, _ := strings.Cut(signature, "(")
	return &Builtin{Name: name, Signature: signature, Doc: doc, function: fn}
}

// Method declares a method of values of Go type T. The signature omits self.
func Method[T Value](signature, doc string, fn func(t *Thread, self T, a Args) Value) *Builtin {
	b := Func(signature, doc, nil)
	b.method = func(t *Thread, receiver Value, a Args) Value {
		self, ok := receiver.(T)
		if !ok {
			if self, ok = Unwrap(receiver).(T); !ok {
				panic(TypeError.Errorf("descriptor '%s' doesn't apply to a '%s' object", b.Name, TypeName(receiver)))
			}
		}
		return fn(t, self, a)
	}
	return b
}

// WithShortcut adds a faster way for common calls. It gets the positional
// arguments as they came, at least one, and returns nil to decline.
func (b *Builtin) WithShortcut(fn func(t *Thread, args []Value) Value) *Builtin {
	b.shortcut = fn
	return b
}

// Type implements Value.
func (*Builtin) Type() *Type { return BuiltinType }

func (b *Builtin) memberName() string { return b.Name }

// Describe implements Documented.
func (b *Builtin) Describe() (signature, doc string) { return b.Signature, b.Doc }

// Call implements Callable. A method takes its receiver first.
func (b *Builtin) Call(t *Thread, args []Value, kwargs []Keyword) Value {
	var result Value
	if b.shortcut != nil && len(kwargs) == 0 && len(args) > 0 {
		if result = b.shortcut(t, args); result != nil {
			return result
		}
	}
	switch {
	case b.method == nil:
		result = b.function(t, b.bind(args, kwargs))
	case len(args) == 0:
		panic(TypeError.Errorf("unbound method %s() needs an argument", b.qualifiedName()))
	default:
		result = b.method(t, args[0], b.bind(args[1:], kwargs))
	}
	if result == nil {
		return None
	}
	return result
}

func (b *Builtin) qualifiedName() string {
	if b.owner != nil {
		return b.owner.Name + "." + b.Name
	}
	return b.Name
}

func (b *Builtin) bind(args []Value, kwargs []Keyword) Args {
	b.parse.Do(b.prepare)
	p := &b.params
	if len(kwargs) == 0 && len(args) == p.Positional && len(args) == len(p.Names) {
		return args
	}
	slots := make([]Value, len(p.Names))
	p.Bind(b.qualifiedName, slots, args, kwargs, b.defaults)
	for i, v := range slots {
		if v == omitted {
			slots[i] = nil
		}
	}
	return slots
}

func (b *Builtin) prepare() { b.params, b.defaults = ParseSignature(b.Signature) }

// omitted stands for a default that the signature only describes.
var omitted Value = &singleton{NoneType, "..."}

// ParseSignature reads a signature as Func takes it.
func ParseSignature(signature string) (p Params, defaults []Value) {
	p = Params{Star: -1, StarStar: -1}
	keywordOnly := false
	for _, part := range splitParameters(signature) {
		name, text, optional := strings.Cut(part, "=")
		switch {
		case name == "/":
			p.PositionalOnly = len(p.Names)
			continue
		case name == "*":
			keywordOnly = true
			continue
		case strings.HasPrefix(name, "**"):
			p.StarStar = len(p.Names)
		case strings.HasPrefix(name, "*"):
			p.Star, keywordOnly = len(p.Names), true
		case !keywordOnly:
			p.Positional++
		}
		p.Names = append(p.Names, strings.TrimLeft(name, "*"))
		var value Value
		if optional {
			value = parseDefault(text)
		}
		defaults = append(defaults, value)
	}
	return p, defaults
}

// splitParameters cuts a signature at the commas outside quotes and brackets.
func splitParameters(signature string) (parts []string) {
	depth, start, quote := 0, 0, rune(0)
	for i, c := range signature {
		switch {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c == '(' || c == '[':
			if depth++; depth == 1 {
				start = i + 1
			}
		case depth > 1 && (c == ')' || c == ']'):
			depth--
		case depth == 1 && (c == ',' || c == ')'):
			if part := strings.TrimSpace(signature[start:i]); part != "" {
				parts = append(parts, part)
			}
			if start = i + 1; c == ')' {
				return parts
			}
		}
	}
	return parts
}

func parseDefault(text string) Value {
	switch text {
	case "None":
		return None
	case "True", "False":
		return Bool(text == "True")
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Int(n)
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		return Float(x)
	}
	if len(text) >= 2 && (text[0] == '\'' || text[0] == '"') {
		return Str(strings.ReplaceAll(text[1:len(text)-1], `\n`, "\n"))
	}
	return omitted
}

// BoundMethod is a function with its first argument filled in.
type BoundMethod struct{ Self, Function Value }

// Type implements Value.
func (m *BoundMethod) Type() *Type {
	if _, ok := m.Function.(*Builtin); ok {
		return BuiltinType
	}
	return MethodType
}

// Call implements Callable.
func (m *BoundMethod) Call(t *Thread, args []Value, kwargs []Keyword) Value {
	return t.CallKw(m.Function, prepend(m.Self, args), kwargs)
}

func prepend(first Value, rest []Value) []Value {
	return append(append(make([]Value, 0, len(rest)+1), first), rest...)
}
