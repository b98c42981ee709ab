// Package notebooks is the course, embedded in the binary.
package notebooks

import (
	"embed"
	"errors"
	"io/fs"
	"os"
)

// Course holds what students get.
//
//go:embed *.ipynb
var Course embed.FS

// Copy adds the course to a folder. It never overwrites: a file that is already
// there is the student's, whatever it holds. It returns the names of both kinds.
func Copy(folder *os.Root) (added, kept []string, err error) { return CopyFS(folder, Course) }

// CopyFS is Copy for other files.
func CopyFS(folder *os.Root, files fs.FS) (added, kept []string, err error) {
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return folder.MkdirAll(name, 0o777)
		}
		switch err := create(folder, files, name); {
		case err == nil:
			added = append(added, name)
		case errors.Is(err, fs.ErrExist):
			kept = append(kept, name)
		default:
			return err
		}
		return nil
	})
	return added, kept, err
}

func create(folder *os.Root, files fs.FS, name string) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	file, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		// Half a file would pass for the student's own next time.
		_ = folder.Remove(name)
	}
	return err
}
