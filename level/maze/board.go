package maze

import (
	"errors"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level"
)

// The limits of a grid, in cells.
const (
	MaxCells = 1 << 25
	MaxSide  = (level.MaxSide - 1) / 2
)

// A Board is the cells in which mazes are made. They are always in one piece.
//
// A cell's ports are numbered from 0, and each faces one neighbour. A grid stores
// no edges: its cells are numbered in rows, with a ring of unused ones around
// them, so that crossing a port is one addition.
type Board struct {
	// Bridged counts the cells that were added to a grid's mask to join its pieces.
	Bridged int
	// Dropped counts the nodes of a graph that lie apart from its largest piece.
	Dropped int

	inside []bool
	cells  int

	width, height int
	offsets       [8]int // east, south, west, north, then the diagonals

	graph *graph.Graph
	first []int32 // the number of ports before each node's
	faces []int32 // for each slot its neighbour, or none if the side is too narrow to use
}

var errNoCells = errors.New("the mask covers no cell: draw the shape dark on light, or use a larger size")

// Grid returns a board of square cells. A mask, unless it is nil, says which of
// them to use; its pieces are joined by short bridges.
func Grid(width, height int, mask func(x, y int) bool) (*Board, error) {
	if width < 1 || height < 1 || max(width, height) > MaxSide || width*height > MaxCells {
		return nil, fmt.Errorf("a maze has from 1 to %s cells, and at most %s a side: use a smaller size", words.Number(MaxCells), words.Number(MaxSide))
	}
	b := newGrid(width, height, mask)
	if b.cells == 0 {
		return nil, errNoCells
	}
	if mask != nil {
		newGrid(width, height, nil).tunnels(slices.Clone(b.inside), false, func() bool { return true }, func(bridge []int32) {
			for _, v := range bridge {
				if !b.inside[v] {
					b.inside[v] = true
					b.Bridged++
				}
			}
		})
		b.cells += b.Bridged
	}
	return b, nil
}

func newGrid(width, height int, mask func(x, y int) bool) *Board {
	row := width + 2
	b := &Board{
		width: width, height: height, inside: make([]bool, row*(height+2)),
		offsets: [8]int{1, row, -1, -row, row + 1, row - 1, -row - 1, -row + 1},
	}
	for y := range height {
		line := b.inside[b.Cell(0, y):][:width]
		for x := range line {
			if mask == nil || mask(x, y) {
				line[x] = true
				b.cells++
			}
		}
	}
	return b
}

// OnGraph returns a board whose cells are the nodes of g, under the same numbers.
// A mask, unless it is nil, says which to use. Only the largest piece is kept.
// Where cells have outlines, a side too narrow to see through is used only if it must be.
func OnGraph(g *graph.Graph, mask func(node int) bool) (*Board, error) {
	if g.Len() == 0 {
		return nil, errors.New("the graph has no nodes")
	}
	b := &Board{graph: g, inside: make([]bool, g.Len()), first: make([]int32, g.Len()+1)}
	for v := range b.inside {
		b.inside[v] = mask == nil || mask(v)
		b.first[v+1] = b.first[v] + int32(len(g.Neighbours(v)))
	}
	b.faces = make([]int32, b.first[g.Len()])
	for v := range b.inside {
		copy(b.faces[b.first[v]:], g.Neighbours(v))
	}
	b.shutNarrowSides()
	piece, sizes := b.pieces(b.inside)
	if len(sizes) == 0 {
		return nil, errNoCells
	}
	b.cells = slices.Max(sizes)
	largest := int32(slices.Index(sizes, b.cells))
	for v, p := range piece {
		if p != apart && p != largest {
			b.inside[v] = false
			b.Dropped++
		}
	}
	return b, nil
}

func (b *Board) shutNarrowSides() {
	if b.graph.Outlines == nil {
		return
	}
	var narrow [][2]int
	joined := newSets(len(b.inside))
	for v, u := range b.graph.Edges() {
		if !b.inside[v] || !b.inside[u] {
			continue
		}
		if narrowSide(b.graph.Outlines[v], b.graph.Outlines[u]) {
			narrow = append(narrow, [2]int{v, u})
		} else {
			joined.unite(int32(v), int32(u))
		}
	}
	for _, e := range narrow {
		if v, u := e[0], e[1]; !joined.unite(int32(v), int32(u)) {
			b.faces[b.slot(v, b.portTo(v, u))], b.faces[b.slot(u, b.portTo(u, v))] = none, none
		}
	}
}

// narrowSide reports whether two cells share a side under a quarter of a unit long.
func narrowSide(a, b []graph.Point) bool {
	for i, p := range a {
		q := a[(i+1)%len(a)]
		// The conversions forbid fused arithmetic, which only some processors have.
		if x, y := p.X-q.X, p.Y-q.Y; float64(x*x)+float64(y*y) < 1.0/16 && slices.Contains(b, p) && slices.Contains(b, q) {
			return true
		}
	}
	return false
}

// Graph returns the board's graph, or nil for a grid.
func (b *Board) Graph() *graph.Graph { return b.graph }

// Size returns the columns and rows of a grid.
func (b *Board) Size() (width, height int) { return b.width, b.height }

// Cell returns the number of a grid's cell. X and y may be one beyond the edge.
func (b *Board) Cell(x, y int) int { return (y+1)*(b.width+2) + x + 1 }

// Place undoes [Board.Cell].
func (b *Board) Place(v int) (x, y int) { return v%(b.width+2) - 1, v/(b.width+2) - 1 }

// Has reports whether cell v is in use.
func (b *Board) Has(v int) bool { return b.inside[v] }

// none is no cell.
const none = -1

func (b *Board) ports(v int) int {
	if b.graph == nil {
		return 4
	}
	return int(b.first[v+1] - b.first[v])
}

func (b *Board) mostPorts() int {
	most := 4
	for v := 1; v < len(b.first); v++ {
		most = max(most, b.ports(v-1))
	}
	return most
}

// across returns the cell that a port faces, or none.
func (b *Board) across(v, port int) int {
	if b.graph == nil {
		v += b.offsets[port]
	} else {
		v = int(b.faces[int(b.first[v])+port])
	}
	if v == none || !b.inside[v] {
		return none
	}
	return v
}

// portTo returns the port of v that faces u, or none.
func (b *Board) portTo(v, u int) int {
	if b.graph == nil {
		return slices.Index(b.offsets[:4], u-v)
	} else if port, found := slices.BinarySearch(b.graph.Neighbours(v), int32(u)); found {
		return port
	}
	return none
}

// slot numbers a port among all the board's.
func (b *Board) slot(v, port int) uint {
	if b.graph == nil {
		return uint(4*v + port)
	}
	return uint(int(b.first[v]) + port)
}

// next returns the first cell in use from v on, going round at the end.
func (b *Board) next(v int) int {
	if i := slices.Index(b.inside[v:], true); i >= 0 {
		return v + i
	}
	return slices.Index(b.inside, true)
}

func (b *Board) last() int {
	v := len(b.inside) - 1
	for !b.inside[v] {
		v--
	}
	return v
}

// middle returns a cell that is likely to be far from the rim.
func (b *Board) middle() int {
	if b.graph == nil {
		return b.next(b.Cell(b.width/2, b.height/2))
	}
	return b.next(len(b.inside) / 2)
}
