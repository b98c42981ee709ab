package cudac

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
)

// Clang knows the CUDA language, but takes its names from NVIDIA's toolkit.
// These headers stand in for the part of that which ordinary kernels use.
//
//go:embed include
var headers embed.FS

// aliases are headers that programs include by habit. All that they need is in cuda_runtime.h.
var aliases = []string{"cuda.h", "cuda_runtime_api.h", "device_launch_parameters.h", "device_functions.h", "vector_types.h"}

func writeHeaders(folder string) error {
	files, err := fs.Sub(headers, "include")
	if err != nil {
		return err
	}
	if err := os.CopyFS(folder, files); err != nil {
		return err
	}
	for _, name := range aliases {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o600); err != nil {
			return err
		}
	}
	return nil
}
