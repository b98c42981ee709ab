package server

import (
	"net/http"
	"path"

	"warplab/kernel"
	"warplab/kernel/host"
	"warplab/kernel/spec"
)

func specModel() object {
	return object{
		"name": kernel.Name, "spec": spec.New([]string{"warplab"}),
		"resources": object{"logo-svg": "/kernelspecs/" + kernel.Name + "/" + spec.LogoName},
	}
}

func checkKernelName(name string) error {
	if name != "" && name != kernel.Name {
		return refuse(http.StatusNotFound, "there is no kernel named %q here, only %q", name, kernel.Name)
	}
	return nil
}

func (s *Server) listSpecs(w http.ResponseWriter, _ *http.Request) error {
	return respond(w, http.StatusOK, object{"default": kernel.Name, "kernelspecs": object{kernel.Name: specModel()}})
}

func (s *Server) getSpec(w http.ResponseWriter, r *http.Request) error {
	if err := checkKernelName(r.PathValue("name")); err != nil {
		return err
	}
	return respond(w, http.StatusOK, specModel())
}

func (s *Server) getSpecFile(w http.ResponseWriter, r *http.Request) error {
	if r.PathValue("name") != kernel.Name || r.PathValue("file") != spec.LogoName {
		return refuse(http.StatusNotFound, "there is no such file in the kernelspec")
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	_, _ = w.Write(spec.Logo)
	return nil
}

func kernelModel(k *host.Kernel) object {
	status, state := k.Status(), "idle"
	if status.Busy {
		state = "busy"
	}
	return object{
		"id": k.ID, "name": kernel.Name, "execution_state": state,
		"last_activity": kernel.Timestamp(status.LastActivity), "connections": status.Connections,
	}
}

func (s *Server) listKernels(w http.ResponseWriter, _ *http.Request) error {
	models := []object{}
	for _, k := range s.kernels.Kernels() {
		models = append(models, kernelModel(k))
	}
	return respond(w, http.StatusOK, models)
}

func (s *Server) startKernel(w http.ResponseWriter, r *http.Request) error {
	var ask struct{ Name, Path string }
	if err := readBody(w, r, maxBody, &ask); err != nil {
		return err
	}
	k, err := s.start(ask.Name, ask.Path)
	if err != nil {
		return err
	}
	w.Header().Set("Location", "/api/kernels/"+k.ID)
	return respond(w, http.StatusCreated, kernelModel(k))
}

// start runs a kernel in the nearest folder at or above a path. The path need not
// exist: VS Code names a notebook on its own disk.
func (s *Server) start(name, near string) (*host.Kernel, error) {
	if err := checkKernelName(name); err != nil {
		return nil, err
	}
	folder, err := localPath(near)
	if err != nil {
		return nil, err
	}
	for ; folder != "."; folder = path.Dir(folder) {
		if info, err := s.root.Stat(folder); err == nil && info.IsDir() {
			break
		}
	}
	return s.kernels.Start(folder)
}

func (s *Server) withKernel(handle func(http.ResponseWriter, *http.Request, *host.Kernel) error) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		k, err := s.findKernel(r.PathValue("id"))
		if err != nil {
			return err
		}
		return handle(w, r, k)
	}
}

func (s *Server) findKernel(id string) (*host.Kernel, error) {
	if k := s.kernels.Find(id); k != nil {
		return k, nil
	}
	// jupyter_server's gateway client looks for these words.
	return nil, refuse(http.StatusNotFound, "Kernel does not exist: %s", id)
}

func (s *Server) getKernel(w http.ResponseWriter, _ *http.Request, k *host.Kernel) error {
	return respond(w, http.StatusOK, kernelModel(k))
}

func (s *Server) deleteKernel(w http.ResponseWriter, _ *http.Request, k *host.Kernel) error {
	k.Shutdown()
	return respond(w, http.StatusNoContent, nil)
}

func (s *Server) interruptKernel(w http.ResponseWriter, _ *http.Request, k *host.Kernel) error {
	k.Interrupt()
	return respond(w, http.StatusNoContent, nil)
}

func (s *Server) restartKernel(w http.ResponseWriter, _ *http.Request, k *host.Kernel) error {
	if err := k.Restart(); err != nil {
		return err
	}
	return respond(w, http.StatusOK, kernelModel(k))
}
