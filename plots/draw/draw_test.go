package draw

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"image/png"
	"strings"
	"testing"
)

func TestSVGKeepsTextAsTyped(t *testing.T) {
	const typed = `</text><script>alert("x")</script> & 转置`
	s := &Scene{Width: 100, Height: 20}
	s.Text(0, 10, typed, Style{Size: 12})
	s.Text(0, 10, "bell \a", Style{Size: 12})
	var parsed struct {
		Label string   `xml:"aria-label,attr"`
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(s.SVG(typed), &parsed); err != nil {
		t.Fatal(err)
	}
	if parsed.Label != typed || parsed.Texts[0] != typed {
		t.Errorf("got %+v", parsed)
	}
}

func TestPNGPaintsEachShapeInPlace(t *testing.T) {
	inner := &Scene{Width: 60, Height: 20}
	inner.Fill("#ff0000", Box{W: 10, H: 10})
	inner.Line("#00ff00", 4, Point{20, 5}, Point{30, 5})
	inner.Dots("#0000ff", 4, Point{45, 5})
	s := &Scene{Width: 80}
	s.Place(10, 10, inner)
	picture, err := png.Decode(bytes.NewReader(s.PNG(2)))
	if err != nil {
		t.Fatal(err)
	}
	if size := picture.Bounds().Size(); size.X != 160 || size.Y != 60 {
		t.Fatalf("the size is %v", size)
	}
	for x, want := range map[int]color.RGBA{19: {255, 255, 255, 255}, 20: {255, 0, 0, 255}, 70: {0, 255, 0, 255}, 110: {0, 0, 255, 255}} {
		if got := color.RGBAModel.Convert(picture.At(x, 30)); got != want {
			t.Errorf("at %d: got %v, want %v", x, got, want)
		}
	}
}

func TestWrapLosesNothingAndFits(t *testing.T) {
	style := Style{Size: 13}
	for _, text := range []string{"the quick brown fox jumps over the lazy dog", strings.Repeat("转置", 30), strings.Repeat("x", 200)} {
		lines := style.Wrap(text, 100)
		for _, line := range lines {
			if style.Width(line) > 100.01 {
				t.Errorf("%q is too wide", line)
			}
		}
		if got := strings.Join(lines, ""); strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Errorf("%q became %q", text, lines)
		}
	}
}
