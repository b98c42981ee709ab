package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// licences returns the project's own licence, and one file with those of all that
// is linked or embedded: Go's, each module's, and the browser libraries', which lie
// beside their bundles.
func licences(t target) ([]file, error) {
	const format = `{{if .Standard}}Go	{{.Root}}{{else if .Module.Main}}{{$p := .}}` +
		`{{range .EmbedFiles}}{{$p.ImportPath}}	{{$p.Dir}}/{{.}}{{"\n"}}{{end}}{{else}}{{.Module.Path}}	{{.Module.Dir}}{{end}}`
	listing, err := t.goCommand("list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	texts := map[string][]byte{}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(listing))) {
		owner, folder, ok := strings.Cut(strings.TrimSpace(line), "\t")
		if !ok {
			continue
		}
		if info, err := os.Stat(folder); err == nil && !info.IsDir() {
			folder = filepath.Dir(folder)
		}
		found, err := licencesIn(folder)
		if err != nil {
			return nil, err
		}
		for _, each := range found {
			texts[owner+": "+each.name] = each.data
		}
	}
	notices := file{name: "THIRD-PARTY-LICENSES.txt"}
	for _, title := range slices.Sorted(maps.Keys(texts)) {
		notices.data = fmt.Appendf(notices.data, "==== %s\n\n%s\n", title, texts[title])
	}
	own, err := licencesIn(".")
	return append(own, notices), err
}

func licencesIn(folder string) ([]file, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var found []file
	for _, entry := range entries {
		name := strings.ToUpper(entry.Name())
		isLicence := strings.Contains(name, "LICEN") || strings.HasPrefix(name, "COPYING") || strings.HasPrefix(name, "NOTICE")
		if !isLicence || entry.IsDir() || strings.HasSuffix(name, ".GO") {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		found = append(found, file{name: entry.Name(), data: data})
	}
	return found, nil
}
