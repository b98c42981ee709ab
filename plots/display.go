// Package plots turns runs, accesses and users' own numbers into displays.
//
// A constructor here chooses what to show, as the blocks of package page. Those
// hold the charts of package chart, which package draw paints and the script in
// package web brings to life.
package plots

import (
	"encoding/base64"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"warplab/plots/page"
)

// Display is something to show or save.
type Display struct {
	title string
	// blocks builds the content. A smaller budget, from 1 down, asks for less detail.
	blocks func(budget float64) page.Stack
	// fixed says that the budget changes nothing.
	fixed bool
}

func fixed(title string, blocks ...page.Block) *Display {
	return &Display{title: title, blocks: func(float64) page.Stack { return blocks }, fixed: true}
}

func scalable(title string, blocks func(budget float64) page.Stack) *Display {
	return &Display{title: title, blocks: blocks}
}

const (
	// maxBytes leaves room under 1.5 MB for a notebook file's quoting.
	maxBytes    = 1_350_000
	leastBudget = 1.0 / 64
	// maxPixels bounds a saved PNG of a very long table.
	maxPixels = 40e6
)

// shrink renders the blocks with less and less detail, until the size that render returns is small enough.
func (d *Display) shrink(render func(page.Stack) (bytes int)) {
	for budget := 1.0; render(d.blocks(budget)) > maxBytes && !d.fixed && budget > leastBudget; {
		budget /= 2
	}
}

// Bundle gives the forms for a notebook, keyed by MIME type. The PNG is for viewers that show no HTML.
func (d *Display) Bundle() map[string]string {
	bundle := map[string]string{}
	d.shrink(func(blocks page.Stack) int {
		bundle["text/plain"], bundle["text/html"] = blocks.Text(), string(blocks.Fragment())
		if glance := blocks.Glance(); glance.HasChart() {
			bundle["image/png"] = base64.StdEncoding.EncodeToString(glance.Picture().PNG(1))
		}
		return len(bundle["text/plain"]) + len(bundle["text/html"]) + len(bundle["image/png"])
	})
	return bundle
}

// Text is the form for terminals and screen readers. It draws nothing, so it is cheap.
func (d *Display) Text() string { return d.blocks(0).Text() }

// HTML is a page that needs no other file.
func (d *Display) HTML() (html []byte) {
	d.shrink(func(blocks page.Stack) int {
		html = blocks.Document(d.title)
		return len(html)
	})
	return html
}

// SVG is a picture.
func (d *Display) SVG() []byte { return d.blocks(1).Picture().SVG(d.title) }

// PNG is a picture at twice the screen's resolution.
func (d *Display) PNG() []byte {
	picture := d.blocks(1).Picture()
	return picture.PNG(min(2, math.Sqrt(maxPixels/(picture.Width*picture.Height))))
}

// File gives the form that the name's extension asks for: .html, .svg, .png or .txt.
func (d *Display) File(name string) ([]byte, error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".html", ".htm":
		return d.HTML(), nil
	case ".svg":
		return d.SVG(), nil
	case ".png":
		return d.PNG(), nil
	case ".txt":
		return []byte(d.Text() + "\n"), nil
	}
	return nil, fmt.Errorf("cannot tell a format from the name %q: end it in .html, .svg, .png or .txt", name)
}
