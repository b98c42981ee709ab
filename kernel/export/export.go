// Package export turns a notebook into one HTML page that needs no network.
package export

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"warplab/kernel/notebook"
	"warplab/kernel/version"
)

//go:embed page.html
var pageSource string

// Style is the look that an exported page and the live editor share.
//
//go:embed notebook.css
var Style string

// OutputPolicy is the content security policy under which outputs' scripts run:
// they may do as they like with what they carry, and load nothing.
const OutputPolicy = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; style-src 'unsafe-inline'; " +
	"img-src data: blob:; connect-src data: blob:; form-action 'none'; base-uri 'none'"

var page = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(pageSource)) })

// Options say how to export.
type Options struct {
	// Name is the title of a notebook that has no heading.
	Name string
	// Pictures finds the files that Markdown cells show. It may be nil.
	Pictures Pictures
}

type cellView struct {
	Kind    string
	Count   int
	Body    template.HTML
	Outputs []outputView
}

// outputView has one of its three forms set.
type outputView struct {
	Class   string
	Text    string
	HTML    template.HTML
	Picture template.URL
}

// HTML renders the notebook with the outputs it holds.
func HTML(n *notebook.Notebook, options Options) ([]byte, error) {
	cells := make([]cellView, len(n.Cells))
	for i, c := range n.Cells {
		cells[i] = viewCell(c, options.Pictures)
	}
	var file bytes.Buffer
	err := page().Execute(&file, map[string]any{
		"Title": cmp.Or(n.Title(), options.Name), "Style": template.CSS(Style), "Cells": cells,
		"Version": version.Full(), "Policy": OutputPolicy,
	})
	return file.Bytes(), err
}

func viewCell(c *notebook.Cell, pictures Pictures) cellView {
	switch c.Type {
	case notebook.Markdown:
		return cellView{Kind: c.Type, Body: Markdown(c.Source, pictures.WithAttachments(c.Attachments()))}
	case notebook.Code:
		view := cellView{Kind: c.Type, Count: c.Count, Body: highlight(c.Source)}
		for _, output := range c.Outputs {
			view.Outputs = append(view.Outputs, viewOutput(output))
		}
		return view
	}
	return cellView{Kind: notebook.Raw, Body: template.HTML(template.HTMLEscapeString(c.Source))}
}

// colours matches the terminal codes in tracebacks that other kernels stored.
var colours = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`) })

func viewOutput(output notebook.Object) outputView {
	plain := func(class string, value any) outputView {
		text, _ := value.(string)
		return outputView{Class: class, Text: colours().ReplaceAllString(text, "")}
	}
	switch output["output_type"] {
	case "stream":
		if output["name"] == "stderr" {
			return plain("stderr", output["text"])
		}
		return plain("stdout", output["text"])
	case "error":
		var text strings.Builder
		lines, _ := output["traceback"].([]any)
		for _, line := range lines {
			text.WriteString(plain("", line).Text + "\n")
		}
		return plain("error", text.String())
	}
	data, _ := output["data"].(notebook.Object)
	if rich, ok := data["text/html"].(string); ok {
		return outputView{HTML: template.HTML(rich)}
	}
	if source, ok := data["text/markdown"].(string); ok {
		return outputView{HTML: Markdown(source, nil)}
	}
	if url := pictureURL(data); url != "" {
		return outputView{Picture: template.URL(url)}
	}
	return plain("result", data["text/plain"])
}
