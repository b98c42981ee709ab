package page

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"slices"

	"warplab/plots/chart"
	"warplab/plots/draw"
	"warplab/plots/web"
)

// pictureWidth is the width of the content in a still picture.
const pictureWidth = 860

// packLevel packs timelines about twice as fast as the default level, and nearly as small.
const packLevel = 4

// htmlWriter writes at one width; those for the columns of a page share a document.
type htmlWriter struct {
	*document
	width float64
}

type document struct {
	bytes.Buffer
	charts   []chart.Live // in the order of their places in the page
	scripted bool
}

func (w *htmlWriter) within(width float64) *htmlWriter { return &htmlWriter{w.document, width} }

// printf escapes every string that it is given, so text can never become markup.
func (w *htmlWriter) printf(format string, args ...any) {
	for i, arg := range args {
		if s, ok := arg.(string); ok {
			args[i] = html.EscapeString(s)
		}
	}
	fmt.Fprintf(w, format, args...)
}

// Fragment is the HTML of a notebook's output. It needs nothing from the network
// or from another output, which the user may clear.
func (blocks Stack) Fragment() []byte {
	w := &htmlWriter{&document{}, pictureWidth}
	// The other classes keep MathJax away from dollar signs in source text.
	w.WriteString(`<div class="warplab tex2jax_ignore mathjax_ignore"><style>` + web.Style + `</style>`)
	blocks.html(w)
	if w.scripted {
		w.scripts()
	}
	w.WriteString("</div>\n")
	return w.Bytes()
}

// scripts adds the charts' data and code. The data is gzipped JSON in base64,
// so nothing in it can end the script element.
func (w *htmlWriter) scripts() {
	w.WriteString(`<script type="text/plain" data-warplab="data">`)
	encoder := base64.NewEncoder(base64.StdEncoding, w)
	packer, _ := gzip.NewWriterLevel(encoder, packLevel) // fails only for a bad level
	if err := json.NewEncoder(packer).Encode(append([]chart.Live{}, w.charts...)); err != nil {
		panic(err) // charts hold only finite numbers, and a buffer never fails
	}
	packer.Close()
	encoder.Close()
	w.WriteString(`</script>`)
	if slices.ContainsFunc(w.charts, func(c chart.Live) bool { return c.Option != nil }) {
		library := web.Charts()
		w.printf(`<script type="text/plain" data-warplab="echarts" data-version="%s">`, library.Version)
		w.WriteString(library.Base64)
		w.WriteString(`</script>`)
	}
	w.WriteString(`<script>` + web.Shell + `</script>`)
}

// Document is a whole HTML page.
func (blocks Stack) Document(title string) []byte {
	return fmt.Appendf(nil, `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light dark"><title>%s</title></head>
<body style="max-width:1400px;margin:20px auto;padding:0 20px">
%s</body>
</html>
`, html.EscapeString(title), blocks.Fragment())
}

// Picture draws the blocks with a margin around them.
func (blocks Stack) Picture() *draw.Scene {
	const margin = 20
	content := &draw.Scene{Width: pictureWidth}
	blocks.draw(content)
	s := &draw.Scene{Width: pictureWidth + 2*margin, Height: content.Height + 2*margin}
	s.Place(margin, margin, content)
	return s
}
