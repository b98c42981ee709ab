package chart

import "warplab/plots/draw"

// Diagram is a drawing whose steps the reader can walk through. It needs no ECharts.
type Diagram struct {
	Title string
	// Paint draws it at a width. A shape's Mark says which step it belongs to.
	Paint func(width float64) *draw.Scene
	Steps []string // a caption for each
}

// diagramWidth is the width at which a live diagram is drawn; the browser scales it.
const diagramWidth = 820

// Draw makes the still picture, with every step showing.
func (d *Diagram) Draw(width float64) *draw.Scene { return d.Paint(width) }

// Live holds the drawing as SVG.
func (d *Diagram) Live() Live {
	scene := d.Paint(diagramWidth)
	return Live{Kind: "diagram", Height: scene.Height, SVG: string(scene.SVG(d.Title)), Steps: d.Steps}
}
