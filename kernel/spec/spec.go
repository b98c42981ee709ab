// Package spec is the kernelspec, by which Jupyter lists and starts the kernel:
// https://jupyter-client.readthedocs.io/en/stable/kernels.html#kernel-specs
package spec

import (
	_ "embed"
	"encoding/json"
	"slices"

	"warplab/kernel"
)

// The files of a kernelspec's folder.
const (
	FileName = "kernel.json"
	LogoName = "logo-svg.svg"
)

// Logo is the picture in Jupyter's launcher.
//
//go:embed logo.svg
var Logo []byte

// Spec is the content of kernel.json.
type Spec struct {
	Argv            []string       `json:"argv"`
	DisplayName     string         `json:"display_name"`
	Language        string         `json:"language"`
	InterruptMode   string         `json:"interrupt_mode"`
	ProtocolVersion string         `json:"kernel_protocol_version"`
	Metadata        map[string]any `json:"metadata"`
}

// New describes a kernel that is started by the given program, with extra flags.
func New(program []string, flags ...string) Spec {
	return Spec{
		Argv:        slices.Concat(program, []string{"kernel", "-f", "{connection_file}"}, flags),
		DisplayName: kernel.DisplayName, Language: "python",
		InterruptMode: "message", ProtocolVersion: kernel.ProtocolVersion,
		Metadata: map[string]any{"debugger": false},
	}
}

// Encode returns the file's bytes.
func (s Spec) Encode() ([]byte, error) {
	data, err := json.MarshalIndent(s, "", "  ")
	return append(data, '\n'), err
}
