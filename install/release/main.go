// Release builds the archives and Python wheels. Run it from the module's root:
//
//	go run ./install/release
//
// The same source and Go version give the same bytes.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"warplab/install"
)

// target is a system to build for, with the wheel tags that it satisfies.
type target struct {
	os, arch  string
	platforms []string
}

// The binary is static, so one Linux wheel suits every C library. Go sets the
// oldest macOS.
var targets = []target{
	{"linux", "amd64", []string{"manylinux_2_17_x86_64", "musllinux_1_1_x86_64"}},
	{"linux", "arm64", []string{"manylinux_2_17_aarch64", "musllinux_1_1_aarch64"}},
	{"darwin", "amd64", []string{"macosx_12_0_x86_64"}},
	{"darwin", "arm64", []string{"macosx_12_0_arm64"}},
	{"windows", "amd64", []string{"win_amd64"}},
	{"windows", "arm64", []string{"win_arm64"}},
}

// file is one member of an archive or a wheel, or one of those itself.
type file struct {
	name       string
	data       []byte
	executable bool
}

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the folder to write to")
	only := flag.String("target", "", "build only for this system: host, or a pair such as linux/arm64")
	wheelOnly := flag.Bool("wheel-only", false, "make no archives and no checksums")
	flag.Parse()
	if *only == "host" {
		*only = runtime.GOOS + "/" + runtime.GOARCH
	}
	chosen := slices.DeleteFunc(targets, func(t target) bool { return *only != "" && *only != t.os+"/"+t.arch })
	if len(chosen) == 0 {
		log.Fatalf("no release is made for %s", *only)
	}
	if err := release(chosen, *out, *wheelOnly); err != nil {
		log.Fatal(err)
	}
}

func release(chosen []target, out string, wheelOnly bool) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	packers := []func(target, contents) (file, error){wheel}
	if !wheelOnly {
		packers = append(packers, archive)
	}
	var sums strings.Builder
	for _, t := range chosen {
		built, err := gather(t)
		if err != nil {
			return err
		}
		for _, pack := range packers {
			made, err := pack(t, built)
			if err != nil {
				return err
			}
			if err := os.WriteFile(filepath.Join(out, made.name), made.data, 0o644); err != nil {
				return err
			}
			fmt.Println(filepath.Join(out, made.name))
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(made.data), made.name)
		}
	}
	if wheelOnly {
		return nil
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

// contents is what both kinds of package hold.
type contents struct {
	program  file
	readme   []byte
	licences []file
}

func gather(t target) (contents, error) {
	var c contents
	scratch, err := os.MkdirTemp("", "warplab-release")
	if err != nil {
		return c, err
	}
	defer os.RemoveAll(scratch)
	c.program = file{name: install.ProgramName(t.os), executable: true}
	path := filepath.Join(scratch, c.program.name)
	if _, err := t.goCommand("build", "-trimpath", "-ldflags=-s -w", "-o", path, mainPackage); err != nil {
		return c, err
	}
	if c.program.data, err = os.ReadFile(path); err != nil {
		return c, err
	}
	if c.readme, err = os.ReadFile("README.md"); err != nil {
		return c, err
	}
	c.licences, err = licences(t)
	return c, err
}

const mainPackage = "./cmd/warplab"

func (t target) goCommand(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.os, "GOARCH="+t.arch)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s/%s: %w", args[0], t.os, t.arch, err)
	}
	return string(output), nil
}
