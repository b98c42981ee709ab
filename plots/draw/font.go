package draw

import (
	"os"
	"strings"
	"sync"
	"unicode"

	"github.com/flopp/go-findfont"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/width"
)

// typeface is a built-in font, with the advances of ASCII in ems.
type typeface struct {
	font    *sfnt.Font
	advance [unicode.MaxASCII + 1]float64
}

func builtIn(ttf []byte) func() *typeface {
	return sync.OnceValue(func() *typeface {
		parsed, err := sfnt.Parse(ttf)
		if err != nil {
			panic(err) // the bytes are compiled in
		}
		face := &typeface{font: parsed}
		var buffer sfnt.Buffer
		for r := range face.advance {
			glyph, _ := parsed.GlyphIndex(&buffer, rune(r))
			advance, _ := parsed.GlyphAdvance(&buffer, glyph, fixed.I(1000), font.HintingNone)
			face.advance[r] = float64(advance) / 64000
		}
		return face
	})
}

var regular, bold, mono = builtIn(goregular.TTF), builtIn(gobold.TTF), builtIn(gomono.TTF)

// systemFonts are the machine's fonts for scripts that the built-in ones lack,
// such as Chinese. They are opened when a PNG first needs one.
var systemFonts = sync.OnceValue(func() (fonts []*sfnt.Font) {
	for _, name := range []string{
		"NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "DroidSansFallbackFull.ttf", "DejaVuSans.ttf", // Linux
		"Hiragino Sans GB.ttc", "Arial Unicode.ttf", // macOS
		"msyh.ttc", "malgun.ttf", "seguisym.ttf", // Windows
	} {
		if found := openFont(name); found != nil {
			fonts = append(fonts, found)
		}
	}
	return fonts
})

func openFont(name string) *sfnt.Font {
	path, err := findfont.Find(name)
	if err != nil {
		return nil
	}
	file, err := os.Open(path) // stays open: glyphs are read on demand
	if err != nil {
		return nil
	}
	collection, err := sfnt.ParseCollectionReaderAt(file)
	if err != nil {
		file.Close()
		return nil
	}
	first, _ := collection.Font(0)
	return first
}

func (s Style) typeface() *typeface {
	switch {
	case s.Mono:
		return mono()
	case s.Bold:
		return bold()
	}
	return regular()
}

// Columns is how many cells of a terminal a character takes.
func Columns(r rune) int {
	if r < 0x300 {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// ems is a character's advance. Past ASCII it is a rule of thumb, so that a
// layout never depends on the fonts that a machine has.
func (t *typeface) ems(r rune) float64 {
	if r <= unicode.MaxASCII {
		return t.advance[r]
	}
	return [...]float64{0, 0.62, 1}[Columns(r)]
}

// Width measures a line.
func (s Style) Width(line string) (ems float64) {
	face := s.typeface()
	for _, r := range line {
		ems += face.ems(r)
	}
	return ems * s.Size
}

// fitting is the length in bytes of the longest start of line within a width.
func (s Style) fitting(line string, room float64) int {
	face, ems := s.typeface(), 0.0
	for i, r := range line {
		if ems += face.ems(r); ems*s.Size > room+0.01 && i > 0 {
			return i
		}
	}
	return len(line)
}

// Fit shortens a line to a width, marking the cut.
func (s Style) Fit(line string, room float64) string {
	if s.fitting(line, room) == len(line) {
		return line
	}
	return line[:s.fitting(line, room-s.Size)] + "…"
}

// Wrap breaks text into lines, at spaces where it can.
func (s Style) Wrap(content string, room float64) (lines []string) {
	for rest := range strings.Lines(content) {
		for rest = strings.TrimRight(rest, "\r\n"); rest != ""; {
			end := s.fitting(rest, room)
			if space := strings.LastIndexByte(rest[:end], ' '); end < len(rest) && space > 0 {
				end = space
			}
			lines = append(lines, rest[:end])
			rest = strings.TrimLeft(rest[end:], " ")
		}
	}
	return lines
}
