package antworld

import (
	"fmt"
	"image/color"
	"io"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

// A File is a start: a pattern or a snapshot.
type File struct {
	Name       string
	In         io.Reader
	IsSnapshot bool
	MaxCells   int64 // of a pattern; 0 is the reader's own limit
}

// A FileError is a fault in a file, as opposed to one in the flags.
type FileError struct{ error }

func (e FileError) Unwrap() error { return e.error }

func (f *File) fault(err error) error { return FileError{fmt.Errorf("%s: %w", f.Name, err)} }

// readCells reads any file for these ants, which are nil if they are not known yet.
func (p *Plan) readCells(ants []ant.Ant) (*golly.Start, error) {
	colours, typed := ant.MaxColours, (*ant.Rule)(nil)
	if ants != nil {
		colours, typed = ant.Setup{Ants: ants}.Colours(), ants[0].Rule
	}
	palette, err := picture.NewPalette(p.Palette, colours)
	if err != nil || p.Start == nil {
		return &golly.Start{}, err
	}
	read, err := pattern.Read(p.Start.In, p.Start.Name, pattern.Options{
		Colours: colours, Palette: palette.Colours, Markers: []color.RGBA{palette.Marker}, MaxCells: p.Start.MaxCells,
	})
	if err != nil {
		return nil, FileError{err}
	}
	start, err := golly.Decode(read, typed)
	if err != nil {
		return nil, p.Start.fault(err)
	}
	// Ants that were placed with rules of their own do not fall back on the usual one.
	usual := func(a ant.Ant) bool { return a.Rule.String() == usualRule }
	if !p.Rule.Given && slices.ContainsFunc(ants, usual) {
		if err := CheckFileRule(read, start); err != nil {
			return nil, p.Start.fault(fmt.Errorf("%w; to put an ant on its cells, type the ant's rule, such as RL", err))
		}
	}
	if read.Format == pattern.RLE { // whose size is only a hint
		start.Box = grid.BoundsOf(start.Runs)
		for _, a := range start.Ants {
			start.Box = start.Box.Union(grid.BoxAt(a.At))
		}
	}
	return start, nil
}

// CheckFileRule refuses a pattern whose own rule formic cannot run, so that no ant's
// result is taken for that rule's. A Life pattern is plainly no ant's, and passes.
func CheckFileRule(p *pattern.Pattern, start *golly.Start) error {
	name := rle.RuleOf(p)
	if _, notLife := life.ParseRule(name); name == "" || start.Rule != nil || notLife == nil {
		return nil
	}
	return fmt.Errorf("formic cannot run its rule, %.60q", name)
}

func (p *Plan) paintFile(w *ant.World, start *golly.Start) error {
	if p.Start == nil {
		return nil
	}
	if start.Box.Size().Z > 1 && w.Lattice() != grid.Cube {
		return fmt.Errorf("%s has layers: add --lattice cube", p.Start.Name)
	}
	err := w.PaintRuns(start.Runs)
	if err == nil {
		return nil
	}
	if !grid.BoundsOf(start.Runs).Within(w.Cells().Shape().Extent()) {
		err = fmt.Errorf("%w: give a larger --size, or none", err)
	}
	return p.Start.fault(err)
}

// resume reads a snapshot. Flags may repeat what it holds, but not change it.
func (p *Plan) resume() (ant.Snapshot, error) {
	snapshot, err := ant.ReadSnapshot(p.Start.In, p.Memory)
	if err != nil {
		return snapshot, p.Start.fault(err)
	}
	s := snapshot.Now.Setup()
	size, badSize := SizeOn(s.Lattice(), p.Size)
	rule, badRule := ant.ParseRule(s.Lattice(), p.Rule.Value)
	for _, c := range []struct {
		flag    string
		differs bool
	}{
		{"the rule", p.Rule.Given && (badRule != nil || rule.String() != s.Ants[0].Rule.String())},
		{"--lattice", p.Lattice.or(s.Lattice()) != s.Lattice()},
		{"--world", p.Topology.or(s.Topology) != s.Topology},
		{"--size", p.Size != nil && (badSize != nil || size != s.Size)},
		{"--ants", p.AntCount > 0 && p.AntCount != len(s.Ants)},
		{"--collide", p.Collide.or(s.Collide) != s.Collide},
		{"--seed", p.Seed.or(s.Seed) != s.Seed},
		{"--ant", len(p.Ants) > 0},
		{"--soup", p.Soup.Given},
	} {
		if c.differs {
			return snapshot, fmt.Errorf("%s is a snapshot of %s, and holds the whole state: leave out %s", p.Start.Name, Describe(s), c.flag)
		}
	}
	return snapshot, nil
}
