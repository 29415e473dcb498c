package growth

import (
	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// A place is packed as three fields of 16 bits, counted from a box's least corner. One
// addition then moves it, and it is outside the box just if a field of it, or of what is
// left to the far corner, has gone negative.
const signs = 1<<15 | 1<<31 | 1<<47

// chunkReach is more than an ant can move without leaving a chunk.
var chunkReach = grid.Point{X: 1 << 10, Y: 1 << 10, Z: 1 << 10}

func pack(p grid.Point) int64 { return p.X + p.Y<<16 + p.Z<<32 }

// A walker is the state of a watch's inner loop.
type walker struct {
	ahead            [32]int64 // for each heading
	place, far, home int64
	index            int
	row              uint32
	left, population int64
}

// run takes at least one step. It stops outside the box, at home in that row, on a fence
// byte, or when no steps are left.
func (k *walker) run(table []ant.Entry, cells []uint8, homeRow uint32) {
	place, index, row, left, population := k.place, k.index, k.row, k.left, k.population
	for colour := cells[index]; ; {
		e := &table[row+uint32(colour)]
		cells[index], row = e.Colour, e.Row
		index += int(e.Offset)
		population += (int64(e.Colour)+255)>>8 - (int64(colour)+255)>>8
		place += k.ahead[e.Heading%32]
		left--
		colour = cells[index]
		if colour == grid.Fence || left == 0 || (place|(k.far-place))&signs != 0 || place == k.home && row == homeRow {
			break
		}
	}
	k.index, k.row, k.left, k.population = index, row, left, population
}
