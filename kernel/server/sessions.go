package server

import (
	"cmp"
	"net/http"
	"slices"
	"uuid"

	"warplab/kernel/host"
)

// session ties a document to a kernel, so that opening it again finds its variables.
type session struct {
	id, path, name, kind string
	kernel               *host.Kernel
}

type sessionRequest struct {
	Path, Name, Type string
	Kernel           *struct{ ID, Name string }
}

func (s *session) model() object {
	return object{
		"id": s.id, "path": s.path, "name": s.name, "type": s.kind, "kernel": kernelModel(s.kernel),
		"notebook": object{"path": s.path, "name": s.name},
	}
}

// liveSessions forgets those whose kernel has gone. The caller holds s.mu.
func (s *Server) liveSessions() []*session {
	s.sessions = slices.DeleteFunc(s.sessions, func(each *session) bool { return s.kernels.Find(each.kernel.ID) == nil })
	return s.sessions
}

func (s *Server) listSessions(w http.ResponseWriter, _ *http.Request) error {
	models := []object{}
	s.mu.Lock()
	for _, each := range s.liveSessions() {
		models = append(models, each.model())
	}
	s.mu.Unlock()
	return respond(w, http.StatusOK, models)
}

func (s *Server) startSession(w http.ResponseWriter, r *http.Request) error {
	var ask sessionRequest
	if err := readBody(w, r, maxBody, &ask); err != nil {
		return err
	}
	if ask.Path == "" {
		return refuse(http.StatusBadRequest, `a session needs a "path"`)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	at := slices.IndexFunc(s.liveSessions(), func(each *session) bool { return each.path == ask.Path })
	if at < 0 {
		k, err := s.kernelFor(ask, ask.Path)
		if err != nil {
			return err
		}
		at = len(s.sessions)
		s.sessions = append(s.sessions, &session{uuid.New().String(), ask.Path, ask.Name, cmp.Or(ask.Type, "notebook"), k})
	}
	w.Header().Set("Location", "/api/sessions/"+s.sessions[at].id)
	return respond(w, http.StatusCreated, s.sessions[at].model())
}

func (s *Server) kernelFor(ask sessionRequest, path string) (*host.Kernel, error) {
	switch {
	case ask.Kernel == nil:
		return s.start("", path)
	case ask.Kernel.ID != "":
		return s.findKernel(ask.Kernel.ID)
	}
	return s.start(ask.Kernel.Name, path)
}

// withSession reads the body first, so that a slow client never holds the lock.
func (s *Server) withSession(handle func(http.ResponseWriter, sessionRequest, *session) error) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		var ask sessionRequest
		if err := readBody(w, r, maxBody, &ask); err != nil {
			return err
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, each := range s.liveSessions() {
			if each.id == r.PathValue("id") {
				return handle(w, ask, each)
			}
		}
		return refuse(http.StatusNotFound, "there is no session %s", r.PathValue("id"))
	}
}

func (s *Server) getSession(w http.ResponseWriter, _ sessionRequest, found *session) error {
	return respond(w, http.StatusOK, found.model())
}

func (s *Server) changeSession(w http.ResponseWriter, ask sessionRequest, found *session) error {
	if ask.Kernel != nil {
		k, err := s.kernelFor(ask, cmp.Or(ask.Path, found.path))
		if err != nil {
			return err
		}
		if k != found.kernel {
			found.kernel.Shutdown()
			found.kernel = k
		}
	}
	found.path, found.name, found.kind = cmp.Or(ask.Path, found.path), cmp.Or(ask.Name, found.name), cmp.Or(ask.Type, found.kind)
	return respond(w, http.StatusOK, found.model())
}

func (s *Server) deleteSession(w http.ResponseWriter, _ sessionRequest, found *session) error {
	found.kernel.Shutdown()
	return respond(w, http.StatusNoContent, nil)
}
