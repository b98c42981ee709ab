package dsl_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"warplab/dsl"
	"warplab/dsl/cell"
)

// transcript collects a cell's output as text.
type transcript struct{ strings.Builder }

func (o *transcript) Write(_ cell.Stream, text string) { o.WriteString(text) }
func (o *transcript) Display(b cell.Bundle)            { o.WriteString(b["text/plain"] + "\n") }
func (o *transcript) Notice(b cell.Bundle, _ bool) {
	o.WriteString("notice: " + b["text/plain"] + "\n")
}
func (o *transcript) Progress(string, float64) {}

// runCell returns what a cell printed, followed by its value.
func runCell(ctx context.Context, s *dsl.Session, code string) (string, *cell.Error) {
	var out transcript
	result, err := s.Execute(ctx, cell.Request{Name: "Cell In[1]", Code: code}, &out)
	failure, _ := errors.AsType[*cell.Error](err)
	return out.String() + result["text/plain"], failure
}

// recorded is a program with what CPython printed for it; see testdata/cpython/record.py.
type recorded struct{ name, code, want string }

func cpythonCases(tb testing.TB) (cases []recorded) {
	const imports = "import bisect, collections, copy, functools, heapq, itertools, json, math, operator, random, statistics, string\n"
	read := func(path, separator string) []string {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		return strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), separator)
	}
	for extension, separator := range map[string]string{".txt": "\n", ".snippets": "# ---\n"} {
		paths, _ := filepath.Glob("testdata/cpython/*" + extension)
		for _, path := range paths {
			sources, outputs := read(path, separator), read(strings.TrimSuffix(path, extension)+".out", separator)
			if len(sources) != len(outputs) {
				tb.Fatalf("%s has changed: run record.py", path)
			}
			for i, code := range sources {
				c := recorded{fmt.Sprintf("%s:%d", filepath.Base(path), i+1), code, outputs[i]}
				if extension == ".txt" {
					c.code = imports + "try:\n    print(repr(" + code + "))\nexcept Exception as e:\n    print(type(e).__name__, e)\n"
					c.want += "\n"
				}
				if code != "" {
					cases = append(cases, c)
				}
			}
		}
	}
	return cases
}

var errorLine = regexp.MustCompile(`, line (\d+)`)

func scriptOutput(t *testing.T, code string) string {
	var out transcript
	_, err := dsl.NewSession(dsl.Options{Dir: t.TempDir()}).Execute(t.Context(), cell.Request{Name: "snippet", Code: code, Script: true}, &out)
	if failure, ok := errors.AsType[*cell.Error](err); ok {
		text := strings.Join(failure.Traceback, "\n")
		if line := errorLine.FindStringSubmatch(text); line != nil && strings.HasSuffix(text[:strings.LastIndexByte(text, '\n')], "^") {
			text = failure.Name + " on line " + line[1]
		}
		out.WriteString(text + "\n")
	}
	return out.String()
}

func TestPrintsWhatCPythonPrints(t *testing.T) {
	cases := cpythonCases(t)
	if len(cases) < 300 {
		t.Fatalf("found only %d cases", len(cases))
	}
	for _, c := range cases {
		if got := scriptOutput(t, c.code); got != c.want {
			t.Errorf("%s\n got: %s\nwant: %s", c.name, got, c.want)
		}
	}
}

func TestLineEndsAndByteOrderMarkChangeNothing(t *testing.T) {
	for _, c := range cpythonCases(t) {
		if !strings.Contains(c.name, ".snippets") {
			continue
		}
		for _, variant := range []string{"\ufeff" + strings.ReplaceAll(c.code, "\n", "\r\n"), strings.ReplaceAll(c.code, "\n", "\r")} {
			if got := scriptOutput(t, variant); got != c.want {
				t.Errorf("%s\n got: %s\nwant: %s", c.name, got, c.want)
			}
		}
	}
}
