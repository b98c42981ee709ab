package server

import (
	"mime"
	"net/http"
	"path"
	"strings"

	"warplab/kernel/export"
	"warplab/kernel/notebook"
)

// These endpoints are for our own page.

func (s *Server) exportHTML(w http.ResponseWriter, _ *http.Request, name string) error {
	data, err := s.readFile(name)
	if err != nil {
		return err
	}
	n, err := parseNotebook(name, data)
	if err != nil {
		return err
	}
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	html, err := export.HTML(n, export.Options{Name: stem, Pictures: export.PicturesIn(s.root, path.Dir(name))})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": stem + ".html"}))
	_, _ = w.Write(html)
	return nil
}

// renderMarkdown gives the page the very HTML that an export would hold, for cells
// of the named notebook.
func (s *Server) renderMarkdown(w http.ResponseWriter, r *http.Request, name string) error {
	var cells []struct {
		Source      string
		Attachments notebook.Object
	}
	if err := readBody(w, r, notebook.MaxSize, &cells); err != nil {
		return err
	}
	pictures := export.PicturesIn(s.root, path.Dir(name))
	rendered := make([]string, len(cells))
	for i, c := range cells {
		rendered[i] = string(export.Markdown(c.Source, pictures.WithAttachments(c.Attachments)))
	}
	return respond(w, http.StatusOK, rendered)
}

func (s *Server) copyCourse(w http.ResponseWriter, _ *http.Request) error {
	s.saving.Lock()
	defer s.saving.Unlock()
	if err := s.options.CopyCourse(s.root); err != nil {
		return err
	}
	return respond(w, http.StatusNoContent, nil)
}
