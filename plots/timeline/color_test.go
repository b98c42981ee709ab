package timeline

import (
	"math"
	"testing"

	"warplab/engine/profile"
	"warplab/plots/draw"
)

type matrix [3][3]float64

func (m matrix) times(v [3]float64) (product [3]float64) {
	for i, row := range m {
		product[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return product
}

// eyes map linear RGB to what each kind of reader sees.
var eyes = map[string]matrix{
	"full colour":  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
	"deuteranopia": {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
	"tritanopia":   {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
}

// seen gives a colour in CIELAB, where a distance of about 2 is just noticeable.
func seen(color draw.Color, eye matrix) [3]float64 {
	var rgb [3]float64
	for i, channel := range color.RGB() {
		rgb[i] = math.Pow((float64(channel)/255+0.055)/1.055, 2.4)
	}
	rgb = eye.times(rgb)
	for i := range rgb {
		rgb[i] = min(max(rgb[i], 0), 1)
	}
	xyz := matrix{{0.434, 0.376, 0.190}, {0.213, 0.715, 0.072}, {0.018, 0.109, 0.873}}.times(rgb)
	x, y, z := math.Cbrt(xyz[0]), math.Cbrt(xyz[1]), math.Cbrt(xyz[2])
	return [3]float64{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

func TestColourBlindReadersCanTellStatesApart(t *testing.T) {
	for name, eye := range eyes {
		for theme := range 2 {
			for first := range profile.NumStates {
				for second := range first {
					a, b := seen(stateColors[first][theme], eye), seen(stateColors[second][theme], eye)
					if distance := math.Hypot(math.Hypot(a[0]-b[0], a[1]-b[1]), a[2]-b[2]); distance < 14 {
						t.Errorf("%s, theme %d: %s and %s are %.1f apart", name, theme, first, second, distance)
					}
				}
			}
		}
	}
}
