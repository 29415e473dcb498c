package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/parse"
	"github.com/formic-lab/formic/picture"
)

// The side of the field, and of a soup on the plane, when no size is given.
const (
	defaultSide     = 128
	defaultCubeSide = 64
)

// worldFlags are the flags from which the ant commands make a world.
type worldFlags struct {
	rule     value[string]
	lattice  value[grid.Lattice]
	topology value[ant.Topology]
	size     value[[]int64]
	antCount value[int64]
	ants     []string
	collide  value[ant.Collision]
	start    value[string]
	cells    []string
	soup     value[float64]
	seed     value[uint64]
	memory   value[int64]
	palette  string

	seedPicked bool
}

func (f *worldFlags) register(flags *pflag.FlagSet) {
	flags.Var(f.lattice.as("NAME", grid.ParseLattice), "lattice", "square (default), hex or cube")
	flags.Var(f.size.as("SIZE", parse.Size), "size", "N, WxH or WxHxD cells, of the world or, on the plane, of the soup")
	flags.StringArrayVar(&f.ants, "ant", nil, "put an ant at `x,y,heading[,rule]`, counted from the middle cell (repeatable)")
	flags.Var(f.start.as("FILE", parse.Path), "start", "start from a file: PNG, NetPBM, RLE, text or a snapshot")
	flags.StringArrayVar(&f.cells, "cell", nil, "paint the cell `x,y[,colour]`, counted from the middle cell (repeatable)")
	flags.Var(f.soup.as("DENSITY", parse.Share), "soup", "paint this share of the cells at random")
	flags.Var(f.seed.as("SEED", parse.Seed), "seed", "a number or any text, for soups and duels")
	flags.Var(f.memory.as("BYTES", parse.Memory), "memory", "the most memory for cells (default 2G)")
	flags.StringVar(&f.palette, "palette", "", "`NAME` ("+strings.Join(picture.PaletteNames(), ", ")+") or #rrggbb,... from the ground up")
}

func (f *worldFlags) registerEdgesAndCrowds(flags *pflag.FlagSet) {
	flags.Var(f.topology.as("NAME", ant.ParseTopology), "world", "plane, field, cylinder, torus or walls")
	flags.Var(f.antCount.as("N", parse.Count(1, ant.MaxAnts)), "ants", "spread this many ants")
	flags.Var(f.collide.as("MODE", ant.ParseCollision), "collide", "when ants meet: share (default), block, bounce or duel")
}

// build makes the world. With neither a size nor a topology it is the plane if
// endless is set, and otherwise a field.
func (f *worldFlags) build(args []string, endless bool) (s ant.Snapshot, err error) {
	if len(args) > 0 {
		f.rule.v, f.rule.given = args[0], true
	}
	// The collector would otherwise let garbage grow as large as the cells.
	debug.SetGCPercent(25)
	start, err := openStart(f.start.v)
	if err != nil {
		return s, err
	}
	defer start.close()
	if start.isSnapshot {
		s, err = f.resume(start)
	} else {
		s.Now, err = f.create(start, endless)
	}
	if err == nil && len(f.cells) > 0 {
		s.Start, err = nil, f.paintCells(s.Now)
	}
	if errors.Is(err, grid.ErrTooLarge) {
		err = fmt.Errorf("%w: raise --memory", err)
	} else if errors.As(err, new(*ant.MemoryError)) {
		err = fmt.Errorf("%w: use a smaller world or the plane, or raise --memory", err)
	}
	return s, err
}

func (f *worldFlags) chooseLattice() grid.Lattice {
	if named, ok := ant.LookUp(f.rule.v); ok && len(f.size.v) < 3 {
		return f.lattice.or(named.Lattice)
	} else if len(f.size.v) == 3 {
		return f.lattice.or(grid.Cube)
	}
	return f.lattice.or(grid.Square)
}

// chooseSize returns the size that was given, or else the default.
func (f *worldFlags) chooseSize(l grid.Lattice) (grid.Point, error) { return sizeOn(l, f.size.v) }

func sizeOn(l grid.Lattice, sides []int64) (grid.Point, error) {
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
func (f *worldFlags) inherit(from *golly.Start) {
	if from.Rule != nil && !f.rule.given {
		f.rule.v, f.rule.given = from.Rule.String(), true
	}
	if from.Rule != nil && !f.lattice.given {
		f.lattice.v, f.lattice.given = from.Rule.Lattice(), true
	}
	if from.Bounded && !f.topology.given {
		f.topology.v, f.topology.given = from.Topology, true
	}
	if from.Bounded && !f.size.given && f.topology.v != ant.Plane {
		f.size.v, f.size.given = []int64{from.Size.X, from.Size.Y}, true
	}
}

func (f *worldFlags) create(start *startFile, endless bool) (*ant.World, error) {
	l := f.chooseLattice()
	typed, err := f.placeAnts(l, grid.Point{X: 1, Y: 1, Z: 1})
	// A pattern may yet supply the lattice for the rule that was typed.
	if err != nil && start.file == nil {
		return nil, err
	} else if err != nil {
		typed = nil
	}
	if err := start.readCells(typed, f.palette); err != nil {
		return nil, err
	}
	f.inherit(start.cells)
	s, size, err := f.setup(start.cells, endless)
	if err != nil {
		return nil, err
	}
	w, err := ant.New(s)
	if err != nil {
		return nil, err
	}
	if f.soup.given {
		if err := w.Soup(context.Background(), grid.Centred(size), f.soup.v, s.Seed); err != nil {
			return nil, fmt.Errorf("--soup: %w", err)
		}
	}
	return w, start.paint(w)
}

// setup returns the world's setup, and the size of any soup.
func (f *worldFlags) setup(start *golly.Start, endless bool) (s ant.Setup, size grid.Point, err error) {
	l := f.chooseLattice()
	if size, err = f.chooseSize(l); err != nil {
		return s, size, err
	}
	s = ant.Setup{Topology: f.topology.or(ant.Field), Collide: f.collide.v, Seed: f.seed.v, Memory: f.memory.v}
	if endless && !f.topology.given && !f.size.given {
		s.Topology = ant.Plane
	} else if s.Topology == ant.Plane && f.size.given && !f.soup.given {
		return s, size, errors.New("the plane has no edge, so --size can only be that of a --soup: leave it out")
	}
	if !f.seed.given && (f.soup.given || s.Collide == ant.Duel) {
		s.Seed, f.seedPicked = parse.PickSeed(), true
	}
	if s.Ants, err = f.placeAnts(l, size); err != nil {
		return s, size, err
	}
	if len(start.Ants) > 0 && len(f.ants) == 0 && !f.antCount.given {
		rule := s.Ants[0].Rule
		s.Ants, s.Steps = start.Ants, start.Steps
		for i := range s.Ants {
			s.Ants[i].Rule = rule
		}
	}
	if s.Topology != ant.Plane {
		if s.Size = size; !f.size.given {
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

func (f *worldFlags) placeAnts(l grid.Lattice, size grid.Point) ([]ant.Ant, error) {
	rule, err := ant.ParseRule(l, f.rule.or("RL"))
	switch {
	case err != nil:
		return nil, err
	case len(f.ants) == 0:
		return ant.Spread(rule, int(f.antCount.or(1)), size), nil
	case f.antCount.given:
		return nil, errors.New("--ants spreads ants and --ant places them: use one or the other")
	}
	ants := make([]ant.Ant, len(f.ants))
	for i, text := range f.ants {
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
		return a, fmt.Errorf("write %s,heading, and a rule after it if the ant has its own", parse.PlaceForm(l))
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

func (f *worldFlags) paintCells(w *ant.World) error {
	for _, text := range f.cells {
		at, rest, ok := parse.Place(w.Lattice(), text)
		colour, err := int64(1), error(nil)
		if rest != "" {
			colour, err = parse.Count(0, ant.MaxColours-1)(rest)
		}
		if !ok || err != nil {
			return fmt.Errorf("--cell %.60q: write %s or %[2]s,colour, with a colour from 0 to %d", text, parse.PlaceForm(w.Lattice()), w.Colours()-1)
		}
		if err := w.Paint(at, uint8(colour)); err != nil {
			return fmt.Errorf("--cell: %w", err)
		}
	}
	return nil
}

// resume reads a snapshot. Flags may repeat what it holds, but not change it.
func (f *worldFlags) resume(start *startFile) (ant.Snapshot, error) {
	snapshot, err := ant.ReadSnapshot(start.in, f.memory.v)
	if err != nil {
		return snapshot, failed(fmt.Errorf("%s: %w", start.name, err))
	}
	s := snapshot.Now.Setup()
	size, badSize := f.chooseSize(s.Lattice())
	rule, badRule := ant.ParseRule(s.Lattice(), f.rule.v)
	for _, c := range []struct {
		flag    string
		differs bool
	}{
		{"the rule", f.rule.given && (badRule != nil || rule.String() != s.Ants[0].Rule.String())},
		{"--lattice", f.lattice.or(s.Lattice()) != s.Lattice()},
		{"--world", f.topology.or(s.Topology) != s.Topology},
		{"--size", f.size.given && (badSize != nil || size != s.Size)},
		{"--ants", f.antCount.given && int(f.antCount.v) != len(s.Ants)},
		{"--collide", f.collide.or(s.Collide) != s.Collide},
		{"--seed", f.seed.or(s.Seed) != s.Seed},
		{"--ant", len(f.ants) > 0},
		{"--soup", f.soup.given},
	} {
		if c.differs {
			return snapshot, fmt.Errorf("%s is a snapshot of %s, and holds the whole state: leave out %s", start.name, describeWorld(s), c.flag)
		}
	}
	return snapshot, nil
}
