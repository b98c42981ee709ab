// Package page is the notebook editor that `warplab serve` shows. Its source is in
// src/; `npm ci && npm run build` in this folder makes dist/, which is committed so
// that Go alone builds the product.
package page

import (
	"bytes"
	"embed"
	"net/http"
	"strings"
	"time"

	"warplab/kernel/export"
	"warplab/kernel/spec"
)

//go:embed index.html editor.css dist
var files embed.FS

// editorPolicy lets only our own bundle run, whatever a notebook holds.
const editorPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; " +
	"connect-src 'self'; frame-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"

// framePolicy is for outputs with scripts. The sandbox gives them an origin of
// their own, with no way to the token, and they may load nothing.
const framePolicy = "sandbox allow-scripts allow-downloads; " + export.OutputPolicy + "; frame-ancestors 'self'"

// Handler serves the page at / and its files under /static/.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/static/")
		var content []byte
		switch name {
		case "/":
			name = "index.html"
			w.Header().Set("Content-Security-Policy", editorPolicy)
		case "dist/frame.html":
			w.Header().Set("Content-Security-Policy", framePolicy)
		case "notebook.css":
			content = []byte(export.Style)
		case "logo.svg":
			content = spec.Logo
		}
		if content == nil {
			var err error
			if content, err = files.ReadFile(name); err != nil {
				http.NotFound(w, r)
				return
			}
		}
		// Windows takes types from a registry that often calls scripts plain text.
		if strings.HasSuffix(name, ".js") {
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	})
}
