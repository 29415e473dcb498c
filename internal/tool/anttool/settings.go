// Package anttool is formic ant run and formic ant analyze, and the settings of an ant's world.
package anttool

import (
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
	"github.com/formic-lab/formic/internal/tool/cells"
)

// Settings say which world to make. The zero value is a command with no flags.
type Settings struct {
	Rule     setting.Optional[string] // the argument, so it has no row
	Lattice  setting.Optional[grid.Lattice]
	Topology setting.Optional[ant.Topology]
	Size     []int64
	AntCount int
	Ants     []string // each x,y,heading[,rule]
	Collide  setting.Optional[ant.Collision]
	Start    string   // the name of a file, which the caller of Build opens
	Cells    []string // each x,y[,colour]
	Soup     setting.Optional[float64]
	Seed     string
	Memory   int64
	Palette  string // in which a picture is read, too
}

// Table returns their rows.
func (s *Settings) Table() setting.Table {
	topologies := ants.Choice(ant.ParseTopology, "plane", "field", "cylinder", "torus", "walls")
	collisions := ants.Choice(ant.ParseCollision, "share", "block", "bounce", "duel").As("MODE")
	return setting.Table{
		ants.Lattice(&s.Lattice).Labelled("Lattice"),
		setting.Of(&s.Size, "size", setting.Size(), "N, WxH or WxHxD cells, of the world or, on the plane, of the soup").
			Labelled("Size"),
		setting.List(&s.Ants, "ant", setting.Words("x,y,heading[,rule]"),
			"put an ant at x,y,heading[,rule], counted from the middle cell (repeatable)"),
		setting.Of(&s.Start, "start", setting.Path(), "start from a file: PNG, NetPBM, RLE, text or a snapshot"),
		setting.List(&s.Cells, "cell", setting.Words("x,y[,colour]"),
			"paint the cell x,y[,colour], counted from the middle cell (repeatable)"),
		setting.Maybe(&s.Soup, "soup", setting.Share(), "paint this share of the cells at random").
			Labelled("Random soup"),
		setting.Of(&s.Seed, "seed", setting.Seed(),
			"a number or any text, for soups and duels (default: picked and printed)").Labelled("Seed"),
		setting.Of(&s.Memory, "memory", setting.Memory(), "the most memory for cells (default 2G)"),
		cells.Palette(&s.Palette),
		setting.Maybe(&s.Topology, "world", topologies, "plane, field, cylinder, torus or walls").Labelled("World"),
		setting.Of(&s.AntCount, "ants", setting.Whole(1, ant.MaxAnts), "spread this many ants").
			Labelled("Ants at the start"),
		setting.Maybe(&s.Collide, "collide", collisions, "when ants meet: share (the default), block, bounce or duel").
			Labelled("When ants meet"),
	}
}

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
	return w, cells.Paint(s.Cells, w.Now.Lattice(), "colour", w.Now.Colours(), ant.MaxColours-1, w.Now.Paint)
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
		return setup, size, cells.ErrSizeOfPlane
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
		size = cells.GrownToHold(s.lattice(), size, start.Box)
	}
	setup.Size = size
	return setup, size, nil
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
