package notebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// These tags are papermill's, so a notebook works with both.
const (
	parametersTag = "parameters"
	injectedTag   = "injected-parameters"
)

// SetParameters takes settings of the form name=value, and inserts a cell that
// assigns them after the cell tagged "parameters". A notebook with no such cell
// gets them first. It refuses a setting that would silently have no effect.
func (n *Notebook) SetParameters(settings []string) error {
	if len(settings) == 0 {
		return nil
	}
	cells := slices.DeleteFunc(slices.Clone(n.Cells), func(c *Cell) bool { return c.HasTag(injectedTag) })
	at := slices.IndexFunc(cells, func(c *Cell) bool { return c.Type == Code && c.HasTag(parametersTag) })
	var lines []string
	for _, setting := range settings {
		name, value, ok := strings.Cut(setting, "=")
		name = strings.TrimSpace(name)
		if !ok || !regexp.MustCompile(`^[\pL_][\pL\pN_]*$`).MatchString(name) {
			return fmt.Errorf("parameter %q should have the form name=value", setting)
		}
		if err := takesParameter(cells, at, name); err != nil {
			return fmt.Errorf("parameter %q would have no effect: %w", name, err)
		}
		lines = append(lines, name+" = "+pythonLiteral(value))
	}
	injected := NewCell(Code, strings.Join(lines, "\n"))
	injected.ID, injected.Metadata["tags"] = injectedTag, []any{injectedTag}
	n.Cells = slices.Insert(cells, at+1, injected)
	return nil
}

// takesParameter checks that the code uses name, and, where no cell at index
// defaults is tagged, that it does not assign name over ours.
func takesParameter(cells []*Cell, defaults int, name string) error {
	mentions := regexp.MustCompile(`(^|[^\pL\pN_])` + name + `($|[^\pL\pN_])`)
	assigns := regexp.MustCompile(`(?m)^` + name + `\s*(:[^=\n]+)?=[^=]`)
	used := false
	for i, c := range cells {
		if c.Type != Code {
			continue
		}
		if defaults < 0 && assigns.MatchString(c.Source) {
			return fmt.Errorf("cell %d assigns it afterwards; give that cell the tag %q", i+1, parametersTag)
		}
		used = used || mentions.MatchString(c.Source)
	}
	if !used {
		return errors.New("no cell uses it")
	}
	return nil
}

// pythonLiteral reads a value as a number, a Python constant or JSON, and anything
// else as a string. It never yields code.
func pythonLiteral(value string) string {
	switch {
	case value == "True" || value == "False" || value == "None":
		return value
	case json.Valid([]byte(value)):
		decoder := json.NewDecoder(strings.NewReader(value))
		decoder.UseNumber()
		var parsed any
		if decoder.Decode(&parsed) == nil {
			return fromJSON(parsed)
		}
	case regexp.MustCompile(`^[+-]?(\d+\.\d*|\.\d+|[1-9]\d*(_\d+)*|0[xX][\da-fA-F]+)$`).MatchString(value):
		return value
	}
	return fromJSON(strings.ToValidUTF8(value, "\uFFFD"))
}

func fromJSON(value any) string {
	var items []string
	switch value := value.(type) {
	case string:
		return strconv.Quote(value) // Go's escapes are all Python's too
	case json.Number:
		return value.String()
	case bool:
		if value {
			return "True"
		}
		return "False"
	case []any:
		for _, item := range value {
			items = append(items, fromJSON(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case Object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			items = append(items, fromJSON(key)+": "+fromJSON(value[key]))
		}
		return "{" + strings.Join(items, ", ") + "}"
	}
	return "None"
}
