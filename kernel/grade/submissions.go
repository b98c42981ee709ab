package grade

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"warplab/kernel/limits"
	"warplab/kernel/notebook"
	"warplab/kernel/textfile"
)

// Limits on one submission.
const (
	maxNotebookBytes = 32 << 20
	maxCells         = 2000
	maxFolderBytes   = 256 << 20
	maxFiles         = 2000
)

// submission is one entry in the class's folder: a notebook, or a student's folder.
type submission struct {
	student, path string
	mode          fs.FileMode
}

// isLitter names what editors, archivers and file managers leave behind.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") && name != "." || slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

func isNotebook(name string) bool { return strings.EqualFold(filepath.Ext(name), ".ipynb") }

// listSubmissions leaves out litter and the given paths, and nothing else: a file that
// is no notebook is still some student's work.
func listSubmissions(dir string, except ...string) ([]submission, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var all []submission
	taken := map[string]bool{} // in lower case, as some file systems compare names
	for _, entry := range entries {
		s := submission{student: entry.Name(), path: filepath.Join(dir, entry.Name()), mode: entry.Type()}
		if isLitter(entry.Name()) || slices.ContainsFunc(except, func(other string) bool { return isSameFile(s.path, other) }) {
			continue
		}
		if !entry.IsDir() && isNotebook(s.student) {
			s.student = stem(s.student)
		}
		name := strings.ToValidUTF8(s.student, "\uFFFD")
		s.student = name
		for n := 2; taken[strings.ToLower(s.student)]; n++ {
			s.student = fmt.Sprintf("%s (%d)", name, n)
		}
		taken[strings.ToLower(s.student)], all = true, append(all, s)
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s holds no submissions", dir)
	}
	return all, nil
}

func isSameFile(entry, other string) bool {
	a, errA := os.Lstat(entry)
	b, errB := os.Stat(other)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// emptyError marks a submission with nothing in it, as against one that is damaged.
type emptyError string

func (e emptyError) Error() string { return string(e) }

// handIn is a submission's notebook, and the files in and below its folder.
type handIn struct {
	*notebook.Notebook
	folder string
	files  []string
}

// open finds and reads the notebook. It follows no link, which could lead to the
// instructor's notebook or to another student's.
func (s submission) open(wanted string) (h handIn, err error) {
	file := s.path
	switch {
	case s.mode.IsDir():
		if file, err = h.search(s.path, wanted); err != nil {
			return h, err
		}
	case !s.mode.IsRegular():
		return h, errors.New("it is a link or a device, and not a file")
	case !isNotebook(file):
		return h, errors.New("it is neither a notebook (.ipynb) nor a folder")
	}
	h.Notebook, err = readNotebook(file)
	return h, err
}

func readNotebook(file string) (*notebook.Notebook, error) {
	data, err := textfile.ReadFile(file, maxNotebookBytes)
	if err != nil {
		// The student reads this, and has no use for the instructor's paths.
		return nil, errors.New(strings.ReplaceAll(err.Error(), file, filepath.Base(file)))
	}
	if len(data) == 0 {
		return nil, emptyError("the file is empty")
	}
	n, err := notebook.Parse(data)
	switch {
	case err != nil:
		return nil, err
	case len(n.Cells) > maxCells:
		return nil, fmt.Errorf("the notebook has more than %d cells", maxCells)
	case !slices.ContainsFunc(n.Cells, func(c *notebook.Cell) bool { return strings.TrimSpace(c.Source) != "" }):
		return nil, emptyError("the notebook is empty")
	}
	return n, nil
}

// search picks the notebook with the assignment's name, or else the only one.
func (h *handIn) search(dir, wanted string) (string, error) {
	files, err := listFiles(dir)
	if err != nil {
		return "", err
	}
	notebooks := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return !isNotebook(name) })
	if named := slices.DeleteFunc(slices.Clone(notebooks), func(name string) bool { return !strings.EqualFold(path.Base(name), wanted) }); len(named) > 0 {
		notebooks = named
	}
	if len(notebooks) == 0 {
		return "", emptyError("the folder holds no notebook")
	} else if len(notebooks) > 1 {
		return "", fmt.Errorf("the folder holds %s and %s; it should hold one notebook named %s", notebooks[0], notebooks[1], wanted)
	}
	prefix, _ := path.Split(notebooks[0])
	h.folder = filepath.Join(dir, prefix)
	for _, name := range files {
		if inside, ok := strings.CutPrefix(name, prefix); ok && !isNotebook(name) {
			h.files = append(h.files, inside)
		}
	}
	return filepath.Join(dir, notebooks[0]), nil
}

func listFiles(dir string) (files []string, err error) {
	var size int64
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case isLitter(path.Base(name)) && entry.IsDir():
			return fs.SkipDir
		case isLitter(path.Base(name)) || !entry.Type().IsRegular():
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if files, size = append(files, name), size+info.Size(); len(files) > maxFiles || size > maxFolderBytes {
			return fmt.Errorf("the folder holds more than %d files or %s", maxFiles, limits.FormatSize(maxFolderBytes))
		}
		return nil
	})
	return files, err
}

// copyFiles gives a pass its own copy of the student's files, so that what it writes
// changes neither the submission nor the next pass. It replaces no file.
func (h handIn) copyFiles(to string) {
	for _, name := range h.files {
		if _, err := os.Lstat(filepath.Join(to, name)); err != nil {
			// A file that cannot be copied fails the cell that opens it, and no other.
			_ = copyFile(filepath.Join(h.folder, name), filepath.Join(to, name))
		}
	}
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o666)
}
