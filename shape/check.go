package shape

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Limits on what is asked.
const (
	MaxCases  = 32
	MaxRadius = 50
)

// The reasons why a well-formed problem has no answer.
var (
	ErrNotHeld = errors.New("the structure is not held")
	ErrNoLoad  = errors.New("the structure has no load")
	ErrSlides  = fmt.Errorf("%w: it can slide", ErrNotHeld)
	ErrTurns   = fmt.Errorf("%w: it can turn", ErrNotHeld)
)

// sane reports whether v is 0, or positive and far from overflow.
func sane(v float64) bool { return v == 0 || v >= 1e-30 && v <= 1e30 }

// Check reports the first thing wrong with the options.
func (o Options) Check() error {
	switch {
	case !slices.Contains([]Method{"", Automaton, SIMP}, o.Method):
		return fmt.Errorf("no method is called %q: choose hca or simp", o.Method)
	case !slices.Contains([]Filter{"", Sensitivity, Density}, o.Filter):
		return fmt.Errorf("no filter is called %q: choose sensitivity or density", o.Filter)
	case !slices.Contains([]Neighbourhood{"", Moore, VonNeumann, Extended}, o.Neighbourhood):
		return fmt.Errorf("no neighbourhood is called %q: choose moore, von-neumann or extended", o.Neighbourhood)
	case o.Volume != 0 && !between(o.Volume, 0.01, 1):
		return fmt.Errorf("a volume of %g will not do: give a share from 0.01 to 1", o.Volume)
	case o.Radius != 0 && !between(o.Radius, 1, MaxRadius):
		return fmt.Errorf("a radius of %g will not do: give 1 to %d cells", o.Radius, MaxRadius)
	case !between(o.MinMember, 0, 2*MaxRadius):
		return fmt.Errorf("a least member size of %g will not do: give up to %d cells", o.MinMember, 2*MaxRadius)
	case o.Iterations < 0:
		return fmt.Errorf("%d iterations will not do: give 1 or more", o.Iterations)
	}
	return nil
}

func between(v, low, high float64) bool { return v >= low && v <= high }

// Check reports the first thing wrong with the problem, which may wrap ErrNotHeld or ErrNoLoad.
func (p *Problem) Check() error {
	if err := checkSize(p.Width, p.Height); err != nil {
		return err
	}
	switch {
	case p.Regions != nil && (len(p.Regions) != p.Width*p.Height || slices.Max(p.Regions) > Empty):
		return errors.New("the regions must be free, solid or empty, one for each cell")
	case !sane(p.Young) || !sane(p.CellSize) || !sane(p.Thickness):
		return errors.New("the modulus, the cell size and the thickness must lie between 1e-30 and 1e30")
	case !between(p.Poisson, -0.9, 0.5):
		return fmt.Errorf("a Poisson's ratio of %g will not do: give -0.9 to 0.5", p.Poisson)
	case len(p.Cases) > MaxCases:
		return fmt.Errorf("%d load cases are too many: give at most %d", len(p.Cases), MaxCases)
	}
	for _, s := range p.Supports {
		if !p.has(s.X, s.Y) {
			return fmt.Errorf("the support at node (%d, %d) is outside the %dx%d domain", s.X, s.Y, p.Width, p.Height)
		}
	}
	for _, c := range p.Cases {
		if !sane(c.Weight) {
			return fmt.Errorf("a load case's weight of %g will not do: give a positive number", c.Weight)
		}
		for _, l := range c.Loads {
			if !p.has(l.X, l.Y) {
				return fmt.Errorf("the load at node (%d, %d) is outside the %dx%d domain", l.X, l.Y, p.Width, p.Height)
			} else if !sane(math.Hypot(l.FX, l.FY)) {
				return fmt.Errorf("the load at node (%d, %d) must lie between 1e-30 and 1e30", l.X, l.Y)
			}
		}
	}
	if p.largestForce() == 0 {
		return fmt.Errorf("%w: add a force at a place that no support holds", ErrNoLoad)
	}
	return p.checkHeld()
}

func (p *Problem) has(x, y int) bool { return x >= 0 && x <= p.Width && y >= 0 && y <= p.Height }

func (p *Problem) region(i int) Region {
	if p.Regions == nil {
		return Free
	}
	return p.Regions[i]
}

// largestForce returns the largest net force on a node that is free to move with it.
func (p *Problem) largestForce() (largest float64) {
	held := map[[3]int]bool{}
	for _, s := range p.Supports {
		x, y := [3]int{s.X, s.Y, 0}, [3]int{s.X, s.Y, 1}
		held[x], held[y] = held[x] || s.HoldX, held[y] || s.HoldY
	}
	for _, c := range p.Cases {
		net := map[[3]int]float64{}
		for _, l := range c.Loads {
			net[[3]int{l.X, l.Y, 0}] += l.FX
			net[[3]int{l.X, l.Y, 1}] += l.FY
		}
		for at, f := range net {
			if !held[at] {
				largest = max(largest, math.Abs(f))
			}
		}
	}
	return largest
}

// CellsAt returns the cells that meet at a node and are not empty.
func (p *Problem) CellsAt(x, y int) (cells []int) {
	for cy := max(0, y-1); cy <= min(y, p.Height-1); cy++ {
		for cx := max(0, x-1); cx <= min(x, p.Width-1); cx++ {
			if i := cy*p.Width + cx; p.region(i) != Empty {
				cells = append(cells, i)
			}
		}
	}
	return cells
}

// pieces numbers, from 1, the parts of the domain whose cells share edges.
func (p *Problem) pieces() (piece []int32, count int32) {
	piece = make([]int32, p.Width*p.Height)
	var stack []int
	visit := func(i int, inside bool) {
		if inside && piece[i] == 0 && p.region(i) != Empty {
			piece[i], stack = count+1, append(stack, i)
		}
	}
	for start := range piece {
		if visit(start, true); len(stack) == 0 {
			continue
		}
		for len(stack) > 0 {
			i := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			visit(i-1, i%p.Width > 0)
			visit(i+1, i%p.Width < p.Width-1)
			visit(i-p.Width, i >= p.Width)
			visit(i+p.Width, i+p.Width < len(piece))
		}
		count++
	}
	return piece, count
}

// checkHeld sees that no loaded piece can slide or turn.
func (p *Problem) checkHeld() error {
	piece, count := p.pieces()
	// The first row held in x and the first column held in y, counted from 1. A second stops turning.
	grips := make([]struct {
		row, column int
		stiff       bool
	}, count+1)
	for _, s := range p.Supports {
		for _, i := range p.CellsAt(s.X, s.Y) {
			g := &grips[piece[i]]
			if s.HoldX {
				g.row = cmp.Or(g.row, s.Y+1)
			}
			if s.HoldY {
				g.column = cmp.Or(g.column, s.X+1)
			}
			g.stiff = g.stiff || s.HoldX && g.row != s.Y+1 || s.HoldY && g.column != s.X+1
		}
	}
	for _, c := range p.Cases {
		for _, l := range c.Loads {
			cells := p.CellsAt(l.X, l.Y)
			if len(cells) == 0 {
				return fmt.Errorf("the load at node (%d, %d) is in an empty region: move it onto material", l.X, l.Y)
			}
			switch g := grips[piece[cells[0]]]; {
			case g.row == 0 && g.column == 0:
				return fmt.Errorf("%w: no support is joined to the load at node (%d, %d); add one", ErrNotHeld, l.X, l.Y)
			case g.row == 0:
				return fmt.Errorf("%w sideways; hold a point in x", ErrSlides)
			case g.column == 0:
				return fmt.Errorf("%w up and down; hold a point in y", ErrSlides)
			case !g.stiff:
				return fmt.Errorf("%w about node (%d, %d); add a support elsewhere", ErrTurns, g.column-1, g.row-1)
			}
		}
	}
	return nil
}
