package picture

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/rgb"
)

const (
	closeUpCells = 112 // about how many a close-up has across
	leastColumn  = 640 // pixels high
)

// A CloseUp shows the cells round one place, in a picture that is too far off to tell them apart.
// A frame of the same colour marks the place: that of the marker, if one is there.
type CloseUp struct {
	At    grid.Point
	Label string
}

// withCloseUps lays out the scene, and a column that is as high.
func withCloseUps(s Scene, c Camera, closeUps []CloseUp) layout {
	height := max(c.Height, c.Width*3/4, leastColumn)
	row := height / max(2, len(closeUps))
	c = c.Resize(max(c.Width, row/2), height)
	em := row / 24
	side, rim := row-3*em, max(1, em/8)
	size := image.Pt(c.Width+side+2*em, height)
	l := layout{size, []part{filled(image.Rectangle{Max: size}, s.Palette.ground()), inset{c.bounds(), panel{s, c}}}}
	near := Camera{Width: side, Height: side, lattice: c.lattice, scale: max(2, side/closeUpCells), shrink: 1}
	top := (height - row*len(closeUps)) / 2
	for i, u := range closeUps {
		colour := s.frameColour(u.At)
		place := near.bounds().Add(image.Pt(c.Width+em, top+i*row+2*em))
		label := fmt.Sprintf("%s, %d cells across", u.Label, side/near.scale)
		baseline := vecOf(place.Min).sub(vec{0, 0.6 * float64(em)})
		l.parts = append(l.parts, filled(place.Inset(-rim), colour), inset{place, panel{s, near.LookAt(u.At)}},
			text{label, baseline, float64(em), alignStart, opposite(s.Palette.ground())})
		if at, shown := c.Pixel(u.At); shown {
			reach := max(em/2, int(float64(side/near.scale)*c.cellPixels()/2))
			outer := image.Rectangle{at, at.Add(image.Pt(1, 1))}.Inset(-reach - rim)
			frame := ring(filled(outer, colour).outline, filled(outer.Inset(rim), colour).outline)
			l.parts = append(l.parts, shape{frame, colour, true})
		}
	}
	return l
}

func (s Scene) frameColour(at grid.Point) color.RGBA {
	if slices.ContainsFunc(s.Markers, func(m Marker) bool { return m.At == at }) {
		return s.Palette.Marker
	}
	return rgb.Of(0x2f8fff)
}
