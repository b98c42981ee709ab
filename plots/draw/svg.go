package draw

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
)

// SVG writes the scene on white paper, with a title for screen readers.
func (s *Scene) SVG(title string) []byte {
	w := &svgWriter{}
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" `+
		`font-family="Helvetica,Arial,sans-serif" xml:space="preserve" role="img" aria-label="`, math.Ceil(s.Width), math.Ceil(s.Height))
	w.escape(title)
	fmt.Fprintf(w, `"><rect class="paper" width="100%%" height="100%%" fill="%s"/>`, Paper)
	for i := range s.shapes {
		w.shape(&s.shapes[i])
	}
	w.WriteString("</svg>\n")
	return w.Bytes()
}

type svgWriter struct{ bytes.Buffer }

func (w *svgWriter) escape(s string) { _ = xml.EscapeText(w, []byte(s)) } // a buffer never fails

// number writes a prefix and then a length, to a hundredth of a pixel.
func (w *svgWriter) number(prefix string, v float64) {
	w.WriteString(prefix)
	w.Write(strconv.AppendFloat(w.AvailableBuffer(), math.Round(v*100)/100, 'f', -1, 64))
}

func (w *svgWriter) point(command string, origin, p Point) {
	w.number(command, origin.X+p.X)
	w.number(" ", origin.Y+p.Y)
}

func (w *svgWriter) shape(sh *shape) {
	if sh.mark != (Mark{}) {
		fmt.Fprintf(w, `<g data-step="%d">`, sh.mark.Step)
		if sh.mark.Tip != "" {
			w.WriteString("<title>")
			w.escape(sh.mark.Tip)
			w.WriteString("</title>")
		}
		defer w.WriteString("</g>")
	}
	switch sh.kind {
	case boxes:
		fmt.Fprintf(w, `<path fill="%s" shape-rendering="crispEdges" d="`, sh.color)
		for _, b := range sh.boxes {
			w.point("M", sh.origin, Point{b.X, b.Y})
			w.number("h", b.W)
			w.number("v", b.H)
			w.number("h", -b.W)
			w.WriteByte('z')
		}
	case polyline:
		fmt.Fprintf(w, `<path fill="none" stroke="%s" stroke-width="%g" stroke-linejoin="round" `, sh.color, sh.size)
		if sh.dashed {
			fmt.Fprintf(w, `stroke-dasharray="%d" `, dashLength)
		}
		w.WriteString(`d="M`)
		for _, p := range sh.points {
			w.point(" ", sh.origin, p)
		}
	case dots:
		fmt.Fprintf(w, `<path stroke="%s" stroke-width="%g" stroke-linecap="round" d="`, sh.color, 2*sh.size)
		for _, p := range sh.points {
			w.point("M", sh.origin, p)
			w.WriteString("h.01")
		}
	case text:
		w.text(sh)
		return
	}
	w.WriteString(`"/>`)
}

func (w *svgWriter) text(sh *shape) {
	w.number(`<text x="`, sh.origin.X+sh.points[0].X)
	w.number(`" y="`, sh.origin.Y+sh.points[0].Y)
	fmt.Fprintf(w, `" font-size="%g" fill="%s"`, sh.style.Size, sh.color)
	w.WriteString([...]string{"", ` text-anchor="middle"`, ` text-anchor="end"`}[sh.style.Anchor])
	if sh.style.Bold {
		w.WriteString(` font-weight="bold"`)
	}
	if sh.style.Mono {
		w.WriteString(` font-family="Menlo,Consolas,monospace"`)
	}
	w.WriteByte('>')
	w.escape(sh.text)
	w.WriteString("</text>")
}
