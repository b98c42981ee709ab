package server

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"

	"warplab/kernel/atomicfile"
	"warplab/kernel/notebook"
)

type saveRequest struct {
	Type, Format string
	Content      json.RawMessage
	Chunk        int
}

func (ask saveRequest) bytes(name string) ([]byte, error) {
	if ask.Chunk != 0 {
		return nil, refuse(http.StatusBadRequest, "uploading in chunks is not supported: send the file whole")
	}
	if ask.Type == notebookType {
		n, err := parseNotebook(name, ask.Content)
		if err != nil {
			return nil, err
		}
		return n.Encode()
	}
	var text *string
	if ask.Type == fileType && json.Unmarshal(ask.Content, &text) == nil && text != nil {
		if ask.Format == "text" {
			return []byte(*text), nil
		}
		if data, err := base64.StdEncoding.DecodeString(*text); err == nil && ask.Format == "base64" {
			return data, nil
		}
	}
	return nil, refuse(http.StatusBadRequest, `give a "type" of notebook, directory or file, and a file's "content" in the "format" text or base64`)
}

func (s *Server) saveContents(w http.ResponseWriter, r *http.Request, name string) error {
	var ask saveRequest
	if err := readBody(w, r, notebook.MaxSize, &ask); err != nil {
		return err
	}
	if ask.Type == directoryType {
		if err := s.root.MkdirAll(name, 0o777); err != nil {
			return err
		}
		return s.respondEntry(w, http.StatusCreated, name, nil)
	}
	data, err := ask.bytes(name)
	if err != nil {
		return err
	}
	if len(data) > notebook.MaxSize {
		return refuse(http.StatusRequestEntityTooLarge, "%s would be over the limit of %d MiB: clear some outputs", name, notebook.MaxSize>>20)
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	status := http.StatusCreated
	if s.exists(name) {
		status = http.StatusOK
	}
	if err := s.checkUnchanged(r.Header, name); err != nil {
		return err
	}
	if err := atomicfile.WriteIn(s.root, name, data, 0o666); err != nil {
		return err
	}
	return s.respondEntry(w, status, name, data)
}

// checkUnchanged lets a client save only over the version that it read, by
// sending that version's hash as If-Match, or only as a new file.
func (s *Server) checkUnchanged(header http.Header, name string) error {
	if header.Get("If-None-Match") == "*" && s.exists(name) {
		return refuse(http.StatusPreconditionFailed, "%s already exists", name)
	}
	want := strings.Trim(header.Get("If-Match"), `"`)
	if want == "" {
		return nil
	}
	current, err := s.readFile(name)
	if errors.Is(err, fs.ErrNotExist) || err == nil && hashOf(current) != want {
		return refuse(http.StatusPreconditionFailed, "%s has changed on disk since it was opened", name)
	}
	return err
}

func (s *Server) exists(name string) bool {
	_, err := s.root.Lstat(name)
	return err == nil
}

// respondEntry describes a file, with the hash of data if that is what it holds.
func (s *Server) respondEntry(w http.ResponseWriter, status int, name string, data []byte) error {
	e, err := s.describe(name)
	if err != nil {
		return err
	}
	if data != nil {
		e.setHash(data)
	}
	w.Header().Set("Location", (&url.URL{Path: "/api/contents/" + e.Path}).EscapedPath())
	return respond(w, status, e)
}

// createContents makes an untitled entry, or a copy, under a name that is free.
func (s *Server) createContents(w http.ResponseWriter, r *http.Request, folder string) error {
	var ask struct {
		Type, Ext string
		CopyFrom  string `json:"copy_from"`
	}
	if err := readBody(w, r, maxBody, &ask); err != nil {
		return err
	}
	if e, err := s.describe(folder); err != nil || e.Type != directoryType {
		return cmp.Or(err, refuse(http.StatusNotFound, "%s is not a folder, and no checkpoints are kept", folder))
	}
	stem, extension, data := "untitled", path.Ext("."+strings.TrimPrefix(ask.Ext, ".")), []byte{}
	var err error
	switch {
	case ask.CopyFrom != "":
		var source string
		if source, err = localPath(ask.CopyFrom); err == nil {
			extension = path.Ext(source)
			stem = strings.TrimSuffix(path.Base(source), extension) + "-Copy"
			data, err = s.readFile(source)
		}
	case ask.Type == directoryType:
		stem, extension, data = "Untitled Folder", "", nil
	case ask.Type == notebookType || extension == ".ipynb":
		stem, extension = "Untitled", ".ipynb"
		data, err = notebook.New().Encode()
	}
	if err != nil {
		return err
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	name := s.freeName(path.Join(folder, stem), strings.TrimSuffix(extension, "."))
	if data == nil {
		err = s.root.Mkdir(name, 0o777)
	} else {
		err = atomicfile.WriteIn(s.root, name, data, 0o666)
	}
	if err != nil {
		return err
	}
	return s.respondEntry(w, http.StatusCreated, name, data)
}

func (s *Server) freeName(stem, extension string) string {
	name := stem + extension
	for i := 1; s.exists(name); i++ {
		name = fmt.Sprint(stem, i, extension)
	}
	return name
}

func (s *Server) renameContents(w http.ResponseWriter, r *http.Request, name string) error {
	var ask struct{ Path string }
	if err := readBody(w, r, maxBody, &ask); err != nil {
		return err
	}
	target, err := localPath(ask.Path)
	if err != nil {
		return err
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	if target != name {
		if s.exists(target) {
			return refuse(http.StatusConflict, "%s already exists", target)
		}
		if err := s.root.Rename(name, target); err != nil {
			return err
		}
	}
	return s.respondEntry(w, http.StatusOK, target, nil)
}

// deleteContents removes a file or an empty folder.
func (s *Server) deleteContents(w http.ResponseWriter, _ *http.Request, name string) error {
	if name == "." {
		return refuse(http.StatusForbidden, "the folder being served cannot be deleted")
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	if err := s.root.Remove(name); err != nil {
		return err
	}
	return respond(w, http.StatusNoContent, nil)
}
