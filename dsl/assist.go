package dsl

import (
	"errors"
	"slices"
	"strings"

	"warplab/dsl/builtins"
	"warplab/dsl/cell"
	"warplab/dsl/interp"
	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

// helpText is a cell's answer to "name?".
type helpText string

var helpTextType = object.NewType("Help", "A description.")

func (helpText) Type() *object.Type           { return helpTextType }
func (h helpText) Repr(*object.Thread) string { return strings.TrimSpace(string(h)) }

// helpRequest returns the parts of the dotted name in "name?" or "?name", or nil for other code.
func helpRequest(code string) []string {
	code = strings.TrimSpace(code)
	name := strings.TrimSpace(strings.Trim(code, "?"))
	path := strings.Split(name, ".")
	if name == code || slices.ContainsFunc(path, func(part string) bool { return !syntax.IsName(part) }) {
		return nil
	}
	return path
}

// resolve returns the value of a dotted name, or raises.
func resolve(t *object.Thread, path []string) object.Value {
	v := t.Globals.Get(path[0])
	if v == nil {
		v = t.Builtin(path[0])
	}
	if v == nil && t.FindModule(path[0]) != nil {
		v = t.FindModule(path[0])
	}
	if v == nil {
		panic(object.NameError.Errorf("name '%s' is not defined", path[0]).Suggest(path[0], visibleNames(t)))
	}
	for _, name := range path[1:] {
		v = t.GetAttr(v, name)
	}
	return v
}

func visibleNames(t *object.Thread) []string {
	return slices.Concat(t.Globals.AttrNames(), t.BuiltinNames())
}

func explain(t *object.Thread, path []string) string {
	if last := len(path) - 1; last > 0 {
		if text := builtins.HelpOnMember(t, resolve(t, path[:last]), path[last]); text != "" {
			return text
		}
	}
	return builtins.Help(t, resolve(t, path))
}

// splitAt divides code at a cursor that counts code points.
func splitAt(code string, cursor int) (before, after string) {
	chars := []rune(code)
	cursor = min(max(cursor, 0), len(chars))
	return string(chars[:cursor]), string(chars[cursor:])
}

// trailingPath divides text into the dotted name that ends it, and what comes before.
func trailingPath(text string) (before string, path []string) {
	before = strings.TrimRightFunc(text, func(c rune) bool { return c == '.' || syntax.IsNameChar(c) })
	return before, strings.Split(text[len(before):], ".")
}

// enclosingCall returns the name of the function whose arguments text ends in, or nil.
func enclosingCall(text string) []string {
	depth := 0
	for i := len(text) - 1; i >= 0; i-- {
		if text[i] == ')' {
			depth++
		} else if text[i] == '(' {
			if depth--; depth < 0 {
				_, path := trailingPath(text[:i])
				return path
			}
		}
	}
	return nil
}

// Complete implements cell.Evaluator.
func (s *Session) Complete(code string, cursor int) cell.Completion {
	head, _ := splitAt(code, cursor)
	before, path := trailingPath(head)
	prefix := path[len(path)-1]
	end := len([]rune(head))
	completion := cell.Completion{Start: end - len([]rune(prefix)), End: end}
	s.aside(func(t *object.Thread) {
		names := slices.DeleteFunc(candidates(t, before, path[:len(path)-1]), func(name string) bool {
			return !strings.HasPrefix(name, prefix) || prefix == "" && strings.HasPrefix(name, "_")
		})
		slices.Sort(names)
		completion.Matches = slices.Compact(names)
	})
	return completion
}

// candidates lists what could follow the text before and the dotted owner.
func candidates(t *object.Thread, before string, owner []string) []string {
	words := strings.Fields(before[strings.LastIndexByte(before, '\n')+1:])
	switch {
	case len(owner) > 0:
		return t.AttrNames(resolve(t, owner))
	case strings.TrimSpace(before) == "%%":
		return t.MagicNames()
	case len(words) >= 3 && words[0] == "from":
		return t.AttrNames(t.Import(words[1]))
	case len(words) == 1 && (words[0] == "import" || words[0] == "from"):
		return slices.DeleteFunc(t.ModuleNames(), func(name string) bool { return strings.Contains(name, ".") })
	}
	names := slices.Concat(visibleNames(t), syntax.Keywords)
	if callee := enclosingCall(before); callee != nil {
		t.Catch(object.ExceptionType, func() {
			for _, parameter := range builtins.KeywordNames(t, resolve(t, callee)) {
				names = append(names, parameter+"=")
			}
		})
	}
	return names
}

// Inspect implements cell.Evaluator. Between a call's arguments it describes the function.
func (s *Session) Inspect(code string, cursor int) (bundle cell.Bundle) {
	before, after := splitAt(code, cursor)
	before += after[:len(after)-len(strings.TrimLeftFunc(after, syntax.IsNameChar))]
	_, path := trailingPath(strings.TrimRight(before, "?"))
	for _, path := range [][]string{path, enclosingCall(before)} {
		if bundle == nil && path != nil {
			s.aside(func(t *object.Thread) { bundle = cell.Bundle{"text/plain": explain(t, path)} })
		}
	}
	return bundle
}

// IsComplete implements cell.Evaluator. A block, like a %%magic, ends with an empty line.
func (s *Session) IsComplete(code string) (state cell.Readiness, indent string) {
	code = syntax.Clean(code)
	last := code[strings.LastIndexByte(code, '\n')+1:]
	text := strings.TrimLeft(last, " \t")
	indent = last[:len(last)-len(text)]
	if strings.HasPrefix(code, "%%") && text != "" {
		return cell.Incomplete, indent
	} else if strings.HasPrefix(code, "%%") || helpRequest(code) != nil {
		return cell.Complete, ""
	}
	tree, err := syntax.Parse("", code)
	if err == nil {
		err = interp.Check(tree)
	}
	switch e, failed := errors.AsType[*syntax.Error](err); {
	case failed && !e.Incomplete:
		return cell.Invalid, ""
	case failed && strings.HasSuffix(strings.TrimSpace(text), ":"):
		return cell.Incomplete, indent + "    "
	case failed, text != "" && tree.EndsInBlock:
		return cell.Incomplete, indent
	}
	return cell.Complete, ""
}
