package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"warplab/kernel"
	"warplab/kernel/spec"
	"warplab/kernel/version"
)

// epoch dates every member, so that a build can be repeated.
var epoch = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func archive(t target, c contents) (file, error) {
	stem := fmt.Sprintf("warplab-%s-%s-%s", version.Number, t.os, t.arch)
	members := under(stem, append([]file{c.program, {name: "README.md", data: c.readme}}, c.licences...)...)
	if t.os == "windows" {
		return zipped(stem+".zip", members)
	}
	return tarred(stem+".tar.gz", members)
}

// wheel follows https://packaging.python.org/specifications/binary-distribution-format/
func wheel(t target, c contents) (file, error) {
	launcher, err := os.ReadFile("install/python/warplab_launcher.py")
	if err != nil {
		return file{}, err
	}
	kernelspec, err := spec.New([]string{"python", "-m", "warplab_launcher"}).Encode()
	if err != nil {
		return file{}, err
	}
	metadata := "Metadata-Version: 2.1\nName: warplab\nVersion: " + version.Number + "\n" +
		"Summary: A Jupyter kernel that shows why a GPU kernel is slow, with no GPU\n" +
		"Requires-Python: >=3.9\nClassifier: Framework :: Jupyter\nDescription-Content-Type: text/markdown\n\n" + string(c.readme)
	format := "Wheel-Version: 1.0\nGenerator: warplab\nRoot-Is-Purelib: false\n"
	for _, platform := range t.platforms {
		format += "Tag: py3-none-" + platform + "\n"
	}
	stem := "warplab-" + version.Number
	members := slices.Concat(
		[]file{{name: "warplab_launcher.py", data: launcher}},
		under(stem+".data/scripts", c.program),
		under(stem+".data/data/share/jupyter/kernels/"+kernel.Name,
			file{name: spec.FileName, data: kernelspec}, file{name: spec.LogoName, data: spec.Logo}),
		under(stem+".dist-info/licenses", c.licences...),
		under(stem+".dist-info", file{name: "METADATA", data: []byte(metadata)}, file{name: "WHEEL", data: []byte(format)}),
	)
	record := file{name: stem + ".dist-info/RECORD"}
	for _, member := range members {
		sum := sha256.Sum256(member.data)
		record.data = fmt.Appendf(record.data, "%s,sha256=%s,%d\n", member.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(member.data))
	}
	record.data = fmt.Appendf(record.data, "%s,,\n", record.name)
	return zipped(stem+"-py3-none-"+strings.Join(t.platforms, ".")+".whl", append(members, record))
}

func under(folder string, files ...file) []file {
	moved := slices.Clone(files)
	for i := range moved {
		moved[i].name = folder + "/" + moved[i].name
	}
	return moved
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

func zipped(name string, members []file) (file, error) {
	var buffer bytes.Buffer
	writer := zip.NewWriter(&buffer)
	for _, member := range members {
		header := &zip.FileHeader{Name: member.name, Method: zip.Deflate, Modified: epoch}
		header.SetMode(member.mode())
		entry, err := writer.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(member.data)
		}
		if err != nil {
			return file{}, err
		}
	}
	err := writer.Close()
	return file{name: name, data: buffer.Bytes()}, err
}

func tarred(name string, members []file) (file, error) {
	var buffer bytes.Buffer
	compressor := gzip.NewWriter(&buffer)
	writer := tar.NewWriter(compressor)
	for _, member := range members {
		err := writer.WriteHeader(&tar.Header{Name: member.name, Size: int64(len(member.data)), Mode: int64(member.mode()), ModTime: epoch})
		if err == nil {
			_, err = writer.Write(member.data)
		}
		if err != nil {
			return file{}, err
		}
	}
	err := errors.Join(writer.Close(), compressor.Close())
	return file{name: name, data: buffer.Bytes()}, err
}
