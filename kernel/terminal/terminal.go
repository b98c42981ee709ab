// Package terminal shows a script's output on the command line.
package terminal

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"warplab/dsl/cell"
	"warplab/kernel/output"
)

// flushDelay is too short for a reader to notice, and long enough to save a
// system call per print.
const flushDelay = 20 * time.Millisecond

// Output is a cell.Output: what the script prints or displays goes to standard
// output, and everything else to standard error.
type Output struct {
	mu       sync.Mutex
	stdout   *bufio.Writer
	stderr   io.Writer
	flushing bool
	midLine  bool // the last text did not end its line, so a bar would overwrite it

	drawsBar bool
	bar      output.Bar
	barWidth int
}

// New draws a progress bar only if stderr is a terminal.
func New(stdout, stderr io.Writer) *Output {
	return &Output{stdout: bufio.NewWriterSize(stdout, 64<<10), stderr: stderr, drawsBar: Is(stderr)}
}

// Is reports whether a person is reading w.
func Is(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Write implements cell.Output.
func (o *Output) Write(stream cell.Stream, text string) {
	if text == "" {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.bar.Hide() {
		o.draw("")
	}
	o.midLine = !strings.HasSuffix(text, "\n")
	// The buffer remembers a failed write, and Flush reports it.
	if stream == cell.Stderr {
		_ = o.stdout.Flush()
		_, _ = io.WriteString(o.stderr, text)
		return
	}
	_, _ = o.stdout.WriteString(text)
	if !o.flushing {
		o.flushing = true
		time.AfterFunc(flushDelay, func() { _ = o.Flush() })
	}
}

// Display implements cell.Output.
func (o *Output) Display(value cell.Bundle) { o.Write(cell.Stdout, asLine(value)) }

// Notice implements cell.Output.
func (o *Output) Notice(value cell.Bundle, _ bool) { o.Write(cell.Stderr, asLine(value)) }

func asLine(value cell.Bundle) string { return strings.TrimSuffix(value["text/plain"], "\n") + "\n" }

// Progress implements cell.Output.
func (o *Output) Progress(label string, fraction float64) {
	if !o.drawsBar {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if line, draw := o.bar.Move(label, fraction); draw && !o.midLine {
		_ = o.stdout.Flush()
		o.draw(line)
	}
}

// draw overwrites the bar with spaces, since older Windows consoles print
// escape codes as they are.
func (o *Output) draw(line string) {
	fmt.Fprintf(o.stderr, "\r%-*s\r", o.barWidth, line)
	o.barWidth = len(line)
}

// Flush writes out buffered text, and reports any write that failed.
func (o *Output) Flush() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flushing = false
	return o.stdout.Flush()
}
