package view

import (
	"image/color"
	"math"
	"slices"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/rgb"
)

// screenInks are a [Lens]'s colours.
type screenInks struct {
	beyond, floor, rock, seam, food, load, ring color.RGBA
	hills, ants, trails                         [2]color.RGBA
}

var (
	dayInks = screenInks{
		beyond: rgb.Of(0xebe8e1), floor: rgb.Of(0xfaf6ea), rock: rgb.Of(0x8c867c), seam: color.RGBA{5, 4, 0, 18}, food: foodInk, load: rgb.Of(0x37c24a), ring: rgb.Of(0x2563eb),
		hills: [2]color.RGBA{groundInk(colony.RedHill), groundInk(colony.BlackHill)}, ants: colourInks, trails: trailInks,
	}
	// On a dark ground, black ants are pale.
	nightInks = screenInks{
		beyond: rgb.Of(0x0e0f11), floor: rgb.Of(0x191b1f), rock: rgb.Of(0x454951), seam: color.RGBA{14, 14, 14, 14}, food: rgb.Of(0x45c463), load: loadInk, ring: rgb.Of(0x7cc4ff),
		hills: [2]color.RGBA{rgb.Of(0x582622), rgb.Of(0x303c54)}, ants: [2]color.RGBA{rgb.Of(0xff6155), rgb.Of(0xdde4f2)}, trails: [2]color.RGBA{rgb.Of(0xc98b36), rgb.Of(0x5c8fd6)},
	}
)

func (inks *screenInks) ground(t colony.Terrain) color.RGBA {
	switch t {
	case colony.Rocky:
		return inks.rock
	case colony.RedHill:
		return inks.hills[colony.Red]
	case colony.BlackHill:
		return inks.hills[colony.Black]
	}
	return inks.floor
}

// closeShapes are the shapes of a [Lens], which suit cells from very small to very large.
type closeShapes struct {
	*shapes
	seam, ring shape
}

func newCloseShapes(width float64) *closeShapes {
	s := &closeShapes{shapes: newShapes(width, width*rowPitch)}
	corners := s.cell.outlines[0]
	s.seam = *stroke(corners[:4], max(1, width/48))
	// Smoothed cells overlap a little, or the floor would show between them.
	s.cell = *s.cell.scaled(1 + 1/width)
	radius := max(0.8*width, 7)
	hole := circle(radius - max(width/16, 1.8))
	slices.Reverse(hole)
	s.ring.outlines = [][]vec{circle(radius), hole}
	for d := range s.ant {
		if width < legWidth {
			// From afar, an ant matters more than its cell.
			grown := min(max(9/width, 1), 1.6)
			s.ant[d], s.load[d] = *s.ant[d].scaled(grown), *s.load[d].scaled(grown)
			continue
		}
		sin, cos := math.Sincos(float64(d) * math.Pi / 3)
		turned := func(v vec) vec { return vec{width * (v.x*cos - v.y*sin), width * (v.x*sin + v.y*cos)} }
		s.ant[d] = *leggedAnt(max(0.03, 1/width)).moved(turned)
		s.load[d] = *(&shape{outlines: [][]vec{disc(vec{0.45, 0}, 0.14)}}).moved(turned)
		s.arrow[d] = *s.arrow[d].scaled(0.7)
	}
	return s
}

// leggedAnt returns an ant that faces east, in cell widths.
func leggedAnt(legs float64) *shape {
	ant := &shape{}
	for _, part := range []struct{ x, long, wide float64 }{{-0.28, 0.21, 0.15}, {0.02, 0.14, 0.08}, {0.25, 0.12, 0.11}} {
		oval := disc(vec{}, 1)
		for i, v := range oval {
			oval[i] = vec{part.x + v.x*part.long, v.y * part.wide}
		}
		ant.outlines = append(ant.outlines, oval)
	}
	for _, side := range []float64{-1, 1} {
		for _, limb := range [][]vec{
			{{-0.02, 0}, {-0.14, 0.24}, {-0.34, 0.35}}, {{0.02, 0}, {0.03, 0.25}, {-0.05, 0.41}},
			{{0.06, 0}, {0.16, 0.22}, {0.28, 0.33}}, {{0.3, 0.04}, {0.39, 0.17}, {0.51, 0.16}},
		} {
			for i := range limb {
				limb[i].y *= side
			}
			ant.outlines = append(ant.outlines, stroke(limb, legs).outlines...)
		}
	}
	return ant
}

// stroke returns a [line] without the dot at its end.
func stroke(places []vec, width float64) *shape {
	s := line(places, width)
	s.outlines = s.outlines[:len(s.outlines)-1]
	return s
}

// circle is a [disc] that stays round when it is large.
func circle(radius float64) []vec {
	outline := make([]vec, 64)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(outline)))
		outline[i] = vec{radius * cos, radius * sin}
	}
	return outline
}

// moved returns a smoothed copy of s, with each corner moved.
func (s *shape) moved(move func(vec) vec) *shape {
	outlines := make([][]vec, len(s.outlines))
	for i, outline := range s.outlines {
		for _, v := range outline {
			outlines[i] = append(outlines[i], move(v))
		}
	}
	return &shape{outlines: outlines}
}

func (s *shape) scaled(by float64) *shape {
	return s.moved(func(v vec) vec { return vec{by * v.x, by * v.y} })
}
