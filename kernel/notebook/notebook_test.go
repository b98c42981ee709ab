package notebook_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"warplab/kernel/kerneltest"
	"warplab/kernel/notebook"
)

// sample was written by Python's nbformat, with every kind of cell and output.
func sample(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/from-nbformat.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}

func reencode(t testing.TB, data []byte) []byte {
	t.Helper()
	n, err := notebook.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := n.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestWritesTheBytesThatNbformatWrote(t *testing.T) {
	want := sample(t)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(want)
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"plain": want, "BOM": append([]byte("\ufeff"), want...), "UTF-16": utf16,
		"CRLF": bytes.ReplaceAll(want, []byte("\n"), []byte("\r\n")),
	} {
		if got := reencode(t, data); !bytes.Equal(got, want) {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestKeepsWhatANewerFormatAdds(t *testing.T) {
	got := reencode(t, []byte(`{"nbformat":4,"nbformat_minor":9,"extra":1,"cells":[{"cell_type":"sql","source":"x","engine":"y"}]}`))
	for _, want := range []string{`"extra": 1`, `"cell_type": "sql"`, `"engine": "y"`, `"nbformat_minor": 9`} {
		if !bytes.Contains(got, []byte(want)) {
			t.Errorf("lost %s:\n%s", want, got)
		}
	}
}

func TestCellIDsFollowTheMinorVersion(t *testing.T) {
	const cells = `"cells":[{"cell_type":"raw","id":"a"},{"cell_type":"raw","id":"a"},{"cell_type":"raw"}]`
	if got := reencode(t, []byte(`{"nbformat":4,"nbformat_minor":4,`+cells+`}`)); bytes.Contains(got, []byte(`"id"`)) {
		t.Errorf("4.4 forbids ids:\n%s", got)
	}
	got := reencode(t, []byte(`{"nbformat":4,"nbformat_minor":5,`+cells+`}`))
	if bytes.Count(got, []byte(`"id"`)) != 3 || bytes.Count(got, []byte(`"id": "a"`)) != 1 {
		t.Errorf("4.5 needs distinct ids:\n%s", got)
	}
}

var broken = map[string]string{
	"":                                   "empty",
	"[1]":                                "no JSON object",
	"null":                               `no "nbformat"`,
	"{\n\n<<<<<<< HEAD":                  "line 3",
	`{"nbformat":4,"cells":[`:            "cut short",
	`{"nbformat":3,"worksheets":[]}`:     "nbformat 3",
	`{"nbformat":4}`:                     `no "cells"`,
	`{"nbformat":4,"cells":[]}{}`:        "more text",
	`{"nbformat":4,"cells":{}}`:          `"cells" should be a list`,
	`{"nbformat":4,"cells":[{}]}`:        `cell 1: it has no "cell_type"`,
	"{\"nbformat\":4,\n\"x\":\"\xe9t\"}": "line 2 is not UTF-8",
	`{"nbformat":4,"cells":[{"cell_type":"code","source":[1]}]}`:        `cell 1: "source" should be text`,
	`{"a":` + strings.Repeat("[", 500) + strings.Repeat("]", 500) + "}": "levels deep",
}

func TestNamesWhatIsWrongWithAFile(t *testing.T) {
	for text, want := range broken {
		if _, err := notebook.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

// Whatever parses must write, parse again and then write the same.
func FuzzParse(f *testing.F) {
	f.Add(sample(f))
	for text := range broken {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		n, err := notebook.Parse(data)
		if err != nil {
			return
		}
		once := reencode(t, data)
		if twice := reencode(t, once); !bytes.Equal(once, twice) {
			t.Errorf("first\n%s\nthen\n%s", once, twice)
		}
		n.Title()
		_ = n.SetParameters([]string{"x=1"})
	})
}

func build(sources ...string) *notebook.Notebook {
	n := notebook.New()
	n.Cells = nil
	for _, source := range sources {
		source, tag, tagged := strings.Cut(source, " @")
		c := notebook.NewCell(notebook.Code, source)
		if tagged {
			c.Metadata["tags"] = []any{tag}
		}
		c.Count, c.Outputs = 99, []notebook.Object{{"output_type": "stale"}}
		n.Cells = append(n.Cells, c)
	}
	return n
}

func summary(n *notebook.Notebook) string {
	var cells []string
	for _, c := range n.Cells {
		text := fmt.Sprint(c.Count)
		for _, o := range c.Outputs {
			text += fmt.Sprint(" ", o["output_type"])
		}
		cells = append(cells, text)
	}
	return strings.Join(cells, "; ")
}

func TestRun(t *testing.T) {
	for keepGoing, want := range map[bool]string{
		false: "1 stream display_data execute_result; 0; 99 stale; 2 error; 3 error; 0",
		true:  "1 stream display_data execute_result; 0; 99 stale; 2 error; 3 error; 4 stream",
	} {
		n := build("count 50000\ndisplay b\nresult c", " ", "fail a @skip-execution", "fail b @raises-exception", "fail c", "print d")
		executor := notebook.Executor{Evaluator: kerneltest.Fake{}, KeepGoing: keepGoing}
		failed, _ := errors.AsType[*notebook.CellError](executor.Run(t.Context(), n))
		if got := summary(n); got != want || failed == nil || failed.Number != 5 {
			t.Errorf("got %q and %v, want %q and cell 5", got, failed, want)
		}
	}
}

func TestParametersAreLiteralsNeverCode(t *testing.T) {
	for value, want := range map[string]string{
		"12": "12", "-1.5e3": "-1.5e3", ".5": ".5", "1_000": "1_000", "0xff": "0xff", "True": "True", "false": "False", "None": "None",
		"h100": `"h100"`, "007": `"007"`, "": `""`, `"12"`: `"12"`, "a=b": `"a=b"`, "银行": `"银行"`,
		`[1, "a", null, {"k": true}]`: `[1, "a", None, {"k": True}]`,
		"1\nprint(2)":                 `"1\nprint(2)"`, `x"); print("`: `"x\"); print(\""`,
	} {
		n := build("", "n = 1 @parameters", "n")
		for range 2 { // the second time replaces the first
			if err := n.SetParameters([]string{"n=" + value}); err != nil {
				t.Fatal(err)
			}
		}
		if len(n.Cells) != 4 || n.Cells[2].Source != "n = "+want {
			t.Errorf("%q: got %q in %d cells, want %s", value, n.Cells[2].Source, len(n.Cells), want)
		}
	}
}

func TestParameterWithNoEffectIsRefused(t *testing.T) {
	for _, test := range []struct{ cell, setting, want string }{
		{"size = 1 @parameters", "siz=2", "no cell uses it"},
		{"size = 1", "size=2", "cell 1 assigns it"},
		{"print(size)", "size", "name=value"},
		{"print(size)", "a.b=1", "name=value"},
		{"print(size)", "size=2", "<nil>"},
	} {
		if err := build(test.cell).SetParameters([]string{test.setting}); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%v: got %v", test, err)
		}
	}
}

// BenchmarkSave reads and writes a notebook with 20 charts of 400 KB.
func BenchmarkSave(b *testing.B) {
	n := build(make([]string, 20)...)
	for _, c := range n.Cells {
		c.Outputs[0]["data"] = notebook.Object{"text/html": strings.Repeat(`<p class="x">`+strings.Repeat("A", 4000)+"\n", 100)}
	}
	data, err := n.Encode()
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		reencode(b, data)
	}
}
