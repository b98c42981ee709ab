package server

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"warplab/kernel"
	"warplab/kernel/notebook"
	"warplab/kernel/textfile"
)

// The types of entry in the contents API.
const (
	directoryType = "directory"
	notebookType  = "notebook"
	fileType      = "file"
)

// localPath turns an API path into a name under the root, where "." is the root
// itself. Links are os.Root's business. As in Jupyter, hidden files are out of
// reach: .git/hooks and .ssh are no place for a notebook server to write.
func localPath(given string) (string, error) {
	name := strings.Trim(given, "/")
	if name == "" || name == "." {
		return ".", nil
	}
	for part := range strings.SplitSeq(filepath.ToSlash(name), "/") {
		if part == ".." || !filepath.IsLocal(name) {
			return "", refuse(http.StatusForbidden, "%q is outside the folder being served", given)
		}
		if hidden(part) {
			return "", refuse(http.StatusForbidden, "%q is hidden, and hidden files are not served", given)
		}
	}
	return path.Clean(name), nil
}

func hidden(name string) bool { return strings.HasPrefix(name, ".") && name != "." }

func withPath(handle func(http.ResponseWriter, *http.Request, string) error) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		name, err := localPath(r.PathValue("path"))
		if err != nil {
			return err
		}
		return handle(w, r, name)
	}
}

// entry is the contents API's model of a file or folder.
type entry struct {
	Name          string `json:"name"`
	Path          string `json:"path"`
	Type          string `json:"type"`
	Writable      bool   `json:"writable"`
	Created       string `json:"created"`
	LastModified  string `json:"last_modified"`
	Size          any    `json:"size"`
	Mimetype      any    `json:"mimetype"`
	Format        any    `json:"format"`
	Content       any    `json:"content"`
	Hash          any    `json:"hash"`
	HashAlgorithm any    `json:"hash_algorithm"`
}

// describe returns an entry without its content. Pipes and devices have none.
func (s *Server) describe(name string) (*entry, error) {
	info, err := s.root.Stat(name)
	if err != nil {
		return nil, err
	}
	modified := kernel.Timestamp(info.ModTime())
	e := &entry{Type: fileType, Writable: info.Mode()&0o200 != 0, Created: modified, LastModified: modified, Size: info.Size()}
	if name != "." {
		e.Name, e.Path = path.Base(name), name
	}
	switch {
	case info.IsDir():
		e.Type, e.Size = directoryType, nil
	case !info.Mode().IsRegular():
		return nil, refuse(http.StatusForbidden, "%s is not a plain file", name)
	case strings.EqualFold(path.Ext(name), ".ipynb"):
		e.Type = notebookType
	}
	return e, nil
}

func (e *entry) setHash(data []byte) { e.Hash, e.HashAlgorithm = hashOf(data), "sha256" }

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func (s *Server) readFile(name string) ([]byte, error) {
	e, err := s.describe(name)
	if err != nil {
		return nil, err
	}
	if e.Type == directoryType {
		return nil, refuse(http.StatusBadRequest, "%s is a folder", name)
	}
	file, err := s.root.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := textfile.Read(file, notebook.MaxSize)
	if err != nil {
		return nil, refusal{http.StatusBadRequest, err}
	}
	return data, nil
}

func parseNotebook(name string, data []byte) (*notebook.Notebook, error) {
	n, err := notebook.Parse(data)
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "%s: %v", name, err)
	}
	return n, nil
}

func (s *Server) getContents(w http.ResponseWriter, r *http.Request, name string) error {
	e, err := s.describe(name)
	if err != nil {
		if file, ok := strings.CutSuffix(name, "/checkpoints"); ok {
			if _, err := s.describe(file); err == nil {
				return respond(w, http.StatusOK, []object{}) // clients ask; none are kept
			}
		}
		return err
	}
	query := r.URL.Query()
	if wanted := query.Get("type"); wanted != "" {
		if (wanted == directoryType) != (e.Type == directoryType) {
			return refuse(http.StatusBadRequest, "%s is a %s, not a %s", name, e.Type, wanted)
		}
		e.Type = wanted
	}
	withContent := query.Get("content") != "0"
	switch {
	case e.Type == directoryType && withContent:
		e.Format = "json"
		e.Content, err = s.list(name)
	case e.Type != directoryType && (withContent || query.Get("hash") == "1"):
		var data []byte
		if data, err = s.readFile(name); err == nil {
			e.setHash(data)
			if withContent {
				err = e.setContent(data, query.Get("format"))
			}
		}
	}
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, e)
}

func (e *entry) setContent(data []byte, format string) error {
	switch {
	case e.Type == notebookType:
		n, err := parseNotebook(e.Path, data)
		if err != nil {
			return err
		}
		e.Format, e.Content = "json", n.Model()
	case format != "base64" && utf8.Valid(data):
		e.Format, e.Mimetype, e.Content = "text", "text/plain", string(data)
	case format == "text":
		return refuse(http.StatusBadRequest, "%s is not UTF-8 text", e.Path)
	default:
		e.Format, e.Mimetype, e.Content = "base64", "application/octet-stream", base64.StdEncoding.EncodeToString(data)
	}
	return nil
}

// list leaves out what could not be opened, such as a link that leads outside.
func (s *Server) list(folder string) ([]*entry, error) {
	children, err := fs.ReadDir(s.root.FS(), folder)
	entries := []*entry{}
	for _, child := range children {
		if e, err := s.describe(path.Join(folder, child.Name())); err == nil && !hidden(e.Name) {
			entries = append(entries, e)
		}
	}
	return entries, err
}
