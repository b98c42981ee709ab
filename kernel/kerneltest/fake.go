// Package kerneltest has what tests of the kernel share: an evaluator that needs no
// language, and clients for each transport.
package kerneltest

import (
	"context"
	"os"
	"strconv"
	"strings"
	"time"

	"warplab/dsl/cell"
)

// Fake is an evaluator whose cells are lines of a command and its argument:
//
//	print TEXT, eprint TEXT    write a line to a stream
//	count N                    print the numbers below N, a write each
//	big N                      display N bytes
//	display TEXT, notice TEXT  show a value; a notice is one that reports repeat
//	result TEXT, TEXT?         give the cell a value
//	fail TEXT, panic TEXT      go wrong
//	await FILE                 run until the file exists, with a progress bar
//	exit N                     end the process
type Fake struct{}

// Execute implements cell.Evaluator.
func (Fake) Execute(ctx context.Context, request cell.Request, out cell.Output) (result cell.Bundle, err error) {
	for line := range strings.SplitSeq(request.Code, "\n") {
		command, text, _ := strings.Cut(line, " ")
		n, _ := strconv.Atoi(text)
		switch command {
		case "print":
			out.Write(cell.Stdout, text+"\n")
		case "eprint":
			out.Write(cell.Stderr, text+"\n")
		case "count":
			for i := range n {
				out.Write(cell.Stdout, strconv.Itoa(i)+"\n")
			}
		case "big":
			out.Display(cell.Bundle{"text/plain": "big", "text/html": strings.Repeat("x", n)})
		case "display":
			out.Display(cell.Bundle{"text/plain": text})
		case "notice":
			out.Notice(cell.Bundle{"text/plain": text}, true)
		case "result":
			result = cell.Bundle{"text/plain": text}
		case "fail":
			return nil, &cell.Error{Name: "ValueError", Value: text, Traceback: []string{request.Name, "ValueError: " + text}}
		case "panic":
			panic(text)
		case "await":
			if !await(ctx, text, out) {
				return nil, &cell.Error{Name: "KeyboardInterrupt", Traceback: []string{"KeyboardInterrupt"}}
			}
		case "exit":
			os.Exit(n)
		default:
			if strings.HasSuffix(line, "?") {
				result = cell.Bundle{"text/plain": "help on " + line}
			}
		}
	}
	return result, nil
}

func await(ctx context.Context, file string, out cell.Output) bool {
	for ctx.Err() == nil {
		if _, err := os.Stat(file); err == nil {
			return true
		}
		out.Progress("waiting", 0.5)
		time.Sleep(time.Millisecond)
	}
	return false
}

// Complete offers the text before the cursor, doubled.
func (Fake) Complete(code string, cursor int) cell.Completion {
	return cell.Completion{Matches: []string{strings.Repeat(string([]rune(code)[:cursor]), 2)}, End: cursor}
}

// Inspect knows nothing, and panics when asked about "panic".
func (Fake) Inspect(code string, _ int) cell.Bundle {
	if code == "panic" {
		panic(code)
	}
	return nil
}

// IsComplete wants more after a colon.
func (Fake) IsComplete(code string) (cell.Readiness, string) {
	if strings.HasSuffix(code, ":") {
		return cell.Incomplete, "    "
	}
	return cell.Complete, ""
}
