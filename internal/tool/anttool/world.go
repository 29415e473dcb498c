package anttool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/ants"
)

// A World is what settings have made.
type World struct {
	ant.Snapshot
	SeedPicked bool
}

// Build makes the world, from a file unless that is nil. With neither a size nor a topology it is the
// plane if endless is set, and otherwise a field. Errors name the flags.
func (s Settings) Build(file *File, endless bool) (w World, err error) {
	if file != nil && file.IsSnapshot {
		w.Snapshot, err = s.resume(file)
	} else {
		w.Now, err = s.create(file, endless)
		w.SeedPicked = s.Seed == "" && s.needsSeed()
	}
	if err != nil || len(s.Cells) == 0 {
		return w, err
	}
	w.Start = nil // the world no longer follows from it
	return w, s.paintCells(w.Now)
}

func (s Settings) needsSeed() bool { return s.Soup.Given || s.Collide.Value == ant.Duel }

func (s Settings) lattice() grid.Lattice {
	return s.Lattice.Or(ants.ImpliedLattice(s.Rule.Value, s.Size))
}

func (s Settings) create(file *File, endless bool) (*ant.World, error) {
	start, err := s.readCells(file)
	if err != nil {
		return nil, err
	}
	s.inherit(start)
	setup, soupSize, err := s.setup(start, endless)
	if err != nil {
		return nil, err
	}
	w, err := ant.New(setup)
	if err != nil {
		return nil, err
	}
	if s.Soup.Given {
		if err := w.Soup(context.Background(), grid.Centred(soupSize), s.Soup.Value, setup.Seed); err != nil {
			return nil, fmt.Errorf("--soup: %w", err)
		}
	}
	if file == nil {
		return w, nil
	}
	return w, file.paint(w, start)
}

// inherit takes from a Golly pattern whatever the flags leave open.
func (s *Settings) inherit(from *golly.Start) {
	if from.Rule != nil {
		s.Rule = setting.Given(s.Rule.Or(from.Rule.String()))
		s.Lattice = setting.Given(s.Lattice.Or(from.Rule.Lattice()))
	}
	if from.Bounded {
		s.Topology = setting.Given(s.Topology.Or(from.Topology))
	}
	if from.Bounded && s.Size == nil && s.Topology.Value != ant.Plane {
		s.Size = []int64{from.Size.X, from.Size.Y}
	}
}

// setup returns the world's setup, and the size of any soup.
func (s Settings) setup(start *golly.Start, endless bool) (setup ant.Setup, size grid.Point, err error) {
	size, err = ants.SizeOn(s.lattice(), s.Size)
	if err != nil {
		return setup, size, err
	}
	setup = ant.Setup{Topology: s.Topology.Or(ant.Field), Collide: s.Collide.Value, Memory: s.Memory}
	if endless && s.Size == nil {
		setup.Topology = s.Topology.Or(ant.Plane)
	}
	if setup.Topology == ant.Plane && s.Size != nil && !s.Soup.Given {
		return setup, size, errors.New("the plane has no edge, so --size can only be that of a --soup: leave it out")
	}
	if s.Seed != "" || s.needsSeed() {
		setup.Seed = tool.SeedOf(s.Seed)
	}
	setup.Ants, err = s.placeAnts(size)
	if err != nil {
		return setup, size, err
	}
	if len(start.Ants) > 0 && len(s.Ants) == 0 && s.AntCount == 0 {
		for i := range start.Ants {
			start.Ants[i].Rule = setup.Ants[0].Rule
		}
		setup.Ants, setup.Steps = start.Ants, start.Steps
	}
	if setup.Topology == ant.Plane {
		return setup, size, nil
	}
	if s.Size == nil {
		size = grownToHold(s.lattice(), size, start.Box)
	}
	setup.Size = size
	return setup, size, nil
}

func grownToHold(l grid.Lattice, size grid.Point, box grid.Box) grid.Point {
	side := func(low, high int64) int64 { return max(-2*max(low, -grid.Reach), 2*min(high, grid.Reach)-1) }
	size.X = max(size.X, side(box.Min.X, box.Max.X))
	size.Y = max(size.Y, side(box.Min.Y, box.Max.Y))
	if l == grid.Cube {
		size.Z = max(size.Z, side(box.Min.Z, box.Max.Z))
	}
	return size
}

func (s Settings) placeAnts(size grid.Point) ([]ant.Ant, error) {
	rule, err := ant.ParseRule(s.lattice(), s.Rule.Or(ants.UsualRule))
	switch {
	case err != nil:
		return nil, err
	case len(s.Ants) == 0:
		return ant.Spread(rule, max(s.AntCount, 1), size), nil
	case s.AntCount > 0:
		return nil, errors.New("--ants spreads ants and --ant places them: use one or the other")
	}
	placed := make([]ant.Ant, len(s.Ants))
	for i, text := range s.Ants {
		placed[i], err = parseAnt(rule, text)
		if err != nil {
			return nil, fmt.Errorf("--ant %.60q: %w", text, err)
		}
	}
	return placed, nil
}

func parseAnt(usual *ant.Rule, text string) (a ant.Ant, err error) {
	l := usual.Lattice()
	at, rest, ok := parse.Place(l, text)
	if !ok {
		return a, fmt.Errorf("write %s,heading, and a rule after it if the ant has its own; %s",
			parse.PlaceForm(l), parse.Reach)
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

func (s Settings) paintCells(w *ant.World) error {
	for _, text := range s.Cells {
		at, rest, ok := parse.Place(w.Lattice(), text)
		colour, err := parse.Count(0, ant.MaxColours-1)(cmp.Or(rest, "1"))
		if !ok || err != nil {
			return fmt.Errorf("--cell %.60q: write %s or %[2]s,colour, with a colour from 0 to %d; %s",
				text, parse.PlaceForm(w.Lattice()), w.Colours()-1, parse.Reach)
		}
		if err := w.Paint(at, uint8(colour)); err != nil {
			return fmt.Errorf("--cell: %w", err)
		}
	}
	return nil
}
