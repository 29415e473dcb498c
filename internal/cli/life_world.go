package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/antworld"
	"github.com/formic-lab/formic/internal/parse"
	"github.com/formic-lab/formic/life"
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

// readGridStart reads --start. Unless a rule was typed, the file's own replaces it.
func (f *lifeFlags) readGridStart(rule *life.Rule, typed bool) (*golly.Start, error) {
	palette, err := picture.NewPalette(f.palette, rule.States)
	if err != nil || !f.start.given {
		return &golly.Start{}, err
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
	if name, _ := splitRuleAndEdges(p); name != "" && !typed {
		if *rule, err = life.ParseRule(name); err != nil {
			return nil, faultInFileRule(file.name, err)
		}
	}
	return f.enclose(p)
}

func splitRuleAndEdges(p *pattern.Pattern) (rule, edges string) {
	rule, edges, _ = strings.Cut(strings.TrimSuffix(strings.TrimSpace(p.Rule), ","), ":")
	return rule, edges
}

func faultInFileRule(name string, err error) error {
	return failed(fmt.Errorf("%s: %w; a rule on the command line replaces the file's", name, err))
}

// enclose puts a pattern within its own edges, unless the flags replace them.
func (f *lifeFlags) enclose(p *pattern.Pattern) (*golly.Start, error) {
	_, edges := splitRuleAndEdges(p)
	// Without the rule's name, Golly's reader sees only edges and plain cells.
	p.Rule, p.Generation = ":"+edges, ""
	if f.world.v == "plane" || f.world.given && f.size.given {
		p.Rule = ""
	}
	start, err := golly.Decode(p, nil)
	if err != nil {
		return nil, failed(fmt.Errorf("%s: %w", f.start.v, err))
	}
	return start, nil
}

// chooseGridEdges sets the topology, and the size of the world or else of the soup.
func (f *lifeFlags) chooseGridEdges(s *life.Setup, start *golly.Start, soupy bool) (err error) {
	if len(f.size.v) == 3 {
		return errors.New("--size: the grid is flat; give two lengths, or use --graph cube")
	}
	if s.Size, err = antworld.SizeOn(grid.Square, f.size.v); err != nil {
		return err
	}
	switch {
	case f.world.given:
		s.Topology = lifeTopologies[f.world.v]
	case start.Bounded && start.Topology == ant.Torus:
		s.Topology = life.Torus
	case start.Bounded || f.size.given || !f.steps.given && !f.start.given && len(f.cells) == 0:
		s.Topology = life.Field
	}
	switch {
	case s.Topology == life.Plane && f.size.given && !soupy:
		return errors.New("the plane has no edge, so --size can only be that of a --soup: leave it out")
	case s.Topology == life.Plane || f.size.given:
	case start.Bounded:
		s.Size = start.Size
	case start.Cells != nil:
		for at := range start.Cells {
			side := func(least, at int64) int64 { return max(least, min(max(-2*at, 2*at+1), grid.Reach)) }
			s.Size.X, s.Size.Y = side(s.Size.X, at.X), side(s.Size.Y, at.Y)
		}
	}
	return nil
}

func (f *lifeFlags) paintGrid(w *life.World, start *golly.Start) error {
	if start.Cells != nil {
		for at, state := range start.Cells {
			if err := w.Set(at, state); err != nil {
				if edges := w.Edges(); !edges.Empty() && !at.In(edges) {
					err = fmt.Errorf("%w: give a larger --size, or none", err)
				} else if int(state) >= w.Setup().Rule.States {
					err = fmt.Errorf("%w: give a Generations rule, such as B2/S/C%d", err, int(state)+1)
				}
				return failed(fmt.Errorf("%s: %w", f.start.v, err))
			}
		}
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
