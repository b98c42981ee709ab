// Package web holds the browser code. Its source is in src, and bundle is made
// from that by:
//
//	npm ci && npm run check && npm run build
package web

import (
	_ "embed"
	"encoding/base64"
	"hash/crc32"
	"strconv"
	"sync"
)

// Style is the style sheet of every display.
//
//go:embed bundle/style.css
var Style string

// Shell is the small script that starts a display: its tabs, its diagrams and its theme.
//
//go:embed bundle/shell.js
var Shell string

//go:embed bundle/charts.js.gz
var charts []byte

// Library is a gzipped script.
type Library struct {
	Base64 string
	// Version tells libraries apart, since one notebook may hold the outputs of several releases.
	Version string
}

// Charts is ECharts with the code that drives it. The shell inflates it once for each page.
var Charts = sync.OnceValue(func() Library {
	return Library{base64.StdEncoding.EncodeToString(charts), strconv.FormatUint(uint64(crc32.ChecksumIEEE(charts)), 36)}
})
