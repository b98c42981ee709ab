package dsl

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/width"

	"warplab/dsl/cell"
	"warplab/dsl/object"
)

const (
	// patience bounds the user's code that runs outside a cell, such as an exception's __str__.
	patience     = time.Second
	longestChain = 20
	longestLine  = 300
	longestText  = 100_000
	// mostFrames leaves out the middle of a traceback that folding repeats does not shorten.
	mostFrames = 60
)

// aside runs f where no cell's interrupt applies, and ignores what it raises.
func (s *Session) aside(f func(t *object.Thread)) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	t, stop := s.runtime.NewThread(ctx, &serialOutput{})
	defer stop()
	_ = t.Run(func() { f(t) })
}

// report writes an uncaught exception as CPython does, after those that led to it.
func (s *Session) report(raised *object.Exception) *cell.Error {
	result := &cell.Error{Name: raised.Class.Name, Value: s.message(raised)}
	var seen []*object.Exception
	for e := raised; e != nil && len(seen) < longestChain; {
		seen = append(seen, e)
		result.Traceback = slices.Concat(frames(e), s.lastLines(e), result.Traceback)
		link := "The above exception was the direct cause of the following exception:"
		if e.Cause == nil && !e.SuppressContext {
			e, link = e.Context, "During handling of the above exception, another exception occurred:"
		} else {
			e = e.Cause
		}
		if e == nil || slices.Contains(seen, e) {
			break
		}
		result.Traceback = append([]string{"", link, ""}, result.Traceback...)
	}
	return result
}

func (s *Session) message(e *object.Exception) string {
	text := "<exception str() failed>"
	s.aside(func(t *object.Thread) { text = clip(t.Str(e), longestText) })
	if e.Hint != "" && text != "" && !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "?") {
		text += "."
	}
	if e.Hint != "" {
		text = strings.TrimLeft(text+" "+e.Hint, " ")
	}
	return text
}

func (s *Session) lastLines(e *object.Exception) []string {
	if text := s.message(e); text != "" {
		return []string{e.Class.Name + ": " + text}
	}
	return []string{e.Class.Name}
}

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + " ..."
}

func frames(e *object.Exception) (lines []string) {
	if slices.ContainsFunc(e.Trace, func(l object.Location) bool { return l.Function != "" }) {
		lines = append(lines, "Traceback (most recent call last):")
	}
	var entries [][]string
	for i := len(e.Trace) - 1; i >= 0; {
		location, repeats := e.Trace[i], 0
		for ; i >= 0 && e.Trace[i] == location; i-- {
			if repeats++; repeats <= 3 {
				entries = append(entries, frame(location, i == 0, e.Column))
			}
		}
		if repeats > 3 {
			entries = append(entries, []string{fmt.Sprintf("  [Previous line repeated %s]", object.Count(repeats-3, "more time"))})
		}
	}
	if extra := len(entries) - mostFrames; extra > 0 {
		entries = slices.Replace(entries, mostFrames/2, mostFrames/2+extra, []string{fmt.Sprintf("  [%d more frames]", extra)})
	}
	return append(lines, slices.Concat(entries...)...)
}

func frame(at object.Location, innermost bool, column int) []string {
	if at.Source == nil {
		return nil
	}
	place := `File "` + at.Source.Name + `"`
	if strings.HasPrefix(at.Source.Name, "Cell ") {
		place = at.Source.Name
	}
	place = fmt.Sprintf("  %s, line %d", place, at.Line)
	if at.Function != "" {
		place += ", in " + at.Function
	}
	line := at.Source.Line(at.Line)
	text := strings.TrimLeft(line, " \t")
	if text == "" {
		return []string{place}
	}
	if !innermost || column == 0 {
		return []string{place, "    " + clip(strings.TrimRight(text, " \t"), longestLine)}
	}
	return append([]string{place}, pointAt([]rune(text), column-1-(len(line)-len(text)))...)
}

// pointAt shows the part of a line around a character, with a caret under it.
func pointAt(line []rune, at int) []string {
	at = min(max(at, 0), len(line))
	start := max(at-longestLine/2, 0)
	var margin strings.Builder
	for _, c := range line[start:at] {
		switch kind := width.LookupRune(c).Kind(); {
		case c == '\t':
			margin.WriteByte('\t')
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			margin.WriteString("  ")
		default:
			margin.WriteByte(' ')
		}
	}
	return []string{"    " + string(line[start:min(start+longestLine, len(line))]), "    " + margin.String() + "^"}
}
