// Package worldgen makes worlds like those of the ICFP 2004 contest, and checks
// any world against the task's promises.
package worldgen

import (
	"math/bits"
	"math/rand/v2"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/splitmix"
)

// What the task promises of every world.
const (
	side        = 100
	rocks       = 10
	hillSide    = 6
	blobs       = 8
	blobWidth   = 4
	blobHeight  = 3
	blobTerrain = colony.Terrain('5')
)

// Generate returns the contest world of a seed, which is the same on every machine
// and in every version.
//
// Rocks, then hills, then food are each thrown at the board, in any orientation,
// until they land on free ground. A clear cell is kept round each rock, so all
// ground can be reached but what a rock shuts in, and nothing is put there.
func Generate(seed uint64) *colony.Board {
	s := site{board: &colony.Board{Width: side, Height: side, Terrain: make([]colony.Terrain, side*side)}}
	s.random.Seed(splitmix.Next(seed), splitmix.Next(^seed))
	for i := range s.board.Terrain {
		s.board.Terrain[i] = colony.Clear
		if p := s.board.Point(i); onEdge(s.board, p) {
			s.put(p, colony.Rocky)
		}
	}
	for _, figure := range figures {
		s.throw(drawn(figure, "#"), drawn(figure, "o"), colony.Rocky)
	}
	s.throw(hexagon(hillSide), nil, colony.RedHill)
	s.throw(hexagon(hillSide), nil, colony.BlackHill)
	for range blobs {
		s.throw(parallelogram(blobWidth, blobHeight), nil, blobTerrain)
	}
	return s.board
}

func onEdge(b *colony.Board, p colony.Point) bool {
	return p.X == 0 || p.Y == 0 || p.X == b.Width-1 || p.Y == b.Height-1
}

// A site is a world under construction.
type site struct {
	board  *colony.Board
	random rand.PCG
	claims [side * side]claim
}

// A claim is how firmly a cell is spoken for.
type claim uint8

const (
	free   claim = iota
	margin       // beside a rock or a hill: only food may lie here
	taken
)

// below returns a number under n. PCG's output is specified; rand.IntN's is not.
func (s *site) below(n int) int {
	high, _ := bits.Mul64(s.random.Uint64(), uint64(n))
	return int(high)
}

// throw puts an element somewhere that it fits. All of them together take up less
// than a quarter of the board, so that takes a few tries.
func (s *site) throw(body, hollow shape, terrain colony.Terrain) {
	orientation := s.below(orientations)
	body, hollow = body.oriented(orientation), hollow.oriented(orientation)
	tolerated := free
	if terrain.Food() > 0 {
		tolerated = margin
	}
	var at colony.Point
	for {
		// An element's origin may lie outside it, and so off the board.
		at = colony.Point{X: s.below(2*side) - side/2, Y: s.below(2*side) - side/2}
		if s.fits(body, at, tolerated) {
			break
		}
	}
	for _, o := range body {
		s.put(o.from(at), terrain)
	}
	for _, o := range hollow {
		s.claims[s.board.Index(o.from(at))] = taken
	}
}

func (s *site) fits(body shape, at colony.Point, tolerated claim) bool {
	for _, o := range body {
		if p := o.from(at); !s.board.Has(p) || s.claims[s.board.Index(p)] > tolerated {
			return false
		}
	}
	return true
}

func (s *site) put(p colony.Point, terrain colony.Terrain) {
	s.board.Terrain[s.board.Index(p)], s.claims[s.board.Index(p)] = terrain, taken
	for d := range colony.Direction(6) {
		if next := p.Next(d); s.board.Has(next) {
			s.claims[s.board.Index(next)] = max(s.claims[s.board.Index(next)], margin)
		}
	}
}
