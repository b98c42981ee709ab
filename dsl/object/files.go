package object

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Files is the one way by which cells reach the file system.
type Files struct {
	// Dir is where relative paths start. "" means the working directory.
	Dir string
	// Root, unless it is "", is a directory at or above Dir. Every path that leads
	// out of it, by a link or otherwise, is refused.
	Root string
}

// OpenFile is os.OpenFile for a path that a cell gave. It opens only regular
// files, since a pipe or a device could block where no interrupt reaches.
func (f *Files) OpenFile(name string, flag int) (*os.File, error) {
	const permissions = 0o666
	if !filepath.IsAbs(name) && f.Dir != "" {
		name = filepath.Join(f.Dir, name)
	}
	stat, open := os.Stat, os.OpenFile
	if f.Root != "" {
		root, err := os.OpenRoot(f.Root)
		if err != nil {
			return nil, err
		}
		defer func() { _ = root.Close() }()
		if name, err = relativeTo(f.Root, name); err != nil {
			return nil, err
		}
		stat, open = root.Stat, root.OpenFile
	}
	switch info, err := stat(name); {
	case err != nil && f.Root != "" && !errors.As(err, new(syscall.Errno)):
		return nil, fs.ErrPermission // os.Root's own refusal has no name to test for
	case err == nil && info.IsDir():
		return nil, syscall.EISDIR
	case err == nil && !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	}
	return open(name, flag, permissions)
}

func relativeTo(root, name string) (string, error) {
	root, rootErr := filepath.Abs(root)
	name, nameErr := filepath.Abs(name)
	relative, err := filepath.Rel(root, name)
	if errors.Join(rootErr, nameErr, err) != nil || !filepath.IsLocal(relative) {
		return "", fs.ErrPermission
	}
	return relative, nil
}

// OpenFile opens a file with the flags of os.OpenFile, or raises an OSError.
func (t *Thread) OpenFile(name string, flag int) *os.File {
	file, err := t.Files.OpenFile(name, flag)
	t.CheckFile(name, err)
	return file
}

// ReadFile returns a file's contents, or raises an OSError or MemoryError.
func (t *Thread) ReadFile(name string) []byte {
	file := t.OpenFile(name, os.O_RDONLY)
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	t.CheckFile(name, err)
	t.Reserve(info.Size())
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	t.CheckFile(name, err)
	return data
}

// WriteFile replaces a file's contents, or raises an OSError.
func (t *Thread) WriteFile(name string, data []byte) {
	file := t.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	_, err := file.Write(data)
	t.CheckFile(name, errors.Join(err, file.Close()))
}

// CheckFile raises err, if it is not nil, as the OSError that CPython would.
func (t *Thread) CheckFile(name string, err error) {
	if err == nil {
		return
	}
	for _, known := range []struct {
		err   error
		class *Type
		text  string
	}{
		{fs.ErrNotExist, FileNotFoundError, "[Errno 2] No such file or directory"},
		{fs.ErrPermission, PermissionError, "[Errno 13] Permission denied"},
		{fs.ErrExist, FileExistsError, "[Errno 17] File exists"},
		{syscall.EISDIR, IsADirectoryError, "[Errno 21] Is a directory"},
	} {
		if errors.Is(err, known.err) {
			panic(known.class.Errorf("%s: %s", known.text, Quote(name)))
		}
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	panic(OSError.Errorf("%s: %s", err, Quote(name)))
}
