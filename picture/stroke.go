package picture

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/rgb"
)

// A stroke is a line through some places, with round ends and corners.
type stroke struct {
	places []vec
	width  float64
	colour color.RGBA
}

// thinned keeps the first, highest, lowest and last of each run of places in
// one column of pixels. The line looks the same, however many there were.
func thinned(places []vec) []vec {
	var kept []vec
	for len(places) > 0 {
		top, bottom, end := 0, 0, 1
		for ; end < len(places) && floor(places[end].x) == floor(places[0].x); end++ {
			if places[end].y < places[top].y {
				top = end
			}
			if places[end].y > places[bottom].y {
				bottom = end
			}
		}
		for _, i := range slices.Compact([]int{0, min(top, bottom), max(top, bottom), end - 1}) {
			kept = append(kept, places[i])
		}
		places = places[end:]
	}
	return kept
}

// pieces visits the line in lengths of a few pixels, whose bounds are small.
func (s stroke) pieces(visit func(a, b vec)) {
	for i, to := range s.places {
		from := s.places[max(i-1, 0)]
		way := to.sub(from)
		n := 1 + math.Floor(math.Hypot(way.x, way.y)/8)
		for k := 0.0; k < n; k++ {
			visit(from.add(way.mul(k/n)), from.add(way.mul((k+1)/n)))
		}
	}
}

// draw inks each pixel once, by its distance from the nearest piece, so that
// joins are no darker than the rest.
func (s stroke) draw(cv canvas) {
	cover, reach := image.NewAlpha(cv.Rect), s.width/2+0.5
	s.pieces(func(a, b vec) {
		way := b.sub(a)
		near := image.Rect(floor(a.x), floor(a.y), floor(b.x), floor(b.y)).Inset(-floor(reach) - 2).Intersect(cv.Rect)
		for y := near.Min.Y; y < near.Max.Y; y++ {
			for x := near.Min.X; x < near.Max.X; x++ {
				v := vec{float64(x) + 0.5, float64(y) + 0.5}.sub(a)
				v = v.sub(way.mul(clamp(v.dot(way)/max(way.dot(way), 1e-9), 0, 1)))
				at := &cover.Pix[cover.PixOffset(x, y)]
				*at = max(*at, uint8(255*clamp(reach-math.Sqrt(v.dot(v)), 0, 1)))
			}
		}
	})
	draw.DrawMask(cv.RGBA, cv.Rect, image.NewUniform(s.colour), image.Point{}, cover, image.Point{}, draw.Over)
}

func (s stroke) write(out io.Writer) {
	const most = longestPath / 32 // places in one element
	for from := 0; from < len(s.places)-1; from += most {
		var pairs []string
		for _, v := range s.places[from:min(from+most+1, len(s.places))] {
			pairs = append(pairs, svgPair(v))
		}
		fmt.Fprintf(out, `<polyline fill="none" stroke="%s" stroke-width="%.3g" stroke-linejoin="round" stroke-linecap="round" points="%s"/>`+"\n",
			rgb.Hex(s.colour), s.width, strings.Join(pairs, " "))
	}
}
