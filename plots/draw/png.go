package draw

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"golang.org/x/image/vector"
)

const dashLength = 5

// PNG paints the scene on white paper, with scale pixels to each of its own.
func (s *Scene) PNG(scale float64) []byte {
	c := newCanvas(int(math.Ceil(s.Width*scale)), int(math.Ceil(s.Height*scale)), scale)
	// Flat colours take their places in the palette before soft edges fill it.
	for i := range s.shapes {
		c.index(s.shapes[i].color.RGB())
	}
	for i := range s.shapes {
		c.paint(&s.shapes[i])
	}
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&out, c.Paletted); err != nil {
		panic(err) // only an empty image fails, and newCanvas makes none
	}
	return out.Bytes()
}

// canvas paints with a palette that grows as needed. A chart has few colours,
// and a paletted PNG is several times smaller and quicker to write.
type canvas struct {
	*image.Paletted
	scale   float64
	colors  [][3]uint8
	indexes map[[3]uint8]uint8
	raster  vector.Rasterizer
}

func newCanvas(width, height int, scale float64) *canvas {
	c := &canvas{
		Paletted: image.NewPaletted(image.Rect(0, 0, max(width, 1), max(height, 1)), nil),
		scale:    scale,
		indexes:  map[[3]uint8]uint8{},
	}
	c.index(Paper.RGB())
	return c
}

// index finds a colour in the palette, or adds it, or settles for the nearest.
func (c *canvas) index(rgb [3]uint8) uint8 {
	i, known := c.indexes[rgb]
	if known {
		return i
	}
	if wanted := (color.RGBA{rgb[0], rgb[1], rgb[2], 255}); len(c.colors) < 256 {
		i = uint8(len(c.colors))
		c.colors, c.Palette = append(c.colors, rgb), append(c.Palette, wanted)
	} else {
		i = uint8(c.Palette.Index(wanted))
	}
	c.indexes[rgb] = i
	return i
}

func (c *canvas) pixels(origin, p Point) Point {
	return Point{(origin.X + p.X) * c.scale, (origin.Y + p.Y) * c.scale}
}

func (c *canvas) paint(sh *shape) {
	switch sh.kind {
	case boxes:
		ink := c.index(sh.color.RGB())
		for _, b := range sh.boxes {
			c.fill(c.pixels(sh.origin, Point{b.X, b.Y}), c.pixels(sh.origin, Point{b.X + b.W, b.Y + b.H}), ink)
		}
	case polyline:
		var outlines [][]Point
		for i := 1; i < len(sh.points); i++ {
			outlines = c.stroke(outlines, c.pixels(sh.origin, sh.points[i-1]), c.pixels(sh.origin, sh.points[i]), sh)
		}
		c.polygons(outlines, sh.color)
	case dots:
		for _, p := range sh.points {
			c.polygons([][]Point{disc(c.pixels(sh.origin, p), sh.size*c.scale)}, sh.color)
		}
	case text:
		c.write(sh)
	}
}

func (c *canvas) fill(from, to Point, ink uint8) {
	r := image.Rect(int(from.X+0.5), int(from.Y+0.5), int(to.X+0.5), int(to.Y+0.5)).Intersect(c.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.Pix[y*c.Stride:][r.Min.X:r.Max.X]
		for x := range row {
			row[x] = ink
		}
	}
}

// stroke appends the outline of a segment, or of each of its dashes.
func (c *canvas) stroke(outlines [][]Point, from, to Point, sh *shape) [][]Point {
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	if length == 0 {
		return outlines
	}
	dx, dy, half := (to.X-from.X)/length, (to.Y-from.Y)/length, sh.size*c.scale/2
	corner := func(along, across float64) Point {
		return Point{from.X + dx*along - dy*across, from.Y + dy*along + dx*across}
	}
	dash := length
	if sh.dashed {
		dash = dashLength * c.scale
	}
	for start := 0.0; start < length; start += 2 * dash {
		end := min(start+dash, length)
		outlines = append(outlines, []Point{corner(start, half), corner(end, half), corner(end, -half), corner(start, -half)})
	}
	return outlines
}

func disc(centre Point, radius float64) []Point {
	outline := make([]Point, 20)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(outline)))
		outline[i] = Point{centre.X + radius*cos, centre.Y + radius*sin}
	}
	return outline
}

func (c *canvas) polygons(outlines [][]Point, ink Color) {
	var bounds image.Rectangle
	for _, outline := range outlines {
		for _, p := range outline {
			bounds = bounds.Union(image.Rect(int(p.X)-1, int(p.Y)-1, int(p.X)+2, int(p.Y)+2))
		}
	}
	if bounds = bounds.Intersect(c.Rect); bounds.Empty() {
		return
	}
	c.raster.Reset(bounds.Dx(), bounds.Dy())
	left, top := float64(bounds.Min.X), float64(bounds.Min.Y)
	for _, outline := range outlines {
		c.raster.MoveTo(float32(outline[0].X-left), float32(outline[0].Y-top))
		for _, p := range outline[1:] {
			c.raster.LineTo(float32(p.X-left), float32(p.Y-top))
		}
		c.raster.ClosePath()
	}
	mask := image.NewAlpha(image.Rectangle{Max: bounds.Size()})
	c.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	c.blend(mask, bounds.Min, ink.RGB())
}

// blend paints through a mask, with a few levels of cover so that the palette lasts.
func (c *canvas) blend(mask *image.Alpha, at image.Point, ink [3]uint8) {
	const levels = 6
	var mixed [levels + 1]struct { // the last answer for each level
		under, over uint8
		known       bool
	}
	r := mask.Rect.Add(at).Intersect(c.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.Pix[y*c.Stride:][r.Min.X:r.Max.X]
		cover := mask.Pix[mask.PixOffset(r.Min.X-at.X, y-at.Y):]
		for x, under := range row {
			level := (int(cover[x])*levels + 127) / 255
			if level == 0 {
				continue
			}
			m := &mixed[level]
			if !m.known || m.under != under {
				m.under, m.over, m.known = under, c.index(mix(c.colors[under], ink, float64(level)/levels)), true
			}
			row[x] = m.over
		}
	}
}
