package stdlib

import (
	"slices"
	"strings"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

func namedTuple(t *thread, a args) value {
	var fields []string
	if text, ok := a[1].(str); ok {
		fields = strings.Fields(strings.ReplaceAll(string(text), ",", " "))
	} else {
		for _, field := range t.Items(a[1]) {
			fields = append(fields, t.Str(field))
		}
	}
	var defaults []value
	if a[2] != object.None {
		defaults = t.Collect(a[2])
	}
	return newNamedTuple(t, t.Text(a[0]), fields, defaults)
}

func newNamedTuple(t *thread, name string, fields []string, defaults []value) *class {
	c := t.NewClass(name, []value{object.TupleType}, object.NewDict())
	addTupleFields(t, c, fields, defaults)
	return c
}

func checkFields(t *thread, name string, fields []string, defaults int) {
	for i, field := range append([]string{name}, fields...) {
		switch t.Poll(); {
		case !syntax.IsName(field) || slices.Contains(syntax.Keywords, field):
			panic(object.ValueError.Errorf("Type names and field names must be valid identifiers: %s", object.Quote(field)))
		case i > 0 && field[0] == '_':
			panic(object.ValueError.Errorf("Field names cannot start with an underscore: '%s'", field))
		case i > 0 && slices.Contains(fields[:i-1], field):
			panic(object.ValueError.Errorf("Encountered duplicate field name: '%s'", field))
		}
	}
	if defaults > len(fields) {
		panic(object.TypeError.Errorf("Got more default values than field names"))
	}
}

// addTupleFields makes a subclass of tuple a named tuple. The defaults belong to the last fields.
func addTupleFields(t *thread, c *class, fields []string, defaults []value) {
	checkFields(t, c.Name, fields, len(defaults))
	required, parameters := len(fields)-len(defaults), slices.Clone(fields)
	for i, field := range fields {
		if i >= required {
			parameters[i] += "=..."
		}
		c.Define(object.Getter(field, "A field.", func(t *thread, self tuple) value { return t.GetItem(self, object.Int(i)) }))
	}
	c.Set("_fields", tuple(object.Values(fields, object.NewStr)))
	c.Set("__slots__", tuple{})
	c.Set("__new__", object.Func(c.Name+".__new__(_cls, "+strings.Join(parameters, ", ")+")", "Makes the tuple.", func(_ *thread, a args) value {
		items := tuple(slices.Clone(a[1:]))
		for i, fallback := range defaults {
			items[required+i] = orElse(items[required+i], fallback)
		}
		return &object.Instance{Class: userClass(a[0]), Base: items}
	}))
	c.Set("_make", &object.ClassMethod{Function: object.Method("_make(iterable, /)", "Makes the tuple from an iterable.",
		func(t *thread, cls *class, a args) value { return t.Call(cls, t.Collect(a[0])...) })})
	c.Define(
		object.Method("_asdict()", "Returns the fields as a dict.", func(t *thread, self value, _ args) value { return fieldDict(t, self, fields) }),
		object.Method("_replace(**changes)", "Returns a copy with some fields changed.",
			func(t *thread, self value, a args) value { return replaceFields(t, self, fields, a[0]) }),
	)
	defineMissing(c, reprMethod(fields))
}

// defineMissing adds the methods that the class does not define itself.
func defineMissing(c *class, methods ...*object.Builtin) {
	for _, method := range methods {
		if c.Own(method.Name) == nil {
			c.Define(method)
		}
	}
}

func fieldDict(t *thread, self value, fields []string) *dict {
	d := object.NewDict()
	for _, field := range fields {
		d.SetStr(field, t.GetAttr(self, field))
	}
	return d
}

func replaceFields(t *thread, self value, fields []string, changes value) value {
	all := fieldDict(t, self, fields)
	all.Update(t, changes)
	return forward(t, self.Type(), tuple{}, all)
}

// reprMethod shows an object as Name(field=value, ...).
func reprMethod(fields []string) *object.Builtin {
	return object.Method("__repr__()", "Shows the fields.", func(t *thread, self value, _ args) value {
		return str(t.Nested(self, "...", func() string {
			parts := make([]string, len(fields))
			for i, field := range fields {
				parts[i] = field + "=" + t.Repr(t.GetAttr(self, field))
			}
			return object.TypeName(self) + "(" + t.Join(parts, ", ") + ")"
		}))
	})
}
