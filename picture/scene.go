// Package picture turns cells into pixels, vectors and solid models.
//
// A [Scene] says what there is and a [Camera] which part of it to show; [Draw]
// and [WriteSVG] make the same picture from the pair. Their cost follows the
// pixels and the sampled blocks, never the volume of the world. A [Drawing] adds
// close-ups, a caption, or a [Curve], which is a chart of growth.
package picture

import (
	"image/color"
	"slices"
	"sync"

	"github.com/formic-lab/formic/grid"
)

// A Scene is everything that a picture may show.
type Scene struct {
	Lattice grid.Lattice
	Cells   grid.View // nil is blank
	Markers []Marker
	// Edges is the box of a bounded world, and empty on the endless plane.
	// Outside it the ground has a slightly different tone.
	Edges   grid.Box
	Palette Palette // the zero Palette is black on white, and gives each further colour one of its own

	// Borders are drawn outside the edges at which X ends, and those at which Y does. A cube's all go by the first.
	Borders [2]Border
	// Grid draws lines between squares or hexagons of 4 pixels or more.
	Grid bool
	// Cut takes the nearest eighth out of a solid, to show its inside. Unasked, that is done to a
	// bounded world which is more than a quarter full.
	Cut When
}

// A Marker is an ant.
type Marker struct {
	At     grid.Point
	Facing grid.Point // the offset to the neighbour that it faces; zero shows no heading
}

// withDefaults fills in the parts of s that may be left out.
func (s Scene) withDefaults() Scene {
	if s.Cells == nil {
		s.Cells = grid.Map(nil)
	}
	if len(s.Palette.Colours) == 0 {
		s.Palette = fallbackPalette()
	}
	s.Edges = s.Edges.Intersect(world)
	return s
}

// fallbackPalette cannot know how many colours the cells have, so it tells all 256 apart.
var fallbackPalette = sync.OnceValue(func() Palette {
	t := themes[0]
	p := t.palette(2)
	inks := slices.Concat(p.Colours[1:], t.set[1:], scattered(ramp(t.ramp, 255-len(t.set))))
	p.beyond = t.paletteOf(inks).Colours
	return p
})

// scattered reorders a ramp so that neighbours are far apart on it.
func scattered(inks []color.RGBA) []color.RGBA {
	const stride = 91 // which shares no factor with their number
	apart := make([]color.RGBA, len(inks))
	for i := range apart {
		apart[i] = inks[i*stride%len(inks)]
	}
	return apart
}
