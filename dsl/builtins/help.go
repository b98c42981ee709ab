package builtins

import (
	"fmt"
	"slices"
	"strings"

	"warplab/dsl/object"
)

func overview(t *thread) string {
	public := func(names []string) string {
		return strings.Join(slices.DeleteFunc(names, func(name string) bool { return name[0] == '_' }), ", ")
	}
	return "help(x) or x? describes x.\n\nNames that need no import: " + public(t.BuiltinNames()) +
		".\n\nModules: " + public(t.ModuleNames()) + ".\n"
}

// Help describes a value and lists its members.
func Help(t *thread, v value) string {
	var b strings.Builder
	b.WriteString(heading(t, v) + "\n")
	if _, doc := object.Describe(v); doc != "" {
		b.WriteString("\n" + dedent(doc) + "\n")
	}
	gap := "\n"
	for _, name := range t.AttrNames(v) {
		if m := declared(t, v, name); m != nil && !strings.HasPrefix(name, "_") {
			b.WriteString(gap + summary(t, name, m))
			gap = ""
		}
	}
	return b.String()
}

// declared returns a member without running the code of a property.
func declared(t *thread, owner value, name string) value {
	switch x := owner.(type) {
	case *object.Module:
		return x.Get(name)
	case *class:
		return x.Lookup(name)
	}
	if m := owner.Type().Lookup(name); m != nil {
		return m
	}
	return t.LookupAttr(owner, name)
}

// HelpOnMember is Help for owner.name, or "" if there is no such attribute. For a
// property it describes the property, not its present value.
func HelpOnMember(t *thread, owner value, name string) string {
	if p, ok := declared(t, owner, name).(*property); ok {
		return name + "\n\n" + dedent(p.Doc) + "\n"
	}
	if v := t.LookupAttr(owner, name); v != nil {
		return Help(t, v)
	}
	return ""
}

func heading(t *thread, v value) string {
	if signature := signatureOf(t, v); signature != "" {
		return signature
	}
	switch x := v.(type) {
	case *object.Module:
		return "module " + x.Name
	case *class:
		return "class " + x.FullName()
	}
	return v.Type().FullName() + " object"
}

func summary(t *thread, name string, m value) string {
	signature := signatureOf(t, m)
	if _, parameters, ok := strings.Cut(signature, "("); ok {
		name += "(" + parameters
	}
	if _, documented := m.(object.Documented); documented || signature != "" {
		if _, doc := object.Describe(unwrapMethod(m)); doc != "" {
			first, _, _ := strings.Cut(dedent(doc), "\n\n")
			return fmt.Sprintf("  %s\n      %s\n", name, strings.ReplaceAll(first, "\n", "\n      "))
		}
	}
	return "  " + name + "\n"
}

func unwrapMethod(v value) value {
	switch x := v.(type) {
	case *object.BoundMethod:
		return x.Function
	case *object.ClassMethod:
		return x.Function
	case *object.StaticMethod:
		return x.Function
	}
	return v
}

func signatureOf(t *thread, v value) string {
	switch x := unwrapMethod(v).(type) {
	case *function:
		return x.Name + "(" + strings.Join(parameterList(t, x), ", ") + ")"
	case *class:
		if f, ok := x.Lookup("__init__").(*function); ok && f.Code.Positional > 0 {
			return x.Name + "(" + strings.Join(parameterList(t, f)[1:], ", ") + ")"
		} else if b, ok := x.Lookup("__init__").(*object.Builtin); ok {
			return x.Name + strings.TrimPrefix(b.Signature, b.Name)
		}
	}
	signature, _ := object.Describe(unwrapMethod(v))
	return signature
}

// KeywordNames lists the parameters of a function or class that can be passed by name.
func KeywordNames(t *thread, callee value) []string {
	p, _ := object.ParseSignature(signatureOf(t, callee))
	var names []string
	for i, name := range p.Names {
		if i >= p.PositionalOnly && i != p.Star && i != p.StarStar {
			names = append(names, name)
		}
	}
	return names
}

func parameterList(t *thread, f *function) (list []string) {
	p := f.Code.Params
	for i, name := range p.Names {
		switch {
		case i == p.Star:
			name = "*" + name
		case i == p.StarStar:
			name = "**" + name
		case i == p.Positional:
			list = append(list, "*")
		}
		if f.Defaults[i] != nil {
			name += "=" + t.Repr(f.Defaults[i])
		}
		if list = append(list, name); i+1 == p.PositionalOnly {
			list = append(list, "/")
		}
	}
	return list
}

// dedent removes the margin that a docstring's later lines share.
func dedent(doc string) string {
	lines, margin := strings.Split(strings.TrimSpace(doc), "\n"), len(doc)
	for _, line := range lines[1:] {
		if text := strings.TrimLeft(line, " \t"); text != "" {
			margin = min(margin, len(line)-len(text))
		}
	}
	for i := 1; i < len(lines); i++ {
		lines[i] = lines[i][min(margin, len(lines[i])):]
	}
	return strings.Join(lines, "\n")
}
