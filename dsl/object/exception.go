package object

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Exception is an instance of BaseException, and a Go error.
type Exception struct {
	Instance
	Args Tuple
	// Hint follows the message in a traceback, but is no part of str(e).
	Hint string
	// Trace lists the frames that the exception has left, innermost first.
	Trace []Location
	// Column, counted from 1, is where a syntax error lies in the line of Trace[0].
	Column          int
	Cause, Context  *Exception
	SuppressContext bool

	located *Frame // the frame that Trace ends with
}

// Location is one entry of a traceback.
type Location struct {
	Source   *Source
	Line     int
	Function string
}

// Exceptions lists the classes that need no import.
var Exceptions []*Type

func builtinException(name, doc string, base *Type) *Type {
	class := NewException(name, doc, base)
	Exceptions = append(Exceptions, class)
	return class
}

// NewException returns a new exception class.
func NewException(name, doc string, base *Type) *Type {
	class := NewType(name, doc, base)
	class.Dynamic = true
	return class
}

// Python's exception classes, and those of the simulator.
var (
	BaseException       = builtinException("BaseException", "The base of all exceptions.", ObjectType)
	KeyboardInterrupt   = builtinException("KeyboardInterrupt", "The user interrupted the cell.", BaseException)
	SystemExit          = builtinException("SystemExit", "A request to stop the script.", BaseException)
	GeneratorExit       = builtinException("GeneratorExit", "A request that a generator stop.", BaseException)
	ExceptionType       = builtinException("Exception", "The base of all ordinary errors.", BaseException)
	ArithmeticError     = builtinException("ArithmeticError", "The base of arithmetic errors.", ExceptionType)
	FloatingPointError  = builtinException("FloatingPointError", "A floating-point operation failed.", ArithmeticError)
	OverflowError       = builtinException("OverflowError", "A result is too large for its type.", ArithmeticError)
	ZeroDivisionError   = builtinException("ZeroDivisionError", "A divisor is zero.", ArithmeticError)
	AssertionError      = builtinException("AssertionError", "An assertion failed.", ExceptionType)
	AttributeError      = builtinException("AttributeError", "An attribute does not exist.", ExceptionType)
	EOFError            = builtinException("EOFError", "A file ended too soon.", ExceptionType)
	ImportError         = builtinException("ImportError", "An import failed.", ExceptionType)
	ModuleNotFoundError = builtinException("ModuleNotFoundError", "A module does not exist.", ImportError)
	LookupError         = builtinException("LookupError", "The base of IndexError and KeyError.", ExceptionType)
	IndexError          = builtinException("IndexError", "An index is out of range.", LookupError)
	KeyError            = builtinException("KeyError", "A key is not in a mapping.", LookupError)
	MemoryError         = builtinException("MemoryError", "A value, or all of them together, would be too large.", ExceptionType)
	NameError           = builtinException("NameError", "A name is not defined.", ExceptionType)
	UnboundLocalError   = builtinException("UnboundLocalError", "A local variable has no value yet.", NameError)
	OSError             = builtinException("OSError", "A file operation failed.", ExceptionType)
	FileExistsError     = builtinException("FileExistsError", "A file exists already.", OSError)
	FileNotFoundError   = builtinException("FileNotFoundError", "A file does not exist.", OSError)
	IsADirectoryError   = builtinException("IsADirectoryError", "A path names a directory.", OSError)
	PermissionError     = builtinException("PermissionError", "A file may not be used.", OSError)
	TimeoutError        = builtinException("TimeoutError", "Time ran out.", OSError)
	RuntimeError        = builtinException("RuntimeError", "An error of no other kind.", ExceptionType)
	NotImplementedError = builtinException("NotImplementedError", "A feature is not supported.", RuntimeError)
	RecursionError      = builtinException("RecursionError", "Calls or data are nested too deeply.", RuntimeError)
	StopIteration       = builtinException("StopIteration", "An iterator has no more items.", ExceptionType)
	SyntaxError         = builtinException("SyntaxError", "The source is not valid.", ExceptionType)
	IndentationError    = builtinException("IndentationError", "The indentation is not valid.", SyntaxError)
	TabError            = builtinException("TabError", "Tabs and spaces are mixed ambiguously.", IndentationError)
	SystemError         = builtinException("SystemError", "A fault in warplab itself.", ExceptionType)
	TypeError           = builtinException("TypeError", "A value has the wrong type.", ExceptionType)
	ValueError          = builtinException("ValueError", "A value of the right type is not acceptable.", ExceptionType)
	UnicodeError        = builtinException("UnicodeError", "Text cannot be encoded or decoded.", ValueError)
	UnicodeDecodeError  = builtinException("UnicodeDecodeError", "Bytes are not valid text.", UnicodeError)
	UnicodeEncodeError  = builtinException("UnicodeEncodeError", "Text does not fit an encoding.", UnicodeError)
	Warning             = builtinException("Warning", "The base of all warnings.", ExceptionType)
	DeprecationWarning  = builtinException("DeprecationWarning", "A warning about an outdated feature.", Warning)
	FutureWarning       = builtinException("FutureWarning", "A warning about a coming change.", Warning)
	RuntimeWarning      = builtinException("RuntimeWarning", "A warning about doubtful behaviour.", Warning)
	UserWarning         = builtinException("UserWarning", "The default kind of warning.", Warning)

	CompileError  = builtinException("CompileError", "A kernel cannot be compiled.", ExceptionType)
	LaunchError   = builtinException("LaunchError", "A launch is impossible on this GPU.", ExceptionType)
	OutOfBounds   = builtinException("OutOfBounds", "A thread accessed memory outside an array.", IndexError)
	Deadlock      = builtinException("Deadlock", "No warp of a launch can ever go on.", RuntimeError)
	LimitExceeded = builtinException("LimitExceeded", "The work asked for is past a limit; see help(limits).", RuntimeError)
)

// Errorf returns an exception of class c, ready for panic.
func (c *Type) Errorf(format string, args ...any) *Exception {
	return c.With(Str(fmt.Sprintf(format, args...)))
}

// With returns an exception of class c with the given arguments.
func (c *Type) With(args ...Value) *Exception {
	return &Exception{Class: c, Args: args}
}

// At adds a traceback entry inside those of the Python frames, such as a
// kernel's line. Add the innermost first.
func (e *Exception) At(source *Source, line int, function string) *Exception {
	e.Trace = append(e.Trace, Location{source, line, function})
	return e
}

// Suggest adds the hint "Did you mean" if one of the names is close to wrong.
func (e *Exception) Suggest(wrong string, names []string) *Exception {
	if name := Closest(wrong, names); name != "" {
		e.Hint = "Did you mean: '" + name + "'?"
	}
	return e
}

// Matches reports whether "except class" catches e.
func (e *Exception) Matches(class *Type) bool { return e.Class.IsSubclass(class) }

// Error implements error. Thread.Str gives the message that Python code sees.
func (e *Exception) Error() string {
	if len(e.Args) == 1 {
		return fmt.Sprint(e.Class.Name, ": ", e.Args[0])
	}
	return e.Class.Name
}

// Closest returns the name that wrong is most likely a misspelling of, or "".
func Closest(wrong string, names []string) string {
	const longest = 60
	if len(wrong) > longest {
		return ""
	}
	best, bestCost := "", longest
	for _, name := range slices.Sorted(slices.Values(names)) {
		if name == wrong || len(name) > longest || strings.HasPrefix(name, "_") != strings.HasPrefix(wrong, "_") {
			continue
		}
		// As in CPython, a change of case costs half an edit, and a third of the letters may change.
		cost := levenshtein.ComputeDistance(wrong, name) + levenshtein.ComputeDistance(strings.ToLower(wrong), strings.ToLower(name))
		if cost < bestCost && cost <= (len([]rune(wrong))+len([]rune(name))+3)/3 && cost < 2*len([]rune(wrong)) {
			best, bestCost = name, cost
		}
	}
	return best
}
