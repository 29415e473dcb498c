package levelroom

import (
	"image/color"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// A scheme is the room's colours on a light page, or on a dark one.
type scheme struct {
	ground, rock, rim, floor color.RGBA
	way, start, exit, dug    color.RGBA
	wall, dry                color.RGBA // of a maze
	regions, distances       []color.RGBA
}

var lightScheme = scheme{
	ground: kit.Ground(false), rock: rgb.Of(0x2c3242), rim: rgb.Of(0x566079), floor: rgb.Of(0xfaf2df),
	way: rgb.Of(0xc2410c), start: rgb.Of(0x13875a), exit: rgb.Of(0xc2255c), dug: rgb.Of(0xf5b942),
	wall: rgb.Of(0x353c50), dry: rgb.Of(0xfffdf8),
	regions:   rgb.List(0x9fd8cb, 0xf4b6a6, 0xb4c7f2, 0xcbe29a, 0xdcb8e8, 0x93d3ea, 0xf3b3cd),
	distances: rgb.List(0xfff3cf, 0xfdd9a0, 0xf7b9b0, 0xd6b9ea, 0xa5c8f2, 0x9fe0d0),
}

var darkScheme = scheme{
	ground: kit.Ground(true), rock: rgb.Of(0x14161c), rim: rgb.Of(0x303648), floor: rgb.Of(0x9c8c70),
	way: rgb.Of(0xffe3c2), start: rgb.Of(0x7dffc0), exit: rgb.Of(0xff8fb1), dug: rgb.Of(0xd9922b),
	wall: rgb.Of(0x1d2029), dry: rgb.Of(0x545a68),
	regions:   rgb.List(0x3f9c8a, 0xb9675a, 0x5c7cc9, 0x7f9f45, 0x9767b3, 0x3b93b5, 0xb55f88),
	distances: rgb.List(0xc79a45, 0xc9703f, 0xb04f6b, 0x7c55ab, 0x3f70b8, 0x2f9a8f),
}

func schemeOf(v stage.View) *scheme {
	if v.Dark {
		return &darkScheme
	}
	return &lightScheme
}

// region returns the colour of a region, which is the plain floor's for the largest.
func (s *scheme) region(n, largest int) color.RGBA {
	if n == largest {
		return s.floor
	}
	return s.regions[n%len(s.regions)]
}

func (s *scheme) distance(moves, most int) color.RGBA {
	along := moves * 256 * (len(s.distances) - 1) / (most + 1)
	return kit.Mix(s.distances[along/256], s.distances[along/256+1], along%256)
}

// hedge returns the colour of a maze's lines on a graph. Without cells they are its
// passages, which must show against the ground.
func (s *scheme) hedge(g *graph.Graph) color.RGBA {
	if g.Outlines == nil {
		return kit.Mix(s.wall, s.dry, 128)
	}
	return s.wall
}
