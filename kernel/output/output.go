// Package output runs one cell and shapes what it shows to what a notebook can
// take: text in batches, everything within limits, and findings only once.
package output

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"warplab/dsl/cell"
)

const (
	// DefaultTextLimit stays under JupyterLab's data rate limit, which drops
	// text without saying how much.
	DefaultTextLimit = 1 << 20
	// The other limits grow in proportion to the text limit.
	displayBytesPerTextByte = 48
	textBytesPerOutput      = 1 << 10
	// maxBundle is fixed: a Jupyter gateway closes the socket at 10 MiB.
	maxBundle = 9 << 20

	batchInterval = 50 * time.Millisecond
)

// Sink receives a cell's shaped output. Calls never overlap.
type Sink interface {
	Write(stream cell.Stream, text string)
	Display(value cell.Bundle)
	Progress(label string, fraction float64)
}

// Runner runs cells for a notebook.
type Runner struct {
	cell.Evaluator
	// TextLimit caps the bytes that one cell prints; 0 means DefaultTextLimit.
	TextLimit int
}

// Run executes one cell. When it returns, the sink has had everything.
func (r Runner) Run(ctx context.Context, request cell.Request, sink Sink) (cell.Bundle, *cell.Error) {
	limit := r.TextLimit
	if limit == 0 {
		limit = DefaultTextLimit
	}
	s := &shaper{
		sink: sink, textLimit: limit, textLeft: limit,
		displayLeft: limit * displayBytesPerTextByte,
		outputsLeft: max(limit/textBytesPerOutput, 16),
	}
	result, failure := Execute(ctx, r.Evaluator, request, s)
	return s.finish(result), failure
}

// Execute calls the evaluator, and turns any failure, even a panic, into the
// cell's error.
func Execute(ctx context.Context, evaluator cell.Evaluator, request cell.Request, out cell.Output) (result cell.Bundle, failure *cell.Error) {
	defer func() {
		if p := recover(); p != nil {
			result, failure = nil, NewError("InternalError", fmt.Sprint(p))
		}
	}()
	result, err := evaluator.Execute(ctx, request, out)
	if err != nil && !errors.As(err, &failure) {
		failure = NewError("InternalError", err.Error())
	}
	return result, failure
}

// NewError makes an error that no line of the user's code raised.
func NewError(name, value string) *cell.Error {
	return &cell.Error{Name: name, Value: value, Traceback: []string{name + ": " + value}}
}

// shaper is the cell.Output that the evaluator writes to. The lock is for the
// timer, which flushes text while the cell is busy with something else.
type shaper struct {
	mu   sync.Mutex
	sink Sink

	stream cell.Stream
	batch  strings.Builder
	timer  *time.Timer

	held []cell.Bundle // notices that a report later in the cell may repeat

	textLimit, textLeft      int
	displayLeft, outputsLeft int
	cutText, cutDisplays     int
}

func (s *shaper) Write(stream cell.Stream, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if stream != s.stream {
		s.flush()
		s.stream = stream
		s.outputsLeft--
	}
	if s.outputsLeft < 0 {
		s.textLeft = 0
	}
	if len(text) > s.textLeft {
		kept := strings.ToValidUTF8(text[:s.textLeft], "")
		s.cutText += len(text) - len(kept)
		text, s.textLeft = kept, len(kept)
	}
	s.textLeft -= len(text)
	s.batch.WriteString(text)
	if s.timer == nil && text != "" {
		s.timer = time.AfterFunc(batchInterval, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.flush()
		})
	}
}

func (s *shaper) flush() {
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
	// Escaping for JSON can make text six times as long.
	const piece = maxBundle / 6
	for text := s.batch.String(); text != ""; {
		head := text
		if len(head) > piece {
			head = strings.TrimRightFunc(text[:piece], func(r rune) bool { return r == '\uFFFD' })
			if head == "" {
				head = text[:piece]
			}
		}
		s.sink.Write(s.stream, head)
		text = text[len(head):]
	}
	s.batch.Reset()
}

func (s *shaper) Display(value cell.Bundle) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.display(value)
}

func (s *shaper) display(value cell.Bundle) {
	value = fit(value)
	size := bundleSize(value)
	if s.outputsLeft <= 0 || size > s.displayLeft {
		s.cutDisplays++
		return
	}
	s.flush()
	s.stream = ""
	s.outputsLeft--
	s.displayLeft -= size
	s.dropRepeated(value)
	s.sink.Display(value)
}

func (s *shaper) Notice(value cell.Bundle, shownInReport bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if shownInReport && len(s.held) < s.outputsLeft {
		s.held = append(s.held, value)
		return
	}
	s.display(value)
}

func (s *shaper) dropRepeated(shown cell.Bundle) {
	s.held = slices.DeleteFunc(s.held, func(notice cell.Bundle) bool {
		return strings.Contains(shown["text/plain"], strings.TrimSpace(notice["text/plain"]))
	})
}

func (s *shaper) Progress(label string, fraction float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sink.Progress(label, fraction)
}

// finish sends what is still held back, and returns the result to show.
func (s *shaper) finish(result cell.Bundle) cell.Bundle {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.flush()
	s.sink.Progress("", 1)
	result = fit(result)
	s.dropRepeated(result)
	notices := s.held
	s.held = nil
	for _, notice := range notices {
		s.display(notice)
	}
	if s.cutText > 0 || s.cutDisplays > 0 {
		// Display data, not stderr, which nbgrader would take for failure.
		s.sink.Display(cell.Bundle{"text/plain": fmt.Sprintf(
			"[Output cut: %s of text and %d displays are not shown. The cell ran on. A cell may print %s; WARPLAB_MAX_OUTPUT raises that.]",
			ibytes(s.cutText), s.cutDisplays, ibytes(s.textLimit))})
	}
	return result
}

// fit replaces a value too large for one message by the start of its text.
func fit(value cell.Bundle) cell.Bundle {
	size := bundleSize(value)
	if size <= maxBundle && len(value["text/plain"]) <= DefaultTextLimit {
		return value
	}
	text := value["text/plain"]
	text = strings.ToValidUTF8(text[:min(len(text), DefaultTextLimit)], "")
	return cell.Bundle{"text/plain": fmt.Sprintf("%s\n[Output cut: this value takes %s, too much for one output.]", text, ibytes(size))}
}

func bundleSize(value cell.Bundle) int {
	size := 0
	for _, form := range value {
		size += len(form)
	}
	return size
}

func ibytes(n int) string { return humanize.IBytes(uint64(n)) }
