package output_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"warplab/dsl/cell"
	"warplab/kernel/kerneltest"
	"warplab/kernel/output"
)

// shown records text as it is and displays in angle brackets.
type shown []string

func (s *shown) Write(_ cell.Stream, text string) { *s = append(*s, text) }
func (s *shown) Display(value cell.Bundle)        { *s = append(*s, "<"+value["text/plain"]+">") }
func (s *shown) Progress(string, float64)         {}

func run(t *testing.T, limit int, code string) shown {
	var s shown
	result, failure := output.Runner{Evaluator: kerneltest.Fake{}, TextLimit: limit}.Run(t.Context(), cell.Request{Code: code}, &s)
	if result != nil {
		s.Display(result)
	}
	if failure != nil {
		s = append(s, failure.Error())
	}
	return s
}

func TestAFindingShowsOnce(t *testing.T) {
	for code, want := range map[string]string{
		"notice race":                       "<race>",
		"notice race\nresult report: race":  "<report: race>",
		"notice race\ndisplay report: race": "<report: race>",
		"notice race\nresult 3":             "<race><3>",
		"notice race\nfail no":              "<race>ValueError: no",
	} {
		if got := strings.Join(run(t, 0, code), ""); got != want {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}

func TestTextIsCutAtACharacterWithANote(t *testing.T) {
	got := strings.Join(run(t, 10, "print 银行冲突\nprint more\nresult done"), "")
	if want := "银行冲<[Output cut: 9 B of text and 0 displays"; !strings.HasPrefix(got, want) || !strings.HasSuffix(got, "<done>") {
		t.Errorf("got %q, want it to start %q and keep the result", got, want)
	}
}

func TestTheNumberOfOutputsIsLimited(t *testing.T) {
	for _, turn := range []string{"display x\n", "print x\neprint y\n"} {
		got := run(t, 0, strings.Repeat(turn, 5000))
		if len(got) > 1100 || !strings.Contains(got[len(got)-1], "Output cut") {
			t.Errorf("%q: got %d outputs, ending %q", turn, len(got), got[len(got)-1])
		}
	}
}

func TestNoMessageOutgrowsAGateway(t *testing.T) {
	if got := run(t, 0, fmt.Sprint("big ", 11<<20)); !slices.Equal(got, shown{"<big\n[Output cut: this value takes 11 MiB, too much for one output.]>"}) {
		t.Errorf("got %q", got)
	}
	line := "a" + strings.Repeat("银", 4<<20)
	pieces := run(t, 100<<20, "print "+line)
	for _, piece := range pieces {
		if len(piece) > 2<<20 || !utf8.ValidString(piece) {
			t.Errorf("a piece has %d bytes; valid: %v", len(piece), utf8.ValidString(piece))
		}
	}
	if strings.Join(pieces, "") != line+"\n" {
		t.Error("the pieces do not add up to the text")
	}
}
