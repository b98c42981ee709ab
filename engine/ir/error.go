package ir

import "fmt"

// ErrorKind is the name of the exception class that users see.
type ErrorKind string

// The ways in which compiling or running a kernel fails.
const (
	CompileError  ErrorKind = "CompileError"
	LaunchError   ErrorKind = "LaunchError"
	OutOfBounds   ErrorKind = "OutOfBounds"
	Deadlock      ErrorKind = "Deadlock"
	LimitExceeded ErrorKind = "LimitExceeded"
)

// Error is a failure that the user's kernel or launch caused.
type Error struct {
	Kind    ErrorKind
	Line    Line // Number is 0 if no line is to blame
	Message string
}

// Errorf makes an Error.
func Errorf(kind ErrorKind, line Line, format string, args ...any) *Error {
	return &Error{Kind: kind, Line: line, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	if e.Line.Number == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line.Number, e.Message)
}
