// Package antworld makes and shows the worlds that people describe, so that the
// command line and the studio mean the same by the same words.
package antworld

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting/parse"
)

// The side of the field, and of a soup on the plane, when no size is given.
const (
	defaultSide     = 128
	defaultCubeSide = 64
)

const usualRule = "RL"

// An Option is a value that may have been left out.
type Option[T any] struct {
	Value T
	Given bool
}

// Given returns an option that holds v.
func Given[T any](v T) Option[T] { return Option[T]{v, true} }

func (o Option[T]) or(usual T) T {
	if o.Given {
		return o.Value
	}
	return usual
}

// A Plan is the flags of a world. Its errors name them.
type Plan struct {
	Rule     Option[string]
	Lattice  Option[grid.Lattice]
	Topology Option[ant.Topology]
	Size     []int64
	AntCount int
	Ants     []string // each x,y,heading[,rule]
	Collide  Option[ant.Collision]
	Start    *File
	Cells    []string // each x,y[,colour]
	Soup     Option[float64]
	Seed     Option[uint64]
	Memory   int64
	Palette  string // in which a picture is read

	SeedPicked bool // by Build
}

// Build makes the world. With neither a size nor a topology it is the plane if
// endless is set, and otherwise a field.
func (p *Plan) Build(endless bool) (s ant.Snapshot, err error) {
	if p.Start != nil && p.Start.IsSnapshot {
		s, err = p.resume()
	} else {
		s.Now, err = p.create(endless)
	}
	if err == nil && len(p.Cells) > 0 {
		s.Start, err = nil, p.paintCells(s.Now)
	}
	return s, err
}

// ChooseLattice returns the lattice that was given, or that the rule's name or the size implies.
func (p *Plan) ChooseLattice() grid.Lattice {
	if named, ok := ant.LookUp(p.Rule.Value); ok && len(p.Size) < 3 {
		return p.Lattice.or(named.Lattice)
	} else if len(p.Size) == 3 {
		return p.Lattice.or(grid.Cube)
	}
	return p.Lattice.or(grid.Square)
}

// SizeOn returns the size that some lengths mean on a lattice, or with none the default.
func SizeOn(l grid.Lattice, sides []int64) (grid.Point, error) {
	switch {
	case l == grid.Cube && len(sides) == 0:
		return grid.Point{X: 1, Y: 1, Z: 1}.Mul(defaultCubeSide), nil
	case len(sides) == 0:
		return grid.Point{X: defaultSide, Y: defaultSide, Z: 1}, nil
	case l == grid.Cube && len(sides) == 1:
		return grid.Point{X: 1, Y: 1, Z: 1}.Mul(sides[0]), nil
	case l == grid.Cube && len(sides) == 3:
		return grid.Point{X: sides[0], Y: sides[1], Z: sides[2]}, nil
	case l == grid.Cube:
		return grid.Point{}, errors.New("--size: the cube needs one length or three, as in 64 or 64x48x32")
	case len(sides) == 3:
		return grid.Point{}, fmt.Errorf("--size: the %s lattice is flat; give two lengths, or use --lattice cube", l)
	default:
		return grid.Point{X: sides[0], Y: sides[len(sides)-1], Z: 1}, nil
	}
}

// inherit takes from a Golly pattern whatever the flags leave open.
func (p *Plan) inherit(from *golly.Start) {
	if from.Rule != nil && !p.Rule.Given {
		p.Rule = Given(from.Rule.String())
	}
	if from.Rule != nil && !p.Lattice.Given {
		p.Lattice = Given(from.Rule.Lattice())
	}
	if from.Bounded && !p.Topology.Given {
		p.Topology = Given(from.Topology)
	}
	if from.Bounded && p.Size == nil && p.Topology.Value != ant.Plane {
		p.Size = []int64{from.Size.X, from.Size.Y}
	}
}

func (p *Plan) create(endless bool) (*ant.World, error) {
	l := p.ChooseLattice()
	typed, err := p.placeAnts(l, grid.Point{X: 1, Y: 1, Z: 1})
	// A pattern may yet supply the lattice for the rule that was typed.
	if err != nil && p.Start == nil {
		return nil, err
	} else if err != nil {
		typed = nil
	}
	start, err := p.readCells(typed)
	if err != nil {
		return nil, err
	}
	p.inherit(start)
	s, size, err := p.setup(start, endless)
	if err != nil {
		return nil, err
	}
	w, err := ant.New(s)
	if err != nil {
		return nil, err
	}
	if p.Soup.Given {
		if err := w.Soup(context.Background(), grid.Centred(size), p.Soup.Value, s.Seed); err != nil {
			return nil, fmt.Errorf("--soup: %w", err)
		}
	}
	return w, p.paintFile(w, start)
}

// setup returns the world's setup, and the size of any soup.
func (p *Plan) setup(start *golly.Start, endless bool) (s ant.Setup, size grid.Point, err error) {
	l := p.ChooseLattice()
	if size, err = SizeOn(l, p.Size); err != nil {
		return s, size, err
	}
	s = ant.Setup{Topology: p.Topology.or(ant.Field), Collide: p.Collide.Value, Seed: p.Seed.Value, Memory: p.Memory}
	if endless && !p.Topology.Given && p.Size == nil {
		s.Topology = ant.Plane
	} else if s.Topology == ant.Plane && p.Size != nil && !p.Soup.Given {
		return s, size, errors.New("the plane has no edge, so --size can only be that of a --soup: leave it out")
	}
	if !p.Seed.Given && (p.Soup.Given || s.Collide == ant.Duel) {
		s.Seed, p.SeedPicked = parse.PickSeed(), true
	}
	if s.Ants, err = p.placeAnts(l, size); err != nil {
		return s, size, err
	}
	if len(start.Ants) > 0 && len(p.Ants) == 0 && p.AntCount == 0 {
		rule := s.Ants[0].Rule
		s.Ants, s.Steps = start.Ants, start.Steps
		for i := range s.Ants {
			s.Ants[i].Rule = rule
		}
	}
	if s.Topology != ant.Plane {
		if s.Size = size; p.Size == nil {
			s.Size = grownSize(s, start.Box)
		}
		size = s.Size
	}
	return s, size, nil
}

// grownSize returns the setup's size, enlarged to hold the start file.
func grownSize(s ant.Setup, box grid.Box) grid.Point {
	side := func(least, lo, hi int64) int64 { return max(least, -2*max(lo, -grid.Reach), 2*min(hi, grid.Reach)-1) }
	size := grid.Point{X: side(s.Size.X, box.Min.X, box.Max.X), Y: side(s.Size.Y, box.Min.Y, box.Max.Y), Z: 1}
	if s.Lattice() == grid.Cube {
		size.Z = side(s.Size.Z, box.Min.Z, box.Max.Z)
	}
	return size
}

func (p *Plan) placeAnts(l grid.Lattice, size grid.Point) ([]ant.Ant, error) {
	rule, err := ant.ParseRule(l, p.Rule.or(usualRule))
	switch {
	case err != nil:
		return nil, err
	case len(p.Ants) == 0:
		return ant.Spread(rule, max(p.AntCount, 1), size), nil
	case p.AntCount > 0:
		return nil, errors.New("--ants spreads ants and --ant places them: use one or the other")
	}
	ants := make([]ant.Ant, len(p.Ants))
	for i, text := range p.Ants {
		if ants[i], err = parseAnt(rule, text); err != nil {
			return nil, fmt.Errorf("--ant %.60q: %w", text, err)
		}
	}
	return ants, nil
}

func parseAnt(usual *ant.Rule, text string) (a ant.Ant, err error) {
	l := usual.Lattice()
	at, rest, ok := parse.Place(l, text)
	if !ok {
		return a, fmt.Errorf("write %s,heading, and a rule after it if the ant has its own; %s", parse.PlaceForm(l), parse.Reach)
	}
	a = ant.Ant{Rule: usual, At: at}
	heading, rule, hasRule := strings.Cut(rest, ",")
	if rest != "" {
		a.Heading, err = ant.ParseHeading(l, heading)
	}
	if hasRule && err == nil {
		a.Rule, err = ant.ParseRule(l, rule)
	}
	return a, err
}

func (p *Plan) paintCells(w *ant.World) error {
	for _, text := range p.Cells {
		at, rest, ok := parse.Place(w.Lattice(), text)
		colour, err := int64(1), error(nil)
		if rest != "" {
			colour, err = parse.Count(0, ant.MaxColours-1)(rest)
		}
		if !ok || err != nil {
			return fmt.Errorf("--cell %.60q: write %s or %[2]s,colour, with a colour from 0 to %d; %s", text, parse.PlaceForm(w.Lattice()), w.Colours()-1, parse.Reach)
		}
		if err := w.Paint(at, uint8(colour)); err != nil {
			return fmt.Errorf("--cell: %w", err)
		}
	}
	return nil
}
