package builtins

import (
	"os"
	"strings"

	"warplab/dsl/object"
)

// file is an open text file. One for reading is read whole when it is opened, and
// one for writing has no buffer, so that nothing is lost if it is never closed.
type file struct {
	name, mode, encoding string
	unread               string
	out                  *os.File
	closed               bool
}

var fileType = object.NewType("_io.TextIOWrapper", "An open text file.")

func init() {
	fileType.Define(
		object.Method("read(size=-1, /)", "Returns the rest of the text, or at most size characters.", func(t *thread, f *file, a args) value {
			n, left := len(f.readable().unread), -1
			if a[0] != object.None {
				left = t.Int(a[0])
			}
			for offset := range f.unread {
				if left--; left < 0 {
					if left == -1 {
						n = offset
					}
					break
				}
			}
			return f.take(n)
		}),
		object.Method("readline()", "Returns the next line with its end, or '' after the last.", func(_ *thread, f *file, _ args) value { return f.line() }),
		object.Method("readlines()", "Returns the remaining lines.", func(t *thread, f *file, _ args) value { return object.NewList(t.Collect(f)...) }),
		object.Method("write(text, /)", "Writes text, and returns its length.", func(t *thread, f *file, a args) value { return f.write(t, a[0]) }),
		object.Method("writelines(lines, /)", "Writes each string, adding no line ends.", func(t *thread, f *file, a args) value {
			for line := range t.Each(a[0]) {
				f.write(t, line)
			}
			return nil
		}),
		object.Method("flush()", "Does nothing, as writes are not buffered.", func(*thread, *file, args) value { return nil }),
		object.Method("close()", "Closes the file.", func(t *thread, f *file, _ args) value { f.Exit(t, nil); return nil }),
		object.Getter("closed", "Whether the file is closed.", func(_ *thread, f *file) value { return object.Bool(f.closed) }),
		object.Getter("name", "The path that was opened.", func(_ *thread, f *file) value { return str(f.name) }),
		object.Getter("mode", "The mode that it was opened in.", func(_ *thread, f *file) value { return str(f.mode) }),
	)
}

var writeFlags = map[string]int{"w": os.O_TRUNC, "x": os.O_EXCL, "a": os.O_APPEND}

func openFile(t *thread, a args) value {
	f := &file{name: t.Text(a[0]), mode: t.Text(a[1]), encoding: "utf8"}
	if a[3] != object.None {
		f.encoding = encodingName(t, a[3])
	}
	if a[4] != object.None && a[4] != str("strict") || a[5] != object.None && a[5] != str("") && a[5] != str("\n") {
		panic(object.NotImplementedError.Errorf("open() supports only errors='strict' and newline=None, '' or '\\n'"))
	}
	mode := strings.TrimSuffix(f.mode, "t")
	if flag, ok := writeFlags[mode]; ok {
		f.out = t.OpenFile(f.name, os.O_WRONLY|os.O_CREATE|flag)
		if mode != "a" {
			f.write(t, str(""))
		} else if f.encoding == "utf8sig" {
			f.encoding = "utf8"
		}
		return f
	} else if mode != "r" {
		panic(object.ValueError.Errorf("mode %s is not supported; use 'r', 'w', 'x' or 'a', and np.load or np.save for binary data", t.Repr(a[1])))
	}
	if f.unread = string(decode(string(t.ReadFile(f.name)), f.encoding)); a[5] == object.None {
		f.unread = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(f.unread)
	}
	return f
}

func (f *file) check(allowed bool, complaint string) *file {
	if f.closed {
		panic(object.ValueError.Errorf("I/O operation on closed file."))
	} else if !allowed {
		panic(object.OSError.Errorf("%s", complaint))
	}
	return f
}

func (f *file) readable() *file { return f.check(f.out == nil, "not readable") }

func (f *file) take(n int) str {
	text := f.unread[:n]
	f.unread = f.unread[n:]
	return str(text)
}

func (f *file) line() str {
	if i := strings.IndexByte(f.readable().unread, '\n'); i >= 0 {
		return f.take(i + 1)
	}
	return f.take(len(f.unread))
}

func (f *file) write(t *thread, text value) value {
	_, err := f.check(f.out != nil, "not writable").out.WriteString(string(encode(t.Text(text), f.encoding)))
	if t.CheckFile(f.name, err); f.encoding == "utf8sig" {
		f.encoding = "utf8" // the mark is written once
	}
	return object.Int(t.Len(text))
}

func (*file) Type() *object.Type            { return fileType }
func (f *file) Iterate(*thread) object.Next { return f.Step }
func (f *file) Enter(*thread) value         { return f.check(true, "") }

func (f *file) Step(*thread) value {
	if line := f.line(); line != "" {
		return line
	}
	return nil
}

func (f *file) Exit(t *thread, _ *exception) bool {
	wasOpen := !f.closed
	if f.closed, f.unread = true, ""; wasOpen && f.out != nil {
		t.CheckFile(f.name, f.out.Close())
	}
	return false
}
