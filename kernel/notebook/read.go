package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"warplab/kernel/textfile"
)

// MaxSize is the size of the largest notebook that is read.
const MaxSize = 128 << 20

// maxDepth bounds nesting, because an indented file grows with its square.
const maxDepth = 200

// ReadFile reads a notebook from disk.
func ReadFile(path string) (*Notebook, error) {
	data, err := textfile.ReadFile(path, MaxSize)
	if err != nil {
		return nil, err
	}
	n, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return n, nil
}

// Parse reads a notebook from a file's bytes.
func Parse(data []byte) (*Notebook, error) {
	top, err := parseJSON(data)
	if err != nil {
		return nil, err
	}
	f := fields{Object: top}
	switch major := f.integer("nbformat"); {
	case major == 0:
		return nil, errors.New(`this is not a notebook: it has no "nbformat" number`)
	case major != 4:
		return nil, fmt.Errorf("this notebook is in nbformat %d, and only 4 is read: convert it with `jupyter nbconvert --to notebook`", major)
	case top["cells"] == nil:
		return nil, errors.New(`this is not a notebook: it has no "cells"`)
	}
	n := &Notebook{Minor: f.integer("nbformat_minor"), Metadata: f.object("metadata"), unknown: top}
	for i, object := range f.objects("cells") {
		c, err := parseCell(object)
		if err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
		n.Cells = append(n.Cells, c)
	}
	if f.err != nil {
		return nil, f.err
	}
	return n, nil
}

func parseJSON(data []byte) (Object, error) {
	data, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var top Object
	err = decoder.Decode(&top)
	var syntax *json.SyntaxError
	switch {
	case errors.Is(err, io.EOF):
		return nil, errors.New("this is not a notebook: the file is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the notebook is cut short")
	case errors.As(err, &syntax):
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("line %d is not the JSON that a notebook holds: %w", line, err)
	case err != nil:
		return nil, errors.New("this is not a notebook: it holds no JSON object")
	case len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0:
		return nil, errors.New("there is more text after the notebook's last brace")
	case tooDeep(top, maxDepth):
		return nil, fmt.Errorf("the notebook nests more than %d levels deep", maxDepth)
	}
	return top, nil
}

func tooDeep(value any, room int) bool {
	switch value := value.(type) {
	case Object:
		for _, inner := range value {
			if tooDeep(inner, room-1) {
				return true
			}
		}
	case []any:
		for _, inner := range value {
			if tooDeep(inner, room-1) {
				return true
			}
		}
	}
	return room < 0
}

func parseCell(object Object) (*Cell, error) {
	f := fields{Object: object}
	c := &Cell{ID: f.text("id"), Type: f.text("cell_type"), Source: f.text("source"), Metadata: f.object("metadata"), unknown: object}
	if c.Type == "" && f.err == nil {
		return nil, errors.New(`it has no "cell_type"`)
	}
	if c.Type == Code {
		c.Count = f.integer("execution_count")
		for _, output := range f.objects("outputs") {
			c.Outputs = append(c.Outputs, mapOutputText(output, joinLines))
		}
	}
	if attachments, ok := object["attachments"].(Object); ok {
		object["attachments"] = mapAttachmentText(attachments, joinLines)
	}
	return c, f.err
}

// fields takes the keys that we know out of an object, and remembers the first
// that has the wrong type. A missing key reads as its type's zero.
type fields struct {
	Object
	err error
}

func (f *fields) take[T any](key, want string) T {
	raw := f.Object[key]
	delete(f.Object, key)
	value, ok := raw.(T)
	if !ok && raw != nil {
		f.fail(key, want)
	}
	return value
}

func (f *fields) fail(key, want string) {
	if f.err == nil {
		f.err = fmt.Errorf("%q should be %s", key, want)
	}
}

func (f *fields) text(key string) string {
	f.Object[key] = joinLines("", f.Object[key])
	return f.take[string](key, "text")
}

func (f *fields) integer(key string) int {
	number := f.take[json.Number](key, "a whole number")
	value, err := number.Int64()
	if number != "" && (err != nil || value < 0) {
		f.fail(key, "a whole number")
	}
	return int(value)
}

func (f *fields) object(key string) Object {
	if object := f.take[Object](key, "an object"); object != nil {
		return object
	}
	return Object{}
}

func (f *fields) objects(key string) []Object {
	var objects []Object
	for _, item := range f.take[[]any](key, "a list") {
		object, ok := item.(Object)
		if !ok {
			f.fail(key, "a list of objects")
			return nil
		}
		objects = append(objects, object)
	}
	return objects
}

// joinLines undoes splitLines, and leaves any other value as it is.
func joinLines(mime string, value any) any {
	lines, ok := value.([]any)
	if !ok || mime == "application/json" || strings.HasSuffix(mime, "+json") {
		return value
	}
	var text strings.Builder
	for _, line := range lines {
		piece, ok := line.(string)
		if !ok {
			return value
		}
		text.WriteString(piece)
	}
	return text.String()
}
