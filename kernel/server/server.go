// Package server speaks Jupyter Server's REST and WebSocket API, and serves the
// notebook page: https://jupyter-server.readthedocs.io/en/latest/developers/rest-api.html
package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"sync"
	"time"

	"warplab/kernel"
	"warplab/kernel/host"
	"warplab/kernel/page"
	"warplab/kernel/version"
)

// maxBody limits a request that carries no file.
const maxBody = 1 << 20

// Options configure a Server.
type Options struct {
	// Dir is the only folder that the API can reach.
	Dir string
	// Token is the secret that every API request must carry.
	Token string
	// Hosts are the names, beyond loopback, by which clients may call the server.
	Hosts []string
	// Origins are the other sites whose pages may connect.
	Origins []string
	// Kernels says how to run kernels. Their folders are relative to Dir.
	Kernels host.Options
	// CopyCourse adds the course to a folder.
	CopyCourse func(*os.Root) error
}

// Server is an http.Handler. Close it when done.
type Server struct {
	options Options
	root    *os.Root
	kernels *host.Host
	routes  *http.ServeMux
	started time.Time

	saving sync.Mutex // makes checking a file and changing it one step

	mu         sync.Mutex
	sessions   []*session
	launchCode string
}

// New makes a server for an existing folder.
func New(options Options) (*Server, error) {
	if options.Token == "" {
		return nil, errors.New("the token may not be empty")
	}
	root, err := os.OpenRoot(options.Dir)
	if err != nil {
		return nil, err
	}
	s := &Server{options: options, root: root, kernels: host.New(options.Kernels), routes: http.NewServeMux(), started: time.Now()}
	s.addRoutes()
	return s, nil
}

// Close shuts the kernels down, and lets a save in progress finish.
func (s *Server) Close() error {
	s.kernels.Close()
	s.saving.Lock()
	defer s.saving.Unlock()
	return s.root.Close()
}

func (s *Server) addRoutes() {
	// These hold nothing of the user's, so they need no token.
	s.routes.Handle("GET /{$}", page.Handler())
	s.routes.Handle("GET /static/", page.Handler())
	s.routes.Handle("POST /api/launch", endpoint(s.redeemLaunchCode))

	for pattern, handle := range map[string]endpoint{
		"GET /api":        s.about,
		"GET /api/{$}":    s.about,
		"GET /api/status": s.status,

		"GET /api/kernelspecs":           s.listSpecs,
		"GET /api/kernelspecs/{name}":    s.getSpec,
		"GET /kernelspecs/{name}/{file}": s.getSpecFile,

		"GET /api/kernels":                 s.listKernels,
		"POST /api/kernels":                s.startKernel,
		"GET /api/kernels/{id}":            s.withKernel(s.getKernel),
		"DELETE /api/kernels/{id}":         s.withKernel(s.deleteKernel),
		"POST /api/kernels/{id}/interrupt": s.withKernel(s.interruptKernel),
		"POST /api/kernels/{id}/restart":   s.withKernel(s.restartKernel),
		"GET /api/kernels/{id}/channels":   s.withKernel(s.channels),

		"GET /api/sessions":         s.listSessions,
		"POST /api/sessions":        s.startSession,
		"GET /api/sessions/{id}":    s.withSession(s.getSession),
		"PATCH /api/sessions/{id}":  s.withSession(s.changeSession),
		"DELETE /api/sessions/{id}": s.withSession(s.deleteSession),

		"GET /api/contents":              withPath(s.getContents),
		"GET /api/contents/{path...}":    withPath(s.getContents),
		"POST /api/contents":             withPath(s.createContents),
		"POST /api/contents/{path...}":   withPath(s.createContents),
		"PUT /api/contents/{path...}":    withPath(s.saveContents),
		"PATCH /api/contents/{path...}":  withPath(s.renameContents),
		"DELETE /api/contents/{path...}": withPath(s.deleteContents),

		"GET /nbconvert/html/{path...}": withPath(s.exportHTML),
		"POST /api/markdown/{path...}":  withPath(s.renderMarkdown),
		"POST /api/course":              s.copyCourse,
	} {
		s.routes.Handle(pattern, s.requireToken(handle))
	}
}

// An endpoint writes its own answer, or returns the error to answer with.
type endpoint func(http.ResponseWriter, *http.Request) error

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := e(w, r); err != nil {
		_ = respond(w, statusOf(err), object{"message": err.Error(), "reason": nil})
	}
}

type object = map[string]any

// refusal is an error with its HTTP status.
type refusal struct {
	status int
	error
}

func refuse(status int, format string, args ...any) error {
	return refusal{status, fmt.Errorf(format, args...)}
}

func statusOf(err error) int {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused.status
	}
	pathErr, isPath := errors.AsType[*fs.PathError](err)
	linkErr, isLink := errors.AsType[*os.LinkError](err)
	switch {
	case errors.Is(err, host.ErrFull):
		return http.StatusServiceUnavailable
	case errors.Is(err, fs.ErrNotExist):
		return http.StatusNotFound
	case errors.Is(err, fs.ErrExist):
		return http.StatusConflict
	case errors.Is(err, fs.ErrPermission), isPath && escapes(pathErr.Err), isLink && escapes(linkErr.Err):
		return http.StatusForbidden
	}
	return http.StatusInternalServerError
}

// escapes recognises os.Root's refusal, which it does not export. Only the status
// of the answer depends on this.
func escapes(err error) bool { return err.Error() == "path escapes from parent" }

func respond(w http.ResponseWriter, status int, body any) error {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if body != nil {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(body) // a client that has gone needs no answer
	}
	return nil
}

// readBody decodes a JSON body of at most limit bytes. An empty one means {}.
func readBody(w http.ResponseWriter, r *http.Request, limit int64, into any) error {
	tooLarge := refuse(http.StatusRequestEntityTooLarge, "the request is over its limit of %d MiB", limit>>20)
	if r.ContentLength > limit {
		return tooLarge
	}
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, limit)).Decode(into)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return refuse(http.StatusBadRequest, "the request's body is not the JSON expected: %v", err)
	}
	return nil
}

func (s *Server) about(w http.ResponseWriter, _ *http.Request) error {
	// Clients choose features by Jupyter Server's version, so ours has a key of its own.
	return respond(w, http.StatusOK, object{"version": "2.0.0", kernel.Name: version.Full()})
}

func (s *Server) status(w http.ResponseWriter, _ *http.Request) error {
	kernels := s.kernels.Kernels()
	last, connections := s.started, 0
	for _, k := range kernels {
		status := k.Status()
		connections += status.Connections
		if status.LastActivity.After(last) {
			last = status.LastActivity
		}
	}
	return respond(w, http.StatusOK, object{
		"started": kernel.Timestamp(s.started), "last_activity": kernel.Timestamp(last),
		"kernels": len(kernels), "connections": connections,
	})
}
