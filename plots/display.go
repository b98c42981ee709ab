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
}

func fixed(title string, blocks ...page.Block) *Display {
	return &Display{title, func(float64) page.Stack { return blocks }}
}

const (
	// maxBundleBytes leaves room under 1.5 MB for a notebook file's quoting.
	maxBundleBytes = 1_400_000
	leastBudget    = 1.0 / 64
	// maxPixels bounds a saved PNG of a very long table.
	maxPixels = 40e6
)

// Bundle gives the forms for a notebook, keyed by MIME type. The PNG is for
// viewers that show no HTML. Timelines give up detail until it all fits a fixed size.
func (d *Display) Bundle() map[string]string {
	previous := math.MaxInt
	for budget := 1.0; ; budget /= 2 {
		blocks := d.blocks(budget)
		bundle := map[string]string{"text/plain": blocks.Text(), "text/html": string(blocks.Fragment())}
		if glance := blocks.Glance(); glance.HasChart() {
			bundle["image/png"] = base64.StdEncoding.EncodeToString(glance.Picture().PNG(1))
		}
		size := 0
		for _, form := range bundle {
			size += len(form)
		}
		if size <= maxBundleBytes || size == previous && budget < 1.0/8 || budget <= leastBudget {
			return bundle
		}
		previous = size
	}
}

// Text is the form for terminals and screen readers. It draws nothing, so it is cheap.
func (d *Display) Text() string { return d.blocks(0).Text() }

// HTML is a page that needs no other file.
func (d *Display) HTML() []byte {
	for budget := 1.0; ; budget /= 2 {
		if html := d.blocks(budget).Document(d.title); len(html) <= maxBundleBytes || budget <= leastBudget {
			return html
		}
	}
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
