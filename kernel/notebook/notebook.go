// Package notebook reads, writes, runs and exports Jupyter notebooks in nbformat 4:
// https://nbformat.readthedocs.io/en/latest/format_description.html
//
// Whatever it does not understand, at any level, survives a read and a write.
package notebook

import (
	"fmt"
	"strings"
	"uuid"

	"warplab/kernel"
)

// Object is a JSON object. Its numbers are json.Number, so they keep their digits.
type Object = map[string]any

// The cell types of nbformat 4.
const (
	Code     = "code"
	Markdown = "markdown"
	Raw      = "raw"
)

// firstMinorWithIDs is the minor version from which cells have ids, and before
// which they must not.
const firstMinorWithIDs = 5

// Notebook is one .ipynb file.
type Notebook struct {
	Cells    []*Cell
	Metadata Object
	Minor    int
	unknown  Object
}

// Cell is one cell. Only a code cell has a count and outputs.
type Cell struct {
	ID       string
	Type     string
	Source   string
	Metadata Object
	Count    int // 0 if the cell has not run
	// Outputs are as in the file, with text that was split into lines joined again.
	Outputs []Object
	unknown Object // attachments too
}

// New makes a notebook with one empty code cell.
func New() *Notebook {
	n := &Notebook{Minor: firstMinorWithIDs, Metadata: Object{}, Cells: []*Cell{NewCell(Code, "")}}
	n.claim()
	return n
}

// NewCell makes a cell that has not run.
func NewCell(kind, source string) *Cell {
	return &Cell{ID: uuid.New().String()[:8], Type: kind, Source: source, Metadata: Object{}}
}

// claim names our kernel in a notebook that names none. A Numba notebook keeps
// its own, so that it still opens on a real GPU.
func (n *Notebook) claim() {
	if n.Metadata["kernelspec"] == nil {
		n.Metadata["kernelspec"] = Object{"name": kernel.Name, "display_name": kernel.DisplayName, "language": "python"}
		n.Metadata["language_info"] = kernel.LanguageInfo()
	}
}

// Title is the first top-level heading, or "".
func (n *Notebook) Title() string {
	for _, c := range n.Cells {
		if c.Type != Markdown {
			continue
		}
		first, _, _ := strings.Cut(strings.TrimSpace(c.Source), "\n")
		if title, ok := strings.CutPrefix(first, "# "); ok {
			return strings.TrimSpace(title)
		}
	}
	return ""
}

// HasTag reports whether the cell's metadata lists the tag.
func (c *Cell) HasTag(tag string) bool {
	tags, _ := c.Metadata["tags"].([]any)
	for _, t := range tags {
		if t == tag {
			return true
		}
	}
	return false
}

// ensureIDs gives a new id to each cell that lacks one or repeats an earlier
// cell's, as happens when cells are pasted by hand.
func (n *Notebook) ensureIDs() {
	taken := map[string]bool{"": true}
	next := 0
	for _, c := range n.Cells {
		for taken[c.ID] {
			next++
			c.ID = fmt.Sprintf("cell-%d", next)
		}
		taken[c.ID] = true
	}
}

// Attachments returns the bundles pasted into a Markdown cell, by file name.
func (c *Cell) Attachments() Object {
	attachments, _ := c.unknown["attachments"].(Object)
	return attachments
}
