// Package mask fits the dark part of a picture over a grid or a graph, to shape a maze or a cave.
package mask

import (
	"fmt"
	"io"
	"math"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/pattern"
)

// A Mask is a picture whose dark part holds a level.
type Mask struct {
	width, height int
	dark          []bool
}

// Read reads what [pattern.Read] does, of up to side×side pixels. The name is only for messages.
func Read(r io.Reader, name string, side int64) (*Mask, error) {
	p, err := pattern.Read(r, name, pattern.Options{MaxCells: side * side})
	if err != nil {
		return nil, err
	}
	size := p.Box.Size()
	if p.Population == 0 {
		return nil, fmt.Errorf("%s has nothing dark in it: draw the shape dark on light", name)
	} else if size.Z > 1 || p.Box.Volume() > float64(side*side) {
		return nil, fmt.Errorf("%s is too large for a mask: use one flat picture of up to %dx%[2]d pixels", name, side)
	}
	m := &Mask{int(size.X), int(size.Y), make([]bool, size.X*size.Y)}
	for at := range p.Painted() {
		at = at.Sub(p.Box.Min)
		m.dark[at.Y*size.X+at.X] = true
	}
	return m, nil
}

// Size returns the cells of a grid in the mask's proportions. If long is 0, a small
// picture gets a cell for each pixel.
func (m *Mask) Size(long int) (width, height int) {
	pixels := max(m.width, m.height)
	if long == 0 {
		if long = pixels; pixels > 100 {
			long = 60
		}
	}
	return max(1, (m.width*long+pixels/2)/pixels), max(1, (m.height*long+pixels/2)/pixels)
}

// covers reports whether the mask is dark at x, y when it is fitted, unstretched, in
// the middle of a frame.
func (m *Mask) covers(x, y, width, height int) bool {
	pixels, units := m.width, width
	if m.height*width > m.width*height {
		pixels, units = m.height, height
	}
	x, y = (2*x-width)*pixels+m.width*units, (2*y-height)*pixels+m.height*units
	column, row := x/(2*units), y/(2*units)
	return x >= 0 && y >= 0 && column < m.width && row < m.height && m.dark[row*m.width+column]
}

// OverGrid returns which cells of a grid are in the mask.
func (m *Mask) OverGrid(width, height int) func(x, y int) bool {
	return func(x, y int) bool { return m.covers(2*x+1, 2*y+1, 2*width, 2*height) }
}

// OverGraph returns which nodes of a graph, which has positions, are in the mask.
func (m *Mask) OverGraph(g *graph.Graph) func(node int) bool {
	low, high := g.Positions[0], g.Positions[0]
	for _, points := range append([][]graph.Point{g.Positions}, g.Outlines...) {
		for _, p := range points {
			low, high = graph.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, graph.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
	}
	long := max(high.X-low.X, high.Y-low.Y, math.SmallestNonzeroFloat64)
	whole := func(length float64) int { return 1 + int(math.Round(length/long*(1<<16))) }
	width, height := whole(high.X-low.X)+1, whole(high.Y-low.Y)+1
	return func(node int) bool {
		p := g.Positions[node]
		return m.covers(whole(p.X-low.X), whole(p.Y-low.Y), width, height)
	}
}
