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
	holes    []Place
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
			centre, radius = 0, max(radius+0.5, math.Sqrt2/2)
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
	if box, err = p.corners(w, h); err != nil || p.Edge != "" {
		return box, err
	}
	for i := 0; i < len(box); i += 2 {
		x, y := box[i]/on.CellSize, box[i+1]/on.CellSize
		if !(x >= 0 && y >= 0 && x <= w+0.51 && y <= h+0.51) {
			return box, fmt.Errorf("[%g, %g] is outside the domain, which runs from [0, 0] at the top left to [%.6g, %.6g] mm",
				box[i], box[i+1], w*on.CellSize, h*on.CellSize)
		}
		box[i], box[i+1] = x, y
	}
	return box, nil
}

// corners returns two opposite corners as they were written, or those of an edge of a domain of w by h.
func (p Place) corners(w, h float64) (box [4]float64, err error) {
	if p.Edge != "" {
		edges := map[string][4]float64{"left": {0, 0, 0, h}, "right": {w, 0, w, h}, "top": {0, 0, w, 0}, "bottom": {0, h, w, h}}
		box, ok := edges[strings.ToLower(p.Edge)]
		if !ok {
			return box, fmt.Errorf("edge %.40q: use left, right, top or bottom", p.Edge)
		}
		return box, nil
	}
	if p.At != nil {
		p.From, p.To = p.At, p.At
	}
	if len(p.From) != 2 || len(p.To) != 2 {
		return box, errors.New("write at, or both from and to, as [x, y]")
	}
	return [4]float64{float64(p.From[0]), float64(p.From[1]), float64(p.To[0]), float64(p.To[1])}, nil
}

func (l layout) fill(p Place, region shape.Region) error {
	covers, err := l.cover(p, false)
	if err != nil {
		return err
	}
	// A disc too small to cover a cell is still in the part.
	for i := range l.Regions {
		if covers(i%l.Width, i/l.Width) {
			l.Regions[i] = region
		}
	}
	return nil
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
		n.cells = len(l.CellsAt(n.x, n.y))
		if n.cells > 0 {
			nodes = append(nodes, n)
		}
	}
	if nodes != nil {
		return nodes, nil
	}
	if hole := p.seated(l.holes); p.Radius > 0 && hole.Radius > p.Radius {
		return l.nodes(hole)
	}
	return nil, ErrNoMaterial
}

// holds says whether each kind of support holds in x, and in y.
var holds = map[string][2]bool{"": {true, true}, "xy": {true, true}, "x": {true, false}, "y": {false, true}}

func (l layout) hold(s Support) error {
	held, ok := holds[strings.ToLower(s.Hold)]
	if !ok {
		return fmt.Errorf("hold %.40q: use x, y or xy", s.Hold)
	}
	nodes, err := l.nodes(s.Place)
	for _, n := range nodes {
		l.Supports = append(l.Supports, shape.Support{X: n.x, Y: n.y, HoldX: held[0], HoldY: held[1]})
	}
	return err
}

func caseCalled(p *shape.Problem, name string) int {
	return slices.IndexFunc(p.Cases, func(c shape.Case) bool { return strings.EqualFold(c.Name, name) })
}

// push shares a force among nodes by the cells around each, so that an edge's ends take half shares.
func (l layout) push(f Load) error {
	if len(f.Force) != 2 {
		return errors.New("write force = [right, down], such as [0, 500]")
	} else if caseCalled(l.Problem, f.Case) < 0 {
		l.Cases = append(l.Cases, shape.Case{Name: f.Case})
	}
	nodes, err := l.nodes(f.Place)
	c, total := &l.Cases[caseCalled(l.Problem, f.Case)], 0
	for _, n := range nodes {
		total += n.cells
	}
	for _, n := range nodes {
		part := Force(n.cells) / Force(total)
		c.Loads = append(c.Loads, shape.Load{X: n.x, Y: n.y, FX: float64(part * f.Force[0]), FY: float64(part * f.Force[1])})
	}
	return err
}
