// Package atomicfile replaces a file so that a crash leaves the old contents or
// the new, whole. Unlike the usual libraries it can work inside an os.Root.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces or creates the file at path, following links.
func Write(path string, data []byte, perm fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	root, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer root.Close()
	return WriteIn(root, filepath.Base(path), data, perm)
}

// WriteIn is Write for a name inside root. A file that exists keeps its
// permissions; one that is read-only is not replaced.
func WriteIn(root *os.Root, name string, data []byte, perm fs.FileMode) error {
	name, old, err := resolve(root, name)
	if err != nil {
		return err
	}
	folder, _ := filepath.Split(name)
	temporary := folder + ".warplab-save-" + rand.Text()[:10]
	file, err := root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		_ = root.Remove(temporary)
	}
	return err
}

// resolve follows links, since renaming over one would cut it. The FileInfo is
// nil if there is no such file yet.
func resolve(root *os.Root, name string) (string, fs.FileInfo, error) {
	// Stat refuses loops, and links that lead out of root.
	if _, err := root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", nil, err
	}
	const maxLinks = 40
	for range maxLinks {
		info, err := root.Lstat(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return name, nil, nil
		case err != nil:
			return "", nil, err
		case info.Mode().IsRegular() && info.Mode().Perm()&0o200 == 0:
			return "", nil, fmt.Errorf("%s is read-only: %w", name, fs.ErrPermission)
		case info.Mode().IsRegular():
			return name, info, nil
		case info.Mode().Type() != fs.ModeSymlink:
			return "", nil, fmt.Errorf("%s is not a plain file", name)
		}
		target, err := root.Readlink(name)
		if err != nil {
			return "", nil, err
		}
		folder, _ := filepath.Split(name)
		name = folder + target // not Join, which would undo ".." before links are followed
	}
	return "", nil, fmt.Errorf("%s: too many links", name)
}
