package shaperoom

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/typeface"
	"github.com/formic-lab/formic/shape"
)

// A colour is red, green and blue, from 0 to 255.
type colour struct{ r, g, b float32 }

func (c colour) towards(d colour, share float32) colour {
	return colour{c.r + share*(d.r-c.r), c.g + share*(d.g-c.g), c.b + share*(d.b-c.b)}
}

func (c colour) put(pixel []uint8) {
	pixel[3], pixel[0], pixel[1], pixel[2] = 255, uint8(c.r+0.5), uint8(c.g+0.5), uint8(c.b+0.5)
}

// cover lays a share of the colour over a pixel.
func (c colour) cover(pixel []uint8, share float32) {
	colour{float32(pixel[0]), float32(pixel[1]), float32(pixel[2])}.towards(c, share).put(pixel)
}

// unit keeps v between 0 and 1, without min and max's slow care for NaN.
func unit(v float32) float32 {
	if v > 1 {
		return 1
	}
	if v > 0 {
		return v
	}
	return 0
}

type scheme struct {
	paper, domain, rule, faint, metal, solid, support colour
	loads                                             [4]colour // by case
}

var (
	light = scheme{
		paper: colour{251, 250, 247}, domain: colour{241, 238, 230}, rule: colour{205, 200, 188},
		faint: colour{102, 98, 90}, metal: colour{52, 62, 76}, solid: colour{14, 18, 24}, support: colour{22, 112, 150},
		loads: [4]colour{{214, 72, 14}, {160, 50, 170}, {40, 135, 70}, {170, 120, 0}},
	}
	dark = scheme{
		paper: colour{20, 21, 24}, domain: colour{31, 33, 38}, rule: colour{68, 72, 80}, faint: colour{163, 166, 171},
		metal: colour{190, 199, 210}, solid: colour{250, 250, 248}, support: colour{96, 190, 226},
		loads: [4]colour{{249, 146, 91}, {226, 144, 236}, {125, 211, 164}, {240, 206, 100}},
	}
)

// A sheet is a picture with a domain placed on it.
type sheet struct {
	scheme
	img    *image.RGBA
	view   stage.View
	cells  vec
	origin vec     // the pixel of the domain's top left corner
	scale  float64 // pixels a cell
	pt     float64 // pixels in a unit of the symbols, which are smaller on a phone
}

// newSheet places the domain in the middle of space, as large as fits.
func newSheet(img *image.RGBA, view stage.View, mesh *shape.Problem, space image.Rectangle) sheet {
	s := sheet{scheme: light, img: img, view: view, cells: vec{float64(mesh.Width), float64(mesh.Height)}, pt: view.Ratio}
	if view.Dark {
		s.scheme = dark
	}
	s.scale = min(float64(space.Dx())/s.cells.x, float64(space.Dy())/s.cells.y)
	spare := vec{float64(space.Min.X + space.Max.X), float64(space.Min.Y + space.Max.Y)}.minus(s.cells.times(s.scale))
	s.origin = vec{math.Round(spare.x / 2), math.Round(spare.y / 2)}
	return s
}

func (s *sheet) pixel(cell vec) vec { return s.origin.plus(cell.times(s.scale)) }
func (s *sheet) cell(pixel vec) vec { return pixel.minus(s.origin).times(1 / s.scale) }

// inReach reports whether a pixel is on the domain, or among the symbols round it.
func (s *sheet) inReach(pixel vec) bool {
	return mark{high: s.cells}.distance(s.cell(pixel))*s.scale < s.arrowLength(1.5)
}

// fill paints where distance is negative, with soft edges, between two corners.
func (s *sheet) fill(low, high vec, c colour, opacity float32, distance func(vec) float64) {
	r := image.Rect(int(low.x-1), int(low.y-1), int(high.x+2), int(high.y+2)).Intersect(s.img.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if d := distance(vec{float64(x) + 0.5, float64(y) + 0.5}); d < 0.5 {
				c.cover(s.img.Pix[s.img.PixOffset(x, y):], opacity*unit(float32(0.5-d)))
			} else if d > 3 {
				x += int(d) - 2 // nothing is nearer than that
			}
		}
	}
}

// line draws with round ends, and so a disc if they are at one place. Its width is in units of the symbols.
func (s *sheet) line(from, to vec, width float64, c colour) {
	half := width * s.pt / 2
	pad := vec{half, half}
	distance := func(at vec) float64 { return at.fromLine(from, to) - half }
	s.fill(from.least(to).minus(pad), from.most(to).plus(pad), c, 1, distance)
}

// triangle fills one, grown by so many units of the symbols.
func (s *sheet) triangle(a, b, c vec, grown float64, ink colour) {
	grown *= s.pt
	pad := vec{grown, grown}
	s.fill(a.least(b).least(c).minus(pad), a.most(b).most(c).plus(pad), ink, 1, func(at vec) float64 {
		d := min(at.fromLine(a, b), at.fromLine(b, c), at.fromLine(c, a))
		left := func(from, to vec) bool { return to.minus(from).across().dot(at.minus(from)) > 0 }
		if left(a, b) == left(b, c) && left(b, c) == left(c, a) {
			d = -d
		}
		return d - grown
	})
}

// outline draws the edge of a box or a disc, and tints its inside.
func (s *sheet) outline(m mark, width float64, c colour, tint float32) {
	middle, half, radius := s.pixel(m.middle()), m.size().times(s.scale/2), m.radius*s.scale
	distance := func(at vec) float64 {
		d := vec{math.Abs(at.x - middle.x), math.Abs(at.y - middle.y)}.minus(half)
		return d.most(vec{}).length() + min(max(d.x, d.y), 0) - radius
	}
	pad := half.plus(vec{1, 1}.times(radius + width*s.pt))
	if tint > 0 {
		s.fill(middle.minus(pad), middle.plus(pad), c, tint, distance)
	}
	s.fill(middle.minus(pad), middle.plus(pad), c, 1, func(at vec) float64 { return math.Abs(distance(at)) - width*s.pt/2 })
}

// text writes on a baseline, with a share of its width to the left of at, but within the picture.
func (s *sheet) text(words string, at vec, share float64, c colour) {
	pen := font.Drawer{Dst: s.img, Face: typeface.New(11.5 * s.view.Ratio)}
	width := float64(pen.MeasureString(words).Ceil())
	left, base := int(max(2, min(at.x-share*width, float64(s.img.Rect.Dx())-width-2))), int(at.y)
	// A rim of paper keeps it legible over the structure.
	for _, k := range []int{0, 1, 2, 3, 5, 6, 7, 8, 4} {
		ink := s.paper
		if k == 4 {
			ink = c
		}
		pen.Src = image.NewUniform(color.RGBA{uint8(ink.r), uint8(ink.g), uint8(ink.b), 255})
		pen.Dot = fixed.P(left+k%3-1, base+k/3-1)
		pen.DrawString(words)
	}
}
