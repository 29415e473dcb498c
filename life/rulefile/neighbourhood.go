package rulefile

import (
	"slices"

	"github.com/formic-lab/formic/grid"
)

// A neighbourhood is one that a table may name.
type neighbourhood struct {
	name       string
	ring       []grid.Point // clockwise, in the order of a transition
	symmetries []symmetry
}

// A symmetry turns the ring by equal parts of a circle, and may mirror each turn from east to west.
type symmetry struct {
	name     string
	turns    int
	mirrored bool
}

var (
	north, east, south, west = grid.Point{Y: -1}, grid.Point{X: 1}, grid.Point{Y: 1}, grid.Point{X: -1}

	none    = symmetry{"none", 1, false}
	permute = symmetry{"permute", 1, false} // the matching does the rest
	squares = []symmetry{
		none, {"rotate4", 4, false}, {"rotate4reflect", 4, true}, {"reflect_horizontal", 1, true}, permute,
	}
)

var neighbourhoods = []neighbourhood{
	{"vonNeumann", []grid.Point{north, east, south, west}, squares},
	{
		"Moore",
		[]grid.Point{north, north.Add(east), east, south.Add(east), south, south.Add(west), west, north.Add(west)},
		slices.Concat(squares, []symmetry{{"rotate8", 8, false}, {"rotate8reflect", 8, true}}),
	},
	{
		"hexagonal",
		[]grid.Point{north, east, south.Add(east), south, west, north.Add(west)},
		[]symmetry{
			none, {"rotate2", 2, false}, {"rotate3", 3, false}, {"rotate6", 6, false}, {"rotate6reflect", 6, true}, permute,
		},
	},
	{"oneDimensional", []grid.Point{west, east}, []symmetry{none, {"reflect", 2, false}, permute}},
}

// images returns the ways to lay a transition on the ring, in the order that Golly tries them. Each
// has, for every place, the neighbour in the transition that goes there.
func (s symmetry) images(size int) (images [][]int) {
	for turn := range s.turns {
		image := make([]int, size)
		for place := range image {
			image[place] = (place + turn*size/s.turns) % size
		}
		images = append(images, image)
	}
	for turn := 0; s.mirrored && turn < s.turns; turn++ {
		image := slices.Clone(images[turn])
		slices.Reverse(image[1:])
		images = append(images, image)
	}
	return images
}
