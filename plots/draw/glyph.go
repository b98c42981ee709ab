package draw

import (
	"image"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// subpixels is how many positions within a pixel a glyph may start at.
const subpixels = 3

type glyphKey struct {
	face   *typeface
	size   float64
	r      rune
	offset int
}

// glyphs keeps the masks already drawn, since every picture uses the same few.
var glyphs struct {
	sync.Mutex
	masks map[glyphKey]*image.Alpha
}

const maxCachedGlyphs = 8192

func (c *canvas) write(sh *shape) {
	at := c.pixels(sh.origin, sh.points[0])
	at.X -= sh.style.Width(sh.text) * c.scale * float64(sh.style.Anchor) / 2
	face, size, ink := sh.style.typeface(), sh.style.Size*c.scale, sh.color.RGB()
	for _, r := range sh.text {
		if r > ' ' && at.X >= 0 && at.X < float64(c.Rect.Max.X) {
			x := int(at.X * subpixels)
			c.blend(glyphMask(glyphKey{face, size, r, x % subpixels}), image.Pt(x/subpixels, int(math.Round(at.Y))), ink)
		}
		at.X += face.ems(r) * size
	}
}

func glyphMask(key glyphKey) *image.Alpha {
	glyphs.Lock()
	defer glyphs.Unlock()
	if mask := glyphs.masks[key]; mask != nil {
		return mask
	}
	if glyphs.masks == nil || len(glyphs.masks) >= maxCachedGlyphs {
		glyphs.masks = map[glyphKey]*image.Alpha{}
	}
	face, _ := opentype.NewFace(fontFor(key.face.font, key.r), &opentype.FaceOptions{Size: key.size, DPI: 72}) // never fails
	bounds, drawn, from, _, _ := face.Glyph(fixed.Point26_6{X: fixed.Int26_6(key.offset * 64 / subpixels)}, key.r)
	mask := image.NewAlpha(bounds)
	if drawn != nil {
		draw.Draw(mask, bounds, drawn, from, draw.Src)
	}
	glyphs.masks[key] = mask
	return mask
}

// fontFor picks the first font that has the character.
func fontFor(preferred *sfnt.Font, r rune) *sfnt.Font {
	has := func(f *sfnt.Font) bool {
		glyph, _ := f.GlyphIndex(nil, r)
		return glyph != 0
	}
	if !has(preferred) {
		for _, f := range systemFonts() {
			if has(f) {
				return f
			}
		}
	}
	return preferred
}
