package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

var lifeTopologies = map[string]life.Topology{"plane": life.Plane, "field": life.Field, "torus": life.Torus}

// buildGrid makes the world, and returns any seed that it picked.
func (f *lifeFlags) buildGrid(args []string) (w *life.World, pickedSeed uint64, err error) {
	// The collector would otherwise let garbage grow as large as the cells.
	debug.SetGCPercent(25)
	s := life.Setup{Rule: life.Conway, Memory: f.memory.or(lifeMemory)}
	if len(args) > 0 {
		if s.Rule, err = life.ParseRule(args[0]); err != nil {
			if _, onGraph := graph.ParseRule(args[0]); onGraph == nil && strings.ContainsAny(args[0], "-,.%") {
				err = fmt.Errorf("rule %.60q: lists and shares are for graphs: add --graph square, or write each count as a digit, as in B3/S23", args[0])
			}
			return nil, 0, err
		}
	}
	start, err := f.readGridStart(&s.Rule, len(args) > 0)
	if err != nil {
		return nil, 0, err
	}
	s.Generation = start.Generation
	soupy := f.soup.given || !f.start.given && len(f.cells) == 0
	if err := f.chooseGridEdges(&s, start, soupy); err != nil {
		return nil, 0, err
	}
	if w, err = life.New(s); err == nil && soupy {
		if !f.seed.given {
			pickedSeed = parse.PickSeed()
		}
		err = w.Soup(context.Background(), grid.Centred(s.Size), f.soup.or(lifeSoup), f.seed.or(pickedSeed))
	}
	if err == nil {
		err = f.paintGrid(w, start)
	}
	if errors.Is(err, grid.ErrTooLarge) {
		err = fmt.Errorf("%w: use fewer, or raise --memory", err)
	}
	return w, pickedSeed, err
}

// takeEdges lets a grid after the rule, as in B3/S23:T20,20, stand for --world and --size.
// It returns the arguments without it.
func (f *lifeFlags) takeEdges(args []string) ([]string, error) {
	if len(args) == 0 {
		return args, nil
	}
	rule, edges, err := rle.ParseTyped(args[0])
	if err != nil || edges == nil {
		return []string{rule}, err
	}
	if f.world.given && f.world.v != edges.Topology.String() {
		return nil, fmt.Errorf("the grid in %.60q is a %v: leave out --world", args[0], edges.Topology)
	}
	f.world.v, f.world.given = edges.Topology.String(), true
	if edges.Topology == life.Plane {
		return []string{rule}, nil
	}
	if size, _ := ants.SizeOn(grid.Square, f.size.v); f.size.given && size != edges.Size {
		return nil, fmt.Errorf("the grid in %.60q has a size: leave out --size", args[0])
	}
	f.size.v, f.size.given = []int64{edges.Size.X, edges.Size.Y}, true
	return []string{rule}, nil
}

// readGridStart reads --start. Unless a rule was typed, the file's own replaces it.
func (f *lifeFlags) readGridStart(rule *life.Rule, typed bool) (*rle.Start, error) {
	palette, err := picture.NewPalette(f.palette, rule.States)
	if err != nil || !f.start.given {
		return &rle.Start{Runs: slices.Values([]grid.Run{})}, err
	}
	file, err := openLifeStart(f.start.v)
	if err != nil {
		return nil, err
	}
	defer file.close()
	if file.isSnapshot {
		return nil, failed(fmt.Errorf("%s is a snapshot of ants: use RLE, text, PNG or NetPBM", file.name))
	}
	p, err := pattern.Read(file.in, file.name, pattern.Options{Colours: rule.States, Palette: palette.Colours})
	if err != nil {
		return nil, failed(err)
	} else if p.Box.Size().Z > 1 {
		return nil, failed(fmt.Errorf("%s has layers, but the grid is flat: keep one", file.name))
	}
	if name := rle.RuleOf(p); name != "" && !typed {
		if *rule, err = life.ParseRule(name); err != nil {
			return nil, faultInFileRule(file.name, err)
		}
	}
	return f.decode(p, *rule, f.keepsEdges())
}

func faultInFileRule(name string, err error) error {
	return failed(fmt.Errorf("%s: %w; a rule on the command line replaces the file's", name, err))
}

// keepsEdges reports whether the flags leave any part of a pattern's own edges in force.
func (f *lifeFlags) keepsEdges() bool {
	return f.world.v != "plane" && (!f.world.given || !f.size.given)
}

func (f *lifeFlags) decode(p *pattern.Pattern, rule life.Rule, withEdges bool) (*rle.Start, error) {
	start, err := rle.Decode(p, rule, withEdges)
	if err != nil {
		return nil, failed(fmt.Errorf("%s: %w", f.start.v, err))
	}
	return start, nil
}

// chooseGridEdges sets the topology, and the size of the world or else of the soup.
func (f *lifeFlags) chooseGridEdges(s *life.Setup, start *rle.Start, soupy bool) (err error) {
	if len(f.size.v) == 3 {
		return errors.New("--size: the grid is flat; give two lengths, or use --graph cube")
	}
	if s.Size, err = ants.SizeOn(grid.Square, f.size.v); err != nil {
		return err
	}
	switch {
	case f.world.given:
		s.Topology = lifeTopologies[f.world.v]
	case start.Topology != life.Plane:
		s.Topology = start.Topology
	case f.size.given || !f.steps.given && !f.start.given && len(f.cells) == 0:
		s.Topology = life.Field
	}
	switch {
	case s.Topology == life.Plane && f.size.given && !soupy:
		return errors.New("the plane has no edge, so --size can only be that of a --soup: leave it out")
	case s.Topology == life.Plane || f.size.given:
	case start.Topology != life.Plane:
		s.Size = start.Size
	default:
		side := func(least, from, to int64) int64 { return max(least, min(max(-2*from, 2*to-1), grid.Reach)) }
		box := grid.BoundsOf(start.Runs)
		s.Size.X, s.Size.Y = side(s.Size.X, box.Min.X, box.Max.X), side(s.Size.Y, box.Min.Y, box.Max.Y)
	}
	return nil
}

func (f *lifeFlags) paintStart(w *life.World, start *rle.Start) error {
	if !w.Fits(start.Runs) {
		return grid.ErrTooLarge
	}
	for r := range start.Runs {
		if err := w.SetRun(r); err != nil {
			if edges := w.Edges(); !edges.Empty() && !r.Box().Within(edges) {
				return fmt.Errorf("%w: give a larger --size, or none", err)
			}
			if int(r.Colour) >= w.Setup().Rule.States {
				return fmt.Errorf("%w: give a Generations rule, such as B2/S/C%d", err, int(r.Colour)+1)
			}
			return err
		}
	}
	if start.Inverted {
		w.Invert()
	}
	return nil
}

func (f *lifeFlags) paintGrid(w *life.World, start *rle.Start) error {
	if err := f.paintStart(w, start); err != nil {
		return failed(fmt.Errorf("%s: %w", f.start.v, err))
	}
	last := int64(w.Setup().Rule.States - 1)
	for _, text := range f.cells {
		at, rest, ok := parse.Place(grid.Square, text)
		state, err := int64(1), error(nil)
		if rest != "" {
			state, err = parse.Count(0, last)(rest)
		}
		if !ok || err != nil {
			return fmt.Errorf("--cell %.60q: write x,y or x,y,state, with a state from 0 to %d; %s", text, last, parse.Reach)
		}
		if err := w.Set(at, uint8(state)); err != nil {
			return fmt.Errorf("--cell: %w", err)
		}
	}
	return nil
}
