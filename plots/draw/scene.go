// Package draw holds still pictures: a list of shapes that becomes SVG or PNG.
package draw

import (
	"fmt"
	"math"
	"strconv"
)

// Color is "#rrggbb".
type Color string

// The colours that are not data. A live page swaps them for its theme's.
const (
	Ink   Color = "#1f2328"
	Muted Color = "#59636e"
	Rule  Color = "#d1d9e0"
	Faint Color = "#f1f3f6"
	Paper Color = "#ffffff"
)

// RGB gives the channels.
func (c Color) RGB() [3]uint8 {
	n, _ := strconv.ParseUint(string(c[1:]), 16, 32)
	return [3]uint8{uint8(n >> 16), uint8(n >> 8), uint8(n)}
}

// Mix goes the given share of the way to another colour.
func (c Color) Mix(other Color, share float64) Color {
	m := mix(c.RGB(), other.RGB(), share)
	return Color(fmt.Sprintf("#%02x%02x%02x", m[0], m[1], m[2]))
}

// Contrast is a colour for text on c, which stays the same in every theme.
func (c Color) Contrast() Color {
	if v := c.RGB(); 299*int(v[0])+587*int(v[1])+114*int(v[2]) > 135_000 {
		return "#111111"
	}
	return "#fefefe"
}

func mix(a, b [3]uint8, share float64) (m [3]uint8) {
	for i := range m {
		m[i] = uint8(math.Round(float64(a[i]) + float64((float64(b[i])-float64(a[i]))*share)))
	}
	return m
}

// Point is a position in pixels from the top left.
type Point struct{ X, Y float64 }

// Box is a rectangle.
type Box struct{ X, Y, W, H float64 }

// Anchor says which part of a text sits at its position.
type Anchor uint8

// The anchors.
const (
	Start Anchor = iota
	Middle
	End
)

// Style is how a text looks. Without a colour it is Ink.
type Style struct {
	Size       float64
	Color      Color
	Bold, Mono bool
	Anchor     Anchor
}

// At is the same style with another anchor.
func (s Style) At(anchor Anchor) Style {
	s.Anchor = anchor
	return s
}

// In is the same style in another colour.
func (s Style) In(color Color) Style {
	s.Color = color
	return s
}

// Mark is what a live page knows of a shape.
type Mark struct {
	Step int    // the step, from 1, that highlights it; 0 if it is always shown
	Tip  string // shown on hover
}

type kind uint8

const (
	boxes kind = iota
	polyline
	dots
	text
)

type shape struct {
	kind   kind
	origin Point // added to every position
	color  Color
	boxes  []Box
	points []Point
	size   float64 // a line's width or a dot's radius
	dashed bool
	text   string
	style  Style
	mark   Mark
}

// Scene is a picture. Later shapes cover earlier ones.
type Scene struct {
	Width, Height float64
	// Mark is given to each shape that is added.
	Mark   Mark
	shapes []shape
}

func (s *Scene) add(sh shape) {
	sh.mark = s.Mark
	s.shapes = append(s.shapes, sh)
}

// Fill adds rectangles.
func (s *Scene) Fill(color Color, list ...Box) {
	if len(list) > 0 {
		s.add(shape{kind: boxes, color: color, boxes: list})
	}
}

// Line joins points.
func (s *Scene) Line(color Color, width float64, points ...Point) {
	s.add(shape{kind: polyline, color: color, size: width, points: points})
}

// Dashes joins points with a broken line.
func (s *Scene) Dashes(color Color, width float64, points ...Point) {
	s.add(shape{kind: polyline, color: color, size: width, points: points, dashed: true})
}

// Dots adds discs.
func (s *Scene) Dots(color Color, radius float64, points ...Point) {
	s.add(shape{kind: dots, color: color, size: radius, points: points})
}

// Text adds one line of text, centred on y.
func (s *Scene) Text(x, y float64, line string, style Style) {
	if line == "" {
		return
	}
	if style.Color == "" {
		style.Color = Ink
	}
	baseline := Point{x, math.Round(y + float64(0.35*style.Size))}
	s.add(shape{kind: text, color: style.Color, points: []Point{baseline}, text: line, style: style})
}

// Paragraph adds wrapped text at the bottom, from x to the right edge.
func (s *Scene) Paragraph(x float64, content string, style Style) {
	leading := math.Round(1.45 * style.Size)
	for _, line := range style.Wrap(content, s.Width-x) {
		s.Text(x, s.Height+leading/2, line, style)
		s.Height += leading
	}
}

// Place adds another scene with its top left corner at a point, and grows to hold it.
func (s *Scene) Place(x, y float64, other *Scene) {
	for _, sh := range other.shapes {
		sh.origin = Point{sh.origin.X + x, sh.origin.Y + y}
		s.shapes = append(s.shapes, sh)
	}
	s.Height = max(s.Height, y+other.Height)
}

// Detail counts the rectangles and points, which is what an SVG's size follows.
func (s *Scene) Detail() (n int) {
	for i := range s.shapes {
		n += len(s.shapes[i].boxes) + len(s.shapes[i].points)
	}
	return n
}
