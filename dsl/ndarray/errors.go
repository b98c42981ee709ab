package ndarray

import (
	"fmt"
	"strconv"
	"strings"
)

// ErrorKind names the Python exception that NumPy raises for a fault.
type ErrorKind uint8

// The kinds of Error.
const (
	ValueError ErrorKind = iota
	IndexError
	TypeError
)

// Error is a fault in the arguments of an array operation, worded as NumPy words it.
type Error struct {
	Kind    ErrorKind
	Message string
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an *Error.
func Errorf(kind ErrorKind, format string, args ...any) error {
	return &Error{kind, fmt.Sprintf(format, args...)}
}

// ErrReadOnly is the fault of writing to a read-only array.
var ErrReadOnly error = &Error{ValueError, "assignment destination is read-only"}

// FormatShape writes a shape as a Python tuple: "(2, 3)".
func FormatShape(shape []int) string {
	parts := make([]string, len(shape))
	for i, length := range shape {
		parts[i] = strconv.Itoa(length)
	}
	if len(shape) == 1 {
		return "(" + parts[0] + ",)"
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// TightShape writes a shape as most of NumPy's messages do: "(2,3)".
func TightShape(shape []int) string { return strings.ReplaceAll(FormatShape(shape), " ", "") }
