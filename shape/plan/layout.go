package plan

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/shape"
)

// A Place is a point, a box (which may be a level or upright line), an edge of the
// domain, a disc, or all that is painted in a colour.
type Place struct {
	At     []Length `toml:"at,omitempty"`
	From   []Length `toml:"from,omitempty"`
	To     []Length `toml:"to,omitempty"`
	Radius Length   `toml:"radius,omitempty"`
	Edge   string   `toml:"edge,omitempty"`
	Paint  string   `toml:"paint,omitempty"`
}

// ErrNoMaterial reports a support or a load that lies wholly in an empty region.
var ErrNoMaterial = errors.New("it touches no material: move it out of the empty region")

// A layout puts places on a problem's cells and nodes.
type layout struct {
	*shape.Problem
	painting *Painting
}

// cover returns the cells, or else the nodes, of a place: a test of each, by its column and row.
func (l layout) cover(p Place, nodes bool) (func(x, y int) bool, error) {
	forms := 0
	for _, given := range [...]bool{p.At != nil, p.From != nil || p.To != nil, p.Edge != "", p.Paint != ""} {
		if given {
			forms++
		}
	}
	if forms != 1 || p.Radius < 0 || p.Radius > 0 && p.At == nil {
		return nil, errors.New("give one place: at, at with a radius, from and to, edge, or paint")
	} else if p.Paint != "" {
		return l.painting.cover(p.Paint, nodes)
	}
	box, err := p.Box(l.Problem)
	if radius := float64(p.Radius) / l.CellSize; radius > 0 {
		centre := 0.5
		if nodes { // reach the rim of a hole of the same radius
			centre, radius = 0, radius+0.5
		}
		return func(x, y int) bool {
			return math.Hypot(float64(x)+centre-box[0], float64(y)+centre-box[1]) <= radius
		}, err
	}
	span := func(from, to float64, cells int) (first, last int) {
		first, last = min(int(math.Round(min(from, to))), cells), min(int(math.Round(max(from, to))), cells)
		if nodes {
			return first, last
		}
		return min(first, cells-1), max(first, last-1) // a line is one cell thick
	}
	left, right := span(box[0], box[2], l.Width)
	top, bottom := span(box[1], box[3], l.Height)
	return func(x, y int) bool { return x >= left && x <= right && y >= top && y <= bottom }, err
}

// Box returns two opposite corners of a place that is not painted, in a problem's cells.
// Those of a disc are both its centre.
func (p Place) Box(on *shape.Problem) (box [4]float64, err error) {
	w, h := float64(on.Width), float64(on.Height)
	if p.Edge != "" {
		box, ok := map[string][4]float64{"left": {0, 0, 0, h}, "right": {w, 0, w, h}, "top": {0, 0, w, 0}, "bottom": {0, h, w, h}}[strings.ToLower(p.Edge)]
		if !ok {
			return box, fmt.Errorf("edge %.40q: use left, right, top or bottom", p.Edge)
		}
		return box, nil
	} else if p.At != nil {
		p.From, p.To = p.At, p.At
	}
	for i, corner := range [...][]Length{p.From, p.To} {
		if len(corner) != 2 {
			return box, errors.New("write at, or both from and to, as [x, y]")
		}
		x, y := float64(corner[0])/on.CellSize, float64(corner[1])/on.CellSize
		if !(x >= 0 && y >= 0 && x <= w+0.51 && y <= h+0.51) {
			return box, fmt.Errorf("[%g, %g] is outside the domain, which runs from [0, 0] at the top left to [%.6g, %.6g] mm", corner[0], corner[1], w*on.CellSize, h*on.CellSize)
		}
		box[2*i], box[2*i+1] = x, y
	}
	return box, nil
}

func (l layout) fill(p Place, region shape.Region) error {
	covers, err := l.cover(p, false)
	if err != nil {
		return err
	}
	err = errors.New("it is smaller than a cell: enlarge it, or use smaller cells")
	for i := range l.Regions {
		if covers(i%l.Width, i/l.Width) {
			l.Regions[i], err = region, nil
		}
	}
	return err
}

type node struct {
	x, y  int
	cells int // those around it that may hold material
}

// nodes returns the nodes of a place that material can reach.
func (l layout) nodes(p Place) (nodes []node, err error) {
	covers, err := l.cover(p, true)
	if err != nil {
		return nil, err
	}
	for i := range (l.Width + 1) * (l.Height + 1) {
		n := node{x: i % (l.Width + 1), y: i / (l.Width + 1)}
		if !covers(n.x, n.y) {
			continue
		}
		for y := max(n.y-1, 0); y <= min(n.y, l.Height-1); y++ {
			for x := max(n.x-1, 0); x <= min(n.x, l.Width-1); x++ {
				if l.Regions[y*l.Width+x] != shape.Empty {
					n.cells++
				}
			}
		}
		if n.cells > 0 {
			nodes = append(nodes, n)
		}
	}
	if nodes == nil {
		return nil, ErrNoMaterial
	}
	return nodes, nil
}

func (l layout) hold(s Support) error {
	held, ok := map[string][2]bool{"": {true, true}, "xy": {true, true}, "x": {true, false}, "y": {false, true}}[strings.ToLower(s.Hold)]
	if !ok {
		return fmt.Errorf("hold %.40q: use x, y or xy", s.Hold)
	}
	nodes, err := l.nodes(s.Place)
	for _, n := range nodes {
		l.Supports = append(l.Supports, shape.Support{X: n.x, Y: n.y, HoldX: held[0], HoldY: held[1]})
	}
	return err
}

func (l layout) caseCalled(name string) int {
	return slices.IndexFunc(l.Cases, func(c shape.Case) bool { return strings.EqualFold(c.Name, name) })
}

// push shares a force among nodes by the cells around each, so that an edge's ends take half shares.
func (l layout) push(f Load) error {
	if len(f.Force) != 2 {
		return errors.New("write force = [right, down], such as [0, 500]")
	} else if l.caseCalled(f.Case) < 0 {
		l.Cases = append(l.Cases, shape.Case{Name: f.Case})
	}
	nodes, err := l.nodes(f.Place)
	c, total := &l.Cases[l.caseCalled(f.Case)], 0
	for _, n := range nodes {
		total += n.cells
	}
	for _, n := range nodes {
		part := Force(n.cells) / Force(total)
		c.Loads = append(c.Loads, shape.Load{X: n.x, Y: n.y, FX: float64(part * f.Force[0]), FY: float64(part * f.Force[1])})
	}
	return err
}
